"""A GM's changes to a campaign's lists."""

from secondwind.core.mechanic import amendment
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Origin
from secondwind.mechanics.catalogue.columns import Row
from secondwind.mechanics.catalogue.limits import within_limits
from secondwind.mechanics.catalogue.lists import Draft, R
from secondwind.mechanics.catalogue.paste import NO_CORRECTIONS, Corrections, LineKeys, ListText, try_paste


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
    return within_limits(draft.applied_to(rules))


@amendment
def remove_entry(rules: R, list_id: Name, entry: Name) -> R:
    target = rules.list_called(list_id)
    if target.fixed:
        raise Refusal(target.fixed)
    if entry in rules.REQUIRED_IDS.get(list_id, ()):
        raise Refusal("The rules lean on that entry. It can be renamed, but not deleted.")
    after: R = target.keep_only(rules, {each.id for each in rules.entries(list_id)} - {entry}, rules)
    return after


@amendment
def paste(
    rules: R,
    list_id: Name,
    text: ListText = "",
    origin: Origin = "campaign",
    *,
    replacing: bool = False,
    corrected: Corrections = NO_CORRECTIONS,
    skipped: LineKeys = (),
    used: LineKeys = (),
) -> R:
    """Does what `try_paste` shows."""
    outcome = try_paste(
        rules, list_id, text, origin, replacing=replacing, corrected=corrected, skipped=skipped, used=used
    )
    if outcome.refusal:
        raise Refusal(outcome.refusal)
    return outcome.rules
