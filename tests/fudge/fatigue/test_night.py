"""Sleeping until an hour, with watches."""

import pytest

from secondwind.core.text.formatting import time_of_day
from secondwind.core.text.hours import minute_of_day
from tests.games.deryni.fighters import fighter
from tests.playing import after, all_after, do, log, refusal

PARTY = [
    fighter(id, power="Superb", play={"power_marked": 14, "moment": {"clock": 22 * 60}})
    for id in ("al", "bo", "cy")
]
TIMES = {
    "06:00": (
        "dawn",
        " Dawn. ",
        "until sunrise",
        "6",
        "06",
        "6:00",
        "6.00",
        "0600",
        "6h",
        "6 am",
        "6A.M.",
        "٦",
    ),
    "06:30": ("6:30", "630", "6h30", "6,30", "6.30 am"),
    "19:00": ("7 pm", "7p", "19", "19h00", "7 o'clock pm"),
    "12:00": ("noon", "12", "12 pm"),
    "00:00": ("midnight", "0", "24:00", "12 am"),
}


@pytest.mark.parametrize("time", TIMES)
def test_an_hour_as_people_say_it(time):
    assert {text: time_of_day(minute_of_day(text)) for text in TIMES[time]} == dict.fromkeys(
        TIMES[time], time
    )


@pytest.mark.parametrize("text", ["", "soon", "25", "24:01", "6:60", "13 pm", "-6", "6,5", "8 hours"])
def test_anything_else_is_refused(text):
    assert refusal(minute_of_day, text).endswith("should be a time of day, such as dawn, 6:30 or 7 pm.")


@pytest.mark.parametrize(
    ("hour", "now", "marked"),
    [("dawn", "Day 2, 06:00", 0), ("5", "Day 2, 05:00", 7), ("22", "Day 2, 22:00", 0)],
)
def test_it_lasts_until_the_next_such_hour(hour, now, marked):
    al = after(PARTY[0], do.sleep_until(hour))
    assert (al.now, al.play.marked) == (now, marked)


def test_a_watch_breaks_the_night_of_its_watcher_alone():
    al, bo, cy = all_after(PARTY, do.sleep_until("dawn", {"2": "al", "1": "bo", "3": ""}, who="cy"))
    assert [each.play.marked for each in (al, bo, cy)] == [10, 10, 0]
    assert log(al) == ["Sleep for 4 hours: 4 Power restored", "On watch for 4 hours"]
    assert log(bo) == log(al)[::-1]


def test_a_long_night_leaves_eight_hours_beside_the_first_or_last_watch():
    party = all_after(PARTY, do.sleep_until("10:00", {"1": "al", "2": "bo", "3": "cy"}))
    assert [each.play.marked for each in party] == [0, 6, 0]


def test_a_watch_may_cost_fatigue():
    assert all_after(PARTY, do.sleep_until("dawn", {"1": "al"}, "keeping-watch"))[0].play.stamina_marked == 2


def test_someone_exhausted_keeps_no_watch():
    steps = do.spend(4, who="al"), do.sleep_until("dawn", {"1": "al"})
    assert refusal(all_after, PARTY, *steps) == "Al is Exhausted, and cannot keep watch."
