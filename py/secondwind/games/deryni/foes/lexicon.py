"""What the words of a typed line can mean under a campaign's rules."""

from collections.abc import Mapping, Sequence
from typing import Literal

from secondwind.core.rule_set import Entry
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.mechanics.foes.words import Word, spelling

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
        "leather": "thickhide jerkin leatherjerkin boiledleather",
        "mail": "chainmail ringmail hauberk mailshirt",
        "plate": "platemail fullplate",
    },
    "blood": {"full": "deryni"},
    "attribute": {"strength": "str", "agility": "agi", "stamina": "sta stam", "damage-capacity": "dc"},
    "skill": {"bow": "archery", "brawling": "brawl", "dodge": "dodging", "riding": "ride"},
}
# Other ways to say a name of some kinds.
_FORMS: Mapping[Kind, str] = {
    "blood": "{}blood {}blooded {}ofblood blood{} {}deryni {}bloodderyni {}bloodedderyni",
    "armour": "{}armour {}armor armour{} armor{}",
    "rank": "rank{}",
}
_UNARMOURED = "noarmor withoutarmour withoutarmor unarmoured unarmored armournone armornone"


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
        for kind, shelf in shelves.items():
            for entry in shelf:
                # The id is the name that the entry began with.
                keys = [spelling(entry.name), spelling(entry.id)]
                keys += _ALSO.get(kind, {}).get(entry.id, "").split()
                keys += [form.format(key) for form in _FORMS.get(kind, "").split() for key in keys]
                for key in keys + _UNARMOURED.split() * (entry is NO_ARMOUR):
                    self._meanings.setdefault(key, {kind: entry})

    def term_at(self, words: Sequence[Word], start: int) -> tuple[Meanings, int]:
        """The longest name that begins at this word, and how many words it has. It may be a plural."""
        keys = [each.key or spelling(each.text) for each in words[start : start + _MOST_WORDS]]
        for length in range(len(keys), 0, -1):
            key = "".join(keys[:length])
            plural = key.removesuffix("s") if words[start].key else ""
            if meanings := self._meanings.get(key) or self._meanings.get(plural):
                return meanings, length
        return {}, 1


_last: list[Lexicon] = []


def lexicon_of(rules: DeryniRules) -> Lexicon:
    """The last is kept, as a preview asks at every keystroke."""
    if not _last or _last[0].rules is not rules:
        _last[:] = [Lexicon(rules)]
    return _last[0]
