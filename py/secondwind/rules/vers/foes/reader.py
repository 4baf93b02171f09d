"""Reading a VERS NPC's line: `Stamina 3, Claws 2 (Agility), Wail (Complex Energy), source Grave +1`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

from secondwind.rules.foes.notation import Reading
from secondwind.rules.foes.words import JOINS, Word, clauses, left_over, name_in, spelling
from secondwind.rules.vers.build import ATTRIBUTES, COSTS, POOLS, Ability, AttributeName, Skill, Source
from secondwind.rules.vers.character import VersCharacter

ATTRIBUTE_WORDS: Mapping[str, AttributeName] = {
    **{name: name for name in ATTRIBUTES},
    **{name[:3]: name for name in ATTRIBUTES},
    "stam": "stamina",
}
# Each sets one field of an ability.
TERMS: Mapping[str, Mapping[str, Any]] = {
    **{size: {"size": size} for size in COSTS},
    **{pool: {"pool": pool} for pool in POOLS},
    **{aspect: {"aspect": aspect} for aspect in ("tiring", "trivial")},
    "sustained": {"sustained": True},
    "instant": {"sustained": False},
}
SOURCE, ROLLS = "source", "rolls"
IDLE = (*JOINS, "with", "has", "skills", "attributes", "each")
LONGEST_SKILL = 3
# Twice the human peak. `Age 40` is no skill, and quotes make one of any rank.
LIKELY_RANK = 10
_HIGHEST = 99


class Reader:
    def __init__(self, character: VersCharacter, line: str) -> None:
        self._character, self._line, self._build = character, line, character.build
        self._skills = {spelling(each.name): each for each in character.build.skills}
        self._abilities = list(character.build.abilities)
        # By an ability's index, the name of the skill that it rolls, which may come later in the line.
        self._rolling: dict[int, str] = {}
        self._doubts: list[str] = []

    def read(self) -> Reading:
        unread: list[str] = []
        for words in _mended(clauses(self._line)):
            if not (self._source(words) or self._ability(words)):
                unread += left_over(self._line, words, self._ranks(words), IDLE)
        for name in self._rolling.values():
            self._skills.setdefault(spelling(name), Skill(name))
        build = replace(self._build, skills=tuple(self._skills.values()))
        ids = {spelling(each.name): each.id for each in build.skills}
        for index, name in self._rolling.items():
            self._abilities[index] = replace(self._abilities[index], skill=ids[spelling(name)])
        character = replace(self._character, build=replace(build, abilities=tuple(self._abilities)))
        return Reading(character, tuple(unread), tuple(self._doubts))

    def _source(self, words: Sequence[Word]) -> bool:
        """Its name, its bonus, and then when it replenishes."""
        start = 1 + words[0].among(["power"])
        if not (words[start:] and words[start - 1].among([SOURCE])):
            return False
        name = list(takewhile(lambda each: _rank(each) is None, words[start:]))
        bonus, when = words[start + len(name) :][:1], words[start + len(name) + 1 :]
        source = Source(self._name(name), (bonus and _rank(bonus[0])) or 0, self._name(when))
        self._build = replace(self._build, source=source)
        return True

    def _ability(self, words: Sequence[Word]) -> bool:
        """A name and then its terms, and perhaps `rolls Agility + Claws`."""
        said = list(takewhile(lambda each: not each.among([ROLLS]), words))
        terms = list(takewhile(lambda each: each.among(TERMS), reversed(said)))
        name = said[: len(said) - len(terms)]
        # "Full of energy" is no ability.
        if not name or all(each.among(POOLS) for each in terms) or any(each.number for each in name):
            return False
        ability = Ability(self._name(name), self._character.pools[0].name)
        for term in terms:
            ability = replace(ability, **TERMS[term.key])
        roll = [each for each in words[len(said) + 1 :] if not each.among(JOINS)]
        if roll and roll[0].among(ATTRIBUTE_WORDS):
            ability = replace(ability, attribute=ATTRIBUTE_WORDS[roll.pop(0).key])
        if roll:
            self._rolling[len(self._abilities)] = self._name(roll)
        self._abilities.append(ability)
        return True

    def _ranks(self, words: Sequence[Word]) -> set[int]:
        """Gives the indexes of the words that it used."""
        used: set[int] = set()
        for at, word in enumerate(words):
            if (rank := _rank(word)) is None:
                continue
            start = max((index + 1 for index in range(at) if index in used or words[index].number), default=0)
            while start < at and words[start].among(IDLE):
                start += 1
            before, after = words[start:at], words[at + 1 :]
            if before and before[-1].among(ATTRIBUTE_WORDS):
                self._set(before[-1], rank)
                used |= {at - 1, at}
            elif 0 < len(before) <= LONGEST_SKILL and (abs(rank) <= LIKELY_RANK or before[0].quoted):
                # An attribute with no rank of its own is the skill's.
                its = (
                    after
                    and after[0].among(ATTRIBUTE_WORDS)
                    and not (after[1:] and after[1].number is not None)
                )
                self._learn(before, rank, after[0] if its else None)
                used |= {*range(start, at + 1 + bool(its))}
            elif not before and after and after[0].among(ATTRIBUTE_WORDS):
                self._set(after[0], rank)
                used |= {at, at + 1}
        return used

    def _set(self, attribute: Word, rank: int) -> None:
        changes: dict[str, Any] = {ATTRIBUTE_WORDS[attribute.key]: rank}
        self._build = replace(self._build, **changes)

    def _learn(self, words: Sequence[Word], rank: int, attribute: Word | None) -> None:
        name = self._name(words)
        skill = replace(self._skills.get(spelling(name), Skill(name)), rank=rank)
        self._skills[spelling(name)] = (
            replace(skill, attribute=ATTRIBUTE_WORDS[attribute.key]) if attribute else skill
        )
        if not words[0].quoted and (like := attribute_like(name)):
            self._doubts.append(f"“{name}” is taken as a skill. Did you mean {like.title()}?")

    def _name(self, words: Sequence[Word]) -> str:
        return name_in(self._line, words) if words else ""


def attribute_like(name: str) -> str:
    return "".join(get_close_matches(name.lower(), ATTRIBUTES, 1, 0.8))


def _rank(word: Word) -> int | None:
    return word.number if abs(word.number or 0) <= _HIGHEST else None


def _mended(found: list[list[Word]]) -> list[list[Word]]:
    """`Wail (Complex, Energy)` and `Claws, 2` have a comma too many."""
    mended: list[list[Word]] = []
    for words in found:
        terms = all(each.among(TERMS) for each in takewhile(lambda each: not each.among([ROLLS]), words))
        lone_rank = len(words) == 1 and words[0].number is not None
        if mended and (mended[-1][-1].among(TERMS) if terms else lone_rank):
            mended[-1] += words
        else:
            mended.append(words)
    return mended
