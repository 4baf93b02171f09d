"""From each version of the format to the next. A step works on plain JSON, and never on today's model."""

import re
from collections.abc import Callable, Mapping
from typing import Any

Fields = dict[str, Any]

_ROLL = re.compile(r"(Success|Failure) against |(Wins|Loses) by \d+: |A tie: ")


def _to_2(kind: str, fields: Fields) -> Fields:
    """Rolls are told from the lines that explain the tracks."""
    play = _object(fields.get("play"))
    if kind != "character" or not isinstance(play.get("log"), list):
        return fields
    # Only the GM's device seats anyone.
    marks = {"topic": "roll"} | ({"private": True} if _object(fields.get("seat")).get("table") else {})
    log = [line | marks if _ROLL.match(str(_object(line).get("text"))) else line for line in play["log"]]
    return fields | {"play": play | {"log": log}}


def _object(value: object) -> Fields:
    """Anything malformed is left for the reader to name."""
    return value if isinstance(value, dict) else {}


# By the version that each one leaves.
STEPS: Mapping[int, Callable[[str, Fields], Fields]] = {1: _to_2}
