"""Applies each clause of a line to a `Draft`, if its shape is understood. `grammar` explains the letters."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from secondwind.core.rule_set import find, name_of
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.content import Skill, Trait
from secondwind.fudge.foes.draft import Draft
from secondwind.fudge.foes.grammar import Grammar, Phrase, Token, level_of, number_of
from secondwind.fudge.ladder import Level
from secondwind.mechanics.foes.clauses import Clause, ClauseReader, Outcome, Word, as_name, clauses

_GEAR = ("gear", "equipment", "weapon", "weapons", "arms", "armour", "armor")


def clauses_in(grammar: Grammar, text: str) -> list[Clause]:
    headings = {*_GEAR, *grammar.trait_headings, *grammar.levels, "attributes", "skills", "powers"}
    return clauses(re.sub(r"(?i)\b(armou?r): none\b", r"no \1", text), headings)


class Reader(ClauseReader):
    def __init__(self, grammar: Grammar, draft: Draft[F], text: str) -> None:
        super().__init__(clauses_in(grammar, text))
        self._grammar, self._draft = grammar, draft
        self._shapes = [grammar.shape_of(each.words) for each in self.clauses]

    def apply(self, index: int) -> Outcome:
        clause, shape = self.clauses[index], self._shapes[index]
        tokens = list(self._grammar.tokens(clause.words))
        kind, levels = self._grammar.trait_headings.get(clause.heading), self._grammar.levels
        if kind and (clause.is_first or (clause.heading[-1] == "s" and "?" in shape)):
            return self._add_traits(kind, tokens, shape, is_first=clause.is_first)
        if clause.heading in _GEAR and re.search("[AS?QTG]|^L", shape):
            return "skip"
        if clause.heading in levels and re.fullmatch("&?[AWS](&[AWS])*", shape):
            tokens, shape = (
                [*tokens, Token("L", [Word("", clause.heading)], {}, level=levels[clause.heading])],
                f"{shape}L",
            )
        # An unlisted skill: `Bullying Good`. With the level first, `fair hair` would be a skill too.
        if re.fullmatch(r"(\?{1,3}|Q)L", shape):
            name = self._unlisted("skill", [each.words[0] for each in tokens[:-1]], sure=shape == "QL")
            self._draft.rate({"skill": Skill(name)}, level_of(tokens) or Level.FAIR)
            return "applied"
        phrases = [tokens[slice(*each.span())] for each in re.finditer(self._grammar.PHRASE, shape)]
        whole = 0 < sum(map(len, phrases)) == len(shape)
        if not whole or any(map(self._grammar.is_doubtful, phrases)) or self._may_share_a_level(index):
            return "skip" if re.match("[Lca]*[AWS]|cx?M|[LN]$", shape) else "skip-line"
        if not self.record([claim for each in phrases for claim in self._draft.claims(each)]):
            return "skip-line"
        for phrase in phrases:
            self._draft.apply(phrase)
        return "applied"

    def finished(self) -> FudgeCharacter:
        npc = self._draft.finished()
        arms = ((npc.rules.weapons, npc.build.weapons), (npc.rules.armour, filter(None, [npc.build.armour])))
        missing = (name_of((), key) for listed, keys in arms for key in keys if not find(listed, key))
        self.doubts += (f"The campaign's lists have no {name}." for name in missing)
        return npc

    def _may_share_a_level(self, index: int) -> bool:
        """In `Sword, Shield, Riding: Good` and `Good Sword, Shield`, the level may be meant for them all."""
        clause, shape = self.clauses[index], self._shapes[index]
        return (
            clause.heading not in (*_GEAR, *self._grammar.levels)
            and bool(re.fullmatch("&?[WS](&[WS])*", shape))
            and any(
                re.search("L[twi]?[AWS]$" if at < index else "L$", self._shapes[at])
                # A lower-case `spear` beside `Dodge Good` is a weapon, and not one more skill.
                and not (shape == "W" and clause.text.islower() and not each.text.islower())
                for at, each in enumerate(self.clauses)
                if (each.line, each.heading) == (clause.line, clause.heading)
            )
        )

    def _add_traits(self, kind: str, tokens: Phrase, shape: str, *, is_first: bool) -> Outcome:
        """`Gift: Night Eyes` need not be on the campaign's list."""
        items = [tokens[slice(*each.span())] for each in re.finditer("[^&]+", shape)]
        named = re.fullmatch(r"(&?(\?{1,3}|Q|[AWSMTG])N?(?=&|$))+", shape)
        if not named or any(map(self._grammar.is_doubtful, items)):
            return "skip"
        for item in items:
            words = [word for each in item if each.letter != "N" for word in each.words]
            sure = not words[0].key or (is_first and len(items) == 1 and item[0].letter == "?")
            trait = item[0].meanings.get(kind) or Trait(self._unlisted(kind.title(), words, sure=sure))
            self._draft.add(kind, trait, number_of(item) or 1)
        return "applied"

    def _unlisted(self, noun: str, words: Sequence[Word], *, sure: bool) -> str:
        """The name of a trait that no list has. It may be a typing slip, so the GM is warned."""
        name, rules = as_name(words), self._grammar.rules
        if not sure:
            names = [each.name for each in (*rules.attributes, *rules.skills) if each.name[:1] == name[:1]]
            hint = "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1, 0.7))
            doubt = f"“{name}” is not on the campaign's lists, so it is a {noun} of its own."
            self.doubts.append(doubt + hint * (noun == "skill"))
        return name
