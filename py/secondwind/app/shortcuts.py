"""Which shortcut a key press is, whatever the keyboard's layout."""

import unicodedata
from string import ascii_letters

UNDO, REDO, SAVE, PASTE = "undo", "redo", "save", "paste"
_WITH_CONTROL = {"Z": UNDO, "Shift+Z": REDO, "Y": REDO, "S": SAVE, "V": PASTE}


def shortcut(key: str, code: str, *, control: bool = False, shift: bool = False, alt: bool = False) -> str:
    """One of the four above, a single key as `aria-keyshortcuts` writes it, or "".

    `key` and `code` are a KeyboardEvent's. Ctrl with Alt is AltGr, which types a letter.
    """
    if alt:
        return ""
    letter = _letter(key, code)
    return _WITH_CONTROL.get("Shift+" * shift + letter, "") if control else letter


def _letter(key: str, code: str) -> str:
    """A Latin layout goes by the letter, wherever it sits. Others go by the Latin one on the same key."""
    if len(key) != 1:
        return ""
    if key in ascii_letters or key == "?":
        return key.upper()
    if key.isascii() or unicodedata.name(key, "").startswith("LATIN"):
        return ""
    return code.removeprefix("Key") if code.startswith("Key") else ""
