"""The two tests at their edges: the hardest, the needless, and those of the dead."""

from dataclasses import replace

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import DAY
from secondwind.fudge.fighting import DeathRuled
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.wounds import mending, survival
from secondwind.games.deryni.wounds.mending import whole_at
from tests.games.deryni.fighters import due, fighter, wounds
from tests.logs import events
from tests.playing import after, do, refusal

BOB = fighter("bob")
SURVIVED = do.settle_test("death", passed=True)
HURT = after(BOB, do.mark_wound("hurt"), SURVIVED)


def with_row(character, level, **changes):
    table = tuple(replace(row, **changes) if row.id == level else row for row in character.rules.wounds)
    return replace(character, rules=replace(character.rules, wounds=table))


@pytest.mark.parametrize(
    ("points", "needed"), [(7, Level.SUPERB), (8, Level.SUPERB + 1), (9, Level.SUPERB + 1)]
)
def test_the_consciousness_test_gets_no_harder_past_eight_points(points, needed):
    bob = after(BOB, *[do.mark_wound("hurt")] * points)
    assert survival.pending_test(bob, "consciousness").difficulty == needed


def test_a_failed_death_test_leaves_its_dice_and_its_wound_in_the_log():
    bob = after(BOB, do.mark_wound("very-hurt"), do.roll_test("death", 0))
    (rolled,) = events(bob, survival.Tested)
    assert (rolled.roll, rolled.difficulty, rolled.passed) == (0, Level.GOOD, False)
    assert events(bob, survival.TurnedMortal) == [survival.TurnedMortal("Very Hurt")]


def test_a_test_cannot_be_rolled_beyond_four_dice():
    assert refusal(after, BOB, do.mark_wound("hurt"), do.roll_test("death", 5))


def test_a_death_test_is_made_once_for_a_wound():
    assert not HURT.may_test("death")
    assert refusal(after, HURT, SURVIVED)
    assert refusal(after, HURT, do.roll_tests())


def test_no_consciousness_test_can_be_failed_without_a_wound():
    assert refusal(after, BOB, do.settle_test("consciousness", passed=False))


def test_whoever_is_knocked_out_still_makes_a_waiting_death_test():
    bob = after(BOB, do.mark_wound("hurt"), do.settle_test("consciousness", passed=False))
    assert events(bob, survival.KnockedOut) == [survival.KnockedOut()]
    assert (bob.may_test("death"), bob.may_test("consciousness")) == (True, False)


def test_a_band_rolls_its_death_tests_before_its_consciousness_tests():
    bob = after(BOB, do.start_combat(), do.mark_wound("hurt"), do.end_round(1), do.roll_tests(dice=(0,) * 8))
    assert [each.test for each in events(bob, survival.Tested)] == ["death", "consciousness"]


def test_a_consciousness_test_that_has_lapsed_does_not_come_back_before_the_rounds_end():
    bob = after(HURT, do.start_combat(), do.end_round(1))
    assert due(bob) == ["consciousness"]
    bob = after(bob, do.treat(refs_of(bob.play.wounds)[0], "first-aid"), do.mark_wound("hurt"))
    assert due(bob) == ["death"]


def test_no_consciousness_test_is_due_for_a_wound_that_the_campaign_has_made_worth_nothing():
    bob = after(HURT, do.start_combat(), do.end_round(1))
    assert due(with_row(bob, "hurt", points=0)) == []


def test_a_waiting_death_test_that_the_campaign_has_done_away_with_is_as_easy_as_can_be():
    bob = with_row(after(BOB, do.mark_wound("hurt")), "hurt", death_test=None)
    assert survival.pending_test(bob, "death").difficulty == Level.TERRIBLE


def test_the_dead_make_no_tests_and_do_not_mend():
    untested = after(BOB, do.mark_wound("hurt"), do.rule_on_death(dead=True))
    assert not untested.may_test("death")
    assert not untested.may_test("consciousness")
    assert whole_at(after(HURT, do.rule_on_death(dead=True))) is None


def test_the_gm_says_who_is_dead_and_can_take_it_back():
    assert refusal(after, BOB, do.rule_on_death(dead=False))
    bob = after(BOB, do.rule_on_death(dead=True), do.rule_on_death(dead=False))
    assert [each.dead for each in events(bob, DeathRuled)] == [True, False]


def test_someone_knocked_out_has_come_round_after_more_than_a_day_too():
    bob = after(HURT, do.settle_test("consciousness", passed=False), do.wait(DAY + 1))
    assert (bob.helpless, wounds(bob)) == ("", ["hurt"])
    assert events(bob, mending.CameRound) == [mending.CameRound()]
    assert refusal(after, bob, do.come_round())
