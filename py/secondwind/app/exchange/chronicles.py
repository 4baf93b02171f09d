"""Merging the chronicles in a backup with those that are here, entry by entry."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from secondwind.app.changes import Change
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.core.text.formatting import count
from secondwind.files import chronicle_pages
from secondwind.files.chronicle_pages import Entries, gm_fields, is_deleted
from secondwind.files.errors import Unreadable
from secondwind.files.keys import SHARED, page_key, pages_of

_QUOTED = 200


@dataclass
class Preview:
    """What a merge would do to the chronicles that are here."""

    sentences: list[str] = field(default_factory=list)
    # By entry id, a label for the checkbox that brings it back.
    deleted_here: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.sentences or self.deleted_here)


@dataclass(frozen=True)
class _Comparison:
    """The entries on the pages that differ, and those of mine that a merge changes."""

    my: Entries
    their: Entries
    changes: Entries

    @property
    def deleted_here(self) -> Entries:
        """The GM's words that the backup holds, and that a merge leaves deleted."""
        after = self.my | self.changes
        return {id: text for id, text in self.their.items() if is_deleted(after[id]) and _quoted(text)}

    def bringing_back(self, ids: Collection[str]) -> dict[str, str | None]:
        after = self.my | self.changes
        back = {id: text for id, text in self.deleted_here.items() if id in ids}
        return {**self.changes, **{id: chronicle_pages.after_edit(id, after[id], back[id]) for id in back}}

    def replacing(self) -> dict[str, str | None]:
        """The changes that leave only their entries."""
        both = self.my, self.their
        old, new = ({id: text for id, text in each.items() if not is_deleted(text)} for each in both)
        return {id: new.get(id) for id in old | new if old.get(id) != new.get(id)}


def change_for_all(app: App, *, replacing: bool = False) -> Change:
    """The change if every campaign in the pending import keeps its own id."""
    return change_for(app, {each.id: each.id for each in app.pending_import.campaigns}, replacing=replacing)


def change_for(
    app: App, sent_as: Mapping[str, str], *, replacing: bool = False, bring_back: Collection[str] = ()
) -> Change:
    """What an import does to chronicles and shared tables. The caller adds a label and the items.

    `sent_as` has the id that each campaign came with, by the id that it gets. `bring_back` are entries' ids.
    """
    writes = _sync_records(app, [id for id in sent_as if id == sent_as[id]], replacing=replacing)
    lines = {}
    for id, their_id in sent_as.items():
        mine, copies = app.library.chronicles.pages(id), _sent_pages(app, their_id)
        if len(copies) == 1 and not mine and not app.library.campaign(id):
            # A new campaign's pages are copied whole, as unpacking years of them would take seconds.
            writes |= {page_key(id, start): page for start, page in copies[0].items()}
            continue
        compared = _compare(app, id, their_id)
        if changes := compared.replacing() if replacing else compared.bringing_back(bring_back):
            lines[id] = changes
    return Change("", imported=True, extra_writes=writes, chronicle_changes=lines)


def preview(app: App) -> Preview:
    found = Preview()
    ids = dict.fromkeys(each.id for each in app.pending_import.campaigns)
    for campaign in filter(None, map(app.library.campaign, ids)):
        compared = _compare(app, campaign.id, campaign.id)
        found.sentences += _sentences(compared, f"The chronicle of {campaign.title}")
        for id, text in compared.deleted_here.items():
            found.deleted_here[id] = f"Bring back {_quoted(text)}, which was deleted from the chronicle here"
    return found


def _sent_pages(app: App, campaign: str) -> list[dict[str, str]]:
    return [held for each in app.pending_import.opened_files if (held := pages_of(campaign, each.pages))]


def _compare(app: App, id: str, their_id: str) -> _Comparison:
    mine = frozenset(app.library.chronicles.pages(id).values())
    theirs = frozenset(page for each in _sent_pages(app, their_id) for page in each.values())
    # Skip only the pages that are the same here and in every backup.
    shared = mine.intersection(*(each.values() for each in _sent_pages(app, their_id))) & theirs
    return _compare_pages(mine - shared, theirs - shared)


@lru_cache(maxsize=4)
def _compare_pages(my_pages: frozenset[str], their_pages: frozenset[str]) -> _Comparison:
    """Cached, as each choice draws the preview again."""
    my, their = _entries(my_pages), _entries(their_pages)
    own_gains = {_gains_in(text) for id, text in my.items() if id not in their} - {""}
    their = {id: text for id, text in their.items() if id in my or _gains_in(text) not in own_gains}
    after = {id: chronicle_pages.merge_entry(my.get(id, text), text) for id, text in their.items()}
    return _Comparison(my, their, {id: text for id, text in after.items() if text != my.get(id)})


def _gains_in(entry: str) -> str:
    """The gains in an entry. Two devices that import one player's file each write an entry for them."""
    with suppress(Unreadable):
        return repr(chronicle_pages.read_entry(entry).shares) if '"move":' in entry else ""
    return ""


def _sentences(compared: _Comparison, chronicle: str) -> list[str]:
    counted, sentences = Counter[str](), list[str]()
    for id, new in sorted(compared.changes.items()):
        old = compared.my.get(id)
        if old is None or is_deleted(old):
            counted["gains"] += not is_deleted(new)
        elif is_deleted(new) and _quoted(old):
            sentences.append(f"{_quoted(old)} was deleted on the other device, and goes to Recently deleted.")
        elif is_deleted(new):
            counted["loses"] += 1
        else:
            with suppress(Unreadable):
                before, after = map(chronicle_pages.read_entry, (old, new))
                sentences += _rewordings(before, after)
                if before.private != after.private and after.text:
                    sentences.append(f"{_quoted(new)} becomes {'private' if after.private else 'public'}.")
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
    ] + [f"{chronicle}: {each}" for each in sentences]


def _rewordings(before: ChronicleEntry, after: ChronicleEntry) -> Iterator[str]:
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
    words = gm_fields(entry)
    return _quotes(words[name] for name in ("title", "text") if name in words)


def _sync_records(app: App, campaigns: list[str], *, replacing: bool) -> dict[str, str]:
    opened_files = app.pending_import.opened_files
    held = {key: text for each in opened_files for key, text in each.pages.items() if key.startswith(SHARED)}
    if not (held or (replacing and app.library.shared)):
        return {}
    return app.sync.restore_records(held, campaigns, replacing=replacing)


def _entries(pages: Iterable[str]) -> Entries:
    found = Entries()
    for page in sorted(pages):
        with suppress(Unreadable):
            for id, text in chronicle_pages.read(page).items():
                found[id] = chronicle_pages.merge_entry(found.get(id, text), text)
    return found
