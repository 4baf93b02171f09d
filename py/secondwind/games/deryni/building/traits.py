"""What blood adds to a character's traits, and Deryni's three budgets."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.budget import Budget
from secondwind.core.rule_set import find, name_of
from secondwind.fudge.building.purchase import GIVES
from secondwind.fudge.building.traits import HeldTrait, Traits
from secondwind.fudge.content import ATTRIBUTE_GIFT, POWER, Trait
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build, points_at
from secondwind.games.deryni.content import FULL_BLOOD_GIFT, HUMAN, RANK, Blood, DeryniRules, DeryniTrait

FREE_GIFT_LEVELS = 1
BLOCKED_FAULT = "blocked-deryni"


@dataclass(frozen=True)
class DeryniTraits(Traits):
    build: Build
    rules: DeryniRules

    @cached_property
    def blood(self) -> Blood:
        """A blood that these rules never had stays, but has Power only if the build holds a level."""
        key = self.build.blood
        power = None if key == HUMAN else self.build.chosen_power
        known = find(self.rules.bloods, key) or find(self.rules.former.bloods, key)
        return known or Blood(name_of((), key), key, power=power)

    @property
    def power(self) -> Level | None:
        if self.blood.power is None or self.build.chosen_power is None:
            return self.blood.power
        return self.build.chosen_power

    def given_level(self, attribute: str) -> Level | None:
        return self.blood.power if attribute == POWER else None

    def attribute_levels(self) -> dict[str, Level]:
        """Rank comes first. Power comes last, for those who have any."""
        levels = {RANK: self.level_of(RANK)} | super().attribute_levels()
        del levels[POWER]
        return levels if self.power is None else levels | {POWER: self.power}

    @cached_property
    def gifts(self) -> list[HeldTrait]:
        rules = self.rules
        held = self._held(self.build.gifts, rules.gifts)
        if self.blood.full and not any(gift.entry and gift.entry.id == FULL_BLOOD_GIFT for gift in held):
            entry = find(rules.gifts, FULL_BLOOD_GIFT) or DeryniTrait("Deryni Full Blood")
            held.insert(0, HeldTrait(entry.name, entry.levels, entry, None))
        return held

    def missing_prerequisites(self, entry: Trait) -> list[str]:
        """Two are known by the entry's id, so that they hold under every rule set that is already stored."""
        missing = super().missing_prerequisites(entry)
        if entry.id == FULL_BLOOD_GIFT and not self.blood.full:
            return ["Full blood", *missing]
        needs_blood = entry.id == BLOCKED_FAULT or (isinstance(entry, DeryniTrait) and entry.needs_blood)
        return ["Deryni blood", *missing] if needs_blood and self.power is None else missing

    @cached_property
    def points(self) -> Budget:
        age = self.build.age
        given = ("With no age yet" if age is None else f"At age {age}", points_at(age))
        spent = (
            (f"{self.title_of(each)}, {GIVES[each.method]}", -each.points) for each in self.build.purchases
        )
        return Budget("Character Points", "skills", (given, *spent))

    @cached_property
    def gift_budget(self) -> Budget:
        faults = ((fault.name, fault.levels) for fault in self.faults)
        gifts = ((gift.name, -gift.levels) for gift in self.gifts)
        return Budget("Gift levels", "gifts", (("Free for everyone", FREE_GIFT_LEVELS), *faults, *gifts))

    @cached_property
    def steps(self) -> Budget:
        terms = [(f"{each.name} {level}", self.start_of(each) - level) for each, level in self.attributes]
        terms.append((name_of(self.rules.gifts, ATTRIBUTE_GIFT), self.gift_levels(ATTRIBUTE_GIFT)))
        return Budget("Attribute steps", "attributes", tuple(term for term in terms if term[1]))

    @property
    def budgets(self) -> tuple[Budget, ...]:
        return self.points, self.gift_budget, self.steps
