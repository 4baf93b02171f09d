"""What the players may read of a chronicle."""

from collections.abc import Iterator
from dataclasses import replace

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry
from secondwind.campaign.chronicle.grouping import EntryGroup


def for_players(group: EntryGroup) -> EntryGroup | None:
    """Only events that are marked public stay, so a new kind of event is secret by default."""
    known = known_ids(group)
    entries = (replace(each, shares=tuple(_public(each, known))) for each in group.entries)
    left = tuple(each for each in entries if each.shares or each.text or each.title)
    return replace(group, entries=left) if left and not group.private else None


def known_ids(group: EntryGroup) -> set[str]:
    """Those who attacked a player's character or were attacked by one. Any other NPC may be a secret."""
    pairs = (
        [share for share in each.shares if any(event.MUTUAL for event in share.events)]
        for each in group.entries
    )
    known = {share.id for pair in pairs if not all(share.npc for share in pair) for share in pair}
    return known | {share.id for share in group.shares if share.met}


def reveals_an_npc(entry: ChronicleEntry, known: set[str]) -> bool:
    """It is an attack by or on an NPC who is not `known`. Even its wound would give that NPC away."""
    secret = (each for each in entry.shares if each.npc and each.id not in known)
    return any(event.MUTUAL for each in secret for event in each.events)


def _public(entry: ChronicleEntry, known: set[str]) -> Iterator[CharacterEvents]:
    for share in () if reveals_an_npc(entry, known) else entry.shares:
        events = tuple(each for each in share.events if not each.private and each.is_public)
        if events and (share.id in known or not share.npc):
            yield replace(share, events=events)
