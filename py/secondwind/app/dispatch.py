"""The one way in: an action's name and plain data."""

from secondwind.app.actions import (
    campaigns,
    editing,
    exporting,
    housekeeping,
    importing,
    navigating,
    playing,
    roster,
)
from secondwind.app.arguments import Mistyped, Values, call
from secondwind.app.state import App, Notice
from secondwind.rules.game import public_functions
from secondwind.rules.refusal import Refusal

ACTIONS = {
    name: action
    for module in (campaigns, editing, exporting, importing, housekeeping, navigating, playing, roster)
    for name, action in public_functions(module).items()
}

UNEXPECTED = "Something went wrong inside the app, and that was not done. Everything is as it was before."


# These happen by themselves, perhaps between two digits.
_UNASKED = ("catch_up", "tell")


def dispatch(app: App, name: str, given: Values) -> None:
    """Beside the action's own arguments, `given` may hold:

    stay: leave the dialog open.
    otherwise: a dialog to open on a refusal, with the same arguments, so that it can offer a way out.
    field_labels: what the form calls each of its fields, for a message about one.
    """
    about_number = _finish_number(app, name, given)
    _run(app, name, given)
    if not app.notice.text:
        app.notice = about_number
    app.bookmark.write(app.navigation)


def _finish_number(app: App, name: str, given: Values) -> Notice:
    """Doing anything else ends the typing of a bound number, which is then a step of its own."""
    number = app.navigation.unfinished
    typing_on = name == "type_number" and given["change"]["field"] == number.get("field")
    if not number or typing_on or name in _UNASKED:
        return Notice()
    app.navigation.unfinished = {}
    _run(app, "set_field", {**number, "stay": True})
    return app.notice


def _run(app: App, name: str, given: Values) -> None:
    navigation = app.navigation
    opened_with = navigation.dialog_args
    values = {"key": navigation.key, **opened_with, **given}
    labels = values.pop("field_labels", {})
    app.notice = Notice()
    try:
        app.store.sync()
        call(ACTIONS[name], app, values)
        if navigation.dialog_args is opened_with and not given.get("stay"):
            navigation.open("", {})
    except Mistyped as mistake:
        app.notice = Notice(mistake.worded(labels), "refused")
    except Refusal as refusal:
        if dialog := given.get("otherwise"):
            navigation.open(dialog, {key: each for key, each in values.items() if key != "otherwise"})
        else:
            app.notice = Notice(str(refusal), "refused")
    except Exception as error:
        app.device.report(error)
        app.notice = Notice(UNEXPECTED, "refused")
