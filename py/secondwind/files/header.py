"""The `format` and `version` that every document and stored record begins with."""

from typing import Any

from secondwind.core.record import slug
from secondwind.files import codec, migrations
from secondwind.files.errors import Unreadable

VERSION = 3
PREFIX = "second-wind-"
# The key of a stored record's summary, which only repeats some of its fields. See stored.py.
SUMMARY = "$summary"

Fields = dict[str, Any]


def with_header(kind: str, fields: Fields) -> Fields:
    return {"format": PREFIX + kind, "version": VERSION, **fields}


def open_document(data: object, *kinds: str) -> tuple[str, Fields]:
    """Checks the header. Returns the document's kind and its other fields, migrated to `VERSION`."""
    known = {"format", "version", "game", "rules", "id"}
    fields = dict(codec.normalise_keys(data, known)) if isinstance(data, dict) else {}
    name = fields.pop("format", None)
    if not isinstance(name, str) or not slug(name).startswith(PREFIX):
        raise Unreadable(
            "It is JSON, but not Second Wind's: its “format” field is missing or names another app."
        )
    version = codec.read(fields.pop("version", None), int, "The field version")
    if version > VERSION:
        raise Unreadable(
            f"It is from a newer Second Wind (file version {version}). Update the app to open it."
        )
    if version < 1:
        raise Unreadable(f"The field version is {version}, and the first version is 1.")
    kind = slug(name).removeprefix(PREFIX)
    if kind not in kinds:
        raise Unreadable(f"The field format is “{name[:60]}”, and should be {PREFIX}{' or -'.join(kinds)}.")
    for step in range(version, VERSION):
        fields = migrations.STEPS[step](kind, fields)
    fields.pop(SUMMARY, None)
    return kind, fields
