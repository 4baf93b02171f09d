"""What ships with the app: each game's starter rules, the examples, and concepts to suggest from."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from secondwind import resources
from secondwind.core.campaign import Campaign
from secondwind.core.rule_set import RuleSet
from secondwind.files import codec
from secondwind.games import GAMES

# How the id of an example campaign begins.
EXAMPLE_ID = "example-"


@dataclass(frozen=True)
class Example:
    file: str
    name: str
    game: str
    blurb: str
    blazon: str

    def data(self) -> bytes:
        return resources.read(f"examples/{self.file}")


@cache
def content(name: str, default: object = None) -> Any:
    """With a `default`, the file may be missing."""
    try:
        return json.loads(resources.read(f"content/{name}.json"))
    except OSError:
        if default is None:
            raise
        return default


@cache
def rules(name: str) -> RuleSet:
    """`name` is a game's id, or a preset's. A game with no file starts from the defaults of its class."""
    kind, data = GAMES[_game_of(name)].rule_set, content(name, ())
    return codec.read(data, kind) if data else kind()


def _game_of(name: str) -> str:
    return name.partition("-")[0]


def is_name(name: str) -> bool:
    """Of starter rules, as against a campaign's key."""
    return _game_of(name) in GAMES


def names() -> Iterator[str]:
    """Of all the starter rules. Each game is loaded as it is reached."""
    return (name for game in GAMES for name in GAMES[game].rule_set.PRESETS or [game])


def examples() -> list[Example]:
    return [Example(**each) for each in content("examples")]


def is_example(campaign: Campaign) -> bool:
    """A player's copy of somebody else's is a campaign like any other."""
    return campaign.table is not None and campaign.id.startswith(EXAMPLE_ID)
