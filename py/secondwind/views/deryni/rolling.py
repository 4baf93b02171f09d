"""Choosing a skill to roll, and the chances of an opposed roll as its form stands."""

from dataclasses import dataclass
from fractions import Fraction

from secondwind.app.arguments import Values
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.checks import Check
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.names import folded, natural

FACES = {"": "The app rolls", "2": "+2", "1": "+1", "0": "0", "-1": "−1", "-2": "−2"}


@dataclass(frozen=True)
class Match:
    name: str
    level: Level
    trait: str


def matches(character: DeryniCharacter, search: str) -> list[Match]:
    """With no skill of that name, the search itself: anyone may try anything, untrained."""
    skills, search = character.skills, search.strip()
    known = {each.id: each.name for each in character.rules.skills}
    known |= {key: standing.skill.name for key, standing in skills.standings.items()}
    found = {key: name for key, name in known.items() if folded(search) in folded(name)}
    return [
        Match(name, level, f"skill:{key}")
        for key, name in sorted((found or {search: search}).items(), key=lambda each: natural(each[1]))
        if name and (level := skills.level(key)) is not None
    ]


def obvious(found: list[Match], search: str) -> Match | None:
    """What Enter takes: the exact match, or the only one."""
    exact = [each for each in found if folded(each.name) == folded(search.strip())]
    return (exact or found)[0] if len(exact or found) == 1 else None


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
