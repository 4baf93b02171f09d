"""View-models. A template's variables are its view's attributes, and it knows the view itself as `view`.

A template only prints and loops. Whatever decides something is in a view or in the rules, where mypy sees it.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import ClassVar, Generic, Protocol, TypeVar

from markupsafe import Markup

from secondwind.app import edit_forms
from secondwind.app.commands import Command
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.core.character import Character
from secondwind.core.record import Id
from secondwind.core.refusal import Refusal
from secondwind.core.table import C, Table
from secondwind.files import moves
from secondwind.files.arguments import Values
from secondwind.games import GAMES
from secondwind.ui.dock import Dock
from secondwind.ui.lookup import draws as draws

K = TypeVar("K")
_MOST_REMEMBERED = 2000

# By id: the inputs, the HTML, and the regions inside it.
_last_drawn: dict[str, tuple[tuple[object, ...], str, list[tuple[str, str]]]] = {}


def among(choices: Iterable[K], wanted: object) -> K:
    """The wanted choice if it is on offer, or else the first."""
    return next((each for each in choices if each == wanted), next(iter(choices)))


class View:
    # What a view works out for its template. A dialog's takes the arguments that it is shown with.
    prepare: Callable[..., None] = lambda self: None

    def __init__(self, app: App) -> None:
        self.app, self.typed = app, app.navigation.typed


class SharedStatus(Protocol):
    """What the views read of a shared table's status. Its templates read more."""

    @property
    def membership(self) -> object: ...

    @property
    def gms_clock(self) -> bool: ...

    def has_a_device(self, character: Character) -> bool: ...


class Page(View):
    # Set when the shared table's code is loaded.
    find_shared_status: ClassVar[Callable[[App], SharedStatus | None]]

    def __init__(self, app: App, title: str, tabs: Mapping[str, str], tab: str, subtab: str) -> None:
        super().__init__(app)
        self.title, self.tabs, self.tab, self.subtab = title, tabs, tab, subtab
        self.regions: dict[str, str] = {}
        self.frame(app)

    def frame(self, app: App) -> None:
        """What all the tabs of a screen share."""

    @cached_property
    def dock(self) -> Dock:
        return Dock(self.app)

    @cached_property
    def shared(self) -> SharedStatus | None:
        """None unless what is on screen is part of a shared table."""
        if not self.app.library.shared:
            return None
        self.app.load_sync()
        return Page.find_shared_status(self.app)

    def region(self, id: str, *inputs: object, caller: Callable[[], str]) -> Markup:
        """For a `call` block that fills an element with this id and `data-region`.

        It is neither drawn nor compared with the document again until its frozen `inputs` change.
        """
        # Its place comes first, as it must be in the document before any region inside it.
        self.regions[id] = ""
        self.regions[id] = str(self.remembered(id, *inputs, caller=caller))
        return Markup(f"<!--{id}-->")

    def remembered(self, id: str, *inputs: object, caller: Callable[[], str]) -> Markup:
        """For a `call` block that is not drawn again until its frozen `inputs` change."""
        if id not in _last_drawn or _last_drawn[id][0] != inputs:
            if len(_last_drawn) > _MOST_REMEMBERED:
                _last_drawn.clear()
            outside = len(self.regions)
            _last_drawn[id] = inputs, str(caller()), list(self.regions.items())[outside:]
        _, html, regions_inside = _last_drawn[id]
        self.regions.update(regions_inside)
        return Markup(html)


@draws("dialog")
class Dialog(View):
    def __init__(self, app: App, key: str = "", who: tuple[Id, ...] | None = None) -> None:
        """`key` names the record that it is about, if that is not the one on screen."""
        super().__init__(app)
        self.typed, self.key = app.navigation.dialog_typed, key
        self.on_enter: Command | None = None
        self.opened_with = ""

    def editing(self, **stored: object) -> None:
        """For a form that shows what is stored. Its untouched fields follow other tabs' saves."""
        self.typed, opened_with = edit_forms.caught_up(self.typed, stored)
        self.opened_with = json.dumps(opened_with)


@draws("games/dialog", "dialogs/groups", "dialogs/budgets")
class TableDialog(Dialog, Generic[C]):
    """About `who`, or else those who are ticked, or the character on screen."""

    def __init__(self, app: App, key: str = "", who: tuple[Id, ...] | None = None) -> None:
        super().__init__(app, key)
        self.table: Table[C] = table_at(app, key, who)[0]
        self.item, self.who, self.actors = app.item(key), who, self.table.actors
        if who and not self.actors:
            raise Refusal("They have left the table.")

    def after(self, move: str, values: Values, table: Table[C] | None = None) -> Table[C]:
        """The table as a half-filled form would leave it. It runs the real move, so it cannot be wrong."""
        game, table = GAMES[self.item.game], table or self.table
        return game.make(moves.from_form(game, move, table.selected, values), table).table
