"""What a chronicle is made of. Entries are saved, so their fields are part of the file format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace
from typing import Literal, Self

from secondwind.core.character import Character, Fate
from secondwind.core.event import GROWTH, Event
from secondwind.core.moment import Moment
from secondwind.core.move import Result
from secondwind.core.record import Count, Id, Name, Record, Text

_SMALLEST_PARTY = 3
# What the GM can change in an entry.
Field = Literal["text", "title", "private"]
FIELDS: tuple[Field, ...] = ("text", "title", "private")


class CharacterEvents(Record):
    """What one move did to one character. An event with no time of its own has the entry's."""

    id: Id
    name: Name
    events: tuple[Event, ...] = ()
    npc: bool = False
    # It happened to the character while others acted.
    aside: bool = False
    fate: Fate = ""
    # In a folded fight: it attacked a player's character, or was attacked by one.
    met: bool = False


class Conflict(Record):
    """A second value for one of an entry's fields, from a device that had not seen the first."""

    field: Field
    edit: Id
    value: Text = ""


class ChronicleEntry(Record, kw_only=True):
    """A move, a line of the GM's, a scene's start or a chapter's end. Ids sort in the order of play."""

    id: Id = ""
    at: Moment = field(default_factory=Moment)
    shares: tuple[CharacterEvents, ...] = ()
    # All the players' characters did it.
    party: bool = False
    # The round of its fight, or 0 outside one.
    round: int = 0
    ends_fight: bool = False
    ends_chapter: bool = False
    # The GM's line, or her recap.
    text: Text = ""
    # Of a scene or a chapter.
    title: Name = ""
    # What everyone was awarded at a chapter's end. It is the default for the next.
    awards: Mapping[str, Count] = field(default_factory=dict)
    private: bool = False
    # It stands for a whole fight of `round` rounds, or ends a chapter that has lost its detail.
    folded: bool = False
    # How often it was changed in format version 2.
    revision: int = 0
    # The ids of the edits that it has seen, the edit that set each field, and conflicts. See `edits`.
    edits: tuple[Id, ...] = ()
    set_by: Mapping[Field, Id] = field(default_factory=dict)
    rivals: tuple[Conflict, ...] = ()
    # It was deleted or undone. Keep this field last: stored pages are searched for it as text.
    gone: bool = False

    def values_of(self, name: Field) -> list[str]:
        """The field's own value, then any that conflict with it."""
        own = {"text": self.text, "title": self.title, "private": "true" * self.private}[name]
        return [own, *(each.value for each in self.rivals if each.field == name)]

    def wordings(self, name: Field) -> list[str]:
        return list(dict.fromkeys(filter(None, self.values_of(name))))

    @property
    def whole_text(self) -> str:
        return "\n\n".join(self.wordings("text"))

    @property
    def whole_title(self) -> str:
        return " / ".join(self.wordings("title"))

    @property
    def worded_twice(self) -> bool:
        return len(self.wordings("text")) > 1 or len(self.wordings("title")) > 1

    @property
    def begins_scene(self) -> bool:
        return bool(self.title) and not self.ends_chapter

    @property
    def is_growth(self) -> bool:
        return any(event.about == GROWTH for share in self.shares for event in share.events)

    def map_events(self, change: Callable[[Event], Event]) -> Self:
        return self.copy_with(
            shares=tuple(each.copy_with(events=tuple(map(change, each.events))) for each in self.shares)
        )


def entry_for_move(result: Result) -> ChronicleEntry | None:
    """None if nothing happened to anyone."""
    before, after = result.before, result.table
    affected = [each for each in after.characters if each.id in result.events]
    if not affected:
        return None
    acting = {each.id for each in affected} & before.selected
    at, party = before.moment, {each.id for each in after.characters if not each.npc}
    shares = (
        _events_of(each, result.events[each.id], at, aside=bool(acting) and each.id not in acting)
        for each in affected
    )
    began, left = (max(each.round for each in table.characters) for table in (before, after))
    together = len(party) >= _SMALLEST_PARTY and party <= acting
    return ChronicleEntry(
        at=at, shares=tuple(shares), party=together, round=began or left, ends_fight=bool(began and not left)
    )


def entry_for_gains(character: Character, gains: Sequence[Event], at: Moment) -> ChronicleEntry:
    return ChronicleEntry(at=at, shares=(_events_of(character, gains, at),))


def _events_of(
    character: Character, events: Sequence[Event], at: Moment, *, aside: bool = False
) -> CharacterEvents:
    untimed = tuple(replace(each, at=None) if each.at == at else each for each in events)
    return CharacterEvents(character.id, character.title, untimed, character.npc, aside, character.fate)
