"""What a character fights with, unless the GM says otherwise."""

from functools import cached_property

from secondwind.core.rule_set import find, name_of
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.content import UNARMED, Armour, Weapon
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.ladder import Level

DODGE = "dodge"
SHIELD = "shield"


class Equipment:
    """A weapon or armour that the campaign deletes stays as it was. One that it never had adds nothing."""

    def __init__(self, grown: Grown) -> None:
        self._grown, self._build, self._rules = grown, grown.built.traits.build, grown.rules

    def weapon_called(self, key: str) -> Weapon:
        known = find(self._rules.weapons, key) or find(self._rules.former.weapons, key)
        return known or Weapon(name_of((), key), key, skill=key)

    def armour_called(self, key: str) -> Armour:
        known = find(self._rules.armour, key) or find(self._rules.former.armour, key)
        return known or Armour(name_of((), key), key)

    @cached_property
    def carried(self) -> list[Weapon]:
        return [self.weapon_called(key) for key in dict.fromkeys(self._build.weapons)]

    @cached_property
    def armour(self) -> Armour | None:
        return self.armour_called(self._build.armour) if self._build.armour else None

    @cached_property
    def weapon(self) -> Weapon:
        """The one carried that is best used. With none, that of the best learned skill, or bare hands."""
        learned = {each.skill.id for each in self._grown.learned}
        weapons = (*self._rules.weapons, *self._rules.former.weapons)
        known = [each for each in weapons if each.skill in learned]
        hands = find(weapons, UNARMED.id) or UNARMED
        return max(self.carried or known, key=self.skill_with, default=hands)

    @cached_property
    def defence(self) -> str:
        """A skill's id. The weapon is for the attack, so it is the shield or a dodge."""
        return max((DODGE, SHIELD), key=self._level)

    def skill_with(self, weapon: Weapon) -> Level:
        return self._level(weapon.rolled_with)

    def _level(self, skill: str) -> Level:
        level = self._grown.level(skill)
        return UNTRAINED if level is None else level
