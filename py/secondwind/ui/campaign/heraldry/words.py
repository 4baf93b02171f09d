"""A coat of arms in everyday words, such as "Red, with one gold lion"."""

from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.coat import CHARGES, DESIGNS, DIVISIONS, PLAIN, Coat

_PLAINLY = {
    "gules": "red",
    "azure": "blue",
    "vert": "green",
    "purpure": "purple",
    "sable": "black",
    "or": "gold",
    "argent": "white",
    "bordure": "border",
    "chief": "cap",
    "fess": "band",
    "bend": "sash",
    "pale": "stripe",
    "saltire": "diagonal cross",
    "per pale": "split down",
    "per fess": "split across",
    "per bend": "split aslant",
    "per chevron": "split in a peak",
    "quarterly": "in quarters",
    "lion rampant": "lion",
    "eagle displayed": "eagle",
    "stag's head": "stag",
    "wolf's head": "wolf",
    "fleur-de-lis": "lily",
    "cinquefoil": "flower",
    "mullet": "star",
    "cross paty": "flared cross",
}
_PLURALS = {"wolf's head": "wolves", "fleur-de-lis": "lilies", "cross paty": "flared crosses"}
_NUMBERS = ("one", "two", "three", "four")


def plainly(term: str) -> str:
    return _PLAINLY.get(term, term)


def in_plain_words(coat: Coat) -> str:
    field, second, design = map(plainly, (coat.field, coat.second, coat.design))
    number = DESIGNS[coat.design]
    several = _PLURALS.get(coat.charge, f"{plainly(coat.charge)}s")
    colour = [plainly(coat.charge_tincture)] * coat.charges_have_a_tincture
    charges = " ".join([_NUMBERS[number - 1], *colour, several if number > 1 else plainly(coat.charge)])
    borne = [charges] * (coat.charge in CHARGES)
    if coat.design in DIVISIONS:
        return ", with ".join([f"{field} and {second}, {design}", *borne]).capitalize()
    ordinary = [f"a {second} {design}"] * (coat.design not in PLAIN)
    return f"{field}, with {' and '.join(ordinary + borne)}".capitalize()


def in_words(coat: Coat, game: str) -> str:
    return in_plain_words(coat) if game != "deryni" else blazon_of(coat)
