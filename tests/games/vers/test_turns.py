"""What comes back, and when."""

from dataclasses import replace

import pytest

from secondwind.core.moment import Moment
from secondwind.core.table import Table
from secondwind.games.vers import turns
from secondwind.games.vers.build import Ability
from tests.playing import after, all_after, do, log, refusal, said
from tests.support import vers

EMPTIED = do.correct("fatigue", 0), do.correct("energy", 0)
PAIR = all_after([vers(4, 4), vers(4, 4, id="bo")], *EMPTIED)
ANN = PAIR[0]


def points(character):
    return tuple(pool.available for pool in character.pools)


@pytest.mark.parametrize(
    ("attribute", "down", "up", "breather"),
    [
        (-1, [0, 1, 1, 2], [0, 1, 1, 2], 1),
        (0, [0, 1, 1, 2], [0, 1, 1, 2], 1),
        (1, [0, 1, 1, 2], [0, 1, 1, 2], 1),
        (2, [1, 2, 3, 4], [1, 2, 3, 4], 2),
        (3, [1, 2, 3, 4], [2, 4, 6, 8], 3),
        (4, [2, 4, 6, 8], [2, 4, 6, 8], 4),
        (5, [2, 4, 6, 8], [3, 6, 9, 12], 5),
    ],
)
def test_a_pool_regains_half_its_own_attribute_a_turn_or_all_of_it_in_a_breather(
    attribute, down, up, breather
):
    for rounding, totals in (("down", down), ("up", up)):
        for pool, build in (("fatigue", (attribute, 9)), ("energy", (9, attribute))):
            ann = after(vers(*build, options={"rounding": rounding}), *EMPTIED)
            assert [after(ann, *[do.end_turn()] * n).pool(pool).available for n in (1, 2, 3, 4)] == totals
            assert after(ann, do.breather()).pool(pool).available == breather


def test_the_log_counts_only_what_fitted():
    assert said(after(vers(5, 5), do.correct("fatigue", 19), do.end_turn())) == "Turn 1 ends: Fatigue +1"
    assert said(after(vers(5, 5), do.end_turn())) == "Turn 1 ends: nothing comes back"


def test_pushed_points_end_with_the_turn():
    ann = after(ANN, do.act(Ability(), 3), do.end_turn())
    assert (ann.pool("fatigue").in_hand, said(ann)) == (
        2,
        "Turn 1 ends: Fatigue +2, Energy +2, 2 pushed Fatigue lost",
    )


def test_the_turn_ends_for_the_whole_table():
    assert [(each.now, points(each)) for each in all_after(PAIR, do.end_turn(who="ann"))] == [
        ("Turn 2", (2, 2))
    ] * 2


class TestBreathers:
    def test_alone_it_ends_the_turn(self):
        ann = after(ANN, do.breather())
        assert (ann.now, log(ann)[-2:]) == (
            "Turn 2",
            ["Takes a Breather", "Turn 1 ends: Fatigue +4, Energy +4"],
        )

    def test_at_a_table_it_waits_for_the_turn_to_end_and_lasts_for_that_one(self):
        marked = all_after(PAIR, do.breather(who="ann"))
        assert (marked[0].now, points(marked[0])) == ("Turn 1", (0, 0))
        assert list(map(points, all_after(marked, do.end_turn(), do.end_turn()))) == [(6, 6), (4, 4)]

    def test_even_a_trivial_action_rules_it_out_until_the_next_turn(self):
        ann = after(ANN, do.act(Ability(aspect="trivial")))
        assert (
            refusal(after, ann, do.breather())
            == "A Breather takes a whole Turn, and Ann has acted in this one."
        )
        assert points(after(ann, do.end_turn(), do.breather())) == (6, 6)

    def test_releasing_an_ability_is_no_action(self):
        ann = after(vers(), do.act(Ability("Guard", sustained=True)), do.end_turn(), do.release("Guard"))
        assert after(ann, do.breather()).now == "Turn 3"

    def test_it_can_be_given_up(self):
        ann, _ = all_after(PAIR, do.breather(), do.drop_breather(), do.end_turn())
        assert (points(ann), log(ann)[-2]) == ((2, 2), "Gives up the Breather")

    def test_it_is_taken_once_and_given_up_once(self):
        assert refusal(all_after, PAIR, do.breather(), do.breather()) == (
            "Ann is taking a Breather already. Bo is taking a Breather already."
        )
        assert refusal(all_after, PAIR, do.drop_breather(who="ann")) == "Ann is not taking a Breather."


class TestThePowerSource:
    CUT_OFF = after(ANN, do.source(available=False))

    def test_without_it_neither_turns_nor_breathers_restore_energy(self):
        ann = after(self.CUT_OFF, do.end_turn(), do.breather())
        assert (points(ann), said(ann)) == ((6, 0), "Turn 2 ends: Fatigue +4, no Energy without its source")

    def test_it_can_come_back(self):
        ann = after(self.CUT_OFF, do.source(available=True), do.end_turn())
        assert points(ann) == (2, 2)
        assert log(ann)[-3:-1] == ["The Power Source is out of reach", "The Power Source is available"]

    def test_a_refill_is_its_moment_and_works_regardless(self):
        ann = after(self.CUT_OFF, do.refill("energy"))
        assert (points(ann), said(ann)) == ((0, 16), "Refill: Energy from 0 to 16")

    def test_without_it_the_end_of_a_fight_refills_only_fatigue(self):
        ann = after(self.CUT_OFF, do.end_fight())
        assert (points(ann), log(ann)[-2]) == ((16, 0), "The fight is over: no Energy without its source")


def test_the_end_of_a_fight_refills_and_starts_the_turns_again_but_heals_and_releases_nothing():
    guard = Ability("Guard", sustained=True)
    ann = after(ANN, do.end_turn(), do.correct("fatigue", 0), do.act(guard, 2), do.end_fight())
    assert (ann.now, points(ann), ann.pool("fatigue").state.pushed) == ("Turn 1", (15, 16), 0)
    assert (ann.status, ann.pool("fatigue").reserved, ann.play.acted) == ("Wounded −1", 1, False)


@pytest.mark.parametrize("attribute", [3, 99])
def test_a_pool_that_does_not_change_is_not_in_the_log(attribute):
    ann = after(vers(attribute, attribute), do.suffer("grazed"), do.end_fight())
    assert log(ann) == ["Now Grazed", "The fight is over"]


def test_someone_put_away_comes_back_at_the_start_of_the_tables_turn_with_nothing_regained():
    away = after(vers(), do.act(Ability(size="complex")))
    (ann,) = turns.rejoin(replace(Table.of_one(away), moment=Moment(turn=5))).characters
    assert (ann.now, points(ann), ann.pool("fatigue").left_this_turn) == ("Turn 5", (9, 12), 3)


def test_a_correction_stops_at_the_ceiling():
    ann = after(ANN, do.suffer("flustered"), do.correct("energy", 99))
    assert said(ann) == "Correction: Energy from 0 to 14"


@pytest.mark.parametrize(("stamina", "left"), [(5, 13), (0, 3), (-3, 0)])
def test_what_was_spent_stays_spent_when_an_attribute_changes(stamina, left):
    ann = after(vers(), do.act(Ability(size="complex")))
    assert (
        replace(ann, build=replace(ann.build, stamina=stamina)).fitted_to_sheet().pool("fatigue").available
        == left
    )


def test_an_attribute_that_falls_and_rises_again_refunds_nothing():
    ann = after(vers(4, 0), do.correct("fatigue", 1))
    for stamina in (1, 4):
        ann = replace(ann, build=replace(ann.build, stamina=stamina)).fitted_to_sheet()
    assert points(ann) == (1, 8)
