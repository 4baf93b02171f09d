"""A campaign: one rule set and, on the GM's device, the table that plays under it."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Self

from secondwind.core.character import Character
from secondwind.core.history import Versioned
from secondwind.core.moment import Moment
from secondwind.core.record import Id, Limit, Name, Record, Text
from secondwind.core.rule_set import RuleSet

MOST_AT_ONCE = 50


class SavedGroup(Record):
    name: Name
    members: tuple[Id, ...] = ()


class Foe(Record):
    """A kind of NPC. Its build names entries by id, so it survives their renaming."""

    name: Name
    line: Text = ""
    notes: Text = ""
    # By game id. With none, the line has yet to be read: see `files/foes.py`.
    builds: Mapping[str, Record] = field(default_factory=dict)

    def build_for(self, game: str) -> Record | None:
        return self.builds.get(game)

    def built_as(self, npc: Character) -> Self:
        return self.copy_with(builds={**self.builds, npc.game: npc.build})


class PreparedBand(Record):
    """So many of one kind. It has its own copy of the foe, whose `line` is what was typed for the band."""

    foe: Foe
    count: Annotated[int, Limit(1, MOST_AT_ONCE)] = 1
    unread: tuple[Text, ...] = ()
    # Warnings from an upgrade, which no preview showed. They last until the encounter is saved again.
    doubts: tuple[Text, ...] = ()


class Encounter(Record):
    """NPCs who are kept until they are wanted at the table, and the lines that they were typed in."""

    name: Name
    lines: Text = ""
    bands: tuple[PreparedBand, ...] = ()
    # It outlives a change of name.
    id: Id = ""


class GmTable(Record):
    """The part of a campaign that is never in the players' file."""

    notes: Text = ""
    groups: tuple[SavedGroup, ...] = ()
    foes: tuple[Foe, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    # The skills that the party is compared in, by id or name.
    compared: tuple[Name, ...] = ()
    moment: Moment = field(default_factory=Moment)


class Campaign(Versioned, kw_only=True):
    # The coat of arms. It lies outside the rules, so that a new one asks nobody to update.
    blazon: Text = ""
    table: GmTable | None = None
    rules: RuleSet

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def title(self) -> str:
        return self.rules.name.strip() or "Unnamed campaign"

    def can_seat(self, character: Character) -> bool:
        return self.table is not None and self.game == character.game
