"""The boxes that wounds mark, and how wounds go."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondwind.games.plain_fudge.entries import WOUND_LEVELS, WOUNDS
from secondwind.games.plain_fudge.wound_track import Wound, healed, laid_out
from tests.playing import after, all_after, do, refusal, said
from tests.support import plain

rank = WOUND_LEVELS.index
tracks = st.tuples(*[st.integers(1, 4)] * 5).map(
    lambda counts: [replace(row, boxes=boxes) for row, boxes in zip(WOUNDS, counts, strict=True)]
)
wound_lists = st.lists(st.sampled_from(WOUND_LEVELS).map(Wound), max_size=14)


def marked(track, wounds):
    return [box.wound is not None for box in laid_out(track, wounds)]


def wounded(*levels, **more):
    return plain(play={"wounds": [{"level": each} for each in levels], "fudge_points": 2}, **more)


def levels(character):
    return [each.level for each in character.play.wounds]


@given(tracks, wound_lists)
def test_each_wound_has_the_lowest_box_that_was_open_to_it(track, wounds):
    boxes = laid_out(track, wounds)
    assert [box.row for box in boxes] == [row for row in track for _ in range(row.boxes)]
    for index, wound in enumerate(wounds):
        allowed = [box for box in boxes if rank(box.row.id) >= rank(wound.level)]
        open_then = [box.wound for box in allowed if box.wound is None or box.wound >= index]
        assert open_then[:1] in ([index], [])
        assert sum(box.wound == index for box in boxes) == bool(open_then)


@given(tracks, wound_lists, st.randoms())
def test_the_order_of_the_wounds_changes_no_mark(track, wounds, rng):
    assert marked(track, rng.sample(wounds, len(wounds))) == marked(track, wounds)


@given(tracks, wound_lists, st.integers(1, 3))
def test_healing_never_raises_the_highest_mark(track, wounds, by):
    def highest(wounds):
        return max((at for at, is_marked in enumerate(marked(track, wounds)) if is_marked), default=-1)

    left = healed(wounds, by)
    assert [rank(each.level) + by for each in left] == [rank(e.level) for e in wounds if rank(e.level) > by]
    assert highest(left) <= highest(wounds)


@pytest.mark.parametrize(
    ("held", "penalty", "helpless"),
    [
        (["scratch"] * 3, 0, ""),
        (["scratch"] * 4, -1, ""),
        (["hurt", "hurt"], -2, ""),
        (["very-hurt", "hurt"], -2, ""),
        (["very-hurt", "very-hurt"], 0, "Incapacitated"),
        (["near-death", "near-death"], 0, "Near Death"),
    ],
)
def test_the_highest_box_counts(held, penalty, helpless):
    assert (wounded(*held).penalty, wounded(*held).helpless) == (penalty, helpless)


def test_scratches_go_with_the_fight_and_free_the_box_that_one_had_spilled_into():
    aldo = after(wounded(*["scratch"] * 4, "hurt"), do.start_combat())
    assert aldo.penalty == -2
    assert (levels(aldo := after(aldo, do.end_combat())), aldo.penalty) == (["hurt"], -1)


@pytest.mark.parametrize(
    ("roll", "left"),
    [(0, ["scratch", "incapacitated", "hurt"]), (1, ["very-hurt"]), (2, ["hurt"]), (3, []), (4, [])],
)
def test_a_healing_roll(roll, left):
    party = [wounded("scratch", "incapacitated", "hurt"), plain("wren", skills={"Leechcraft": "Fair"})]
    assert levels(all_after(party, do.roll_healing("wren", roll=roll, who="aldo"))[0]) == left


def test_a_fudge_point_after_a_healing_roll_heals_one_level_more():
    party = [wounded("near-death"), plain("wren", skills={"Leechcraft": "Fair"}, play={"fudge_points": 1})]
    aldo, wren = all_after(party, do.roll_healing("wren", roll=1, who="aldo"), do.improve_roll(who="wren"))
    assert (levels(aldo), wren.play.fudge_points) == (["very-hurt"], 0)


def test_a_weeks_rest_heals_a_level_but_not_near_death():
    aldo, wren = all_after(
        [wounded("very-hurt"), replace(wounded("near-death"), id="wren")], do.rest_a_week()
    )
    assert (levels(aldo), levels(wren), aldo.now) == (["hurt"], ["near-death"], "Day 8, 08:00")


def test_a_fudge_point_lowers_one_wound_and_leaves_a_scratch():
    aldo = after(wounded("very-hurt", "hurt"), do.fudge_wound("1"))
    assert (levels(aldo), said(aldo)) == (["very-hurt", "scratch"], "1 Fudge Point spent (1 left)")
    aldo = after(aldo, do.fudge_wound("1"))
    assert levels(aldo) == ["very-hurt"]
    assert "Fudge Point" in refusal(after, aldo, do.fudge_wound("0"))


def test_a_wound_that_spills_says_which_box_it_took():
    assert said(after(wounded("scratch"), do.mark_wound("scratch"))) == "Wound marked: Scratch"
    assert said(after(wounded("hurt"), do.mark_wound("hurt"))).endswith("Hurt, which takes the Very Hurt box")
