"""What the Content tab and its dialogs ask about a campaign's catalogues."""

from secondwind.app.arguments import Values
from secondwind.rules.deryni.catalogue.amendments import remove_entry
from secondwind.rules.deryni.catalogue.entries import ROLES, DeryniRules, Shelf
from secondwind.rules.deryni.catalogue.losses import losses
from secondwind.rules.names import folded
from secondwind.rules.rule_set import Entry
from secondwind.views.deryni.entry_wording import loss_in_words, summary
from secondwind.views.deryni.paste_preview import LastPreview
from secondwind.views.paging import Page, page_of

ENTRIES_A_PAGE = 150
ORIGINS = {"campaign": "House rule", "rulebook": "From the rulebook"}
_OUR_ORIGINS = {"starter": "Starter", "ruling": "Our ruling"}

pasting = LastPreview()


def entries(rules: DeryniRules, shelf: Shelf, typed: Values) -> Page[Entry]:
    wanted, found = folded(typed.get("search", "")).strip(), rules.shelf(shelf)
    if wanted:
        found = tuple(each for each in found if wanted in folded(each.name))
    return page_of(found, ENTRIES_A_PAGE, typed)


def summaries(rules: DeryniRules, shelf: Shelf, page: Page[Entry]) -> list[tuple[Entry, str]]:
    return [(entry, summary(rules, shelf, entry)) for entry in page.items]


def is_searchable(rules: DeryniRules, shelf: Shelf, typed: Values) -> bool:
    return len(rules.shelf(shelf)) > ENTRIES_A_PAGE or bool(typed.get("search"))


def origins(entry: Entry | None) -> dict[str, str]:
    """An entry may stay ours, but none can be made so."""
    ours = {key: label for key, label in _OUR_ORIGINS.items() if entry and entry.origin == key}
    return ours | ORIGINS


def lost_with(rules: DeryniRules, shelf: Shelf, entry: Entry) -> list[tuple[str, str]]:
    """What else goes if this entry is deleted."""
    if entry.id in ROLES.get(shelf, ()):
        return []
    lost = losses(rules, remove_entry(rules, shelf, entry.id))
    return [loss_in_words(each) for each in lost if (each.what, each.shelf) != ("entries", shelf)]
