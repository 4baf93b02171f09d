"""Recovery: the end of a Turn, a Breather, a refill, and the end of a fight."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.games.vers.build import POOLS, PoolName
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.events import BreatherDropped, BreatherTaken, FightEnded, Refilled, TurnEnded


def mark_breather(character: VersCharacter) -> VersCharacter:
    if character.play.acted:
        raise Refusal(f"A Breather takes a whole Turn, and {character.title} has acted in this one.")
    if character.play.breather:
        raise Refusal(f"{character.title} is taking a Breather already.")
    return character.playing(breather=True).logged(BreatherTaken())


def drop_breather(character: VersCharacter) -> VersCharacter:
    if not character.play.breather:
        raise Refusal(f"{character.title} is not taking a Breather.")
    return character.playing(breather=False).logged(BreatherDropped())


def end(character: VersCharacter) -> VersCharacter:
    pools, turn = character.pools, character.play.moment.turn
    ended = TurnEnded(
        turn,
        regained={pool.name: pool.recovery for pool in pools if pool.recovery},
        pushed_lost={pool.name: pool.state.pushed for pool in pools if pool.state.pushed},
        cut_off=any(pool.cut_off for pool in pools),
    )
    return begin(character.logged(ended), turn + 1, recovering=True)


def begin(character: VersCharacter, turn: int, *, recovering: bool = False) -> VersCharacter:
    for pool in map(character.pool, POOLS):
        available = pool.available + (pool.recovery if recovering else 0)
        character = character.holding(pool.name, available, pushed=0, used_this_turn=0)
    return character.playing(moment=replace(character.play.moment, turn=turn), acted=False, breather=False)


def refill(character: VersCharacter, name: PoolName) -> VersCharacter:
    pool = character.pool(name)
    return character.holding(name, pool.ceiling).logged(Refilled(name, pool.available, pool.ceiling))


def end_fight(character: VersCharacter) -> VersCharacter:
    """It refills each pool that is not cut off from its source. Conditions and sustained abilities stay."""
    short = [pool for pool in character.pools if pool.available < pool.ceiling]
    character = character.logged(FightEnded(cut_off=any(pool.cut_off for pool in short)))
    for pool in short:
        if not pool.cut_off:
            character = refill(character, pool.name)
    return begin(character, 1)
