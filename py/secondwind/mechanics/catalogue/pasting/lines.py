"""A line of a pasted list, and the key that the GM's choices about it are filed under."""

import zlib

PROSE = "Prose"


class Line:
    """One line, or the few that make a table's row. It is a reader's working notes, and is never saved."""

    def __init__(self, number: int, source: str, text: str = "", heading: int = 0) -> None:
        # `source` is as the GM is shown it, to be corrected. `text` is without its bullet and its markup.
        self.number, self.source, self.text = number, source, text
        # 1 for the largest kind of heading, and 0 for none.
        self.heading = heading
        # The indent, and then the bullet: a line that compares greater is indented beneath the other.
        self.depth = (0, 0)
        self.after_a_gap = False
        self.cells: list[str] = []
        self.delimiter = ""
        # Commas may divide cells, or names, or a sentence.
        self.surely_cells = False
        # The table's own markup sets it apart from the rows below.
        self.ruled_off = False

        # What the GM has chosen. The key outlives an edit of the other lines.
        self.key = ""
        self.corrected = self.skipped = self.used = False

        # What it means: its rows, or else its role.
        self.rows: list[tuple[str, dict[str, str]]] = []
        self.under_headings = False
        self.role = self.warning = ""
        self.dropped = False
        # Whether the GM may overrule its role, and use it as an entry.
        self.usable = False
        # The line that it continues, or the group that it is listed under.
        self.parent: Line | None = None
        # The list and id of each entry that it became.
        self.saved: list[tuple[str, str]] = []

    @property
    def is_announced(self) -> bool:
        return bool(self.heading) or self.text.endswith(":")

    @property
    def left_out(self) -> bool:
        return self.skipped or self.dropped

    def warn(self, warning: str) -> None:
        """The first warning stays."""
        self.warning = self.warning or warning

    def skip_cells(self, spare: list[str]) -> None:
        if spare:
            self.warning = f"“{spare[0][:60]}” fits no column, and is skipped."

    def leave_out(self, role: str, warning: str = "", *, usable: bool = False) -> None:
        self.role, self.warning, self.usable, self.dropped = role, warning or self.warning, usable, True


def digest(source: str) -> str:
    return f"{zlib.crc32(ascii(source.strip()).encode()):x}"


def is_a_correction(key: str, text: str) -> bool:
    """A form hands back every line that has a warning, edited or not."""
    return key.partition("-")[0] != digest(text)
