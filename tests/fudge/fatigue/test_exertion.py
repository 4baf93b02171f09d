"""Watches, rituals and long-term notes, at their edges."""

from dataclasses import replace
from itertools import pairwise

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import DAY
from secondwind.fudge import content, rolls
from secondwind.fudge.fatigue.long_term import NoteDeleted
from secondwind.fudge.fatigue.night import StoodWatch
from secondwind.fudge.fatigue.state import LongTermNote
from secondwind.fudge.ladder import Level
from secondwind.games.deryni import ritual
from tests.logs import events
from tests.playing import after, all_after, do, refusal
from tests.support import deryni

BOB = deryni()
ADEPT = deryni(power="Fair", id="adept")


def test_someone_knocked_out_cannot_keep_watch():
    out = after(BOB, do.mark_wound("hurt"), do.settle_test("consciousness", passed=False))
    assert refusal(all_after, [out, ADEPT], do.sleep_until("noon", {"1": "bob"}))


def test_a_watch_costs_nothing_by_a_score_that_is_not_timed():
    bob = after(BOB, do.sleep_until("noon", {"1": "bob"}, "sprint"))
    assert (bob.play.marked, events(bob, StoodWatch)) == (0, [StoodWatch(4 * 60)])


@pytest.mark.parametrize("stamina", ["Poor", "Mediocre"], ids=["during it", "at its very end"])
def test_whoever_is_exhausted_by_one_watch_pays_nothing_for_the_next(stamina):
    # From 08:00, two watches of an hour. Running takes 1 each 20 minutes, of 2 or 3 boxes.
    bob = after(deryni(stamina), do.sleep_until("10:00", {"1": "bob", "2": "bob"}, "running"))
    assert events(bob, StoodWatch) == [StoodWatch(60)]


def test_the_powers_are_the_magic_that_is_done_at_once():
    powers = {each.id for each in content.powers(BOB.rules)}
    assert {"handfire", "compulsion"} <= powers
    assert not {"sprint", "march", "holding-wards", "deep-rapport", "ritual"} & powers


def test_a_power_that_the_campaign_lacks_is_refused():
    assert refusal(after, ADEPT, do.use_power("flight", roll=0))


def test_the_casters_may_agree_on_every_share():
    assert ritual.shares_of([ADEPT, BOB], 5, {"adept": 5, "bob": 0}) == {"adept": 5, "bob": 0}


def test_a_ritual_passes_over_a_caster_who_has_nothing_left():
    weary = after(BOB, do.spend(3))
    assert ritual.shares_of([weary, ADEPT], 6, {}) == {"bob": 1, "adept": 5}


def test_what_no_caster_has_left_is_dealt_out_evenly():
    casters = [deryni("Terrible"), deryni("Poor", id="ann")]
    assert ritual.shares_of(casters, 6, {}) == {"bob": 3, "ann": 3}


@pytest.mark.parametrize(
    ("trait", "arcane"),
    [
        ("attribute:power", True),
        ("skill:compulsion", True),
        ("attribute:agility", False),
        ("skill:sword", False),
    ],
)
def test_a_roll_is_arcane_if_its_trait_takes_deryni_blood(trait, arcane):
    assert rolls.check(ADEPT, trait).arcane is arcane


def test_a_skills_own_level_is_no_more_than_that():
    assert not rolls.attempt(BOB, None, "skill:sword", Level.MEDIOCRE, None, luck=0, sure=True).succeeds


def test_only_the_exhausted_make_a_check_to_stay_awake():
    assert refusal(after, BOB, do.stay_awake(roll=4))


def notes(character):
    return len(character.play.long_term)


def test_a_correction_upwards_or_to_the_same_withdraws_no_note():
    # The option has changed since the note, so that none of these would be significant now.
    adept = after(deryni(power="Superb"), do.spend(8, "magic"))
    options = replace(adept.rules.options, significant="three-quarters")
    adept = replace(adept, rules=replace(adept.rules, options=options))
    assert [notes(after(adept, do.correct("power", points))) for points in (7, 8, 9)] == [0, 1, 1]


def test_a_note_for_magic_stays_while_that_magic_is_still_marked():
    adept = after(ADEPT, do.spend(6, "magic"))
    assert [notes(after(adept, do.correct("power", points))) for points in (5, 4)] == [1, 0]


@pytest.mark.parametrize(("pool", "kind", "deep"), [("stamina", "physical", 5), ("power", "magic", 9)])
def test_a_correction_that_takes_back_more_than_the_charge_withdraws_its_note(pool, kind, deep):
    adept = after(deryni("Superb", "Superb"), do.correct(pool, deep), do.spend(1, kind))
    assert (notes(adept), notes(after(adept, do.correct(pool, deep - 1)))) == (1, 0)


def test_a_second_correction_does_not_withdraw_an_older_note():
    bob = after(BOB, do.spend(3), do.sleep(), do.spend(3), do.correct("stamina", 2))
    assert (notes(bob), notes(after(bob, do.correct("stamina", 1)))) == (1, 1)


def deleting(character, index):
    return after(character, do.delete_note(refs_of(character.play.long_term)[index]))


def test_a_deleted_note_stays_away_during_that_exertion_and_no_longer():
    bob = after(BOB, do.spend(3))
    assert notes(after(deleting(bob, 0), do.spend(1))) == 0
    assert notes(after(deleting(after(bob, do.rest(60)), 0), do.spend(1))) == 1


def test_deleting_an_old_note_does_not_stand_in_the_way_of_a_new_one():
    bob = after(BOB, do.spend(3), do.sleep(), do.correct("stamina", 3))
    assert notes(after(deleting(bob, 0), do.spend(1))) == 1


def noted_on(*days):
    """Each is a warning, and dismissed, if it came within a week of the last."""
    soon = [False, *(later - earlier < 7 for earlier, later in pairwise(days))]
    made = (
        LongTermNote(day * DAY, "", warning=each, dismissed=each)
        for day, each in zip(days, soon, strict=True)
    )
    return BOB.with_play(long_term=tuple(made))


@pytest.mark.parametrize(
    ("days", "warns", "lifted"),
    [
        ((1, 20, 23, 26, 40), True, False),
        ((1, 20, 23, 27, 28), False, True),
        ((1, 20, 23, 29, 40), False, True),
        ((1, 20, 23, 30, 31), False, False),
    ],
)
def test_the_note_after_a_deleted_one_warns_only_within_a_week_of_the_one_before(days, warns, lifted):
    bob = deleting(noted_on(*days), 2)
    note = bob.play.long_term[2]
    assert (note.at, note.warning, note.dismissed) == (days[3] * DAY, warns, warns)
    assert events(bob, NoteDeleted) == [NoteDeleted(23 * DAY, lifted)]


def test_a_human_has_no_half_of_power_to_have_marked():
    assert notes(after(deryni(options={"significant": "half"}), do.spend(1))) == 0
