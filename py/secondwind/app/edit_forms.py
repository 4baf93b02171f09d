"""A form that edits something stored, while another tab may be saving the same thing.

It carries the values that it opened with in a hidden field, which tells the user's changes from stale values.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from secondwind.files.arguments import Values

_FIELD = "opened_with"
# A shorter text is a choice or a number, and no loss.
_WORTH_KEEPING = 12


def opened_with(form: Values) -> dict[str, Any]:
    with suppress(ValueError, TypeError):
        return dict(json.loads(form.get(_FIELD, "{}")))
    return {}


def caught_up(form: Values, stored: Values) -> tuple[dict[str, Any], dict[str, Any]]:
    """The form with the stored value in each untouched field, and what it now counts as opened with."""
    return _caught_up(form, opened_with(form), stored) if form else ({}, dict(stored))


def _caught_up(form: Values, opened: Values, stored: Values) -> tuple[dict[str, Any], dict[str, Any]]:
    typed, since = dict(form), {**stored, **opened}
    for name in stored.keys() & opened.keys():
        if isinstance(stored[name], Mapping):
            typed[name], since[name] = _caught_up(form.get(name, {}), opened[name], stored[name])
        elif _as_sent(form.get(name)) == _as_sent(opened[name]):
            typed[name], since[name] = _as_sent(stored[name]), stored[name]
    return typed, since


def _as_sent(value: object) -> object:
    """As a form gives it back. It leaves out a box that is not ticked."""
    if isinstance(value, list | tuple):
        return sorted(value) or ""
    return "true" if value is True else "" if value is None or value is False else str(value)


def changed_texts(form: Values, opened: Values) -> Iterator[tuple[str, str]]:
    """For each text that the user has changed, what the field showed and what it holds."""
    for name, shown in opened.items():
        match shown, form.get(name):
            case dict(), dict(typed):
                yield from changed_texts(typed, shown)
            case str(), str(typed) if typed != shown:
                yield shown, typed


def words_typed(form: Values) -> list[str]:
    texts = (each for name, each in form.items() if name != _FIELD)
    flat = (one for each in texts for one in (each.values() if isinstance(each, dict) else [each]))
    return [each for each in flat if isinstance(each, str) and (len(each) > _WORTH_KEEPING or " " in each)]
