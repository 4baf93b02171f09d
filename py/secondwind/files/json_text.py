"""Bytes to JSON and back, within limits that are checked before any work is done."""

import json
import math
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from secondwind.files.errors import Unreadable

MOST_BYTES = 20_000_000
MOST_DEPTH = 32
MOST_PUNCTUATION = 100_000
MOST_DIGITS = 30

_CUT_OFF = "It is cut off before its end. Ask for it to be sent again."
_FENCE = "```"
_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
# An escaped backslash is matched too, so that a u after it is not taken for an escape.
_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9a-f]{4})+")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH_CHANGE = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


class _BadNumber(NamedTuple):
    cause: str


def parse(data: bytes | str) -> Any:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"It is over {MOST_BYTES // 10**6} MB, which no Second Wind file is.")
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if "end of data" in error.reason or "truncated" in error.reason:
            raise Unreadable(_CUT_OFF) from error
        raise Unreadable(
            "It is not UTF-8 or UTF-16 text. If it was edited, save it again as UTF-8."
        ) from error
    text = text.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").rstrip()
    if text.lstrip().startswith(_FENCE):
        # Copied from a chat, with its code fence.
        text = text.strip().removeprefix(_FENCE).removeprefix("json").removesuffix(_FENCE).rstrip()
    if not text:
        raise Unreadable("It is empty.")
    unclosed = _check_brackets(text)
    try:
        return _load(text)
    except json.JSONDecodeError as error:
        raise Unreadable(_what_is_wrong(text, error, unclosed=unclosed)) from error


def _load(text: str) -> Any:
    """The parser does not say where it is, so a bad number is left in place and looked for afterwards."""
    bad: list[_BadNumber] = []

    def whole(digits: str) -> int | _BadNumber:
        if len(digits) <= MOST_DIGITS:
            return int(digits)
        bad.append(_BadNumber(f"a number of over {MOST_DIGITS} digits"))
        return bad[-1]

    def real(digits: str) -> float | _BadNumber:
        if math.isfinite(number := float(digits)):
            return number
        bad.append(_BadNumber(f"“{digits[:MOST_DIGITS]}”, which is not a usable number"))
        return bad[-1]

    data = json.loads(
        text,
        object_pairs_hook=_without_conflicting_keys,
        parse_int=whole,
        parse_float=real,
        parse_constant=real,
    )
    if bad:
        field = _path_to(bad[0], data).removeprefix(".")[:200]
        raise Unreadable(f"The field {field} is {bad[0].cause}." if field else f"It holds {bad[0].cause}.")
    return data


def _what_is_wrong(text: str, error: json.JSONDecodeError, *, unclosed: bool) -> str:
    if not text.lstrip().startswith(("{", "[")):
        return "It is not JSON, which would begin with “{”. Choose a file that the app exported."
    at_the_end = error.pos > len(text) - 6 or "Unterminated" in error.msg
    if unclosed and at_the_end and not text.endswith("\n}"):
        return _CUT_OFF
    comma = text[: error.pos].rstrip().endswith(",") and text[error.pos : error.pos + 1] in ("]", "}")
    cause = "a comma too many" if comma else error.msg
    return f"Its JSON is broken at line {error.lineno}, column {error.colno}: {cause}."


def write(data: object, *, readable: bool = False) -> str:
    text = json.dumps(data, ensure_ascii=False, indent=2) if readable else _compact(data)
    # Half an emoji is not valid UTF-8. Its backslash form is valid JSON, and reads back the same.
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def escape_unicode(text: str) -> str:
    """For storage: one character past Latin-1 makes Safari count two bytes for each in the whole text."""
    return text if text.isascii() else _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)


def unescape_unicode(text: str) -> str:
    """Turns \\u escapes back into characters, for a file that someone may read."""
    return _ESCAPES.sub(lambda found: write(json.loads(f'"{found[0]}"'))[1:-1], text)


def too_complex(text: str) -> bool:
    """Whether `parse` would refuse this JSON for its nesting, or its number of brackets and commas."""
    try:
        _check_brackets(text)
    except Unreadable:
        return True
    return False


def _check_brackets(text: str) -> bool:
    """Whether a bracket is left open. Refuses deep nesting, which would overflow the parser's stack."""
    plain = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    if marks.count(b'"') <= MOST_PUNCTUATION:
        marks = b"".join(marks.split(b'"')[::2])
    if len(marks) > MOST_PUNCTUATION:
        raise Unreadable(
            f"It holds over {MOST_PUNCTUATION:,} brackets and commas, which no Second Wind file does."
        )
    depths = list(accumulate(map(_DEPTH_CHANGE.__getitem__, marks.replace(b",", b"")), initial=0))
    if max(depths) > MOST_DEPTH:
        raise Unreadable(f"It is nested over {MOST_DEPTH} levels deep, which no Second Wind file is.")
    return depths[-1] > 0


def _without_conflicting_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, each in pairs:
            if each != fields[key]:
                raise Unreadable(f"The field “{key[:60]}” is given twice, with different values.")
    return fields


def _path_to(wanted: _BadNumber, within: object) -> str:
    """As in `.build.gifts[2].name`, or empty if it is not inside."""
    steps: Iterable[tuple[str, object]] = ()
    if isinstance(within, dict):
        steps = ((f".{key}", each) for key, each in within.items())
    elif isinstance(within, list):
        steps = ((f"[{index}]", each) for index, each in enumerate(within))
    for step, each in steps:
        if (rest := _path_to(wanted, each)) or each == wanted:
            return step + rest
    return ""
