import pytest

from secondwind.core.text.formatting import count, duration, game_time, listing, signed


def test_a_signed_number_has_a_true_minus_and_zero_has_no_sign():
    assert [signed(n) for n in (-3, -1, 0, 1, 2)] == ["−3", "−1", "0", "+1", "+2"]


def test_only_one_is_singular():
    assert [count(n, "day") for n in (-1, 0, 1, 2)] == ["−1 days", "0 days", "1 day", "2 days"]
    assert [count(n, "box", "boxes") for n in (1, 2)] == ["1 box", "2 boxes"]


def test_a_listing_ends_in_and():
    assert [listing("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0, "0 minutes"),
        (1, "1 minute"),
        (120, "2 hours"),
        (90, "1 hour 30 minutes"),
        (1441, "1 day 1 minute"),
        (10079, "6 days 23 hours 59 minutes"),
    ],
)
def test_a_duration_names_only_the_units_that_it_has(minutes, words):
    assert duration(minutes) == words


@pytest.mark.parametrize(
    ("clock", "words"),
    [(0, "Day 1, 00:00"), (1439, "Day 1, 23:59"), (4805, "Day 4, 08:05"), (-1441, "Day −1, 23:59")],
)
def test_game_time_counts_from_the_midnight_before_day_one(clock, words):
    assert game_time(clock) == words
