"""The one way that an action's result is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from secondwind.app.state import App
from secondwind.files.records import Item, key_of
from secondwind.storage import keystrokes, undo_step
from secondwind.storage.chronicles import Changes
from secondwind.storage.journal import Writes
from secondwind.storage.transaction import Transaction


@dataclass(frozen=True)
class Change:
    # What happened, for the bar and the Undo button.
    label: str
    items: Iterable[Item] = ()
    deleted_keys: Iterable[str] = ()
    chronicle_changes: Changes = field(default_factory=dict)
    # Stored together with the items, but not taken back by Undo.
    extra_writes: Writes = field(default_factory=dict)
    # Successive keystrokes in one field make one undo step.
    keystroke: keystrokes.Keystroke | None = None
    # The items bring their own history. It implies `overwriting`.
    imported: bool = False
    # Whatever is replaced goes to Recently deleted.
    overwriting: bool = False
    # Versions that the user did not choose. The parts in which they differ go to Recently deleted.
    rejected_versions: Iterable[Item] = ()
    # What a shared table needs to undo this: a phone's move, or the GM's ruling on some.
    sent: Sequence[Any] = ()


def save(app: App, change: Change) -> None:
    """Stores it as one undo step, and shows its label."""
    items: dict[str, Item | None] = {key_of(item): item for item in change.items}
    items |= dict.fromkeys(change.deleted_keys)
    keystroke, left_out = change.keystroke, ""
    if app.library.shared and not change.sent:
        items, left_out = app.sync.allowed_changes(items)
    typing_on = bool(keystroke and app.last_keystroke and keystroke.follows(app.last_keystroke))
    since = app.erasure.follow(keystroke, items, app.store.texts, typing_on=typing_on)
    overwriting = change.overwriting or change.imported
    transaction = Transaction(
        app.library,
        app.now,
        app.new_id,
        change.imported,
        overwriting,
        since,
        app.for_good,
        retyped=app.retyped,
    )
    step = transaction.store(
        change.label,
        items,
        change.extra_writes,
        change.chronicle_changes,
        counts=not typing_on,
        rejected_versions=change.rejected_versions,
    )
    app.say(
        transaction.caveat.removeprefix(". ") if keystroke else change.label + left_out + transaction.caveat
    )
    if not (step.changes or step.told):
        return
    step = replace(step, made_on=app.navigation.undo_scope, sent=change.sent)
    app.last_keystroke, last = keystroke, app.undos.newest()
    if typing_on and last and (joined := undo_step.joined_keystrokes(last, step, app.library)):
        app.undos.drop(last.number)
        app.undos.push(joined)
        return
    app.undos.push(step)
    app.redos.clear()
    app.device.ask_to_persist()


def apply_remote(app: App, change: Change) -> None:
    """Stores what another device has settled. It is no undo step, and the items bring their own history."""
    items = {key_of(item): item for item in change.items}
    transaction = Transaction(app.library, app.now, app.new_id, imported=True, overwriting=change.overwriting)
    counts = any(item != app.library.get(key) for key, item in items.items())
    label = change.label or "From the shared table"
    transaction.store(label, items, change.extra_writes, change.chronicle_changes, counts=counts)
    if change.label:
        app.say(label + transaction.caveat)
