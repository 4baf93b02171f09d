"""Functions that are called by name."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])


class Registry(dict[str, Callable[..., T]]):
    """Use one as a decorator, to enter a function under its own name."""

    def __call__(self, function: F) -> F:
        assert function.__name__ not in self, f"There are two of {function.__name__}."
        self[function.__name__] = function
        return function
