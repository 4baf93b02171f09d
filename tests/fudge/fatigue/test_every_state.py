"""Every Stamina, every Power and every way of marking the two, against the pencil."""

from dataclasses import replace
from itertools import product

import pytest

from secondwind.fudge.fatigue import resting, spending
from secondwind.fudge.fatigue.forecast import minutes_to_fit
from tests.games.deryni.pencil import BOXES, POINTS, SIGNIFICANT, Pencil, sheet_of
from tests.support import deryni

pytestmark = pytest.mark.parametrize("stamina", BOXES)


def states(stamina, **options):
    """Pairs of the app's character and its twin on paper."""
    for power, points in POINTS.items():
        fresh = deryni(stamina, power, options=options)
        blank = Pencil(BOXES[stamina], points, resting=fresh.rules.options.rest)
        blank.significant = fresh.rules.options.significant
        for boxes, spent in product(range(blank.boxes + 1), range(points + 1)):
            paper = replace(blank, stamina=boxes, power=spent, notes=[])
            yield fresh.with_play(stamina_marked=boxes, power_marked=spent), paper


def test_sizes_condition_and_penalty(stamina):
    for character, paper in states(stamina):
        assert (character.stamina_boxes, character.power_pool) == (paper.boxes, paper.points)
        assert sheet_of(character) == paper.sheet()


@pytest.mark.parametrize("kind", ["physical", "magic"])
def test_every_cost_splits_as_it_would_a_point_at_a_time(stamina, kind):
    for character, paper in states(stamina):
        boxes, points = paper.stamina, paper.power
        paper.noted = True
        for cost in range(paper.boxes + paper.points - boxes - points + 2):
            on_stamina, on_power = paper.stamina - boxes, paper.power - points
            expected = spending.Split(on_power, on_stamina, cost - on_power - on_stamina)
            assert spending.split(character, cost, kind) == expected
            paper.charge(1, kind)


@pytest.mark.parametrize("significant", SIGNIFICANT)
def test_one_more_point_makes_a_note_just_when_it_is_significant(stamina, significant):
    for character, paper in states(stamina, significant=significant):
        paper.spend(1, "magic")
        assert sheet_of(spending.pay(character, 1, "magic")) == paper.sheet()


@pytest.mark.parametrize("rest", ["stamina-first", "each-pool"])
def test_two_hours_of_rest(stamina, rest):
    for character, paper in states(stamina, rest=rest):
        paper.rest(120)
        assert sheet_of(resting.take_rest(character, 120)) == paper.sheet()


@pytest.mark.parametrize("rest", ["stamina-first", "each-pool"])
def test_the_promised_rest_is_just_enough(stamina, rest):
    for character, paper in states(stamina, rest=rest):
        hours = max(paper.stamina, paper.power) if rest == "each-pool" else paper.stamina + paper.power
        assert resting.minutes_to_recover(character) == 60 * hours
        if paper.dropping:
            assert minutes_to_fit(character) == 60 * min(hours, 8)
        else:
            harmless_boxes = max(0, paper.boxes - 3)
            assert minutes_to_fit(character) == 60 * max(0, paper.stamina - harmless_boxes)
