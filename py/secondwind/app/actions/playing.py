"""Play: one of the game's moves, made at a table."""

from dataclasses import replace

from secondwind.app.arguments import Values
from secondwind.app.game_calls import moved, news
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.files.records import Item
from secondwind.rules.character import ROLL, Character
from secondwind.rules.formatting import listing, names_or_count
from secondwind.rules.table import Table


def play(
    app: App,
    key: str,
    move: str,
    values: Values,
    who: tuple[str, ...] = (),
    cause: str = "",
    *,
    rolled: bool = False,
) -> None:
    """`rolled` shows the outcome large."""
    before, campaign = table_at(app, key, who)
    after = moved(app, before, app.item(key).game, move, values)
    items: list[Item] = list(after.characters)
    if campaign or app.library.table_of(app.character(key)):
        items = list(map(_with_private_rolls, before.characters, after.characters))
    if campaign and campaign.table:
        items.append(replace(campaign, table=replace(campaign.table, moment=after.moment)))
    app.save(_summary(before, after, cause or move.replace("_", " ").capitalize()), items)
    if rolled:
        app.notice = replace(app.notice, tone="result")
    if after.left_out and (dialog := values.get("otherwise")):
        arguments = {name: value for name, value in values.items() if name != "otherwise"}
        app.navigation.open(dialog, arguments | {"who": [each.id for each in after.left_out]})


def _with_private_rolls(old: Character, new: Character) -> Character:
    """What is rolled on the GM's device is the GM's to tell."""
    rolls = {id(line) for line in news(old, new) if line.topic == ROLL}
    if not rolls:
        return new
    log = (replace(line, private=True) if id(line) in rolls else line for line in new.play.log)
    return new.playing(log=tuple(log))


def _summary(before: Table[Character], after: Table[Character], title: str) -> str:
    """The bar may cut it short, so what was done and who was left out come before the details."""
    everyone = zip(before.characters, after.characters, strict=True)
    pairs = [(old, new) for old, new in everyone if news(old, new)]
    if len(pairs) > 1:
        # A sentry's log grows while the others sleep, but the sentry is not to be named as sleeping.
        timeless, idle = after.moment.clock == before.moment.clock, after.excuses()
        names = [
            new.title for _, new in pairs if (timeless or new.id in after.selected) and new.id not in idle
        ]
        done = after.outcome or (f"{title}: {names_or_count(names)}" if names else title)
        details = [f"{new.title} is {new.status}" for old, new in pairs if new.status != old.status]
    elif not pairs:
        done, details = after.outcome or title, []
    elif after.outcome:
        done, details = after.outcome, [line.text for line in news(*pairs[0]) if line.topic]
    else:
        old, new = pairs[0]
        told = ". ".join(line.text for line in news(old, new))
        done, details = told if len(after.characters) == 1 else f"{new.title}: {told}", []
    return ". ".join([done, *_left_out(after), *details])


def _left_out(table: Table[Character]) -> list[str]:
    excuses = table.excuses()
    reasons = [reason.removesuffix(".") for reason in excuses.values()]
    if len(reasons) < 2:
        return [f"Left out: {reason}" for reason in reasons]
    return [f"Left out: {listing(each.title for each in table.characters if each.id in excuses)}", *reasons]
