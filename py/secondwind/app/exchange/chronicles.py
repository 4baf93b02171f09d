"""The chronicles in a backup meeting those that are here, entry by entry."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from secondwind.app.state import App
from secondwind.files import chronicle_pages
from secondwind.files.chronicle_pages import Entries, is_gone
from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED, page_key, pages_of
from secondwind.files.records import Item, key_of
from secondwind.rules.campaign import Campaign


@dataclass
class Arriving:
    """A new campaign's `pages` are copied whole, as unpacking years of them would take seconds.

    The records of its shared table go with them.
    """

    pages: dict[str, str] = field(default_factory=dict)
    changes: dict[str, dict[str, str | None]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.pages or self.changes)


def of_all(app: App, *, replacing: bool = False) -> Arriving:
    """If everything in the waiting import is taken under its own id."""
    items = {key_of(item): item for each in app.pending_import.parcels for item in each.items}
    return arriving(app, ((each, each) for each in items.values()), replacing=replacing)


def arriving(app: App, items: Iterable[tuple[Item, Item]], *, replacing: bool = False) -> Arriving:
    """Each item as it is to be here, and as it is in the waiting import."""
    campaigns = [(here.id, there.id) for here, there in items if isinstance(here, Campaign)]
    found = Arriving(
        _of_shared_tables(app, [id for id, theirs in campaigns if id == theirs], replacing=replacing)
    )
    for id, their_id in campaigns:
        mine = app.library.chronicles.pages(id)
        copies = [held for each in app.pending_import.parcels if (held := pages_of(their_id, each.pages))]
        if len(copies) == 1 and not mine and not app.library.campaign(id):
            found.pages |= {page_key(id, start): page for start, page in copies[0].items()}
            continue
        my_pages, their_pages = {*mine.values()}, {page for each in copies for page in each.values()}
        if not (their_pages - my_pages or replacing):
            continue
        my, their = _entries(my_pages - their_pages), _entries(their_pages - my_pages)
        changes = _replaced(my, their) if replacing else _lacking(my, their)
        found.changes |= {id: changes} if changes else {}
    return found


def _of_shared_tables(app: App, campaigns: list[str], *, replacing: bool) -> dict[str, str]:
    parcels = app.pending_import.parcels
    held = {key: text for each in parcels for key, text in each.pages.items() if key.startswith(SHARED)}
    if not (held or (replacing and app.library.shared)):
        return {}
    from secondwind.app.shared_table import restoring

    return restoring.writes(app, held, campaigns, replacing=replacing)


def _lacking(my: Entries, their: Entries) -> dict[str, str | None]:
    """A merge removes nothing, and brings back nothing that was removed here."""
    return {
        id: text
        for id, text in their.items()
        if not is_gone(text) and (id not in my or (not is_gone(my[id]) and _order(text) > _order(my[id])))
    }


def _replaced(my: Entries, their: Entries) -> dict[str, str | None]:
    old, new = ({id: text for id, text in each.items() if not is_gone(text)} for each in (my, their))
    return {id: new.get(id) for id in old | new if old.get(id) != new.get(id)}


def _entries(pages: Iterable[str]) -> Entries:
    """Of two versions, the later."""
    found = Entries()
    for page in pages:
        with suppress(Unreadable):
            for id, text in chronicle_pages.read(page).items():
                found[id] = max(found[id], text, key=_order) if id in found else text
    return found


def _order(text: str) -> tuple[int, bool, str]:
    """Detail beats a fold. The text comes last, so that two devices choose alike."""
    fields = json.loads(text)
    revision = fields.get("revision")
    return revision if isinstance(revision, int) else 0, not fields.get("folded"), text
