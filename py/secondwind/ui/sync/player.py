"""A player's screens: an invitation, and the table that they have joined."""

from secondwind.core.text.names import natural_key
from secondwind.files.records import key_of
from secondwind.games import TITLES
from secondwind.sync.actions.guest import HANDED, NEW, campaign_after_joining, player_at
from secondwind.sync.player import may_bring
from secondwind.sync.protocol import offline, relays
from secondwind.sync.service import sync_of
from secondwind.ui.campaign import CampaignPage
from secondwind.ui.view import Dialog, Page, draws


@draws("sync/join")
class Join(Page):
    def prepare(self) -> None:
        """Characters that were built for the campaign come first, and one that stands alone is chosen."""
        app, library = self.app, self.app.library
        invitation, invited = offline.invitation_in(app.navigation.route.id)
        self.campaign = campaign = campaign_after_joining(app, invited, invitation.key)
        self.game = TITLES[campaign.game]
        self.relays = relays.names(sync_of(app).live.within_reach(invitation.relays))
        self.out_of_reach = bool(invitation.relays) and not self.relays
        self.only_the_laptop = invitation.relays == (relays.LAPTOP,)
        own = library.characters(key for key, each in library.summaries().items() if not each.npc)
        self.characters = sorted(
            (each for each in own if may_bring(app, each, campaign)),
            key=lambda each: (each.rules.campaign != campaign.id, natural_key(each.title)),
        )
        self.of_other_games = [each.title for each in own if each.game != campaign.game]
        known = sync_of(app).tables.records.membership(campaign.id)
        had = [each for each in self.characters if known and each.id == known.character]
        built_for_it = [each for each in self.characters if each.rules.campaign == campaign.id]
        likely = had or built_for_it or self.characters
        self.seated_as = had[0] if had and known and known.in_step else None
        self.chosen = self.typed.get("character", key_of(likely[0]) if len(likely) == 1 else "")
        self.others = {NEW: "Build a new character", HANDED: "The GM has mine"}
        self.needs_a_name = self.chosen in self.others


@draws("sync/table")
class JoinedTable(CampaignPage):
    def prepare(self) -> None:
        player = player_at(self.app, self.app.navigation.key)
        self.membership, self.character = player.membership, player.character
        self.rules_name = self.campaign.title
        own = self.membership
        self.mark = sync_of(self.app).tables.check_code(player, own.key)
        self.invitation = offline.invitation_address(self.campaign, own.gm, own.offered, own.invitation)
        self.offered = sync_of(self.app).live.within_reach(self.membership.offered)
        self.relays, self.is_on = relays.names(self.offered), set(self.offered) <= set(self.membership.agreed)
        self.only_the_laptop = self.offered == (relays.LAPTOP,)


@draws("sync/dialogs/leave", "sync/dialogs/declined")
class AboutMembership(Dialog):
    def prepare(self) -> None:
        self.membership = player_at(self.app, self.key).membership
