"""What the words of a typed line can mean under a campaign's rules."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from secondwind.rules.deryni.catalogue.entries import DeryniRules
from secondwind.rules.foes.words import Word, spelling
from secondwind.rules.rule_set import Entry

Kind = Literal["weapon", "armour", "gift", "fault", "blood", "rank", "attribute", "skill"]
Meanings = Mapping[Kind, Entry]

NO_ARMOUR = Entry("No armour")
_MOST_WORDS = 8
# Other words for starter entries, by id. A campaign's own names come first.
_ALSO: Mapping[Kind, Mapping[str, str]] = {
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
        "leather": "hide thickhide jerkin leatherjerkin boiledleather",
        "mail": "chain chainmail ringmail hauberk mailshirt",
        "plate": "platemail fullplate",
    },
    "blood": {"full": "deryni"},
    "attribute": {
        "strength": "str",
        "agility": "agi",
        "stamina": "sta stam",
        "damage-capacity": "dc",
    },
    "skill": {"bow": "archery", "brawling": "brawl", "dodge": "dodging", "riding": "ride"},
}


class Term(NamedTuple):
    meanings: Meanings
    # In words.
    length: int


class Lexicon:
    def __init__(self, rules: DeryniRules) -> None:
        self.rules = rules
        # Where one name is on two shelves, the earlier is meant unless a level comes with it.
        shelves: Mapping[Kind, Sequence[Entry]] = {
            "weapon": rules.weapons,
            "armour": (*rules.armour, NO_ARMOUR),
            "gift": rules.gifts,
            "fault": rules.faults,
            "blood": rules.bloods,
            "rank": rules.ranks,
            "attribute": rules.attributes,
            "skill": rules.skills,
        }
        self._meanings: dict[str, dict[Kind, Entry]] = {}
        for kind, shelf in shelves.items():
            for entry in shelf:
                self._meanings.setdefault(spelling(entry.name), {}).setdefault(kind, entry)
        for kind, others in _ALSO.items():
            for entry in shelves[kind]:
                for key in others.get(entry.id, "").split():
                    self._meanings.setdefault(key, {kind: entry})
        for blood in rules.bloods:
            for form in ("{}blood", "{}blooded", "{}deryni", "{}bloodderyni", "{}bloodedderyni"):
                self._meanings.setdefault(form.format(spelling(blood.name)), {"blood": blood})
        for key in ("noarmor", "unarmoured", "unarmored", "armournone", "armornone"):
            self._meanings.setdefault(key, {"armour": NO_ARMOUR})

    def term_at(self, words: Sequence[Word], start: int) -> Term | None:
        """The longest name that begins at this word. It may be a plural."""
        keys = [each.key for each in words[start : start + _MOST_WORDS]]
        whole = next((n for n, each in enumerate(words[start : start + _MOST_WORDS]) if each.quoted), None)
        for length in range(len(keys) if whole is None else max(1, whole), 0, -1):
            key = "".join(keys[:length])
            plural = "" if words[start].quoted else key.removesuffix("s")
            if meanings := self._meanings.get(key) or self._meanings.get(plural):
                return Term(meanings, length)
        return None


_last: list[Lexicon] = []


def lexicon_of(rules: DeryniRules) -> Lexicon:
    """The last is kept, as a preview asks at every keystroke."""
    if not _last or _last[0].rules is not rules:
        _last[:] = [Lexicon(rules)]
    return _last[0]
