"""What a move would do, found by making it on a copy."""

from dataclasses import dataclass

from secondwind.core.refusal import Refusal
from secondwind.games.vers import actions, turns
from secondwind.games.vers.build import Ability, PoolName
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import PUSHES, Condition, price_of_push

# The slowest pool regains a point every second Turn, so this is ample for the dearest action.
_MOST_TURNS = 20


@dataclass(frozen=True)
class WayToAct:
    """A way to take an action: as it is, with a Push of so many points, with the GM's leave, or with both."""

    push: int
    allow: bool
    # What the Push would cost.
    condition: Condition | None = None


def obstacle(
    character: VersCharacter, ability: Ability, push: int = 0, *, allow: bool = False
) -> Refusal | None:
    """Why the action would be refused, if it would."""
    try:
        actions.pay_for(character, ability, push, allow=allow)
    except Refusal as refusal:
        return refusal
    return None


def ways(character: VersCharacter, ability: Ability) -> list[WayToAct]:
    pool = character.pool(ability.pool)
    allow = (pool.in_use and pool.past_limit(ability.cost)) or character.past_discipline(ability)
    if not obstacle(character, ability, allow=allow):
        return [WayToAct(0, allow)]
    pushes = (push for push in PUSHES if not obstacle(character, ability, push, allow=allow))
    return [WayToAct(push, allow, price_of_push(ability.pool, push)) for push in pushes]


def price(character: VersCharacter, ability: Ability) -> int:
    """What it would take from its pool, surcharge included, whether or not the pool has that much."""
    return character.pool(ability.pool).price(ability.cost)


def returning(character: VersCharacter) -> dict[PoolName, int]:
    """What each pool would regain if the Turn ended."""
    after = turns.end(character)
    return {pool.name: after.pool(pool.name).available - pool.available for pool in character.pools}


def first_turn_for(character: VersCharacter, ability: Ability) -> int | None:
    """The first later Turn in which there would be a way to do it, if nothing else were done meanwhile."""
    for _ in range(_MOST_TURNS):
        character = turns.end(character)
        if ways(character, ability):
            return character.play.moment.turn
    return None
