"""The one way in: an action's name and plain data."""

from secondwind.app.actions import campaigns, editing, exporting, importing, moving, playing, roster
from secondwind.app.arguments import Values, call
from secondwind.app.state import App, Notice
from secondwind.rules.game import public_functions
from secondwind.rules.refusal import Refusal

ACTIONS = {
    name: action
    for module in (campaigns, editing, exporting, importing, moving, playing, roster)
    for name, action in public_functions(module).items()
}

UNEXPECTED = "Something went wrong inside the app, and that was not done. Everything is as it was before."


def dispatch(app: App, name: str, given: Values) -> None:
    """Beside the action's own arguments, `given` may hold:

    stay: leave the dialog open.
    otherwise: a dialog to open on a refusal, with the same arguments, so that it can offer a way out.
    """
    place = app.place
    opened_with = place.dialog_args
    values = {"key": place.key, **opened_with, **given}
    app.notice = Notice()
    try:
        app.ledger.sync()
        call(ACTIONS[name], app, values)
        if place.dialog_args is opened_with and not given.get("stay"):
            place.open("", {})
    except Refusal as refusal:
        if dialog := given.get("otherwise"):
            place.open(dialog, {key: each for key, each in values.items() if key != "otherwise"})
        else:
            app.notice = Notice(str(refusal), "refused")
    except Exception as error:
        app.device.report(error)
        app.notice = Notice(UNEXPECTED, "refused")
    app.bookmark.write(place)
