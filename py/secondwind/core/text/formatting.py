"""Numbers and times as the log, the sheet and the screens all write them."""

from collections.abc import Iterable, Sequence

HOUR = 60
DAY = 24 * HOUR
MINUS = "\N{MINUS SIGN}"
_NAMED_AT_MOST = 4


def number(value: int) -> str:
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{number(amount)} {noun if amount == 1 else plural or noun + 's'}"


def listing(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def names_or_count(names: Sequence[str]) -> str:
    """A few characters by name, and more by their number."""
    return listing(names) if len(names) <= _NAMED_AT_MOST else count(len(names), "character")


def duration(minutes: int) -> str:
    parts = [(minutes // DAY, "day"), (minutes % DAY // HOUR, "hour"), (minutes % HOUR, "minute")]
    return " ".join(count(*part) for part in parts if part[0]) or "0 minutes"


def day_hour_minute(clock: int) -> tuple[int, int, int]:
    return clock // DAY + 1, clock % DAY // HOUR, clock % HOUR


def time_of_day(clock: int) -> str:
    _, hour, minute = day_hour_minute(clock)
    return f"{hour:02}:{minute:02}"


def game_time(clock: int) -> str:
    return f"Day {number(day_hour_minute(clock)[0])}, {time_of_day(clock)}"


def run_together(sentences: Iterable[str]) -> str:
    """As one line for the bar, which has no full stop at its end."""
    return ". ".join(each.removesuffix(".") for each in sentences if each)
