"""Does ahead of time what the first screen and the first tap would wait for. It keeps nobody's data."""

from random import Random
from types import SimpleNamespace
from typing import Any

from secondwind.app.commands import Command
from secondwind.app.dispatch import dispatch
from secondwind.app.navigation import HOME, address_of
from secondwind.app.state import App
from secondwind.app.storage.memory import MemoryStorage
from secondwind.files import codec, starter
from secondwind.rules.games import GAMES
from secondwind.views.games import views_of
from secondwind.views.render import draw
from secondwind.views.screens import character_tabs


def _fail(error: Exception) -> None:
    raise error


def warm_up() -> None:
    """Walks through a throwaway app, which loads the templates and builds the readers and writers."""
    device: Any = SimpleNamespace(
        ask_to_persist=lambda: None,
        report=_fail,
        wire=None,
        platform="desktop",
        update_ready=False,
        can_share=False,
        is_saved_page=True,
    )
    codec.prepare_events()
    storage = MemoryStorage()
    app = App(storage, MemoryStorage(), device, Random(0), lambda: 0)
    addresses = [HOME]
    for example in {each.game: each for each in starter.examples()}.values():
        dispatch(app, Command("open_example", {"file": example.file}))
        tabs = [*character_tabs(example.game), *(f"build/{step}" for step in views_of(example.game).STEPS)]
        addresses += [address_of(app.navigation.key, tab) for tab in tabs]
    for game in GAMES:
        dispatch(app, Command("create_campaign", {"game": game}))
        dispatch(app, Command("add_npc"))
        addresses.append(address_of(app.navigation.key))
    reopened = App(storage, MemoryStorage(), device, Random(0), lambda: 0)
    for address in addresses:
        reopened.navigation.go(address)
        draw(reopened)
