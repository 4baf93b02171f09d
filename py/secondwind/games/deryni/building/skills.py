"""Where each skill stands: the best of its picks, the blood's gift, an earned default, and Poor."""

from dataclasses import dataclass
from functools import cached_property

from secondwind.core.record import slug
from secondwind.fudge.ladder import Level, nearest
from secondwind.games.deryni.building.purchase import Pick, Purchase
from secondwind.games.deryni.building.traits import Traits
from secondwind.games.deryni.catalogue.entries import Group, Skill, name_of

UNTRAINED = Level.POOR


@dataclass(frozen=True)
class Standing:
    skill: Skill
    level: Level
    source: str
    # Picked or given by blood, as against known by default.
    learned: bool


@dataclass(frozen=True)
class Default:
    """A bought group's default. `lost` says why it does not apply, and is empty if it does."""

    group: Group
    lost: str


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

    def open_to(self, skill: Skill) -> bool:
        return not skill.deryni_only or self.traits.power is not None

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
    def starting(self) -> list[Standing]:
        """The skills that the blood gives for free. A deleted blood's may have left the list since."""
        traits, power = self.traits, self.traits.power
        return [
            Standing(
                traits.rules.skill(key) or Skill(name_of((), key), key),
                max(UNTRAINED, nearest(power + steps)),
                f"{traits.blood.name} blood",
                learned=True,
            )
            for key, steps in traits.blood.skills.items()
            if power is not None
        ]

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """By skill id, best first. A skill that is not here is untrained."""
        traits = self.traits
        picked = [
            Standing(skill, max(pick.level, UNTRAINED), traits.title_of(purchase), learned=True)
            for purchase, pick, skill in self.picks
        ]
        learned = {each.skill.id for each in (*picked, *self.starting)}
        by_default = [
            Standing(skill, each.group.default, f"{each.group.name} default", skill.id in learned)
            for each in self.defaults.values()
            if not each.lost and each.group.default > UNTRAINED
            for skill in traits.rules.skills_of(each.group)
            if self.open_to(skill) or skill.id in learned
        ]
        best: dict[str, Standing] = {}
        for each in sorted((*picked, *self.starting, *by_default), key=lambda s: (-s.level, s.skill.slug)):
            best.setdefault(each.skill.id, each)
        return best

    @property
    def learned(self) -> list[Standing]:
        return [each for each in self.standings.values() if each.learned]

    def level(self, key: str) -> Level | None:
        """A skill's level, by id or name. A human has none in a Deryni-only skill that was not picked."""
        skill = self.traits.rules.skill(key) or Skill(key, slug(key))
        if skill.id in self.standings:
            return self.standings[skill.id].level
        return UNTRAINED if self.open_to(skill) else None
