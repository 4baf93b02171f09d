"""The Content tab and its dialogs. A list is drawn by catalogue/<id>.html if the game has one."""

from dataclasses import replace
from typing import Any, cast

from secondwind.core.record import Name
from secondwind.core.text.names import folded
from secondwind.mechanics.catalogue.amendments import remove_entry
from secondwind.mechanics.catalogue.columns import Number, OneOf
from secondwind.mechanics.catalogue.lists import CatalogueRules
from secondwind.mechanics.catalogue.losses import losses
from secondwind.ui.campaign import CampaignPage
from secondwind.ui.lookup import draws, exists, game_template
from secondwind.ui.mechanics.catalogue.entry_wording import description, loss_in_words
from secondwind.ui.mechanics.catalogue.paste_preview import preview_of
from secondwind.ui.view import TableDialog, among
from secondwind.ui.widgets.paging import page_of

ENTRIES_A_PAGE = 150
LINES_A_PAGE = 50
_ORIGINS = {"campaign": "House rule", "rulebook": "From the rulebook"}
_OUR_ORIGINS = {"starter": "Made up for this app", "ruling": "Decided by this app"}


@draws("mechanics/catalogue/campaign/content")
class Content(CampaignPage):
    def prepare(self) -> None:
        self.rules = rules = cast("CatalogueRules", self.campaign.rules)
        self.titles = {**{id: each.title for id, each in rules.lists.items()}, **rules.OTHER_CONTENT}
        self.chosen, self.list = among(self.titles, self.subtab), rules.lists[among(rules.lists, self.subtab)]
        own = game_template(rules.game, f"catalogue/{self.chosen}")
        self.own_template = own if exists(own.removesuffix(".html")) else ""
        self.listed, search = self.list.entries(rules), self.typed.get("search", "")
        found = [each for each in self.listed if not search or folded(search).strip() in folded(each.name)]
        self.page = page_of(found, ENTRIES_A_PAGE, self.typed)
        self.entries = [
            (each, description(rules, self.list.id, each), self.list.details(rules, each))
            for each in self.page.items
        ]
        self.searchable = len(self.listed) > ENTRIES_A_PAGE or bool(search)


@draws("mechanics/catalogue/dialogs/entry")
class EditEntry(TableDialog[Any]):
    def prepare(self, list_id: Name, entry: Name = "") -> None:
        rules = cast("CatalogueRules", self.item.rules)
        self.list = rules.list_called(list_id)
        self.entry = old = next((each for each in rules.entries(list_id) if each.id == entry), None)
        self.row = self.list.row(rules, old or self.list.entry(""))
        self.editing(row=self.row, origin=old.origin if old else "campaign")
        self.columns = columns = dict(self.list.form_columns(rules, old))
        if old and (line := description(rules, list_id, replace(old, note=""))):
            columns["note"] = replace(columns["note"], hint=f"If blank: {line}")
        self.options = {key: each.options for key, each in columns.items() if isinstance(each, OneOf)}
        self.numbers = [key for key, each in columns.items() if isinstance(each, Number)]
        # An entry may stay ours, but none can be made so.
        ours = {key: label for key, label in _OUR_ORIGINS.items() if old and old.origin == key}
        self.origins = ours | _ORIGINS
        needed = entry in rules.required_ids(list_id)
        self.why_needed = "The rules lean on this entry, so it cannot be deleted." if needed else ""
        # Each number of a fixed table has an origin of its own, which the table shows.
        if old and self.list.fixed:
            self.origins, self.why_needed = {}, self.list.fixed_in_brief
        lost = losses(rules, remove_entry(rules, list_id, entry)) if old and not self.why_needed else []
        others = (each for each in lost if each.column or each.list_id != list_id)
        self.lost_with_it = [loss_in_words(rules, each) for each in others]
        characters = self.table.characters if old else ()
        self.holders = [each for each in characters if entry in each.ids_held(list_id)]


@draws("mechanics/catalogue/dialogs/paste")
class Paste(TableDialog[Any]):
    def prepare(self, list_id: Name) -> None:
        rules = cast("CatalogueRules", self.item.rules)
        self.list, self.origins = rules.list_called(list_id), _ORIGINS
        self.preview = preview_of(rules, list_id, self.typed) if self.typed.get("text", "").strip() else None
        self.page = self.preview and page_of(self.preview.lines, LINES_A_PAGE, self.typed)
