"""Two long texts, cut down to where they differ."""

_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_SHOWN_WHOLE = 160
_CONTEXT = 30
_EACH_END = 120


def where_they_differ(before: str, after: str) -> tuple[str, str]:
    """Each from a little before the first difference to a little after the last."""
    if max(len(before), len(after)) <= _SHOWN_WHOLE:
        return before, after
    opening = _shared_length(before, after)
    ending = _shared_length(before[opening:][::-1], after[opening:][::-1])
    return _excerpt(before, opening, len(before) - ending), _excerpt(after, opening, len(after) - ending)


def _shared_length(first: str, second: str) -> int:
    unlike = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(unlike, min(len(first), len(second)))


def _excerpt(text: str, start: int, stop: int) -> str:
    lead, middle, tail = text[:start], text[start:stop], text[stop:]
    if len(lead) > _CONTEXT:
        lead = _ELLIPSIS + lead[-_CONTEXT:].split(" ", 1)[-1]
    if len(middle) > 2 * _EACH_END:
        middle = f"{middle[:_EACH_END]} {_ELLIPSIS} {middle[-_EACH_END:]}"
    if len(tail) > _CONTEXT:
        tail = tail[:_CONTEXT].rsplit(" ", 1)[0] + _ELLIPSIS
    return lead + middle + tail
