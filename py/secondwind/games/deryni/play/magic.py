"""Using a power, and sharing the cost of a ritual."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.entries import DeryniRules, Score, find
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.play import checks, fatigue


def powers(rules: DeryniRules) -> list[Score]:
    """The magic that is done at once, and has a skill to roll."""
    return [each for each in rules.scores if not each.every and rules.skill_behind(each)]


def power_called(rules: DeryniRules, key: str) -> tuple[Score, str]:
    """The power, and the trait that it is rolled with."""
    power = find(rules.scores, key)
    if power is None or (skill := rules.skill_behind(power)) is None:
        raise Refusal("These rules have no such power, or no skill for it.")
    return power, f"skill:{skill.id}"


def power_behind(rules: DeryniRules, trait: str) -> Score | None:
    """The power that rolling this trait is a use of: its namesake, or else its first.

    A power may also be rolled with an ordinary skill, such as Meditation, which is free by itself.
    """
    skill = rules.skill(trait.removeprefix("skill:")) if trait.startswith("skill:") else None
    if skill is None:
        return None
    own = [each for each in powers(rules) if rules.skill_behind(each) is skill]
    namesake = next((each for each in own if each.id == skill.id or each.slug == skill.slug), None)
    return namesake or next(iter(own if skill.deryni_only else ()), None)


def use_power(
    character: DeryniCharacter, key: str, difficulty: Level, roll: int | None, luck: int
) -> DeryniCharacter:
    """The roll comes first, so it never suffers from its own cost. A failure is paid for too."""
    power, trait = power_called(character.rules, key)
    made = replace(checks.attempt(character, trait, difficulty, roll, luck), purpose=power.name)
    return paid_for(checks.logged(character, made, luck), power)


def paid_for(caster: DeryniCharacter, power: Score) -> DeryniCharacter:
    return fatigue.spend(caster, power.cost, "magic", power.name).having_gone()


def shares(casters: Sequence[DeryniCharacter], cost: int, agreed: Mapping[str, int | None]) -> dict[str, int]:
    """By id. What is not `agreed` is dealt out evenly, first to those with the most left to give."""
    found = {each.id: agreed.get(each.id) or 0 for each in casters}
    room = {each.id: _room(each) for each in casters if agreed.get(each.id) is None}
    left = cost - sum(found.values())
    if left < 0 or (left and not room):
        raise Refusal(f"The shares come to {cost - left}, and the ritual costs {cost}.")
    for _ in range(left):
        found[min(room, key=lambda id: (found[id] >= room[id], found[id], -room[id]))] += 1
    return found


def _room(caster: DeryniCharacter) -> int:
    everything = caster.power_pool + caster.stamina_boxes
    return everything - fatigue.with_queue_charged(caster).play.marked
