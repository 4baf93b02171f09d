"""An exchange's odds, against icepool and a second reading of the rules."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

import icepool
import pytest

from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.entries import WOUNDS
from secondwind.games.plain_fudge.fights.exchange import Exchange, Side
from secondwind.games.plain_fudge.fights.odds import chances
from secondwind.mechanics.modifiers import Term

FOUR_DICE = 4 @ icepool.Die([-1, 0, 1])


@dataclass
class Fighter:
    skill: int
    stance: str
    shield: int
    offence: int
    defence: int
    minor: bool

    def result(self, roll, other):
        return self.skill + roll + {"": 0, "attack": 1, "defence": 2}[self.stance] - other.shield

    def as_side(self, id):
        check = Check("Sword", Level(self.skill)).plus("Stance", ["", "attack", "defence"].index(self.stance))
        terms = (Term("Arms", self.offence),), (Term("Armour", -self.defence),)
        return Side(id, id, check, self.stance, self.shield, *terms, self.minor)


def any_fighter(rng, may_be_minor=False):
    stance = rng.choice(["", "", "attack", "defence"])
    numbers = rng.choice([0, 0, 1, 2]), rng.randint(-1, 7), rng.randint(-1, 4)
    return Fighter(rng.randint(-3, 3), stance, *numbers, may_be_minor and rng.random() < 0.3)


def wound(winner, loser, result, degree, grazes):
    """From 0 to 5, or None if no blow lands."""
    if winner.stance == "defence" or result < -2:
        return None
    factor = winner.offence - loser.defence + 2 * (loser.stance == "attack")
    if grazes and degree == 1:
        return (0 if factor < 0 else 1 if factor < 5 else 2) + (winner.stance == "attack")
    return max(0, min(5, (factor + degree + (winner.stance == "attack") + 1) // 2))


def outcome(one, foes, grazes, roll, *their_rolls):
    """The wound that `one` deals, and the worst that it takes."""
    degrees, dealt, taken = [], [], []
    for foe, their_roll in zip(foes, their_rolls, strict=True):
        mine, theirs = one.result(roll, foe), foe.result(their_roll, one)
        degree = mine - theirs or (foe.stance == "attack") - (one.stance == "attack")
        degrees.append(degree)
        dealt.append(wound(one, foe, mine, degree, grazes) if degree > 0 else None)
        taken.append(wound(foe, one, theirs, -degree, grazes) if degree < 0 else None)
    least = 1 if min(degrees) > 0 else 2 if min(degrees) == 0 else 99
    landed = [
        each for each, degree in zip(dealt, degrees, strict=True) if each is not None and degree >= least
    ]
    return icepool.Vector([landed[0] if landed else 0, max(each or 0 for each in taken)])


@pytest.mark.parametrize(("how_many", "seeds"), [(1, 150), (2, 30), (3, 4)])
def test_the_odds_are_icepools_and_the_roll_is_what_they_count(how_many, seeds):
    for rng in map(Random, range(seeds)):
        one, foes = any_fighter(rng), [any_fighter(rng, True) for _ in range(how_many)]
        grazes, shown = rng.random() < 0.7, rng.choice([None, None, rng.randint(-4, 4)])
        dice = [FOUR_DICE if shown is None else shown, *(0 if each.minor else FOUR_DICE for each in foes)]
        both = icepool.map(lambda *rolls: outcome(one, foes, grazes, *rolls), *dice)  # noqa: B023
        expected = tuple([Fraction(both.marginals[way].probability(n)) for n in range(6)] for way in (0, 1))
        sides = tuple(each.as_side(str(number)) for number, each in enumerate([one, *foes]))
        assert chances(Exchange(sides, grazes=grazes), WOUNDS, {"0": shown}) == expected

        for _ in range(20):
            rolls = [0 if side.minor else rng.randint(-4, 4) for side in sides]
            thrown = tuple(side.copy_with(roll=roll) for side, roll in zip(sides, rolls, strict=True))
            ranks = [[0], [0]]
            for hit in Exchange(thrown, grazes=grazes).hits():
                ranks[hit.on.id == "0"].append([None, *(row.id for row in WOUNDS)].index(hit.wound(WOUNDS)))
            assert [max(each) for each in ranks] == list(outcome(one, foes, grazes, *rolls))
