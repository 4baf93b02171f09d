"""Shows an invitation, a letter or an update as QR codes, a link and a file."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup

from secondwind.app.state import App
from secondwind.core.record import LONGEST_NAME
from secondwind.files import links
from secondwind.sync.actions.host import gm_of
from secondwind.sync.protocol import offline, relays
from secondwind.sync.service import sync_of
from secondwind.ui.app.sharing import qr_code
from secondwind.ui.sync.gm import devices
from secondwind.ui.view import Dialog, Page, draws

_SECONDS_A_CODE = 0.6


class Sendable:
    """`file` is the address that its file holds, and `title` names that file."""

    def __init__(self, app: App, address: str, file: str, title: str) -> None:
        # A link to the GM's own loopback address would open nothing on a phone.
        site = sync_of(app).live.table_site or app.device.site_url
        self.link, self.codes = site + address, _codes(site, address)
        self.file, self.title = file, title[:LONGEST_NAME]
        self.fits_a_message = len(self.link) <= links.MESSAGE_CAPACITY
        self.seconds = round(_SECONDS_A_CODE * len(self.codes), 1)


@lru_cache(maxsize=1)
def _codes(site: str, address: str) -> tuple[Markup, ...]:
    return tuple(qr_code(site + each) for each in offline.in_pieces(address))


@draws("sync/dialogs/invitation")
class Invitation(Dialog):
    def prepare(self) -> None:
        gm = gm_of(self.app, self.key)
        short, whole, self.closed = gm.invitation(), gm.invitation(whole=True), gm.host.closed
        self.sendable = Sendable(self.app, short, whole, f"{gm.campaign.title} invitation")
        self.relays, self.rules_follow = relays.names(gm.relays), short != whole
        self.asking = devices(gm, "asking")
        self.only_here = self.sendable.link.startswith(("http://127.0.0.1", "http://localhost", "#"))


@draws("sync/dialogs/post")
class SendMessage(Dialog):
    def prepare(self, address: Any) -> None:
        campaign = self.app.campaign(self.key)
        self.is_an_update = campaign.table is not None
        title = f"{campaign.title} changes for the {'players' if self.is_an_update else 'GM'}"
        self.sendable = Sendable(self.app, address, address, title)


@draws("sync/post")
class OpenedLink(Page):
    def prepare(self) -> None:
        payload = self.app.navigation.route.id
        self.is_a_piece = bool(offline.A_PIECE.match(payload))
        if not self.is_a_piece:
            post = offline.packet_in(payload)
            side = sync_of(self.app).tables.in_room(post.room)
            self.is_an_update, self.campaign = post.kind == "update", side and side.campaign
