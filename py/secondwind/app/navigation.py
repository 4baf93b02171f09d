"""Where a tab is: its address, its open dialog, and whatever is typed but not yet acted on."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from secondwind.files.keys import NAVIGATION
from secondwind.storage.backend import CannotStore, Storage

HOME = "#/"
PLAY_TABS = ("", "play", "growth", "table", "long-term", "best", "chronicle")
_MOST_DRAFTS = 4
_MOST_SHARE_FORMS = 30
_KINDS = {"c": "character", "campaign": "campaign"}


class Route(NamedTuple):
    """An address taken apart. Whatever it lacks is ""."""

    screen: str = ""
    id: str = ""
    tab: str = ""
    subtab: str = ""


@dataclass
class Navigation:
    address: str = HOME
    # The page's form, and bound fields whose text was refused.
    typed: dict[str, Any] = field(default_factory=dict)
    # A bound number that is still being typed, as the arguments of `set_field`.
    unfinished: dict[str, Any] = field(default_factory=dict)
    dialog: str = ""
    dialog_args: dict[str, Any] = field(default_factory=dict)
    dialog_typed: dict[str, Any] = field(default_factory=dict)
    # The last few dialogs that were left with text in them: which dialog, and its form.
    drafts: list[Any] = field(default_factory=list)
    # By address, what is ticked on a character's Share tab for the other players.
    share_forms: dict[str, Any] = field(default_factory=dict)
    # Campaign id -> the ids ticked at its table. A table that is not here has the party ticked.
    selections: dict[str, list[str]] = field(default_factory=dict)
    # The id of the character who is open beside a wide table.
    beside: str = ""
    # The bands of NPCs that are shown with a row for each member.
    unfolded: list[str] = field(default_factory=list)
    shortcuts: bool = True

    @property
    def route(self) -> Route:
        return Route(*self.address.removeprefix(HOME).split("/")[:4])

    @property
    def key(self) -> str:
        """The record that the address is about, if any."""
        screen, id, *_ = self.route
        return f"{_KINDS[screen]}:{id}" if screen in _KINDS else ""

    @property
    def undo_scope(self) -> str:
        """The screen that an undo step belongs to. The builder's steps count as one, as do the play tabs."""
        screen, id, tab, _ = self.route
        return "/".join((screen, id, "" if tab in PLAY_TABS else tab))

    def go(self, address: str) -> None:
        if address != self.address:
            if self.route.tab == "share":
                forms = [*self.share_forms.items(), (self.address, self.typed)]
                self.share_forms = dict(forms[-_MOST_SHARE_FORMS:])
            form = self.share_forms.pop(address, None)
            self.address, self.typed = address, form if isinstance(form, dict) else {}
            self.open("", {})

    def open(self, dialog: str, args: dict[str, Any]) -> None:
        self.dialog, self.dialog_args, self.dialog_typed = dialog, args, {}

    def keep_draft(self) -> None:
        if self.dialog and self.dialog_typed:
            self.drafts = [*self.drafts, [self._this_dialog, self.dialog_typed]][-_MOST_DRAFTS:]

    def resume_draft(self) -> None:
        for draft in self.drafts:
            match draft:
                case [dialog, dict(form)] if dialog == self._this_dialog:
                    self.dialog_typed = form
                    self.drafts = [each for each in self.drafts if each is not draft]

    @property
    def _this_dialog(self) -> list[object]:
        return [self.key, self.dialog, self.dialog_args]

    def text_in(self, field_id: str, saved: object) -> object:
        """What a bound field shows."""
        if self.unfinished.get("field") == field_id:
            return self.unfinished.get("value")
        return self.typed.get(field_id, saved)


def address_of(key: str, tab: str = "") -> str:
    kind, _, id = key.partition(":")
    screen = next(screen for screen, each in _KINDS.items() if each == kind)
    return f"{HOME}{screen}/{id}" + (f"/{tab}" if tab else "")


class Bookmark:
    """Keeps the navigation for this tab's next reload, and for the next tab to open."""

    def __init__(self, tab: Storage, shared: Storage) -> None:
        self._storages = (tab, shared)
        own = tab.get(NAVIGATION)
        self._text = own or shared.get(NAVIGATION) or "{}"
        # The tab is new, and starts where another left off.
        self.inherited = not own

    def read(self) -> Navigation:
        kinds = {name: type(usual) for name, usual in vars(Navigation()).items()}
        with suppress(ValueError, AttributeError):
            stored = json.loads(self._text).items()
            return Navigation(**{name: each for name, each in stored if type(each) is kinds.get(name)})
        return Navigation()

    def write(self, navigation: Navigation) -> None:
        if (text := json.dumps(vars(navigation))) != self._text:
            self._text = text
            for storage in self._storages:
                with suppress(CannotStore):
                    storage.set(NAVIGATION, text)
