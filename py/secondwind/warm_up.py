"""Does ahead of time what the first screen and the first tap would wait for. It keeps nobody's data."""

import html
import json
import re
from collections.abc import Iterator
from random import Random
from types import SimpleNamespace
from typing import Any

from secondwind.app.commands import Command
from secondwind.app.dispatch import dispatch
from secondwind.app.navigation import HOME, address_of
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.files import codec, starter
from secondwind.files.keys import SHARED
from secondwind.startup import new_app
from secondwind.storage.backend import MemoryStorage
from secondwind.ui.games import views_of
from secondwind.ui.render import draw
from secondwind.ui.screens import character_tabs

# Every start restores all of the snapshot, so any other game loads when it is first used.
_IN_THE_SNAPSHOT = ("deryni", "vers")
_MOVE_OR_EDIT = re.compile(r"""data-do='(\["(?:play|edit)".*?)'""")


def _fail(error: Exception) -> None:
    raise error


def throwaway_app(
    texts: dict[str, str] | None = None, *, is_saved_page: bool = True, wide: bool = False
) -> App:
    device: Any = SimpleNamespace(
        ask_to_persist=lambda: None,
        report=_fail,
        wire=None,
        platform="desktop",
        installed=False,
        site_url="",
        update_ready=False,
        can_share=False,
        wide=wide,
        is_saved_page=is_saved_page,
    )
    storage = MemoryStorage()
    storage.texts |= texts or {}
    return new_app(storage, MemoryStorage(), device, Random(0), lambda: 0)


def _taps(app: App) -> Iterator[None]:
    """One of each kind of move or edit that the screen offers."""
    commands = (Command(*json.loads(html.unescape(each))) for each in _MOVE_OR_EDIT.findall(draw(app).page))
    for command in {each.arguments.get("move", each.action): each for each in commands}.values():
        yield
        dispatch(app, command)
        draw(app)


def warm_up() -> None:
    """For the snapshot: it loads the templates, and builds the readers and writers."""
    for game in _IN_THE_SNAPSHOT:
        views_of(game)
    codec.prepare_events()
    app, addresses = throwaway_app(wide=True), [HOME]
    for example in {each.game: each for each in starter.examples()}.values():
        dispatch(app, Command("open_example", {"file": example.file}))
        tabs = [*character_tabs(example.game), *(f"build/{step}" for step in views_of(example.game).STEPS)]
        addresses += [address_of(app.navigation.key, tab) for tab in tabs]
    for game in _IN_THE_SNAPSHOT:
        dispatch(app, Command("create_campaign", {"game": game}))
        dispatch(app, Command("add_npc"))
        addresses.append(address_of(app.navigation.key))
        dispatch(app, Command("select", {"ids": [each.id for each in _seated(app)]}))
        app.navigation.go(addresses[-1])
        list(_taps(app))
    reopened = throwaway_app(app.store.texts, wide=True)
    for address in addresses:
        reopened.navigation.go(address)
        list(_taps(reopened))


def _table(app: App) -> Campaign | None:
    item = app.library.get(app.navigation.key)
    return app.library.table_of(item) if isinstance(item, Character) else item


def _seated(app: App) -> list[Character]:
    return app.library.seated(table) if (table := _table(app)) else []


def rehearsal(app: App) -> Iterator[None]:
    """In short steps, for the moments after a start: this screen's taps, made on a copy of storage.

    The browser compiles each part of Python as it is first run, and a move reads everyone at its table.
    """
    for key in app.library.seats(table) if (table := _table(app)) else ():
        app.library.get(key)
        yield
    alone = {key: text for key, text in app.store.texts.items() if not key.startswith(SHARED)}
    copy = throwaway_app(alone, wide=app.device.wide)
    copy.library.borrow(app.library)
    copy.navigation.go(app.navigation.address)
    if copy.navigation.key:
        yield from _taps(copy)
