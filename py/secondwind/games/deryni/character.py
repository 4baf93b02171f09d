"""A Deryni character: a Fudge character with fatigue, attacks and wounds, and with blood and an age."""

from collections.abc import Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Self, cast

from secondwind.core.budget import Budget
from secondwind.core.event import Event
from secondwind.core.facts import Fact
from secondwind.core.remark import Remark
from secondwind.core.rule_set import RuleSet, find
from secondwind.core.table import Table
from secondwind.core.text.formatting import count
from secondwind.fudge.attacks.state import AttacksCombat, AttacksPlay, WithAttacks
from secondwind.fudge.content import POWER
from secondwind.fudge.growth.events import Awarded
from secondwind.games.deryni.ageing import state as ageing
from secondwind.games.deryni.ageing.state import DeryniGrown, DeryniGrowth
from secondwind.games.deryni.building import bent
from secondwind.games.deryni.building.build import BACKGROUND, Build
from secondwind.games.deryni.building.excerpt import excerpt
from secondwind.games.deryni.building.skills import DeryniSkills
from secondwind.games.deryni.building.traits import DeryniTraits
from secondwind.games.deryni.content import DeryniRules
from secondwind.games.deryni.item_points import ItemPointsPlay, WithItemPoints
from secondwind.games.deryni.wounds.state import WithWounds, WoundsCombat, WoundsPlay


class DeryniCombat(AttacksCombat, WoundsCombat):
    pass


class DeryniPlay(ItemPointsPlay, AttacksPlay, WoundsPlay):
    combat: DeryniCombat | None = None


class DeryniCharacter(WithAttacks, WithWounds, WithItemPoints, kw_only=True):
    FROM_THE_SHEET = (*WithAttacks.FROM_THE_SHEET, "_bent_rules")

    build: Build = field(default_factory=Build)
    growth: DeryniGrowth = field(default_factory=DeryniGrowth)
    play: DeryniPlay = field(default_factory=DeryniPlay)
    rules: DeryniRules = field(default_factory=DeryniRules)

    @cached_property
    def traits(self) -> DeryniTraits:
        return DeryniTraits(self.build, self.rules)

    @cached_property
    def skills(self) -> DeryniSkills:
        return DeryniSkills(self.traits)

    @cached_property
    def grown(self) -> DeryniGrown:
        return DeryniGrown(self.skills, self.growth)

    @property
    def tagline(self) -> str:
        blood = self.traits.blood.name + (" Deryni" if self.power_pool else "")
        return blood if self.build.age is None else f"{blood}, {self.grown.age}"

    def with_rules(self, rules: RuleSet) -> Self:
        """Power outlasts a move to rules that never had the character's blood."""
        after, power = replace(self, rules=cast("DeryniRules", rules)), self.traits.power
        lost = power is not None and after.traits.power is None
        if lost and not find(after.rules.bloods, self.build.blood):
            after = after.with_build(attributes={**self.build.attributes, POWER: power})
        return after.fitted_to_sheet()

    @cached_property
    def _bent_rules(self) -> list[Remark]:
        return [] if self.npc else bent.bent_rules(self.skills)

    def bent_rules(self) -> list[Remark]:
        return list(self._bent_rules)

    def budgets(self) -> Sequence[Budget]:
        return self.traits.budgets

    def reminders(self) -> list[Remark]:
        return [] if self.npc else [*bent.reminders(self.name, self.traits), *super().reminders()]

    def background_facts(self) -> list[Fact]:
        written = {key: getattr(self.build, key).strip() for key in BACKGROUND}
        return [
            *([] if self.grown.age is None else [Fact("background.age", str(self.grown.age))]),
            Fact("background.blood", self.traits.blood.name),
            *(Fact(f"story.{key}", text) for key, text in written.items() if text),
        ]

    def sheet_facts(self) -> list[Fact]:
        points = self.traits.points
        return [*super().sheet_facts(), Fact("points.spent", f"{points.spent} of {points.given}")]

    def other_points(self) -> list[tuple[str, int]]:
        return [(count(len(self.growth.birthdays), "birthday"), self.growth.from_birthdays)]

    def growth_facts(self) -> list[Fact]:
        facts = super().growth_facts()
        if owed := ageing.owed(self.grown).levels:
            facts.insert(1, Fact("growth.owed", count(owed, "level")))
        return facts

    def growth_reminders(self) -> list[Remark]:
        return [*ageing.reminders(self.grown), *super().growth_reminders()]

    def gains_since(self, earlier: Self) -> list[Event]:
        events = [*ageing.birthdays_between(earlier.grown, self.grown), *super().gains_since(earlier)]
        return sorted(events, key=lambda each: not isinstance(each, Awarded))

    def excerpt(self) -> DeryniRules:
        return excerpt(self.grown)


DeryniTable = Table[DeryniCharacter]
