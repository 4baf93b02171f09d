"""An hour of the day as people say it: dawn, 6, 06:30 or 7 pm."""

import re

from secondwind.core.refusal import Refusal
from secondwind.core.text import numerals
from secondwind.core.text.formatting import DAY, HOUR

NAMED = {"dawn": 6 * HOUR, "noon": 12 * HOUR, "dusk": 18 * HOUR, "midnight": 0}
_ALSO_CALLED = {
    "dawn": ("sunrise", "daybreak", "first light", "morning"),
    "noon": ("midday",),
    "dusk": ("sunset", "nightfall", "evening"),
}
_CLOCK = r"(\d{1,2}?)(?: ?[:.,h]? ?([0-5]\d))? ?(?:h|o['’]? ?clock)? ?(?:([ap])\.? ?(?:m\.?)?)?"


def minute_of_day(text: str) -> int:
    """A bare number is on the 24-hour clock."""
    said = re.sub(r"^(?:until|till) |[.!]$", "", numerals.plain(text).casefold())
    for name, minute in NAMED.items():
        if said in (name, *_ALSO_CALLED.get(name, ())):
            return minute
    if found := re.fullmatch(_CLOCK, said):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * HOUR + minute
        if not half and hour * HOUR + minute <= DAY:
            return (hour * HOUR + minute) % DAY
    shown = f"“{text.strip()[:40]}”" if text.strip() else "The hour"
    raise Refusal(f"{shown} should be a time of day, such as dawn, 6:30 or 7 pm.")


def minutes_until(clock: int, minute: int) -> int:
    """A whole day, if it is that time now."""
    return (minute - clock - 1) % DAY + 1
