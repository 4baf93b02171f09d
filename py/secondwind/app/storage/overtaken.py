"""One record that two tabs have changed: this one in memory alone, and another in storage."""

import json

from secondwind.files import json_text
from secondwind.files.envelope import Fields
from secondwind.rules.history import merged

# Their own fields stand alone. Those of `play` do not: marks, clock and log belong together.
_DIVISIBLE = ("build", "kit", "review", "table")


def combined(base: str | None, mine: str, theirs: str) -> tuple[str, bool]:
    """Their record with my changes, and whether it holds them all. In a clash, their field stays."""
    try:
        old, my, their = (json.loads(text or "{}") for text in (base, mine, theirs))
        if their["version"] > my["version"]:
            return theirs, False
        marks = my.pop("history", {})
        fields, whole = _fields(old, my | {"history": old.get("history")}, their, _DIVISIBLE)
        known = their.get("history", {})
        fields["history"] = known | {part: merged(each, known.get(part, {})) for part, each in marks.items()}
    except (ValueError, LookupError, TypeError, AttributeError):
        # Theirs is damaged, and so is never overwritten.
        return theirs, False
    # Labels are cut from a record's text, and look for the rules at its end.
    fields["rules"] = fields.pop("rules", None)
    return json_text.write(fields), whole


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
