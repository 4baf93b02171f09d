"""From an address or a dialog's name to a view and its templates."""

from collections.abc import Mapping

from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files.arguments import arguments_for
from secondwind.ui import lookup
from secondwind.ui.games import views_of
from secondwind.ui.view import Dialog, Page, among

Templates = tuple[str, ...]

_PLAIN = {
    "": ("app/roster", ""),
    "import": ("app/import", "Import"),
    "open": ("app/link", "A shared character"),
    "data": ("app/data", "Your data"),
    "deleted": ("app/deleted", "Recently deleted"),
    "about": ("app/about", "About"),
    "join": ("sync/join", "An invitation"),
    "post": ("sync/post", "From the table"),
}


def character_tabs(game: str) -> dict[str, str]:
    last = {"build": "Build", "sheet": "Sheet", "share": "Share", "rules": "Rules"}
    return {"play": "Play", **views_of(game).CHARACTER_TABS, **last}


def _tabs_of_play(app: App, campaign: Campaign) -> dict[str, str]:
    if campaign.table:
        compares = lookup.view_for(lookup.candidates(campaign.game, "campaign/best"))
        first = {"table": "Table", **({"best": "Who is best"} if compares else {}), "chronicle": "Chronicle"}
        return {
            **first,
            **views_of(campaign.game).table_tabs(campaign.rules),
            "players": "Players",
            "approvals": "Approvals",
        }
    joined = campaign.id in app.library.shared and app.sync.is_shared(campaign.id)
    return {"players": "Table"} if joined else {}


def page(app: App) -> tuple[Page, Templates]:
    screen, _, tab, subtab = app.navigation.route
    tabs: Mapping[str, str] = {}
    if app.at_a_shared_table:
        app.load_sync()
    if app.navigation.key:
        item = app.item(app.navigation.key)
        game, title = views_of(item.game), item.title
        if isinstance(item, Character):
            tabs = character_tabs(item.game)
            tab, subtab = among(tabs, tab), among(game.STEPS, subtab)
            own, shared = (f"build/{subtab}", subtab) if tab == "build" else (tab, tab)
            frame = "builder" if tab == "build" else "frame"
            templates = (*lookup.candidates(item.game, own), f"character/{shared}", f"character/{frame}")
        else:
            tabs = {**_tabs_of_play(app, item), "rules": "Rules", **game.RULE_TABS}
            tab = among(tabs, tab)
            name = f"campaign/{tab}"
            templates = (*lookup.candidates(item.game, name), name, "campaign/frame")
            if tab == "players":
                templates = ("sync/players" if item.table else "sync/table",)
    elif screen in _PLAIN:
        templates, title = (_PLAIN[screen][0],), _PLAIN[screen][1]
    else:
        raise Refusal("There is no such page in Second Wind.")
    view: Page = (lookup.view_for(templates) or Page)(app, title, tabs, tab, subtab)
    view.prepare()
    return view, templates


def dialog(app: App) -> tuple[Dialog, Templates]:
    name, arguments = app.navigation.dialog, {"key": app.navigation.key, **app.navigation.dialog_args}
    game = app.item(arguments["key"]).game if arguments["key"] else ""
    if not (kind := lookup.dialog_view(game, name)):
        raise Refusal("There is no such dialog here.")
    view: Dialog = kind(app, **arguments_for(Dialog.__init__, arguments))
    view.prepare(**arguments_for(kind.prepare, arguments))
    return view, lookup.dialog_templates(game, name)
