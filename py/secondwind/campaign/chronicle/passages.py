"""Entries gathered into what a reader takes for one thing, and what of that the players may know."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from secondwind.campaign.chronicle.entry import Entry, Share
from secondwind.core.game import Game


@dataclass(frozen=True)
class Passage:
    """A whole fight, a group's action, one character's doings at one moment, or a line of the GM's."""

    entries: tuple[Entry, ...]
    fight: bool = False
    # The folded form of a fight whose own entries are back. It may have been made private meanwhile.
    stand_in: Entry | None = None
    # What is private of the same fight, from before a session's end or anything else broke it off.
    earlier: tuple[Entry, ...] = ()

    @property
    def marked_together(self) -> tuple[Entry, ...]:
        """If one of these is private, the passage is."""
        return (*self.entries, *filter(None, [self.stand_in]), *self.earlier)

    @property
    def private(self) -> bool:
        return any(each.private for each in self.marked_together)

    @property
    def shares(self) -> list[Share]:
        return [share for each in self.entries for share in each.shares]

    @property
    def by_character(self) -> list[list[Share]]:
        found: dict[str, list[Share]] = {}
        for share in self.shares:
            found.setdefault(share.id, []).append(share)
        return list(found.values())

    @property
    def rounds(self) -> int:
        numbers = [each.round for each in self.entries]
        return numbers[0] if self.entries[0].folded else max(numbers) - min(numbers) + 1


def passages(game: Game, entries: Iterable[Entry], going_on: Sequence[Entry] = ()) -> list[Passage]:
    """`going_on` is the fight that was under way just before the first entry."""
    every, before = list(entries), Passage(tuple(going_on))
    whole = {each.id[:-1] for each in every if not each.folded}
    stand_ins = {
        each.id[:-1]: each for each in every if each.folded and each.shares and each.id[:-1] in whole
    }
    found = []
    for passage in _gathered(each for each in every if stand_ins.get(each.id[:-1]) is not each):
        last = passage.entries[-1]
        is_a_fight = game.character.DECLARES_FIGHTS or last.ends_fight or last.folded or last.round > 1
        if passage.fight and not is_a_fight:
            found += _gathered(replace(each, round=0) for each in passage.entries)
            continue
        found.append(replace(passage, stand_in=stand_ins.get(passage.entries[0].id[:-1])))
        if passage.fight:
            if before.entries and runs_on(before.entries[-1], passage.entries[0]):
                found[-1] = replace(found[-1], earlier=tuple(e for e in before.marked_together if e.private))
            before = found[-1]
    return sorted(found, key=lambda each: each.entries[0].id)


def runs_on(last: Entry, entry: Entry) -> bool:
    """Of two entries in fights, with none between them: it is the same fight."""
    return not last.ends_fight and last.round <= entry.round


def under_way(newest_first: Iterable[Entry]) -> list[Entry]:
    """The entries of the fight that has not ended by the newest, if any."""
    found: list[Entry] = []
    for entry in (each for each in newest_first if each.round and not each.of_growth):
        if not runs_on(entry, found[-1] if found else entry):
            break
        found.append(entry)
    return found[::-1]


def _gathered(entries: Iterable[Entry]) -> list[Passage]:
    """A line or a gain that comes in the middle of a fight is told after it."""
    found: list[tuple[list[Entry], bool]] = []
    fight: list[Entry] | None = None
    for entry in entries:
        apart = entry.of_growth or not entry.shares
        if entry.round and not apart:
            if fight is None or entry.folded:
                found.append((fight := [], True))
            fight.append(entry)
        elif found and not apart and not found[-1][1] and _goes_on(found[-1][0][-1], entry):
            found[-1][0].append(entry)
        else:
            found.append(([entry], False))
        if entry.ends_chapter or (not apart and (entry.ends_fight or entry.folded or not entry.round)):
            fight = None
    return [Passage(tuple(entries), fight) for entries, fight in found]


def _goes_on(last: Entry, entry: Entry) -> bool:
    alone = len(entry.shares) == 1 and [each.id for each in last.shares] == [entry.shares[0].id]
    return alone and (last.at, last.private) == (entry.at, entry.private) and not last.of_growth


def for_players(told: Iterable[Passage]) -> Iterator[Passage]:
    """Only what the game knows to be public, so that a new kind of event begins as a secret."""
    for passage in told:
        met = met_in(passage)
        entries = (replace(each, shares=tuple(_public(each, met))) for each in passage.entries)
        if (left := tuple(each for each in entries if each.shares or each.text)) and not passage.private:
            yield replace(passage, entries=left)


def met_in(passage: Passage) -> set[str]:
    """The ids of those who have traded blows with a player's character. Any other NPC may be a secret."""
    pairs = (
        [share for share in each.shares if any(event.MUTUAL for event in share.events)]
        for each in passage.entries
    )
    met = {share.id for pair in pairs if not all(share.npc for share in pair) for share in pair}
    return met | {share.id for share in passage.shares if share.met}


def is_offstage(entry: Entry, met: set[str]) -> bool:
    """A blow by or at an NPC whom the players have not met. Its wound would give that NPC away."""
    unmet = (each for each in entry.shares if each.npc and each.id not in met)
    return any(event.MUTUAL for each in unmet for event in each.events)


def _public(entry: Entry, met: set[str]) -> Iterator[Share]:
    for share in () if is_offstage(entry, met) else entry.shares:
        events = tuple(each for each in share.events if not each.private and each.is_public)
        if events and (share.id in met or not share.npc):
            yield replace(share, events=events)
