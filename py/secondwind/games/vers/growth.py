"""A VERS character's gains, and the sheet as they leave it. Play reads only that sheet."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from secondwind.core.event import GROWTH, event
from secondwind.core.record import LONGEST_NAME
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import number
from secondwind.core.text.names import natural_key
from secondwind.games.vers.build import ATTRIBUTES, Ability, Build, Purchase, Skill
from secondwind.games.vers.rules import VersRules
from secondwind.mechanics.growth import events, ledger
from secondwind.mechanics.growth.ledger import Step

_HIGHEST_RANK = 99


class Gain(ledger.Gain):
    POINT = "Character Point"

    kind: Literal["attribute", "skill", "advantage", "ability"]
    by: Literal["bought", "granted"] = "bought"
    # What an ability does, should the build have none with its id.
    ability: Ability | None = None

    def level_in_words(self, level: int, words: tuple[str, ...] = ()) -> str:
        return number(level)

    def what_changed(self, words: tuple[str, ...] = ()) -> str:
        if self.kind == "advantage":
            return f"The advantage {self.name}"
        return f"{self.name} from rank {number(self.reached - 1)} to {number(self.reached)}"


class Growth(ledger.Growth):
    gains: tuple[Gain, ...] = ()


@event("vers-awarded", GROWTH, public=True)
class Awarded(events.Awarded):
    POINT = Gain.POINT


@event("vers-gained", GROWTH)
class Gained(events.Gained):
    gain: Gain

    @property
    def is_public(self) -> bool:
        """An advantage or an ability may be a secret."""
        return self.gain.kind in ("attribute", "skill")


@event("vers-gain-taken-back", GROWTH)
class GainTakenBack(events.GainTakenBack, Gained):
    gain: Gain


def grown(build: Build, gains: tuple[Gain, ...], rules: VersRules) -> Build:
    """The build with its gains, and with each listed skill as the campaign now has it."""
    skills = {each.id: _as_listed(each, rules) for each in build.skills}
    if not gains:
        return build if tuple(skills.values()) == build.skills else replace(build, skills=(*skills.values(),))
    abilities, advantages = {each.id: each for each in build.abilities}, list(build.advantages)
    for gain in gains:
        if gain.kind == "skill":
            old = skills.get(gain.trait) or build.skill(gain.name) or new_skill(gain.trait, gain.name, rules)
            old = skills.get(old.id, old)
            skills[old.id] = replace(old, rank=min(_HIGHEST_RANK, old.rank + 1))
        elif gain.kind == "ability":
            held = abilities.get(gain.trait) or gain.ability or Ability(gain.name)
            abilities[gain.trait] = replace(held, id=gain.trait, rank=min(_HIGHEST_RANK, held.rank + 1))
        elif gain.kind == "advantage":
            advantages.append(Purchase(gain.name, id=gain.trait))
    steps = Counter(each.trait for each in gains if each.kind == "attribute")
    return build.copy_with(
        **{name: min(_HIGHEST_RANK, build.rank(name) + steps[name]) for name in ATTRIBUTES},
        skills=(*skills.values(),),
        abilities=(*abilities.values(),),
        advantages=tuple(advantages),
    )


def _as_listed(skill: Skill, rules: VersRules) -> Skill:
    entry = rules.skill(skill.id) if skill.listed else None
    if entry is None or (entry.name, entry.attribute) == (skill.name, skill.attribute):
        return skill
    return replace(skill, name=entry.name, attribute=entry.attribute)


def new_skill(key: str, name: str, rules: VersRules) -> Skill:
    """With no ranks: the campaign's, or else one of the player's own."""
    if entry := rules.skill(key):
        return Skill(entry.name, 0, entry.attribute, entry.id, listed=True)
    return Skill(name, id=Entry(name, key).id)


def next_step(sheet: Build, rules: VersRules, trait: str) -> Step:
    kind, _, key = trait.partition(":")
    key = key.strip()[:LONGEST_NAME]
    if kind == "skill" and key:
        skill = sheet.skill(key) or new_skill(key, key, rules)
        rank, gain = skill.rank, Gain("skill", skill.id, skill.title)
    elif name := next((each for each in ATTRIBUTES if (kind, key) == ("attribute", each)), None):
        rank, gain = sheet.rank(name), Gain("attribute", name, name.title())
    else:
        raise Refusal("Choose an attribute or a skill first.")
    gain = replace(gain, reached=rank + 1, cost=rules.prices.of(kind, rank + 1))
    return Step(rank, gain, f"{gain.name} can rise no further." * (rank >= _HIGHEST_RANK))


def traits_of(sheet: Build, rules: VersRules) -> dict[str, Entry]:
    held = [Entry(each.title, each.id) for each in sheet.skills]
    others = (each for each in rules.skills if not (sheet.skill(each.id) or sheet.skill(each.name)))
    skills = sorted((*held, *others), key=lambda each: natural_key(each.name))
    attributes = {f"attribute:{name}": Entry(name.title()) for name in ATTRIBUTES}
    return attributes | {f"skill:{each.id}": each for each in skills}
