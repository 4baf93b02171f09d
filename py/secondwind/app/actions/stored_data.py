"""Stored data: making room, records that are set aside, and Recently deleted."""

from dataclasses import replace

from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.navigation import address_of
from secondwind.app.restore_plan import RestorePlan
from secondwind.app.state import App
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing, names_or_count
from secondwind.files.keys import CAMPAIGN, CHARACTER, DELETED
from secondwind.files.records import as_a_copy, key_of
from secondwind.storage import deleted
from secondwind.storage.deleted import Deleted
from secondwind.storage.library import name_in

SHORT_LOG = 3


@action
def retry_saving(app: App) -> None:
    app.library.commit({})
    app.say("Still not saved." if app.store.unsaved else "Everything is saved.")


@action
def shorten_log(app: App, key: str) -> None:
    character = app.character(key)
    shorter = character.with_play(log=character.play.log[-SHORT_LOG:])
    save(app, Change(f"Cut the log of {character.title} to its last {SHORT_LOG} lines", [shorter]))


@action
def open_aside(app: App, record: str) -> None:
    """A version that lost a conflict becomes a character or campaign of its own."""
    copy = as_a_copy(replace(app.library.item_in(app.text(record)), copy=""), app.new_id(), "set aside")
    save(app, Change(f"Added {copy.title}", [copy], extra_writes={record: None}))
    app.navigation.go(address_of(key_of(copy)))


@action
def discard_aside(app: App, record: str) -> None:
    why = "Removed a record that was set aside"
    entry = Deleted(app.now, app.store.info.revision, record, why, app.text(record))
    writes = {record: None, **deleted.writes_to_keep([entry], app.store.texts)}
    if not (app.for_good or app.store.has_room(writes, 0)):
        raise deleted.NoRoomToKeep(name_in(entry.record))
    app.library.commit(writes)
    kept = entry.key in app.store.texts
    app.say("Moved to Recently deleted." if kept else "Removed. There was no room to keep it.")


@action
def dismiss_overtaken(app: App) -> None:
    app.store.tab_conflicts.clear()


@action
def restore(app: App, entries: tuple[str, ...]) -> None:
    """Entries of Recently deleted, by key. A choice that one of them replaces is kept in its turn."""
    chosen = [entry for entry in deleted.entries(app.store.texts) if entry.key in entries]
    if not chosen:
        raise Refusal("That is no longer under Recently deleted.")
    plan = RestorePlan(app)
    for entry in chosen:
        plan.add(entry)
    items, new_names = plan.changed()
    names = _named(chosen)
    label = f"Restored {names}{new_names}"
    if not (items or plan.lines or any(plan.writes.values())):
        label = f"Nothing of {names} was missing"
    save(app, Change(label, items, overwriting=True, extra_writes=plan.writes, chronicle_changes=plan.lines))


def _named(entries: list[Deleted]) -> str:
    """Many characters are counted. Anything else is named."""
    homes = {name_in(each.record): each.home for each in entries}
    characters = [name for name, home in homes.items() if home.startswith(CHARACTER)]
    if (counted := names_or_count(characters)) == listing(characters):
        return listing(homes)
    return listing([*(name for name in homes if name not in characters), counted])


@action
def empty_deleted(app: App) -> None:
    """The one thing that cannot be had back."""
    homes = deleted.deleted_keys(app.store.texts)
    # A deletion that is not saved yet still takes its room, so commit it alone first.
    for key in sorted(homes.intersection(app.store.unsaved) - app.store.texts.keys()):
        app.library.commit({key: None})
    keys = app.library.keys(DELETED)
    app.library.commit(dict.fromkeys(keys))
    for key in sorted(set(keys).intersection(app.store.unsaved)):
        app.library.commit({key: None})
    for stack in (app.undos, app.redos):
        for step in list(stack.of_every_tab()):
            if {*step.changes, *(CAMPAIGN + id for id in step.told)} - app.store.texts.keys():
                stack.drop(step.number)
    app.say("Recently deleted is empty.")
