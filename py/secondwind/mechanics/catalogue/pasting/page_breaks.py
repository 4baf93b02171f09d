"""Joins the lines that a book's page wrapped, and leaves out the page headings between them."""

import re
from typing import Literal

from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import Columns
from secondwind.mechanics.catalogue.pasting.lines import Line
from secondwind.mechanics.catalogue.pasting.plain_lines import row_in

Answer = Literal["yes", "perhaps", "no"]

# In characters. A shorter line is unlikely to have been wrapped.
_FULL_LINE = 40
_NUMBER_FIRST = re.compile(r"\d{1,3}\W{1,6}[^\d:()\t]{3,50}")
_NUMBER_LAST = re.compile(r"[^\d:()\t,;]{3,50}\W\d{2,3}")


def leave_out_page_headings(lines: list[Line], columns: Columns) -> None:
    """ "Making a Character 23", unless most of the list looks like that."""
    patterns = (_NUMBER_FIRST,) if columns.list.lists_actions else (_NUMBER_FIRST, _NUMBER_LAST)
    # "2 Level Gifts" is a heading of the list.
    priced = [each.id for each in columns.rules.lists.values() if each.opposite]
    numbered = [
        line
        for line in lines
        if not (line.role or line.depth[1] or line.delimiter == "\t" or line.source.startswith(("#", "=")))
        and any(pattern.fullmatch(line.text) for pattern in patterns)
        and phrases.is_titled(line.text)
        and columns.list_titled(line.text) not in priced
    ]
    for line in numbered if len(numbered) * 3 <= len(lines) else ():
        line.leave_out(markup.PAGE_HEADING, "It may be an entry.", usable=True)


def join_wrapped(lines: list[Line], columns: Columns) -> None:
    """Adds the text of each wrapped line to the line that it continues, which becomes its parent."""
    continuations = _Continuations(lines, columns)
    texts: dict[Line, list[str]] = {}
    head: Line | None = None
    above, after_a_page = "", False
    for line in lines:
        if line.role:
            after_a_page = line.role in markup.OF_A_PAGE
            head = head if after_a_page else None
            continue
        stands_alone = line.used or line.heading or line.depth[1] or line.surely_cells
        touches = after_a_page or not line.after_a_gap
        answer = continuations.continues(line, above, head) if head and touches and not stands_alone else "no"
        if head and answer != "no":
            line.parent, line.role, line.usable = head, f"Continues line {head.number}", True
            line.warning = "It may be a line of its own." if answer == "perhaps" else ""
            texts[head] += [] if line.skipped else [line.text]
        else:
            head = None if line.heading or line.surely_cells else line
            texts[line] = [line.text]
        above, after_a_page = line.text, False
    for line, parts in texts.items():
        if len(parts) > 1:
            line.text, line.cells = _joined(parts), []


class _Continuations:
    def __init__(self, lines: list[Line], columns: Columns) -> None:
        self.columns = columns
        starts = [line.text[0] for line in lines if not line.role and all(phrases.split(line.text))]
        self._is_in_lower_case = sum(map(str.islower, starts)) * 2 > len(starts)
        self._is_a_chat = any(line.role == markup.CHAT_STAMP for line in lines)

    def continues(self, line: Line, above: str, head: Line) -> Answer:
        text = line.text
        name, rest = phrases.split(text)
        starts_low = text[0].islower() and not self._is_in_lower_case
        is_a_title = not starts_low and not rest and self.columns.list_titled(name)
        if self._is_a_bare_name(above, head) or phrases.is_chatter(text) or is_a_title:
            return "no"
        bracket = name.partition("(")[2].partition(")")[0]
        says_more = rest or line.is_announced or self.columns.values_in(bracket)
        is_entry = bool(says_more) and phrases.is_name(name)
        is_entry |= phrases.ends_a_sentence(above) and len(row_in(text, self.columns)) > 1 and not rest
        if text.startswith("(") or (phrases.dangles(above) and (starts_low or not is_entry)):
            return "yes"
        if self._is_a_chat:
            return "no"
        if phrases.dangles(above) and above[-1].isalpha() and not name.endswith(")"):
            return "perhaps"
        if starts_low and not phrases.ends_a_sentence(above):
            return "perhaps" if is_entry or len(above) < _FULL_LINE / 2 else "yes"
        if is_entry or phrases.is_about_the_list(text):
            return "no"
        if self.columns.list_id == "groups" and phrases.is_list(name):
            return self._continues_a_list(text, above, head)
        return self._continues_a_description(line, above, head)

    def _is_a_bare_name(self, above: str, head: Line) -> bool:
        if above != head.text or phrases.split(above)[1] or "," in above or phrases.dangles(above):
            return False
        return phrases.is_name(above.removesuffix(":"))

    def _continues_a_list(self, text: str, above: str, head: Line) -> Answer:
        """With no comma between the two lines, the break fell inside a skill's name."""
        if len(above) < _FULL_LINE or "," not in above or phrases.ends_a_sentence(above):
            return "no"
        halves = (above.rpartition(",")[2], text.partition(",")[0])
        if self.columns.knows("skills", " ".join(halves)):
            return "yes"
        is_whole = any(self.columns.knows("skills", half) for half in halves)
        return "perhaps" if not is_whole and ("," in text or ":" in head.text[:100]) else "no"

    def _continues_a_description(self, line: Line, above: str, head: Line) -> Answer:
        is_name, is_full = phrases.is_name(line.text), len(above) >= _FULL_LINE
        if line.depth[0] > head.depth[0] and (is_full or not is_name):
            return "yes"
        if not is_full:
            return "no"
        is_a_last_word = phrases.ends_a_sentence(line.text) and not phrases.ends_a_sentence(above)
        return "perhaps" if is_a_last_word or not is_name else "no"


def _joined(texts: list[str]) -> str:
    pieces = [texts[0]]
    for text in texts[1:]:
        if not (pieces[-1].endswith("-") and pieces[-1][-2:-1].isalpha()):
            pieces.append(" ")
        elif text[0].islower():
            pieces[-1] = pieces[-1][:-1]
        pieces.append(text)
    return "".join(pieces)
