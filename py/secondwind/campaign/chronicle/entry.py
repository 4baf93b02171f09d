"""What a chronicle is made of. Entries are saved, so their fields are part of the file format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from secondwind.core.character import Character, Fate
from secondwind.core.event import GROWTH, Event
from secondwind.core.moment import Moment
from secondwind.core.move import Result
from secondwind.core.record import Count, Id, Name, Record, Text

_A_PARTY = 3
# What the GM can change in an entry.
Field = Literal["text", "title", "private"]
FIELDS: tuple[Field, ...] = ("text", "title", "private")


@dataclass(frozen=True)
class Share(Record):
    """What one move did to one character. An event with no time of its own has the entry's."""

    id: Id
    name: Name
    events: tuple[Event, ...] = ()
    npc: bool = False
    # It befell the character while others acted.
    aside: bool = False
    fate: Fate = ""
    # In a folded fight: it traded blows with a player's character.
    met: bool = False


@dataclass(frozen=True)
class Rival(Record):
    """A second value for one of an entry's fields, from a device that had not seen the first."""

    field: Field
    edit: Id
    value: Text = ""


@dataclass(frozen=True, kw_only=True)
class Entry(Record):
    """A move, a line of the GM's, or the end of a chapter. Ids sort in the order of the story."""

    id: Id = ""
    at: Moment = field(default_factory=Moment)
    shares: tuple[Share, ...] = ()
    # All the players' characters did it.
    party: bool = False
    # Of the fight that it was part of, or 0.
    round: int = 0
    ends_fight: bool = False
    ends_chapter: bool = False
    # The GM's line, or her recap.
    text: Text = ""
    title: Name = ""
    # What she gave everyone then, which is offered again at the next chapter's end.
    awards: Mapping[str, Count] = field(default_factory=dict)
    private: bool = False
    # It stands for a whole fight of `round` rounds, or ends a chapter that has lost its detail.
    folded: bool = False
    # How often it was changed in format version 2.
    revision: int = 0
    # The edits that it has seen, the one behind each field, and any other values. See `edits`.
    edits: tuple[Id, ...] = ()
    set_by: Mapping[Field, Id] = field(default_factory=dict)
    rivals: tuple[Rival, ...] = ()
    # It was deleted or undone. This is the last field, as a stored page is searched for it unparsed.
    gone: bool = False

    def values_of(self, name: Field) -> list[str]:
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
    def of_growth(self) -> bool:
        return any(event.about == GROWTH for share in self.shares for event in share.events)


def of_a_move(result: Result) -> Entry | None:
    """None if nothing happened to anyone."""
    before, after = result.before, result.table
    concerned = [each for each in after.characters if each.id in result.events]
    if not concerned:
        return None
    acting = {each.id for each in concerned} & before.selected
    at, party = before.moment, {each.id for each in after.characters if not each.npc}
    shares = (
        _share(each, result.events[each.id], at, aside=bool(acting) and each.id not in acting)
        for each in concerned
    )
    began, left = (max(each.round for each in table.characters) for table in (before, after))
    together = len(party) >= _A_PARTY and party <= acting
    return Entry(
        at=at, shares=tuple(shares), party=together, round=began or left, ends_fight=bool(began and not left)
    )


def of_gains(character: Character, gains: Sequence[Event], at: Moment) -> Entry:
    return Entry(at=at, shares=(_share(character, gains, at),))


def _share(character: Character, events: Sequence[Event], at: Moment, *, aside: bool = False) -> Share:
    timeless = tuple(replace(each, at=None) if each.at == at else each for each in events)
    return Share(character.id, character.title, timeless, character.npc, aside, character.fate)
