"""The browser's history: an entry for each address, and one more so that Back can close a dialog.

A page cannot delete an entry, and `history.back()` would race with the next tap. So the extra entry stays
when its dialog closes: the next dialog or address takes it over, and Back passes through it.
"""

import js

_EXTRA = "dialog"


class History:
    def __init__(self) -> None:
        self._address: str = js.location.hash
        self._on_extra: bool = js.history.state == _EXTRA

    def arrive(self, address: str, *, first: bool) -> bool:
        """Returns False if the browser was there already, as after Back or Forward."""
        self._address = address
        if js.location.hash == address:
            return False
        (js.history.replaceState if first or self._on_extra else js.history.pushState)(None, "", address)
        self._on_extra = False
        return True

    def add_entry_for_dialog(self) -> None:
        if not self._on_extra:
            js.history.pushState(_EXTRA, "")
            self._on_extra = True

    def left_extra_entry(self) -> bool:
        """Ask once at each popstate: whether that step led from the extra entry to the page beneath it."""
        was_on_extra, self._on_extra = self._on_extra, js.history.state == _EXTRA
        return was_on_extra and not self._on_extra and js.location.hash == self._address
