"""The whole app as HTML: a page and, over it, perhaps a dialog."""

import re
from dataclasses import dataclass

from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.ui import screens
from secondwind.ui.environment import template
from secondwind.ui.view import Gone, View


@dataclass(frozen=True)
class Drawing:
    address: str
    title: str
    # The page without the content of its regions, and that content by id.
    frame: str
    regions: dict[str, str]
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
        page, templates = screens.trouble(app, error)
        frame = _render(page, templates)
    dialog = ""
    if navigation.dialog:
        try:
            dialog = _render(*screens.dialog(app))
        except Exception as error:
            # Most likely another tab has deleted what the dialog was about.
            if not isinstance(error, Refusal):
                app.device.report(error)
            if isinstance(error, Refusal) and (gone := Gone(app, str(error))).texts:
                dialog = _render(gone, ("dialogs/gone",))
            else:
                navigation.open("", {})
    title = " · ".join(filter(None, (page.title, "Second Wind")))
    return Drawing(navigation.address, title, frame, page.regions, navigation.dialog, dialog)


def _render(view: View, templates: screens.Templates) -> str:
    form = template("widgets/fields").make_module({"app": view.app, "typed": view.typed})
    return template(*templates).render(vars(view), view=view, form=form)
