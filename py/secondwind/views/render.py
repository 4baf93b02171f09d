"""The whole app as HTML: a page and, over it, perhaps a dialog."""

from dataclasses import dataclass
from typing import Any

from secondwind.app.state import App
from secondwind.rules.refusal import Refusal
from secondwind.views import housekeeping, news, screens, sharing
from secondwind.views.environment import template
from secondwind.views.screens import View

_SHARED = {"housekeeping": housekeeping, "news": news, "sharing": sharing}


@dataclass(frozen=True)
class Drawing:
    address: str
    title: str
    page: str
    dialog_name: str = ""
    dialog: str = ""


def draw(app: App) -> Drawing:
    """It never fails: what cannot be drawn gives way to a message."""
    navigation = app.navigation
    try:
        view = screens.page(app)
        page = _render(app, view, navigation.typed)
    except Exception as error:
        view = screens.trouble(app, error)
        page = _render(app, view, {})
    dialog = ""
    if navigation.dialog:
        try:
            dialog = _render(app, screens.dialog(app), navigation.dialog_typed)
        except Exception as error:
            # Most likely another tab has deleted what the dialog was about.
            if not isinstance(error, Refusal):
                app.device.report(error)
            navigation.open("", {})
    title = " · ".join(filter(None, (view.title, "Second Wind")))
    return Drawing(navigation.address, title, page, navigation.dialog, dialog)


def _render(app: App, view: View, typed: dict[str, Any]) -> str:
    context = {"app": app, "library": app.library, "typed": typed, **_SHARED, **view.context}
    context["ui"] = template("controls").make_module(context)
    context["parts"] = template("parts").make_module(context)
    if view.game:
        context["game"] = screens.views_of(view.game)
        context["own"] = template(f"{view.game}/parts").make_module(context)
    return template(*view.templates).render(context, title=view.title)
