"""The Content tab and its dialogs: a campaign's catalogues."""

from dataclasses import replace
from typing import cast

from secondwind.core.record import Name
from secondwind.core.rule_set import Entry
from secondwind.core.text.names import folded
from secondwind.fudge.content import Score
from secondwind.fudge.growth.prices import Prices
from secondwind.fudge.ladder import LEVELS
from secondwind.games.deryni.catalogue.amendments import remove_entry
from secondwind.games.deryni.catalogue.arms import WoundRow
from secondwind.games.deryni.catalogue.entries import SHELVES, DeryniRules, Shelf
from secondwind.games.deryni.catalogue.layouts import LAYOUTS, Column, row_of
from secondwind.games.deryni.catalogue.losses import losses
from secondwind.games.deryni.catalogue.wound_table import MORTAL, NOT_FOR_MORTAL
from secondwind.ui.campaign import CampaignPage
from secondwind.ui.deryni.descriptions import described
from secondwind.ui.deryni.entry_wording import description, loss_in_words, particulars
from secondwind.ui.deryni.paste_preview import LastPreview
from secondwind.ui.deryni.playing import KINDS, PlayDialog
from secondwind.ui.deryni.wound_table import shown_wound
from secondwind.ui.paging import page_of
from secondwind.ui.view import among, draws

ENTRIES_A_PAGE = 150
_ORIGINS = {"campaign": "House rule", "rulebook": "From the rulebook"}
_OUR_ORIGINS = {"starter": "Made up for this app", "ruling": "Decided by this app"}
_CHOICES = {
    "level": LEVELS,
    "level-or-none": {"": "None", **LEVELS},
    "roll": {"": "None", **LEVELS},
    "yes-no": {"": "No", "yes": "Yes"},
    "kind": KINDS,
}

pasting = LastPreview()


def _prices(rules: DeryniRules) -> list[tuple[str, str, int, str]]:
    """Each one's name, label, amount and origin."""
    starter = Prices().labelled()
    return [(*each, "starter" if each in starter else "campaign") for each in rules.prices.labelled()]


@draws("deryni/campaign/content")
class Content(CampaignPage):
    def prepare(self) -> None:
        rules, search = cast("DeryniRules", self.campaign.rules), self.typed.get("search", "")
        self.shelves: dict[str, str] = dict([*SHELVES.items(), ("prices", "Prices")])
        self.chosen, self.shelf = among(self.shelves, self.subtab), among(SHELVES, self.subtab)
        self.prices = _prices(rules) if self.chosen == "prices" else []
        self.noun, self.listed = LAYOUTS[self.shelf].noun, rules.shelf(self.shelf)
        found = [each for each in self.listed if not search or folded(search).strip() in folded(each.name)]
        self.page = page_of(found, ENTRIES_A_PAGE, self.typed)
        self.entries = [
            (each, description(each), particulars(rules, self.shelf, each)) for each in self.page.items
        ]
        self.wounds = [shown_wound(rules, row) for row in rules.wound_table if self.shelf == "wounds"]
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
        self.editing(row=self.row, origin=old.origin if old else "campaign")
        self.needed = entry in DeryniRules.ROLES.get(shelf, ())
        self.why_needed = "The rules lean on this entry, so it cannot be deleted."
        self.columns = _explained(rules, shelf, old)
        # Each of a wound's numbers has an origin of its own, which the table shows.
        if isinstance(old, WoundRow):
            self.origins, self.why_needed = {}, "The table always has its five rows."
        lost = losses(rules, remove_entry(rules, shelf, entry)) if old and not self.needed else []
        self.lost_with_it = [
            loss_in_words(each) for each in lost if (each.what, each.shelf) != ("entries", shelf)
        ]


def _explained(rules: DeryniRules, shelf: Shelf, entry: Entry | None) -> dict[str, Column]:
    """The form's fields, with hints that say what a blank one stands for."""
    columns, hints = dict(LAYOUTS[shelf].columns), dict[str, str]()
    if entry and (line := described(replace(entry, note=""))):
        hints["note"] = f"If blank: {line}"
    if shelf == "scores":
        found = rules.skill_behind(replace(entry, skill="")) if isinstance(entry, Score) else None
        hints["skill"] = (
            f"{columns['skill'].hint} If blank: {found.name if found else 'a skill of its name, if any'}."
        )
    if isinstance(entry, WoundRow):
        lightest, above = rules.wound_table[:2]
        if entry == lightest:
            hints["damage"] = f"Any damage short of {above.name} gives it."
        if entry.id == MORTAL:
            columns = {key: column for key, column in columns.items() if key not in NOT_FOR_MORTAL}
    return {key: replace(column, hint=hints.get(key, column.hint)) for key, column in columns.items()}


@draws("deryni/dialogs/paste")
class Paste(PlayDialog):
    def prepare(self, shelf: Shelf) -> None:
        self.layout, self.origins = LAYOUTS[shelf], _ORIGINS
        self.fixed_rows = shelf == "wounds"
        self.preview = pasting(self.rules, shelf, self.typed) if self.typed.get("text", "").strip() else None
        self.page = self.preview and self.preview.page(self.typed)
