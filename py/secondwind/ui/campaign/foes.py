"""The dialogs in which NPCs are typed: for the table now, or for an encounter later."""

from collections.abc import Mapping
from dataclasses import dataclass

from secondwind.app import npc_creation
from secondwind.app.seating import gm_table
from secondwind.core.campaign import Encounter, Foe
from secondwind.core.entry_refs import EntryRef, with_refs
from secondwind.core.refusal import Refusal
from secondwind.files.errors import Unreadable
from secondwind.files.foes import stock_foes
from secondwind.fudge.ladder import LEVELS
from secondwind.ui.games import views_of
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, draws


@dataclass(frozen=True)
class Card:
    """What one kind of NPC in the lines became."""

    title: str
    # Of the foe that it is made from, if any.
    origin: str
    rows: Mapping[str, str]
    unread: tuple[str, ...]
    doubts: tuple[str, ...]


@dataclass(frozen=True)
class Offered:
    foe: Foe
    # A saved foe's. A starter one has none, as it cannot be removed.
    ref: str
    # How many of it the lines call for.
    called: int
    about: str


class LinesDialog(Dialog):
    def read(self, lines: str, encounter: Encounter | None = None) -> None:
        """NPCs of no encounter come now: they have their numbers, and may take the dialog's quick fields."""
        self.campaign = campaign = self.app.campaign(self.key)
        self.example, self.refusal = views_of(campaign.game).FOE_LINE, ""
        saved, parser = gm_table(campaign).foes, npc_creation.foe_parser_for(campaign)
        try:
            if encounter:
                arriving = npc_creation.numbered(self.app, campaign, parser.parse(lines, encounter.bands))
            else:
                arriving = npc_creation.arrivals(self.app, campaign, lines, self.typed)
        except (Refusal, Unreadable) as refusal:
            arriving, self.refusal = [], str(refusal)
        self.bands = bands = [each.band for each in arriving]
        self.cards = [
            Card(
                band.title if encounter else each.title,
                "" if band.foe is None else "saved" if band.foe in saved else "starter",
                parser.notation.describe(band.npc),
                band.unread,
                band.doubts,
            )
            for each, band in zip(arriving, bands, strict=True)
        ]
        stock = (each for each in stock_foes(campaign.game) if parser.foe_named(each.name) is each)
        self.offered = [
            Offered(
                foe,
                ref,
                sum(band.count for band in bands if (band.foe or parser.foe_named(band.npc.name)) is foe),
                (ref and parser.summary(parser.npc_of(foe))) or foe.notes,
            )
            for ref, foe in (*with_refs(saved), *(("", each) for each in stock))
        ]


@draws("dialogs/npc")
class NewNpc(LinesDialog):
    def prepare(self) -> None:
        self.read(str(self.typed.get("line", "")))
        self.levels = LEVELS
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
