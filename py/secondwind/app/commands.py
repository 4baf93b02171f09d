"""A command: an action's name and arguments as plain data, which is what a control holds."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from secondwind.files.arguments import Values, user_parameters
from secondwind.fudge.ladder import Level


@dataclass(frozen=True)
class Command:
    action: str
    arguments: Values = field(default_factory=dict)
    # Otherwise an open dialog closes when the action is done.
    keep_dialog: bool = False
    # A dialog that offers a way out. It opens with the same arguments, for whoever was refused.
    if_refused: str = ""


def require_fit(name: str, arguments: Values, choices: Iterable[Collection[Callable[..., object]]]) -> None:
    """For one of the choices, each argument must suit a parameter of one of its functions.

    This runs when a control is drawn, so a misspelt argument fails any test that draws the screen.
    Limits are the user's to meet, and are checked when the action is run.
    """
    misfit = "is not registered"
    for functions in choices:
        wrong = [key for key, value in arguments.items() if not _takes(key, *functions)(value)]
        if not wrong:
            return
        misfit = f"cannot take {wrong[0]}={arguments[wrong[0]]!r}"
    raise TypeError(f"{name} {misfit}.")


@cache
def _takes(name: str, *functions: Callable[..., object]) -> Callable[[object], bool]:
    parameters = map(user_parameters, functions)
    tests = [_test_for(each[name].annotation) for each in parameters if name in each]
    return tests[0] if len(tests) == 1 else lambda value: any(test(value) for test in tests)


@cache
def _test_for(kind: Any) -> Callable[[object], bool]:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _test_for(inner[0])
    if origin in (Union, UnionType):
        return lambda value: any(_test_for(each)(value) for each in inner)
    if origin is tuple:
        return lambda value: isinstance(value, list | tuple) and all(map(_test_for(inner[0]), value[:1]))
    if origin is Literal or kind is Level:
        return [*(inner or map(str, Level))].__contains__
    if kind in (int, str, bool, NoneType):
        return lambda value: type(value) is kind
    return lambda value: kind is Any or isinstance(value, dict)
