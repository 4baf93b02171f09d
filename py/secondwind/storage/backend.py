"""What storage is built on: localStorage in a browser, or a dict."""

from typing import Protocol


class CannotStore(Exception):
    """Storage is full or blocked."""


class Storage(Protocol):
    """Text by key, with no transactions. Only `set` can fail."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def everything(self) -> dict[str, str]: ...


class MemoryStorage:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def everything(self) -> dict[str, str]:
        return dict(self.texts)
