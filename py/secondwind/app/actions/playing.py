"""Play: one of the game's moves, made at a table."""

from dataclasses import replace

from secondwind.app.arguments import Values
from secondwind.app.game_calls import moved, news
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.files.records import Item
from secondwind.rules.character import Character
from secondwind.rules.table import Table
from secondwind.rules.words import names_or_count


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
    if campaign and campaign.table:
        items.append(replace(campaign, table=replace(campaign.table, moment=after.moment)))
    app.save(_summary(before, after, cause or move.replace("_", " ").capitalize()), items)
    if rolled:
        app.notice = replace(app.notice, tone="result")
    if after.left_out and (dialog := values.get("otherwise")):
        arguments = {name: value for name, value in values.items() if name != "otherwise"}
        app.place.open(dialog, arguments | {"who": [each.id for each in after.left_out]})


def _summary(before: Table[Character], after: Table[Character], title: str) -> str:
    everyone = zip(before.characters, after.characters, strict=True)
    pairs = [(old, new) for old, new in everyone if news(old, new)]
    if len(pairs) == 1:
        old, new = pairs[0]
        text = ". ".join(news(old, new))
        return text if len(after.characters) == 1 else f"{new.title}: {text}"
    # A sentry's log grows too, but only the selected slept.
    names = [
        new.title for _, new in pairs if new.id in after.selected or after.moment.clock == before.moment.clock
    ]
    changes = [f"{new.title} is {new.status}" for old, new in pairs if new.status != old.status]
    return ". ".join([f"{title}: {names_or_count(names)}" if names else title, *changes])
