"""Shows an invitation, a letter or an update as QR codes, a link and a file."""

from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from secondwind.app.state import App
from secondwind.files import links
from secondwind.sync.actions.host import gm_of
from secondwind.sync.protocol import offline
from secondwind.sync.service import sync_of
from secondwind.ui.app.sharing import qr_code
from secondwind.ui.sync.gm import devices, relay_names
from secondwind.ui.view import Dialog, Page, draws

_SECONDS_A_CODE = 0.6


class Sendable(NamedTuple):
    """`file` is the address that its file holds, and `title` names that file."""

    link: str
    codes: tuple[Markup, ...]
    file: str
    title: str

    @property
    def fits_a_message(self) -> bool:
        return len(self.link) <= links.MESSAGE_CAPACITY

    @property
    def seconds(self) -> float:
        return round(_SECONDS_A_CODE * len(self.codes), 1)


def _sendable(app: App, address: str, file: str, title: str) -> Sendable:
    """A link to the GM's own loopback address would open nothing on a phone."""
    site = (app.device.wire and app.device.wire.table_site) or app.device.site_url
    return Sendable(site + address, _codes(site, address), file, title)


@lru_cache(maxsize=1)
def _codes(site: str, address: str) -> tuple[Markup, ...]:
    return tuple(qr_code(site + each) for each in offline.in_pieces(address))


@draws("sync/dialogs/invitation")
class Invitation(Dialog):
    def prepare(self) -> None:
        gm = gm_of(self.app, self.key)
        short, whole, self.closed = gm.invitation(), gm.invitation(whole=True), gm.host.closed
        self.sendable = _sendable(self.app, short, whole, f"{gm.campaign.title} invitation")
        self.relays, self.rules_follow = relay_names(gm.relays), short != whole
        self.asking = devices(self.app, gm, "asking")
        self.only_here = self.sendable.link.startswith(("http://127.0.0.1", "http://localhost", "#"))


@draws("sync/dialogs/post")
class SendMessage(Dialog):
    def prepare(self, address: Any) -> None:
        campaign = self.app.campaign(self.key)
        self.is_an_update = campaign.table is not None
        title = f"{campaign.title} {'update' if self.is_an_update else 'letter'}"
        self.sendable = _sendable(self.app, address, address, title)


@draws("sync/post")
class OpenedLink(Page):
    def prepare(self) -> None:
        payload = self.app.navigation.route.id
        self.is_a_piece = offline.is_a_piece(payload)
        if not self.is_a_piece:
            post = offline.packet_in(payload)
            side = sync_of(self.app).tables.in_room(post.room)
            self.is_an_update, self.campaign = post.kind == "update", side and side.campaign
