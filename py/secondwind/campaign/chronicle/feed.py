"""The last things that happened at a table, each with its arithmetic."""

from dataclasses import replace
from typing import NamedTuple

from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.campaign.chronicle.narration import Narrator
from secondwind.core.announcement import RollNews
from secondwind.core.game import Game


class FeedItem(NamedTuple):
    """One entry of the chronicle: its rolls, and then all else that it tells."""

    rolls: list[RollNews]
    lines: list[str]


def feed_item(game: Game, entry: ChronicleEntry) -> FeedItem:
    if entry.ends_chapter:
        return FeedItem([], ["The session ends" + f": {entry.whole_title}" * bool(entry.title)])
    rolls: list[RollNews] = []
    for share in entry.shares:
        for event in share.events:
            # An attack is in the logs of both, and names them itself.
            news = RollNews(event, "" if event.MUTUAL else share.name)
            rolls += [news] * bool(event.throws() and not (event.MUTUAL and news in rolls))
    shares = (replace(one, events=tuple(e for e in one.events if not e.throws())) for one in entry.shares)
    lines = Narrator(game, to_players=False).lines(replace(entry, shares=tuple(shares)))
    return FeedItem(rolls, list(filter(None, (entry.whole_text, *lines))))


def time_of(game: Game, entry: ChronicleEntry) -> str:
    kind = game.character
    return f"Round {entry.round}" if entry.round and kind.DECLARES_FIGHTS else kind.time_at(entry.at)
