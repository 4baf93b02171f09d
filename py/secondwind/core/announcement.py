"""A log's lines, and the message that tells what a move did."""

from typing import NamedTuple

from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, LogLine
from secondwind.core.game import Game
from secondwind.core.move import Result
from secondwind.core.text.formatting import listing, names_or_count

_LINE_LENGTH = 300


class Line(NamedTuple):
    when: str
    text: str


class RollNews(NamedTuple):
    """A roll as a screen shows it. `sequel` is whatever else its move did."""

    roll: Event
    roller: str = ""
    sequel: str = ""

    @property
    def working(self) -> str:
        return self.roll.sentence().removeprefix(f"{self.roll.headline()}: ")


class Announcement(NamedTuple):
    text: str
    news: RollNews | None = None


def line(character: Character, event: Event) -> Line:
    if isinstance(event, LogLine):
        return Line(event.when, event.text)
    when, text = character.time_at(event.at) if event.at else "", sentence(event)
    # The end of a Turn names its own time.
    return Line("" if text.startswith(f"{when} ") else when, text)


def sentence(event: Event) -> str:
    """Cut to the length of a line."""
    return event.text if isinstance(event, LogLine) else event.sentence()[:_LINE_LENGTH]


def announcement(game: Game, result: Result) -> Announcement:
    """The bar may cut it short, so what was done and who was left out come before the details."""
    table = result.table
    excuses = table.reasons_left_out()
    reasons = [reason.removesuffix(".") for reason in excuses.values()]
    if len(reasons) > 1:
        reasons.insert(0, listing(each.title for each in table.characters if each.id in excuses))
    more = [f"Left out: {'. '.join(reasons)}"] * bool(reasons) + _details(result)
    if table.outcome:
        first, name, said = table.outcome, "", table.outcome.sentence()
    elif len(result.events) == 1:
        ((id, (first, *others)),) = result.events.items()
        name, more = table.seated(id).title * (len(table.characters) > 1), [*map(sentence, others), *more]
        said = f"{name}: " * bool(name) + sentence(first)
    else:
        return Announcement(". ".join([_group_action(game, result), *more]))
    sequel = ". ".join(more).removeprefix(f"{first.headline()}: ")
    return Announcement(". ".join([said, *more]), RollNews(first, name, sequel) if first.throws() else None)


def _group_action(game: Game, result: Result) -> str:
    table, title = result.table, game.title_of(result.move)
    # While time passes, those who are not selected have events too, but are not the ones who did it.
    everyone, idle = table.moment.clock == result.before.moment.clock, table.reasons_left_out()
    names = [
        each.title
        for each in table.characters
        if each.id in result.events and (everyone or each.id in table.selected) and each.id not in idle
    ]
    return f"{title}: {names_or_count(names)}" if names else title


def _details(result: Result) -> list[str]:
    """Side effects that an outcome omits, such as Fudge Points spent, or a group's new conditions."""
    outcome = result.table.outcome
    events = [(each, event) for each in result.table.characters for event in result.events.get(each.id, ())]
    if outcome and any(event.throws() for _, event in events):
        return [f"{each.title}: {sentence(event)}" for each, event in events if event.about not in ("", ROLL)]
    if len(result.events) == 1:
        return [sentence(event) for _, event in events if event.about] if outcome else []
    pairs = zip(result.before.characters, result.table.characters, strict=True)
    return [
        f"{new.title} is {new.status}"
        for old, new in pairs
        if new.id in result.events and new.status != old.status
    ]
