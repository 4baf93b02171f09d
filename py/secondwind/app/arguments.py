"""Calling a function with what a form and a button gave, read by the function's own annotations."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any, TypeVar

from secondwind.files import codec
from secondwind.rules.record import Span
from secondwind.rules.refusal import Refusal
from secondwind.rules.words import HOUR

T = TypeVar("T")
Values = Mapping[str, Any]


def from_form(entries: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """ "a.b" is the field b of a, and "a[]" is one item of the list a."""
    values: dict[str, Any] = {}
    for name, text in entries:
        outer, _, inner = name.partition(".")
        if inner:
            values.setdefault(outer, {})[inner] = text
        elif name.endswith("[]"):
            values.setdefault(name.removesuffix("[]"), []).append(text)
        else:
            values[name] = text
    return values


def in_form(values: Values, name: str, default: object) -> Any:
    """What `from_form` kept under a field's name."""
    outer, _, inner = name.partition(".")
    return values.get(outer, {}).get(inner, default) if inner else values.get(name, default)


def call(function: Callable[..., T], first: object, values: Values, **supplied: object) -> T:
    """A blank counts as left out. A parameter named `values` gets all of them, to pass on."""
    arguments: dict[str, object] = {}
    for parameter in parameters(function)[1:]:
        name, value = parameter.name, values.get(parameter.name)
        if name == "values" or name in supplied:
            arguments[name] = supplied.get(name, values)
        elif value not in (None, "") or parameter.default is Parameter.empty:
            arguments[name] = read("" if value is None else value, parameter.annotation, name)
    return function(first, **arguments)


@cache
def parameters(function: Callable[..., object]) -> list[Parameter]:
    return list(signature(function).parameters.values())


def read(value: object, kind: Any, name: str) -> Any:
    if kind == Span and isinstance(value, dict):
        return codec.read(_minutes(value), kind, "The time in minutes")
    return codec.read(value, kind, name.replace("_", " ").capitalize())


def _minutes(span: Mapping[str, str]) -> int:
    try:
        return round(float(span.get("hours") or 0) * HOUR + float(span.get("minutes") or 0))
    except (ValueError, OverflowError) as error:
        raise Refusal("Hours and minutes should be numbers.") from error
