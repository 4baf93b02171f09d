"""Cutting a pasted text into lines, and a table's lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from secondwind.core.refusal import Refusal
from secondwind.mechanics.catalogue.pasting import markup
from secondwind.mechanics.catalogue.pasting.columns import Columns
from secondwind.mechanics.catalogue.pasting.lines import Line, digest, is_a_correction

MOST_LINES = 10_000
# A quotation mark that is not closed this soon is taken for text, and does not swallow the list.
_MOST_LINES_IN_A_ROW = 100
_PIPE = re.compile(r"(?<!\\)\|")
_RULING = re.compile(r"[ :|]*+-[-:| ]++")
_UNDERLINE = re.compile(r"[-=]{3,}")
_WIKI_LINK = re.compile(r"\[\[[^\[\]|]{0,200}\||\{\{[^{}]{0,200}\}\}")
_ALIGNED = re.compile(r"(?<=[^\s.,:;!?]) {2,}+(?![-–—(:])|(?<![. ]) ?(?:\. ?){4,}+ *+")
_FIRST_CELL = re.compile(r'(?:"[^"]*+"|\([^()]*+\)|(?! [-–—] )[^,;:—])*+([,;])')


def lines_in(
    text: str, columns: Columns, corrected: Mapping[str, str], skipped: set[str], used: set[str]
) -> list[Line]:
    """Cuts the text into lines, and leaves out the blank ones."""
    patterns = markup.page_patterns(columns.rules.BOOK_TITLE, columns.rules.STARRED_FOR)
    texts = [markup.QUOTED.sub("", each) for each in markup.visible(text).splitlines()]
    if len(texts) > MOST_LINES:
        raise Refusal(f"That is {len(texts):,} lines, and one paste takes at most {MOST_LINES:,}.")
    lines, seen = list[Line](), Counter[str]()
    at, delimiter, in_wiki_table = 0, "", False
    while at < len(texts):
        start = texts[at].lstrip()[:2]
        if not start:
            at += 1
            continue
        in_wiki_table = start == "{|" or (in_wiki_table and start != "|}")
        if in_wiki_table and _is_wiki_cell(texts[at]):
            line, length = _wiki_row(texts, at)
        else:
            line, length = _cut(texts, at, delimiter, patterns)
        source = digest(line.source)
        seen[source] += 1
        key = f"{source}-{seen[source]}"
        if key in corrected and is_a_correction(key, corrected[key]):
            line = _corrected(line, corrected[key], delimiter, patterns)
        line.key, line.skipped, line.used = key, key in skipped, key in used
        line.after_a_gap = at > 0 and not texts[at - 1].strip()
        if line.delimiter == "\t" or (line.delimiter in (",", ";") and columns.are_headings(line.cells)):
            delimiter, line.surely_cells = line.delimiter, True
        lines.append(line)
        at += length
    _mark_headings(lines)
    return lines


def _corrected(line: Line, text: str, delimiter: str, patterns: markup.PagePatterns) -> Line:
    new = _cut([" ".join(markup.visible(text).splitlines()).strip()], 0, delimiter, patterns)[0]
    new.number, new.source, new.corrected = line.number, text, True
    new.depth = line.depth[0], new.depth[1]
    return new


def _cut(texts: Sequence[str], at: int, table: str, patterns: markup.PagePatterns) -> tuple[Line, int]:
    """`table` is the delimiter of the table above, if any. Also gives the number of lines taken."""
    raw = texts[at]
    line = markup.unmarked(at + 1, raw)
    found = (what for what, pattern in patterns if pattern.fullmatch(line.source))
    if what := next(found, "" if line.text else markup.LAYOUT):
        line.leave_out(what, usable=what != markup.LAYOUT)
        if what == markup.LAYOUT:
            return line, 1
    body = markup.unbulleted(raw) if line.depth[1] else raw
    line.delimiter, line.surely_cells = _delimiter(body, line.text, table)
    length = 1
    if line.delimiter == "|":
        body = _WIKI_LINK.sub(lambda found: "[[" * found[0].startswith("[["), body).strip()
        cells = _PIPE.split(body.removeprefix("|").removesuffix("|"))
    elif line.delimiter == " ":
        cells = _ALIGNED.split(body.strip())
    elif line.delimiter:
        cells, length = _csv_row(body, texts, at, line.delimiter)
    else:
        return line, 1
    _fill(line, cells)
    if line.delimiter == "\t" or length > 1:
        line.source = _as_a_row(line.cells)
    return line, length


def _delimiter(body: str, text: str, table: str) -> tuple[str, bool]:
    in_a_csv_row = table in (",", ";") and table in body.partition("\t")[0]
    if not in_a_csv_row and "\t" in (body if table == "\t" else body.strip()):
        return "\t", True
    first = _FIRST_CELL.match(body)
    if table in (",", ";") and table in body and (first or ":" not in body.partition(table)[0]):
        return table, True
    if "|" in text and ":" not in text.partition("|")[0]:
        return "|", True
    if _ALIGNED.search(text) and ":" not in text and not (first and '"' in body):
        return " ", True
    if not first:
        return "", False
    tight = re.search(r"[,;](?=\S)", body)
    delimiter = tight[0] if tight else first[1]
    return delimiter, bool(re.search(rf'^"[^"]*"{delimiter}|{delimiter}"', body))


def _csv_row(first: str, texts: Sequence[str], at: int, delimiter: str) -> tuple[list[str], int]:
    more = texts[at + 1 : at + _MOST_LINES_IN_A_ROW] if '"' in first else ()
    feed = (f"{text.rstrip(' ')}\n" for text in (first, *more))
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return first.split(delimiter), 1


def _is_wiki_cell(text: str) -> bool:
    return text.lstrip().startswith(("|", "!")) and not text.lstrip().startswith(("|-", "|}"))


def _wiki_row(texts: Sequence[str], at: int) -> tuple[Line, int]:
    """MediaWiki writes a row's cells on one line, or each on its own."""
    if texts[at].lstrip().startswith("|+"):
        return Line(at + 1, texts[at].strip(), markup.plain(texts[at].lstrip()[2:]), heading=1), 1
    end = at + 1
    while end < len(texts) and _is_wiki_cell(texts[end]) and not re.search(r"\|\||!!", texts[at]):
        end += 1
    cells = [cell for text in texts[at:end] for cell in re.split(r"\|\||!!", text.lstrip()[1:])]
    line = Line(at + 1, "")
    line.delimiter, line.surely_cells = "|", True
    line.ruled_off = all(text.startswith("!") and "||" not in text for text in texts[at:end])
    _fill(line, [re.sub(r"^ ?\w+=[^|\[]*\|", "", cell) for cell in cells])
    line.source = _as_a_row(line.cells)
    return line, end - at


def _fill(line: Line, cells: list[str]) -> None:
    line.cells = [markup.plain(cell) for cell in cells]
    while line.cells and not line.cells[-1]:
        line.cells.pop()
    if line.surely_cells or len(line.cells) == 1:
        line.text = " ".join(" ".join(line.cells).split())
    if not line.cells:
        line.leave_out(markup.LAYOUT)


def _as_a_row(cells: list[str]) -> str:
    """With bars, as neither a tab nor a cell's line break can be typed into a field."""
    written = (cell.replace("|", r"\|").replace("\n", "<br>") for cell in cells)
    return f"| {' | '.join(written)} |"


def _mark_headings(lines: list[Line]) -> None:
    """Marks the headings that can be told only from the lines around them."""
    in_a_table = False
    for line, below in pairwise(lines):
        is_a_row = line.delimiter == "|" and not line.role
        if is_a_row and _RULING.fullmatch(below.source):
            line.ruled_off = line.after_a_gap or not in_a_table
        elif not below.after_a_gap:
            _mark_by_the_line_below(line, below)
        in_a_table = is_a_row or (in_a_table and line.role == markup.LAYOUT)
    bare = [line for line in lines if not (line.cells or line.role or ":" in line.text)]
    capitals = [line for line in bare if line.text.isupper() and len(line.text) > 3]
    for line in capitals if len(capitals) * 2 <= len(lines) else ():
        line.heading = line.heading or markup.BOLD_HEADING


def _mark_by_the_line_below(line: Line, below: Line) -> None:
    if _UNDERLINE.fullmatch(below.source) and not line.cells and ":" not in line.text[:-1]:
        line.heading = line.heading or 1 + below.source.startswith("-")
    elif line.source.startswith("# ") and below.source.startswith("# "):
        # A wiki's numbered list.
        line.heading = below.heading = 0
        line.depth = below.depth = markup.depth_of("1. ")
