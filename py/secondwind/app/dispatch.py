"""Runs a command with what was typed in its form. Every action is called from here."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from secondwind.app import edit_forms, paths
from secondwind.app.actions import action as ACTIONS
from secondwind.app.commands import Command, require_fit
from secondwind.app.ports import NotLoadedYet
from secondwind.app.state import App, Notice
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import BadFormField, Values, call
from secondwind.games import GAMES
from secondwind.storage.deleted import NoRoomToKeep

UNEXPECTED = "Something went wrong inside the app, and that was not done. Everything is as it was before."
# The page runs these by itself, perhaps while a number is half typed.
_AUTOMATIC = ("catch_up", "tell")
_FOR_GOOD = "for-good"


def check(command: Command) -> None:
    """Raises TypeError unless the action, and any function of a game that it names, takes these arguments."""
    name, arguments = command.action, command.arguments
    own = [ACTIONS[name]] if name in ACTIONS else []
    choices = [own] if own else []
    for kind in arguments.keys() & {"move", "edit", "amendment"}:
        name, registries = arguments[kind], (getattr(game, f"{kind}s") for game in GAMES.loaded.values())
        choices = [[*own, each[name]] for each in registries if own and name in each]
    require_fit(name, arguments, choices)


def dispatch(
    app: App, command: Command, form: Values | None = None, labels: Mapping[str, str] | None = None
) -> None:
    """`labels` is what the form calls each of its fields, for a message about one."""
    about_number = _finish_number(app, command)
    _run(app, command, form or {}, labels or {})
    if not app.notice.text:
        app.notice = about_number
    if app.pending_notice and not app.navigation.dialog:
        text = ". Meanwhile: ".join(filter(None, (app.notice.text.removesuffix("."), app.pending_notice)))
        app.notice, app.pending_notice = replace(app.notice, text=text), ""
    app.bookmark.write(app.navigation)


def _finish_number(app: App, command: Command) -> Notice:
    """Doing anything else ends the typing of a bound number, which is then a step of its own."""
    number = app.navigation.unfinished
    typing = command.action == "type_number"
    typing_on = typing and command.arguments["change"]["field"] == number.get("field")
    if not number or typing_on or command.action in _AUTOMATIC:
        return Notice()
    app.navigation.unfinished = {}
    _run(app, Command("set_field", number, keep_dialog=True), {}, {})
    return app.notice


def _retyped(app: App, command: Command, values: Values) -> list[tuple[str, str]]:
    """Called before other tabs' changes are read, while the library still holds what the field showed."""
    if command.action == "set_field" and isinstance(typed := values["value"], str):
        with suppress(Refusal):
            shown = paths.value_at(app.library.get(values["key"]), values["path"]) or ""
            return [(shown, typed)] if isinstance(shown, str) else []
    return list(edit_forms.changed_texts(values, edit_forms.opened_with(values)))


def _run(app: App, command: Command, form: Values, labels: Mapping[str, str]) -> None:
    navigation = app.navigation
    opened_with = navigation.dialog_args
    values = {"key": navigation.key, **opened_with, **form, **command.arguments}
    app.notice = Notice()
    app.for_good = navigation.dialog == _FOR_GOOD and opened_with.get("asked") == command.action
    try:
        app.retyped = _retyped(app, command, values)
        app.store.sync()
        if command.action not in ACTIONS:
            app.load_sync()
        refused = call(ACTIONS[command.action], app, values)
        if app.library.shared and command.action not in _AUTOMATIC:
            app.sync.follow_rules()
        if refused and command.if_refused:
            navigation.open(command.if_refused, values | {"who": refused})
        elif navigation.dialog_args is opened_with and not command.keep_dialog:
            navigation.open("", {})
    except NotLoadedYet:
        raise
    except NoRoomToKeep as error:
        navigation.open(_FOR_GOOD, values | {"asked": command.action, **vars(error)})
    except BadFormField as mistake:
        app.notice = Notice(mistake.worded(labels), "refused")
    except Refusal as refusal:
        if command.if_refused:
            navigation.open(command.if_refused, values)
        else:
            app.notice = Notice(str(refusal), "refused")
    except Exception as error:
        app.device.report(error)
        app.notice = Notice(UNEXPECTED, "refused")
