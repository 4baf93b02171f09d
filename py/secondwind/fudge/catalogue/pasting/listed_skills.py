"""The skills in a group's list: where each name ends, and what its star or its bracket means."""

import re
from collections.abc import Callable

from secondwind.core.record import slug
from secondwind.mechanics.catalogue.columns import STAR, unstarred
from secondwind.mechanics.catalogue.lists import ALSO_IN
from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import Columns
from secondwind.mechanics.catalogue.pasting.lines import PROSE, Line

_BRACKETED = re.compile(
    r"(?P<name>[^*(]++)(?P<star>\*?) ?\((?P<also>also(?: in| under)?:? |see )?(?P<inside>[^()]++)\) ?\*?"
)


def read_listed_skills(lines: list[Line], columns: Columns, group_named: Callable[[str], str]) -> None:
    """Rewrites each row's skills as an entry's form has them, and adds a row for each cross-reference."""
    groups = [row["name"] for line in lines for list_id, row in line.rows if list_id == "groups"]
    # A cross-reference may call "Scouting/Outdoor" by either of its names.
    pasted = {slug(part): name for name in groups for part in name.split("/")}
    pasted |= {slug(name): name for name in groups}
    starred_for = columns.rules.STARRED_FOR
    restricted = re.compile(rf"\*? ?\({starred_for}[ -]only\)", re.IGNORECASE)
    stars_are_for_groups = any(_says_that_stars_are_for_groups(line, starred_for) for line in lines)

    def read(line: Line, item: str) -> str:
        if restricted.search(item):
            return restricted.sub("", item).strip() + STAR
        found = None if columns.knows("skills", item) else _BRACKETED.fullmatch(item)
        # "Punting * (River)" says that the skill is in that group too.
        if found and (found["star"] or found["also"]) and columns.are_groups(found["inside"]):
            for group in map(group_named, phrases.items(found["inside"])):
                if slug(group) in pasted or columns.knows("groups", group):
                    row = {"name": found["name"].strip(), ALSO_IN: pasted.get(slug(group), group)}
                    line.rows.append(("skills", row))
                else:
                    line.warning = line.warning or f"“{group}” is taken for another group, which is not here."
            return found["name"].strip()
        if found and found["star"]:
            item = f"{found['name'].strip()} ({found['inside']}){STAR}"
        return unstarred(item) if stars_are_for_groups else item

    for line in lines:
        rows, names = list(line.rows), dict[str, str]()
        for list_id, row in rows:
            if "skills" in row:
                listed = {item: read(line, item) for item in _items(line, row.pop("skills"), columns)}
                row |= {"skills": ", ".join(listed.values())} if listed else {}
                names |= listed
            elif list_id == "skills":
                row["name"] = names.get(row["name"], row["name"])


def _items(line: Line, cell: str, columns: Columns) -> list[str]:
    names = phrases.items(cell)
    if odd := next((name for name in names if not phrases.is_name(name)), ""):
        line.warning = line.warning or f"“{odd[:60]}” may be no skill."
    if len(names) < 2 or line.surely_cells or ", and " in cell or columns.knows("skills", names[-1]):
        return names
    last, joint, other = names[-1].partition(" and ")
    if not joint or "(" in last:
        return names
    line.warning = line.warning or f"“{names[-1]}” is taken for two skills. For one, write “&”."
    return [*names[:-1], last, other]


def _says_that_stars_are_for_groups(line: Line, starred_for: str) -> bool:
    note = line.source.lower() if line.role in (markup.FOOTNOTE, PROSE) else ""
    return ("*" in note or "asterisk" in note) and "group" in note and not re.search(starred_for, note)
