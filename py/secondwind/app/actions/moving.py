"""Moving about: addresses, dialogs, forms, and back and forth through the undo history."""

from typing import Any

from secondwind.app.arguments import Values
from secondwind.app.state import App, Notice

_WORTH_KEEPING = 40


def go(app: App, address: Any) -> None:
    app.place.go(address)


def show(app: App, dialog: str, args: Any = None) -> None:
    """`args` go to the dialog's view, and to every action taken from it."""
    place = app.place
    place.open(dialog, dict(args or {}))
    if place.draft[:2] == [dialog, place.dialog_args]:
        place.dialog_typed, place.draft = place.draft[-1], []


def close(app: App) -> None:
    """A long text outlives a stray Esc, and is there when the same dialog is opened again."""
    place = app.place
    texts = (value for value in place.dialog_typed.values() if isinstance(value, str))
    if any(len(value) > _WORTH_KEEPING for value in texts):
        place.draft = [place.dialog, place.dialog_args, place.dialog_typed]
    place.open("", {})


def type_in(app: App, values: Values) -> None:
    """`form` is the whole form as it stands."""
    if app.place.dialog:
        app.place.dialog_typed = values["form"]
    else:
        app.place.typed = values["form"]


def undo(app: App) -> None:
    app.say(f"Undone: {app.take_back(app.undos, app.redos)}")


def redo(app: App) -> None:
    app.say(f"Redone: {app.take_back(app.redos, app.undos)}")


def catch_up(app: App) -> None:
    """Another tab has written something."""
    app.ledger.reload()


def tell(app: App, text: str, *, refused: bool = False) -> None:
    """For what the device finds out after an action is over."""
    app.notice = Notice(text, "refused" if refused else "plain")


def allow_shortcuts(app: App, *, allowed: bool) -> None:
    app.place.shortcuts = allowed
