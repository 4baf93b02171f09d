"""The views of VERS. Templates know this package as `game`."""

from dataclasses import dataclass

from secondwind.files import codec
from secondwind.rules.refusal import Refusal
from secondwind.rules.vers.acting import OnBreather, TooMuchReserved, obstacle, ways
from secondwind.rules.vers.build import ASPECTS, COSTS, Ability
from secondwind.rules.vers.character import described
from secondwind.rules.vers.conditions import TRACKS, penalty, price_of_push
from secondwind.rules.vers.pool import Pool
from secondwind.rules.words import signed

__all__ = [
    "COSTS",
    "TRACKS",
    "Ability",
    "described",
    "obstacle",
    "penalty",
    "price_of_push",
    "ways",
]

STEPS = {"character": "Character", "abilities": "Abilities", "review": "Review"}
BENDS = False
FIRST_CHOICES = ()
TABLE_TABS: dict[str, str] = {}
RULE_TABS: dict[str, str] = {}
SHORTCUTS = {"E": "End the Turn", "B": "Breather"}

SIZES = {size: f"{size.title()} ({cost})" for size, cost in COSTS.items()}
_EFFECTS = {"tiring": "costs double", "trivial": "costs nothing"}
ASPECT_CHOICES = {"none": "Neither"} | {
    name: f"{name.title()}: {effect} ({signed(ASPECTS[name][1])} Aspect)" for name, effect in _EFFECTS.items()
}


@dataclass(frozen=True)
class Stretch:
    """A run of like points in a pool's bar, placed in percent."""

    kind: str
    start: float
    width: float


def stretches(pool: Pool) -> list[Stretch]:
    """Left to right. Pushed points lie beyond the pool, as they do not count against its ceiling."""
    points = {
        "available": pool.available,
        "returning": pool.recovery,
        "spent": pool.ceiling - pool.available - pool.recovery,
        "reserved": pool.size - pool.ceiling,
        "lost": pool.lost,
        "pushed": pool.state.pushed,
    }
    unit, start, found = 100 / max(1, sum(points.values())), 0, []
    for kind, length in points.items():
        if length:
            found.append(Stretch(kind, round(start * unit, 2), round(length * unit, 2)))
        start += length
    return found


def answer(refusal: Refusal | None) -> str:
    """What would clear a refusal that no Push can."""
    answers = {TooMuchReserved: "release", OnBreather: "breather"}
    return next((answer for kind, answer in answers.items() if isinstance(refusal, kind)), "")


def as_data(ability: Ability) -> object:
    return codec.write(ability, lean=True)


def ability_in(data: object) -> Ability:
    return codec.read(data, Ability)
