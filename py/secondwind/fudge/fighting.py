"""What Fudge games have in common in a fight: arms, a wound as it is logged, and the GM's word on death."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

from secondwind.core.event import Event, event
from secondwind.core.facts import Fact
from secondwind.core.mechanic import move
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.table import Table
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.equipment import Equipment
from secondwind.mechanics.turns import without_queue_jumping


class WithEquipment(FudgeCharacter, kw_only=True):
    FROM_THE_SHEET = (*FudgeCharacter.FROM_THE_SHEET, "equipment")

    @cached_property
    def equipment(self) -> Equipment:
        return Equipment(self.grown)

    def ids_held(self, list_id: str) -> set[str]:
        traits = {key: [each.entry for each in held] for key, held in self.held_traits().items()}
        held: dict[str, Iterable[Entry | None]] = {
            "attributes": (each for each, level in self.grown.attributes if level),
            "groups": map(self.traits.group_of, self.build.purchases),
            "skills": (each.skill for each in self.grown.learned),
            "weapons": self.equipment.carried,
            "armour": [self.equipment.armour],
            **traits,
        }
        return {each.id for each in held.get(list_id, ()) if each}

    def play_facts(self) -> list[Fact]:
        """Arms are facts of play, so that picking up a dagger does not unsettle an approval."""
        facts, equipment = super().play_facts(), self.equipment
        if equipment.carried:
            facts.append(Fact("play.weapons", ", ".join(each.name for each in equipment.carried)))
        if equipment.armour:
            facts.append(Fact("play.armour", equipment.armour.name))
        return facts


@event("wounded", public=True)
class Wounded(Event):
    """A wound is named as its campaign named it at the time. One that was marked by hand is `by` nobody."""

    FOR_PLAYERS: ClassVar = {"wound": None, "by": None, "box": None}

    wound: Name
    by: Name = ""
    # The box that it marked, if those of its own level were full.
    box: Name = ""

    @property
    def is_incidental(self) -> bool:
        return bool(self.by) and not self.box

    @property
    def injury(self) -> str:
        return self.wound

    def sentence(self) -> str:
        wound = self.wound + f", which takes the {self.box} box" * bool(self.box)
        return f"Wounded by {self.by}: {wound}" if self.by else f"Wound marked: {wound}"


@event("death-ruled", public=True)
class DeathRuled(Event):
    dead: bool

    def sentence(self) -> str:
        return f"{'Dies' if self.dead else 'Lives after all'}, at the GM's word"


@move(by="gm")
def rule_on_death(table: Table[Any], *, dead: bool) -> Table[Any]:
    def ruled(each: FudgeCharacter) -> FudgeCharacter:
        if dead == each.dead:
            raise Refusal(f"{each.title} is {'dead already' if dead else 'alive'}.")
        return each.with_play(dead=dead).logged(DeathRuled(dead))

    return without_queue_jumping(table, table.each(ruled))
