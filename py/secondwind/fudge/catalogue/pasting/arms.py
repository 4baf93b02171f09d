"""A list of weapons, armour or wounds. An entry has several numbers, told apart by a label or by order."""

import re

from secondwind.core.text import numerals
from secondwind.fudge.ladder import BY_WORD
from secondwind.mechanics.catalogue.columns import Number
from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import BLANK, Columns, take_note
from secondwind.mechanics.catalogue.pasting.lines import Line
from secondwind.mechanics.catalogue.pasting.reader import Reader

_LEVEL = "|".join(BY_WORD)
_VALUE = (
    rf"(?:(?:{_LEVEL})(?: \([+-]?\d\))?|none(?:: dying)?|no (?:test|roll)|never|"
    r"(?:up to |[≤≥] ?)?[+-]?\d{1,9}"
    r"(?:\+|(?:-| to | or )\d{1,2}| (?:or|and) (?:less|fewer|under|more|over|up)| weeks?)?)"
)
_LABEL = (
    r"damage|dmg|reach|length|level|stops|absorbs|death test|(?:wound )?points?|penalty|box(?:es)?"
    r"|days?(?: to mend(?: a level)?)?|treatment"
)
# "Stops 2 points" has a label on either side. In "2 reach 3", the label is the next value's.
_ONE = re.compile(
    rf"(?:(?P<before>{_LABEL}) ?[:=]? ?)?(?P<value>{_VALUE})"
    rf"(?: (?P<after>{_LABEL})(?= ?[,;/]|$))?(?: ?[,;/] ?| and | |$)",
    re.IGNORECASE,
)
_SKILL = re.compile(r"(?:skill:?|uses) (.+)|(.+) skill", re.IGNORECASE)
# Before a digit, and after a space, any dash is a minus sign and does not end the name.
_MINUS = re.compile(r"(?<![^\s(\[:,;=])[–—](?=\d)")
_BRACKET = re.compile(r" ?[(\[]([^()\[\]]{1,200}+)[)\]]\.?")
_CLAUSE_END = re.compile(r"[,;] ?|\.(?: |$)| [-–—|] |(?<=\d): |$")
_LONGEST_CLAUSE = 120
_MOST_CLAUSES = 8
_MOST_WORDS = 7
# Only here are these titles: in a list of skills, Weapons is a group. "Leather armour" is an entry.
_TITLES: dict[str, str] = {
    "weapons": r"(?:[\w-]+ ){0,3}weapons|weapon",
    "armour": r"(?:(?:the|new|our|body|sample|(?:kinds?|types?) of) )?armou?rs?",
    "wounds": r"(?:the )?wounds?(?: levels?)?",
}
# A column's key and a cell. With a blank key, the cell's looks and its place decide the column.
Value = tuple[str, str]


class ArmsColumns(Columns):
    def value_in(self, text: str) -> dict[str, str]:
        values = self._values(text)
        row, spare = self._placed(values)
        return {} if spare else row

    values_in = value_in

    def read_under(self, key: str, cell: str) -> dict[str, str]:
        values = self._values(cell) if key != "note" else []
        return {key: values[0][1] if len(values) == 1 else cell}

    def row_without_headings(self, cells: list[str], delimiter: str) -> tuple[dict[str, str], list[str]]:
        name, values, texts = "", list[Value](), list[str]()
        for cell in (cell for cell in cells if not BLANK.fullmatch(cell)):
            found = self._values(cell)
            if not (name or found):
                name = cell
            elif found or (found := self._skill(cell)):
                # A number before the name only counts the rows, but a wound table starts with the damage.
                values += found if name or self.list_id == "wounds" else []
            elif self.list_id == "weapons" and not values and phrases.is_titled(cell) and cell != cells[-1]:
                # Between the name and the numbers stands a skill, known or not.
                values.append(("skill", cell))
            else:
                texts.append(cell)
        name, own, note = self._head(name, is_bare=not any(key == "" for key, _ in values))
        row, spare = self._placed(own + values)
        row |= take_note(texts, delimiter) or ({"note": note} if note else {})
        return {"name": name} | row, texts + spare

    def row_in_text(self, text: str) -> tuple[dict[str, str], list[str]]:
        """A plain line's row, and the values that fit no column: "Mail (Great, stops 2): iron rings"."""
        text = _MINUS.sub("-", " ".join(text.split()))
        head, rest = phrases.split(text)
        first = self._values(head) if rest and self.list_id == "wounds" else []
        if first:
            head, rest = phrases.split(rest)
        later, note = self._clauses(rest)
        name, own, more = self._head(head, is_bare=not later)
        row, spare = self._placed(first + own + later)
        note = markup.plain(": ".join(filter(None, [more, note])))
        return {"name": markup.plain(name.rstrip(".,; "))} | row | ({"note": note} if note else {}), spare

    def _head(self, head: str, *, is_bare: bool) -> tuple[str, list[Value], str]:
        """The name, the values beside it, and any words after them. Other brackets stay in the name."""
        if self.knows(self.list_id, head):
            return head, [], ""
        for bracket in _BRACKET.finditer(head[:300]):
            if bracket.start() and (values := self._bracketed(bracket[1])):
                more, note = self._clauses(head[bracket.end() :].strip(" ,"))
                # "Sling +1 (Throwing)".
                is_bare &= all(key == "skill" for key, _ in values + more)
                name, own, between = self._head(head[: bracket.start()], is_bare=is_bare)
                return name, own + values + more, " ".join(filter(None, [between, note]))
        words = head.split(" ")
        for at in range(1, min(len(words), _MOST_WORDS)) if is_bare else ():
            name, rest = " ".join(words[:at]), " ".join(words[at:])
            values, note = self._leading(rest)
            if any(cell[-1].isdigit() for _, cell in values) and not note[:1].islower():
                return name, values, note
        return head, [], ""

    def _bracketed(self, text: str) -> list[Value]:
        parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
        found = [self._values(part) or self._kind(part) or self._skill(part) for part in parts]
        strange = "skill" if self.list_id == "weapons" else "?"
        pairs = zip(found, parts, strict=True) if any(found) else ()
        return [value for values, part in pairs for value in values or [(strange, part)]]

    def _clauses(self, text: str) -> tuple[list[Value], str]:
        """The values at the start of a text, or in its last bracket, and the description that is left."""
        values: list[Value] = []
        for _ in range(_MOST_CLAUSES):
            bracket, end = _BRACKET.match(text), _CLAUSE_END.search(text)
            assert end
            clause = text[: end.start()]
            found = self._bracketed(bracket[1]) if bracket else self._values(clause) or self._skill(clause)
            if not found:
                break
            values, text = values + found, text[(bracket or end).end() :].lstrip(" ,")
        last = _BRACKET.fullmatch(text, max(0, text.rfind("(")))
        if last and (found := self._values(last[1])):
            return values + found, text[: last.start()].strip()
        return values, text

    def _kind(self, text: str) -> list[Value]:
        is_a_kind = "kind" in self.list.columns and self.fits("kind", text) and not self.knows("skills", text)
        return [("kind", text)] * is_a_kind

    def _skill(self, text: str) -> list[Value]:
        if self.list_id != "weapons" or len(text) > _LONGEST_CLAUSE:
            return []
        if self.knows("skills", text):
            return [("skill", text)]
        found = _SKILL.fullmatch(text)
        name = (found[1] or found[2]) if found else ""
        return [("skill", name)] if phrases.is_titled(name) or self.knows("skills", name) else []

    def _values(self, text: str) -> list[Value]:
        """Nothing, unless the text is values alone."""
        values, rest = self._leading(text.removesuffix(".")) if len(text) <= _LONGEST_CLAUSE else ([], "")
        return [] if rest else values

    def _leading(self, text: str) -> tuple[list[Value], str]:
        plain, at, values = numerals.plain(text[:_LONGEST_CLAUSE]), 0, list[Value]()
        while found := _ONE.match(plain, at):
            label, cell = found["before"] or found["after"] or "", found["value"].partition(" (")[0]
            key = self.key_of(label)
            if (label and not key) or (self.list_id == "weapons" and cell.lower() in BY_WORD):
                break
            values.append((key, cell))
            at = found.end()
        # By words, so that the description keeps its own dashes and digits.
        words = text.split(maxsplit=len(plain[:at].split()))
        return values, words[-1] if plain[at:] else ""

    def _placed(self, values: list[Value]) -> tuple[dict[str, str], list[str]]:
        row, spare = dict[str, str](), list[str]()
        for key, cell in values:
            if key in self.list.columns and key not in row:
                row[key] = cell
            elif key:
                spare.append(cell)
        bare = [cell for key, cell in values if not key]
        free = [key for key in self.list.columns if key not in ("name", "skill", "note", *row)]
        if self.list_id == "weapons":
            # A reach has no sign.
            bare.sort(key=lambda cell: cell[0] not in "+-")
        before = ""
        for cell in bare:
            key = next((key for key in free if self._suits(key, cell)), "")
            if self.list_id == "wounds" and before.isdecimal() and cell == str(int(before) + 1):
                # The 5 of "4, 5".
                before = cell
            elif key:
                row[key], before = cell, cell if key == "damage" else ""
                # A wound has two levels and four numbers, so only their order tells them apart.
                at = free.index(key)
                free = free[at + 1 :] if self.list_id == "wounds" else free[:at] + free[at + 1 :]
            else:
                spare.append(cell)
        return row, spare

    def _suits(self, key: str, cell: str) -> bool:
        is_never_negative = self.list_id == "wounds" and key in ("damage", "points")
        if is_never_negative and cell.lower().startswith(("-", "none")):
            return False
        # A number out of range is still meant for its column, and is refused there with the reason.
        is_a_number = isinstance(self.list.columns[key], Number)
        return self.fits(key, cell) or (is_a_number and cell.lstrip("+-").isdecimal())


class ArmsReader(Reader):
    columns: ArmsColumns
    columns_class = ArmsColumns

    def list_titled(self, text: str) -> str | None:
        words = " ".join(phrases.title_words(text.lower()[:100]))
        if re.fullmatch(r"(?:weapons|arms) (?:and )?armou?r", words):
            return self.list_id
        for list_id, title in _TITLES.items():
            is_its_title = re.fullmatch(f"(?:{title})(?: (?:list|table|chart|continued))?", words)
            if is_its_title and list_id in self.columns.rules.lists:
                return list_id
        return super().list_titled(text)

    def is_a_row(self, line: Line) -> bool:
        """The commas of "Pike (Spear, +1) Long, and slow" divide no cells."""
        first = line.cells[0] if line.cells and line.delimiter in (",", ";") else ""
        return first.count("(") == first.count(")") and super().is_a_row(line)

    def read_text(self, line: Line) -> None:
        row, spare = self.columns.row_in_text(line.text)
        is_known = self.columns.knows(self.list_id, row["name"])
        if line.used or is_known or len(row) > 1:
            line.skip_cells(spare)
        self.read_row(line, row, surely=is_known)
