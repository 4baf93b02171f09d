"""Functions that are called by name."""

from collections.abc import Callable
from functools import cache
from inspect import Parameter, signature
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


def keeps_annotations(function: F) -> F:
    """Its annotations say how a user's input is read, so the build keeps them, as it does a registry's."""
    vars(function)["keeps_annotations"] = True
    return function


@cache
def parameters(function: Callable[..., object]) -> list[Parameter]:
    return list(signature(function).parameters.values())


class Registry(dict[str, Callable[..., T]]):
    """Use one as a decorator, to enter a function under its own name."""

    def __call__(self, function: F) -> F:
        assert function.__name__ not in self, f"There are two of {function.__name__}."
        self[function.__name__] = function
        return keeps_annotations(function)
