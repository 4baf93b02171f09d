"""Sleeping until an hour of the day, while some take turns to watch."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Id, Minutes, Name
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import find
from secondwind.core.table import Table
from secondwind.core.text import hours
from secondwind.core.text.formatting import duration
from secondwind.fudge.fatigue.activities import keep_at
from secondwind.fudge.fatigue.resting import take_sleep
from secondwind.fudge.fatigue.state import F
from secondwind.mechanics.clock import Meanwhile, idle, pass_time


@event("stood-watch", public=True)
class StoodWatch(Event):
    minutes: Minutes

    def sentence(self) -> str:
        return f"On watch for {duration(self.minutes)}"


class Watch(NamedTuple):
    watcher: str
    start: int
    end: int


def watches_of(start: int, minutes: int, watchers: Sequence[str]) -> list[Watch]:
    """Of equal length, to the minute."""
    turns = len(watchers)
    return [
        Watch(id, start + minutes * turn // turns, start + minutes * (turn + 1) // turns)
        for turn, id in enumerate(watchers)
    ]


@move(by="player", takes_time=True, title="Sleep")
def sleep_until(
    table: Table[F],
    hour: Name,
    watches: Mapping[str, Id] | None = None,
    score: Name = "",
    meanwhile: Meanwhile | None = None,
) -> Table[F]:
    """The selected sleep, and so does each watcher before and after.

    `watches` gives who keeps each, in the order of its keys. `score` is what keeping one costs.
    """
    minutes = hours.minutes_until(table.moment.clock, hours.minute_of_day(hour))
    watchers = [id for _, id in sorted((watches or {}).items()) if id]
    for watcher in map(table.seated, watchers):
        watcher.require_able()
        if watcher.about_to_drop:
            raise Refusal(f"{watcher.title} is Exhausted, and cannot keep watch.")
    turns, end = watches_of(table.moment.clock, minutes, watchers), table.moment.clock + minutes

    def through_the_night(character: F, _: int) -> F:
        for watch in turns:
            if watch.watcher == character.id:
                character = _keep_watch(_sleep_until(character, watch.start), watch.end - watch.start, score)
        return _sleep_until(character, end)

    with_watchers = replace(table, selected=table.selected | {*watchers})
    return pass_time(with_watchers, through_the_night, minutes, meanwhile)


def _sleep_until(character: F, clock: int) -> F:
    minutes = clock - character.play.moment.clock
    return take_sleep(character, minutes) if minutes else character


def _keep_watch(character: F, minutes: int, score: str) -> F:
    rate = find(character.rules.scores, score) if score else None
    if rate and rate.every and character.play.awake and not character.about_to_drop:
        return keep_at(character, rate, minutes)
    return idle(character.logged(StoodWatch(minutes)), minutes)
