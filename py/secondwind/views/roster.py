"""The list of characters, a page at a time, and the rule sets that a new one can be made under."""

from dataclasses import dataclass

from secondwind.app.state import App
from secondwind.files import starter
from secondwind.files.keys import CHARACTER
from secondwind.files.records import key_of
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.games import GAMES
from secondwind.rules.names import folded, natural
from secondwind.rules.rule_set import RuleSet

# Each card reads a whole record, which a start on the roster has to wait for.
PAGE = 12
_FOUND_AT_A_GLANCE = 8


@dataclass(frozen=True)
class Shelf:
    shown: list[Character]
    matching: int
    total: int
    page: int
    searchable: bool

    @property
    def pages(self) -> int:
        return -(-self.matching // PAGE)


def shelf(app: App) -> Shelf:
    """An NPC is listed at its table, and here only if it has none."""
    library, typed = app.library, app.navigation.typed
    tables = {campaign.id for campaign in library.campaigns() if campaign.table}
    labels = {key: library.label(key) for key in library.keys(CHARACTER)}
    names = {key: label.name for key, label in labels.items() if not (label.npc and label.table in tables)}
    wanted = folded(typed.get("search", "").strip())
    keys = sorted(
        (key for key in names if wanted in folded(names[key])), key=lambda key: (natural(names[key]), key)
    )
    page = max(1, min(int(typed.get("page", 1)), -(-len(keys) // PAGE)))
    items = map(library.get, keys[(page - 1) * PAGE : page * PAGE])
    shown = [each for each in items if isinstance(each, Character)]
    # A search that hides anyone must stay in reach, however few are left.
    return Shelf(
        shown, len(keys), len(names), page, len(names) > _FOUND_AT_A_GLANCE or bool(typed.get("search"))
    )


def without_a_seat(app: App, campaign: Campaign) -> list[Character]:
    library = app.library
    others = (library.get(key) for key in library.keys(CHARACTER) if library.label(key).table != campaign.id)
    found = (each for each in others if isinstance(each, Character) and each.game == campaign.game)
    return sorted(found, key=lambda each: natural(each.title))


def rule_sets(app: App, game: str = "") -> dict[str, RuleSet]:
    """By the name that actions know them by: campaigns first, then each game's starter rules."""
    every = {key_of(each): each.rules for each in app.library.campaigns()} | {
        id: starter.rules(id) for id in GAMES
    }
    return {key: rules for key, rules in every.items() if game in ("", rules.game)}


def titles(choices: dict[str, RuleSet]) -> dict[str, str]:
    return {
        key: GAMES[key].title if key in GAMES else f"{rules.name} (campaign)"
        for key, rules in choices.items()
    }
