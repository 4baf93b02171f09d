"""The functions and filters that every template can use."""

from collections.abc import Callable
from functools import cache

from jinja2 import Template

from secondwind.app.navigation import address_of
from secondwind.campaign.heraldry.item_coats import coat_noun
from secondwind.core.entry_refs import with_refs
from secondwind.core.review import without_hash
from secondwind.core.text import formatting
from secondwind.files.arguments import in_form
from secondwind.files.records import key_of
from secondwind.fudge.check import terms
from secondwind.games import GAMES, TITLES
from secondwind.mechanics.turns import whose_go
from secondwind.ui.campaign.heraldry.emblem import emblem, emblem_of
from secondwind.ui.character import newest_lines
from secondwind.ui.games import sheet_of, tracker_of
from secondwind.ui.lookup import exists, game_template, jinja, mechanic_templates
from secondwind.ui.markup import bind, do, field_id, icon, move, once, percent, show, submits

environment = jinja


def _by_name(*functions: Callable[..., object]) -> dict[str, Callable[..., object]]:
    return {each.__name__: each for each in functions}


environment.globals |= {
    **_by_name(bind, do, field_id, icon, move, once, show, submits),
    **_by_name(formatting.count, in_form, key_of, with_refs, whose_go, newest_lines),
    **_by_name(game_template, mechanic_templates, sheet_of, tracker_of, coat_noun, emblem, emblem_of),
    "address": lambda item, tab="": address_of(key_of(item), tab),
    "GAMES": GAMES,
    "TITLES": TITLES,
}
environment.filters |= {
    **_by_name(formatting.duration, formatting.game_time, formatting.listing, formatting.names_or_count),
    **_by_name(formatting.number, formatting.signed, percent, without_hash, terms),
    "choices": lambda items, value, text: {getattr(each, value): getattr(each, text) for each in items},
}


@cache
def template(*names: str) -> Template:
    """The first of these that exists."""
    return environment.get_template(f"{next(filter(exists, names))}.html")


# Every template has these macros. Each file can use those before it.
environment.globals["ui"] = template("widgets/controls").module
environment.globals["pieces"] = template("widgets/pieces").module
environment.globals["heraldry"] = template("campaign/heraldry/pieces").module
