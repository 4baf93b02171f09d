"""What each line is in a list of weapons, of armour or of wounds."""

import re

from secondwind.fudge.catalogue.pasting.arms_columns import ArmsColumns
from secondwind.mechanics.catalogue.pasting import phrases
from secondwind.mechanics.catalogue.pasting.lines import Line
from secondwind.mechanics.catalogue.pasting.reader import Reader

# Only here are these titles: in a list of skills, Weapons is a group. "Leather armour" is an entry.
_TITLES: dict[str, str] = {
    "weapons": r"(?:[\w-]+ ){0,3}weapons|weapon",
    "armour": r"(?:(?:the|new|our|body|sample|(?:kinds?|types?) of) )?armou?rs?",
    "wounds": r"(?:the )?wounds?(?: levels?)?",
}


class ArmsReader(Reader):
    columns: ArmsColumns
    columns_class = ArmsColumns

    def list_titled(self, text: str) -> str | None:
        words = " ".join(word for word in phrases.words_of(text.lower()[:100]) if not word.isdecimal())
        if re.fullmatch(r"(?:weapons|arms) (?:and )?armou?r", words):
            return self.list_id
        titled = (
            list_id
            for list_id, title in _TITLES.items()
            if list_id in self.columns.rules.LISTS
            and re.fullmatch(f"(?:{title})(?: (?:list|table|chart|continued))?", words)
        )
        return next(titled, None) or super().list_titled(text)

    def is_a_row(self, line: Line) -> bool:
        """The commas of "Pike (Spear, +1) Long, and slow" divide no cells."""
        first = line.cells[0] if line.cells and line.delimiter in (",", ";") else ""
        return first.count("(") == first.count(")") and super().is_a_row(line)

    def read_text(self, line: Line) -> None:
        row, spare = self.columns.row_in_text(line.text)
        says_more = row.keys() - {"name", "note"} or ("note" in row and phrases.is_name(row["name"]))
        if line.used or says_more or self.columns.knows(self.list_id, row["name"]):
            line.skip_cells(spare)
            self.add_rows(line, row)
        elif len(row) > 1:
            self.leave_out_prose(line)
        else:
            self.read_bare_words(line, row["name"])
