"""The default coat for an id. It is not saved, so nothing here may change: hence its own lists."""

import hashlib

from secondwind.campaign.heraldry.coat import Coat

_COLOURS = ("gules", "azure", "vert", "purpure", "sable")
_METALS = ("or", "argent")
# One large charge is the easiest to recognise in a list, so those designs come more often.
_DESIGNS = (
    *("one", "one", "one", "bordure", "bordure", "chief", "chief", "three", "chevron", "fess", "bend"),
    *("pale", "cross", "saltire", "per pale", "per fess", "per bend", "per chevron", "quarterly"),
)
_BEST_LEFT_BARE = ("pale", "cross", "saltire", "quarterly")
_CHARGES = (
    *("lion rampant", "eagle displayed", "stag's head", "wolf's head", "tower", "crown", "sword", "key"),
    *("chalice", "anchor", "fleur-de-lis", "cinquefoil", "tree", "flame", "lightning bolt", "sun"),
    *("crescent", "mullet", "heart", "cross paty"),
)


def default_coat(seed: str) -> Coat:
    number = int.from_bytes(hashlib.sha256(seed.encode(errors="replace")).digest())

    def pick(choices: tuple[str, ...]) -> str:
        nonlocal number
        number, index = divmod(number, len(choices))
        return choices[index]

    field, design, charge = pick(_COLOURS + _METALS), pick(_DESIGNS), pick(_CHARGES)
    others = _COLOURS if field in _METALS else _METALS
    return Coat(field, design, pick(others), "" if design in _BEST_LEFT_BARE else charge, pick(others))
