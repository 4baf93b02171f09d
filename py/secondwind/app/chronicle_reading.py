"""The chapters of a chronicle that a reader has asked for."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.campaign.chronicle.grouping import unfinished_fight
from secondwind.campaign.chronicle.narration import Chapter, Narrator, Passage, mentions
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.record import Id, Name, Record
from secondwind.core.text.names import folded
from secondwind.files import chronicle_pages
from secondwind.files.chronicle_pages import FIRST_PAGE, Entries
from secondwind.files.errors import Unreadable
from secondwind.games import GAMES
from secondwind.storage.chronicles import LAST

ALL = "all"
LATEST = 3
# A search goes through the moves of this many chapters unless it is asked for all, which may take seconds.
CHAPTERS_SEARCHED = 12
# Folding spares this many chapters, and is offered once the others' detail takes this many characters.
KEPT_WHOLE = 26
WORTH_FOLDING = 250_000
# How many entries before a chapter are searched for the start of a fight that runs into it.
LONGEST_FIGHT = 1000
_CHAPTERS_CACHED = 600


class ChapterFilter(Record):
    """`chapters` is blank for the latest, "all", or the id of a chapter's end."""

    chapters: Id = ""
    search: Name = ""
    character: Id = ""
    for_players: bool = False
    in_detail: bool = False

    @property
    def is_a_search(self) -> bool:
        return bool(self.search.strip() or self.character)


class ChronicleReader:
    def __init__(self, app: App, campaign: Campaign, choice: ChapterFilter | None = None) -> None:
        self._library, self._chronicles = app.library, app.library.chronicles
        self._campaign, self.choice = campaign, choice or ChapterFilter()
        self._words = self._chronicles.words(campaign.id)
        self._terms = folded(self.choice.search).split()
        # How many pages and entries could not be read, of those that were tried.
        self.damaged = 0

    @cached_property
    def contents(self) -> list[Chapter]:
        """Every chapter, without its text. The last is the one being played."""
        ends = [each for each in _readable(self._words) if each.ends_chapter]
        return [Chapter(number, end) for number, end in enumerate([*ends, None], 1)]

    @property
    def partial(self) -> bool:
        """The search covers only the GM's own words in the earlier chapters."""
        return self.choice.is_a_search and not self.choice.chapters and len(self.contents) > CHAPTERS_SEARCHED

    @property
    def old_until(self) -> str:
        """The id of the end of the last chapter that may be folded, if any."""
        old = self.contents[:-KEPT_WHOLE]
        return _end_of(old[-1]) if old else ""

    @property
    def worth_folding(self) -> bool:
        until = self.old_until
        pages = self._chronicles.pages_between(self._campaign.id, FIRST_PAGE, until)[:-1]
        words = (text for id, text in self._words.items() if id < until)
        return sum(map(len, pages)) - sum(map(len, words)) > WORTH_FOLDING

    def chapters(self) -> list[Chapter]:
        """In the order of the story."""
        choice, contents = self.choice, self.contents
        named = [each for each in contents if _end_of(each) == choice.chapters]
        latest = contents[-(CHAPTERS_SEARCHED if choice.is_a_search else LATEST) :]
        whole = contents if choice.chapters == ALL else named or latest
        earlier = contents[: -len(whole)] if self.partial else []
        told = [*(self._narrated(each, words_only=True) for each in earlier), *map(self._narrated, whole)]
        return list(filter(None, map(self._filtered, told)))

    def entries_of(self, chapter: Chapter) -> Entries:
        return _between(*self._bounds(chapter))[0]

    def _bounds(self, chapter: Chapter) -> tuple[tuple[str, ...], str, str]:
        after = _end_of(self.contents[chapter.number - 2]) if chapter.number > 1 else FIRST_PAGE
        until = _end_of(chapter)
        return self._chronicles.pages_between(self._campaign.id, after, until), after, until

    def _narrated(self, chapter: Chapter, *, words_only: bool = False) -> Chapter:
        pages, after, until = self._bounds(chapter)
        game, to_players = self._campaign.game, self.choice.for_players
        if words_only:
            lines = _readable({id: text for id, text in self._words.items() if after < id < until})
            return replace(chapter, passages=Narrator(GAMES[game], to_players=to_players).narrate(lines))
        before = self._chronicles.pages_between(self._campaign.id, FIRST_PAGE, after)
        for_the_gm, for_players, damaged = _narrate(game, self.public_names, pages, before, after, until)
        self.damaged += damaged
        return replace(chapter, passages=for_players if to_players else for_the_gm)

    def read_ahead(self) -> Iterator[None]:
        """Chapter by chapter from the newest, so that a search finds them put into words already."""
        for chapter in self.contents[: -_CHAPTERS_CACHED // 2 : -1]:
            self._narrated(chapter)
            yield

    @cached_property
    def public_names(self) -> frozenset[str]:
        return public_names(self._campaign, self._library.seated(self._campaign))

    def _filtered(self, chapter: Chapter) -> Chapter | None:
        """None if nothing is left of it."""
        who, terms = self.choice.character, self._terms
        found = [each for each in chapter.passages if (not who or who in each.who) and each.mentions(terms)]
        ids, scenes = {each.ids for each in found}, {each.scene for each in found}
        told = [
            each
            for each in chapter.passages
            if each.ids in ids or (each.kind == "scene" and each.scene in scenes)
        ]
        itself = chapter.end and not who and mentions(f"{chapter.heading}\n{chapter.recap}", terms)
        return replace(chapter, passages=tuple(told)) if told or itself else None


def public_names(campaign: Campaign, characters: Iterable[Character]) -> frozenset[str]:
    return frozenset(campaign.rules.public_names().union(*(each.public_names() for each in characters)))


def newest(app: App, campaign: Campaign, most: int) -> Iterator[ChronicleEntry]:
    """The newest first. What cannot be read is for the chronicle's own screen to report."""
    return filter(None, map(_parsed, islice(app.library.chronicles.newest(campaign.id), most)))


def current_scene(app: App, campaign: Campaign) -> ChronicleEntry | None:
    """A scene lasts until the next, or to the end of its chapter."""
    last = last_break(app, campaign)
    return last if last and last.begins_scene else None


def last_break(app: App, campaign: Campaign) -> ChronicleEntry | None:
    """The start of a scene or the end of a chapter, whichever is later."""
    words = (_parsed(text) for _, text in app.library.chronicles.newest_words(campaign.id))
    return next((each for each in words if each and (each.begins_scene or each.ends_chapter)), None)


def _end_of(chapter: Chapter) -> str:
    return chapter.end.id if chapter.end else LAST


@lru_cache(maxsize=1024)
def _parsed(text: str) -> ChronicleEntry | None:
    with suppress(Unreadable):
        return chronicle_pages.read_entry(text)
    return None


def _readable(words: Entries) -> Iterator[ChronicleEntry]:
    return filter(None, map(_parsed, words.values()))


# Neighbouring chapters share pages.
_unpacked = lru_cache(maxsize=8)(chronicle_pages.read)


def _between(pages: tuple[str, ...], after: str, until: str) -> tuple[Entries, int]:
    """Also how many pages are damaged."""
    found, damaged = Entries(), 0
    for page in pages:
        try:
            found |= _unpacked(page)
        except Unreadable:
            damaged += 1
    within = (id for id in sorted(found) if after < id < until)
    return {id: found[id] for id in within if not chronicle_pages.is_deleted(found[id])}, damaged


@lru_cache(maxsize=_CHAPTERS_CACHED)
def _narrate(
    game: str,
    public_names: frozenset[str],
    pages: tuple[str, ...],
    pages_before: tuple[str, ...],
    after: str,
    until: str,
) -> tuple[tuple[Passage, ...], tuple[Passage, ...], int]:
    """For the GM and for the players, since the screen shows one and prints the other."""
    entries, damaged = _entries(pages, after, until)
    fighting = any(each.round for each in entries)
    going_on = unfinished_fight(_in_fights(pages_before, after)) if fighting else []
    gm, players = (Narrator(GAMES[game], public_names, to_players=each) for each in (False, True))
    return gm.narrate(entries, going_on), players.narrate(entries, going_on), damaged


def _entries(pages: tuple[str, ...], after: str, until: str) -> tuple[list[ChronicleEntry], int]:
    (texts, damaged), entries = _between(pages, after, until), []
    for text in texts.values():
        try:
            entries.append(chronicle_pages.read_entry(text))
        except Unreadable:
            damaged += 1
    return entries, damaged


def _in_fights(pages: tuple[str, ...], until: str) -> Iterator[ChronicleEntry]:
    """The newest first."""
    unpacked = (_between((page,), FIRST_PAGE, until)[0] for page in reversed(pages))
    texts = (text for entries in unpacked for text in reversed(entries.values()))
    return filter(None, (_parsed(text) for text in islice(texts, LONGEST_FIGHT) if '"round"' in text))
