"""Cutting a pasted list into rows: spreadsheet cells, or lines as people type them."""

import csv
import io
import re
from collections.abc import Iterator

from secondwind.rules.deryni.catalogue import Group
from secondwind.rules.deryni.rows import Layout, Row
from secondwind.rules.record import slug
from secondwind.rules.refusal import Refusal

MOST_ROWS = 1000
# Word's bullets arrive as a private-use character, or as "o", and a tab.
_MARGIN = re.compile(r"(\s*+)((?:[-–—*+•◦▪·\uf0b7]|\d{1,4}[.)])\s+|o\t|•)?")
_PLAIN = re.compile(r"([^:(,;|]++)(?:\(([^)]*+)\))?\s*+(?:[-–—:]|(?![(,;|]))(.*)")
_DASH = re.compile(" [-–—] ")
_DEFAULT = re.compile(r"(?<=\()default:?", re.IGNORECASE)
# What the line under a title, or under a Markdown table's headings, is drawn with.
_RULING = "-=_:"

# Cells in their order, or a row whose shape has told which is which.
Cut = list[str] | dict[str, str]


def rows_in(text: str, layout: Layout) -> list[tuple[int, Row]]:
    """Each row with its line number. A first row of headings says which column is which."""
    text = text.removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    lines = text.splitlines()
    if len(lines) > MOST_ROWS:
        raise Refusal(f"That is {len(lines)} lines, and one paste takes at most {MOST_ROWS}.")
    tabbed = any("\t" in _outlined(line)[1] for line in lines)
    headings, rows = list[str](), list[tuple[int, Row]]()
    for number, cut in enumerate(_cells(text, "\t") if tabbed else _typed(lines, layout), 1):
        cells = list(cut.values()) if isinstance(cut, dict) else cut
        if not any(cell.strip().strip(_RULING) for cell in cells):
            continue
        if not rows and (isinstance(cut, list) or len(cut) == 1) and (found := _headings(cells, layout)):
            # A lone heading is only the list's title.
            headings = found if len(found) > 1 else []
        else:
            rows.append((number, cut if isinstance(cut, dict) else _placed(cut, headings, layout)))
    return rows


def _cells(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise Refusal(f"Those rows cannot be read: {error}.") from error


def _outlined(line: str) -> tuple[tuple[int, bool], str]:
    """How deep a line lies, by its indent and then its bullet, and its text without them."""
    _, indent, bullet, text = _MARGIN.split(line, maxsplit=1)
    return (len(indent), bool(bullet)), text.strip()


def _typed(lines: list[str], layout: Layout) -> Iterator[Cut]:
    """One for each line. Lines set in under a group's bare name are its skills, and count as blank."""
    outline = [*map(_outlined, lines)]
    while outline:
        depth, text = outline.pop(0)
        cut, under = _line(text, layout), []
        if layout.entry is Group and isinstance(cut, dict) and _is_bare(cut, layout):
            while outline and (outline[0][0] > depth or not outline[0][1]):
                under.append(outline.pop(0)[1].partition(":")[0])
            cut |= {"skills": ",".join(under)} if any(under) else {}
        yield cut
        yield from ([] for _ in under)


def _is_bare(group: Row, layout: Layout) -> bool:
    return "skills" not in group and not _headings([group["name"]], layout)


def _line(text: str, layout: Layout) -> Cut:
    plain = _DEFAULT.sub("", text)
    if found := _PLAIN.fullmatch(plain if ":" in plain else _DASH.sub(":", plain, count=1)):
        cells = {"name": found[1], layout.bracketed: found[2]}
        cells |= {layout.after_colon: found[3]} if found[3] else {}
        return {key: cell for key, cell in cells.items() if cell is not None}
    delimiter = next((each for each in "|;" if each in text), ",")
    return next(iter(_cells(text.removeprefix("|"), delimiter)), [])


def _headings(cells: list[str], layout: Layout) -> list[str] | None:
    def word(text: str) -> str:
        return slug(text).removesuffix("s")

    known = dict.fromkeys(map(word, (layout.noun, layout.noun.split()[-1], "action")), "name")
    known |= {word(text): key for key, column in layout.columns.items() for text in (key, column.label)}
    cells = _trimmed(cells, 0)
    keys = [known.get(word(cell), "") for cell in cells]
    if "name" not in keys:
        return None
    if strange := [cell for cell, key in zip(cells, keys, strict=True) if cell.strip() and not key]:
        labels = ", ".join(column.label for column in layout.columns.values())
        raise Refusal(f"The heading “{strange[0].strip()}” is not one of: {labels}.")
    return keys


def _trimmed(cells: list[str], width: int) -> list[str]:
    """Without the empty cells past `width` that a spreadsheet pads its rows with."""
    filled = [place for place, cell in enumerate(cells, 1) if cell.strip()]
    return cells[: max([width, *filled])]


def _placed(cells: list[str], headings: list[str], layout: Layout) -> Row:
    """Spare cells run on in the skills, one in each, or else in the description, which had commas."""
    keys = headings or list(layout.columns)
    cells = _trimmed(cells, len(keys))
    last = keys.index("skills") if "skills" in keys else len(keys) - 1
    # With no headings to say otherwise, what follows a group's single skill is a second one.
    one_each = layout.entry is Group and not headings and len(cells) > last + 1 and "," not in cells[last]
    if one_each or len(cells) > len(keys):
        cells = [*cells[:last], ", ".join(filter(None, cells[last:]))]
    return dict(zip(keys, cells, strict=False))
