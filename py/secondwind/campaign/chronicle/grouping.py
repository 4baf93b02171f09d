"""Groups the entries that are read as one passage."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry
from secondwind.core.game import Game


@dataclass(frozen=True)
class EntryGroup:
    """A whole fight, a group action, one character's moves at one moment, or a line of the GM's."""

    entries: tuple[ChronicleEntry, ...]
    fight: bool = False
    # The fight's folded entry, if a backup has restored the full ones. It may have been made private.
    folded_copy: ChronicleEntry | None = None
    # The private entries of an earlier part of this fight, such as one in the last chapter.
    private_before: tuple[ChronicleEntry, ...] = ()

    @property
    def privacy_entries(self) -> tuple[ChronicleEntry, ...]:
        """If one of these is private, the group is."""
        return (*self.entries, *filter(None, [self.folded_copy]), *self.private_before)

    @property
    def private(self) -> bool:
        return any(each.private for each in self.privacy_entries)

    @property
    def shares(self) -> list[CharacterEvents]:
        return [share for each in self.entries for share in each.shares]

    @property
    def by_character(self) -> list[list[CharacterEvents]]:
        found: dict[str, list[CharacterEvents]] = {}
        for share in self.shares:
            found.setdefault(share.id, []).append(share)
        return list(found.values())

    @property
    def rounds(self) -> int:
        numbers = [each.round for each in self.entries]
        return numbers[0] if self.entries[0].folded else max(numbers) - min(numbers) + 1


def group_entries(
    game: Game, entries: Iterable[ChronicleEntry], open_fight: Sequence[ChronicleEntry] = ()
) -> list[EntryGroup]:
    """`open_fight` holds the entries of a fight that had not ended before the first of `entries`."""
    every, before = list(entries), EntryGroup(tuple(open_fight))
    # A folded fight's id differs from that of its first entry only in the last digit.
    whole = {each.id[:-1] for each in every if not each.folded}
    folded_copies = {
        each.id[:-1]: each for each in every if each.folded and each.shares and each.id[:-1] in whole
    }
    found = []
    for group in _grouped(each for each in every if folded_copies.get(each.id[:-1]) is not each):
        last = group.entries[-1]
        is_a_fight = game.character.DECLARES_FIGHTS or last.ends_fight or last.folded or last.round > 1
        if group.fight and not is_a_fight:
            found += _grouped(replace(each, round=0) for each in group.entries)
            continue
        found.append(replace(group, folded_copy=folded_copies.get(group.entries[0].id[:-1])))
        if group.fight:
            if before.entries and _same_fight(before.entries[-1], group.entries[0]):
                private = tuple(each for each in before.privacy_entries if each.private)
                found[-1] = replace(found[-1], private_before=private)
            before = found[-1]
    return sorted(found, key=lambda each: each.entries[0].id)


def _same_fight(last: ChronicleEntry, entry: ChronicleEntry) -> bool:
    """For two entries that are in fights, with no other fight's entry between them."""
    return not last.ends_fight and last.round <= entry.round


def unfinished_fight(newest_first: Iterable[ChronicleEntry]) -> list[ChronicleEntry]:
    """The entries of the fight that has not ended by the newest, if any."""
    found: list[ChronicleEntry] = []
    for entry in (each for each in newest_first if each.round and not each.is_growth):
        if not _same_fight(entry, found[-1] if found else entry):
            break
        found.append(entry)
    return found[::-1]


def _grouped(entries: Iterable[ChronicleEntry]) -> list[EntryGroup]:
    """A line or a gain that comes in the middle of a fight is put after it."""
    found: list[tuple[list[ChronicleEntry], bool]] = []
    fight: list[ChronicleEntry] | None = None
    for entry in entries:
        apart = entry.is_growth or not entry.shares
        if entry.round and not apart:
            if fight is None or entry.folded:
                found.append((fight := [], True))
            fight.append(entry)
        elif found and not apart and not found[-1][1] and _same_actor_and_time(found[-1][0][-1], entry):
            found[-1][0].append(entry)
        else:
            found.append(([entry], False))
        over = not apart and (entry.ends_fight or entry.folded or not entry.round)
        if over or entry.ends_chapter or entry.begins_scene:
            fight = None
    return [EntryGroup(tuple(entries), fight) for entries, fight in found]


def _same_actor_and_time(last: ChronicleEntry, entry: ChronicleEntry) -> bool:
    alone = len(entry.shares) == 1 and [each.id for each in last.shares] == [entry.shares[0].id]
    return alone and (last.at, last.private) == (entry.at, entry.private) and not last.is_growth
