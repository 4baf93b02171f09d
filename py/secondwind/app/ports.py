"""What the app needs from the world. `secondwind.browser` provides it, and the tests imitate it."""

from typing import Literal, Protocol

Platform = Literal["ios", "android", "desktop"]


class CannotStore(Exception):
    """Storage is full or blocked."""


class Storage(Protocol):
    """Text by key, with no transactions. Only `set` can fail."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def everything(self) -> dict[str, str]: ...


class Device(Protocol):
    version: str
    # Where links should point. Empty for a saved page that came from no site.
    site_url: str
    is_saved_page: bool
    # The backup inside a saved page, if it has one.
    embedded: str
    platform: Platform
    # Opened from the home screen or the dock, with no browser round it.
    installed: bool
    can_share: bool
    update_ready: bool
    # The browser has promised not to evict the storage.
    persistent: bool

    def download(self, name: str, text: str, then: str = "") -> None:
        """This only asks. `then` is an action to run if the device learns that the file was kept.

        Only an installed iOS app can learn that, as it hands files to the share sheet.
        """

    def copy(self, text: str) -> None: ...

    def share(self, name: str, text: str) -> None: ...

    def save_page(self, data: str) -> None: ...

    def print(self) -> None: ...

    def ask_to_persist(self) -> None: ...

    def apply_update(self) -> None: ...

    def repair(self) -> None: ...

    def report(self, error: Exception) -> None: ...
