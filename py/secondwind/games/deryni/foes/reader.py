"""Reading a Deryni NPC's clauses. Each word or listed name becomes a letter, and the letters must fit a form.

A Attribute   W weapon or shield   S other skill   M armour   T Gift or Fault   B blood or rank
L level       N number             Q own name, in quotes      ? unknown word    x anything else
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from secondwind.fudge.content import POWER, TRAIT_LEVELS, Skill, Trait
from secondwind.fudge.ladder import BY_WORD
from secondwind.games.deryni.catalogue.entries import HUMAN
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.foes.lexicon import Kind, Lexicon, Meanings, lexicon_of
from secondwind.games.deryni.foes.outfit import Outfit
from secondwind.mechanics.foes.words import JOINS, ClauseReader, Outcome, Word, clauses, name_of, number_in

_KEYWORDS = {
    "&": JOINS,
    "L": BY_WORD,
    "a": ("a", "an"),
    "w": ("with", "has"),
    "c": ("carrying", "carries", "armed", "wielding", "wields"),
    "i": ("in", "wearing", "wears"),
    "o": ("only",),
    "t": ("at", "is"),
    "y": ("age", "aged"),
    "z": ("years", "old", "yearsold"),
}
_LETTERS = {word: letter for letter, words in _KEYWORDS.items() for word in words}
_OF_A_KIND = {"attribute": "A", "weapon": "W", "skill": "S", "armour": "M", "gift": "T", "fault": "T"}
_LEVEL_FIRST, _LEVEL_LAST = "L(?:[twi]a?)?[AWS](?:&[AWS](?!L))*", "[AWS](?:&[AWS])*t?L"
_HAD = "[cwo]*a?W(?![AWS]t?L)|[iw]?a?M|(?<![^&])(?:S|w?TN?|B)(?![^&])"
_FORM = re.compile(f"{_LEVEL_FIRST}|{_LEVEL_LAST}|{_HAD}|yNz*|Nz+|&(?=.)")
OPENING = re.compile(r"L[AWS](?!\?)|[AWS]t?L|yN|iM")
_GEAR = ("gear", "equipment", "weapon", "weapons", "arms", "armour", "armor")
_TRAITS: dict[str, Kind] = {"gift": "gift", "gifts": "gift", "fault": "fault", "faults": "fault"}
HEADINGS = {*_GEAR, *_TRAITS, *BY_WORD, "attributes", "skills", "powers"}
_OLDEST = 999


class Piece(NamedTuple):
    letter: str
    words: Sequence[Word]
    meanings: Meanings
    kind: Kind | None


def pieces_of(typed: Sequence[Word], lexicon: Lexicon) -> Iterator[Piece]:
    words, at = [each for each in typed if each.text not in "()[]:=-"], 0
    keywords = [*(_LETTERS.get(each.key) for each in words), None]
    while at < len(words):
        meanings, length = lexicon.term_at(words, at)
        # Of namesakes, the one that the next word or the last calls for.
        before, after = keywords[at - 1], keywords[at + length]
        rated: Sequence[Kind] = ("attribute", "weapon", "skill") if "L" in (before, after) else ()
        worn: Sequence[Kind] = ("armour",) if before == "i" else ()
        kind = next((each for each in (*rated, *worn, *meanings) if each in meanings), None)
        letter = (length == 1 and keywords[at]) or words[at].letter
        if kind and letter not in _KEYWORDS and not (letter == "Q" and after == "L" and kind not in rated):
            letter = "W" if meanings[kind].id == "shield" else _OF_A_KIND.get(kind, "B")
        yield Piece(letter, words[at : at + length], meanings, kind if letter in "AWSMTB" else None)
        at += length


def shape_of(words: Sequence[Word], lexicon: Lexicon) -> str:
    return "".join(each.letter for each in pieces_of(words, lexicon))


class Reader(ClauseReader):
    def __init__(self, character: DeryniCharacter, text: str) -> None:
        super().__init__(clauses(re.sub(r"(?i)\b(armou?r): none\b", r"no \1", text), HEADINGS))
        self.outfit, self._lexicon = Outfit(character), lexicon_of(character.rules)
        self._shapes = [shape_of(each.words, self._lexicon) for each in self.clauses]

    def take(self, index: int) -> Outcome:
        clause, shape = self.clauses[index], self._shapes[index]
        pieces = list(pieces_of(clause.words, self._lexicon))
        if clause.heading in _TRAITS and (clause.leads or (clause.heading[-1] == "s" and "?" in shape)):
            return self._traits(_TRAITS[clause.heading], pieces, shape, alone=clause.leads)
        if clause.heading in _GEAR and re.search("[AS?QTB]|^L", shape):
            return "passed"
        if clause.heading in BY_WORD and re.fullmatch("&?[AWS](&[AWS])*", shape):
            pieces, shape = [*pieces, Piece("L", [Word("", clause.heading)], {}, None)], f"{shape}L"
        # `Bullying Good`. The other way round it would take in `fair hair` and `poor eyesight`.
        if re.fullmatch(r"(\?{1,3}|Q)L", shape):
            name = self._own("skill", [each.words[0] for each in pieces[:-1]], sure=shape == "QL")
            self.outfit.rate({"skill": Skill(name)}, BY_WORD[pieces[-1].words[0].key])
            return "taken"
        forms = [pieces[slice(*each.span())] for each in _FORM.finditer(shape)]
        if not 0 < sum(map(len, forms)) == len(shape) or any(map(_is_doubtful, forms)) or self._shares(index):
            return "passed" if re.match("[Lca]*[AWS]|cx?M|[LN]$", shape) else "lost"
        return self._apply(forms)

    def _apply(self, forms: Sequence[Sequence[Piece]]) -> Outcome:
        said, facts = [], list[tuple[str, object]]()
        for form in forms:
            level = next((BY_WORD[each.words[0].key] for each in form if each.letter == "L"), None)
            for piece, kind in ((each, each.kind) for each in form if each.kind):
                said.append((piece.meanings, kind, level, _number(form)))
                facts += [(piece.meanings[kind].id, level)] * (level is not None)
                facts += [(f"the {kind}", piece.meanings[kind])] * (piece.letter in "MB")
                facts += [(POWER, None)] * (piece.meanings[kind].id == HUMAN)
        if not self.agrees(facts):
            return "lost"
        for meanings, kind, level, number in said:
            if level is None:
                self.outfit.take(kind, meanings[kind], number or 1)
            else:
                self.outfit.rate(meanings, level)
        for form in forms:
            self.outfit.only |= any(each.letter == "o" for each in form)
            self.outfit.age = _number(form) if form[0].letter in "yN" else self.outfit.age
        return "taken"

    def _shares(self, index: int) -> bool:
        """In `Sword, Shield, Riding: Good` and `Good Sword, Shield`, the level may be meant for them all."""
        clause, shape = self.clauses[index], self._shapes[index]
        return (
            clause.heading not in (*_GEAR, *BY_WORD)
            and bool(re.fullmatch("&?[WS](&[WS])*", shape))
            and any(
                re.search("L[twi]?[AWS]$" if at < index else "L$", self._shapes[at])
                # A `spear` beside `Dodge Good` is plainly another sort of thing.
                and not (shape == "W" and clause.text.islower() and not each.text.islower())
                for at, each in enumerate(self.clauses)
                if (each.line, each.heading) == (clause.line, clause.heading)
            )
        )

    def _traits(self, kind: Kind, pieces: Sequence[Piece], shape: str, *, alone: bool) -> Outcome:
        """`Gift: Night Eyes` need not be on the campaign's list."""
        items = [pieces[slice(*each.span())] for each in re.finditer("[^&]+", shape)]
        named = re.fullmatch(r"(&?(\?{1,3}|Q|[AWSMTB])N?(?=&|$))+", shape)
        if not named or any(map(_is_doubtful, items)):
            return "passed"
        for item in items:
            words = [word for each in item if each.letter != "N" for word in each.words]
            sure = not words[0].key or (alone and len(items) == 1 and item[0].letter == "?")
            trait = item[0].meanings.get(kind) or Trait(self._own(kind.title(), words, sure=sure))
            self.outfit.take(kind, trait, _number(item) or 1)
        return "taken"

    def _own(self, noun: str, words: Sequence[Word], *, sure: bool) -> str:
        name, rules = name_of(words), self._lexicon.rules
        if not sure:
            names = [each.name for each in (*rules.attributes, *rules.skills) if each.name[:1] == name[:1]]
            hint = "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1, 0.7))
            doubt = f"“{name}” is not on the campaign's lists, so it is a {noun} of its own."
            self.doubts.append(doubt + hint * (noun == "skill"))
        return name


def _number(form: Sequence[Piece]) -> int | None:
    return number_in([each.words[0] for each in form if each.letter == "N"])


def _is_doubtful(form: Sequence[Piece]) -> bool:
    """A Great Axe may be a big one, a good bow a fine one, and a servant or a half someone else."""
    first = form[0].words[-1]
    if form[0].letter == "B":
        return not form[0].words[1:] and (form[0].kind == "rank" or first.key in ("half", "full", "trace"))
    if (number := _number(form)) is None:
        weapon = form[0].letter == "L" and form[1].letter == "W"
        return weapon and (first.key == "great" or (first.text + form[1].words[0].text).islower())
    if form[0].letter in "yN":
        return not 0 <= number <= _OLDEST
    entries = (entry for each in form if each.words[0].key for entry in each.meanings.values())
    fixed = any(isinstance(entry, Trait) and not entry.variable for entry in entries)
    return fixed or not TRAIT_LEVELS.least <= number <= TRAIT_LEVELS.most
