"""The whole app as HTML: a page and, over it, perhaps a dialog."""

import re
from dataclasses import dataclass

from secondwind.app import edit_forms
from secondwind.app.dispatch import UNEXPECTED
from secondwind.app.ports import Attention
from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.ui import screens
from secondwind.ui.environment import template
from secondwind.ui.view import Dialog, Page, View


@dataclass(frozen=True)
class Drawing:
    address: str
    title: str
    # The page without the content of its regions, and that content by id.
    frame: str
    regions: dict[str, str]
    attention: Attention
    dialog_name: str = ""
    dialog: str = ""

    @property
    def page(self) -> str:
        return self._filled(self.frame)

    def _filled(self, html: str) -> str:
        return re.sub("<!--(.*?)-->", lambda found: self._filled(self.regions[found[1]]), html)


def draw(app: App) -> Drawing:
    """It never fails: what cannot be drawn gives way to a message."""
    navigation = app.navigation
    try:
        page, templates = screens.page(app)
        frame = _render(page, templates)
    except Exception as error:
        page = Page(app, "This cannot be shown", {}, "", "")
        frame = _render(page, ("trouble",), reason=_explain(app, error))
    dialog = _dialog(app) if navigation.dialog else ""
    attention = app.sync.attention() if app.library.shared else Attention()
    title = " · ".join(filter(None, (attention.needed_for, page.title, "Second Wind")))
    return Drawing(navigation.address, title, frame, page.regions, attention, navigation.dialog, dialog)


def _explain(app: App, error: Exception) -> str:
    if not isinstance(error, Refusal):
        app.device.report(error)
    if aside := [each for each in app.library.set_aside() if each.key == app.navigation.key]:
        return f"This record cannot be opened, and has been set aside untouched. {aside[0].reason}"
    return str(error) if isinstance(error, Refusal) else UNEXPECTED


def _dialog(app: App) -> str:
    try:
        return _render(*screens.dialog(app))
    except Refusal as refusal:
        # Most likely another tab has deleted what it was about. Words that were typed must not go too.
        if texts := edit_forms.words_typed(app.navigation.dialog_typed):
            return _render(Dialog(app), ("dialogs/gone",), reason=str(refusal), texts=texts)
    except Exception as error:
        app.device.report(error)
    app.navigation.open("", {})
    return ""


def _render(view: View, templates: screens.Templates, **more: object) -> str:
    form = template("widgets/fields").make_module({"app": view.app, "typed": view.typed})
    return template(*templates).render(vars(view), view=view, form=form, **more)
