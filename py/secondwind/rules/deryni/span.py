"""Time at a table: the clock moves once, and everyone spends the same span on something."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from secondwind.rules.deryni import passing_time
from secondwind.rules.deryni.catalogue import Score, find
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.refusal import Refusal
from secondwind.rules.table import Table
from secondwind.rules.words import listing

DeryniTable = Table[DeryniCharacter]
Task = Callable[[DeryniCharacter, int], DeryniCharacter]
# By character id: "wait", "rest", "sleep", or "score:" and the id of a timed fatigue score.
Meanwhile = Mapping[str, str]

_TASKS: Mapping[str, Task] = {"rest": passing_time.rest, "sleep": passing_time.sleep}


def activity(score: Score) -> Task:
    return lambda character, minutes: passing_time.keep_at(character, score, minutes)


def spend_span(table: DeryniTable, task: Task, minutes: int, meanwhile: Meanwhile) -> DeryniTable:
    """The selected do `task`, and the rest wait unless `meanwhile` gives them something else."""
    if fighting := [each.title for each in table.characters if each.play.combat]:
        raise Refusal(f"No time can pass during a combat. End it first for {listing(fighting)}.")
    began, table = table.moment.clock, table.each(lambda character: task(character, minutes))
    # Short of `minutes` only if everyone dropped out.
    end = max(each.play.moment.clock for each in table.actors)
    others = [each for each in table.characters if each.id not in table.selected]
    done = [_meanwhile(each, meanwhile.get(each.id, ""), end - began) for each in others]
    return advance(table.having(done), end, began)


def advance(table: DeryniTable, clock: int, began: int) -> DeryniTable:
    """Bring the table to `clock`. Whoever is not there yet waits."""

    def waited(character: DeryniCharacter) -> DeryniCharacter:
        stopped = character.play.moment.clock
        after = passing_time.wait(character, clock - stopped)
        return (
            after.playing(dropped_out=clock - stopped) if began < stopped and after.about_to_drop else after
        )

    return replace(table.having(map(waited, table.characters)), moment=replace(table.moment, clock=clock))


def _meanwhile(character: DeryniCharacter, choice: str, minutes: int) -> DeryniCharacter:
    if choice in _TASKS:
        return _TASKS[choice](character, minutes)
    score = (
        find(character.rules.scores, choice.removeprefix("score:")) if choice.startswith("score:") else None
    )
    if score and character.play.awake and not character.about_to_drop:
        return passing_time.keep_at(character, score, minutes)
    return character
