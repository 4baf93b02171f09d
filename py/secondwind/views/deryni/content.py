"""The Content tab and its dialogs: a campaign's catalogues."""

from typing import cast

from secondwind.rules.deryni.catalogue.amendments import remove_entry
from secondwind.rules.deryni.catalogue.entries import ROLES, SHELVES, DeryniRules, Shelf
from secondwind.rules.deryni.catalogue.layouts import LAYOUTS, row_of
from secondwind.rules.deryni.catalogue.losses import losses
from secondwind.rules.names import folded
from secondwind.rules.record import Name
from secondwind.views.campaign import CampaignPage
from secondwind.views.deryni.entry_wording import loss_in_words, summary
from secondwind.views.deryni.paste_preview import LastPreview
from secondwind.views.deryni.playing import KINDS, LEVELS, PlayDialog
from secondwind.views.paging import page_of
from secondwind.views.view import among, draws

ENTRIES_A_PAGE = 150
_ORIGINS = {"campaign": "House rule", "rulebook": "From the rulebook"}
_OUR_ORIGINS = {"starter": "Starter", "ruling": "Our ruling"}
_CHOICES = {
    "level": LEVELS,
    "level-or-none": {"": "None", **LEVELS},
    "yes-no": {"": "No", "yes": "Yes"},
    "kind": KINDS,
}

pasting = LastPreview()


@draws("deryni/campaign/content")
class Content(CampaignPage):
    def prepare(self) -> None:
        rules, search = cast("DeryniRules", self.campaign.rules), self.typed.get("search", "")
        self.shelves = SHELVES
        self.shelf = among(SHELVES, self.subtab)
        self.noun, self.listed = LAYOUTS[self.shelf].noun, rules.shelf(self.shelf)
        found = [each for each in self.listed if not search or folded(search).strip() in folded(each.name)]
        self.page = page_of(found, ENTRIES_A_PAGE, self.typed)
        self.entries = [(entry, summary(rules, self.shelf, entry)) for entry in self.page.items]
        self.searchable = len(self.listed) > ENTRIES_A_PAGE or bool(search)


@draws("deryni/dialogs/entry")
class EditEntry(PlayDialog):
    def prepare(self, shelf: Shelf, entry: Name = "") -> None:
        rules, self.layout, self.choices = self.rules, LAYOUTS[shelf], _CHOICES
        self.entry = old = next((each for each in rules.shelf(shelf) if each.id == entry), None)
        self.row = row_of(rules, shelf, old or self.layout.entry(""))
        # An entry may stay ours, but none can be made so.
        ours = {key: label for key, label in _OUR_ORIGINS.items() if old and old.origin == key}
        self.origins = ours | _ORIGINS
        self.needed = entry in ROLES.get(shelf, ())
        lost = losses(rules, remove_entry(rules, shelf, entry)) if old and not self.needed else []
        self.lost_with_it = [
            loss_in_words(each) for each in lost if (each.what, each.shelf) != ("entries", shelf)
        ]


@draws("deryni/dialogs/paste")
class Paste(PlayDialog):
    def prepare(self, shelf: Shelf) -> None:
        self.layout, self.origins = LAYOUTS[shelf], _ORIGINS
        self.preview = pasting(self.rules, shelf, self.typed) if self.typed.get("text", "").strip() else None
        self.page = self.preview and self.preview.page(self.typed)
