"""What the players may read of a chronicle."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry
from secondwind.campaign.chronicle.grouping import EntryGroup

# NPCs by id and name: one who is known by an alias is still a secret under any other name.
Known = Collection[tuple[str, str]]


def for_players(group: EntryGroup) -> EntryGroup | None:
    """Only events that are marked public stay, so a new kind of event is secret by default."""
    known = met_npcs(group)
    entries = (public_entry(each, known) for each in group.entries)
    left = tuple(each for each in entries if each.shares or each.text or each.title)
    return replace(group, entries=left) if left and not group.private else None


def met_npcs(group: EntryGroup) -> set[tuple[str, str]]:
    """Those who attacked a player's character or were attacked by one. Any other NPC may be a secret."""
    pairs = (
        [share for share in each.shares if any(event.MUTUAL for event in share.events)]
        for each in group.entries
    )
    met = [share for pair in pairs if not all(share.npc for share in pair) for share in pair]
    return {(share.id, share.name) for share in (*met, *(each for each in group.shares if each.met))}


def public_entry(entry: ChronicleEntry, known: Known) -> ChronicleEntry:
    return replace(entry, shares=tuple(_public(entry, known)))


def reveals_an_npc(entry: ChronicleEntry, known: Known) -> bool:
    """It is an attack by or on an NPC who is not `known`. Even its wound would give that NPC away."""
    secret = (each for each in entry.shares if each.npc and (each.id, each.name) not in known)
    return any(event.MUTUAL for each in secret for event in each.events)


def _public(entry: ChronicleEntry, known: Known) -> Iterator[CharacterEvents]:
    for share in () if reveals_an_npc(entry, known) else entry.shares:
        events = tuple(each for each in share.events if each.is_public and not each.is_secret)
        if events and ((share.id, share.name) in known or not share.npc):
            yield replace(share, events=events)
