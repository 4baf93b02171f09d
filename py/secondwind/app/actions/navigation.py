"""Addresses, dialogs, forms, Undo and Redo."""

from typing import Any

from secondwind.app.actions import action
from secondwind.app.exchange.pending import PendingImport
from secondwind.app.state import App, Notice
from secondwind.app.undo_redo import take_back
from secondwind.files.arguments import Values

_WORTH_KEEPING = 40
_MOST_UNFOLDED = 20


@action
def go(app: App, address: Any) -> None:
    if address != app.navigation.address:
        app.navigation.keep_draft()
        if app.navigation.route.screen == "import":
            app.pending_import = PendingImport()
    app.navigation.go(address)


@action
def show(app: App, dialog: str, args: Any = None, *, interrupting: bool = False) -> None:
    """`args` go to the dialog's view, and to every action taken from it."""
    navigation = app.navigation
    if interrupting or _holds_a_long_text(navigation.dialog_typed):
        navigation.keep_draft()
    navigation.open(dialog, dict(args or {}))
    navigation.resume_draft()


@action
def dismiss(app: App) -> None:
    """Back and Esc are easily pressed by mistake, so what was typed is there when the dialog next opens."""
    app.navigation.keep_draft()
    app.navigation.open("", {})


@action
def close(app: App) -> None:
    """The dialog's own button gives up what was typed, unless that was a long text."""
    if _holds_a_long_text(app.navigation.dialog_typed):
        app.navigation.keep_draft()
    app.navigation.open("", {})


def _holds_a_long_text(form: object) -> bool:
    if isinstance(form, dict):
        return any(map(_holds_a_long_text, form.values()))
    return isinstance(form, str) and len(form) > _WORTH_KEEPING


@action
def open_beside(app: App, id: str) -> None:
    """At a wide table, the character to show beside the list. With no id, nobody is."""
    app.navigation.beside = id


@action
def unfold(app: App, band: str, *, unfolded: bool = True) -> None:
    others = [each for each in app.navigation.unfolded if each != band]
    app.navigation.unfolded = [*others, *[band] * unfolded][-_MOST_UNFOLDED:]


@action
def type_in(app: App, values: Values) -> None:
    """`form` is the whole form as it stands."""
    if app.navigation.dialog:
        app.navigation.dialog_typed = values["form"]
    else:
        app.navigation.typed = values["form"]


@action
def type_number(app: App, change: Any) -> None:
    """The 1 on the way to 10 must not count, so `change` waits for `dispatch` to finish it."""
    app.navigation.unfinished = change


@action
def finish_typing(app: App) -> None:
    """Nothing of its own: `dispatch` applies an unfinished number before any action."""


@action
def undo(app: App) -> None:
    app.say(take_back(app, undoing=True))


@action
def redo(app: App) -> None:
    app.say(take_back(app, undoing=False))


@action
def catch_up(app: App) -> None:
    """Another tab has written something."""
    app.store.reload()


@action
def tell(app: App, text: str, *, refused: bool = False) -> None:
    """Shows what the device finds out after an action is over."""
    app.notice = Notice(text, "refused" if refused else "plain")


@action
def allow_shortcuts(app: App, *, allowed: bool) -> None:
    app.navigation.shortcuts = allowed
