"""One record that two tabs have changed: this one in memory alone, and another in storage."""

from secondwind.core.history import merged
from secondwind.files import stored
from secondwind.files.envelope import Fields
from secondwind.files.errors import Unreadable

# Their own fields stand alone. Those of `play` do not: marks, clock and log belong together.
_DIVISIBLE = ("build", "growth", "kit", "review", "table")


def combined(base: str | None, mine: str, theirs: str) -> tuple[str, bool]:
    """Their record with my changes, and whether it holds them all. In a clash, their field stays."""
    try:
        old, my, their = (stored.fields_in(text) if text else {} for text in (base, mine, theirs))
        marks = my.pop("history", {})
        fields, whole = _fields(old, my | {"history": old.get("history")}, their, _DIVISIBLE)
        known = their.get("history", {})
        fields["history"] = known | {part: merged(each, known.get(part, {})) for part, each in marks.items()}
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError):
        # Theirs is damaged or too new, and so is never overwritten.
        return theirs, False
    return stored.text_of(fields), whole


def _fields(
    base: Fields, mine: Fields, theirs: Fields, divisible: tuple[str, ...] = ()
) -> tuple[Fields, bool]:
    fields, whole = dict(theirs), True
    for name in {**mine, **base}:
        old, my, their = base.get(name), mine.get(name), theirs.get(name)
        if my in (old, their):
            continue
        if their == old:
            fields[name] = my
        elif name in divisible:
            fields[name], all_taken = _fields(old or {}, my or {}, their or {})
            whole &= all_taken
        else:
            whole = False
    return {name: value for name, value in fields.items() if value is not None}, whole
