"""The screens and dialogs that a campaign has in any game."""

from typing import Generic

from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.core.character import Character
from secondwind.core.review import ReviewSubject
from secondwind.core.table import C, Table
from secondwind.core.text.names import natural_key
from secondwind.files import starter
from secondwind.files.records import fingerprint_without_name, key_of
from secondwind.files.stat_block import stat_block
from secondwind.ui.games import views_of
from secondwind.ui.markup import show
from secondwind.ui.view import Dialog, Page, draws

_verdicts_awaited: dict[str, tuple[tuple[object, ...], bool]] = {}


@draws("campaign/frame")
class CampaignPage(Page):
    """It reads no NPC, as there may be hundreds and every keystroke comes this way."""

    def frame(self, app: App) -> None:
        self.campaign = campaign = app.campaign(app.navigation.key)
        self.game, self.players = views_of(campaign.game), app.library.seated(campaign, npcs=False)
        self.waiting, self.behind = sum(map(_awaits_a_verdict, self.players)), app.library.behind(campaign)
        self.is_example = starter.is_example(campaign)
        self.growing = sum(map(self.game.growth_for_the_gm, self.players))
        self.update = show("adopt", keys=list(map(key_of, self.behind)), rules=key_of(campaign))
        if self.shared:
            self.send_again = False
        elif sent := app.store.info.sent.get(campaign.id):
            self.send_again = bool(campaign.table) and sent != fingerprint_without_name(campaign.rules)
        else:
            # It may have gone out from another device. Characters that were built on one show that it did.
            self.send_again = bool(campaign.edition) and any(
                each.rules.campaign == campaign.id for each in self.players
            )
        self._sort_tabs(app)

    def _sort_tabs(self, app: App) -> None:
        """The GM's tabs for setting up lie behind one. A tab for play is shown once it has a use."""
        campaign, tabs = self.campaign, self.tabs
        setup = ("players", "approvals", "rules", *self.game.RULE_TABS) if campaign.table else ()
        self.setup_tabs, self.setting_up = {id: tabs[id] for id in setup}, self.tab in setup
        # A phone has no room for the game's own.
        idle = self.game.TABLE_TABS.keys() - (
            self.game.table_tabs_in_use(self.players) if app.device.wide else ()
        )
        idle |= {"best"} if len(app.library.seats(campaign)) < 2 else set()
        idle |= set() if app.library.chronicles.pages(campaign.id) else {"chronicle"}
        self.idle_tabs = {id: name for id, name in tabs.items() if id in idle and id != self.tab}
        self.main_tabs = {id: name for id, name in tabs.items() if id not in (*setup, *self.idle_tabs)}


def _awaits_a_verdict(character: Character) -> bool:
    """Remembered, as every tap at the table asks, and play never changes the answer."""
    inputs = (character.name, character.build, character.rules, character.review)
    known, awaits = _verdicts_awaited.get(character.id, ((), False))
    if known != inputs:
        awaits = any(each.awaits_the_gm for each in character.approvals())
    # Even if they are equal, as the very same objects compare faster.
    _verdicts_awaited[character.id] = inputs, awaits
    return awaits


class SeatedPage(CampaignPage, Generic[C]):
    """A tab that is about everyone at the table."""

    def prepare(self) -> None:
        self.table: Table[C] = table_at(self.app, self.app.navigation.key)[0]
        self.actors = self.table.actors

    def selections(self) -> list[tuple[str, list[str], str]]:
        """The buttons that tick several at once: each with its title, its ids and its shortcut."""
        party = [each.id for each in self.table.characters if not each.npc]
        npcs = [each.id for each in self.table.characters if each.npc]
        everyone = party + npcs
        return [("Party", party, "P"), ("NPCs", npcs, ""), ("Everyone", everyone, "A"), ("Nobody", [], "X")]


@draws("campaign/approvals")
class Approvals(CampaignPage):
    def prepare(self) -> None:
        """Those who bend rules come first."""
        players = sorted(self.players, key=lambda each: not each.bent_rules())
        self.cards = [(each, each.approvals(), stat_block(each)) for each in players]


@draws("dialogs/request")
class Request(Dialog):
    def prepare(self, character: str, papers: tuple[ReviewSubject, ...]) -> None:
        self.character, self.papers = self.app.character(character), papers


@draws("dialogs/seat")
class Seat(Dialog):
    def prepare(self) -> None:
        library, self.campaign = self.app.library, self.app.campaign(self.key)
        others = library.characters(library.summaries().keys() - library.seats(self.campaign))
        found = sorted(others, key=lambda each: (natural_key(each.title), each.id))
        self.candidates = [(each, library.table_of(each)) for each in found if self.campaign.can_seat(each)]
