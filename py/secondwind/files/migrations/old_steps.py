"""Undo steps that version 1 left in a tab. Each names whole sections, and knows what it left by a hash."""

from secondwind.files.envelope import Fields, opened, sealed
from secondwind.files.migrations import version_1
from secondwind.files.records import ITEM_KINDS, digest


def migrated(change: Fields, now: Fields | None) -> tuple[Fields | None, bool]:
    """The fields from before the step in today's version, and whether the record is as the step left it."""
    then, names, before = now and version_1.as_it_was(now), change["fields"], change["before"]
    untouched = _digest(then, names) == change["left"]
    if before is None or (names is not None and then is None):
        return before, untouched
    # What a migration does with one section may depend on the others.
    others = {name: each for name, each in (then or {}).items() if names and name not in names}
    whole = sealed(*opened(others | before, *ITEM_KINDS))
    return {name: each for name, each in whole.items() if names is None or name in names}, untouched


def _digest(record: Fields | None, names: list[str] | None) -> str:
    if record is None:
        return ""
    chosen = {name: record.get(name) for name in (record if names is None else names) if name != "history"}
    if play := chosen.get("play"):
        chosen["play"] = {**play, "log": play.get("log", [])[-1:]}
    return digest(chosen)
