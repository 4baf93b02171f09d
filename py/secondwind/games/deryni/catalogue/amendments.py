"""A GM's changes to a campaign's catalogues."""

from secondwind.core.mechanic import amendment
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Origin
from secondwind.games.deryni.catalogue.draft import Draft, keeping, within_limits
from secondwind.games.deryni.catalogue.entries import DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import Row
from secondwind.games.deryni.catalogue.pasted import NO_MENDS, LineKeys, ListText, Mends, try_paste
from secondwind.games.deryni.catalogue.wound_table import FIVE_ROWS


@amendment
def save_entry(
    rules: DeryniRules, shelf: Shelf, row: Row, entry: Name = "", origin: Origin | None = None
) -> DeryniRules:
    """Change the entry with this id or, with none, add one. It keeps its origin unless given another."""
    twin = rules.entry(shelf, "", row.get("name", ""))
    if twin and twin.id != entry:
        raise Refusal(f"{twin.name} is in this list already.")
    old = twin or (rules.entry(shelf, entry) if entry else None)
    if shelf == "wounds" and not old:
        raise Refusal(FIVE_ROWS)
    origin = origin or (old.origin if old else "campaign")
    # What the GM's words bring into being is neither our starter content nor our ruling.
    draft = Draft(rules, "rulebook" if origin == "rulebook" else "campaign")
    draft.save(shelf, row, old, origin)
    return within_limits(draft.finished())


@amendment
def remove_entry(rules: DeryniRules, shelf: Shelf, entry: Name) -> DeryniRules:
    if shelf == "wounds":
        raise Refusal(FIVE_ROWS)
    if entry in rules.ROLES.get(shelf, ()):
        raise Refusal("The rules lean on that entry. It can be renamed, but not deleted.")
    return keeping(rules, shelf, {each.id for each in rules.shelf(shelf)} - {entry}, rules.groups)


@amendment
def paste(
    rules: DeryniRules,
    shelf: Shelf,
    text: ListText = "",
    origin: Origin = "campaign",
    *,
    replacing: bool = False,
    mended: Mends = NO_MENDS,
    skipped: LineKeys = (),
    used: LineKeys = (),
) -> DeryniRules:
    """Does what `try_paste` shows."""
    outcome = try_paste(
        rules, shelf, text, origin, replacing=replacing, mended=mended, skipped=skipped, used=used
    )
    if outcome.refusal:
        raise Refusal(outcome.refusal)
    return outcome.rules
