"""An old chapter without its detail, to make room."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from secondwind.campaign.chronicle.entry import Entry, Share
from secondwind.campaign.chronicle.passages import Passage, is_offstage, met_in, passages
from secondwind.core.game import Game


def folded(game: Game, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The GM's words, awards and gains stay whole, a fight keeps its outcome, and all else goes."""
    for passage in passages(game, entries):
        first = passage.entries[0]
        if first.ends_chapter:
            yield replace(first, folded=True)
        elif first.of_growth or first.folded or not first.shares:
            yield first
        elif passage.fight:
            yield _outcome(passage)


def _outcome(fight: Passage) -> Entry:
    """Its id is next to the fight's own, so that it gives way if a backup brings the fight back."""
    first, met = fight.entries[0], met_in(fight)

    def hushed(entry: Entry) -> Entry:
        shares = (
            replace(each, events=tuple(replace(one, private=True) for one in each.events))
            for each in entry.shares
        )
        return replace(entry, shares=tuple(shares)) if is_offstage(entry, met) else entry

    def summed_up(own: list[Share]) -> Share:
        events = [event for share in own for event in share.events]
        seen = [each for each in events if not each.private and each.is_public]
        kept = [each for each in events if each.injury or each.injury_withdrawn] or seen[:1]
        return replace(own[-1], events=tuple(kept), met=own[-1].id in met)

    return Entry(
        id=f"{first.id[:-1]}{int(first.id[-1], 16) ^ 1:x}",
        at=first.at,
        shares=tuple(map(summed_up, Passage(tuple(map(hushed, fight.entries))).by_character)),
        party=any(each.party for each in fight.entries),
        round=fight.rounds,
        ends_fight=fight.entries[-1].ends_fight,
        private=fight.private,
        folded=True,
    )
