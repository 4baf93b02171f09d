"""Events: what happened to a character, as data. Each kind words itself, and says who may know of it.

Logs are saved, so an event's tag and fields are part of the file format. Its sentences are not.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import field, fields
from typing import Any, ClassVar, Literal, Self, TypeVar

from secondwind.core.facts import Fact
from secondwind.core.moment import Moment
from secondwind.core.record import Count, Id, Name, Record, Text

# Topics. An event with none is shown as the cause of the tracks; any other word only keeps it from that.
# A chronicle never drops an event of growth: an award, a gain or a birthday.
ROLL = "roll"
GROWTH = "growth"
LOG_LINES = 40
# Rolls have their own allowance, so as not to push out what explains a track.
ROLL_LINES = 20

# Blank for a roll with no difficulty.
RollOutcome = Literal["passed", "failed", "tied", ""]


class Throw(Record):
    """One side of a roll: the word that is said aloud, and what is printed on each die."""

    word: Name
    faces: tuple[Name, ...] = ()
    # It came from real dice.
    typed: bool = False
    # In a roll between two characters, the id of the one who threw it.
    whose: Id = ""


class Event(Record):
    """Each kind that is saved is marked with `@event`."""

    tag: ClassVar[str] = ""
    # For a kind whose words never vary. Any other overrides `sentence`.
    SENTENCE: ClassVar[str] = "Something that only a newer Second Wind can show"
    TOPIC: ClassVar[str] = ""
    PUBLIC: ClassVar[bool] = False
    # It passed between two characters, and is in the logs of both.
    MUTUAL: ClassVar[bool] = False
    # It is a side effect, such as a cost, so the roll before it still counts as the latest thing done.
    INCIDENTAL: ClassVar[bool] = False
    # A `Name` or `Text` may say anything, so the players read "something" in its place, or what this gives
    # for its field. None lets them read it, for text that the app supplies.
    FOR_PLAYERS: ClassVar[Mapping[str, str | None]] = {}

    at: Moment | None = field(default=None, kw_only=True)
    # A roll made at the GM's table. It stays out of the player's file.
    private: bool = field(default=False, kw_only=True)

    def sentence(self) -> str:
        return self.SENTENCE

    def throws(self) -> list[Throw]:
        """A roll has one, and one more for each who opposed it."""
        return []

    def headline(self) -> str:
        """What came of a roll. Its sentence goes on with a colon and the sum."""
        return ""

    def public_sentence(self) -> str:
        """What the whole party is told, if the sentence has numbers that are not theirs to know."""
        return ""

    @property
    def about(self) -> str:
        return self.TOPIC

    @property
    def is_public(self) -> bool:
        return self.PUBLIC

    @property
    def is_secret(self) -> bool:
        """The GM rolled it unseen. A roll between two is private only for its numbers, so is no secret."""
        return self.private and not self.MUTUAL

    @property
    def is_incidental(self) -> bool:
        return self.INCIDENTAL

    @property
    def roll_outcome(self) -> RollOutcome:
        return ""

    @property
    def how_it_went(self) -> str:
        """A roll's outcome or, if it had no difficulty, its word."""
        return self.roll_outcome or "".join(each.word for each in self.throws())

    @property
    def dice_used(self) -> str:
        """Whose dice a roll was made with, side by side."""
        thrown = (each for each in self.throws() if each.faces or each.typed)
        return " against ".join(dict.fromkeys("real dice" if each.typed else "app's dice" for each in thrown))

    @property
    def injury(self) -> str:
        """The wound or condition that it gave, for the summary of a fight."""
        return ""

    @property
    def injury_withdrawn(self) -> str:
        """An earlier event's `injury` that no longer counts."""
        return ""

    def without_typed_text(self, public_names: Collection[str]) -> Self:
        """For the players' chronicle. `public_names` are those in the campaign's lists, which they have."""
        typed = {each.name: getattr(self, each.name) for each in fields(self) if each.type in (Name, Text)}
        hidden = {
            name: stand_in
            for name, text in typed.items()
            if text not in public_names
            if (stand_in := self.FOR_PLAYERS.get(name, text and "something")) is not None
        }
        return self.copy_with(**hidden) if hidden else self

    def improves(self, earlier: "Event") -> bool:
        """It is that roll, worked out again with the same dice."""
        return False

    def ways_to_improve(self, table: Any, character: Any) -> Sequence[str]:
        """For a roll that a character can change in several ways, the keys of those that are open."""
        return ()

    def as_it_ended(self, later: Sequence["Event"]) -> Self:
        """Corrected by `later` events, as when a march is cut short or a roll is improved."""
        return self


E = TypeVar("E", bound=Event)
KINDS: dict[str, type[Event]] = {}


def event(tag: str, topic: str = "", *, public: bool = False) -> Callable[[type[E]], type[E]]:
    """Makes a class a kind of event that files know by `tag`.

    All games share the tags, so begin a new one with its mechanic's name. Only a `public` one reaches the
    players' chronicle.
    """

    def register(kind: type[E]) -> type[E]:
        assert tag not in KINDS, f"There are two events called {tag}."
        kind.tag, kind.TOPIC, kind.PUBLIC = tag, topic, public
        KINDS[tag] = kind
        return kind

    return register


@event("")
class LogLine(Event):
    """A line that came as a sentence, as all of version 1's did."""

    when: Name = ""
    text: Text = ""
    topic: Name = ""

    def sentence(self) -> str:
        return self.text

    @property
    def about(self) -> str:
        return self.topic


class Unrecognised(Event):
    """A kind that only a later release knows. Its tag and fields are kept in `unknown`."""

    TOPIC = "unrecognised"


class Summary(Event):
    """A whole move in words, as its `Table.outcome`. It is never saved."""

    text: str

    def sentence(self) -> str:
        return self.text


@event("imported")
class Imported(Event):
    """An import changed these facts of play. One that is gone has no value."""

    facts: Mapping[str, Text]

    def sentence(self) -> str:
        changes = (f"{Fact(key).label} {value or 'gone'}" for key, value in self.facts.items())
        return f"From a file: {'; '.join(changes)}"


@event("roll-undone")
class RollUndone(Event):
    """In the GM's chronicle, it stands where a player's roll did."""

    roll: Text

    def sentence(self) -> str:
        return f"Undid a roll: {self.roll}"


@event("marks-dropped")
class MarksDropped(Event):
    points: Count

    def sentence(self) -> str:
        return f"The sheet changed: {self.points} marked no longer fit"


@event("marks-returned")
class MarksReturned(Event):
    points: Count

    def sentence(self) -> str:
        return f"The sheet changed: {self.points} marked fit again"


def trimmed(log: Sequence[Event]) -> tuple[Event, ...]:
    """Without the oldest lines that are over the allowances."""
    room, kept = {True: ROLL_LINES, False: LOG_LINES}, []
    for each in reversed(log):
        room[is_roll := each.about == ROLL] -= 1
        if room[is_roll] >= 0:
            kept.append(each)
    return tuple(reversed(kept))


def injuries(events: Sequence[Event]) -> list[str]:
    """What one character's events in a fight came to."""
    taken = []
    for each in events:
        if each.injury:
            taken.append(each.injury)
        elif each.injury_withdrawn in taken:
            taken.remove(each.injury_withdrawn)
    return taken
