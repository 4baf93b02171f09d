from fractions import Fraction
from random import Random

import icepool
import pytest

from secondwind.core.move import Dice
from secondwind.fudge import dice

FUDGE_DIE = icepool.Die([-1, 0, 1])


def test_four_dice_fall_in_the_published_81_ways():
    ways = [1, 4, 10, 16, 19, 16, 10, 4, 1]
    assert list(dice.odds().items()) == [(total, Fraction(n, 81)) for total, n in enumerate(ways, -4)]


@pytest.mark.parametrize("number", [1, 2, 4])
def test_the_odds_of_each_total_agree_with_icepool(number):
    pool = number @ FUDGE_DIE
    assert dice.odds(number) == {total: pool.probability(total) for total in pool.outcomes()}


@pytest.mark.parametrize("needed", range(-6, 7))
def test_the_chance_of_at_least_a_total_agrees_with_icepool(needed):
    assert dice.chance_of_at_least(needed) == (4 @ FUDGE_DIE).probability(">=", needed)


def test_a_roll_can_show_each_of_the_81_ways_and_no_other():
    rng = Random(1)
    seen = {tuple(Dice(rng=rng).roll(4, dice.FACES)) for _ in range(1500)}
    assert len(seen) == 81
    assert {face for roll in seen for face in roll} == {-1, 0, 1}
