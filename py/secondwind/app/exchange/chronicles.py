"""The chronicles in a backup meeting those that are here, entry by entry."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import Entry
from secondwind.core.campaign import Campaign
from secondwind.core.text.formatting import count
from secondwind.files import chronicle_pages
from secondwind.files.chronicle_pages import Entries, is_gone, words_in
from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED, page_key, pages_of
from secondwind.files.records import Item, key_of

_QUOTED = 200


@dataclass
class Arriving:
    """A new campaign's `pages` are copied whole, as unpacking years of them would take seconds.

    The records of its shared table go with them.
    """

    pages: dict[str, str] = field(default_factory=dict)
    changes: dict[str, dict[str, str | None]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.pages or self.changes)


@dataclass
class Preview:
    """What a merge would do to the chronicles that are here."""

    sentences: list[str] = field(default_factory=list)
    # By entry id, a label for the tick that brings it back.
    deleted_here: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.sentences or self.deleted_here)


@dataclass(frozen=True)
class _Meeting:
    """The entries on the pages that differ, and those of mine that a merge changes."""

    my: Entries
    their: Entries
    changes: Entries

    @property
    def deleted_here(self) -> Entries:
        """The GM's words that the backup holds, and that a merge leaves deleted."""
        after = self.my | self.changes
        return {id: text for id, text in self.their.items() if is_gone(after[id]) and _quoted(text)}


def of_all(app: App, *, replacing: bool = False) -> Arriving:
    """If everything in the waiting import is taken under its own id."""
    return arriving(app, ((each, each) for each in _campaigns(app)), replacing=replacing)


def arriving(
    app: App, items: Iterable[tuple[Item, Item]], *, replacing: bool = False, bring_back: Collection[str] = ()
) -> Arriving:
    """Each item as it is to be here, and as it is in the waiting import. `bring_back` are entries' ids."""
    campaigns = [(here.id, there.id) for here, there in items if isinstance(here, Campaign)]
    found = Arriving(
        _of_shared_tables(app, [id for id, theirs in campaigns if id == theirs], replacing=replacing)
    )
    for id, their_id in campaigns:
        mine, copies = app.library.chronicles.pages(id), _copies(app, their_id)
        if len(copies) == 1 and not mine and not app.library.campaign(id):
            found.pages |= {page_key(id, start): page for start, page in copies[0].items()}
            continue
        met = _meeting(app, id, their_id)
        changes = _replaced(met.my, met.their) if replacing else _taken(met, bring_back)
        found.changes |= {id: changes} if changes else {}
    return found


def preview(app: App) -> Preview:
    found = Preview()
    for campaign in filter(None, (app.library.campaign(each.id) for each in _campaigns(app))):
        met = _meeting(app, campaign.id, campaign.id)
        found.sentences += _sentences(met, f"The chronicle of {campaign.title}")
        for id, text in met.deleted_here.items():
            found.deleted_here[id] = f"Bring back {_quoted(text)}, which was deleted from the chronicle here"
    return found


def _campaigns(app: App) -> list[Item]:
    items = (item for each in app.pending_import.parcels for item in each.items)
    return list({key_of(each): each for each in items if isinstance(each, Campaign)}.values())


def _copies(app: App, campaign: str) -> list[dict[str, str]]:
    return [held for each in app.pending_import.parcels if (held := pages_of(campaign, each.pages))]


def _meeting(app: App, id: str, their_id: str) -> _Meeting:
    mine = frozenset(app.library.chronicles.pages(id).values())
    theirs = frozenset(page for each in _copies(app, their_id) for page in each.values())
    # Of two backups, one may share a page with me on which the other differs.
    shared = mine.intersection(*(each.values() for each in _copies(app, their_id))) & theirs
    return _compared(mine - shared, theirs - shared)


@lru_cache(maxsize=4)
def _compared(my_pages: frozenset[str], their_pages: frozenset[str]) -> _Meeting:
    """Remembered, as each choice draws the preview again."""
    my, their = _entries(my_pages), _entries(their_pages)
    told = {_gains_in(text) for id, text in my.items() if id not in their} - {""}
    their = {id: text for id, text in their.items() if id in my or _gains_in(text) not in told}
    after = {id: chronicle_pages.merged(my.get(id, text), text) for id, text in their.items()}
    return _Meeting(my, their, {id: text for id, text in after.items() if text != my.get(id)})


def _gains_in(entry: str) -> str:
    """Two devices that import one player's file each write an entry. Its gains name their moves."""
    with suppress(Unreadable):
        return repr(chronicle_pages.entry_in(entry).shares) if '"move":' in entry else ""
    return ""


def _taken(met: _Meeting, bring_back: Collection[str]) -> dict[str, str | None]:
    after = met.my | met.changes
    back = {id: text for id, text in met.deleted_here.items() if id in bring_back}
    return {**met.changes, **{id: chronicle_pages.after_edit(id, after[id], back[id]) for id in back}}


def _sentences(met: _Meeting, chronicle: str) -> list[str]:
    counted, said = Counter[str](), list[str]()
    for id, new in sorted(met.changes.items()):
        old = met.my.get(id)
        if old is None or is_gone(old):
            counted["gains"] += not is_gone(new)
        elif is_gone(new) and _quoted(old):
            said.append(f"{_quoted(old)} was deleted on the other device, and goes to Recently deleted.")
        elif is_gone(new):
            counted["loses"] += 1
        else:
            with suppress(Unreadable):
                before, after = map(chronicle_pages.entry_in, (old, new))
                said += _rewordings(before, after)
                if before.private != after.private and after.text:
                    said.append(f"{_quoted(new)} becomes {'private' if after.private else 'public'}.")
                elif before.private != after.private:
                    counted["hides" if after.private else "shows"] += 1
    totals = {
        "gains": "gains {}",
        "loses": "loses {} that the other device took back",
        "hides": "keeps {} more from the players",
        "shows": "lets the players see {} more",
    }
    return [
        f"{chronicle} {text.format(count(counted[what], 'entry', 'entries'))}."
        for what, text in totals.items()
        if counted[what]
    ] + [f"{chronicle}: {each}" for each in said]


def _rewordings(before: Entry, after: Entry) -> Iterator[str]:
    for noun, old, new in (
        ("title", before.wordings("title"), after.wordings("title")),
        ("recap" if after.ends_chapter else "line", before.wordings("text"), after.wordings("text")),
    ):
        added = _quotes(each for each in new if each not in old)
        if lost := _quotes(each for each in old if each not in new):
            yield f"the {noun} {lost} {f'becomes {added}' if added else 'goes to Recently deleted'}."
        elif added and old:
            yield f"the {noun} {_quotes(old)} is worded {added} on the other device. Both are kept."
        elif added:
            yield f"a chapter gains the {noun} {added}."


def _quotes(texts: Iterable[object]) -> str:
    return " and ".join(f"“{text[:_QUOTED]}{'…' * (len(text) > _QUOTED)}”" for text in map(str, texts))


def _quoted(entry: str) -> str:
    """The GM's words in it, if it has any."""
    words = words_in(entry)
    return _quotes(words[name] for name in ("title", "text") if name in words)


def _of_shared_tables(app: App, campaigns: list[str], *, replacing: bool) -> dict[str, str]:
    parcels = app.pending_import.parcels
    held = {key: text for each in parcels for key, text in each.pages.items() if key.startswith(SHARED)}
    if not (held or (replacing and app.library.shared)):
        return {}
    from secondwind.sync import restoring

    return restoring.writes(app, held, campaigns, replacing=replacing)


def _replaced(my: Entries, their: Entries) -> dict[str, str | None]:
    old, new = ({id: text for id, text in each.items() if not is_gone(text)} for each in (my, their))
    return {id: new.get(id) for id in old | new if old.get(id) != new.get(id)}


def _entries(pages: Iterable[str]) -> Entries:
    found = Entries()
    for page in sorted(pages):
        with suppress(Unreadable):
            for id, text in chronicle_pages.read(page).items():
                found[id] = chronicle_pages.merged(found.get(id, text), text)
    return found
