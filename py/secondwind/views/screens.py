"""Which template an address or a dialog's name stands for, and what it is given."""

from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import Any

from secondwind.app.dispatch import UNEXPECTED
from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.files import links, starter
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal
from secondwind.rules.review import PAPERS, Paper
from secondwind.views import importing, roster, rule_changes

CHARACTER_TABS = {"play": "Play", "build": "Build", "sheet": "Sheet", "share": "Share", "rules": "Rules"}

_verdicts_awaited: dict[str, tuple[tuple[object, ...], bool]] = {}


@dataclass(frozen=True)
class View:
    """A game's own template comes before the shared one."""

    templates: tuple[str, ...]
    title: str = ""
    context: dict[str, Any] = field(default_factory=dict)
    game: str = ""


def views_of(game: str) -> ModuleType:
    """A game's views package. Its templates know it as `game`."""
    return import_module(f"secondwind.views.{game}")


def page(app: App) -> View:
    screen, id, tab, part = app.navigation.parts
    if app.navigation.key:
        item = app.item(app.navigation.key)
        return (
            _character(app, item, tab, part)
            if isinstance(item, Character)
            else _campaign(app, item, tab, part)
        )
    match screen:
        case "":
            return View(("roster",), "", {"shelf": roster.shelf(app), "examples": starter.examples()})
        case "import":
            return View(("import",), "Import", {"preview": importing.preview(app)})
        case "open":
            return View(("link",), "A shared character", {"items": links.read(id).items})
        case "data":
            return View(("data",), "Your data")
        case "deleted":
            return View(("deleted",), "Recently deleted")
        case "about":
            return View(("about",), "About")
    raise Refusal("There is no such page in Second Wind.")


def trouble(app: App, error: Exception) -> View:
    if not isinstance(error, Refusal):
        app.device.report(error)
    reason = str(error) if isinstance(error, Refusal) else UNEXPECTED
    if aside := [each for each in app.library.set_aside() if each.key == app.navigation.key]:
        reason = f"This record cannot be opened, and has been set aside untouched. {aside[0].reason}"
    return View(("trouble",), "This cannot be shown", {"reason": reason})


def dialog(app: App) -> View:
    """A dialog is about the record named by its `key` argument, or else by the address."""
    name, args = app.navigation.dialog, app.navigation.dialog_args
    context: dict[str, Any] = {
        "args": args,
        "rule_changes": rule_changes,
        "roster": roster,
        "importing": importing,
        "views_of": views_of,
    }
    if not (key := args.get("key", app.navigation.key)):
        return View((f"dialogs/{name}",), context=context)
    item = context["item"] = app.item(key)
    if isinstance(item, Character) or item.table:
        table = context["table"] = table_at(app, key, args.get("who", ()))[0]
        context["actors"] = table.actors
        if args.get("who") and not table.actors:
            raise Refusal("They have left the table.")
    return View((f"{item.game}/dialogs/{name}", f"dialogs/{name}"), context=context, game=item.game)


def _character(app: App, character: Character, tab: str, step: str) -> View:
    game, steps = character.game, views_of(character.game).STEPS
    tab = tab if tab in CHARACTER_TABS else "play"
    step = step if step in steps else next(iter(steps))
    templates = (
        (f"{game}/build/{step}", f"character/{step}")
        if tab == "build"
        else (f"{game}/{tab}", f"character/{tab}")
    )
    campaign = app.library.table_of(character)
    if campaign and campaign.table and not character.seat.away:
        character = character.at(campaign.table.moment)
    context = {"character": character, "tabs": CHARACTER_TABS, "tab": tab, "step": step}
    return View(templates, character.title, context | {"campaign": campaign}, game)


def _campaign(app: App, campaign: Campaign, tab: str, part: str) -> View:
    own = views_of(campaign.game)
    tabs = {"rules": "Rules", **own.RULE_TABS}
    context: dict[str, Any] = {"campaign": campaign, "part": part}
    if campaign.table:
        tabs = {"table": "Table", **own.TABLE_TABS, "approvals": "Approvals", **tabs}
        context |= {"table": table_at(app, app.navigation.key)[0], "seated": app.library.seated(campaign)}
        context["waiting"] = sum(map(_awaits_a_verdict, context["seated"]))
    tab = tab if tab in tabs else next(iter(tabs))
    if tab == "approvals":
        players = (each for each in context["seated"] if not each.npc)
        context["players"] = sorted(players, key=lambda each: not each.bent_rules())
    templates = (f"{campaign.game}/campaign/{tab}", f"campaign/{tab}")
    return View(templates, campaign.title, context | {"tabs": tabs, "tab": tab}, campaign.game)


def _awaits_a_verdict(character: Character) -> bool:
    """Remembered, as every tap at the table asks, and play never changes the answer."""
    if character.npc:
        return False
    grounds = (character.name, character.build, character.rules, character.review)
    if _verdicts_awaited.get(character.id, ((), False))[0] != grounds:
        _verdicts_awaited[character.id] = grounds, any(_is_open(character, paper) for paper in PAPERS)
    return _verdicts_awaited[character.id][1]


def _is_open(character: Character, paper: Paper) -> bool:
    status = character.review.of(paper).status
    return status in ("draft", "submitted") or bool(character.changes_since_verdict(paper))
