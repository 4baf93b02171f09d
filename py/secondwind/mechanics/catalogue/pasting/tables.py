"""The table that a list's rows belong to: its headings, the titles above them, and each row's cells."""

from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import Columns
from secondwind.mechanics.catalogue.pasting.lines import Line
from secondwind.mechanics.catalogue.pasting.plain_lines import row_in

# How many lines a spreadsheet may have above its headings.
_MOST_TITLE_ROWS = 5


class Tables:
    """Follows a list from the top. A row of headings holds until the next."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self.keys: list[str] = []
        self.headings: list[str] = []
        self.skipped_columns: dict[str, None] = {}
        # The column that holds the name of a group.
        self._group_key = {"groups": "name", "skills": "groups"}.get(columns.list_id, "")
        self._delimiter = ""
        self._last_row: dict[str, str] = {}
        self._filled_the_first = False

    def are_headings(self, line: Line) -> bool:
        is_ruled_off = line.ruled_off and not any(cell[:1].isdigit() for cell in line.cells)
        return not line.used and (self.columns.are_headings(line.cells) or is_ruled_off)

    def start(self, line: Line) -> None:
        line.role, line.usable = "The table's headings", True
        self.end()
        # If no heading is known, the cells are a better guide.
        if any(map(self.columns.key_of, line.cells)):
            self.keys, self.headings = self.columns.keys_of(line.cells), line.cells
            self._delimiter = line.delimiter
            pairs = zip(line.cells, self.keys, strict=True)
            self.skipped_columns |= {cell: None for cell, key in pairs if cell and not key}

    def end(self) -> None:
        self.keys, self.headings, self._last_row = [], [], {}

    def leave_out_titles(self, lines: list[Line]) -> None:
        top = lines[: _MOST_TITLE_ROWS + 1]
        first = next((at for at, line in enumerate(top) if self.are_headings(line)), 0)
        if top[1:] and not self.are_headings(top[first]) and self._are_unknown_headings(*top[:2]):
            top[0].leave_out("The table's headings", "It may be an entry.", usable=True)
        for line in top[:first]:
            if not (line.used or self._is_more_than_a_title(line, self.columns.keys_of(top[first].cells))):
                warning = "It may be an entry." if phrases.split(line.text)[1] else ""
                line.leave_out("A title above the table", warning, usable=True)

    def _are_unknown_headings(self, line: Line, below: Line) -> bool:
        """A word where the next row has a number or a level."""
        if line.used or self.columns.list_id == "groups" or len(line.cells) != len(below.cells):
            return False
        has_values = [any(map(self.columns.value_in, each.cells)) for each in (line, below)]
        are_words = all(len(cell.split()) in (1, 2) and phrases.is_titled(cell) for cell in line.cells)
        return are_words and has_values == [False, True]

    def _is_more_than_a_title(self, line: Line, keys: list[str]) -> bool:
        columns = self.columns
        name, rest = phrases.split(line.text)
        if len(row_in(name, columns)) > 1 or any(map(columns.value_in, line.cells[1:2])):
            return True
        # A table of skills that names no groups may have its group above it.
        may_be_a_group = bool(line.heading) or columns.list_titled(name) == "skills"
        return self._group_key not in ("", *keys) and may_be_a_group and not rest

    def is_a_row(self, line: Line) -> bool:
        filled = [cell for cell in line.cells if cell]
        if len(filled) < 2:
            return line.surely_cells and self._is_a_lone_cell_in_its_column(line)
        if line.surely_cells:
            is_full = len(filled) > 2 and len(line.cells) == len(self.keys)
            is_full |= any(map(self._is_no_name, filled[1:3]))
            is_plain = line.delimiter in ("\t", "|") or line.used or is_full
            names = filled[:1] if self.keys[:1] in ([], ["name"]) else filled
            return is_plain or any(map(phrases.is_name, names))
        # A sentence has a space after its comma, and a CSV file has none.
        is_tight = f"{line.delimiter} " not in line.source[: len(filled[0]) + 2]
        return phrases.is_name(filled[0]) and (is_tight or any(map(self._is_no_name, filled[1:3])))

    def _is_a_lone_cell_in_its_column(self, line: Line) -> bool:
        if not (self.keys or self._last_row):
            return False
        if line.cells[0]:
            return self.keys[:1] == ["skills"] and phrases.is_name(line.text)
        return bool(self.keys) or self.columns.list_id == "groups"

    def _is_no_name(self, cell: str) -> bool:
        if self.columns.is_grouped:
            return self.columns.knows("groups", cell) or cell.lower() in ("yes", "no")
        return bool(self.columns.value_in(cell))

    def row_of(self, line: Line) -> dict[str, str]:
        row, spare = self._placed(line)
        line.skip_cells(spare)
        for key in row.keys() - {"name", "note"}:
            row[key] = self.columns.read_under(key, row[key]).get(key, row[key])
        if "name" in row:
            row = self._with_its_name_read(row)
        self._last_row = dict(row)
        return row

    def _placed(self, line: Line) -> tuple[dict[str, str], list[str]]:
        """A spreadsheet may name a group only once, beside the first of its skills."""
        columns, last, group = self.columns, self._last_row, self._group_key
        if self.keys and (line.delimiter == self._delimiter or line.corrected or line.surely_cells):
            row, spare = columns.row_from(self.keys, line.cells, line.delimiter)
            line.under_headings = True
            is_merged = group in last and group == next(filter(None, self.keys))
            return ({group: last[group]} if is_merged else {}) | row, spare
        if group == "name" and "name" in last and not line.cells[0] and self._filled_the_first:
            return columns.row_without_headings([last["name"], *line.cells], line.delimiter)
        self._filled_the_first = bool(line.cells[0])
        return columns.row_without_headings(line.cells, line.delimiter)

    def _with_its_name_read(self, row: dict[str, str]) -> dict[str, str]:
        """A name's cell may have a bullet, or a bracket such as "(2 levels)"."""
        name = " ".join(markup.unbulleted(row["name"]).split())
        if self.columns.is_grouped or not name.endswith((")", "*")) or phrases.split(name)[1]:
            return row | {"name": name}
        found = row_in(name, self.columns)
        return found | row | {"name": found["name"]}
