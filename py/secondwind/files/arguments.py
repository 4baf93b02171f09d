"""Calls a function with a form's and a button's values, converted by its parameters' annotations."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Parameter
from typing import Annotated, Any, TypeVar, get_args, get_origin

from secondwind.core.record import Limit
from secondwind.core.registry import parameters
from secondwind.core.text import durations
from secondwind.core.text.formatting import duration
from secondwind.files import codec
from secondwind.files.errors import BadField, Unreadable

T = TypeVar("T")
Values = Mapping[str, Any]
_SUPPLIED = ("app", "values", "rng", "dice")


class BadFormField(Unreadable):
    """A bad value in the form's field `name`. `worded` names the field by its label, if it has one."""

    def __init__(self, name: str, label: str, complaint: str) -> None:
        super().__init__(f"{label} {complaint}.")
        self._name, self._label, self._complaint = name, label, complaint

    def worded(self, labels: Mapping[str, str]) -> str:
        label = labels.get(self._name, self._label)
        # A question cannot be the subject of a sentence.
        return f"{f'The answer to “{label}”' if label.endswith('?') else label} {self._complaint}."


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
    """The value of the field `name`, in the result of `from_form`."""
    outer, _, inner = name.partition(".")
    return values.get(outer, {}).get(inner, default) if inner else values.get(name, default)


def call(function: Callable[..., T], first: object, values: Values, **supplied: object) -> T:
    """A parameter named `values` gets the whole form. `supplied` are passed only if it asks for them."""
    supplied["values"] = values
    given = {each.name: supplied[each.name] for each in parameters(function) if each.name in supplied}
    return function(first, **arguments_for(function, values), **given)


def arguments_for(function: Callable[..., object], values: Values, *, typed: bool = True) -> dict[str, Any]:
    """If a user `typed` the values, a blank one counts as left out, so the default applies."""
    arguments = {}
    for parameter in user_parameters(function).values():
        name, value = parameter.name, values.get(parameter.name)
        if parameter.default is Parameter.empty:
            arguments[name] = read("" if value is None else value, parameter.annotation, name, required=True)
        elif name in values and not (typed and _is_blank(value, parameter.annotation)):
            arguments[name] = read(value, parameter.annotation, name)
    return arguments


@cache
def user_parameters(function: Callable[..., object]) -> dict[str, Parameter]:
    """The parameters that come from a user: all but the first, and those that the caller supplies."""
    annotated = hasattr(function, "keeps_annotations") or function.__name__ in (
        "prepare",
        "__init__",
        "<lambda>",
    )
    assert annotated or not function.__module__.startswith("secondwind"), (
        "The build would drop its annotations."
    )
    return {each.name: each for each in parameters(function)[1:] if each.name not in _SUPPLIED}


def read(value: object, kind: Any, name: str, *, required: bool = False) -> Any:
    """As `codec.read`, but an error names a form's field. A `required` duration cannot be 0."""
    if isinstance(value, dict) and (limit := _number_limit(kind)):
        return _minutes(value, Limit(max(limit.least, required), limit.most), name)
    try:
        return codec.read(value, kind)
    except BadField as error:
        if error.cause[:1].isupper():
            raise Unreadable(error.cause) from error
        # The keys of a mapping are ids, which mean nothing to a user.
        is_mapping = any(get_origin(each) is Mapping for each in (kind, *get_args(kind)))
        inner = [] if is_mapping else re.findall(r"[a-z_]+", error.path)
        label = [name, *inner][-1].replace("_", " ")
        field = ".".join(filter(None, (name, error.path.removeprefix("."))))
        raise BadFormField(field, label[:1].upper() + label[1:], error.cause) from error


def _is_blank(value: object, kind: Any) -> bool:
    if isinstance(value, dict) and _number_limit(kind):
        return all(_is_blank(text, str) for text in value.values())
    return value is None or (isinstance(value, str) and not value.strip())


def _number_limit(kind: Any) -> Limit | None:
    """The Limit in `Annotated[int, Limit]`, which may be optional. None for any other type."""
    for each in (kind, *(get_args(kind) if type(None) in get_args(kind) else ())):
        if get_origin(each) is Annotated and get_args(each)[0] is int:
            limit: Limit = get_args(each)[1]
            return limit
    return None


def _minutes(typed: Mapping[str, object], limit: Limit, name: str) -> int:
    """A duration's field is named "x.hours" or "x.minutes", after the unit of a bare number in it."""
    texts = {unit: str(text).strip() for unit, text in typed.items() if not _is_blank(text, str)}
    field = f"{name}.{next(iter(texts or typed), '')}"
    shown = f"“{' '.join(texts.values())[:40]}”" if texts else "empty"

    def refusal(expected: str) -> BadFormField:
        return BadFormField(field, "The time", f"is {shown}, and should be {expected}")

    if not texts:
        raise refusal(durations.EXPECTED)
    try:
        minutes = sum(durations.minutes_in(text, durations.UNITS[unit]) for unit, text in texts.items())
    except durations.NotADuration as error:
        raise refusal(error.expected) from error
    if minutes < limit.least:
        raise refusal(f"at least {duration(limit.least)}")
    if minutes > limit.most:
        raise refusal(f"at most {duration(limit.most)}")
    return minutes
