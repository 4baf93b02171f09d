"""Where every trait stands now: the build, with the gains laid over it. Play reads only these."""

from dataclasses import replace
from functools import cached_property

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.fudge.ladder import Level, nearest
from secondwind.games.deryni.building.skills import UNTRAINED, Skills, Standing
from secondwind.games.deryni.building.traits import Held
from secondwind.games.deryni.catalogue.entries import POWER, STAMINA, Skill, find
from secondwind.games.deryni.growth.state import Gain, Growth, TraitKind


class Grown:
    """A gain that the build has left no room for counts for nothing, until it has room again."""

    def __init__(self, built: Skills, growth: Growth) -> None:
        self.built, self.growth = built, growth
        self.build, self.rules = built.traits.build, built.traits.rules

    def entry_of(self, gain: Gain) -> Entry:
        """The catalogue's or, if that has dropped it, one of the gain's own name."""
        if gain.kind == "skill":
            return self.rules.skill(gain.trait, gain.name) or Skill(gain.name, gain.trait)
        shelf = self.rules.gifts if gain.kind == "gift" else self.rules.attributes
        return find(shelf, gain.trait, gain.name) or Entry(gain.name, gain.trait)

    @cached_property
    def _gains(self) -> dict[tuple[TraitKind, str], list[Gain]]:
        found: dict[tuple[TraitKind, str], list[Gain]] = {}
        for gain in self.growth.gains:
            found.setdefault((gain.kind, self.entry_of(gain).id), []).append(gain)
        return found

    def gains_in(self, kind: TraitKind, key: str) -> list[Gain]:
        return self._gains.get((kind, key), [])

    def steps_in(self, kind: TraitKind, key: str) -> int:
        return sum(each.steps for each in self.gains_in(kind, key))

    def _stepped(self, level: Level, kind: TraitKind, key: str) -> Level:
        """One at a time, so that a step which has no room never swallows a later one."""
        for gain in self.gains_in(kind, key):
            level = max(UNTRAINED if kind == "skill" else Level.TERRIBLE, nearest(level + gain.steps))
        return level

    def _gained(self, kind: TraitKind) -> list[Entry]:
        return [self.entry_of(gains[0]) for (each, _), gains in self._gains.items() if each == kind]

    @property
    def age(self) -> int | None:
        return None if self.build.age is None else self.build.age + len(self.growth.birthdays)

    @cached_property
    def attributes(self) -> list[tuple[Entry, Level]]:
        """Rank first. One that the campaign no longer lists stays if it has a gain."""
        built = self.built.traits.attributes
        known = {POWER, *(each.id for each, _ in built)}
        dropped = [(each, Level.FAIR) for each in self._gained("attribute") if each.id not in known]
        return [(each, self._stepped(level, "attribute", each.id)) for each, level in (*built, *dropped)]

    @cached_property
    def _levels(self) -> dict[str, Level]:
        return {each.id: level for each, level in self.attributes}

    def level_of(self, attribute: str) -> Level:
        """Of any Attribute but Power, by its id."""
        return self._levels.get(attribute, Level.FAIR)

    @property
    def power(self) -> Level | None:
        return self._levels.get(POWER)

    @property
    def stamina(self) -> Level:
        return self._levels[STAMINA]

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """By skill id, best first. A skill that is not here is untrained."""
        raised = {}
        for skill in self._gained("skill"):
            assert isinstance(skill, Skill)
            if (level := self.built.level(skill.id)) is not None:
                now = self._stepped(level, "skill", skill.id)
                raised[skill.id] = Standing(skill, now, "Experience", learned=True)
        if not raised:
            return self.built.standings
        every = (self.built.standings | raised).values()
        return {each.skill.id: each for each in sorted(every, key=lambda s: (-s.level, s.skill.slug))}

    @property
    def learned(self) -> list[Standing]:
        return [each for each in self.standings.values() if each.learned]

    def level(self, key: str) -> Level | None:
        """A skill's level, by id or name. A human has none in a Deryni-only skill that was not picked."""
        skill = self.rules.skill(key)
        standing = self.standings.get(skill.id if skill else slug(key))
        return standing.level if standing else self.built.level(key)

    @cached_property
    def gifts(self) -> list[Held]:
        held = list(self.built.traits.gifts)
        for gift in self._gained("gift"):
            entry, levels = find(self.rules.gifts, gift.id), self.steps_in("gift", gift.id)
            index = next((index for index, each in enumerate(held) if each.id == gift.id), None)
            if index is None:
                fixed = entry.levels if entry and not entry.variable else 0
                held.append(Held(gift.name, fixed or levels, entry, None))
            elif entry is None or entry.variable:
                held[index] = replace(held[index], levels=held[index].levels + levels)
        return held

    def gift_levels(self, key: str) -> int:
        return sum(each.levels for each in self.gifts if each.id == key)

    def takes_blood(self, kind: TraitKind, key: str) -> bool:
        """To be seen using it would give a hidden Deryni away."""
        skill = self.rules.skill(key) if kind == "skill" else None
        return skill.deryni_only if skill else (kind, key) == ("attribute", POWER)
