"""The choices that make a plain Fudge character, and Five-Point's purchases with their split slots."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import Annotated, ClassVar, Self

from secondwind.core.record import Limit, Text
from secondwind.fudge.building import purchase
from secondwind.fudge.building.build import FudgeBuild, TraitPick
from secondwind.fudge.building.purchase import SHARED_CHART, Chart, Pick
from secondwind.fudge.building.skills import Skills
from secondwind.fudge.building.traits import HeldTrait, Traits
from secondwind.fudge.content import Skill
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.rules import PlainRules

Scale = Annotated[int, Limit(-30, 30)]
Shield = Annotated[int, Limit(0, 2)]


class Purchase(purchase.Purchase):
    """A slot may be split into two of the level below. The picks show which are, so no split is stored."""

    CHART: ClassVar[Chart] = {
        **SHARED_CHART,
        ("broad", 3): {Level.GREAT: 1, Level.GOOD: 3, Level.FAIR: 4},
        ("broad", 4): {Level.SUPERB: 1, Level.GREAT: 2, Level.GOOD: 3, Level.FAIR: 3},
    }
    MOST_FOCUSED = 2

    def may_split(self, level: Level) -> bool:
        """Not while the level below has a free slot, which a pick would take. Poor slots are no gain."""
        free = self.free_slots
        return level > Level.MEDIOCRE and free.get(level, 0) > 0 >= free.get(Level(level - 1), 0)

    @property
    def free_slots(self) -> dict[Level, int]:
        """With as few splits as the picks need."""
        picked, slots = self.picked, self.slots
        # From the top, the picks that would not fit even if every spare slot above them were split.
        excess, spare = {}, 0
        for level in reversed(Level):
            room = slots.get(level, 0) + 2 * spare - picked[level]
            excess[level], spare = max(0, -room), max(0, room)
        free, splits = {}, 0
        for level in Level:
            short = picked[level] - excess[level] + splits - slots.get(level, 0)
            splits = max(0, ceil(short / 2))
            free[level] = 2 * splits - short - excess[level]
        return {each: free[each] for each in reversed(Level) if each in slots or picked[each] or free[each]}


class Build(FudgeBuild):
    """Both `skills` and `purchases` count under any method, so that a change of method loses neither."""

    purchases: tuple[Purchase, ...] = ()
    skills: tuple[Pick, ...] = ()
    powers: tuple[TraitPick, ...] = ()
    story: Text = ""
    scale: Scale = 0
    shield: Shield = 0
    # An NPC who rolls no dice in a fight.
    minor: bool = False

    def sizes(self) -> dict[str, int]:
        sizes = super().sizes()
        sizes["picked skills"] += len(self.skills)
        sizes["Gifts and Faults"] += len(self.powers)
        return sizes

    def with_only_skills(self, picks: Collection[Pick]) -> Self:
        return self.copy_with(purchases=(), skills=tuple(picks))


@dataclass(frozen=True)
class PlainTraits(Traits):
    build: Build
    rules: PlainRules

    @cached_property
    def powers(self) -> list[HeldTrait]:
        return self._held(self.build.powers, self.rules.powers)


@dataclass(frozen=True)
class PlainSkills(Skills):
    traits: PlainTraits

    @cached_property
    def picks(self) -> list[tuple[purchase.Purchase, Pick, Skill]]:
        loose = Purchase("general", picks=self.traits.build.skills)
        purchases = (*self.traits.build.purchases, loose)
        return [(each, pick, self.skill_of(pick)) for each in purchases for pick in each.picks]

    def picked_level(self, pick: Pick) -> Level:
        return pick.level
