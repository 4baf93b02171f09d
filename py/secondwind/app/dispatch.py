"""The one way in: an action's name and plain data."""

from secondwind.app.actions import campaigns, editing, exporting, importing, keeping, moving, playing, roster
from secondwind.app.arguments import Mistyped, Values, call
from secondwind.app.state import App, Notice
from secondwind.rules.game import public_functions
from secondwind.rules.refusal import Refusal

ACTIONS = {
    name: action
    for module in (campaigns, editing, exporting, importing, keeping, moving, playing, roster)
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
    app.bookmark.write(app.place)


def _finish_number(app: App, name: str, given: Values) -> Notice:
    """Doing anything else ends the typing of a bound number, which is then a step of its own."""
    number = app.place.unfinished
    typing_on = name == "type_number" and given["change"]["field"] == number.get("field")
    if not number or typing_on or name in _UNASKED:
        return Notice()
    app.place.unfinished = {}
    _run(app, "set_field", {**number, "stay": True})
    return app.notice


def _run(app: App, name: str, given: Values) -> None:
    place = app.place
    opened_with = place.dialog_args
    values = {"key": place.key, **opened_with, **given}
    labels = values.pop("field_labels", {})
    app.notice = Notice()
    try:
        app.ledger.sync()
        call(ACTIONS[name], app, values)
        if place.dialog_args is opened_with and not given.get("stay"):
            place.open("", {})
    except Mistyped as mistake:
        app.notice = Notice(mistake.worded(labels), "refused")
    except Refusal as refusal:
        if dialog := given.get("otherwise"):
            place.open(dialog, {key: each for key, each in values.items() if key != "otherwise"})
        else:
            app.notice = Notice(str(refusal), "refused")
    except Exception as error:
        app.device.report(error)
        app.notice = Notice(UNEXPECTED, "refused")
