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


class Announcement(NamedTuple):
    """If a roll was made, `headline` is the opening of `text` that gives its result."""

    text: str
    headline: str = ""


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
    done = _what_was_done(game, result)
    excuses = table.reasons_left_out()
    reasons = [reason.removesuffix(".") for reason in excuses.values()]
    if len(reasons) > 1:
        reasons.insert(0, listing(each.title for each in table.characters if each.id in excuses))
    left_out = [f"Left out: {'. '.join(reasons)}"] if reasons else []
    return done._replace(text=". ".join([done.text, *left_out, *_details(result)]))


def roll_failed(result: Result) -> bool:
    """The roll that the announcement's headline tells of has failed."""
    firsts = (events[0] for events in result.events.values())
    roll = result.table.outcome or next(firsts, None)
    return roll is not None and roll.roll_failed


def _what_was_done(game: Game, result: Result) -> Announcement:
    table = result.table
    if table.outcome:
        return Announcement(table.outcome.sentence(), table.outcome.headline())
    if len(result.events) == 1:
        ((id, events),) = result.events.items()
        name = "" if len(table.characters) == 1 else f"{table.seated(id).title}: "
        headline = events[0].headline()
        return Announcement(name + ". ".join(map(sentence, events)), headline and name + headline)
    title = game.title_of(result.move)
    # While time passes, those who are not selected have events too, but are not the ones who did it.
    everyone, idle = table.moment.clock == result.before.moment.clock, table.reasons_left_out()
    names = [
        each.title
        for each in table.characters
        if each.id in result.events and (everyone or each.id in table.selected) and each.id not in idle
    ]
    return Announcement(f"{title}: {names_or_count(names)}" if names else title)


def _details(result: Result) -> list[str]:
    """Side effects that an outcome omits, such as Fudge Points spent, or a group's new conditions."""
    outcome = result.table.outcome
    events = [(each, event) for each in result.table.characters for event in result.events.get(each.id, ())]
    if outcome and outcome.headline():
        return [f"{each.title}: {sentence(event)}" for each, event in events if event.about not in ("", ROLL)]
    if len(result.events) == 1:
        return [sentence(event) for _, event in events if event.about] if outcome else []
    pairs = zip(result.before.characters, result.table.characters, strict=True)
    return [
        f"{new.title} is {new.status}"
        for old, new in pairs
        if new.id in result.events and new.status != old.status
    ]
