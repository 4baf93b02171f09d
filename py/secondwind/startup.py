"""Wires the app together. The page, the site's build and the tests all start here."""

# Actions and views register themselves when their modules are imported.
# ruff: noqa: F401

from collections.abc import Callable
from random import Random

from secondwind.app.actions import (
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
from secondwind.storage.backend import Storage
from secondwind.ui.view import Page


def new_app(shared: Storage, tab: Storage, device: Device, rng: Random, now: Callable[[], float]) -> App:
    """`shared` is the storage of all the browser's tabs, and `now` gives seconds."""
    app = App(shared, tab, device, rng, now, _load_sync)
    if app.bookmark.inherited:
        chronicle.untick_secrets(app)
    return app


def _load_sync(app: App) -> Sync:
    """Imported only here, so that someone who plays alone loads no shared table's code, actions or views."""
    from secondwind.sync.actions import guest, host, offline_exchange
    from secondwind.sync.service import SyncService
    from secondwind.ui.sync import gm, offline, player, status

    Page.find_shared_status = status.status_of
    return SyncService(app)
