"""localStorage and sessionStorage as the app's `Storage`."""

from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from secondwind.storage.backend import CannotStore

# All of one account's GitHub Pages sites share an origin, and so share storage.
PREFIX = "second-wind:"


class WebStorage:
    def __init__(self, name: str) -> None:
        self._area: Any = None
        # Where storage is blocked, even looking at it throws.
        with suppress(JsException):
            self._area = getattr(js.window, name, None)
        self._blocked = not hasattr(self._area, "getItem")

    def get(self, key: str) -> str | None:
        text = None if self._blocked else self._area.getItem(PREFIX + key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        if self._blocked:
            raise CannotStore
        try:
            self._area.setItem(PREFIX + key, text)
        except JsException as error:
            raise CannotStore from error

    def remove(self, key: str) -> None:
        if not self._blocked:
            self._area.removeItem(PREFIX + key)

    def everything(self) -> dict[str, str]:
        entries = [] if self._blocked else js.Object.entries(self._area).to_py()
        return {key.removeprefix(PREFIX): text for key, text in entries if key.startswith(PREFIX)}
