"""Two long texts, cut down to where they differ."""

import re
from collections.abc import Sequence

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_SHOWN_WHOLE = 160
_CONTEXT = 30
_EACH_END = 120


def where_they_differ(before: str, after: str) -> tuple[str, str]:
    """Each from a little before the first difference to a little after the last."""
    if max(len(before), len(after)) <= _SHOWN_WHOLE:
        return before, after
    opening, ending = shared_ends(before, after)
    return excerpt(before, opening, len(before) - ending), excerpt(after, opening, len(after) - ending)


def sentences_in(text: str) -> list[str]:
    """A line counts as one too. Joined, they are the text again."""
    return re.split(r"(?<=[.!?])(?=\s)|(?<=\n)", text)


def shared_ends(first: Sequence[str], second: Sequence[str]) -> tuple[int, int]:
    """How much is alike at the start, and how much of the rest at the end."""
    opening = _shared_length(first, second)
    return opening, _shared_length(first[opening:][::-1], second[opening:][::-1])


def _shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    unlike = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(unlike, min(len(first), len(second)))


def excerpt(text: str, start: int, stop: int) -> str:
    """That stretch of a text, with a few words on either side."""
    lead, middle, tail = text[:start], text[start:stop], text[stop:]
    if len(lead) > _CONTEXT:
        lead = _ELLIPSIS + lead[-_CONTEXT:].split(" ", 1)[-1]
    if len(middle) > 2 * _EACH_END:
        middle = f"{middle[:_EACH_END]} {_ELLIPSIS} {middle[-_EACH_END:]}"
    if len(tail) > _CONTEXT:
        tail = tail[:_CONTEXT].rsplit(" ", 1)[0] + _ELLIPSIS
    return lead + middle + tail
