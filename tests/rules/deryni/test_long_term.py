import pytest

from secondwind.rules.character import Moment
from secondwind.rules.deryni.play import LongTermNote
from secondwind.rules.words import DAY, HOUR
from tests.rules.telling import after, do, refusal, said
from tests.support import deryni

NOTED = after(deryni(), do.spend(3, cause="A ford"))
WARNED = after(NOTED, do.pass_days(2), do.spend(3))


def test_a_note_keeps_its_time_and_cause_and_the_first_is_no_warning():
    assert NOTED.play.long_term == (LongTermNote(8 * HOUR, "A ford", warning=False),)
    assert said(NOTED) == "Long-term note made"


def test_there_is_no_further_note_until_nothing_is_marked():
    assert len(after(NOTED, do.rest(2 * HOUR), do.spend(3)).play.long_term) == 1
    assert len(after(NOTED, do.rest(3 * HOUR), do.spend(3)).play.long_term) == 2


@pytest.mark.parametrize(
    ("gap", "line"),
    [
        (7 * DAY - 1, "Long-term warning: 6 days 23 hours 59 minutes after the last note"),
        (7 * DAY, "Long-term note made"),
        (8 * DAY, "Long-term note made"),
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
    kept = after(deryni().playing(long_term=notes), do.spend(3)).play.long_term
    assert [note.at for note in notes if note not in kept] == gone


@pytest.mark.parametrize(("plain", "gone"), [(None, 0), (99, 99)])
def test_the_new_note_is_never_the_one_to_go(plain, gone):
    notes = tuple(LongTermNote(at, effect="A cough" * (at != plain)) for at in range(100))
    kept = after(deryni().playing(long_term=notes), do.spend(3)).play.long_term
    assert [note.at for note in kept] == [*(at for at in range(100) if at != gone), 8 * HOUR]
