"""A GM's changes to a campaign's lists: saving an entry, deleting one, and pasting many."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import wraps
from types import MappingProxyType
from typing import Annotated, Any, Generic

from secondwind.core.mechanic import amendment
from secondwind.core.record import Limit, Name
from secondwind.core.refusal import Refusal
from secondwind.core.registry import keeps_annotations
from secondwind.core.rule_set import E, Origin
from secondwind.mechanics.catalogue.columns import Names, Prerequisite, Reference, Row, names_in
from secondwind.mechanics.catalogue.lists import ALSO_IN, BadReference, CatalogueRules, Draft, EntryList, R
from secondwind.mechanics.catalogue.pasting.lines import Line

MOST_ENTRIES = 10_000
MOST_VALUES = 85_000
MOST_LETTERS = 2_000_000
ListText = Annotated[str, Limit(0, 1_000_000)]


@amendment
def save_entry(rules: R, list_id: Name, row: Row, entry: Name = "", origin: Origin | None = None) -> R:
    """Change the entry with this id or, with none, add one. It keeps its origin unless given another."""
    target = rules.list_called(list_id)
    twin = rules.entry(list_id, "", row.get("name", ""))
    if twin and twin.id != entry:
        raise Refusal(f"{twin.name} is in this list already.")
    old = twin or (rules.entry(list_id, entry) if entry else None)
    if target.fixed and not old:
        raise Refusal(target.fixed)
    origin = origin or (old.origin if old else "campaign")
    # An entry that the GM's row adds to another list is neither our starter content nor our ruling.
    draft = Draft(rules, "rulebook" if origin == "rulebook" else "campaign")
    target.save(draft, row, old, origin)
    return _within_limits(draft.applied_to(rules))


@amendment
def remove_entry(rules: R, list_id: Name, entry: Name) -> R:
    target = rules.list_called(list_id)
    if target.fixed:
        raise Refusal(target.fixed)
    if entry in rules.required_ids(list_id):
        raise Refusal("The rules lean on that entry. It can be renamed, but not deleted.")
    after: R = target.keep_only(rules, {each.id for each in rules.entries(list_id)} - {entry}, rules)
    return after


@dataclass(frozen=True)
class Outcome(Generic[R]):
    """With a `refusal`, the `rules` are as they were."""

    rules: R
    lines: list[Line]
    skipped_columns: list[str]
    # By id, why Replace keeps an entry that was not pasted.
    spared: dict[str, str]
    refusal: str = ""


@keeps_annotations
def try_paste(
    rules: R,
    list_id: Name,
    text: ListText = "",
    origin: Origin = "campaign",
    *,
    replacing: bool = False,
    corrected: Mapping[str, ListText] = MappingProxyType({}),
    skipped: tuple[Name, ...] = (),
    used: tuple[Name, ...] = (),
) -> Outcome[R]:
    """A known name updates its entry and keeps its id. `replacing` drops the entries that are not pasted.

    The GM has the last word: by its key, a line may be `corrected`, `skipped`, or `used` as an entry.
    """
    # Imported here, as their patterns would otherwise be compiled at a first start and kept in the snapshot.
    from secondwind.mechanics.catalogue.pasting.cells import lines_in
    from secondwind.mechanics.catalogue.pasting.reader import Reader

    target = rules.list_called(list_id)
    reader = target.reader(rules) or Reader(rules, list_id)
    lines = lines_in(text, reader.columns, corrected, set(skipped), set(used))
    outcome = Outcome(rules, lines, reader.read(lines), {})
    draft = Draft(rules, origin)
    pasted = _save_lines(draft, list_id, lines)
    try:
        if not pasted:
            raise Refusal("No line gives an entry yet." if lines else "Paste or type a list first.")
        after = draft.applied_to(rules)
        if origin == "campaign":
            after = _with_old_origins(rules, after, list_id)
        for key, warning in target.warnings(after).items():
            (pasted.get(key) or next(iter(pasted.values()))).warn(warning)
        if replacing:
            needed = _needed(after, list_id, pasted)
            after = target.keep_only(after, {*pasted, *needed}, rules)
            spared = {each.id: needed[each.id] for each in after.entries(list_id) if each.id not in pasted}
            outcome = replace(outcome, spared=spared)
        return replace(outcome, rules=_within_limits(after))
    except Refusal as refusal:
        return replace(outcome, spared={}, refusal=str(refusal))


@amendment
@wraps(try_paste, assigned=())
def paste(rules: R, *arguments: Any, **keywords: Any) -> R:
    """Does what `try_paste` shows. `wraps` lends it that signature, by which a form is read."""
    outcome = try_paste(rules, *arguments, **keywords)
    if outcome.refusal:
        raise Refusal(outcome.refusal)
    return outcome.rules


def _save_lines(draft: Draft, list_id: str, lines: list[Line]) -> dict[str, Line]:
    """Saves each line that can be saved, and gives the first line of each entry by the entry's id."""
    pasted: dict[str, Line] = {}
    for line in lines:
        try:
            for on, row in line.rows:
                draft.lists[on].fields(row)
        except Refusal as refusal:
            line.leave_out("Cannot be read", str(refusal))
        if line.parent and line.parent.left_out and not line.left_out:
            line.leave_out(f"Goes with line {line.parent.number}", usable=line.usable)
        if line.left_out:
            continue
        for on, row in line.rows:
            if on != list_id:
                # A skill's details, from the list of its group. They are no reason to change its origin.
                skill = draft.find_or_add(on, row["name"])
                draft.lists[on].save(draft, row, skill, skill.origin)
                continue
            new_groups = [name for name in names_in(row.get("groups", "")) if not draft.named("groups", name)]
            if not (entry := _saved(draft, draft.lists[on], row, line)):
                continue
            first = pasted.setdefault(entry.id, line)
            if list_id == "groups" and first is not line and "skills" in row:
                line.saved += [("skills", draft.find_or_add("skills", n).id) for n in names_in(row["skills"])]
                continue
            line.saved.append((on, entry.id))
            if first is not line and list_id != "groups" and row.keys() - {"name", "groups", ALSO_IN}:
                line.warn(f"Line {first.number} has the same name. They make one entry.")
            elif new_groups and not line.under_headings:
                line.warn(f"This makes a new group, {new_groups[0]}.")
    return pasted


def _saved(draft: Draft, target: EntryList[Any, E], row: Row, line: Line) -> E | None:
    try:
        return target.save(draft, row)
    except BadReference as refusal:
        keys = [key for key, _ in target.links(Reference)]
        line.warning = f"{refusal} The line is read without its {' or '.join(keys)}."
        return target.save(draft, {key: cell for key, cell in row.items() if key not in keys})
    except Refusal as refusal:
        line.warning = str(refusal)
        # Another name on the line may have been saved.
        if len(line.rows) == 1:
            line.leave_out("Cannot be used")
        else:
            line.role = "Several names"
        return None


def _with_old_origins(before: CatalogueRules, after: R, list_id: str) -> R:
    """An entry that is pasted just as it stands has not become a house rule."""
    old = {each.id: each for each in before.entries(list_id)}
    entries = tuple(
        was if (was := old.get(each.id)) and replace(each, origin=was.origin) == was else each
        for each in after.entries(list_id)
    )
    return after.copy_with(**{list_id: entries})


def _needed(rules: CatalogueRules, list_id: str, pasted: Mapping[str, Line]) -> dict[str, str]:
    """By id, why an entry must stay even if it was not pasted."""
    needed = {key: link.protects for link, key in rules.listings(list_id) if link.protects}
    needed |= dict.fromkeys(rules.required_ids(list_id), "the rules lean on them")
    for field, link in rules.lists[list_id].links(Prerequisite):
        needs = {each.id: getattr(each, field) for each in rules.entries(list_id) if link.to == list_id}
        for key in (*pasted, *needed):
            while (key := needs.get(key, "")) and key not in needed:
                needed[key] = link.protects
    return needed


def _within_limits(rules: R) -> R:
    """A campaign's file, and each of its characters' files, must stay within what the importer reads."""
    values = letters = 0
    for list_id, each in rules.lists.items():
        entries = rules.entries(list_id)
        if (length := len(entries)) > MOST_ENTRIES:
            raise Refusal(f"{each.title} would have {length:,} entries, and a list holds {MOST_ENTRIES:,}.")
        letters += sum(len(getattr(entry, key)) for key, _ in each.links(Reference) for entry in entries)
        entries += rules.deleted(list_id)
        # An entry's brackets, and those of its lists of ids, weigh as much in a file as a value does.
        values += len(entries) * (len(fields(each.entry)) + 1)
        letters += sum(len(entry.name) + len(entry.id) + len(entry.note) for entry in entries)
        for ids in (getattr(entry, key) for key, _ in each.links(Names) for entry in entries):
            values += len(ids) + 2
            letters += sum(map(len, ids))
    if values > MOST_VALUES or letters > MOST_LETTERS:
        raise Refusal("The campaign would be too large to send to its players. Shorten one of its lists.")
    return rules
