"""The chronicle, and the dialogs that write in it."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from secondwind.app.actions.chronicle import party_of
from secondwind.app.chronicle_reading import (
    ALL,
    CHAPTERS_SEARCHED,
    KEPT_WHOLE,
    ChapterFilter,
    ChronicleReader,
)
from secondwind.campaign.chronicle.narration import Chapter
from secondwind.core.record import LONGEST_NAME, Id
from secondwind.core.refusal import Refusal
from secondwind.files import chronicle_pages, codec
from secondwind.storage.chronicles import LAST
from secondwind.ui.campaign import CampaignPage
from secondwind.ui.campaign.heraldry.emblem import emblem
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, TableDialog, among, draws

# With more passages than this, their details are drawn only if the reader asks.
_MOST_THAT_OPEN = 400


@draws("campaign/chronicle")
class Chronicle(CampaignPage):
    searched = CHAPTERS_SEARCHED

    def prepare(self) -> None:
        app, typed = self.app, self.typed
        self.characters = {"": "Everyone"} | {each.id: each.title for each in self.players}
        self.company = [(emblem(each), each.title) for each in self.players]
        character = among(self.characters, typed.get("character"))
        chapters, search = typed.get("chapters", ""), typed.get("search", "")[:LONGEST_NAME]
        self.choice = ChapterFilter(chapters, search, character, "for_players" in typed, "in_detail" in typed)
        self.reading = ChronicleReader(app, self.campaign, self.choice)
        self.pages = app.library.chronicles.pages(self.campaign.id)
        ended = {each.end.id: each.heading for each in reversed(self.reading.contents) if each.end}
        self.contents = {"": "The latest", ALL: "All, from the first", **ended}
        self.with_secrets = "with_secrets" in typed and not self.choice.for_players
        # The screen shows the GM's version, but the players' is the one that is printed.
        self.prints_another = not (self.choice.for_players or self.with_secrets)
        written = codec.write(self.choice, lean=True)
        self.copy = do("copy_chronicle", choice=written, with_secrets=self.with_secrets)
        due = app.store.info.backup_due(app.now) and app.backup_under_way is None
        self.backup_due = due and bool(ended)

    @cached_property
    def chapters(self) -> list[Chapter]:
        return self._in_order(self.reading.chapters())

    @property
    def players_chapters(self) -> list[Chapter]:
        reading = ChronicleReader(self.app, self.campaign, replace(self.choice, for_players=True))
        return self._in_order(reading.chapters())

    def _in_order(self, chapters: list[Chapter]) -> list[Chapter]:
        """Last week comes first, unless the whole story is asked for."""
        return chapters if self.choice.chapters == ALL else chapters[::-1]

    @cached_property
    def opens(self) -> bool:
        return self.choice.in_detail or sum(len(each.passages) for each in self.chapters) <= _MOST_THAT_OPEN


@draws("dialogs/end-session")
class EndSession(TableDialog[Any]):
    def prepare(self) -> None:
        campaign = self.app.campaign(self.key)
        reading = ChronicleReader(self.app, campaign)
        *ended, self.chapter = reading.contents
        self.party = party_of(self.app, campaign)
        self.awards = any(each.takes_awards for each in self.party)
        self.last_awards = ended[-1].end.awards if ended and ended[-1].end else {}
        away = [each for each in self.app.library.seated(campaign) if each.npc and each.seat.away]
        told = "".join(reading.entries_of(self.chapter).values()) if away else ""
        # Each with whether it is ticked to begin with. One that was kept last time is not asked about again.
        self.spent = [
            (each, each.fate in ("dead", "dying") and not each.gm.notes)
            for each in away
            if f'"{each.id}"' in told
        ]
        self.on_enter = do("end_session")


@draws("dialogs/line", "dialogs/scene", "dialogs/chapter")
class EditEntry(Dialog):
    def prepare(self, entry: Id = "", before: Id = LAST) -> None:
        text = self.app.library.chronicles.entry(self.app.campaign(self.key).id, entry) if entry else "{}"
        if text is None:
            raise Refusal("That is no longer in the chronicle.")
        self.entry = held = chronicle_pages.read_entry(text)
        if held.ends_chapter:
            self.editing(title=held.whole_title, recap=held.whole_text)
        elif held.begins_scene:
            self.editing(title=held.whole_title, private=held.private)
        elif entry:
            self.editing(text=held.whole_text, private=held.private)


@draws("dialogs/fold")
class Fold(Dialog):
    kept_whole = KEPT_WHOLE

    def prepare(self, until: Id = "") -> None:
        self.until = until
