from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondwind.core.text.durations import NotADuration, minutes_in
from secondwind.core.text.formatting import DAY, duration

READ = {
    90: (
        *(
            "1,5",
            "1.5",
            "1.50",
            "1:30",
            "01:30",
            "1:30 h",
            "1h30",
            "1 H 30",
            "1h30m",
            "1 hr, 30 mins",
            "+1.5",
        ),
        *("90 min", "90m", "90 min.", " 1,5 hours ", "1½", "1 ½", "1 1/2", "1 hour and 30 minutes"),
        *("an hour and a half", "1 and a half hours", "١٫٥", "۱:۳۰", "१.५", "１：３０", "๙๐ min"),
    ),
    135: ("2 hours 15", "2h15", "2.25", "2¼"),
    30: ("½", ".5", "0,5", ":30", "0:30", "half an hour", "a half an hour"),
    120: ("2", "2.", "2.00", "2h"),
    20: ("0.33", "⅓"),
    65: ("1h5", "1:05"),
    15: ("a quarter of an hour",),
    0: ("0",),
    3 * DAY: ("3 days", "3d", "72"),
    DAY + 120: ("1 day 2", "1d 2h", "1d2h", "26:00"),
    14 * DAY: ("2 weeks",),
}


@pytest.mark.parametrize(("text", "minutes"), [(text, key) for key, texts in READ.items() for text in texts])
def test_a_duration_is_read_as_it_was_meant(text, minutes):
    assert minutes_in(text) == minutes


def test_the_fields_unit_counts_only_for_a_bare_number():
    assert [minutes_in(text, 1) for text in ("30", "1:30 h", "2h", "1 h 15")] == [30, 90, 120, 75]


@pytest.mark.parametrize(
    "text",
    [
        *("", "  ", "soon", "h", "1 30", "1:5", "1:75", "1:30:00", "1,5,5", "1e3", "inf", "nan", "2²", "1/0"),
        *("1-2", "2 months", "30 min 2", "30 min 1 h", "1h 2h", "1.5 min", "0.001", "9" * 5000),
        *("-2", "\N{MINUS SIGN}1:30", "1h -30", "1,000", "1.500", "1.30", "2,45 h", "8:00 pm"),
        *("1d6", "2D10", "1d6+1"),
    ],
)
def test_nothing_doubtful_is_guessed_at(text):
    with pytest.raises(NotADuration):
        minutes_in(text)


def test_half_past_written_with_a_point_is_told_how_to_write_it():
    with pytest.raises(NotADuration, match="written 1:30 if it means hours and minutes"):
        minutes_in("1.30")


@given(st.integers(0, 10**7))
def test_whatever_the_app_writes_can_be_typed_back(minutes):
    assert minutes_in(duration(minutes)) == minutes


@given(st.text("0123456789 .,:/-+½hmdan", max_size=12) | st.text(max_size=6))
@pytest.mark.slow
def test_any_text_is_read_or_refused(text):
    with suppress(NotADuration):
        assert minutes_in(text) >= 0
