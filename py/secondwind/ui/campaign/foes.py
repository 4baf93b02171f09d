"""The dialogs in which NPCs are typed: for the table now, or for an encounter later."""

from secondwind.app import npc_creation
from secondwind.app.seating import gm_table
from secondwind.core.campaign import Encounter, Foe
from secondwind.core.entry_refs import EntryRef, with_refs
from secondwind.core.refusal import Refusal
from secondwind.files.errors import Unreadable
from secondwind.files.foes import stock_foes
from secondwind.fudge.ladder import level_choices
from secondwind.ui.games import views_of
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, draws


class LinesDialog(Dialog):
    def read(self, lines: str, encounter: Encounter | None = None) -> None:
        """Without an encounter the NPCs come now, so they are numbered and take the quick fields."""
        self.campaign = campaign = self.app.campaign(self.key)
        self.example, self.refusal = views_of(campaign.game).foe_line(campaign.rules), ""
        self.saved = gm_table(campaign).foes
        self.parser = parser = npc_creation.foe_parser_for(campaign)
        try:
            if encounter:
                arriving = npc_creation.numbered(self.app, campaign, parser.parse(lines, encounter.bands))
            else:
                arriving = npc_creation.arrivals(self.app, campaign, lines, self.typed)
        except (Refusal, Unreadable) as refusal:
            arriving, self.refusal = [], str(refusal)
        self.bands = [each.band for each in arriving]
        self.cards = [(each.band.title if encounter else each.title, each.band) for each in arriving]
        stock = (
            each for each in stock_foes(campaign.rules.starter_name) if parser.foe_named(each.name) is each
        )
        # Each with the reference that removes it, which a stock foe lacks.
        self.offered = [*with_refs(self.saved), *(("", each) for each in stock)]

    def origin_of(self, foe: Foe) -> str:
        return "saved" if foe in self.saved else "starter"

    def called_for(self, foe: Foe) -> int:
        """How many of it the lines ask for."""
        named = self.parser.foe_named
        return sum(each.count for each in self.bands if (each.foe or named(each.npc.name)) is foe)

    def about(self, foe: Foe, ref: str) -> str:
        return (ref and self.parser.summary(self.parser.npc_of(foe))) or foe.notes


@draws("dialogs/npc")
class NewNpc(LinesDialog):
    def prepare(self) -> None:
        self.read(str(self.typed.get("line", "")))
        self.levels = level_choices(self.campaign.rules.words)
        self.quick = npc_creation.takes_quick_fields(self.bands)
        self.coming = sum(each.count for each in self.bands)
        self.on_enter = do("add_npc")


@draws("dialogs/encounter")
class PrepareEncounter(LinesDialog):
    def prepare(self, encounter: EntryRef | None = None) -> None:
        found = npc_creation.encounter_at(self.app.campaign(self.key), encounter)
        self.is_new, self.old = found is None, found or Encounter("")
        if found:
            self.editing(name=found.name, line=found.lines)
        self.read(str(self.typed.get("line", self.old.lines)), self.old)
        self.on_enter = do("save_encounter")
