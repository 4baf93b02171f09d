"""Where every trait stands now: the build, with the gains laid over it. Play reads only these."""

from dataclasses import dataclass, replace
from functools import cached_property

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry, find
from secondwind.fudge.building.skills import UNTRAINED, SkillLevel, Skills
from secondwind.fudge.building.traits import HeldTrait
from secondwind.fudge.content import POWER, STAMINA, FudgeRules, Skill
from secondwind.fudge.growth.state import Gain, Growth, TraitKind
from secondwind.fudge.ladder import Level, nearest


@dataclass(frozen=True, eq=False)
class Grown:
    """A gain that the build has left no room for counts for nothing, until it has room again."""

    built: Skills
    growth: Growth

    @cached_property
    def rules(self) -> FudgeRules:
        return self.built.traits.rules

    def entry_of(self, gain: Gain) -> Entry:
        """The catalogue's or, if that has dropped it, one of the gain's own name."""
        if gain.kind == "skill":
            return self.rules.skill(gain.trait, gain.name) or Skill(gain.name, gain.trait)
        return self.rules.entry(f"{gain.kind}s", gain.trait, gain.name) or Entry(gain.name, gain.trait)

    @cached_property
    def _gains(self) -> dict[tuple[TraitKind, str], list[Gain]]:
        found: dict[tuple[TraitKind, str], list[Gain]] = {}
        for gain in self.growth.gains:
            found.setdefault((gain.kind, self.entry_of(gain).id), []).append(gain)
        return found

    def gains_in(self, kind: TraitKind, key: str) -> list[Gain]:
        return self._gains.get((kind, key), [])

    def _stepped(self, level: Level, kind: TraitKind, key: str) -> Level:
        """One at a time, so that a step which has no room never swallows a later one."""
        top = self.rules.TOP_LEVEL
        for gain in self.gains_in(kind, key):
            level = max(UNTRAINED if kind == "skill" else Level.TERRIBLE, nearest(level + gain.steps, top))
        return level

    def _gained(self, kind: TraitKind) -> list[Entry]:
        return [self.entry_of(gains[0]) for (each, _), gains in self._gains.items() if each == kind]

    @cached_property
    def attributes(self) -> list[tuple[Entry, Level]]:
        """One that the campaign no longer lists stays if it has a gain."""
        built = self.built.traits.attributes
        known = {self.rules.ARCANE_ATTRIBUTE, *(each.id for each, _ in built)}
        dropped = [(each, Level.FAIR) for each in self._gained("attribute") if each.id not in known]
        return [(each, self._stepped(level, "attribute", each.id)) for each, level in (*built, *dropped)]

    @cached_property
    def _levels(self) -> dict[str, Level]:
        return {each.id: level for each, level in self.attributes}

    def level_of(self, attribute: str) -> Level:
        """Of any Attribute but an arcane one, by its id."""
        return self._levels.get(attribute, Level.FAIR)

    @property
    def power(self) -> Level | None:
        return self._levels.get(self.rules.attribute_for(POWER))

    @property
    def stamina(self) -> Level:
        return self.level_of(self.rules.attribute_for(STAMINA))

    @cached_property
    def skill_levels(self) -> dict[str, SkillLevel]:
        """By skill id, best first. A skill that is not here is untrained."""
        raised = {}
        for skill in self._gained("skill"):
            assert isinstance(skill, Skill)
            if (level := self.built.level(skill.id)) is not None:
                now = self._stepped(level, "skill", skill.id)
                raised[skill.id] = SkillLevel(skill, now, "Experience", learned=True)
        if not raised:
            return self.built.skill_levels
        every = (self.built.skill_levels | raised).values()
        return {each.skill.id: each for each in sorted(every, key=lambda s: (-s.level, s.skill.slug))}

    @property
    def learned(self) -> list[SkillLevel]:
        return [each for each in self.skill_levels.values() if each.learned]

    def level(self, key: str) -> Level | None:
        """A skill's level, by id or name. None for an arcane one that the character cannot use."""
        skill = self.rules.skill(key)
        standing = self.skill_levels.get(skill.id if skill else slug(key))
        return standing.level if standing else self.built.level(key)

    @cached_property
    def gifts(self) -> list[HeldTrait]:
        return self.held("gift")

    def held(self, kind: TraitKind) -> list[HeldTrait]:
        """The Gifts, or the supernormal powers."""
        held = list(self.built.traits.held(f"{kind}s"))
        for gift in self._gained(kind):
            entry = find(self.rules.traits(f"{kind}s"), gift.id)
            levels = sum(each.steps for each in self.gains_in(kind, gift.id))
            index = next((index for index, each in enumerate(held) if each.id == gift.id), None)
            if index is None:
                fixed = entry.levels if entry and not entry.variable else 0
                held.append(HeldTrait(gift.name, fixed or levels, entry, None))
            elif entry is None or entry.variable:
                held[index] = replace(held[index], levels=held[index].levels + levels)
        return held

    def gift_levels(self, key: str, kind: TraitKind = "gift") -> int:
        return sum(
            each.levels for each in (self.gifts if kind == "gift" else self.held(kind)) if each.id == key
        )

    def is_arcane(self, kind: TraitKind, key: str) -> bool:
        """To be seen using it would give away that the character has powers."""
        skill = self.rules.skill(key) if kind == "skill" else None
        return skill.arcane if skill else (kind, key) == ("attribute", self.rules.ARCANE_ATTRIBUTE)

    def price_of(self, kind: TraitKind, key: str, to: Level) -> int:
        price: int = getattr(self.rules.prices, to.name.lower())
        return price * self.rules.prices.attribute if kind == "attribute" else price
