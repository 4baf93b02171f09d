"""Which column a cell belongs in: by the table's headings, or else by what the cell holds."""

import re
from collections.abc import Mapping
from itertools import takewhile

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import BY_WORD
from secondwind.games.deryni.catalogue.entries import DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import LAYOUTS, read_cell
from secondwind.games.deryni.catalogue.pasting import phrases

# Beside each column's own label.
_HEADINGS: Mapping[str, str] = {
    "name": "title, trait, entry, item",
    "note": "note, desc, detail, effect, summary, meaning, text, comment, what it does, use, example",
    "levels": "cost, point, pt, lvl, value, level cost, point cost, gift level, fault level",
    "groups": "skill group, group name, category, type",
    "skills": "skill, skill name, skill list, free skill, deryni skill",
    "default": "default level, group default, level",
    "level": "rating, rank level, value",
    "power": "power level, starting power, base power",
    "cost": "fatigue, fatigue score, fatigue cost, fatigue point, point, rate",
    "kind": "type, pool, category",
    "deryni_only": "deryni",
    "needs_blood": "deryni only, deryni, deryni blood, requires deryni blood",
    "needs_gift": "need, require, requirement, prerequisite, prereq",
    "skill": "skill used, weapon skill, rolled with, uses skill",
    "damage": "dmg, damage bonus, damage modifier, damage factor, bonus, modifier, mod, odf, damage taken",
    "reach": "length",
    "stops": "damage stopped, stopped, absorbs, protection, reduction, damage reduction, ddf, soak",
    "death_test": "test, death, death test difficulty",
    "points": "wound point, pt, wp",
    "penalty": "wound penalty, modifier",
    "days": "days to mend a level, days to heal, mending, healing, healing time, recovery",
    "treatment": "treatment difficulty, to treat",
}
_NAME_HEADINGS: Mapping[Shelf, str] = {
    "groups": "group name, category",
    "gifts": "advantage, fault",
    "faults": "flaw, disadvantage, gift",
    "bloods": "bloodline, deryni blood, heritage",
    "scores": "action, activity, task, spell, power",
    "attributes": "stat",
    "weapons": "armour, armor",
    "armour": "armor, armour type, armor type, weapon",
    "wounds": "wound level, level, severity, result",
}
# The columns whose cells can be told by their looks.
_VALUES = ("levels", "default", "level", "power", "cost", "kind")
BLANK = re.compile(r"[-–—?]*|n/?a", re.IGNORECASE)
_NEEDS_BLOOD = re.compile(r"(?:needs|requires) deryni(?: blood)?|deryni[ -]only", re.IGNORECASE)


def _word(heading: str) -> str:
    return slug(" ".join(phrases.words_of(heading))).removesuffix("s")


class Columns:
    """One shelf's columns, and the catalogue that a list is read against."""

    def __init__(self, rules: DeryniRules, shelf: Shelf) -> None:
        self.rules, self.shelf, self.layout = rules, shelf, LAYOUTS[shelf]
        noun = self.layout.noun
        names = [noun, noun.split()[-1], f"{noun} name", *_NAME_HEADINGS.get(shelf, noun).split(", ")]
        self._keys = dict.fromkeys(map(_word, names), "name")
        for key, column in self.layout.columns.items():
            others = _HEADINGS.get(key, key).split(", ")
            self._keys |= dict.fromkeys(map(_word, [key, column.label, *others]), key)
        if shelf == "groups":
            self._keys |= {"deryni-only": "deryni_only", "deryni": "deryni_only"}
        if shelf == "scores":
            self._keys |= dict.fromkeys(("per", "every", "period"), "every")
        # A table of powers may call them skills, so that heading is a column only beside one of names.
        self._beside_a_name = {
            word for word, key in self._keys.items() if (shelf, key) == ("scores", "skill")
        }
        self._keys = {word: key for word, key in self._keys.items() if word not in self._beside_a_name}

    def knows(self, shelf: Shelf, name: str) -> bool:
        return self.rules.entry(shelf, "", name) is not None

    def key_of(self, heading: str) -> str:
        return self._keys.get(_word(heading), "")

    def are_headings(self, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        if len(filled) < 2 or not (keys := {self.key_of(cell) for cell in filled} - {""}):
            return False
        if any(self.value_in(cell) and not self.key_of(cell) for cell in filled[1:] if cell[0].isdigit()):
            return False
        brief = all(len(phrases.words_of(cell)) <= 4 and not cell.endswith(".") for cell in filled)
        return len(keys) > 1 or (brief and self.key_of(filled[0]) in ("name", "skills"))

    def keys_of(self, headings: list[str]) -> list[str]:
        """One for each heading: "" for a column that is unknown, or that repeats an earlier one."""
        keys = [self.key_of(heading) for heading in headings]
        if self.shelf == "ranks" and "level" not in keys and keys.count("name") > 1:
            keys = ["level" if _word(h) == "rank" else key for h, key in zip(headings, keys, strict=True)]
        if "name" in keys:
            keys = [
                "skill" if _word(h) in self._beside_a_name else key
                for h, key in zip(headings, keys, strict=True)
            ]
        unknown = [at for at, key in enumerate(keys) if not key and phrases.words_of(headings[at])]
        if "name" not in keys and unknown and not (self.shelf == "groups" and keys[0] == "skills"):
            keys[unknown[0]] = "name"
        for at, heading in enumerate(headings):
            # "Skill 1", "Skill 2" and so on.
            if not keys[at] and self.key_of(heading.rstrip("0123456789")) in ("skills", "groups"):
                keys[at] = self.key_of(heading.rstrip("0123456789"))
        first = {key: at for at, key in reversed(list(enumerate(keys)))}
        return [key if first[key] == at or key in ("skills", "groups") else "" for at, key in enumerate(keys)]

    def row_from(self, keys: list[str], cells: list[str], delimiter: str) -> tuple[dict[str, str], list[str]]:
        """The row, and the cells that lie past the last heading. A blank cell leaves an entry as it is."""
        row: dict[str, str] = {}
        spare = [cell for cell in cells[len(keys) :] if cell]
        for key, cell in zip(keys, cells + [""] * len(keys), strict=False):
            column = self.layout.columns.get(key)
            if key and not BLANK.fullmatch(cell):
                row[key] = f"{row[key]}, {cell}" if key in row else cell
            elif column and column.kind == "yes-no":
                row[key] = ""
        if spare and (keys[-1] == "skills" or (keys[-1] == "note" and delimiter in ",;")):
            joint = "; " if delimiter == ";" else ", "
            row[keys[-1]], spare = joint.join(filter(None, [row.get(keys[-1]), *spare])), []
        if every := row.pop("every", ""):
            row["cost"] = f"{row.get('cost', '1')} per {every.removeprefix('per ')}"
        if row.get("needs_gift", "").lower() in ("deryni", "deryni blood", "none"):
            row |= {} if row.pop("needs_gift").lower() == "none" else {"needs_blood": "yes"}
        return row, spare

    def by_their_looks(self, cells: list[str], delimiter: str) -> tuple[dict[str, str], list[str]]:
        """For a table with no headings: the row, and the cells that fit no column."""
        row, texts, spare = dict[str, str](), list[str](), list[str]()
        cells = [cell for cell in cells if not BLANK.fullmatch(cell)]
        flags = [key for key, column in self.layout.columns.items() if column.kind == "yes-no"]
        if len(cells) > 2 and cells[0].isdecimal() and any(map(self.value_in, cells[1:])):
            cells = cells[1:]
        for at, cell in enumerate(cells):
            value = self.value_in(cell)
            is_name = at == 0 and not (cell[0].isdigit() or self.shelf == "ranks")
            if value and not is_name and row.keys().isdisjoint(value):
                row |= value
            elif "name" not in row:
                row |= {} if cell.isdecimal() else {"name": cell}
            elif flags and flags[0] not in row and self.fits(flags[0], cell):
                row[flags[0]] = cell
            elif self.shelf == "skills" and cell.lower() in BY_WORD:
                spare.append(cell)
            elif "needs_blood" in row and "note" not in row and texts:
                row |= {"note": texts.pop(), "needs_gift": cell}
            else:
                texts.append(cell)
        key = next((key for key in ("skills", "groups") if key in self.layout.columns), "")
        names = self.are_groups if key == "groups" else phrases.is_list
        lists = [text for text in texts if key and names(text)]
        # What follows a cell with a whole list in it is a description, however short.
        if lists and (key == "groups" or len(phrases.items(lists[0])) > 1):
            lists = lists[:1]
        elif lists and phrases.is_titled(lists[0]):
            lists = list(takewhile(phrases.is_titled, lists))
        if lists:
            row[key], taken = ", ".join(lists), set(lists)
            texts = [text for text in texts if text not in taken]
        if texts and delimiter in ",;":
            return row | {"note": f"{delimiter} ".join(texts)}, spare
        if texts:
            row["note"] = texts.pop(texts.index(max(texts, key=len)))
        return row, texts + spare

    def are_groups(self, text: str) -> bool:
        names = [phrases.without_skills(name) for name in phrases.items(text)]
        if not names or all(self.knows("groups", name) for name in names):
            return bool(names)
        return not phrases.ends_a_sentence(text) and all(
            self.knows("groups", name) or (phrases.is_titled(name) and name[0].isalpha()) for name in names
        )

    def value_in(self, text: str) -> dict[str, str]:
        """The cell that a few words such as "2 levels", "Default: Fair" or "Deryni only" stand for."""
        if not text or len(text) > 60:
            return {}
        text = text.removesuffix(".")
        if _NEEDS_BLOOD.fullmatch(text):
            return {key: "yes" for key in ("needs_blood", "deryni_only") if key in self.layout.columns}
        needs = re.fullmatch(r"(?:needs|requires|prerequisite):? (.+)", text, re.IGNORECASE)
        if needs and "needs_gift" in self.layout.columns and self.knows("gifts", needs[1]):
            return {"needs_gift": needs[1]}
        label, _, rest = text.replace(":", " ").replace("=", " ").partition(" ")
        rest = re.sub(r"^(?:to|is|level) ", "", rest.strip())
        if self.shelf == "scores" and label.lower() == "skill" and self.knows("skills", rest):
            return {"skill": rest}
        for key in _VALUES:
            if key not in self.layout.columns:
                continue
            # "Good (+1)", and "Fair default".
            bare = re.sub(r"(?<=[a-z]) (?:\([-+−]?\d\)|default|power)$", "", text, flags=re.IGNORECASE)
            if self.fits(key, bare):
                return {key: bare}
            if rest and self.key_of(label) == key and self.fits(key, rest):
                return {key: rest}
        return {}

    def under(self, key: str, cell: str) -> dict[str, str]:
        """A cell whose column is known, without any words around its value."""
        return self.value_in(cell) or {key: cell}

    def values_in(self, text: str) -> dict[str, str]:
        """Those of a bracket such as "2, Deryni only", if it holds nothing else."""
        if whole := self.value_in(text):
            return whole
        values = [self.value_in(part.strip()) for part in re.split("[,;]", text[:200])]
        return {key: cell for each in values for key, cell in each.items()} if all(values) else {}

    def fits(self, key: str, cell: str) -> bool:
        try:
            return bool(read_cell(key, self.layout.columns[key], cell))
        except Refusal:
            # A number out of range is still meant for this column, and is refused there with the reason.
            return key in ("levels", "cost") and cell.isdecimal()
