"""Whose each number in the wound table is."""

from dataclasses import replace

import pytest

from secondwind.games.deryni.arms import WOUNDS
from secondwind.games.deryni.wounds.table import Wounds, origin_of

SCRATCH, HURT, VERY_HURT, CRITICAL, MORTAL = WOUNDS


@pytest.mark.parametrize(
    ("row", "field", "origin"),
    [(HURT, "treatment", "starter"), (MORTAL, "treatment", "rulebook"), (MORTAL, "penalty", "starter")],
)
def test_a_stand_in_is_told_from_the_rulebooks_own(row, field, origin):
    assert origin_of(WOUNDS, row, field) == origin


def test_moving_one_rows_damage_makes_the_row_below_it_the_campaigns_too():
    table = (SCRATCH, HURT, VERY_HURT, CRITICAL, replace(MORTAL, damage=8))
    assert [origin_of(table, row, "damage") for row in table] == ["rulebook"] * 3 + ["campaign"] * 2


def test_only_a_note_that_the_gm_wrote_is_a_rows_own():
    assert (Wounds().note(HURT), Wounds().note(replace(HURT, note="It bleeds."))) == ("", "It bleeds.")
