"""Folding drops the detail of an old chapter, to free storage."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry
from secondwind.campaign.chronicle.grouping import EntryGroup, group_entries
from secondwind.campaign.chronicle.players_version import met_npcs, reveals_an_npc
from secondwind.core.game import Game


def without_detail(game: Game, entries: Iterable[ChronicleEntry]) -> Iterator[ChronicleEntry]:
    """The GM's words, awards and gains stay whole, a fight keeps its outcome, and all else goes."""
    for group in group_entries(game, entries):
        first = group.entries[0]
        if first.ends_chapter:
            yield replace(first, folded=True)
        elif first.is_growth or first.folded or not first.shares:
            yield first
        elif group.fight:
            yield _outcome(group)


def _outcome(fight: EntryGroup) -> ChronicleEntry:
    """Its id is the first entry's but for one bit, so that it can be matched to a restored fight."""
    first, known = fight.entries[0], met_npcs(fight)

    def private_if_revealing(entry: ChronicleEntry) -> ChronicleEntry:
        secret = reveals_an_npc(entry, known)
        return entry.map_events(lambda each: each.copy_with(private=True)) if secret else entry

    def injuries_only(own: list[CharacterEvents]) -> CharacterEvents:
        events = [event for share in own for event in share.events]
        seen = [each for each in events if not each.private and each.is_public]
        kept = [each for each in events if each.injury or each.injury_withdrawn] or seen[:1]
        return replace(own[-1], events=tuple(kept), met=(own[-1].id, own[-1].name) in known)

    censored = EntryGroup(tuple(map(private_if_revealing, fight.entries)))
    return ChronicleEntry(
        id=f"{first.id[:-1]}{int(first.id[-1], 16) ^ 1:x}",
        at=first.at,
        shares=tuple(map(injuries_only, censored.by_character)),
        party=any(each.party for each in fight.entries),
        round=fight.rounds,
        ends_fight=fight.entries[-1].ends_fight,
        private=fight.private,
        folded=True,
    )
