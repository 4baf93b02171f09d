"""Hours of the day and lengths of time, at their edges."""

import pytest

from secondwind.core.text.durations import minutes_in
from secondwind.core.text.hours import minute_of_day
from tests.playing import refusal


@pytest.mark.parametrize(
    ("text", "hour"), [("dusk", 18), ("1 am", 1), ("1 pm", 13), ("7 pm", 19), ("12 pm", 12), ("12 am", 0)]
)
def test_an_hour_is_read_on_either_clock(text, hour):
    assert minute_of_day(text) == hour * 60


def test_the_twelve_hour_clock_has_no_nought():
    assert refusal(minute_of_day, "0 pm")


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("1 min", 1), ("1 week", 7 * 24 * 60), ("1 day 2 h 5", 26 * 60 + 5), ("1.10 days", 1584)],
)
def test_a_length_of_time_is_read_in_each_unit(text, minutes):
    assert minutes_in(text) == minutes


def test_each_unit_is_smaller_than_the_one_before_it():
    assert refusal(minutes_in, "1 day 5 min 2 h")
