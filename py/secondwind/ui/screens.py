"""From an address or a dialog's name to a view and its templates, a game's own before the shared."""

from collections.abc import Mapping
from typing import Any

from secondwind.app.dispatch import UNEXPECTED
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import arguments_for
from secondwind.ui import campaign, character, chronicle, foes, housekeeping, importing, roster, sharing
from secondwind.ui.games import views_of
from secondwind.ui.heraldry import choosing
from secondwind.ui.view import VIEWS, Dialog, Page, among, load_shared_table

Templates = tuple[str, ...]

# Importing these registers their views.
_MODULES = (campaign, character, choosing, chronicle, foes, housekeeping, importing, roster, sharing)
_AT_THE_TABLE = {"table": "Table", "best": "Who is best", "chronicle": "Chronicle"}
_PLAIN = {
    "": ("roster", ""),
    "import": ("import", "Import"),
    "open": ("link", "A shared character"),
    "data": ("data", "Your data"),
    "deleted": ("deleted", "Recently deleted"),
    "about": ("about", "About"),
    "join": ("shared_table/join", "An invitation"),
    "post": ("shared_table/post", "From the table"),
}


def character_tabs(game: str) -> dict[str, str]:
    last = {"build": "Build", "sheet": "Sheet", "share": "Share", "rules": "Rules"}
    return {"play": "Play", **views_of(game).CHARACTER_TABS, **last}


def _tabs_of_play(app: App, campaign: Campaign) -> dict[str, str]:
    if campaign.table:
        own = views_of(campaign.game).TABLE_TABS
        return {**_AT_THE_TABLE, **own, "approvals": "Approvals", "players": "Players"}
    joined = campaign.id in app.library.shared and app.shared_tables.side(campaign.id)
    return {"players": "Table"} if joined else {}


def page(app: App) -> tuple[Page, Templates]:
    screen, _, tab, subtab = app.navigation.route
    tabs: Mapping[str, str] = {}
    if app.at_a_shared_table:
        load_shared_table()
    if app.navigation.key:
        item = app.item(app.navigation.key)
        game, title = views_of(item.game), item.title
        if isinstance(item, Character):
            tabs = character_tabs(item.game)
            tab, subtab = among(tabs, tab), among(game.STEPS, subtab)
            own, shared = (f"build/{subtab}", subtab) if tab == "build" else (tab, tab)
            frame = "builder" if tab == "build" else "frame"
            templates: Templates = (f"{item.game}/{own}", f"character/{shared}", f"character/{frame}")
        else:
            tabs = {**_tabs_of_play(app, item), "rules": "Rules", **game.RULE_TABS}
            tab = among(tabs, tab)
            templates = (f"{item.game}/campaign/{tab}", f"campaign/{tab}", "campaign/frame")
            if tab == "players":
                templates = ("shared_table/players" if item.table else "shared_table/table",)
    elif screen in _PLAIN:
        templates, title = (_PLAIN[screen][0], "layout"), _PLAIN[screen][1]
    else:
        raise Refusal("There is no such page in Second Wind.")
    view: Page = _view_for(templates)(app, title, tabs, tab, subtab)
    view.prepare()
    return view, templates


def dialog(app: App) -> tuple[Dialog, Templates]:
    name, arguments = app.navigation.dialog, {"key": app.navigation.key, **app.navigation.dialog_args}
    templates: Templates = (f"dialogs/{name}", f"shared_table/dialogs/{name}")
    if arguments["key"]:
        views_of(game := app.item(arguments["key"]).game)
        templates = (f"{game}/dialogs/{name}", *templates)
    kind = _view_for(templates)
    view: Dialog = kind(app, **arguments_for(Dialog.__init__, arguments))
    view.prepare(**arguments_for(kind.prepare, arguments))
    return view, templates


class Trouble(Page):
    def prepare(self, error: Exception) -> None:
        self.reason = str(error) if isinstance(error, Refusal) else UNEXPECTED
        if aside := [each for each in self.app.library.set_aside() if each.key == self.app.navigation.key]:
            self.reason = f"This record cannot be opened, and has been set aside untouched. {aside[0].reason}"


def trouble(app: App, error: Exception) -> tuple[Page, Templates]:
    if not isinstance(error, Refusal):
        app.device.report(error)
    view = Trouble(app, "This cannot be shown", {}, "", "")
    view.prepare(error)
    return view, ("trouble",)


def _view_for(templates: Templates) -> type[Any]:
    if view := next(filter(None, map(VIEWS.get, templates)), None):
        return view
    raise Refusal("There is no such dialog here.")
