"""What the builder offers: purchases, skills for a slot, and concepts."""

from dataclasses import dataclass
from typing import Any

from secondwind.files import starter
from secondwind.rules.deryni.bent import above_power
from secondwind.rules.deryni.build import BACKGROUND
from secondwind.rules.deryni.catalogue import Skill
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.purchase import CHART, Purchase, Slots
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.record import slug

__all__ = ["BACKGROUND", "CHART", "concepts", "offers", "slots_in_words"]


@dataclass(frozen=True)
class Offer:
    skill: Skill
    remarks: list[str]


def concepts() -> Any:
    return starter.content("deryni-concepts")


def slots_in_words(slots: Slots) -> str:
    return ", ".join(f"{number} {level}" for level, number in slots.items())


def offers(character: DeryniCharacter, purchase: Purchase, level: Level, search: str) -> list[Offer]:
    """The purchase's own skills. A search reaches every other group's too."""
    skills, wanted = character.skills, slug(search)
    own = skills.on_offer(purchase)
    listed = {skill.id for skill in own}
    others = [skill for skill in character.rules.skills if wanted and skill.id not in listed]

    def remarks(skill: Skill) -> list[str]:
        standing = skills.standings.get(skill.id)
        found = {
            f"{standing.level} already" if standing else "": standing is not None and standing.learned,
            "another group's: bends a rule": skill.id not in listed,
            "needs Deryni blood: bends a rule": not skills.open_to(skill),
            "above Power: bends a rule": above_power(character.traits, skill, level),
        }
        return [remark for remark, holds in found.items() if holds]

    by_name = (*sorted(own, key=lambda skill: skill.slug), *others)
    return [Offer(skill, remarks(skill)) for skill in by_name if wanted in skill.slug]
