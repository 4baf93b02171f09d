"""Wires the app together. The page, the site's build and the tests all start here."""

# Actions and views register themselves when their modules are imported.
# ruff: noqa: F401

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from random import Random

from secondwind.app.actions import (
    aliases,
    campaigns,
    chronicle,
    edits,
    experience,
    exports,
    foes,
    group_rolls,
    heraldry,
    imports,
    moves,
    navigation,
    roster,
    stored_data,
)
from secondwind.app.ports import Device, Sync
from secondwind.app.state import App
from secondwind.games import GAMES
from secondwind.storage.backend import Storage
from secondwind.ui import campaign, character, environment, lookup
from secondwind.ui.app import data, importing, sharing
from secondwind.ui.app import roster as roster_views
from secondwind.ui.campaign import chronicle as chronicle_views
from secondwind.ui.campaign import foes as foe_views
from secondwind.ui.campaign.heraldry import coat_dialog
from secondwind.ui.view import Page


def new_app(shared: Storage, tab: Storage, device: Device, rng: Random, now: Callable[[], float]) -> App:
    """`shared` is the storage of all the browser's tabs, and `now` gives seconds."""
    app = App(shared, tab, device, rng, now, _load_sync)
    if app.bookmark.inherited:
        chronicle.untick_secrets(app)
    return app


def _load_sync(app: App) -> Sync:
    """Imported only here, so that someone who plays alone loads no shared table's code, actions or views."""
    from secondwind.sync.actions import guest, host, notes, offline_exchange
    from secondwind.sync.service import SyncService
    from secondwind.ui.sync import gm, in_play, offline, player
    from secondwind.ui.sync import notes as note_views

    Page.find_shared_status = in_play.status_of
    return SyncService(app)
