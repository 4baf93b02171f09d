"""One entry as a book or a person writes it: "Name (bracket): the rest. (bracket)"."""

import re
from itertools import islice

from secondwind.mechanics.catalogue.columns import STAR, OneOf
from secondwind.mechanics.catalogue.pasting import markup, phrases
from secondwind.mechanics.catalogue.pasting.columns import Columns

_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*+)[)\]]")
_LAST_BRACKET = re.compile(r" ?[(\[]([^()\[\]]*+)[)\]]\.?$")
_CLAUSE_END = re.compile(r"[.,;:] | [-–—|] |$")
# In a name, or in a value, where nothing but spaces divides them.
_MOST_WORDS = 6


def row_in(text: str, columns: Columns) -> dict[str, str]:
    head, rest = _head_and_rest(" ".join(text.split()), columns)
    row: dict[str, str] = {}
    if columns.list.may_lead and rest and (level := columns.value_in(head)):
        # The level comes first: "Good: Knight".
        row, (head, rest) = level, phrases.split(rest)
    # A skill's last bracket is its group, so the name's own is read after it.
    if columns.is_grouped:
        rest, head = _take_values(rest, columns, row), _take_brackets(head, columns, row)
    else:
        head, rest = _take_brackets(head, columns, row), _take_values(rest, columns, row)
    row["name"] = markup.plain(head.rstrip(".,; "))
    if rest := markup.plain(rest):
        row |= _the_rest(rest, columns, row)
    return row


def _head_and_rest(text: str, columns: Columns) -> tuple[str, str]:
    head, rest = phrases.split(text)
    # With no colon, the name may end at its bracket, or at a full stop: "Sea Legs. Never seasick."
    for found in _BRACKET.finditer(head[:300]):
        after = head[found.end() :].lstrip(". ")
        if after[:1].isalnum() and (columns.values_in(found[1]) or _are_groups(found[1], columns)):
            return head[: found.end()], text[found.end() :].lstrip(". ")
    name, stop, _ = head.partition(". ")
    if stop and len(name.rpartition(" ")[2]) > 2 and phrases.is_titled(name) and "(" not in name:
        return name, text[len(name) + 2 :]
    return head, rest


def _are_groups(text: str, columns: Columns) -> bool:
    return columns.is_grouped and columns.are_groups(text)


def _take_values(rest: str, columns: Columns, row: dict[str, str]) -> str:
    """Moves values at either end into `row`: "2 levels. Never seasick", or "Small boats. (Outdoor)"."""
    while (taken := _first_value(rest, columns)) and row.keys().isdisjoint(taken[0]):
        row |= taken[0]
        rest = taken[1]
    first, others = phrases.split(rest)
    names = phrases.items(first) if columns.is_grouped and not phrases.ends_a_sentence(first) else []
    if names and all(columns.knows("groups", name) for name in names):
        row["groups"], rest = first, others
    if (found := _BRACKET.match(rest)) and (value := columns.values_in(found[1])):
        row |= value
        rest = rest[found.end() :].lstrip(" .:-–—")
    if columns.list.after_colon == "skills":
        return rest
    if found := _LAST_BRACKET.search(rest):
        groups = {"groups": found[1]} if _are_groups(found[1], columns) else {}
        if (value := columns.values_in(found[1]) or groups) and row.keys().isdisjoint(value):
            row |= value
            rest = rest[: found.start()]
            # "3 (magic)" has a value left.
            row |= (value := columns.value_in(rest))
            return "" if value else rest
    before, stop, last = rest.rpartition(". ")
    if stop and " " in last and (value := columns.value_in(last)):
        row |= value
        return f"{before}."
    return rest


def _first_value(rest: str, columns: Columns) -> tuple[dict[str, str], str] | None:
    """The value and the text after it. With a label it spans two clauses: "Default: Fair - Punting"."""
    for end in islice(_CLAUSE_END.finditer(rest), 2):
        if value := columns.value_in(rest[: end.start()]):
            return value, rest[end.end() :]
    return None


def _take_brackets(head: str, columns: Columns, row: dict[str, str]) -> str:
    """A bracket that fits no column is part of the name."""

    def taken(found: re.Match[str]) -> str:
        value = columns.values_in(found[1])
        if not value and "groups" not in row:
            # Values may follow the groups: "(Lore, hard)".
            groups, _, last = found[1].rpartition(",")
            value = columns.value_in(last.strip())
            groups = groups if value else found[1]
            value = {"groups": groups, **value} if _are_groups(groups, columns) else {}
        row.update(value)
        is_a_footnote = found[0].endswith("]") and found[1].isdecimal()
        return "" if value or is_a_footnote else found[0]

    if columns.knows(columns.list_id, head):
        return head
    name = _BRACKET.sub(taken, head).strip()
    before, _, last = name.rpartition(", ")
    if before and (value := columns.value_in(last)):
        name = before
        row.update(value)
    return name if columns.is_grouped else name.rstrip(f"{STAR} ")


def _the_rest(rest: str, columns: Columns, row: dict[str, str]) -> dict[str, str]:
    key = columns.list.after_colon
    if key not in ("skills", "note", *row) and rest[0].isdigit():
        return {key: rest}
    if key != "skills":
        return {"note": rest}
    # A description may stand before the skills, or after them.
    before, label, skills = re.sub(r"(?i)\b(?:starting |free )?skills: ", "\n", rest).partition("\n")
    if label:
        return {"skills": skills} | ({"note": before.strip()} if before.strip() else {})
    first, stop, others = rest.partition(". ")
    if stop and phrases.is_list(first) and not phrases.is_list(others):
        return {"skills": first, "note": others}
    names = phrases.items(rest)
    if columns.list_id == "groups" and len(names) > 1 and not phrases.ends_a_sentence(rest):
        return {"skills": rest}
    is_list = phrases.is_list(rest) or sum(map(phrases.is_titled, names)) * 2 > len(names)
    return {"skills": rest} if is_list or re.search(r"\d\)?$", rest) else {"note": rest}


def row_without_punctuation(text: str, columns: Columns) -> dict[str, str]:
    """A row of a printed table whose cells are a single space apart: "Sprint 2 A short dash"."""
    words = text.split(" ")
    unsure = {key for key, c in columns.list.columns.items() if isinstance(c, OneOf) and c.everyday_words}
    for start in range(1, min(len(words), _MOST_WORDS)):
        for end in range(min(len(words), start + _MOST_WORDS), start, -1):
            value = columns.value_in(" ".join(words[start:end]))
            if not value or not unsure.isdisjoint(value):
                continue
            name, rest = " ".join(words[:start]).rstrip(","), " ".join(words[end:])
            more = columns.value_in(rest)
            if phrases.is_name(name) and (more or not rest[:1].islower()):
                return {"name": name, **value} | (more or ({"note": rest} if rest else {}))
    return {}
