"""What a move would do, found by making it on a copy."""

from dataclasses import dataclass

from secondwind.core.refusal import Refusal
from secondwind.games.vers import actions, turns
from secondwind.games.vers.build import Ability, PoolName
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import CONDITIONS, PUSHES, Condition

_PLENTY = 99
# The slowest pool regains a point every second Turn, so this is ample for the dearest action.
_MOST_TURNS = 20


@dataclass(frozen=True)
class WayToAct:
    """A way to take an action: as it is, with a Push of so many points, with the GM's leave, or with both."""

    push: int
    allow: bool
    # What the Push would cost.
    condition: Condition | None = None


def obstacle(character: VersCharacter, ability: Ability, *, allow: bool = False) -> Refusal | None:
    """Why the action would be refused without a Push, if it would."""
    outcome = _attempt(character, ability, 0, allow=allow)
    return outcome if isinstance(outcome, Refusal) else None


def ways(character: VersCharacter, ability: Ability) -> list[WayToAct]:
    allow, held = character.pool(ability.pool).past_limit(ability.cost), character.play.conditions
    found = []
    for push in (0, *PUSHES):
        after = _attempt(character, ability, push, allow=allow)
        if not isinstance(after, Refusal):
            gained = (name for name, number in after.play.conditions.items() if number != held.get(name))
            found.append(WayToAct(push, allow, next((CONDITIONS[name] for name in gained), None)))
    return found


def price(character: VersCharacter, ability: Ability) -> int:
    """What it would take from its pool, surcharge included, whether or not the pool has that much."""
    pool = character.pool(ability.pool)
    rich = character.with_points(pool.name, pool.available, pushed=_PLENTY)
    return rich.pool(pool.name).in_hand - actions.paid_for(rich, ability).pool(pool.name).in_hand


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


def _attempt(
    character: VersCharacter, ability: Ability, push: int, *, allow: bool
) -> VersCharacter | Refusal:
    try:
        return actions.take_action(character, ability, push, allow=allow)
    except Refusal as refusal:
        return refusal
