"""Sending and receiving messages without a relay: by a link, a file or QR codes."""

from typing import Any

from secondwind.app.actions import action
from secondwind.app.actions.imports import import_text
from secondwind.app.state import App
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.files import documents, links
from secondwind.files.records import key_of
from secondwind.sync.gm import Gm
from secondwind.sync.protocol import offline
from secondwind.sync.protocol.packing import MOST_DEVICES
from secondwind.sync.service import sync_of

_MOST_REMOVED = 4


@action
def send_by_hand(app: App, key: str) -> None:
    """The dialog holds the packet itself, so that its codes stay the same while they are scanned."""
    tables = sync_of(app).tables
    side = tables.side(app.campaign(key).id)
    if side is None:
        raise Refusal("That table is no longer shared.")
    messages = dict(tables.outgoing(side))
    if isinstance(side, Gm):
        for member in sorted(side.members_with("removed"), key=lambda each: each.heard)[:-_MOST_REMOVED]:
            del messages[member.key]
    if not 0 < len(messages) <= MOST_DEVICES:
        raise Refusal("Too many devices are asking to join." if messages else "Nobody has joined yet.")
    address = offline.packet_address(tables.sealed(side, messages))
    app.navigation.open("post", {"key": key, "address": address})


@action
def download_post(app: App, address: Any, title: Name) -> None:
    name = documents.file_name(title)
    app.device.download(name, offline.as_a_file(address))
    app.say(f"Downloading {name}")


@action
def share_post(app: App, address: Any, title: Name) -> None:
    app.device.share(documents.file_name(title), offline.as_a_file(address))


@action
def open_post(app: App) -> None:
    app.sync.receive(app.navigation.address)


@action
def scanned(app: App, text: Any) -> None:
    """The scanner stays open for more: the rest of a series, or the next player's letter."""
    dialog = app.navigation.dialog_args
    if not links.is_ours(text):
        raise Refusal("That code is not one of Second Wind's.")
    import_text(app, text)
    tables, on_screen = sync_of(app).tables, app.navigation.key
    runs_a_table = any(isinstance(each, Gm) and key_of(each.campaign) == on_screen for each in tables.sides())
    if app.navigation.dialog_args is dialog and not (tables.pieces.wanted or runs_a_table):
        app.navigation.open("", {})
