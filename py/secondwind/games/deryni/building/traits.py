"""A build read against its rule set: blood, Attributes, Gifts and Faults, and the three budgets."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Build, TraitPick
from secondwind.games.deryni.building.purchase import GIVES, Purchase, points_at
from secondwind.games.deryni.catalogue.entries import (
    ATTRIBUTE_GIFT,
    FULL_BLOOD_GIFT,
    HUMAN,
    POWER,
    RANK,
    ROLES,
    STAMINA,
    Blood,
    DeryniRules,
    Group,
    Trait,
    find,
    name_of,
)

FREE_GIFT_LEVELS = 1


@dataclass(frozen=True)
class Budget:
    """A sum that can show its arithmetic. Terms above 0 give, and terms below 0 spend."""

    title: str
    step: str
    terms: tuple[tuple[str, int], ...]

    @property
    def given(self) -> int:
        return sum(amount for _, amount in self.terms if amount > 0)

    @property
    def spent(self) -> int:
        return self.given - self.left

    @property
    def left(self) -> int:
        return sum(amount for _, amount in self.terms)


@dataclass(frozen=True)
class Held:
    """A Gift or Fault. `entry` is None for the player's own; `index` is None if the blood brings it."""

    name: str
    levels: int
    entry: Trait | None
    index: int | None

    @property
    def id(self) -> str:
        return self.entry.id if self.entry else slug(self.name)


@dataclass(frozen=True)
class Traits:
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

    @property
    def stamina(self) -> Level:
        return self.level_of(STAMINA)

    def level_of(self, attribute: str) -> Level:
        """Of any Attribute but Power, by its id."""
        return self.build.attributes.get(attribute, Level.FAIR)

    @cached_property
    def attributes(self) -> list[tuple[Entry, Level]]:
        """Rank first and Power last. One that is not listed stays if the rules use it, or it was moved."""
        chosen, listed = self.build.attributes, {each.id: each for each in self.rules.attributes}
        moved = [key for key, level in chosen.items() if level != Level.FAIR]
        levels = {
            key: chosen.get(key, Level.FAIR)
            for key in (RANK, *listed, *ROLES["attributes"], *moved)
            if key != POWER
        }
        if self.power is not None:
            levels[POWER] = self.power
        return [(listed.get(key) or Entry(name_of((), key), key), level) for key, level in levels.items()]

    def start_of(self, attribute: Entry) -> Level:
        """The level that an Attribute's steps are counted from."""
        return self.blood.power if attribute.id == POWER and self.blood.power is not None else Level.FAIR

    @cached_property
    def gifts(self) -> list[Held]:
        rules = self.rules
        held = self._held(self.build.gifts, rules.gifts)
        if self.blood.full and not any(gift.entry and gift.entry.id == FULL_BLOOD_GIFT for gift in held):
            entry = find(rules.gifts, FULL_BLOOD_GIFT) or Trait("Deryni Full Blood")
            held.insert(0, Held(entry.name, entry.levels, entry, None))
        return held

    @cached_property
    def faults(self) -> list[Held]:
        return self._held(self.build.faults, self.rules.faults)

    def _held(self, picks: tuple[TraitPick, ...], shelf: tuple[Trait, ...]) -> list[Held]:
        def held(index: int, pick: TraitPick) -> Held:
            entry = find(shelf, pick.id, pick.name)
            if entry is None:
                return Held(pick.name, pick.levels, None, index)
            levels = max(pick.levels, entry.levels) if entry.variable else entry.levels
            return Held(entry.name, levels, entry, index)

        return [held(index, pick) for index, pick in enumerate(picks)]

    def gift_levels(self, key: str) -> int:
        return sum(gift.levels for gift in self.gifts if gift.entry and gift.entry.id == key)

    def group_of(self, purchase: Purchase) -> Group | None:
        """None for a General point. A group that the campaign no longer lists stays, empty."""
        if purchase.method == "general":
            return None
        rules = self.rules
        return find(rules.groups, purchase.group) or Group(name_of((), purchase.group))

    def title_of(self, purchase: Purchase) -> str:
        group = self.group_of(purchase)
        return group.name if group else "General"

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
