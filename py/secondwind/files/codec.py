"""The model to and from plain JSON values, by cattrs. Everything that comes in passes through here."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from cattrs import BaseValidationError, Converter, override, transform_error
from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn

from secondwind.core.campaign import Foe
from secondwind.core.event import KINDS, Event, Unrecognised
from secondwind.core.record import Record, slug
from secondwind.core.refusal import Refusal
from secondwind.files import scalars
from secondwind.files.errors import BadField, Unreadable
from secondwind.fudge.ladder import Level
from secondwind.games import GAMES

T = TypeVar("T")
Hook = Callable[..., Any]

TAG = "event"
_FOE_FIELDS = ("name", "line", "notes")
_SKIP_UNKNOWN: dict[str, Any] = {"unknown": override(omit=True)}


def read(value: object, kind: type[T], name: str = "") -> T:
    """`name` is what an error calls the value: a label ("The field version") or a path (".rules")."""
    try:
        return _reader.structure(value, kind)
    except (BaseValidationError, Refusal) as error:
        cause, _, path = transform_error(error, name, _cause)[0].rpartition(" @ ")
        field = path.removeprefix(".").replace("['", ".").replace("']", "")[:200]
        if cause[:1].isupper():
            message = f"In {field}: {cause}" if field else cause
        else:
            message = f"{field if name[:1].isupper() else f'The field {field}'} {cause}."
        raise BadField(message, field, cause) from error


def write(record: object, *, lean: bool = False) -> Any:
    """`lean` omits fields that have their default. That result is cached, so never mutate it."""
    return (_lean_writer if lean else _writer).unstructure(record)


def prepare_events() -> None:
    """Builds their readers and writers now, rather than in the middle of a tap."""
    kind: Any
    for kind in KINDS.values():
        _reader_of(kind)
        _writer_of(kind, lean=True)


def _cause(error: BaseException, _: object) -> str:
    return "is missing" if isinstance(error, KeyError) else str(error)


def _is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


@cache
def _reader_of(kind: Any) -> Hook:
    structure = make_dict_structure_fn(kind, _reader, **_SKIP_UNKNOWN)
    known = {each.name for each in fields(kind)} - {"unknown"}
    optional = known - {each.name for each in fields(kind) if each.default is each.default_factory is MISSING}

    def hook(value: object, _: object) -> Record:
        if isinstance(value, Record) and type(value) is kind:
            return value
        if not isinstance(value, dict):
            scalars.refuse(value, "a set of fields in { }")
        data = normalise_keys(value, known)
        record: Record = structure(
            {k: v for k, v in data.items() if v is not None or k not in optional}, kind
        )
        if unknown := {key: each for key, each in data.items() if key not in known}:
            record.normalise("unknown", unknown)
        return record

    return hook


@cache
def _stored_foe(*games: str) -> Any:
    """A file has a foe's build in a field that is named for its game."""
    common = [each for each in fields(Foe) if each.name in _FOE_FIELDS]
    builds = {id: GAMES[id].character.field_type("build") | None for id in games}
    types = {each.name: each.type for each in common} | builds
    defaults = {each.name: each.default for each in common if each.default is not MISSING}
    return type("Foe", (Record,), {"__annotations__": types, **defaults, **dict.fromkeys(builds)})


def _foe_reader(value: object, _: object) -> Foe:
    named = normalise_keys(value, set(GAMES)) if isinstance(value, dict) else {}
    games = [id for id in GAMES if id in named]
    stored = vars(_reader_of(_stored_foe(*games))(value, None))
    builds = {id: stored[id] for id in games if stored[id] is not None}
    return Foe(**{name: stored[name] for name in (*_FOE_FIELDS, "unknown")}, builds=builds)


def _as_stored(record: Record) -> Any:
    if not isinstance(record, Foe):
        return record
    return _stored_foe(*(id for id in GAMES if id in record.builds))(
        **{name: getattr(record, name) for name in (*_FOE_FIELDS, "unknown")}, **record.builds
    )


def _event_reader(value: object, _: object) -> Event:
    """Picks the class by the tag. An event with an unknown tag is kept, and written back as it came."""
    if not isinstance(value, dict):
        scalars.refuse(value, "a set of fields in { }")
    fields = dict(normalise_keys(value, {TAG}))
    tag = slug(scalars.text(fields.pop(TAG, None) or ""))
    if tag not in KINDS:
        # It may be of a game that has yet to be loaded.
        list(GAMES.values())
    kind: Any = KINDS.get(tag, Unrecognised)
    event: Event = _reader_of(kind)(value if kind is Unrecognised else fields, None)
    return event


def normalise_keys(data: dict[str, Any], known: set[str]) -> dict[str, Any]:
    """Turns a key such as "Fudge Points" into fudge_points, if that is a known field which is missing."""
    if data.keys() <= known or not (missing := known - data.keys()):
        return data
    return {
        ours if (ours := slug(key).replace("-", "_")) in missing else key: each for key, each in data.items()
    }


def _with_size_limit(structure: Hook, container: type[list[Any] | dict[str, Any]], expected: str) -> Hook:
    def hook(value: Any, kind: object) -> Any:
        if not isinstance(value, container):
            scalars.refuse(value, expected)
        if len(value) > scalars.MOST_ITEMS:
            raise Unreadable(f"has {len(value):,} entries, and may have {scalars.MOST_ITEMS:,} at most")
        return structure(value, kind)

    return hook


def _limited_reader(kind: Any) -> Hook:
    base, limit = get_args(kind)
    scalar: Hook = scalars.integer if base is int else scalars.text
    return lambda value, _: scalar(value, limit)


def _optional_reader(kind: Any) -> Hook:
    (inner,) = (each for each in get_args(kind) if each is not NoneType)
    structure = _reader.get_structure_hook(inner)
    return lambda value, _: (
        None if value is None or (isinstance(value, str) and not value.strip()) else structure(value, inner)
    )


def _literal_reader(kind: Any) -> Hook:
    choices = {each: each for each in get_args(kind)}
    return lambda value, _: scalars.one_of(value, choices)


def _make_reader() -> Converter:
    reader = Converter()
    factories: dict[object, Callable[[Any], Hook]] = {
        Annotated: _limited_reader,
        Literal: _literal_reader,
        Union: _optional_reader,
        UnionType: _optional_reader,
        tuple: lambda kind: _with_size_limit(
            homogenous_tuple_structure_factory(kind, reader), list, "a list in [ ]"
        ),
        Mapping: lambda kind: _with_size_limit(
            mapping_structure_factory(kind, reader), dict, "a set of fields in { }"
        ),
    }
    reader.register_structure_hook(int, lambda value, _: scalars.integer(value))
    reader.register_structure_hook(str, lambda value, _: scalars.text(value))
    reader.register_structure_hook(bool, lambda value, _: scalars.boolean(value))
    reader.register_structure_hook(Level, lambda value, _: scalars.level(value))
    reader.register_structure_hook_factory(
        lambda kind: get_origin(kind) in factories, lambda kind: factories[get_origin(kind)](kind)
    )
    reader.register_structure_hook_factory(
        _is_record, lambda kind: {Event: _event_reader, Foe: _foe_reader}.get(kind) or _reader_of(kind)
    )
    return reader


@cache
def _writer_of(kind: Any, *, lean: bool) -> Hook:
    writer = _lean_writer if lean else _writer
    unstructure = make_dict_unstructure_fn(kind, writer, _cattrs_omit_if_default=lean, **_SKIP_UNKNOWN)
    return lambda record: (
        unstructure(record) | dict(record.unknown) if record.unknown else unstructure(record)
    )


def _make_writer(*, lean: bool) -> Converter:
    def write_cached(record: Record) -> Any:
        """The lean form is cached in the frozen record's `vars()`, so a tap converts only what changed."""
        kept = vars(record) if lean else {}
        if "lean" not in kept:
            stored = _as_stored(record)
            kind: Any = type(stored)
            tag = {TAG: record.tag} if isinstance(record, Event) and record.tag else {}
            kept["lean"] = tag | _writer_of(kind, lean=lean)(stored)
        return kept["lean"]

    writer = Converter(unstruct_collection_overrides={tuple: list})
    writer.register_unstructure_hook(Level, str)
    writer.register_unstructure_hook_func(_is_record, write_cached)
    return writer


_reader = _make_reader()
_writer = _make_writer(lean=False)
_lean_writer = _make_writer(lean=True)
