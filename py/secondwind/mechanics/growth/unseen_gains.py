"""Which gains the GM has yet to see. Seeing one is not approving it, and only her device knows."""

from dataclasses import replace

from secondwind.core.entry_refs import by_identity
from secondwind.mechanics.growth.character import G, WithGrowth
from secondwind.mechanics.growth.ledger import Gain


def flagged(character: WithGrowth) -> list[tuple[Gain, bool]]:
    """Each gain, oldest first, and whether it is new to her."""
    seen = character.gm.gains_seen
    return [(gain, nth > seen.get(id, 0)) for (id, nth), gain in by_identity(character.growth.gains).items()]


def unseen(character: WithGrowth) -> list[Gain]:
    return [gain for gain, new in flagged(character) if new]


def all_seen(character: G) -> G:
    seen = dict(by_identity(character.growth.gains).keys())
    return replace(character, gm=replace(character.gm, gains_seen=seen))


def with_grant_seen(character: G, grant: Gain) -> G:
    """Only the GM's copy has a seat, so a grant that a player enters on a phone is still news to her."""
    if not character.seat.table:
        return character
    seen = character.gm.gains_seen
    held = sum(each.id == grant.id for each in character.growth.gains)
    now = {**seen, grant.id: min(held, seen.get(grant.id, 0) + 1)}
    return replace(character, gm=replace(character.gm, gains_seen=now))
