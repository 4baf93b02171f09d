"""Where each skill stands as built: the best of its picks, whatever the game gives free, and Poor."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.record import slug
from secondwind.fudge.building.purchase import Pick, Purchase
from secondwind.fudge.building.traits import Traits
from secondwind.fudge.content import Group, Skill
from secondwind.fudge.ladder import Level

UNTRAINED = Level.POOR


@dataclass(frozen=True)
class SkillLevel:
    """One skill's level, and where that comes from."""

    skill: Skill
    level: Level
    source: str
    # As against known only by a group's default.
    learned: bool


@dataclass(frozen=True)
class Skills:
    traits: Traits

    def skill_of(self, pick: Pick) -> Skill:
        """The catalogue's skill or, if it has none, the player's own."""
        return self.traits.rules.skill(pick.id, pick.name) or Skill(pick.name)

    @cached_property
    def picks(self) -> list[tuple[Purchase, Pick, Skill]]:
        purchases = self.traits.build.purchases
        return [(purchase, pick, self.skill_of(pick)) for purchase in purchases for pick in purchase.picks]

    def on_offer(self, purchase: Purchase) -> list[Skill]:
        """The skills that this purchase may hold without bending a rule about groups."""
        rules, group = self.traits.rules, self.traits.group_of(purchase)
        groups = [group] if group else rules.groups
        return list({skill.id: skill for each in groups for skill in rules.skills_of(each)}.values())

    def picked_level(self, pick: Pick) -> Level:
        return max(pick.level, UNTRAINED)

    def open_to(self, skill: Skill) -> bool:
        return not skill.arcane

    @property
    def groups_with_defaults(self) -> list[Group]:
        """The groups whose other skills this character knows at the group's default."""
        return []

    @cached_property
    def starting(self) -> list[SkillLevel]:
        """The skills that the character gets for free."""
        return []

    @cached_property
    def skill_levels(self) -> dict[str, SkillLevel]:
        """By skill id, best first. A skill that is not here is untrained."""
        traits = self.traits
        picked = [
            SkillLevel(skill, self.picked_level(pick), traits.title_of(purchase), learned=True)
            for purchase, pick, skill in self.picks
        ]
        learned = {each.skill.id for each in (*picked, *self.starting)}
        by_default = [
            SkillLevel(skill, group.default, f"{group.name} default", skill.id in learned)
            for group in self.groups_with_defaults
            if group.default > UNTRAINED
            for skill in traits.rules.skills_of(group)
            if self.open_to(skill) or skill.id in learned
        ]
        best: dict[str, SkillLevel] = {}
        for each in sorted((*picked, *self.starting, *by_default), key=lambda s: (-s.level, s.skill.slug)):
            best.setdefault(each.skill.id, each)
        return best

    @property
    def learned(self) -> list[SkillLevel]:
        return [each for each in self.skill_levels.values() if each.learned]

    def level(self, key: str) -> Level | None:
        """A skill's level, by id or name. None for an arcane one that the character cannot use."""
        skill = self.traits.rules.skill(key) or Skill(key, slug(key))
        if skill.id in self.skill_levels:
            return self.skill_levels[skill.id].level
        return skill.untrained if self.open_to(skill) else None
