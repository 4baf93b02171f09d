"""Which taps and key presses count, and which shortcut a key is."""

import pytest

from secondwind.app.double_taps import DoubleTaps, Press
from secondwind.app.shortcuts import shortcut

HERE, BESIDE, NEXT_CONTROL = (100, 100), (112, 88), (144, 100)


def counted(*presses):
    """Each press lasts 50 ms."""
    taps = DoubleTaps()
    return [taps.admit(press, press.time + 50) for press in presses]


@pytest.mark.parametrize("gap", [60, 90, 150, 300])
def test_a_double_tap_is_one_tap(gap):
    assert counted(Press(0, HERE), Press(gap, BESIDE)) == [True, False]


def test_a_run_of_taps_is_one_until_it_pauses():
    assert counted(*(Press(time, HERE) for time in (0, 200, 400, 600, 950))) == [
        True,
        False,
        False,
        False,
        True,
    ]


def test_a_tap_elsewhere_is_never_slowed():
    assert all(counted(Press(0, HERE), Press(60, NEXT_CONTROL), Press(120, HERE)))


def test_a_miss_does_not_block_the_second_try():
    assert all(counted(Press(0, HERE, acts=False), Press(100, BESIDE)))


def test_a_repeatable_control_takes_five_quick_taps():
    assert all(counted(*(Press(90 * number, HERE, "Raise Rank") for number in range(5))))


@pytest.mark.parametrize(
    ("first", "second"), [("Raise Rank", "Raise Power"), ("Raise Rank", ""), ("", "Raise Rank")]
)
def test_but_not_once_another_has_taken_its_place(first, second):
    presses = Press(0, HERE, first), Press(100, HERE, second), Press(200, HERE, second)
    assert counted(*presses) == [True, False, False]


@pytest.mark.parametrize(("second", "counts"), [(150, False), (650, False), (750, True)])
def test_a_slow_answer_does_not_use_up_the_wait(second, counts):
    taps = DoubleTaps()
    taps.admit(Press(0, HERE), 50)
    taps.note_drawing(50, 500)
    assert taps.admit(Press(second, HERE), second + 50) == counts


def test_a_later_redraw_does_not_start_the_wait_again():
    taps = DoubleTaps()
    taps.admit(Press(0, HERE), 50)
    taps.note_drawing(5000, 5020)
    assert taps.admit(Press(5050, HERE), 5100)


def test_a_doubled_key_is_one_and_another_key_counts():
    assert counted(Press(0, "e"), Press(100, "e"), Press(150, "s")) == [True, False, True]


def test_a_held_key_acts_once_even_on_a_repeatable_control():
    assert counted(Press(0, "z", "undo"), Press(500, "z", "undo", held=True)) == [True, False]


def test_a_held_shortcut_does_not_type_into_the_dialog_that_it_opened():
    assert counted(Press(0, "n"), Press(500, "n", acts=False, held=True)) == [True, False]


def test_typing_may_double_and_hold_keys():
    assert all(counted(*(Press(time, "l", acts=False, held=time > 100) for time in (0, 80, 600))))


@pytest.mark.parametrize(
    ("key", "code", "modifiers", "meaning"),
    [
        pytest.param("Z", "KeyZ", "control", "undo", id="Caps Lock"),
        pytest.param("z", "KeyZ", "control shift", "redo", id="Caps Lock and Shift"),
        pytest.param("S", "KeyS", "control", "save", id="Caps Lock, saving"),
        pytest.param("я", "KeyZ", "control", "undo", id="Russian"),
        pytest.param("Я", "KeyZ", "control shift", "redo", id="Russian with Shift"),
        pytest.param("у", "KeyE", "", "E", id="Russian, one key"),
        pytest.param("?", "Digit7", "shift", "?", id="Russian question mark"),
        pytest.param("υ", "KeyY", "control", "redo", id="Greek"),
        pytest.param("z", "KeyW", "control", "undo", id="AZERTY"),
        pytest.param("w", "KeyZ", "control", "", id="AZERTY, closing the tab"),
        pytest.param("m", "Semicolon", "", "M", id="AZERTY M"),
        pytest.param(",", "KeyM", "", "", id="AZERTY comma"),
        pytest.param("z", "KeyY", "control", "undo", id="QWERTZ"),
        pytest.param("y", "KeyZ", "control", "redo", id="QWERTZ Y"),
        pytest.param("à", "KeyZ", "control", "", id="BEPO"),
        pytest.param("ś", "KeyS", "control alt", "", id="Polish AltGr"),
        pytest.param("r", "KeyR", "control", "", id="the browser's own"),
        pytest.param("Enter", "Enter", "", "", id="no letter"),
    ],
)
def test_shortcuts_on_any_layout(key, code, modifiers, meaning):
    assert shortcut(key, code, **dict.fromkeys(modifiers.split(), True)) == meaning
