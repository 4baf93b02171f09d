"""The views of VERS. Templates know this package as `game`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from secondwind.app.arguments import Values
from secondwind.files import codec
from secondwind.rules.formatting import names_or_count, signed
from secondwind.rules.vers.build import ASPECTS, COSTS, POOLS, Ability, PoolName, Size
from secondwind.rules.vers.character import VersCharacter, described
from secondwind.rules.vers.conditions import TRACKS, penalty
from secondwind.rules.vers.forecast import price, returning
from secondwind.rules.vers.play import Sustained
from secondwind.rules.vers.pool import Pool
from secondwind.views.vers.stuck import predicament
from secondwind.views.vers.warnings import warning

__all__ = [
    "COSTS",
    "TRACKS",
    "described",
    "penalty",
    "predicament",
    "price",
    "returning",
    "warning",
]

STEPS = {"character": "Character", "abilities": "Abilities", "review": "Review"}
BENDS = False
FIRST_CHOICES = ()
TABLE_TABS: dict[str, str] = {}
RULE_TABS: dict[str, str] = {}
SHORTCUTS = {"E": "End the Turn", "B": "Breather"}

PLAIN = {pool: [Ability(pool=pool, size=size) for size in get_args(Size)] for pool in POOLS}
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


def stretches(pool: Pool, returning: int) -> list[Stretch]:
    """Left to right. Pushed points lie beyond the pool, as they do not count against its ceiling."""
    points = {
        "available": pool.available,
        "returning": returning,
        "spent": pool.ceiling - pool.available - returning,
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


def buttons(character: VersCharacter) -> list[Ability | Sustained]:
    """The sheet's abilities, each giving way to its release while it is held, then whatever else is held."""
    held = character.sustained
    by_id = {each.id: each for each in held}
    saved: list[Ability | Sustained] = [
        by_id.get(each.id, each) if each.sustained else each
        for each in character.build.abilities
        if character.pool(each.pool).in_use
    ]
    shown = set(map(id, saved))
    return saved + [each for each in held if id(each) not in shown]


def is_held(button: Ability | Sustained) -> bool:
    return isinstance(button, Sustained)


def repeats(ability: Ability) -> bool:
    """Whether two quick taps on it mean two actions."""
    return ability.size == "simple" and not ability.sustained


def pools_among(characters: Sequence[VersCharacter]) -> dict[PoolName, str]:
    """Those that any of them uses, with their titles."""
    return {name: name.title() for name in POOLS if any(each.pool(name).in_use for each in characters)}


def prices(actors: Sequence[VersCharacter], typed: Values, pool: PoolName) -> str:
    """What the action in the form would take from each of them."""
    ability = ability_in({"pool": pool, **typed.get("ability", {}), "name": ""})
    payers: dict[int, list[str]] = {}
    for each in actors:
        payers.setdefault(price(each, ability), []).append(each.title)
    named = len(payers) > 1
    return "; ".join(
        f"{points} {ability.pool.title()}" + (f" for {names_or_count(names)}" if named else "")
        for points, names in sorted(payers.items())
    )


def as_data(ability: Ability) -> object:
    return codec.write(ability, lean=True)


def ability_in(data: object) -> Ability:
    return codec.read(data, Ability)


def why_nothing_returns(pool: Pool) -> str:
    if not pool.size:
        return "No points to regain"
    if pool.cut_off:
        return "Source out of reach: nothing comes back"
    if pool.available < pool.ceiling:
        return "Nothing back this Turn"
    return "Full" if pool.available == pool.size else "At its ceiling"


def standing(pool: Pool) -> str:
    """Where a pool's points are, in words."""
    points = {
        "spent": pool.ceiling - pool.available,
        "reserved": pool.size - pool.ceiling,
        "lost to Focus": pool.lost,
        "more from a Push": pool.state.pushed,
    }
    return ", ".join([f"{pool.available} left", *(f"{n} {kind}" for kind, n in points.items() if n)]) + "."
