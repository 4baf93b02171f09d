"""Getting data in. What is new is added at once; what is known waits for the user's word."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from secondwind.app.actions import exporting
from secondwind.app.arrivals import Arrival
from secondwind.app.place import HOME, address_of
from secondwind.app.receiving import arrivals_in, meeting, separate, settled_in
from secondwind.app.state import App
from secondwind.files import documents, links
from secondwind.files.documents import Parcel
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CAMPAIGN, ITEMS
from secondwind.files.records import Item, key_of, kind_of
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal
from secondwind.rules.words import count, listing

PREVIEW = "#/import"
_EXPORTS_REMEMBERED = 1000


def import_files(app: App, files: Any) -> None:
    """`files` are pairs of a name and either the bytes or the reason why they could not be had."""
    parcels, unread = [], []
    for name, data in files:
        try:
            if isinstance(data, Unreadable):
                raise data
            parcels.append(documents.read(data))
            unread += [f"{name}: {problem}" for problem in parcels[-1].problems]
        except Unreadable as error:
            unread.append(f"{name}: {error}")
    _receive(app, parcels, unread)


def import_text(app: App, text: Any) -> None:
    """Pasted JSON, or a pasted link."""
    if (payload := links.payload_in(text)) is not None:
        links.read(payload)
        app.place.go(links.ROUTE + payload)
        return
    parcel = documents.read(text)
    _receive(app, [parcel], list(parcel.problems))


def accept_link(app: App) -> None:
    _receive(app, [links.read(app.place.parts[1])], [])


def take_embedded(app: App) -> None:
    """A saved page's data is taken once, so that reopening the page revives nothing."""
    parcel = documents.read(app.device.embedded) if app.device.embedded else None
    if parcel is None or parcel.id in app.head.taken:
        return
    arrivals = arrivals_in(app, [parcel])
    plain = [each.taking(each.advised) for each in arrivals if not each.diverged]
    app.save("Took in the data saved in this page", settled_in(app, plain), imported=True)
    if not app.ledger.unsaved:
        app.note(replace(app.head, taken=(*app.head.taken[-_EXPORTS_REMEMBERED:], parcel.id)))
    _ask(app, arrivals if any(each.diverged for each in arrivals) else [], list(parcel.problems))


def restore_embedded(app: App) -> None:
    import_text(app, app.device.embedded)


def finish_import(app: App, take: Mapping[str, str] | None = None, both: tuple[int, ...] = ()) -> None:
    """`take` maps "index-part" to "theirs" or "mine". `both` lists the arrivals to keep as copies."""
    if not app.arrivals:
        raise Refusal("Choose the files again.")
    items: list[Any] = []
    for index, previewed in enumerate(app.arrivals):
        # Another tab may have played on while the preview was open.
        arrival = meeting(app, previewed.item, from_backup=previewed.from_backup)
        if index in both:
            items.append(separate(app, arrival.item))
            continue
        choices = {each.part: (take or {}).get(f"{index}-{each.part}") for each in arrival.offers}
        parts = [
            part
            for part, choice in choices.items()
            if choice == "theirs" or (not choice and part in arrival.advised)
        ]
        items.append(arrival.taking(parts))
    before = [app.library.get(key_of(item)) for item in items]
    app.save(f"Imported {_named(items)}", settled_in(app, items), imported=True)
    if before == [app.library.get(key_of(item)) for item in items]:
        app.say("Nothing was changed.")
    judged = isinstance(before[0], Character) and before[0].review != items[0].review
    _leave(app, items, "build/review" if judged else "")


def replace_everything(app: App) -> None:
    """Make this browser hold the backup and nothing else."""
    if not app.may_replace:
        raise Refusal("Only one whole, readable backup can replace everything.")
    items = {key_of(each.item): each.item for each in app.arrivals}
    others = [key for key in app.library.keys(*ITEMS) if key not in items and app.library.get(key)]
    # The undo history is too small to be trusted with everything.
    exporting.back_up(app)
    app.save("Replaced everything with the backup", items.values(), deleting=others, imported=True)
    _leave(app, [])


def cancel_import(app: App) -> None:
    _leave(app, [])


def _receive(app: App, parcels: list[Parcel], unread: list[str]) -> None:
    arrivals = arrivals_in(app, parcels)
    waiting = [each for each in arrivals if each.offers]
    if any(parcel.from_storage for parcel in parcels) and app.library.keys(*ITEMS):
        # A backup is previewed whole, as it may be meant to replace what is here.
        waiting = arrivals
    new = [each.item for each in arrivals if each.known is None and waiting is not arrivals]
    if new:
        app.save(f"Imported {_named(new)}", settled_in(app, new), imported=True)
    elif arrivals and not waiting:
        app.say(f"Already here, with no differences: {_named([each.item for each in arrivals])}")
    _ask(app, waiting, unread)
    app.may_replace = bool(waiting) and not unread and [parcel.kind for parcel in parcels] == ["backup"]
    if not waiting and not unread and not app.place.key.startswith(CAMPAIGN):
        _leave(app, [each.item for each in arrivals])


def _ask(app: App, waiting: list[Arrival], unread: list[str]) -> None:
    app.arrivals, app.unread, app.may_replace = waiting, unread, False
    if waiting or unread:
        app.place.go(PREVIEW)
        app.place.typed = {}


def _leave(app: App, items: list[Item], tab: str = "") -> None:
    """To the table that the characters joined, or to the one thing that came, or else to the roster."""
    _ask(app, [], [])
    stored = [item for each in items if (item := app.library.get(key_of(each)))]
    tables = {
        each.seat.table if isinstance(each, Character) and app.library.table_of(each) else ""
        for each in stored
    }
    if len(tables) == 1 and (table := tables.pop()):
        app.place.go(address_of(CAMPAIGN + table, "approvals"))
    else:
        app.place.go(address_of(key_of(stored[0]), tab) if len(stored) == 1 else HOME)


def _named(items: list[Item]) -> str:
    kinds = Counter(map(kind_of, items))
    return (
        listing(each.title for each in items)
        if len(items) <= 4
        else listing(count(kinds[k], k) for k in kinds)
    )
