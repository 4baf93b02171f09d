"""What the GM's table tells the phones of itself: who is in sight, whose go it is, and what has happened."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from typing import Any

from secondwind.app import chronicle_reading
from secondwind.app.state import App
from secondwind.campaign.chronicle.players_feed import PlayersFeed
from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.table import Table
from secondwind.core.table_view import Companion, Recap, TableView
from secondwind.games import GAMES
from secondwind.mechanics import turns
from secondwind.sync.merging.intents import go_token

FEED_LINES = 8
_LONGEST_RECAP = 4_000


class PlayersView:
    def __init__(self, app: App, campaign: Campaign, table: Table[Any]) -> None:
        self._table, self._go = table, go_token(table)
        self._round, waiting = turns.goes_to_come(table)
        self.companions = {each.id: _companion(each) for each in table.characters if table.is_seen(each)}
        self.up = next(iter(waiting), "")
        self._following = next((id for id in waiting[1:] if id in self.companions), "")
        self._feed = PlayersFeed(
            GAMES[campaign.game],
            chronicle_reading.newest(app, campaign, chronicle_reading.LONGEST_FIGHT),
            chronicle_reading.public_names(campaign, table.characters),
            seen=[(id, each.name) for id, each in self.companions.items()],
            hidden=[each.id for each in table.characters if each.seat.hidden],
        )
        last = chronicle_reading.last_break(app, campaign)
        self._break = last if last and not last.private else None

    def round_for(self, id: str) -> str:
        if self.up == id:
            return f"{self._round}: your go"
        return f"{self._round}: {up.name}'s go" if (up := self.companions.get(self.up)) else self._round

    def view_for(self, character: Character, made_there: Collection[str]) -> TableView:
        """`made_there` are the ids of the chronicle's entries for that phone's own moves."""
        roll = character.roll_to_improve(self._table)
        ways = tuple(roll.ways_to_improve(self._table, character)) if roll else ()
        latest = islice(self._feed.lines(character.id, roll), FEED_LINES)
        lines = (replace(each, ways=ways) if each.open_as and ways else each for each in latest)
        feed = tuple(replace(each, made_here=True) if each.id in made_there else each for each in lines)
        last, following = self._break, self.companions.get(self._following)
        # The recap opens the evening, and is gone once play is under way.
        opening = last and last.ends_chapter and last.text and not self._round and len(feed) < FEED_LINES
        return TableView(
            go=self._go,
            following="" if following is None else "you" if following.id == character.id else following.name,
            scene=last.title if last and last.begins_scene else "",
            feed=feed,
            recap=Recap(last.id, last.title, last.whole_text[:_LONGEST_RECAP]) if last and opening else None,
        )


def _companion(each: Character) -> Companion:
    wounds = () if each.is_foe else each.visible_wounds()
    coat = blazon_of(coat_of(each))
    return Companion(each.title, each.visible_status, each.npc, coat, each.id, each.is_foe, each.down, wounds)
