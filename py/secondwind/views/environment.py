"""The templates. Everything that they print is escaped, and a misspelt name is an error."""

import sys
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, ModuleLoader, StrictUndefined, Template

from secondwind.app.arguments import in_form
from secondwind.app.navigation import address_of
from secondwind.app.paths import pinned, with_indexes
from secondwind.files.records import key_of
from secondwind.rules import formatting
from secondwind.rules.game import by_name
from secondwind.rules.games import GAMES
from secondwind.rules.review import PAPERS, without_hash
from secondwind.views import markup

_HERE = Path(__file__).parent

environment = Environment(
    # The build compiles the templates, as that is slow in a browser.
    loader=ModuleLoader(_HERE / "compiled") if sys.platform == "emscripten" else FileSystemLoader(_HERE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.globals |= {
    **by_name(markup.bind, markup.do, markup.field_id, markup.icon, markup.move, markup.show, markup.submits),
    "remembered": markup.Remembered(),
    "count": formatting.count,
    **by_name(in_form, pinned, with_indexes),
    "key_of": key_of,
    "address": lambda item, tab="": address_of(key_of(item), tab),
    "GAMES": GAMES,
    "PAPERS": PAPERS,
}
environment.filters |= {
    **by_name(
        formatting.duration,
        formatting.listing,
        formatting.names_or_count,
        formatting.number,
        formatting.signed,
    ),
    **by_name(formatting.day_hour_minute, formatting.game_time, formatting.time_of_day),
    "key_of": key_of,
    "percent": markup.percent,
    "choices": lambda items, value, text: {getattr(each, value): getattr(each, text) for each in items},
    "without_hash": without_hash,
}


@cache
def template(*names: str) -> Template:
    """The first of these that exists."""
    return environment.select_template([f"{name}.html" for name in names])
