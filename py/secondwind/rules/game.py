"""What a game's rules package hands to the rest of the app."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from inspect import isfunction
from types import ModuleType
from typing import Any

from secondwind.rules.character import Character
from secondwind.rules.rule_set import RuleSet
from secondwind.rules.table import Table


@dataclass(frozen=True)
class Game:
    """Functions are called by name. Their annotations say how the user's input is read.

    An argument named `rng` is supplied by the app.
    """

    title: str
    character: type[Character]
    rule_set: type[RuleSet]
    # (table, ...) -> table: play. The app itself calls `rejoin`, for someone who was put away.
    moves: Mapping[str, Callable[..., Table[Any]]]
    # (character, ...) -> character: building that is more than setting one field. The app calls `quick_npc`.
    edits: Mapping[str, Callable[..., Character]]
    # (rule set, ...) -> rule set: the same, for a campaign's catalogues.
    amendments: Mapping[str, Callable[..., RuleSet]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.rule_set.game


def by_name(*functions: Callable[..., Any]) -> dict[str, Callable[..., Any]]:
    return {function.__name__: function for function in functions}


def public_functions(module: ModuleType) -> dict[str, Callable[..., Any]]:
    """Those that the module defines itself, so that a new move needs no second mention."""
    own = [each for each in vars(module).values() if isfunction(each) and each.__module__ == module.__name__]
    return by_name(*(each for each in own if not each.__name__.startswith("_")))
