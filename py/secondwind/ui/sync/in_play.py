"""What a shared table adds to the screens of play, on the GM's device and on a phone."""

from collections.abc import Sequence
from typing import Any

from secondwind.app.state import App
from secondwind.core.announcement import RollNews
from secondwind.core.character import Character
from secondwind.core.event import Event
from secondwind.core.table import Table
from secondwind.core.table_view import FeedLine
from secondwind.mechanics import requests
from secondwind.sync.gm import Gm
from secondwind.sync.live import Live
from secondwind.sync.merging import play_sync
from secondwind.sync.player import Player
from secondwind.sync.record_store import tag_of
from secondwind.sync.service import sync_of
from secondwind.ui.games import views_of
from secondwind.ui.markup import Control, do, show
from secondwind.ui.mechanics.open_rolls import Improvement
from secondwind.ui.mechanics.requests import Question, open_requests
from secondwind.ui.sync.status import Status


def status_of(app: App) -> Status | None:
    item, sync = app.library.get(app.navigation.key), sync_of(app)
    if not isinstance(item, Character):
        side = item and sync.tables.side(item.id)
    elif table := app.library.table_of(item):
        side = sync.tables.side(table.id)
    else:
        side = sync.player_of(item.id)
    if isinstance(side, Gm):
        return GmStatus(app, sync.live, side)
    return PlayerStatus(app, sync.live, side) if isinstance(side, Player) else None


class GmStatus(Status):
    open_requests = staticmethod(open_requests)

    def __init__(self, app: App, live: Live, gm: Gm) -> None:
        super().__init__(app, live, gm)
        self._gm, self.has_players = gm, bool(self._seated)
        if writer := next((each for each in self._seated if each.unread_notes), None):
            self.note = (
                gm.title_of(writer),
                show("notes-with-players", key=self.key, reader=tag_of(writer.key)),
            )

    def seen(self, table: Table[Any], npcs: list[Character]) -> list[Character]:
        """The NPCs that the phones list."""
        return list(filter(table.is_seen, npcs))

    def unseen_fighters(self, table: Table[Any]) -> list[Character]:
        """NPCs whom no phone can attack, and whom the GM has yet to show or hide."""
        fighters = (
            each for each in table.characters if (each.round or not each.DECLARES_FIGHTS) and not each.down
        )
        undecided = (each for each in fighters if self.word == "live" and not each.seat.hidden)
        return [each for each in undecided if not table.is_seen(each)]

    def taking_back(self, entry: str) -> Control | None:
        """If that entry of the chronicle is a phone's last move, and it can still be taken back."""
        for member in self._seated:
            if member.trail and (last := member.trail[-1]).entry == entry:
                character = self._gm.character_of(member)
                if character and last.left == play_sync.hash_of(character):
                    return do("take_back_move", device=tag_of(member.key), id=last.id)
        return None


class PlayerStatus(Status):
    def __init__(self, app: App, live: Live, player: Player) -> None:
        super().__init__(app, live, player)
        own, character = player.membership, player.character
        self.may_go, self.friends = player.may_go, [each for each in own.party if not each.foe]
        self.recap = own.table.recap if own.table.recap and own.table.recap.id != own.recap_read else None
        self._rules = player.campaign.rules
        self.in_the_dock = app.notice.news and app.notice.news.roll
        self._open = [each.id for each in own.table.feed if each.open_as and not own.on_the_way]
        if character and own.in_step and (asked := requests.waiting(character)):
            self.question = Question(character, asked[0])
        if player.unread_notes:
            self.note = "the GM", show("notes-with-gm", key=self.key)

    @staticmethod
    def news_of(line: FeedLine) -> RollNews:
        return RollNews(line, sequel=line.sequel)

    def improving(self, roll: Event) -> Sequence[Improvement]:
        if not (isinstance(roll, FeedLine) and roll.open_as and roll.id in self._open):
            return ()
        return views_of(self._rules.game).improvements_at_the_table(self._rules, roll)
