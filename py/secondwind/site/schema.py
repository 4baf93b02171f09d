"""The JSON Schema of a character file, generated from the model: `python -m secondwind.site.schema`."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from secondwind.core.event import KINDS, Event
from secondwind.core.record import Limit, Pattern
from secondwind.files import codec, header, scalars
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.games import GAMES
from secondwind.mechanics.modifiers import Term

Schema = dict[str, Any]
_PUBLISHED_AS = {f"Deryni{name}": name for name in ("Combat", "Former", "Growth", "Skill", "Trait")}
_PUBLISHED_AS["ConditionChange"] = "Shift"


def character_schema() -> Schema:
    """It describes files as the app writes them. The reader is more forgiving."""
    definitions: Schema = {}
    # All are loaded first, as any character's log may hold any game's events.
    loaded = dict(GAMES)
    games = [
        {"properties": {"game": {"const": key}}, **_schema_of(game.character, definitions)}
        for key, game in loaded.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Second Wind character",
        "type": "object",
        "required": ["format", "version", "game"],
        "properties": {
            "format": {"const": f"{header.PREFIX}character"},
            "version": {"enum": list(range(1, header.VERSION + 1))},
        },
        "oneOf": games,
        "$defs": dict(sorted(definitions.items())),
    }


def _schema_of(kind: Any, definitions: Schema) -> Schema:
    origin, inner = get_origin(kind), get_args(kind)
    if kind in (int, str) or origin is Annotated:
        return _scalar(*(inner or (kind, scalars.ANY_NUMBER if kind is int else scalars.ANY_TEXT)))
    if kind is Level or origin is Literal:
        return {"enum": [str(each) for each in inner or Level]}
    if origin is tuple:
        return {"type": "array", "items": _schema_of(inner[0], definitions), "maxItems": scalars.MOST_ITEMS}
    if origin is Mapping:
        keys, values = (_schema_of(each, definitions) for each in inner)
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if kind is Event:
        return _events(definitions)
    if NoneType in inner:
        return {"anyOf": [_schema_of(inner[0], definitions), {"type": "null"}]}
    return {"type": "boolean"} if kind is bool else _record(kind, definitions)


def _events(definitions: Schema) -> Schema:
    """An event whose tag is not listed is from a later release, and may hold anything."""
    if "Event" not in definitions:
        # They are registered in whatever order their modules were imported.
        cases = [{"if": _has_tag(tag), "then": _record(KINDS[tag], definitions)} for tag in sorted(KINDS)]
        definitions["Event"] = {"type": "object", "allOf": cases}
    return {"$ref": "#/$defs/Event"}


def _has_tag(tag: str) -> Schema:
    present = {"required": [codec.TAG]}
    return {**present, "properties": {codec.TAG: {"const": tag}}} if tag else {"not": present}


def _scalar(base: type, limit: Limit | Pattern) -> Schema:
    if isinstance(limit, Pattern):
        return {"type": "string", "pattern": limit.regex}
    if base is int:
        return {"type": "integer", "minimum": limit.least, "maximum": limit.most}
    return {"type": "string", "maxLength": limit.most}


def _published_name(kind: type) -> str:
    """The names under `$defs` are public, so they do not follow a class that moves or is renamed."""
    _, layer, package, *_ = kind.__module__.split(".")
    name = _PUBLISHED_AS.get(kind.__name__, kind.__name__)
    if layer == "core" or kind in (Check, Term):
        return name
    if layer == "games":
        return f"{package.removeprefix('plain_')}.{name}"
    # Shared records were first published as Deryni's, but for those of which it has its own kind.
    return f"{'fudge' if f'Deryni{name}' in _PUBLISHED_AS else 'deryni'}.{name}"


def _record(kind: Any, definitions: Schema) -> Schema:
    name = _published_name(kind)
    own = [each for each in fields(kind) if each.name != "unknown"]
    definitions[name] = {
        "type": "object",
        "required": [each.name for each in own if each.default is each.default_factory is MISSING],
        "properties": {each.name: _schema_of(each.type, definitions) | _default(each) for each in own},
    }
    return {"$ref": f"#/$defs/{name}"}


def _default(field: Field[Any]) -> Schema:
    """Storage and links leave defaults out, so they are part of the format."""
    return {} if field.default is MISSING else {"default": codec.write(field.default)}


if __name__ == "__main__":
    print(json.dumps(character_schema(), indent=1))
