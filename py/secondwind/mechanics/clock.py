"""The clock. It moves once for the whole table, and everyone spends that long on something."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Annotated

from secondwind.core.character import Character
from secondwind.core.event import Event, event
from secondwind.core.mechanic import Hook, move
from secondwind.core.moment import Moment
from secondwind.core.record import Duration, Limit, Minutes
from secondwind.core.refusal import Refusal
from secondwind.core.table import C, Table
from secondwind.core.text.formatting import DAY, HOUR, count, duration, game_time, listing

# By character id, what each of the unselected does while time passes: "wait", or what `on_activity` knows.
Meanwhile = Mapping[str, str]

# The character's clock has moved on by so many minutes.
on_time_passed = Hook[int]()
# The character is about to spend so many minutes: idle, or on a named activity such as "sleep". A handler may
# use some or all of them, by calling `later`.
on_waiting = Hook[int]()
on_activity = Hook[str, int]()


class WithClock(Character, kw_only=True):
    HAS_DAYS = True

    @staticmethod
    def time_at(moment: Moment) -> str:
        return game_time(moment.clock)


@event("waited", public=True)
class Waited(Event):
    minutes: Minutes

    def sentence(self) -> str:
        return f"Waiting {duration(self.minutes)}, which is not rest"


@event("days-passed", public=True)
class DaysPassed(Event):
    days: int

    def sentence(self) -> str:
        return f"Passing {count(self.days, 'day')}"


@event("clock-corrected")
class ClockCorrected(Event):
    before: Minutes

    def sentence(self) -> str:
        return f"Clock corrected from {game_time(self.before)}"

    def public_sentence(self) -> str:
        return f"Clock corrected to {game_time(self.at.clock)}" if self.at else ""


def later(character: C, minutes: int) -> C:
    """With the character's own clock moved on."""
    if not minutes:
        return character
    moment = character.play.moment
    return on_time_passed(character.with_play(moment=replace(moment, clock=moment.clock + minutes)), minutes)


def idle(character: C, minutes: int) -> C:
    end = character.play.moment.clock + minutes
    character = on_waiting(character, minutes)
    return later(character, end - character.play.moment.clock)


def advance(table: Table[C], clock: int) -> Table[C]:
    """Bring the table to `clock`. Whoever is not there yet waits."""
    waited = (idle(each, clock - each.play.moment.clock) for each in table.characters)
    return replace(table.with_characters(waited), moment=replace(table.moment, clock=clock))


def pass_time(
    table: Table[C], task: Callable[[C, int], C], minutes: int, meanwhile: Meanwhile | None
) -> Table[C]:
    """The selected do `task`, and the rest wait unless `meanwhile` gives them something else."""
    if fighting := [each.title for each in table.characters if each.round]:
        raise Refusal(f"No time can pass during a fight. End it first for {listing(fighting)}.")
    began, table = table.moment.clock, table.each(lambda character: task(character, minutes))
    # Short of `minutes` only if everyone dropped out.
    end = max(each.play.moment.clock for each in table.actors)
    done, left_out = [], dict(table.left_out)
    for each in table.bystanders:
        try:
            done.append(on_activity(each, (meanwhile or {}).get(each.id, ""), end - began))
        except Refusal as refusal:
            left_out[each.id] = str(refusal)
    return advance(replace(table.with_characters(done), left_out=left_out), end)


@move(by="player", takes_time=True)
def wait(table: Table[C], minutes: Duration, meanwhile: Meanwhile | None = None) -> Table[C]:
    def waiting(each: C, minutes: int) -> C:
        return idle(each if each.dead else each.logged(Waited(minutes)), minutes)

    return pass_time(table, waiting, minutes, meanwhile)


@move(by="player", takes_time=True)
def pass_days(
    table: Table[C], days: Annotated[int, Limit(1, 3650)], meanwhile: Meanwhile | None = None
) -> Table[C]:
    """Ordinary days, so with their nights' sleep."""

    def living(each: C, minutes: int) -> C:
        after = each if each.dead else on_activity(each.logged(DaysPassed(days)), "sleep", minutes)
        return idle(after, each.play.moment.clock + minutes - after.play.moment.clock)

    return pass_time(table, living, days * DAY, meanwhile)


@move(by="gm")
def set_clock(
    table: Table[C],
    day: Annotated[int, Limit(1, 10**6)],
    hour: Annotated[int, Limit(0, 23)],
    minute: Annotated[int, Limit(0, 59)] = 0,
) -> Table[C]:
    """A correction. No time passes, so whatever has a date stays as long ago as it was."""
    moment = replace(table.moment, clock=(day - 1) * DAY + hour * HOUR + minute)
    moved = (
        each.moved_to(moment).logged(ClockCorrected(each.play.moment.clock)) for each in table.characters
    )
    return replace(table.with_characters(moved), moment=moment)
