"""The skills that a Deryni character has without picking them: by blood, and by a bought group's default."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.rule_set import name_of
from secondwind.fudge.building.skills import UNTRAINED, SkillLevel, Skills
from secondwind.fudge.content import Group, Skill
from secondwind.fudge.ladder import nearest
from secondwind.games.deryni.building.traits import DeryniTraits


@dataclass(frozen=True)
class Default:
    """A bought group's default. `lost` says why it does not apply, and is empty if it does."""

    group: Group
    lost: str


@dataclass(frozen=True)
class DeryniSkills(Skills):
    traits: DeryniTraits

    def open_to(self, skill: Skill) -> bool:
        return not skill.arcane or self.traits.power is not None

    @property
    def groups_with_defaults(self) -> list[Group]:
        return [each.group for each in self.defaults.values() if not each.lost]

    @cached_property
    def defaults(self) -> dict[str, Default]:
        """By group id, for each group that has a purchase."""
        bought = filter(None, map(self.traits.group_of, self.traits.build.purchases))
        return {group.id: Default(group, self._why_lost(group)) for group in bought}

    def _why_lost(self, group: Group) -> str:
        traits = self.traits
        methods = {each.method for each in traits.build.purchases if traits.group_of(each) == group}
        if methods == {"focused"}:
            return "points for fewer but better skills earn no default"
        if traits.rules.options.defaults == "lenient":
            return ""
        if "focused" in methods:
            return "the group also has points for fewer but better skills"
        listed = {skill.id for skill in traits.rules.skills_of(group)}
        for purchase, _, skill in self.picks:
            if skill.id in listed and traits.group_of(purchase) != group:
                return f"it lists {skill.name}, which was picked through {traits.title_of(purchase)}"
        return ""

    @cached_property
    def starting(self) -> list[SkillLevel]:
        """The skills that the blood gives for free. A deleted blood's may have left the list since."""
        traits, power = self.traits, self.traits.power
        return [
            SkillLevel(
                traits.rules.skill(key) or Skill(name_of((), key), key),
                max(UNTRAINED, nearest(power + steps)),
                f"{traits.blood.name} blood",
                learned=True,
            )
            for key, steps in traits.blood.skills.items()
            if power is not None
        ]
