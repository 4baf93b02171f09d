"""Turns, and the points that come back at a Turn's end, with a Breather, and after a fight."""

from collections.abc import Mapping
from dataclasses import field, replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import Hook, move
from secondwind.core.record import Tally
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.games.vers.build import POOLS, PoolName
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.play import VersPlay
from secondwind.games.vers.refills import refill

_CUT_OFF = "no Energy without its source"
_FRESH_TURN = {
    name: getattr(VersPlay, name)
    for name in ("acted", "breather", "attacked", "actions", "extra_actions", "momentum_used", "discipline")
}
on_fight_ending = Hook[()]()


@event("breather-taken", public=True)
class BreatherTaken(Event):
    SENTENCE = "Takes a Breather"


@event("breather-dropped", public=True)
class BreatherDropped(Event):
    SENTENCE = "Gives up the Breather"


@event("turn-ended")
class TurnEnded(Event):
    turn: int
    regained: Mapping[PoolName, int] = field(default_factory=dict)
    pushed_lost: Mapping[PoolName, int] = field(default_factory=dict)
    cut_off: bool = False

    def sentence(self) -> str:
        news = [f"{pool.title()} {signed(points)}" for pool, points in self.regained.items()]
        news += [f"{points} pushed {pool.title()} lost" for pool, points in self.pushed_lost.items()]
        return f"Turn {self.turn} ends: {', '.join(news + [_CUT_OFF] * self.cut_off) or 'nothing comes back'}"


@event("fight-ended", public=True)
class FightEnded(Event):
    cut_off: bool = False

    def sentence(self) -> str:
        return self.public_sentence() + f": {_CUT_OFF}" * self.cut_off

    def public_sentence(self) -> str:
        return "The fight is over"


def _on_a_breather(character: VersCharacter) -> VersCharacter:
    if character.play.acted or character.play.actions:
        raise Refusal(f"A Breather takes a whole Turn, and {character.title} has acted in this one.")
    if character.play.breather:
        raise Refusal(f"{character.title} is taking a Breather already.")
    return character.with_play(breather=True).logged(BreatherTaken())


@move(by="player")
def drop_breather(character: VersCharacter) -> VersCharacter:
    if not character.play.breather:
        raise Refusal(f"{character.title} is not taking a Breather.")
    return character.with_play(breather=False).logged(BreatherDropped())


def end(character: VersCharacter) -> VersCharacter:
    pools, turn = character.pools, character.play.moment.turn
    ended = TurnEnded(
        turn,
        regained={pool.name: pool.recovery for pool in pools if pool.recovery},
        pushed_lost={pool.name: pool.state.pushed for pool in pools if pool.state.pushed},
        cut_off=any(pool.cut_off for pool in pools),
    )
    return _begin(character.logged(ended), turn + 1, recovering=True)


def _begin(character: VersCharacter, turn: int, *, recovering: bool = False) -> VersCharacter:
    for pool in map(character.pool, POOLS):
        available = pool.available + (pool.recovery if recovering else 0)
        character = character.with_points(pool.name, available, pushed=0, used_this_turn=0)
    play = character.play
    effects = tuple(
        each for each in play.effects if not each.last_turn or (recovering and turn <= each.last_turn)
    )
    return character.with_play(moment=replace(play.moment, turn=turn), effects=effects, **_FRESH_TURN)


def _after_the_fight(character: VersCharacter) -> VersCharacter:
    """It refills each pool that is not cut off from its source. Conditions and sustained abilities stay."""
    short = [pool for pool in character.pools if pool.available < pool.ceiling]
    character = character.logged(FightEnded(cut_off=any(pool.cut_off for pool in short)))
    for pool in short:
        if not pool.cut_off:
            character = refill(character, pool.name)
    return _begin(on_fight_ending(character).with_play(effects=(), out=False, facing="", means=""), 1)


@move(by="player", takes_time=True)
def end_turn(table: VersTable) -> VersTable:
    """For everyone, selected or not: the Turn is the table's."""
    ended = table.with_characters(map(end, table.characters))
    return replace(ended, moment=replace(table.moment, turn=table.moment.turn + 1))


@move(by="player", on_a_phone={"waits": True})
def breather(table: VersTable, *, waits: bool = False) -> VersTable:
    """Its points come when the Turn ends. For a lone character that is at once, unless a phone `waits`."""
    marked = table.each(_on_a_breather)
    return end_turn(marked) if len(table.characters) == 1 and not waits else marked


@move(by="gm")
def rejoin(table: VersTable, round: Tally = 0) -> VersTable:
    """The selected join a table, whose `round` is 0 outside a fight. They take on its Turn."""
    now = table.moment.turn

    def catch_up(each: VersCharacter) -> VersCharacter:
        same_turn = each.play.moment.turn == now and (round or now > 1 or not each.round)
        return (each if same_turn else _begin(each, now)).at(table.moment)

    return table.each(catch_up)


@move(by="player", takes_time=True)
def end_fight(table: VersTable) -> VersTable:
    ended = table.with_characters(map(_after_the_fight, table.characters))
    return replace(ended, moment=replace(table.moment, turn=1))
