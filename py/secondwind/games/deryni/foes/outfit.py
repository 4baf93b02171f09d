"""A Deryni NPC's build, while a line adds to it."""

from dataclasses import replace

from secondwind.core.rule_set import Entry, find
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.content import POWER, UNARMED, Skill, Trait, Weapon
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import Purchase
from secondwind.games.deryni.building.quick_npc import blood_nearest
from secondwind.games.deryni.catalogue.entries import HUMAN, RANK, Blood, Rank
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.foes.lexicon import NO_ARMOUR, Kind, Meanings

# Of a skill that is named without one, or that a named weapon needs.
USUAL_LEVEL = Level.FAIR


class Outfit:
    def __init__(self, character: DeryniCharacter) -> None:
        self._character, self._rules, build = character, character.rules, character.build
        self.age, self._blood, self._armour = build.age, build.blood, build.armour
        self._attributes = dict(build.attributes)
        self._picks = {skill.id: pick for _, pick, skill in character.skills.picks}
        self._traits = {"gift": list(build.gifts), "fault": list(build.faults)}
        self._named: list[Weapon] = []
        self._rated: list[str] = []
        # The line says that it names every weapon.
        self.only = False

    def rate(self, meanings: Meanings, level: Level) -> None:
        """A weapon that is not named for its skill, such as a club, is also carried."""
        weapon = meanings.get("weapon")
        if "attribute" in meanings:
            self._attributes[meanings["attribute"].id] = level
        elif "skill" in meanings:
            self._picks[meanings["skill"].id] = self._pick(meanings["skill"], level)
            self._rated.append(meanings["skill"].id)
        elif isinstance(weapon, Weapon):
            self.take("weapon", weapon)
            self.rate({"skill": self._rules.skill(weapon.skill) or Skill(weapon.name, weapon.skill)}, level)

    def take(self, kind: Kind, entry: Entry, levels: int = 1) -> None:
        match entry:
            case Weapon():
                self._named.append(entry)
            case Trait():
                self._traits[kind].append(TraitPick(entry.name, max(levels, entry.levels), entry.id))
            case Blood():
                self._blood = entry.id
                if entry.power is None:
                    self._attributes.pop(POWER, None)
            case Rank():
                self._attributes[RANK] = entry.level
            case Skill():
                self._picks.setdefault(entry.id, self._pick(entry, USUAL_LEVEL))
            case _:
                self._armour = "" if entry is NO_ARMOUR else entry.id

    def _pick(self, skill: Entry, level: Level) -> Pick:
        return Pick(skill.name, level, skill.id if self._rules.skill(skill.id) else "")

    def finished(self) -> DeryniCharacter:
        weapons = self._armed()
        blood = find(self._rules.bloods, self._blood)
        if POWER in self._attributes and (self._blood == HUMAN or (blood and blood.power is None)):
            self._blood = blood_nearest(self._rules, self._attributes[POWER]).id
        build = replace(
            self._character.build,
            age=self.age,
            blood=self._blood,
            attributes=self._attributes,
            purchases=(Purchase("general", picks=tuple(self._picks.values())),) if self._picks else (),
            gifts=tuple(self._traits["gift"]),
            faults=tuple(self._traits["fault"]),
            weapons=weapons,
            armour=self._armour,
        )
        return replace(self._character, build=build)

    def _armed(self) -> tuple[str, ...]:
        """`Sword Good, dagger` has a sword too, or a fight would offer him the dagger alone."""
        rules, before = self._rules, self._character.build.weapons
        weapons = [each.id for each in self._named]
        if not (weapons and (self.only or weapons == [UNARMED.id])):
            held = [*filter(None, (find(rules.weapons, key) for key in before)), *self._named]
            served = {each.skill for each in held}
            wanting = [key for key in (self._rated if before else self._picks) if held and key not in served]
            usual = {each.skill: each.id for each in reversed(rules.weapons)}
            implied = [usual[key] for key in wanting if usual.get(key, UNARMED.id) != UNARMED.id]
            weapons = [*before, *implied, *weapons]
        for skill in filter(None, (rules.skill(each.skill) for each in self._named)):
            self.take("skill", skill)
        return tuple(dict.fromkeys(weapons))
