"""What a pasted list does to a catalogue, line by line. The preview and the amendment are this one run."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated, Any

from secondwind.core.record import Limit, Name
from secondwind.core.refusal import Refusal
from secondwind.core.registry import takes_a_form
from secondwind.core.rule_set import Entry, Origin
from secondwind.games.deryni.catalogue.draft import ALSO_IN, Draft, WrongSkill, keeping, within_limits
from secondwind.games.deryni.catalogue.entries import ARMS, DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import Row, fields_in, names_in
from secondwind.games.deryni.catalogue.pasting.lines import Line
from secondwind.games.deryni.catalogue.wound_table import out_of_reach

ListText = Annotated[str, Limit(0, 1_000_000)]
LineKeys = tuple[Name, ...]
# A line's key -> the text to read in its place.
Mends = Mapping[str, ListText]
NO_MENDS: Mends = MappingProxyType({})


@dataclass(frozen=True)
class Outcome:
    """With a `refusal`, the `rules` are as they were."""

    rules: DeryniRules
    lines: list[Line]
    skipped_columns: list[str]
    # The ids that Replace leaves although they were not pasted.
    spared: list[str]
    refusal: str = ""


@takes_a_form
def try_paste(
    rules: DeryniRules,
    shelf: Shelf,
    text: ListText = "",
    origin: Origin = "campaign",
    *,
    replacing: bool = False,
    mended: Mends = NO_MENDS,
    skipped: LineKeys = (),
    used: LineKeys = (),
) -> Outcome:
    """A known name updates its entry and keeps its id. `replacing` drops the entries that are not pasted.

    The GM has the last word on each line: it may be `mended`, `skipped`, or `used` as an entry of its own.
    """
    # Imported here, as their patterns would otherwise be compiled at a first start and kept in the snapshot.
    from secondwind.games.deryni.catalogue.pasting.arms import ArmsReader
    from secondwind.games.deryni.catalogue.pasting.arms_columns import ArmsColumns
    from secondwind.games.deryni.catalogue.pasting.columns import Columns
    from secondwind.games.deryni.catalogue.pasting.cutting import lines_in
    from secondwind.games.deryni.catalogue.pasting.groups import GroupReader
    from secondwind.games.deryni.catalogue.pasting.reader import Reader

    columns = (ArmsColumns if shelf in ARMS else Columns)(rules, shelf)
    lines = lines_in(text, columns.are_headings, mended, set(skipped), set(used))
    reader = (ArmsReader if shelf in ARMS else GroupReader if shelf == "groups" else Reader)(columns, lines)
    reader.read()
    draft = Draft(rules, origin)
    pasted = _take(draft, shelf, lines)
    outcome = Outcome(rules, lines, list(reader.tables.skipped_columns), [])
    if not pasted:
        reason = "No line gives an entry yet." if lines else "Paste or type a list first."
        return replace(outcome, refusal=reason)
    try:
        after = draft.finished()
        if origin == "campaign":
            after = _crediting(rules, after, shelf)
        if shelf == "wounds":
            _doubt_wounds_out_of_reach(after, pasted)
        if replacing:
            kept = _with_what_is_needed(after, shelf, pasted)
            after = keeping(after, shelf, kept, rules.groups)
            outcome = replace(outcome, spared=[e.id for e in after.shelf(shelf) if e.id not in pasted])
        return replace(outcome, rules=within_limits(after))
    except Refusal as refusal:
        return replace(outcome, spared=[], refusal=str(refusal))


def _take(draft: Draft, shelf: Shelf, lines: list[Line]) -> dict[str, Line]:
    """Saves each line that can be saved, and gives the first line of each entry by the entry's id."""
    pasted: dict[str, Line] = {}
    for line in lines:
        try:
            for on, row in line.rows:
                fields_in(on, row)
        except Refusal as refusal:
            line.leave_out("Cannot be read", str(refusal))
        if line.parent and line.parent.left_out and not line.left_out:
            line.leave_out(f"Goes with line {line.parent.number}", usable=line.usable)
        if line.skipped or line.left_out:
            continue
        for on, row in line.rows:
            if on != shelf:
                # A skill's details, from the list of its group. They are no reason to change its origin.
                skill = draft.mention(on, row["name"])
                draft.save(on, row, skill, skill.origin)
                continue
            new_groups = [name for name in names_in(row.get("groups", "")) if not draft.named("groups", name)]
            if not (entry := _saved(draft, on, row, line)):
                continue
            first = pasted.setdefault(entry.id, line)
            if shelf == "groups" and first is not line and "skills" in row:
                line.saved += [("skills", draft.mention("skills", n).id) for n in names_in(row["skills"])]
                continue
            line.saved.append((on, entry.id))
            if first is not line and shelf != "groups" and row.keys() - {"name", "groups", ALSO_IN}:
                line.doubt = line.doubt or f"Line {first.number} has the same name. They make one entry."
            elif new_groups and not line.under_headings:
                line.doubt = line.doubt or f"This makes a new group, {new_groups[0]}."
    return pasted


def _saved(draft: Draft, shelf: Shelf, row: Row, line: Line) -> Entry | None:
    try:
        return draft.save(shelf, row)
    except WrongSkill as refusal:
        line.doubt = f"{refusal} The line is read without its skill."
        return draft.save(shelf, {key: cell for key, cell in row.items() if key != "skill"})
    except Refusal as refusal:
        line.doubt = str(refusal)
        # Another name on the line may have been saved.
        if len(line.rows) == 1:
            line.leave_out("Cannot be used")
        else:
            line.role = "Several names"
        return None


def _doubt_wounds_out_of_reach(rules: DeryniRules, pasted: Mapping[str, Line]) -> None:
    for key, why in out_of_reach(rules.wound_table).items():
        line = pasted.get(key) or next(iter(pasted.values()))
        line.doubt = line.doubt or why


def _crediting(before: DeryniRules, after: DeryniRules, shelf: Shelf) -> DeryniRules:
    """An entry that is pasted just as it stands has not become a house rule."""
    old = {each.id: each for each in before.shelf(shelf)}
    entries: Any = tuple(
        was if (was := old.get(each.id)) and replace(each, origin=was.origin) == was else each
        for each in after.shelf(shelf)
    )
    return replace(after, **{shelf: entries})


def _with_what_is_needed(rules: DeryniRules, shelf: Shelf, pasted: Mapping[str, Line]) -> set[str]:
    kept = {*pasted, *rules.ROLES.get(shelf, ())}
    if shelf == "skills":
        kept |= {key for blood in rules.bloods for key in blood.skills}
    if shelf == "gifts":
        needs = {gift.id: gift.needs_gift for gift in rules.gifts}
        for key in list(kept):
            while (key := needs.get(key, "")) and key not in kept:
                kept.add(key)
    return kept
