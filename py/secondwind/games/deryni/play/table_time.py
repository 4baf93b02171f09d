"""Time at a table: the clock moves once, and everyone spends as long on something."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.core.table import LeftOut, Table
from secondwind.core.text.formatting import listing
from secondwind.games.deryni.catalogue.entries import Score, find
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.play import passing_time

DeryniTable = Table[DeryniCharacter]
Task = Callable[[DeryniCharacter, int], DeryniCharacter]
# By character id: "wait", "rest", "sleep", or "score:" and the id of a timed fatigue score.
Meanwhile = Mapping[str, str]

_TASKS: Mapping[str, Task] = {"rest": passing_time.rest, "sleep": passing_time.sleep}


def activity(table: DeryniTable, score: Score) -> Task:
    def keep_at(character: DeryniCharacter, minutes: int) -> DeryniCharacter:
        after = passing_time.keep_at(character, score, minutes)
        return after.playing(dropout=True) if after.about_to_drop and len(table.characters) > 1 else after

    return keep_at


def chosen_activity(character: DeryniCharacter, meanwhile: Meanwhile) -> Score | None:
    choice = meanwhile.get(character.id, "")
    return (
        find(character.rules.scores, choice.removeprefix("score:")) if choice.startswith("score:") else None
    )


def pass_time(table: DeryniTable, task: Task, minutes: int, meanwhile: Meanwhile) -> DeryniTable:
    """The selected do `task`, and the rest wait unless `meanwhile` gives them something else."""
    if fighting := [each.title for each in table.characters if each.play.combat]:
        raise Refusal(f"No time can pass during a combat. End it first for {listing(fighting)}.")
    began, table = table.moment.clock, table.each(lambda character: task(character, minutes))
    # Short of `minutes` only if everyone dropped out.
    end = max(each.play.moment.clock for each in table.actors)
    done, left_out = [], list(table.left_out)
    for each in table.characters:
        if each.id not in table.selected:
            try:
                done.append(_other_task(table, each, meanwhile)(each, end - began))
            except Refusal as refusal:
                left_out.append(LeftOut(each.id, str(refusal)))
    return advance(replace(table.with_characters(done), left_out=tuple(left_out)), end)


def advance(table: DeryniTable, clock: int) -> DeryniTable:
    """Bring the table to `clock`. Whoever is not there yet waits."""
    waited = (passing_time.wait(each, clock - each.play.moment.clock) for each in table.characters)
    return replace(table.with_characters(waited), moment=replace(table.moment, clock=clock))


def _other_task(table: DeryniTable, character: DeryniCharacter, meanwhile: Meanwhile) -> Task:
    if score := chosen_activity(character, meanwhile):
        return activity(table, score)
    return _TASKS.get(meanwhile.get(character.id, ""), passing_time.wait)
