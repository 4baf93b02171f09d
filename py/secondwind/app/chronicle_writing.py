"""Writing in a campaign's chronicle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry, entry_for_gains
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.files import chronicle_pages
from secondwind.files.records import Item, key_of
from secondwind.storage.chronicles import LAST, Changes, after


def adding(
    app: App, campaign: Campaign | None, *entries: ChronicleEntry | None, before: str = LAST
) -> Changes:
    """At the end, or just `before` the entry with that id."""
    if campaign is None:
        return {}
    pairs = zip(filter(None, entries), ids(app, campaign, before), strict=False)
    added = {id: chronicle_pages.write_entry(replace(entry, id=id)) for entry, id in pairs}
    return {campaign.id: added} if added else {}


def ids(app: App, campaign: Campaign, before: str = LAST) -> Iterator[str]:
    """For new entries, in order."""
    id = app.library.chronicles.next_id(campaign.id, app.now, app.rng.getrandbits(16), before)
    while True:
        yield id
        id = after(id, app.rng.getrandbits(16))


def off_the_table(entry: ChronicleEntry, campaign: Campaign) -> ChronicleEntry:
    """Someone who is off the table has a clock of their own, so the entry takes the table's, and no round."""
    return replace(entry, at=gm_table(campaign).moment, round=0, ends_fight=False)


def gains(app: App, items: Iterable[Item]) -> Changes:
    """Entries for the gains that players' characters have made by an edit, or on another device."""
    found: dict[str, list[ChronicleEntry]] = {}
    for new in items:
        old = app.library.get(key_of(new))
        if not (isinstance(new, Character) and type(old) is type(new)) or new.npc:
            continue
        assert isinstance(old, Character)
        campaign = app.library.table_of(old)
        if campaign and campaign.table and (news := new.gains_since(old)):
            found.setdefault(campaign.id, []).append(entry_for_gains(new, news, campaign.table.moment))
    return {id: adding(app, app.library.campaign(id), *entries)[id] for id, entries in found.items()}
