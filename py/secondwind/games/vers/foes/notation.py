"""VERS's `Notation`. Each word of a clause becomes a letter, and the letters (its shape) must fit a pattern.

A attribute   N number   K an ability's term   r "rolls"   s "source"
Q a name in quotes       ? another word        x anything else
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.core.foe_notation import ParsedStats
from secondwind.core.text.formatting import number, signed
from secondwind.games.vers.build import ATTRIBUTES, COSTS, POOLS, Ability, Skill, Source
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import TRACKS
from secondwind.games.vers.growth import new_skill
from secondwind.mechanics.foes.clauses import (
    ClauseReader,
    Outcome,
    Word,
    as_name,
    clauses,
    match_key,
    number_in,
    stat_rows,
    words_in,
)

ATTRIBUTE_WORDS = {word: name for name in ATTRIBUTES for word in (name, name[:3])} | {"stam": "stamina"}
# Each sets one field of an ability.
TERMS: Mapping[str, Mapping[str, Any]] = {
    **{size: {"size": size} for size in COSTS},
    **{pool: {"pool": pool} for pool in POOLS},
    **{aspect: {"aspect": aspect} for aspect in ("tiring", "trivial")},
    **{track: {"track": track} for track in TRACKS},
    "sustained": {"sustained": True},
    "instant": {"sustained": False},
}
HEADINGS = ("attributes", "skills", "abilities", "powers", "gear", "equipment")
_LETTERS = dict.fromkeys(ATTRIBUTE_WORDS, "A") | dict.fromkeys(TERMS, "K")
_LETTERS |= {"rolls": "r", "source": "s", "and": "&", "+": "&", "(": "(", ")": ")"}
_RANK = re.compile(r"A(?:N|\(N\))|(?P<name>K?\?{1,3}|Q)(?:(?:N|\(N\))(?:\(A\))?|\(A\)N)")
_ABILITY = re.compile(
    r"(?P<name>[?xAK]{1,6}(?=\()|\?{1,3}(?=KK)|Q)\(?(?P<terms>K+)(?:r(?=[AQ?])A?&?(?P<skill>Q|\?[?x]*)?)?\)?N?"
)
_SOURCE = re.compile(r"s(?P<name>Q|\??|[?x]{1,3}(?=N))(?:N(?P<when>Q|[?x]*))?")
# With the campaign's, these are sure to be skills. Any other word may as well be a pool or another foe.
_BEASTS_SKILLS = ("bite", "brawling", "claws")
_HIGHEST = 99


def read(npc: VersCharacter, text: str) -> ParsedStats:
    return Reader(npc, text).read()


def starts_with_stats(npc: VersCharacter, text: str) -> bool:
    """A heading, or an attribute and its rank. A skill cannot be told from a name."""
    first = clauses(text, HEADINGS)[:1]
    return any(each.heading or shape_of(each.words).startswith("AN") for each in first)


def has_stat_word(npc: VersCharacter, text: str) -> bool:
    return bool({"A", "K"} & {*shape_of(words_in(text))})


def as_foe(npc: VersCharacter) -> VersCharacter:
    return replace(npc.as_built(), build=replace(npc.grown, story=""))


def describe(npc: VersCharacter) -> dict[str, str]:
    build, source = npc.grown, npc.build.source
    return stat_rows(
        Attributes=(f"{name.title()} {number(build.rank(name))}" for name in ATTRIBUTES if build.rank(name)),
        Skills=(f"{each.title} {each.rating}" for each in build.skills),
        Abilities=map(_in_brief, build.abilities),
        Arms=(each.name for each in (*npc.weapons, *npc.armour)),
        Source=filter(None, (source.name, signed(source.bonus) if source.bonus else "", source.replenishes)),
        Pools=(f"{pool.title} {pool.whole}" for pool in npc.pools),
    )


def _in_brief(ability: Ability) -> str:
    attack = f", attacks {ability.track.title()} at rank {ability.rank}" * bool(ability.track)
    return f"{ability.title} ({ability.cost} {ability.pool.title()}{attack})"


def shape_of(words: Sequence[Word]) -> str:
    return "".join(_LETTERS.get(each.key, each.letter) for each in words if each.text not in ":=")


class Reader(ClauseReader):
    def __init__(self, npc: VersCharacter, text: str) -> None:
        # The commas of `(Complex, Energy)` end no clause.
        text = re.sub(rf"(?i)\b({'|'.join(TERMS)}),(?=[^()]*\))", r"\1", text)
        super().__init__(clauses(re.sub(r"(?i)\bpower (?=source\b)", "", text), HEADINGS))
        self._npc, self._build = npc, npc.build
        self._skills = {match_key(each.name): each for each in npc.build.skills}
        self._listed = {match_key(each.name): each for each in npc.rules.skills}
        self._arms = {
            match_key(each.name): (kind, each.id)
            for kind in ("weapons", "armour")
            for each in npc.rules.entries(kind)
        }
        # Each with the name of the skill that it rolls, which may come later in the line.
        self._abilities: list[tuple[Ability, str]] = []

    def finished(self) -> VersCharacter:
        for name in (name for _, name in self._abilities if name):
            self._skills.setdefault(match_key(name), Skill(name))
        build = replace(self._build, skills=tuple(self._skills.values()))
        ids = {match_key(each.name): each.id for each in build.skills}
        added = (replace(each, skill=name and ids[match_key(name)]) for each, name in self._abilities)
        return replace(self._npc, build=replace(build, abilities=(*build.abilities, *added)))

    def apply(self, index: int) -> Outcome:
        clause = self.clauses[index]
        words, shape = [each for each in clause.words if each.text not in ":="], shape_of(clause.words)
        if arm := self._arms.get(match_key(" ".join(each.text for each in words))):
            kind, id = arm
            self._build = self._build.copy_with(
                **{kind: (*dict.fromkeys((*getattr(self._build, kind), id)),)}
            )
            return "applied"
        if clause.heading in ("gear", "equipment") or any(abs(each.number or 0) > _HIGHEST for each in words):
            return "skip"
        if found := _ABILITY.fullmatch(shape):
            return self._add_ability(words, found)
        if (found := _SOURCE.fullmatch(shape)) and shape != "s":
            name, when = (as_name(words[slice(*found.span(part))]) for part in ("name", "when"))
            self._build = replace(self._build, source=Source(name, number_in(words) or 0, when))
            return "applied"
        if found := _RANK.fullmatch(shape):
            name = as_name(words[slice(*found.span("name"))])
            return self._rate(words, name, sure=shape[0] == "Q" or clause.heading == "skills")
        return "skip" if re.match(f"(?i){'|'.join((*ATTRIBUTES, *POOLS))}", clause.text) else "skip-line"

    def _add_ability(self, words: Sequence[Word], found: re.Match[str]) -> Outcome:
        terms = [pair for each in words[slice(*found.span("terms"))] for pair in TERMS[each.key].items()]
        if len(dict(terms)) < len(terms):
            return "skip"
        ability = Ability(as_name(words[: found.end("name")]), self._npc.pools[0].name)
        ability = replace(ability, **dict(terms), attribute=_attribute(words[found.end("terms") :]))
        if (rank := number_in(words[found.end("terms") :]) or 0) < 0:
            return "skip"
        ability = replace(ability, rank=rank)
        self._abilities.append((ability, as_name(words[slice(*found.span("skill"))])))
        return "applied"

    def _rate(self, words: Sequence[Word], name: str, *, sure: bool) -> Outcome:
        """Sets the rank of the skill `name` or, if that is blank, of the attribute."""
        rank, attribute, key = number_in(words) or 0, _attribute(words), match_key(name)
        if not (sure or attribute or key in self._skills or key in self._listed or key in _BEASTS_SKILLS):
            self.doubts.append(f"If “{name}” is a skill, put its name in quotes or after “Skills:”.")
            return "skip"
        entry = self._listed.get(key)
        old = self._skills.get(key) or (new_skill(entry.id, name, self._npc.rules) if entry else Skill(name))
        # An ogre's `Stamina +1` may be its rank, or one more than an ogre has.
        if any(each.text[0] == "+" for each in words) and (old.rank if name else self._build.rank(attribute)):
            return "skip"
        if not self.record([(name or attribute, rank)]):
            return "skip-line"
        if name:
            self._skills[key] = replace(
                old,
                rank=rank,
                attribute=attribute or old.attribute,
                listed=old.listed and attribute in ("", old.attribute),
            )
        else:
            self._build = self._build.copy_with(**{attribute: rank})
        return "applied"


def _attribute(words: Sequence[Word]) -> Any:
    return next((ATTRIBUTE_WORDS[each.key] for each in words if each.key in ATTRIBUTE_WORDS), "")
