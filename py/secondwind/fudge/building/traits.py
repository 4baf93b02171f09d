"""A build read against its rule set: Attributes, Gifts and Faults."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry, find, name_of
from secondwind.fudge.building.build import FudgeBuild, TraitPick
from secondwind.fudge.building.purchase import Purchase
from secondwind.fudge.content import FudgeRules, Group, Trait
from secondwind.fudge.ladder import Level


@dataclass(frozen=True)
class HeldTrait:
    """A Gift or Fault. `entry` is None for the player's own; `index` is None if the build did not pick it."""

    name: str
    levels: int
    entry: Trait | None
    index: int | None

    @property
    def id(self) -> str:
        return self.entry.id if self.entry else slug(self.name)


@dataclass(frozen=True)
class Traits:
    build: FudgeBuild
    rules: FudgeRules

    def level_of(self, attribute: str) -> Level:
        return self.build.attributes.get(attribute, Level.FAIR)

    def given_level(self, attribute: str) -> Level | None:
        """The level that another choice in the build gives this Attribute, if any does."""
        return None

    def attribute_levels(self) -> dict[str, Level]:
        """One that the campaign does not list stays if the rules use it, or if the player has moved it."""
        listed = (each.id for each in self.rules.attributes)
        roles = self.rules.required_ids("attributes")
        moved = (key for key, level in self.build.attributes.items() if level != Level.FAIR)
        return {key: self.level_of(key) for key in (*listed, *roles, *moved)}

    @cached_property
    def attributes(self) -> list[tuple[Entry, Level]]:
        listed, levels = {each.id: each for each in self.rules.attributes}, self.attribute_levels()
        return [(listed.get(key) or Entry(name_of((), key), key), level) for key, level in levels.items()]

    def start_of(self, attribute: Entry) -> Level:
        """The level that an Attribute's steps are counted from."""
        given = self.given_level(attribute.id)
        return Level.FAIR if given is None else given

    @cached_property
    def gifts(self) -> list[HeldTrait]:
        return self._held(self.build.gifts, self.rules.gifts)

    @cached_property
    def faults(self) -> list[HeldTrait]:
        return self._held(self.build.faults, self.rules.faults)

    def held(self, list_id: str) -> list[HeldTrait]:
        """The Gifts, the Faults or the supernormal powers."""
        found: list[HeldTrait] = getattr(self, list_id, [])
        return found

    def _held(self, picks: tuple[TraitPick, ...], listed: tuple[Trait, ...]) -> list[HeldTrait]:
        def held(index: int, pick: TraitPick) -> HeldTrait:
            entry = find(listed, pick.id, pick.name)
            if entry is None:
                return HeldTrait(pick.name, pick.levels, None, index)
            levels = max(pick.levels, entry.levels) if entry.variable else entry.levels
            return HeldTrait(entry.name, levels, entry, index)

        return [held(index, pick) for index, pick in enumerate(picks)]

    def gift_levels(self, key: str) -> int:
        return sum(gift.levels for gift in self.gifts if gift.entry and gift.entry.id == key)

    def missing_prerequisites(self, entry: Trait) -> list[str]:
        missing = entry.needs_gift and not self.gift_levels(entry.needs_gift)
        return [name_of(self.rules.gifts, entry.needs_gift)] if missing else []

    def group_of(self, purchase: Purchase) -> Group | None:
        """None for a General point. A group that the campaign no longer lists stays, empty."""
        if purchase.method == "general":
            return None
        return find(self.rules.groups, purchase.group) or Group(name_of((), purchase.group))

    def title_of(self, purchase: Purchase) -> str:
        group = self.group_of(purchase)
        return group.name if group else "General"
