"""Events: what happened to a character, as data. A log is a list of them, and `wording` makes sentences.

Logs are saved, so an event's tag and fields are part of the file format.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, TypeVar, dataclass_transform

from secondwind.core.moment import Moment
from secondwind.core.record import Count, Name, Record, Text

ROLL = "roll"
# Awards, gains and birthdays, which a chronicle never drops.
GROWTH = "growth"
LOG_LINES = 40
# Rolls have their own allowance, so as not to push out what explains a track.
ROLL_LINES = 20


@dataclass(frozen=True)
class Event(Record):
    tag: ClassVar[str] = ""
    # Set for a kind that is about something other than the tracks.
    TOPIC: ClassVar[str] = ""
    # It passed between two characters, and is in the logs of both.
    MUTUAL: ClassVar[bool] = False

    at: Moment | None = field(default=None, kw_only=True)
    # A roll made at the GM's table. It stays out of the player's file.
    private: bool = field(default=False, kw_only=True)

    @property
    def about(self) -> str:
        return self.TOPIC

    @property
    def fell_short(self) -> bool:
        """It is a roll, and it failed."""
        return False


E = TypeVar("E", bound=Event)
KINDS: dict[str, type[Event]] = {}


@dataclass_transform(frozen_default=True)
def event(tag: str, topic: str = "") -> Callable[[type[E]], type[E]]:
    """Makes a class a frozen dataclass, and a kind of event that files know by `tag`."""

    def register(kind: type[E]) -> type[E]:
        assert tag not in KINDS, f"There are two events called {tag}."
        kind.tag, kind.TOPIC = tag, topic
        KINDS[tag] = dataclass(frozen=True)(kind)
        return kind

    return register


@event("")
class LogLine(Event):
    """A line that came as a sentence, as all of version 1's did."""

    when: Name = ""
    text: Text = ""
    topic: Name = ""

    @property
    def about(self) -> str:
        return self.topic


@dataclass(frozen=True)
class Unrecognised(Event):
    """A kind that only a later release knows. Its tag and fields are kept in `unknown`."""

    TOPIC = "unrecognised"


@event("imported")
class Imported(Event):
    """An import changed these facts of play. One that is gone has no value."""

    facts: Mapping[str, Text]


@event("marks-dropped")
class MarksDropped(Event):
    """The sheet changed, and so many marked points no longer fit on it."""

    points: Count


@event("marks-returned")
class MarksReturned(Event):
    """The sheet changed again, and so many of the dropped marks fit on it once more."""

    points: Count


def trimmed(log: Sequence[Event]) -> tuple[Event, ...]:
    """Without the oldest lines that are over the allowances."""
    room, kept = {True: ROLL_LINES, False: LOG_LINES}, []
    for each in reversed(log):
        room[is_roll := each.about == ROLL] -= 1
        if room[is_roll] >= 0:
            kept.append(each)
    return tuple(reversed(kept))
