"""Looking after what is stored: making room, records that are set aside, and Recently deleted."""

from dataclasses import replace

from secondwind.app.actions import action
from secondwind.app.exchange.incoming import at_their_tables_time
from secondwind.app.exchange.keeping_both import WRITINGS
from secondwind.app.navigation import address_of
from secondwind.app.state import App
from secondwind.app.storage import deleted
from secondwind.app.storage.deleted import Deleted
from secondwind.app.storage.library import name_in
from secondwind.app.storage.putting_back import put_back
from secondwind.app.storage.store import aside_key
from secondwind.files import chronicle_pages
from secondwind.files.errors import Unreadable
from secondwind.files.keys import ASIDE, CHRONICLE, DELETED, owner_of
from secondwind.files.records import Item, as_a_copy, key_of
from secondwind.rules import parts
from secondwind.rules.character import Character
from secondwind.rules.formatting import names_or_count
from secondwind.rules.record import Text
from secondwind.rules.refusal import Refusal

SHORT_LOG = 3


@action
def retry_saving(app: App) -> None:
    app.library.commit({})
    app.say("Still not saved." if app.store.unsaved else "Everything is saved.")


@action
def shorten_log(app: App, key: str) -> None:
    character = app.character(key)
    shorter = character.playing(log=character.play.log[-SHORT_LOG:])
    app.save(f"Cut the log of {character.title} to its last {SHORT_LOG} lines", [shorter])


@action
def open_aside(app: App, record: str) -> None:
    """A version that another took the place of becomes a character or campaign of its own."""
    copy = as_a_copy(replace(app.library.item_in(app.text(record)), copy=""), app.new_id(), "set aside")
    app.save(f"Added {copy.title}", [copy], also={record: None})
    app.navigation.go(address_of(key_of(copy)))


@action
def discard_aside(app: App, record: str) -> None:
    entry = Deleted(
        app.now, app.bookkeeping.revision, record, "Removed a record that was set aside", app.text(record)
    )
    app.library.commit({record: None, **deleted.keeping([entry], app.store.texts)})
    kept = entry.key in app.store.texts
    app.say("Moved to Recently deleted." if kept else "Removed. There was no room to keep it.")


@action
def dismiss_overtaken(app: App) -> None:
    app.store.overtaken.clear()


@action
def restore(app: App, entries: tuple[str, ...]) -> None:
    """Entries of Recently deleted, by key. An earlier version stays there, as it may be wanted again."""
    chosen = [entry for entry in deleted.entries(app.store.texts) if entry.key in entries]
    if not chosen:
        raise Refusal("That is no longer under Recently deleted.")
    items: list[Item] = []
    also: dict[str, str | None] = {entry.key: None for entry in chosen if not entry.parts}
    told: dict[str, dict[str, str]] = {}
    for entry in chosen[::-1]:
        if entry.home.startswith(CHRONICLE):
            told.setdefault(owner_of(entry.home), {}).update(chronicle_pages.unbundled(entry.record))
        elif item := _as_it_was(app, entry):
            items.append(item)
        else:
            free = entry.home not in app.store.texts
            also[entry.home if free else aside_key(entry.home, entry.record)] = entry.record
    names = names_or_count([name_in(entry.record) for entry in chosen])
    app.save(f"Restored {names}", at_their_tables_time(app, items), overwriting=True, also=also, told=told)


@action
def empty_deleted(app: App) -> None:
    """The one thing that cannot be had back."""
    homes = deleted.homes(app.store.texts)
    # A deletion that is not saved yet still takes its room, until it is made by itself.
    for key in sorted(homes.intersection(app.store.unsaved) - app.store.texts.keys()):
        app.library.commit({key: None})
    keys = app.library.keys(DELETED)
    app.library.commit(dict.fromkeys(keys))
    for key in sorted(set(keys).intersection(app.store.unsaved)):
        app.library.commit({key: None})
    app.say("Recently deleted is empty.")


def _as_it_was(app: App, entry: Deleted) -> Item | None:
    """None for a record that was set aside, which goes back as the text that it is."""
    try:
        old = app.library.item_in(entry.record)
    except Unreadable:
        return None
    if entry.home.startswith(ASIDE) or entry.home != key_of(old):
        return None
    present = app.library.get(entry.home)
    if present is None:
        return replace(old, copy="")
    if not entry.parts or present.game != old.game:
        return as_a_copy(replace(old, copy=""), app.new_id(), "restored")
    after = app.library.item_in(entry.record_after)
    for part in sorted(set(entry.parts) & parts.parts_of(present).keys()):
        # The tracks explain each other, and a log cannot be spliced.
        whole = part == parts.LOG or len(parts.parts_of(present)[part]) > 1
        if whole or (part == "rules" and isinstance(present, Character)):
            present = parts.taking(present, old, part)
            continue
        versions = (parts.value_of(each, part) for each in (old, after, present))
        value = put_back(*versions, kind=Text if part in WRITINGS else None)
        present = parts.with_field(present, parts.parts_of(present)[part][0], value)
    return present
