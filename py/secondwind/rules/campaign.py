"""A campaign: one rule set and, on the GM's device, the table that plays under it."""

from dataclasses import dataclass, field

from secondwind.rules.character import Character
from secondwind.rules.history import Tracked
from secondwind.rules.moment import Moment
from secondwind.rules.record import Id, Name, Record, Text
from secondwind.rules.rule_set import RuleSet


@dataclass(frozen=True)
class SavedGroup(Record):
    name: Name
    members: tuple[Id, ...] = ()


@dataclass(frozen=True)
class Foe(Record):
    """A kind of NPC that a typed line can call for by name. `line` is what would follow that name."""

    name: Name
    line: Text = ""
    notes: Text = ""


@dataclass(frozen=True)
class Encounter(Record):
    """Typed lines, kept until their NPCs are wanted at the table."""

    name: Name
    lines: Text = ""


@dataclass(frozen=True)
class GmTable(Record):
    """The part of a campaign that is never in the players' file."""

    moment: Moment = field(default_factory=Moment)
    groups: tuple[SavedGroup, ...] = ()
    notes: Text = ""
    foes: tuple[Foe, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    # The skills that the party is compared in, by id or name.
    compared: tuple[Name, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Campaign(Tracked):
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
