"""One stretch between commas of a Deryni NPC's line, which may say several things."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from secondwind.rules.deryni.catalogue.entries import TRAIT_LEVELS, Skill, Trait
from secondwind.rules.deryni.foes.lexicon import Kind, Lexicon, Meanings
from secondwind.rules.deryni.foes.outfit import Outfit
from secondwind.rules.foes.words import JOINS, Word, left_over, name_in
from secondwind.rules.fudge.ladder import BY_WORD, Level

CARRYING = ("with", "in", "wearing", "wears", "armed", "carrying", "carries", "wielding", "wields")
AGE = ("age", "aged")
_ARTICLES = ("a", "an", "the")
_LINKS = ("at", "of", "is", "skill", "with", "in", *_ARTICLES)
_HEADINGS = ("armour", "armor", "weapon", "weapons", "skills", "attributes", "blood", "rank")
_IDLE = {*JOINS, *CARRYING, *_LINKS, *_HEADINGS, "only", "has", "each", "all"}
_DENIALS = ("no", "not", "without", "never")
_YEARS = ("years", "year", "yrs", "yo", "yearsold", "yearold")
_TRAIT_HEADINGS: dict[str, Kind] = {"gift": "gift", "gifts": "gift", "fault": "fault", "faults": "fault"}
_OLDEST = 999
_LONGEST_OWN_SKILL = 3


@dataclass(frozen=True)
class Piece:
    """A word, or the words of one name in the campaign's lists."""

    at: range
    word: Word
    meanings: Meanings

    @property
    def level(self) -> Level | None:
        return None if self.meanings or self.word.quoted else BY_WORD.get(self.word.key)

    @property
    def has_levels(self) -> bool:
        return bool(self.meanings.keys() & {"attribute", "skill", "weapon"})

    def among(self, keys: Sequence[str] | set[str]) -> bool:
        return len(self.at) == 1 and self.word.among(keys)

    @property
    def strange(self) -> bool:
        return not self.meanings and self.level is None and not self.among(_IDLE)


def pieces_of(words: Sequence[Word], lexicon: Lexicon) -> Iterator[Piece]:
    start = 0
    while start < len(words):
        meanings, length = lexicon.term_at(words, start) or ({}, 1)
        # A level is one, whatever a campaign has named its entries. Quotes reach such an entry.
        known = {} if length == 1 and words[start].among(BY_WORD) else meanings
        yield Piece(range(start, start + length), words[start], known)
        start += length


class Clause:
    def __init__(self, line: str, words: Sequence[Word], lexicon: Lexicon, outfit: Outfit) -> None:
        self._line, self._words, self._lexicon, self._outfit = line, words, lexicon, outfit
        self._pieces = list(pieces_of(words, lexicon))
        self._used: set[int] = set()
        self.doubts: list[str] = []

    def read(self) -> list[str]:
        """Gives what was not understood."""
        at = 0
        while at < len(self._pieces):
            end = self._age(at) or self._headed_trait(at) or self._level_first(at) or self._level_last(at)
            self._use(at, end)
            at = end or at + 1
        self._take_the_unrated()
        self._outfit.only |= any(each.among(["only"]) for each in self._pieces)
        used = {index for each in self._used for index in self._pieces[each].at}
        return list(left_over(self._line, self._words, used, _IDLE))

    def _use(self, start: int, end: int) -> None:
        self._used.update(range(start, end))

    def _piece(self, at: int) -> Piece:
        """Past either end, one that is nothing."""
        inside = 0 <= at < len(self._pieces)
        return self._pieces[at] if inside else Piece(range(0), Word(" ", "", 0, 0, quoted=False), {})

    def _past(self, at: int, keys: Sequence[str]) -> int:
        while self._piece(at).among(keys):
            at += 1
        return at

    def _name(self, start: int, end: int) -> str:
        return name_in(self._line, self._words[self._pieces[start].at.start : self._pieces[end - 1].at.stop])

    # Each of these reads what begins at a piece, and gives the index after it, or 0 if it is not its kind.

    def _age(self, at: int) -> int:
        number = at + self._piece(at).among(AGE)
        years, end = self._piece(number).word.number, self._past(number + 1, _YEARS)
        if years is None or not 0 <= years <= _OLDEST or end == at + 1:
            return 0
        self._outfit.age = years
        return self._past(end, ["old"])

    def _headed_trait(self, at: int) -> int:
        """`Gift: Night Eyes` need not be on the campaign's list."""
        heading, first = self._piece(at), self._piece(at + 1)
        if not heading.among(list(_TRAIT_HEADINGS)) or not first.at or first.word.number is not None:
            return 0
        kind, end = _TRAIT_HEADINGS[heading.word.key], at + 2
        if not (entry := first.meanings.get(kind)):
            while not first.word.quoted and self._piece(end).at and self._piece(end).word.number is None:
                end += 1
            entry = Trait(self._name(at + 1, end), variable=True)
        levels = self._levels_of(entry, end)
        self._outfit.take(kind, entry, levels or 1)
        return end + bool(levels)

    def _level_first(self, at: int) -> int:
        """`Good Sword and Shield`, or `Good with a bow`."""
        level, first = self._piece(at).level, self._past(at + 1, _LINKS)
        if level is None or not self._piece(first).has_levels:
            return 0
        names = self._joined(first)
        if names[1:] and self._closes(names[-1] + 1):
            names.pop()
        for each in names:
            self._outfit.rate(self._piece(each).meanings, level)
        return names[-1] + 1

    def _level_last(self, at: int) -> int:
        """`Sword Good`, or `Sword and Shield at Good`."""
        piece = self._piece(at)
        if not piece.has_levels:
            return self._own_skill(at)
        names = self._joined(at)
        last = self._past(names[-1] + 1, ("at", "of", "is", "skill"))
        level = self._piece(last).level
        carried = "weapon" in piece.meanings and self._piece(at - 1).among((*_ARTICLES, *CARRYING))
        if level is None or (carried and not self._closes(last)):
            return 0
        for each in names:
            self._outfit.rate(self._piece(each).meanings, level)
        if carried:
            self._outfit.take("weapon", piece.meanings["weapon"])
        return last + 1

    def _own_skill(self, at: int) -> int:
        """`Bullying Good`. The other way round it would take in `fair hair` and `poor eyesight`."""
        end, quoted = at, self._piece(at).word.quoted
        while (piece := self._piece(end)).at and piece.strange and piece.word.number is None:
            end += 1
        end += quoted and end == at
        level = self._piece(end).level
        opens = at == 0 or at - 1 in self._used or self._piece(at - 1).among((*JOINS, "skills"))
        if level is None or not (opens and 0 < end - at <= _LONGEST_OWN_SKILL and self._closes(end)):
            return 0
        if self._piece(end + 1).strange and self._piece(end + 1).at and self._piece(end + 2).level is None:
            return 0
        if self._piece(end - 1).among((*_DENIALS, "very", "quite", "rather")):
            return 0
        name = self._name(at, end)
        self._outfit.rate({"skill": Skill(name)}, level)
        if not quoted:
            self.doubts.append(
                f"“{name}” is not on the campaign's lists, so it is a skill of its own.{self._hint(name)}"
            )
        return end + 1

    def _hint(self, name: str) -> str:
        rules = self._lexicon.rules
        names = [each.name for each in (*rules.attributes, *rules.skills) if each.name[:1] == name[:1]]
        return "".join(f" Did you mean {each}?" for each in get_close_matches(name, names, 1, 0.7))

    def _joined(self, at: int) -> list[int]:
        names = [at]
        while self._piece(names[-1] + 1).among(JOINS) and self._piece(names[-1] + 2).has_levels:
            names.append(names[-1] + 2)
        return names

    def _closes(self, at: int) -> bool:
        """Whether this is a level that nothing after it has need of."""
        wanted = self._piece(at + 1).has_levels and self._piece(at + 2).level is None
        return self._piece(at).level is not None and not wanted

    def _levels_of(self, entry: object, at: int) -> int:
        number = self._piece(at).word.number or 0
        fits = (
            isinstance(entry, Trait) and entry.variable and TRAIT_LEVELS.least <= number <= TRAIT_LEVELS.most
        )
        return number if fits else 0

    def _take_the_unrated(self) -> None:
        """Among strange words, only arms count: `a rusty sword` is one, but `hates the law` is no skill."""
        left = [at for at in range(len(self._pieces)) if at not in self._used]
        prose = any(self._pieces[at].strange and self._pieces[at].word.number is None for at in left)
        for at in left:
            piece = self._pieces[at]
            if piece.among(_DENIALS):
                return
            kinds = [each for each in piece.meanings if each != "attribute"]
            if self._piece(at - 1).among(("wearing", "wears", "in")) and "armour" in kinds:
                kinds = ["armour"]
            if self._piece(at + 1).among(["blood"]) and "blood" in kinds:
                kinds = ["blood"]
            # `Sword 2` and `Sword very good` must not pass for Fair.
            levels = self._levels_of(piece.meanings[kinds[0]], at + 1) if kinds else 0
            misrated = self._piece(at + 1).word.number is not None and at + 1 not in self._used
            misrated |= piece.has_levels and at + 2 in left and self._piece(at + 2).level is not None
            if kinds and (levels or not misrated) and (not prose or kinds[0] in ("weapon", "armour")):
                self._outfit.take(kinds[0], piece.meanings[kinds[0]], levels or 1)
                self._use(at, at + 1 + bool(levels))
