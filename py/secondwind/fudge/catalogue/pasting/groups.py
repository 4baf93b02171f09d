"""A list of skill groups, where a line may be a group, or skills of the group above it."""

import re
from functools import cached_property

from secondwind.core.record import slug
from secondwind.mechanics.catalogue.columns import STAR, unstarred
from secondwind.mechanics.catalogue.lists import ALSO_IN
from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.lines import PROSE, Line
from secondwind.mechanics.catalogue.pasting.plain_lines import row_in, row_without_punctuation
from secondwind.mechanics.catalogue.pasting.reader import Reader

_BRACKETED = re.compile(
    r"(?P<name>[^*(]++)(?P<star>\*?) ?\((?P<also>also(?: in| under)?:? |see )?(?P<inside>[^()]++)\) ?\*?"
)
_SKILL_ENDINGS = ("ing", "craft", "lore", "ry", "ship")


class GroupReader(Reader):
    # The group whose skills may follow on lines of their own, and the last such line.
    _open: Line | None = None
    _last_skill: Line | None = None
    _open_is_marked = False
    # A table with a group at the top of each column.
    _across: tuple[str, ...] = ()

    def finish(self) -> None:
        self._read_listed_skills()
        rows = [(line, row) for line in self.lines for list_id, row in line.rows if list_id == "groups"]
        with_skills = {slug(row["name"]) for _, row in rows if row.get("skills")}
        for line, row in rows:
            if slug(row["name"]) in with_skills or self.columns.knows("groups", row["name"]) or line.used:
                continue
            is_a_title = line.heading or line is rows[0][0] or self.columns.list_titled(line.text)
            if is_a_title and len(row) == 1 and with_skills and len(line.rows) == 1:
                line.leave_out("A heading", "It may be a group with no skills.", usable=True)
            else:
                line.warn("It has no skills. If they are below it, end it with a colon.")

    def is_a_row(self, line: Line) -> bool:
        if self._is_beneath_a_group(line) and line.delimiter in (",", ";"):
            return False
        return super().is_a_row(line) or bool(self._across and line.surely_cells)

    def _is_beneath_a_group(self, line: Line) -> bool:
        return bool(self._open) and not self.tables.keys and not any(map(self.columns.value_in, line.cells))

    def read_cells(self, line: Line) -> None:
        filled = [cell for cell in line.cells if cell]
        with_commas = (cell for cell in filled[1:] if "," in cell)
        if self.tables.keys:
            self._read_row(line)
        elif len(filled) > 1 and all(map(self._is_called_a_group, filled)):
            self._across = tuple(map(self.group_named, line.cells))
            line.rows = [("groups", {"name": name}) for name in self._across if name]
        elif self._across:
            pairs = zip(self._across, line.cells, strict=False)
            line.rows = [("groups", {"name": name, "skills": cell}) for name, cell in pairs if cell]
        elif self._is_beneath_a_group(line) and not any(map(phrases.is_list, with_commas)):
            are_names = all(map(phrases.is_titled, filled))
            self._list(line, ", ".join(filled) if are_names else f"{filled[0]}: {' '.join(filled[1:])}")
        else:
            self._read_row(line)

    def _read_row(self, line: Line) -> None:
        row = self.tables.row_of(line)
        skills = phrases.items(row.get("skills", ""))
        has_a_row_each = any(each.lower() in ("skill", "skill name") for each in self.tables.headings)
        starred = self.columns.rules.lists["skills"].starred
        of_the_skill = (starred, "note") if has_a_row_each and len(skills) == 1 else (starred,)
        details = {key: row.pop(key) for key in of_the_skill if key in row}
        if "name" not in row and self._open:
            row["name"], line.parent = self._open.rows[0][1]["name"], self._open
        else:
            self._open = None
        name = row.get("name", "")
        for group in (phrases.items(name) if len(skills) == 1 else []) or [name]:
            self._group(line, row | {"name": group})
        line.rows += [("skills", {"name": skill, **details}) for skill in skills if details]

    def read_text(self, line: Line) -> None:
        row = row_in(line.text, self.columns)
        name, rest = phrases.split(line.text)
        if "default" in row["name"].lower():
            row |= row_without_punctuation(row["name"], self.columns)
        is_known = self.columns.knows("groups", name)
        is_list = len(phrases.items(name)) > 1 and phrases.is_list(name) and not is_known
        if not rest and self._open and (default := self.columns.value_in(name.strip("()"))):
            self.add_to_last(line, default)
        elif not (line.used or rest or is_known) and self.columns.is_any_title(name):
            line.leave_out("A heading", usable=True)
        elif not (line.used or phrases.items(name)):
            line.leave_out("No name", usable=True)
        elif not (line.used or is_list or is_known) and self._is_prose(line, row):
            self.leave_out_prose(line)
        elif is_list and (self._open or (self.last and not line.after_a_gap)):
            self._open = self._open or self.last
            self._list(line, line.text)
        elif is_list:
            line.leave_out("Names with no group", "Put the group's name and a colon before them.")
        elif self._open and not self._starts_a_group(line, row, self._open):
            self._list(line, line.text)
        else:
            self._group(line, row)
            self.tables.end()
            self._last_skill, self._across = None, ()
            self._open_is_marked = self._is_marked_as_a_group(line, row)
            self._open = line if "skills" not in row and self._has_skills_below(line, row) else None

    def _is_prose(self, line: Line, row: dict[str, str]) -> bool:
        if len(row) > 1:
            return not phrases.is_name(row["name"])
        return not phrases.is_name(phrases.split(line.text)[0]) or self.is_a_remark(line)

    def add_to_last(self, line: Line, cells: dict[str, str]) -> None:
        super().add_to_last(line, cells)
        self._open = None if "skills" in cells else self._open

    def _is_called_a_group(self, name: str) -> bool:
        is_known = self.columns.knows("groups", name) and not self.columns.knows("skills", name)
        return is_known or self.columns.list_titled(name) == "skills" or name.lower().endswith(" group")

    def _is_marked_as_a_group(self, line: Line, row: dict[str, str]) -> bool:
        return line.is_announced or "default" in row or self._is_called_a_group(row["name"])

    def _has_skills_below(self, line: Line, row: dict[str, str]) -> bool:
        below = self.below.get(line)
        if below is None or self._is_marked_as_a_group(line, row) or self._has_a_list_below(line):
            return True
        if below.depth < line.depth:
            return False
        if self._is_in_blocks and not below.after_a_gap:
            return True
        # Names alone, with nothing in their layout to tell groups from skills.
        following = (below, self.below.get(below, below))
        if self._is_like_a_skill(line) or not any(map(self._is_like_a_skill, following)):
            return False
        line.warning = "Taken for the group of the skills below it."
        return True

    def _is_like_a_skill(self, line: Line) -> bool:
        name = phrases.split(line.text)[0].rstrip("* ")
        is_known = self.columns.knows("skills", name)
        return is_known or (name.lower().endswith(_SKILL_ENDINGS) and not self.columns.knows("groups", name))

    def _has_a_list_below(self, line: Line) -> bool:
        if (below := self.below.get(line)) is None:
            return False
        name, rest = phrases.split(below.text)
        if rest and self.columns.key_of(name) in ("skills", "default"):
            return True
        if below.depth > line.depth:
            return phrases.is_name(name) or phrases.is_list(name)
        return len(phrases.items(name)) > 1 and phrases.is_list(name)

    @cached_property
    def _is_in_blocks(self) -> bool:
        """Blank lines divide the groups, and not every line from the next."""
        gaps = sum(line.after_a_gap for line in self.below.values())
        return 0 < gaps * 2 <= len(self.below)

    def _starts_a_group(self, line: Line, row: dict[str, str], group: Line) -> bool:
        skill, skills = self._last_skill, phrases.items(row.get("skills", ""))
        has_skills = bool(skills) and all(map(phrases.is_titled, skills))
        if "default" in row or (has_skills and len(skills) > 1):
            return True
        if line.heading > group.heading > 0:
            return self._is_called_a_group(row["name"]) or self.has_names_below(line)
        if line.depth > group.depth and not line.heading:
            # The open line was only a title, if the first line indented under it has a list of its own.
            return skill is None and len(row) == 1 and self._has_a_list_below(line)
        if has_skills or self._is_marked_as_a_group(line, row) or (skill and line.depth < skill.depth):
            return True
        # Where groups are marked in some other way, a blank line may be no more than a page's end.
        if len(row) > 1 or skill is None or self._open_is_marked:
            return False
        starts_a_block = line.after_a_gap and self._is_in_blocks and line in self.below
        return starts_a_block or self._has_a_list_below(line)

    def _group(self, line: Line, row: dict[str, str]) -> None:
        line.rows.append(("groups", row | {"name": self.group_named(row["name"])}))
        self.last = line

    def _list(self, line: Line, text: str) -> None:
        """Skills of the open group, or one skill with its description."""
        assert self._open
        names, note = phrases.split(text)
        line.parent, self._last_skill = self._open, line
        line.rows.append(("groups", {"name": self._open.rows[0][1]["name"], "skills": names}))
        if note and len(skills := phrases.items(names)) == 1:
            line.rows.append(("skills", {"name": skills[0], "note": note}))
        elif note:
            line.warning = "What follows the names is skipped."

    def _read_listed_skills(self) -> None:
        """Rewrites each row's skills as a form has them, and adds a row for each cross-reference."""
        groups = [row["name"] for line in self.lines for list_id, row in line.rows if list_id == "groups"]
        # A cross-reference may call "Scouting/Outdoor" by either of its names.
        pasted = {slug(part): name for name in groups for part in name.split("/")}
        pasted |= {slug(name): name for name in groups}
        starred_for = self.columns.rules.STARRED_FOR
        restricted = re.compile(rf"\*? ?\({starred_for}[ -]only\)", re.IGNORECASE)
        notes = (line.source.lower() for line in self.lines if line.role in (markup.FOOTNOTE, PROSE))
        of_stars = (note for note in notes if "*" in note or "asterisk" in note)
        stars_are_for_groups = any("group" in note and not re.search(starred_for, note) for note in of_stars)

        def read(line: Line, item: str) -> str:
            if restricted.search(item):
                return restricted.sub("", item).strip() + STAR
            found = None if self.columns.knows("skills", item) else _BRACKETED.fullmatch(item)
            # "Punting * (River)" says that the skill is in that group too.
            if found and (found["star"] or found["also"]) and self.columns.are_groups(found["inside"]):
                for group in map(self.group_named, phrases.items(found["inside"])):
                    if slug(group) in pasted or self.columns.knows("groups", group):
                        row = {"name": found["name"].strip(), ALSO_IN: pasted.get(slug(group), group)}
                        line.rows.append(("skills", row))
                    else:
                        line.warn(f"“{group}” is taken for another group, which is not here.")
                return found["name"].strip()
            if found and found["star"]:
                item = f"{found['name'].strip()} ({found['inside']}){STAR}"
            return unstarred(item) if stars_are_for_groups else item

        for line in self.lines:
            rows, names = list(line.rows), dict[str, str]()
            for list_id, row in rows:
                if "skills" in row:
                    listed = {item: read(line, item) for item in self._items(line, row.pop("skills"))}
                    row |= {"skills": ", ".join(listed.values())} if listed else {}
                    names |= listed
                elif list_id == "skills":
                    row["name"] = names.get(row["name"], row["name"])

    def _items(self, line: Line, cell: str) -> list[str]:
        names = phrases.items(cell)
        if odd := next((name for name in names if not phrases.is_name(name)), ""):
            line.warn(f"“{odd[:60]}” may be no skill.")
        if len(names) < 2 or line.surely_cells or ", and " in cell or self.columns.knows("skills", names[-1]):
            return names
        last, joint, other = names[-1].partition(" and ")
        if not joint or "(" in last:
            return names
        line.warn(f"“{names[-1]}” is taken for two skills. For one, write “&”.")
        return [*names[:-1], last, other]
