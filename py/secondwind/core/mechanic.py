"""The decorators that a mechanic is written with.

A mechanic is a module that holds one rule's state, events and moves. A `Game` lists such modules, and finds
in them the functions that are marked here. Their annotations say how a user's input is read.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, Generic, Literal, TypeVarTuple

from secondwind.core.registry import F, keeps_annotations
from secondwind.core.table import C

Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, kw_only=True)
class move:
    """Marks a change to play: `(table, ...) -> table`.

    If the first parameter is called `character` instead, it runs for each selected character. A parameter
    called `dice` is given the dice. Raise `Refusal` to say no.
    """

    # At a shared table, only the GM may make a move unless it is marked for players.
    by: Literal["gm", "player"] = "gm"
    # A phone may send it as an intent, which only the GM's table runs. In a fight, "go" needs her go.
    # Its parameters are all that she may choose, and each `Id` among them must be of someone she can see.
    intent: Literal["", "go", "any-time"] = ""
    # An argument that only the GM may give.
    gm_only: str = ""
    # Arguments that are set whenever a player's phone makes the move.
    on_a_phone: Mapping[str, object] = field(default_factory=dict)
    # It moves the clock, the round or the Turn: always, or when the argument of this name is above 0.
    takes_time: bool | str = False
    # What the message calls it when a group makes it, if its name would not do.
    title: str = ""
    # It takes the place of an earlier mechanic's move of the same name.
    replaces: bool = False

    def __call__(self, function: F) -> F:
        return _marked(function, "move", self)


def edit(function: F) -> F:
    """Marks a step of building: `(character, ...) -> character`. A parameter called `rng` is given one."""
    return _marked(function, "edit", True)


def amendment(function: F) -> F:
    """Marks a GM's change to a campaign's content: `(rule set, ...) -> rule set`."""
    return _marked(function, "amendment", True)


class Hook(Generic[*Arguments]):
    """Lets other mechanics add to what one mechanic does, as when wounds heal while the clock moves.

    Calling it passes a character through the handlers of its game, in the order of the game's mechanics.
    """

    def __init__(self) -> None:
        self.handlers: dict[str, list[Callable[..., Any]]] = {}

    def __call__(self, character: C, *arguments: *Arguments) -> C:
        for handler in self.handlers.get(character.game, ()):
            character = handler(character, *arguments) if character.rules.uses(handler) else character
        return character

    def handler(self, function: F) -> F:
        vars(function)["hook"] = self
        return function


def _marked(function: F, mark: str, value: object) -> F:
    vars(function)[mark] = value
    return keeps_annotations(function)


def marked_in(modules: Iterable[ModuleType], mark: str) -> Iterator[FunctionType]:
    for module in modules:
        for each in vars(module).values():
            if isinstance(each, FunctionType) and each.__module__ == module.__name__ and mark in vars(each):
                yield each
