"""Why a character cannot take an action, and what would let them."""

from dataclasses import dataclass
from typing import Literal

from secondwind.games.vers import forecast
from secondwind.games.vers.actions import OnBreather, TooFewPoints, TooMuchReserved
from secondwind.games.vers.build import Ability
from secondwind.games.vers.character import VersCharacter

Remedy = Literal["release", "drop-breather", "end-turn", "source", "correct"]


@dataclass(frozen=True)
class Advice:
    reason: str
    hint: str = ""
    ways: tuple[forecast.WayToAct, ...] = ()
    remedies: tuple[Remedy, ...] = ()


def advice_for(character: VersCharacter, ability: Ability) -> Advice:
    pool = character.pool(ability.pool)
    if ways := tuple(forecast.ways(character, ability)):
        push = (
            f"With {pool.in_hand} {pool.title} to spend, it needs a Push: "
            "extra points now, paid for with a condition that lasts."
        )
        reason = forecast.obstacle(character, ability) or "It can be done now."
        return Advice(str(reason), push if ways[0].push else "", ways)
    # The GM's leave would not be enough, so the Turn limit is not the reason to give.
    match obstacle := forecast.obstacle(character, ability, allow=True):
        case TooFewPoints():
            advice, remedies = _without_a_push(character, ability)
            return Advice(str(obstacle), f"No Push would cover it. {advice}", remedies=(*remedies, "correct"))
        case TooMuchReserved() if ability.sustained and ability.cost > pool.size:
            return Advice(str(obstacle), f"It cannot be sustained from a pool of {pool.size}.")
        case TooMuchReserved():
            return Advice(str(obstacle), remedies=("release",))
        case OnBreather():
            return Advice(str(obstacle), remedies=("drop-breather",))
    return Advice(str(obstacle))


def _without_a_push(character: VersCharacter, ability: Ability) -> tuple[str, tuple[Remedy, ...]]:
    pool = character.pool(ability.pool)
    if turn := forecast.first_turn_for(character, ability):
        soon = "Points come back when the Turn ends. " if forecast.returning(character)[pool.name] else ""
        return f"{soon}The earliest that it can be done is Turn {turn}.", ("end-turn",)
    if pool.cut_off and pool.available < pool.ceiling:
        return "No Energy comes back while its source is out of reach.", ("source",)
    return f"Waiting will not help: the pool's ceiling is {pool.ceiling}.", ("release",)
