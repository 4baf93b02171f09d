"""Choosing a skill to roll, and the chances of an opposed roll as its form stands."""

from dataclasses import dataclass
from fractions import Fraction

from secondwind.app.arguments import Values
from secondwind.rules.deryni.catalogue.entries import Skill
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play.checks import Check
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.names import natural
from secondwind.views.search import Match, Search, searchable

FACES = {"": "The app rolls", "2": "+2", "1": "+1", "0": "0", "-1": "−1", "-2": "−2"}


def skill_search(character: DeryniCharacter, text: str) -> Search:
    """With no skill of that name, the search itself: anyone may try anything, untrained."""
    skills, text = character.skills, text.strip()
    known = {each.id: each for each in character.rules.skills}
    known |= {key: standing.skill for key, standing in skills.standings.items()}
    found = [each for each in known.values() if searchable(text) in searchable(each.name)]
    by_name = sorted(found or ([Skill(text)] if text else []), key=lambda each: natural(each.name))
    return Search(text, [Match(each, []) for each in by_name if skills.level(each.id) is not None])


def trait_of(character: DeryniCharacter, skill: Skill) -> str:
    """A skill that no catalogue lists goes by its name, as it was typed."""
    known = skill.id in character.skills.standings or character.rules.skill(skill.id)
    return f"skill:{skill.id if known else skill.name}"


@dataclass(frozen=True)
class Contest:
    win: Fraction
    tie: Fraction
    lose: Fraction
    margins: dict[int, Fraction]


def contest(check: Check, opponent: Level, typed: Values) -> Contest:
    mine, theirs = (int(face) if (face := typed.get(side)) else None for side in ("roll", "their_roll"))
    return Contest(
        *check.chances_against(opponent, mine, theirs), check.margins_against(opponent, mine, theirs)
    )
