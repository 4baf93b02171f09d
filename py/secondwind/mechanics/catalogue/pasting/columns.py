"""Which column a cell belongs in: by the table's headings, or else by what the cell holds."""

import re
from itertools import takewhile

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.mechanics.catalogue.columns import Amount, Prerequisite, Reference, YesNo
from secondwind.mechanics.catalogue.lists import CatalogueRules
from secondwind.mechanics.catalogue.pasting import phrases

BLANK = re.compile(r"[-–—?]*|n/?a", re.IGNORECASE)


def _word(heading: str) -> str:
    return slug(" ".join(phrases.words_of(heading))).removesuffix("s")


def take_note(texts: list[str], delimiter: str) -> dict[str, str]:
    """Takes the description out of a row's loose cells: all if commas divided them, or else the longest."""
    if texts and delimiter in ",;":
        texts[:] = [f"{delimiter} ".join(texts)]
    return {"note": texts.pop(texts.index(max(texts, key=len)))} if texts else {}


class Columns:
    """One list's columns, and the rules that a pasted list is read against."""

    def __init__(self, rules: CatalogueRules, list_id: str) -> None:
        self.rules, self.list_id, self.list = rules, list_id, rules.lists[list_id]
        noun, columns = self.list.noun, self.list.columns
        self.is_grouped = "groups" in columns
        self._titles = {word: each.id for each in rules.lists.values() for word in each.title_words}
        self._flags = {key: column for key, column in columns.items() if isinstance(column, YesNo)}
        self._prerequisites, self._references = self.list.links(Prerequisite), self.list.links(Reference)
        synonyms = [
            ("name", f"{noun}, {noun.split()[-1]}, {noun} name, {self.list.name_synonyms}"),
            *((key, f"{key}, {column.label}, {column.synonyms}") for key, column in columns.items()),
            *self.list.more_synonyms,
        ]
        keys = {_word(word): key for key, words in synonyms for word in words.split(", ") if word}
        unsure = [key for key, column in columns.items() if column.only_beside_a_name]
        self._beside_a_name = {word: key for word, key in keys.items() if key in unsure}
        self._keys = {word: key for word, key in keys.items() if key not in unsure}

    def list_titled(self, text: str) -> str | None:
        """The list that a title such as "2.1 Supernatural Gifts" or "Faults (continued)" announces."""
        words = phrases.title_words(text)
        if words[-1:] in (["list"], ["table"], ["continued"]):
            words.pop()
        return self._titles.get(words[-1]) if words and (words[-1].endswith("s") or len(words) == 1) else None

    def is_any_title(self, text: str) -> bool:
        """It could head any list, so it names no group: "New Skills", "House rules"."""
        words = set(phrases.title_words(text))
        is_about_lists = not words.isdisjoint((*self._titles, "list", "rules", "table", "contents"))
        return is_about_lists and words.difference(self._titles) <= phrases.IN_ANY_TITLE

    def knows(self, list_id: str, name: str) -> bool:
        return self.rules.entry(list_id, "", name) is not None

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
        if (lead := self.list.may_lead) and lead not in keys and keys.count("name") > 1:
            noun = _word(self.list.noun)
            keys = [lead if _word(h) == noun else key for h, key in zip(headings, keys, strict=True)]
        if "name" in keys:
            keys = [self._beside_a_name.get(_word(h), key) for h, key in zip(headings, keys, strict=True)]
        unknown = [at for at, key in enumerate(keys) if not key and phrases.words_of(headings[at])]
        if "name" not in keys and unknown and not (self.list_id == "groups" and keys[0] == "skills"):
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
            if key and not BLANK.fullmatch(cell):
                row[key] = f"{row[key]}, {cell}" if key in row else cell
            elif key in self._flags:
                row[key] = ""
        if spare and (keys[-1] == "skills" or (keys[-1] == "note" and delimiter in ",;")):
            joint = "; " if delimiter == ";" else ", "
            row[keys[-1]], spare = joint.join(filter(None, [row.get(keys[-1]), *spare])), []
        self.list.tidy(row)
        return row, spare

    def row_without_headings(self, cells: list[str], delimiter: str) -> tuple[dict[str, str], list[str]]:
        """For a table with no headings: the row, and the cells that fit no column."""
        row, texts, spare = dict[str, str](), list[str](), list[str]()
        cells = [cell for cell in cells if not BLANK.fullmatch(cell)]
        flag = next(iter(self._flags), "")
        if len(cells) > 2 and cells[0].isdecimal() and any(map(self.value_in, cells[1:])):
            cells = cells[1:]
        for at, cell in enumerate(cells):
            value = self.value_in(cell)
            is_name = at == 0 and not (cell[0].isdigit() or self.list.may_lead)
            if value and not is_name and row.keys().isdisjoint(value):
                row |= value
            elif "name" not in row:
                row |= {} if cell.isdecimal() else {"name": cell}
            elif flag and flag not in row and self.fits(flag, cell):
                row[flag] = cell
            elif cell.lower() in self.list.stray_cells:
                spare.append(cell)
            elif flag in row and self._prerequisites and "note" not in row and texts:
                row |= {"note": texts.pop(), self._prerequisites[0][0]: cell}
            else:
                texts.append(cell)
        key = next((key for key in ("skills", "groups") if key in self.list.columns), "")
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
        return row | take_note(texts, delimiter), texts + spare

    def are_groups(self, text: str) -> bool:
        names = [phrases.without_skills(name) for name in phrases.items(text)]
        if not names or all(self.knows("groups", name) for name in names):
            return bool(names)
        return not phrases.ends_a_sentence(text) and all(
            self.knows("groups", name) or (phrases.is_titled(name) and name[0].isalpha()) for name in names
        )

    def value_in(self, text: str) -> dict[str, str]:
        """The cell that a few words such as "2 levels" or "Default: Fair" stand for."""
        if not text or len(text) > 60:
            return {}
        text = text.removesuffix(".")
        for key, flag in self._flags.items():
            if re.fullmatch(flag.phrase, text, re.IGNORECASE):
                return {key: "yes"}
        needs = re.fullmatch(r"(?:needs|requires|prerequisite):? (.+)", text, re.IGNORECASE)
        for key, prerequisite in self._prerequisites:
            if needs and self.knows(prerequisite.to, needs[1]):
                return {key: needs[1]}
        label, _, rest = text.replace(":", " ").replace("=", " ").partition(" ")
        rest = re.sub(r"^(?:to|is|level) ", "", rest.strip())
        for key, reference in self._references:
            if label.lower() == key and self.knows(reference.to, rest):
                return {key: rest}
        for key, column in self.list.columns.items():
            if not column.recognisable:
                continue
            # "Good (+1)", and "Fair default".
            bare = re.sub(r"(?<=[a-z]) (?:\([-+−]?\d\)|default|power)$", "", text, flags=re.IGNORECASE)
            if self.fits(key, bare):
                return {key: bare}
            if rest and self.key_of(label) == key and self.fits(key, rest):
                return {key: rest}
        return {}

    def read_under(self, key: str, cell: str) -> dict[str, str]:
        """A cell whose column is known, without any words around its value."""
        return self.value_in(cell) or {key: cell}

    def values_in(self, text: str) -> dict[str, str]:
        """The cells of a bracket such as "2, needs Healer", if it holds nothing else."""
        if whole := self.value_in(text):
            return whole
        values = [self.value_in(part.strip()) for part in re.split("[,;]", text[:200])]
        return {key: cell for each in values for key, cell in each.items()} if all(values) else {}

    def fits(self, key: str, cell: str) -> bool:
        try:
            return bool(self.list.columns[key].read(key, cell))
        except Refusal:
            # A number out of range is still meant for this column, and is refused there with the reason.
            return isinstance(self.list.columns[key], Amount) and cell.isdecimal()
