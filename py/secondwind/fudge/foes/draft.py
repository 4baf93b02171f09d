"""An NPC's build, while the phrases of a line add to it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Generic

from secondwind.core.rule_set import Entry, find
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.character import F
from secondwind.fudge.content import UNARMED, FudgeRules, Skill, Trait, Weapon
from secondwind.fudge.foes.grammar import NO_ARMOUR, Meanings, Phrase, level_of, number_of
from secondwind.fudge.ladder import Level

# For a skill that is named without a level, or that a named weapon needs.
_DEFAULT_LEVEL = Level.FAIR


class Draft(Generic[F]):
    def __init__(self, npc: F) -> None:
        self.npc, self.attributes, self._armour = npc, dict(npc.build.attributes), npc.build.armour
        self._picks = {skill.id: pick for _, pick, skill in npc.skills.picks}
        self._traits = {
            kind: list(getattr(npc.build, f"{kind}s")) for kind in (*npc.rules.GIFT_KINDS, "fault")
        }
        self._named_weapons: list[Weapon] = []
        self._rated_skills: list[str] = []
        # The line says "only", so it names every weapon.
        self._no_other_weapons = False

    def claims(self, phrase: Phrase) -> Iterator[tuple[str, object]]:
        """What the phrase would set, and to what. No other phrase may contradict it."""
        for token in (each for each in phrase if each.kind):
            if (level := level_of(phrase)) is not None:
                yield token.meanings[token.kind].id, level
            if token.letter in "MG":
                yield f"the {token.kind}", token.meanings[token.kind]

    def apply(self, phrase: Phrase) -> None:
        self._no_other_weapons |= any(each.letter == "o" for each in phrase)
        for token in (each for each in phrase if each.kind):
            if (level := level_of(phrase)) is None:
                self.add(token.kind, token.meanings[token.kind], number_of(phrase) or 1)
            else:
                self.rate(token.meanings, level)

    def rate(self, meanings: Meanings, level: Level) -> None:
        """Rating a weapon that has no skill of its own name, such as a club, also adds the weapon."""
        if "attribute" in meanings:
            self.attributes[meanings["attribute"].id] = level
        elif skill := meanings.get("skill"):
            self._picks[skill.id] = pick_of(self.npc.rules, skill, level)
            self._rated_skills.append(skill.id)
        elif isinstance(weapon := meanings.get("weapon"), Weapon):
            self.add("weapon", weapon)
            skill = self.npc.rules.skill(weapon.skill) or Skill(weapon.name, weapon.skill)
            self.rate({"skill": skill}, level)

    def add(self, kind: str, entry: Entry, levels: int = 1) -> None:
        match entry:
            case Weapon():
                self._named_weapons.append(entry)
            case Trait():
                self._traits[kind].append(TraitPick(entry.name, max(levels, entry.levels), entry.id))
            case Skill():
                self._picks.setdefault(entry.id, pick_of(self.npc.rules, entry, _DEFAULT_LEVEL))
            case _:
                self._armour = "" if entry is NO_ARMOUR else entry.id

    def finished(self) -> F:
        weapons = tuple(dict.fromkeys(self._weapon_ids()))
        for skill in filter(None, (self.npc.rules.skill(each.skill) for each in self._named_weapons)):
            self.add("skill", skill)
        return replace(self.npc, build=self.npc.build.with_only_skills(self._picks.values())).with_build(
            attributes=self.attributes,
            **{f"{kind}s": tuple(held) for kind, held in self._traits.items()},
            weapons=weapons,
            armour=self._armour,
        )

    def _weapon_ids(self) -> list[str]:
        """`Sword Good, dagger` has a sword too, or a fight would offer him the dagger alone."""
        listed, before = self.npc.rules.weapons, self.npc.build.weapons
        named = [each.id for each in self._named_weapons]
        if named and (self._no_other_weapons or named == [UNARMED.id]):
            return named
        held = [*filter(None, (find(listed, key) for key in before)), *self._named_weapons]
        armed = {each.skill for each in held}
        skills = self._rated_skills if before else self._picks
        unarmed = [key for key in skills if held and key not in armed]
        usual = {each.skill: each.id for each in reversed(listed)}
        return [*before, *(usual[key] for key in unarmed if usual.get(key, UNARMED.id) != UNARMED.id), *named]


def pick_of(rules: FudgeRules, skill: Entry, level: Level) -> Pick:
    return Pick(skill.name, level, skill.id if rules.skill(skill.id) else "")
