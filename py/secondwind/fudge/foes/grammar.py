"""What typed words mean under a campaign's rules, and which phrases they may form.

Each word or listed name becomes a token with one letter. A clause's letters are its shape, which regular
expressions can match: `Sword Fair` is WL. Small words have the letters in `KEYWORDS`, and the rest are:

A Attribute   W weapon or shield   S other skill   M armour   T Gift or Fault   G from `own_lists`
L level       N number             Q own name, in quotes      ? unknown word    x anything else
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from secondwind.core.rule_set import Entry
from secondwind.fudge.content import TRAIT_LEVELS, FudgeRules, Trait
from secondwind.fudge.equipment import SHIELD
from secondwind.fudge.ladder import Level
from secondwind.mechanics.foes.clauses import Word, match_key, number_in

# By kind, such as "weapon" or "skill", the entries that share one name.
Meanings = Mapping[str, Entry]

NO_ARMOUR = Entry("No armour")
_UNARMOURED = "noarmor withoutarmour withoutarmor unarmoured unarmored armournone armornone"
_LONGEST_NAME_IN_WORDS = 8
_KIND_LETTERS = {"attribute": "A", "weapon": "W", "skill": "S", "armour": "M", "gift": "T", "fault": "T"}
_KIND_LETTERS["power"] = "T"
_LEVEL_FIRST, _LEVEL_LAST = "L(?:[twi]a?)?[AWS](?:&[AWS](?!L))*", "[AWS](?:&[AWS])*t?L"
_NO_LEVEL = "[cwo]*a?W(?![AWS]t?L)|[iw]?a?M|(?<![^&])(?:S|w?TN?|G)(?![^&])"


class Token(NamedTuple):
    letter: str
    words: Sequence[Word]
    meanings: Meanings
    # Which of the meanings is meant, if any.
    kind: str = ""
    level: Level | None = None


Phrase = Sequence[Token]


class Grammar:
    # The shapes of the phrases that are understood, and of those that cannot be part of a name.
    PHRASE = f"{_LEVEL_FIRST}|{_LEVEL_LAST}|{_NO_LEVEL}|&(?=.)"
    STATS_START = r"L[AWS](?!\?)|[AWS]t?L|iM"
    KEYWORDS: ClassVar[dict[str, Collection[str]]] = {
        "&": ("and", "&", "+", "/"),
        "a": ("a", "an"),
        "w": ("with", "has"),
        "c": ("carrying", "carries", "armed", "wielding", "wields"),
        "i": ("in", "wearing", "wears"),
        "o": ("only",),
        "t": ("at", "is"),
    }
    # By kind and id, other words for an entry. A campaign's own names take precedence.
    SYNONYMS: ClassVar[dict[str, Mapping[str, str]]] = {
        "weapon": {
            "sword": "longsword broadsword shortsword",
            "dagger": "knife knives dirk",
            "axe": "ax battleaxe handaxe hatchet",
            "club": "cudgel",
            "quarterstaff": "staff stave",
            "spear": "pike",
            "bow": "longbow shortbow",
            "bare-hands": "fist unarmed",
            "teeth-and-claws": "teeth claw bite fang tusk",
        },
        "armour": {
            "leather": "thickhide jerkin leatherjerkin boiledleather",
            "mail": "chainmail ringmail hauberk mailshirt",
            "plate": "platemail fullplate",
        },
        "attribute": {"strength": "str", "agility": "agi", "stamina": "sta stam", "damage-capacity": "dc"},
        "skill": {"bow": "archery", "brawling": "brawl", "dodge": "dodging", "riding": "ride"},
    }
    # By kind, what may be put round a name.
    AFFIXES: ClassVar[dict[str, str]] = {"armour": "{}armour {}armor armour{} armor{}"}

    def __init__(self, rules: FudgeRules) -> None:
        self.rules = rules
        # The usual words still serve, unless the campaign has given one to another level.
        ladder = [each for each in Level if each <= rules.TOP_LEVEL]
        self.levels = {match_key(word(each)): each for word in (str, rules.word) for each in ladder}
        self._letters = {word: letter for letter, words in self.KEYWORDS.items() for word in words}
        self._letters |= dict.fromkeys(self.levels, "L")
        self.trait_headings = {kind + s: kind for kind in (*rules.GIFT_KINDS, "fault") for s in ("", "s")}
        # Where two lists share a name, the earlier is meant unless a level comes with it.
        lists: Mapping[str, Sequence[Entry]] = {
            "weapon": rules.weapons,
            "armour": (*rules.armour, NO_ARMOUR),
            **{kind: rules.traits(f"{kind}s") for kind in rules.GIFT_KINDS},
            "fault": rules.faults,
            **self.own_lists(),
            "attribute": rules.attributes,
            "skill": rules.skills,
        }
        entries = [(kind, entry) for kind in lists for entry in lists[kind]]
        self._meanings: dict[str, dict[str, Entry]] = {}
        for kind, entry in entries:
            self._meanings.setdefault(match_key(entry.name), {}).setdefault(kind, entry)
        for kind, entry in entries:
            # An entry's id comes from its first name, so that name still works after a renaming.
            keys = [match_key(entry.name), match_key(entry.id)]
            keys += [key.replace("armour", "armor") for key in keys if "armour" in key]
            keys += self.SYNONYMS.get(kind, {}).get(entry.id, "").split()
            keys += [affix.format(key) for affix in self.AFFIXES.get(kind, "").split() for key in keys]
            for key in keys + _UNARMOURED.split() * (entry is NO_ARMOUR):
                self._meanings.setdefault(key, {kind: entry})

    def own_lists(self) -> Mapping[str, Sequence[Entry]]:
        """By kind, the lists that a game adds to Fudge's."""
        return {}

    def tokens(self, typed: Sequence[Word]) -> Iterator[Token]:
        words, at = self._with_levels_joined([each for each in typed if each.text not in "()[]:=-"]), 0
        keywords = [*(self._letters.get(each.key) for each in words), None]
        while at < len(words):
            meanings, length = self._longest_name(words[at : at + _LONGEST_NAME_IN_WORDS])
            # If several entries share the name, the words on either side choose between them.
            before, after = keywords[at - 1], keywords[at + length]
            rated = ("attribute", "weapon", "skill") if "L" in (before, after) else ()
            worn = ("armour",) if before == "i" else ()
            kind = next((each for each in (*rated, *worn, *meanings) if each in meanings), "")
            letter = (length == 1 and keywords[at]) or words[at].letter
            own_skill = letter == "Q" and after == "L" and kind not in rated
            if kind and letter not in (*self.KEYWORDS, "L") and not own_skill:
                letter = "W" if meanings[kind].id == SHIELD else _KIND_LETTERS.get(kind, "G")
            level = self.levels[words[at].key] if letter == "L" else None
            yield Token(letter, words[at : at + length], meanings, kind if letter in "AWSMTG" else "", level)
            at += length

    def _with_levels_joined(self, words: list[Word]) -> list[Word]:
        """A campaign may call a level "Very Good"."""
        for at in range(len(words) if self.rules.words else 0):
            for end in range(min(len(words), at + _LONGEST_NAME_IN_WORDS), at + 1, -1):
                key = "".join(each.key or '"' for each in words[at:end])
                if key in self.levels:
                    words[at:end] = [Word(" ".join(each.text for each in words[at:end]), key)]
                    break
        return words

    def shape_of(self, words: Sequence[Word]) -> str:
        return "".join(each.letter for each in self.tokens(words))

    def _longest_name(self, words: Sequence[Word]) -> tuple[Meanings, int]:
        """The listed name that the words begin with, perhaps as a plural, and its length in words."""
        keys = [each.key or match_key(each.text) for each in words]
        for length in range(len(keys), 0, -1):
            key = "".join(keys[:length])
            singular = key.removesuffix("s") if words[0].key else ""
            if meanings := self._meanings.get(key) or self._meanings.get(singular):
                return meanings, length
        return {}, 1

    def is_doubtful(self, phrase: Phrase) -> bool:
        """A Great Axe may be a big axe, and a good bow a fine one. A Gift may not take the number given."""
        if (number := number_of(phrase)) is None:
            first, weapon = phrase[0].words[-1], phrase[0].letter == "L" and phrase[1].letter == "W"
            return weapon and (first.key == "great" or (first.text + phrase[1].words[0].text).islower())
        entries = (entry for each in phrase if each.words[0].key for entry in each.meanings.values())
        fixed = any(isinstance(entry, Trait) and not entry.variable for entry in entries)
        return fixed or not TRAIT_LEVELS.least <= number <= TRAIT_LEVELS.most


def number_of(phrase: Phrase) -> int | None:
    return number_in([each.words[0] for each in phrase if each.letter == "N"])


def level_of(phrase: Phrase) -> Level | None:
    return next((each.level for each in phrase if each.letter == "L"), None)
