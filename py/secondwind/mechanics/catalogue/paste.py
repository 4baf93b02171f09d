"""What a pasted list does to a catalogue, line by line. The preview and the amendment are this one run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated, Generic

from secondwind.core.record import Limit, Name
from secondwind.core.refusal import Refusal
from secondwind.core.registry import keeps_annotations
from secondwind.core.rule_set import Entry, Origin
from secondwind.mechanics.catalogue.columns import Prerequisite, Reference, Row, names_in
from secondwind.mechanics.catalogue.limits import within_limits
from secondwind.mechanics.catalogue.lists import ALSO_IN, AnyList, BadReference, CatalogueRules, Draft, R
from secondwind.mechanics.catalogue.pasting.lines import Line

ListText = Annotated[str, Limit(0, 1_000_000)]
LineKeys = tuple[Name, ...]
# A line's key -> the text to read in its place.
Corrections = Mapping[str, ListText]
NO_CORRECTIONS: Corrections = MappingProxyType({})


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
    corrected: Corrections = NO_CORRECTIONS,
    skipped: LineKeys = (),
    used: LineKeys = (),
) -> Outcome[R]:
    """A known name updates its entry and keeps its id. `replacing` drops the entries that are not pasted.

    The GM has the last word on each line: it may be `corrected`, `skipped`, or `used` as an entry of its own.
    """
    # Imported here, as their patterns would otherwise be compiled at a first start and kept in the snapshot.
    from secondwind.mechanics.catalogue.pasting.cells import lines_in
    from secondwind.mechanics.catalogue.pasting.markup import page_patterns
    from secondwind.mechanics.catalogue.pasting.reader import Reader

    target = rules.list_called(list_id)
    reader = target.reader(rules) or Reader(rules, list_id)
    patterns = page_patterns(rules.BOOK_TITLE, rules.STARRED_FOR)
    lines = lines_in(text, patterns, reader.are_headings, corrected, set(skipped), set(used))
    outcome = Outcome(rules, lines, reader.read(lines), {})
    draft = Draft(rules, origin)
    pasted = _save_lines(draft, rules.LISTS, list_id, lines)
    if not pasted:
        reason = "No line gives an entry yet." if lines else "Paste or type a list first."
        return replace(outcome, refusal=reason)
    try:
        after = draft.applied_to(rules)
        if origin == "campaign":
            after = _with_old_origins(rules, after, list_id)
        for key, warning in target.warnings(after).items():
            line = pasted.get(key) or next(iter(pasted.values()))
            line.warning = line.warning or warning
        if replacing:
            needed = _needed(after, list_id, pasted)
            after = target.keep_only(after, {*pasted, *needed}, rules)
            spared = {each.id: needed[each.id] for each in after.entries(list_id) if each.id not in pasted}
            outcome = replace(outcome, spared=spared)
        return replace(outcome, rules=within_limits(after))
    except Refusal as refusal:
        return replace(outcome, spared={}, refusal=str(refusal))


def _save_lines(
    draft: Draft, lists: Mapping[str, AnyList], list_id: str, lines: list[Line]
) -> dict[str, Line]:
    """Saves each line that can be saved, and gives the first line of each entry by the entry's id."""
    pasted: dict[str, Line] = {}
    for line in lines:
        try:
            for on, row in line.rows:
                lists[on].fields(row)
        except Refusal as refusal:
            line.leave_out("Cannot be read", str(refusal))
        if line.parent and line.parent.left_out and not line.left_out:
            line.leave_out(f"Goes with line {line.parent.number}", usable=line.usable)
        if line.skipped or line.left_out:
            continue
        for on, row in line.rows:
            if on != list_id:
                # A skill's details, from the list of its group. They are no reason to change its origin.
                skill = draft.find_or_add(on, row["name"])
                lists[on].save(draft, row, skill, skill.origin)
                continue
            new_groups = [name for name in names_in(row.get("groups", "")) if not draft.named("groups", name)]
            if not (entry := _saved(draft, lists[on], row, line)):
                continue
            first = pasted.setdefault(entry.id, line)
            if list_id == "groups" and first is not line and "skills" in row:
                line.saved += [("skills", draft.find_or_add("skills", n).id) for n in names_in(row["skills"])]
                continue
            line.saved.append((on, entry.id))
            if first is not line and list_id != "groups" and row.keys() - {"name", "groups", ALSO_IN}:
                line.warning = line.warning or f"Line {first.number} has the same name. They make one entry."
            elif new_groups and not line.under_headings:
                line.warning = line.warning or f"This makes a new group, {new_groups[0]}."
    return pasted


def _saved(draft: Draft, target: AnyList, row: Row, line: Line) -> Entry | None:
    entry: Entry | None = None
    try:
        entry = target.save(draft, row)
    except BadReference as refusal:
        keys = [key for key, _ in target.links(Reference)]
        line.warning = f"{refusal} The line is read without its {' or '.join(keys)}."
        entry = target.save(draft, {key: cell for key, cell in row.items() if key not in keys})
    except Refusal as refusal:
        line.warning = str(refusal)
        # Another name on the line may have been saved.
        if len(line.rows) == 1:
            line.leave_out("Cannot be used")
        else:
            line.role = "Several names"
    return entry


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
    needed |= dict.fromkeys(rules.REQUIRED_IDS.get(list_id, ()), "the rules lean on them")
    for field, link in rules.LISTS[list_id].links(Prerequisite):
        needs = {each.id: getattr(each, field) for each in rules.entries(list_id) if link.to == list_id}
        for key in (*pasted, *needed):
            while (key := needs.get(key, "")) and key not in needed:
                needed[key] = link.protects
    return needed
