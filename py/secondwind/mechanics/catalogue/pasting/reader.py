"""What each line of a list is: an entry, a part of the one above, a heading, or prose."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from secondwind.mechanics.catalogue.columns import Names, Prerequisite, names_in
from secondwind.mechanics.catalogue.lists import ALSO_IN, CatalogueRules
from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import Columns
from secondwind.mechanics.catalogue.pasting.lines import PROSE, Line
from secondwind.mechanics.catalogue.pasting.page_breaks import join_wrapped, leave_out_page_headings
from secondwind.mechanics.catalogue.pasting.plain_lines import row_in, row_without_punctuation
from secondwind.mechanics.catalogue.pasting.tables import Tables

_DIGITS = "0123456789"
# In characters. Each line beneath an entry copies the skills before it, which must not go on for ever.
_LONGEST_SKILLS = 2000


class Reader:
    """Fills in the lines. Whatever it guesses, it marks with a warning."""

    columns_class = Columns

    def __init__(self, rules: CatalogueRules, list_id: str) -> None:
        self.list_id, self.list = list_id, rules.lists[list_id]
        self.columns = self.columns_class(rules, list_id)
        self.tables = Tables(self.columns)
        self.lines: list[Line] = []
        # The last line that gave an entry.
        self.last: Line | None = None
        self.below: dict[Line, Line] = {}
        self._above: Line | None = None
        # What the last heading says of the entries below it, or the other list that it announces.
        self._from_heading: dict[str, str] = {}
        self._other_list: str | None = None
        self._descriptions_are_below = False

    def read(self, lines: list[Line]) -> list[str]:
        self.lines = lines
        leave_out_page_headings(self.lines, self.columns)
        for line in self.lines:
            if line.used and line.usable:
                line.role, line.warning, line.dropped = "", "", False
        join_wrapped(self.lines, self.columns)
        self.tables.leave_out_titles([line for line in self.lines if not line.role])
        lines = [line for line in self.lines if not line.role]
        self.below = dict(pairwise(lines))
        for line in lines:
            if self.tables.are_headings(line):
                self._start_a_table(line)
            elif self.is_a_row(line):
                self.read_cells(line)
            elif line.used or not self._read_as_labelled(line):
                self.read_text(line)
            self._above = line
        self.finish()
        return list(self.tables.skipped_columns)

    def finish(self) -> None:
        needed = {key: column.if_missing for key, column in self.list.columns.items() if column.if_missing}
        for line in self.lines:
            for _, row in line.rows:
                missing = [warning for key, warning in needed.items() if key not in row]
                if missing and not self.columns.knows(self.list_id, row.get("name", "")):
                    line.warn(missing[0])

    def is_a_row(self, line: Line) -> bool:
        return self.tables.is_a_row(line)

    def list_titled(self, text: str) -> str | None:
        return self.columns.list_titled(text)

    def _start_a_table(self, line: Line) -> None:
        self.tables.start(line)
        if "name" in self.tables.keys and self.last:
            heading = line.cells[self.tables.keys.index("name")]
            self._note_title(self.list_titled(heading.rstrip("sS") + "s"))

    def read_cells(self, line: Line) -> None:
        row = self.tables.row_of(line)
        other = self.list.opposite
        if not line.used and row.get("name", "").lower() in ("total", "totals"):
            line.leave_out("A table's total", usable=True)
        elif not line.used and other and other in map(str.title, line.cells):
            line.leave_out(f"A {other}", "It seems to be for the other list.", usable=True)
        else:
            self.add_rows(line, row)

    def _read_as_labelled(self, line: Line) -> bool:
        """ "Cost: 2", on a line of its own below the name."""
        label, cell = phrases.split(line.text)
        key = self.columns.key_of(label) if cell and not label.endswith(")") else ""
        if key == "name":
            is_a_name = phrases.is_name(phrases.split(cell)[0]) and not self.columns.value_in(cell)
            if is_a_name and label.lower() != "title":
                line.text, line.heading = cell, markup.BOLD_HEADING if self.list_id == "groups" else 0
            return False
        if not self.last or key not in self.list.columns or self.columns.knows(self.list_id, label):
            return False
        # "Cost: a heavy debt" is an entry, though a column has that name.
        is_free_text = key == "note" or isinstance(self.list.columns[key], Names | Prerequisite)
        if not (is_free_text or self.columns.fits(key, cell) or self.columns.value_in(cell)):
            return False
        # "Note:" is as likely to be about the whole list.
        if key == "note" and (key in self.last.rows[0][1] or not phrases.is_name(label)):
            return False
        self.add_to_last(line, self.columns.read_under(key, cell))
        return True

    def add_to_last(self, line: Line, cells: dict[str, str]) -> None:
        assert self.last
        line.parent, line.role, line.usable = self.last, f"Adds to line {self.last.number}", True
        if not line.skipped:
            self.last.rows[0][1].update(cells)

    def read_text(self, line: Line) -> None:
        row = row_in(line.text, self.columns)
        name = row["name"]
        is_known = self.columns.knows(self.list_id, name) and not self.columns.is_any_title(name)
        if not (line.used or is_known) and self._is_a_group_with_its_skills(row):
            group = self.group_named(name)
            self.add_rows(line, *({"name": skill, ALSO_IN: group} for skill in phrases.items(row["note"])))
        elif not line.used and self._lists_skills_of_the_last(line):
            assert self.last
            skills = self.last.rows[0][1].get("skills", "")
            self.add_to_last(line, {"skills": f"{skills}, {line.text}"})
        else:
            self.read_row(line, row, surely=is_known)

    def read_row(self, line: Line, row: dict[str, str], *, surely: bool) -> None:
        """A line that is not `surely` an entry needs a value, or else a name that looks like one."""
        has_a_value = row.keys() - {"name", "note", "groups", "skills"}
        if line.used or surely or has_a_value or (len(row) > 1 and phrases.is_name(row["name"])):
            self.add_rows(line, row)
        elif len(row) > 1:
            self.leave_out_prose(line)
        else:
            self._read_bare_words(line, row["name"])

    def _is_a_group_with_its_skills(self, row: dict[str, str]) -> bool:
        if not self.columns.is_grouped or row.keys() != {"name", "note"} or not phrases.is_list(row["note"]):
            return False
        return self.columns.knows("groups", row["name"]) or self.columns.list_titled(row["name"]) == "skills"

    def _lists_skills_of_the_last(self, line: Line) -> bool:
        if self.list.after_colon != "skills" or not self.last or line.depth <= self.last.depth:
            return False
        row = self.last.rows[0][1]
        has_room = len(row.get("skills", "")) < _LONGEST_SKILLS
        has_a_value = any(column.recognisable for key, column in self.list.columns.items() if key in row)
        return has_room and (has_a_value or line.text[-1].isdigit()) and phrases.is_list(line.text)

    def _read_bare_words(self, line: Line, name: str) -> None:
        if self._is_a_heading(line, name):
            self._read_heading(line, name)
        elif self.is_a_remark(line):
            self.leave_out_prose(line)
        elif not self._is_numbered(line) and (row := row_without_punctuation(line.text, self.columns)):
            self.add_rows(line, row)
        elif len(phrases.items(name)) > 1 and phrases.is_list(name):
            line.warning = "Taken for several names."
            self.add_rows(line, *(row_in(each, self.columns) for each in phrases.items(line.text)))
        elif self._is_a_name_and_its_description(line):
            self.read_cells(line)
        elif self._describes_the_last(line):
            self._describe_the_last(line)
        elif phrases.is_name(line.text):
            line.warning = "Unlike the others, it is a name alone." if self._is_unlike_the_rest(line) else ""
            self.add_rows(line, {"name": name})
        else:
            self.leave_out_prose(line)

    def leave_out_prose(self, line: Line) -> None:
        line.leave_out(PROSE, "It reads like a sentence, and not like an entry.", usable=True)

    def is_a_remark(self, line: Line) -> bool:
        """It could be a name, but is unlike the other lines: "Looks good", "Last updated in May"."""
        if line.depth != (0, 0) or line.heading or phrases.is_titled(line.text) or "," in line.text:
            return False
        words = len(phrases.words_of(line.text))
        if self._is_a_chat:
            return words > 1 and not self.columns.knows("skills", line.text)
        is_after_a_bare_name = self.last is self._above and self._describes_the_last(line)
        is_odd = words > 2 and not self.list.lists_actions and self._is_unlike_the_rest(line)
        return is_odd and not is_after_a_bare_name

    @cached_property
    def _is_a_chat(self) -> bool:
        return any(line.role == markup.CHAT_STAMP for line in self.lines)

    def _is_unlike_the_rest(self, line: Line) -> bool:
        return not (line.depth[1] or line.surely_cells) and self._most_lines_say_more

    @cached_property
    def _most_lines_say_more(self) -> bool:
        lines = [line for line in self.lines if not line.role and not line.heading]
        fuller = sum(any((line.depth[1], line.surely_cells, phrases.split(line.text)[1])) for line in lines)
        return fuller > 1 and fuller * 2 >= len(lines)

    def _is_numbered(self, line: Line) -> bool:
        """ "Gift 1" and "Gift 2" are two names, and not one Gift at two prices."""
        return line.text[-1:].isdigit() and self._stems[line.text.rstrip(_DIGITS)] > 1

    @cached_property
    def _stems(self) -> Counter[str]:
        return Counter(line.text.rstrip(_DIGITS) for line in self.lines)

    def _is_a_name_and_its_description(self, line: Line) -> bool:
        """ "Punting, pushing a flat boat"."""
        if len(line.cells) < 2 or phrases.is_titled(line.text) or phrases.is_about_the_list(line.text):
            return False
        is_a_sentence = phrases.ends_a_sentence(line.text) and line.cells[1][:1].islower()
        return phrases.is_titled(line.cells[0]) and not is_a_sentence

    def _describes_the_last(self, line: Line) -> bool:
        last, above = self.last, self._above
        if not (last and above) or last not in (above, above.parent) or "note" in last.rows[0][1]:
            return False
        if phrases.is_about_the_list(line.text) or phrases.is_titled(line.text):
            return False
        if line.depth > last.depth or last.heading:
            return True
        return not phrases.is_name(line.text) and (self._descriptions_are_below or not line.after_a_gap)

    def _describe_the_last(self, line: Line) -> None:
        assert self.last
        if not (self._descriptions_are_below or self.last.heading or line.depth > self.last.depth):
            line.warning = "Taken for the description of the line above."
        self._descriptions_are_below = True
        cells = row_in(f"It: {line.text}", self.columns)
        del cells["name"]
        self.add_to_last(line, cells)

    def _is_a_heading(self, line: Line, name: str) -> bool:
        columns, below = self.columns, self.below.get(line)
        if not phrases.is_name(name):
            return bool(line.heading)
        # The letters of an index.
        if len(name) == 1 and name.isupper() and below and below.text.startswith(name) and below.text[1:]:
            return True
        if self.list_titled(name) or self.columns.is_any_title(name) or self._values_of_heading(name):
            return True
        if name and all(map(columns.key_of, name.split())) and (" " in name or not self.last):
            return True
        if self.columns.is_grouped and (columns.knows("groups", name) or self._heads_an_outline(line)):
            return True
        if below is None or not line.is_announced:
            return False
        return below.heading > line.heading > 0 or self.has_names_below(line)

    def _heads_an_outline(self, line: Line) -> bool:
        below = self.below.get(line)
        return below is not None and below.depth > line.depth and self._starts_with_a_name(below)

    def has_names_below(self, heading: Line) -> bool:
        """If only a description follows it, a heading is the name of an entry."""
        line = heading
        while line in self.below and not (line := self.below[line]).is_announced:
            if self._starts_with_a_name(line):
                return True
        return False

    def _starts_with_a_name(self, line: Line) -> bool:
        name, rest = phrases.split(line.text)
        is_labelled = bool(rest and self.columns.key_of(name))
        return line.surely_cells or (not is_labelled and (phrases.is_name(name) or phrases.is_list(name)))

    def _values_of_heading(self, heading: str) -> dict[str, str]:
        """ "Two-level Gifts" and "Magical actions" say something of every entry below them."""
        if not self.list.headings_give_values or heading[-1:].isdigit():
            return {}
        words = re.sub(r" (?:actions|activities|fatigue|scores|costs)$", "", heading, flags=re.IGNORECASE)
        value = self.columns.value_in(words) or self.columns.value_in(words.removesuffix("s"))
        return {} if self.list.after_colon in value else value

    def _read_heading(self, line: Line, name: str) -> None:
        titled, is_any_title = self.list_titled(name), self.columns.is_any_title(name)
        self._from_heading = self._values_of_heading(name)
        self._note_title(titled)
        if not line.surely_cells:
            self.tables.end()
        group = self.group_named(name)
        surely_a_group = titled == "skills" or self.columns.knows("groups", group)
        may_be_a_group = line.heading > 1 or self._heads_an_outline(line)
        is_a_group = phrases.is_name(name) and not is_any_title and (surely_a_group or may_be_a_group)
        if self.columns.is_grouped and is_a_group and not self._other_list:
            line.role, line.usable = f"The skills below are in {group}", True
            line.warning = "" if surely_a_group else "It may be a mere heading, and no group."
            self._from_heading = {} if line.skipped else {ALSO_IN: group}
        else:
            # A title that only this list's own reader knows is too particular to be an entry's name.
            is_particular = titled != self.columns.list_titled(name)
            is_sure = line.heading or is_any_title or is_particular or self._from_heading
            line.leave_out("A heading", "" if is_sure else "It may be an entry.", usable=True)

    def _note_title(self, list_id: str | None) -> None:
        """A list's only title may be "Gifts and Faults", so a title alone leaves no entry out."""
        if list_id == self.list_id:
            self._other_list = None
        elif {list_id, self.list_id} <= {"groups", "skills"}:
            return
        elif list_id and (self.last or self._has_its_own_title):
            self._other_list = list_id

    @cached_property
    def _has_its_own_title(self) -> bool:
        bare = (line.text for line in self.lines if not phrases.split(line.text)[1])
        return any(self.list_titled(text) == self.list_id for text in bare)

    def add_rows(self, line: Line, *rows: dict[str, str]) -> None:
        if self._other_list and not line.used:
            title = self.columns.rules.lists[self._other_list].title
            line.leave_out(f"Listed under {title}", "It seems to be for that list.", usable=True)
            return
        for row in rows:
            self.list.tidy_name(row)
            if "groups" in row:
                row["groups"] = ", ".join(map(self.group_named, phrases.items(row["groups"])))
            if "skills" in row:
                row["skills"] = ", ".join(phrases.items(row["skills"]))
            if self.columns.is_grouped and len(parts := names_in(row.get("name", ""))) == 2:
                row["name"] = f"{parts[0]} ({parts[1]})"
                line.warning = "A skill's name cannot hold a comma, so it has a bracket."
            line.rows.append((self.list_id, self._from_heading | row))
        self.last = line

    def group_named(self, title: str) -> str:
        rules, name = self.columns.rules, phrases.without_skills(title)
        known = rules.entry("groups", "", title) or rules.entry("groups", "", name)
        return known.name if known else name
