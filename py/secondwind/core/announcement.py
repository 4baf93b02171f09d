"""Events as sentences, for the log and the bar. Each game's `wording` has the words for its own."""

from typing import NamedTuple

from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, Imported, LogLine, MarksDropped, MarksReturned
from secondwind.core.facts import Fact
from secondwind.core.move import Result
from secondwind.core.text.formatting import listing, names_or_count
from secondwind.games import GAMES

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
    when, text = character.time_at(event.at) if event.at else "", sentence(character.game, event)
    # The end of a Turn names its own time.
    return Line("" if text.startswith(f"{when} ") else when, text)


def sentence(game: str, event: Event) -> str:
    match event:
        case LogLine():
            return event.text
        case Imported():
            said = (f"{Fact(key).label} {value or 'gone'}" for key, value in event.facts.items())
            text = f"From a file: {'; '.join(said)}"
        case MarksDropped():
            text = f"The sheet changed: {event.points} marked no longer fit"
        case MarksReturned():
            text = f"The sheet changed: {event.points} marked fit again"
        case _:
            text = GAMES[game].wording.sentence(event) or "Something that only a newer Second Wind can show"
    return text[:_LINE_LENGTH]


def announcement(game: str, result: Result) -> Announcement:
    """The bar may cut it short, so what was done and who was left out come before the details."""
    table = result.table
    if table.outcome and GAMES[game].wording.headline(table.outcome):
        done, details = _of_a_roll(game, result, table.outcome)
    elif len(result.events) == 1:
        done, details = _of_one(game, result)
    else:
        done, details = Announcement(_of_several(game, result)), _new_conditions(result)
    excuses = table.excuses()
    reasons = [reason.removesuffix(".") for reason in excuses.values()]
    if len(reasons) > 1:
        reasons.insert(0, listing(each.title for each in table.characters if each.id in excuses))
    left_out = [f"Left out: {'. '.join(reasons)}"] if reasons else []
    return done._replace(text=". ".join([done.text, *left_out, *details]))


def fell_short(result: Result) -> bool:
    """The roll that the announcement's headline tells of has failed."""
    firsts = (events[0] for events in result.events.values())
    roll = result.table.outcome or next(firsts, None)
    return roll is not None and roll.fell_short


def _of_a_roll(game: str, result: Result, roll: Event) -> tuple[Announcement, list[str]]:
    """One that concerns several, with whatever else it brought to each that has a topic of its own."""
    details = [
        f"{each.title}: {sentence(game, event)}"
        for each in result.table.characters
        for event in result.events.get(each.id, ())
        if event.about not in ("", ROLL)
    ]
    wording = GAMES[game].wording
    return Announcement(wording.sentence(roll), wording.headline(roll)), details


def _of_one(game: str, result: Result) -> tuple[Announcement, list[str]]:
    table = result.table
    ((id, events),) = result.events.items()
    name = "" if len(table.characters) == 1 else next(f"{c.title}: " for c in table.characters if c.id == id)
    if table.outcome:
        return Announcement(_outcome(game, result)), [sentence(game, each) for each in events if each.about]
    headline = GAMES[game].wording.headline(events[0])
    return Announcement(
        name + ". ".join(sentence(game, each) for each in events), headline and name + headline
    ), []


def _of_several(game: str, result: Result) -> str:
    move, table = result.move, result.table
    if table.outcome:
        return _outcome(game, result)
    title = GAMES[game].wording.title(move) or move.name.replace("_", " ").capitalize()
    # While time passes, those who are not selected have events too, but are not the ones who did it.
    everyone, idle = table.moment.clock == result.before.moment.clock, table.excuses()
    names = [
        each.title
        for each in table.characters
        if each.id in result.events and (everyone or each.id in table.selected) and each.id not in idle
    ]
    return f"{title}: {names_or_count(names)}" if names else title


def _outcome(game: str, result: Result) -> str:
    assert result.table.outcome
    return GAMES[game].wording.sentence(result.table.outcome)


def _new_conditions(result: Result) -> list[str]:
    pairs = zip(result.before.characters, result.table.characters, strict=True)
    return [
        f"{new.title} is {new.status}"
        for old, new in pairs
        if new.id in result.events and new.status != old.status
    ]
