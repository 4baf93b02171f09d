"""What a move of many events came to, as one event that is read at a glance."""

from dataclasses import replace

from secondwind.games.deryni.catalogue.entries import Score
from secondwind.games.deryni.events import ActivityDone, Checked, QueueCharged, SeveralChecked, StoppedShort
from secondwind.games.deryni.play import passing_time
from secondwind.games.deryni.play.fatigue import shift, split_between
from secondwind.games.deryni.play.table_time import DeryniTable


def of_activity(before: DeryniTable, after: DeryniTable, score: Score, minutes: int) -> DeryniTable:
    lasted, idle = after.moment.clock - before.moment.clock, after.excuses()
    doers = [pair for pair in zip(before.actors, after.actors, strict=True) if pair[0].id not in idle]
    names = tuple(old.title for old, _ in doers if len(after.characters) > 1)
    stop = StoppedShort(after.moment.clock, minutes - lasted) if lasted < minutes else None
    done = ActivityDone(score.name, lasted, names, stop=stop)
    if len(doers) == 1:
        ((old, new),) = doers
        paid = split_between(old, new, passing_time.cost_of(old, score, lasted))
        done = replace(done, paid=paid, shift=shift(old, new))
    return replace(after, outcome=done)


def of_charging(before: DeryniTable, after: DeryniTable, extra: int = 0) -> DeryniTable:
    """For one fighter, whose queue was charged with `extra` on top. Several are told by their conditions."""
    if len(before.actors) > 1:
        return after
    (old,), (new,) = before.actors, after.actors
    paid = split_between(old, new, extra + (old.play.combat.queued if old.play.combat else 0))
    name = old.title if len(after.characters) > 1 else ""
    return replace(after, outcome=QueueCharged(name, paid, new.play.combat is None, shift=shift(old, new)))


def of_checks(before: DeryniTable, after: DeryniTable) -> DeryniTable:
    made = [
        (new.title, event)
        for old, new in zip(before.characters, after.characters, strict=True)
        for event in new.play.log[len(old.play.log) :]
        if isinstance(event, Checked)
    ]
    return replace(after, outcome=SeveralChecked.of(made)) if len(made) > 1 else after
