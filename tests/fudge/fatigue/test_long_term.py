import pytest

from secondwind.core.moment import Moment
from secondwind.core.text.formatting import DAY, HOUR
from secondwind.fudge.fatigue.state import LongTermNote
from tests.playing import after, do, refusal, said
from tests.support import deryni

NOTED = after(deryni(), do.spend(3, cause="A ford"))
WARNED = after(NOTED, do.pass_days(2), do.spend(3))


def test_a_note_keeps_its_time_and_cause_and_the_first_is_no_warning():
    assert NOTED.play.long_term == (LongTermNote(8 * HOUR, "A ford", warning=False),)
    assert said(NOTED) == "Noted under Long-term fatigue"


def test_there_is_no_further_note_until_nothing_is_marked():
    assert len(after(NOTED, do.rest(2 * HOUR), do.spend(3)).play.long_term) == 1
    assert len(after(NOTED, do.rest(3 * HOUR), do.spend(3)).play.long_term) == 2


@pytest.mark.parametrize(
    ("gap", "line"),
    [
        (7 * DAY - 1, "Long-term warning: 6 days 23 hours 59 minutes after the last note"),
        (7 * DAY, "Noted under Long-term fatigue"),
        (8 * DAY, "Noted under Long-term fatigue"),
    ],
)
def test_a_note_less_than_a_week_after_the_last_is_a_warning(gap, line):
    bob = after(NOTED, do.rest(gap), do.spend(3))
    assert (said(bob), bob.play.long_term[-1].open) == (line, "warning" in line)


def test_the_week_runs_from_the_latest_note():
    bob = after(WARNED, do.pass_days(6), do.spend(3), do.pass_days(6), do.spend(3))
    assert [note.warning for note in bob.play.long_term] == [False, True, True, True]


def test_a_correction_makes_no_note_but_the_next_charge_does():
    corrected = after(deryni("Fair", "Fair"), do.correct("stamina", 3))
    assert [len(each.play.long_term) for each in (corrected, after(corrected, do.spend(1, "magic")))] == [
        0,
        1,
    ]


def test_the_gm_gives_a_warning_an_effect():
    bob = after(WARNED, do.rule_on_warning(1, " A cough "))
    note = bob.play.long_term[1]
    assert (note.effect, note.dismissed, note.open) == ("A cough", False, False)
    assert said(bob) == "Long-term effect: A cough"


def test_or_dismisses_it_which_takes_back_any_effect():
    bob = after(WARNED, do.rule_on_warning(1, "A cough"), do.rule_on_warning(1))
    note = bob.play.long_term[1]
    assert (note.effect, note.dismissed, note.open) == ("", True, False)
    assert said(bob) == "Long-term warning dismissed"


@pytest.mark.parametrize("note", [2, 3])
def test_a_note_that_is_gone_cannot_be_ruled_on(note):
    assert refusal(after, WARNED, do.rule_on_warning(note)) == "That long-term note is no longer there."


@pytest.mark.parametrize("clock", [0, 100 * DAY])
def test_at_another_table_each_note_is_as_long_ago_as_it_was(clock):
    moved = WARNED.moved_to(Moment(clock))
    assert [clock - note.at for note in moved.play.long_term] == [2 * DAY, 0]


@pytest.mark.parametrize(("held", "with_effects", "gone"), [(99, 0, []), (100, 0, [0]), (100, 2, [2])])
def test_past_a_hundred_notes_the_oldest_without_an_effect_makes_room(held, with_effects, gone):
    notes = tuple(LongTermNote(at, effect="A cough" * (at < with_effects)) for at in range(held))
    kept = after(deryni().with_play(long_term=notes), do.spend(3)).play.long_term
    assert [note.at for note in notes if note not in kept] == gone


@pytest.mark.parametrize(("plain", "gone"), [(None, 0), (99, 99)])
def test_the_new_note_is_never_the_one_to_go(plain, gone):
    notes = tuple(LongTermNote(at, effect="A cough" * (at != plain)) for at in range(100))
    kept = after(deryni().with_play(long_term=notes), do.spend(3)).play.long_term
    assert [note.at for note in kept] == [*(at for at in range(100) if at != gone), 8 * HOUR]


class TestACorrection:
    def test_withdraws_the_note_of_a_mistaken_mark_so_that_no_false_warning_follows(self):
        bob = after(NOTED, do.correct("stamina", 2))
        assert (bob.play.long_term, said(bob)) == ((), "Long-term note withdrawn")
        assert [note.warning for note in after(bob, do.spend(1)).play.long_term] == [False]

    def test_withdraws_it_once_enough_is_rubbed_out(self):
        bob = after(deryni(), do.spend(4), do.wait(10), do.correct("stamina", 3))
        assert [len(each.play.long_term) for each in (bob, after(bob, do.correct("stamina", 2)))] == [1, 0]

    def test_withdraws_only_the_newest(self):
        assert after(WARNED, do.correct("stamina", 0)).play.long_term == NOTED.play.long_term

    def test_withdraws_it_when_the_very_charge_is_taken_back(self):
        marked = after(deryni("Fair", "Fair"), do.correct("stamina", 3), do.spend(1, "magic"))
        assert after(marked, do.correct("power", 0)).play.long_term == ()

    def test_leaves_a_note_that_the_other_pool_still_earns(self):
        both = after(deryni("Fair", "Fair"), do.spend(5, "magic"), do.spend(3))
        assert len(after(both, do.correct("power", 0)).play.long_term) == 1

    @pytest.mark.parametrize("recovery", [do.rest(HOUR), do.recover("stamina", 1)], ids=["rest", "magic"])
    def test_of_a_later_slip_leaves_a_note_that_was_earned(self, recovery):
        bob = after(NOTED, recovery, do.spend(1), do.correct("stamina", 2), do.correct("stamina", 0))
        assert bob.play.long_term == NOTED.play.long_term

    def test_never_takes_the_gms_written_effect(self):
        bob = after(WARNED, do.rule_on_warning(1, "A cough"), do.correct("stamina", 0))
        assert bob.play.long_term[1].effect == "A cough"


class TestDeleting:
    @pytest.mark.parametrize(
        ("days", "index", "warnings"),
        [(4, 0, [False, True]), (4, 1, [False, True]), (5, 1, [False, False]), (5, 2, [False, True])],
    )
    def test_later_warnings_are_worked_out_again(self, days, index, warnings):
        bob = after(WARNED, do.pass_days(days), do.spend(3), do.delete_note(index))
        assert [note.warning for note in bob.play.long_term] == warnings

    def test_it_is_logged_and_an_effect_on_the_next_note_stays(self):
        bob = after(WARNED, do.rule_on_warning(1, "A cough"), do.delete_note(0))
        assert said(bob) == "Long-term note of Day 1, 08:00 deleted, so the next is no warning"
        assert [note.effect for note in bob.play.long_term] == ["A cough"]

    def test_the_same_exertion_does_not_bring_it_back(self):
        assert after(NOTED, do.delete_note(0), do.spend(1)).play.long_term == ()

    def test_a_correction_afterwards_takes_no_earlier_note(self):
        assert len(after(WARNED, do.delete_note(1), do.correct("stamina", 0)).play.long_term) == 1

    def test_a_note_that_is_gone_cannot_be_deleted(self):
        assert refusal(after, NOTED, do.delete_note(1)) == "That long-term note is no longer there."
