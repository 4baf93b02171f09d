"""Where a tab is: its address, its open dialog, and whatever is typed but not yet acted on."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from secondwind.app.ports import CannotStore, Storage
from secondwind.files.keys import PLACE

HOME = "#/"
_KINDS = {"c": "character", "campaign": "campaign"}


@dataclass
class Place:
    address: str = HOME
    # The page's form, and bound fields whose text was refused.
    typed: dict[str, Any] = field(default_factory=dict)
    dialog: str = ""
    dialog_args: dict[str, Any] = field(default_factory=dict)
    dialog_typed: dict[str, Any] = field(default_factory=dict)
    # The last dialog that was closed with a long text in it: its name, its arguments and the form.
    draft: list[Any] = field(default_factory=list)
    # Campaign id -> the ids ticked at its table. A table that is not here has the party ticked.
    selections: dict[str, list[str]] = field(default_factory=dict)
    shortcuts: bool = True

    @property
    def parts(self) -> list[str]:
        """The address's screen, id, tab and part of a tab, each "" if it is missing."""
        return [*self.address.removeprefix(HOME).split("/"), "", "", ""][:4]

    @property
    def key(self) -> str:
        """The record that the address is about, if any."""
        screen, id, *_ = self.parts
        return f"{_KINDS[screen]}:{id}" if screen in _KINDS else ""

    def go(self, address: str) -> None:
        if address != self.address:
            self.address, self.typed = address, {}
            self.open("", {})

    def open(self, dialog: str, args: dict[str, Any]) -> None:
        self.dialog, self.dialog_args, self.dialog_typed = dialog, args, {}


def address_of(key: str, tab: str = "") -> str:
    kind, _, id = key.partition(":")
    screen = next(screen for screen, each in _KINDS.items() if each == kind)
    return f"{HOME}{screen}/{id}" + (f"/{tab}" if tab else "")


class Bookmark:
    """Keeps the place for this tab's next reload, and for the next tab to open."""

    def __init__(self, tab: Storage, shared: Storage) -> None:
        self._storages = (tab, shared)
        self._text = tab.get(PLACE) or shared.get(PLACE) or "{}"

    def read(self) -> Place:
        place = Place()
        with suppress(ValueError, AttributeError):
            stored = json.loads(self._text)
            sound = {
                key: stored[key] for key, each in vars(place).items() if type(stored.get(key)) is type(each)
            }
            place = Place(**sound)
        return place

    def write(self, place: Place) -> None:
        if (text := json.dumps(vars(place))) != self._text:
            self._text = text
            for storage in self._storages:
                with suppress(CannotStore):
                    storage.set(PLACE, text)
