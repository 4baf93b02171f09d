"""Sleeping until an hour of the day, while some take turns to watch."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from secondwind.core.refusal import Refusal
from secondwind.games.deryni.catalogue.entries import find
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import StoodWatch
from secondwind.games.deryni.play import passing_time
from secondwind.games.deryni.play.fatigue import require_able
from secondwind.games.deryni.play.table_time import DeryniTable, Meanwhile, pass_time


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


def sleep_through(
    table: DeryniTable, minutes: int, watchers: Sequence[str], score: str, meanwhile: Meanwhile
) -> DeryniTable:
    """The selected sleep, and so does each watcher before and after. `score` is what a watch costs."""
    for watcher in map(table.seated, watchers):
        require_able(watcher)
        if watcher.about_to_drop:
            raise Refusal(f"{watcher.title} is Exhausted, and cannot keep watch.")
    watches, end = watches_of(table.moment.clock, minutes, watchers), table.moment.clock + minutes

    def through_the_night(character: DeryniCharacter, _: int) -> DeryniCharacter:
        for watch in watches:
            if watch.watcher == character.id:
                character = _keep_watch(_sleep_until(character, watch.start), watch.end - watch.start, score)
        return _sleep_until(character, end)

    return pass_time(
        replace(table, selected=table.selected | {*watchers}), through_the_night, minutes, meanwhile
    )


def _sleep_until(character: DeryniCharacter, clock: int) -> DeryniCharacter:
    minutes = clock - character.play.moment.clock
    return passing_time.sleep(character, minutes) if minutes else character


def _keep_watch(character: DeryniCharacter, minutes: int, score: str) -> DeryniCharacter:
    rate = find(character.rules.scores, score) if score else None
    if rate and rate.every and character.play.awake and not character.about_to_drop:
        return passing_time.keep_at(character, rate, minutes)
    return passing_time.wait(character.logged(StoodWatch(minutes)), minutes)
