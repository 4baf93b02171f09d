"""What a move of many log lines came to, in a sentence that is read at a glance."""

from dataclasses import replace

from secondwind.rules.deryni.catalogue.entries import Score
from secondwind.rules.deryni.play import passing_time
from secondwind.rules.deryni.play.fatigue import Split, new_condition
from secondwind.rules.deryni.play.table_time import DeryniTable
from secondwind.rules.formatting import duration, game_time, names_or_count


def of_activity(before: DeryniTable, after: DeryniTable, score: Score, minutes: int) -> DeryniTable:
    lasted, idle = after.moment.clock - before.moment.clock, after.excuses()
    doers = [pair for pair in zip(before.actors, after.actors, strict=True) if pair[0].id not in idle]
    text = f"{score.name} for {duration(lasted)}: "
    if len(doers) > 1:
        text += names_or_count([old.title for old, _ in doers])
    else:
        ((old, new),) = doers
        paid = Split.between(old, new, passing_time.cost_of(old, score, lasted))
        text = _named(after, old.title, f"{text}{paid}{new_condition(old, new)}")
    if lasted < minutes:
        text = f"Stopped {duration(minutes - lasted)} short, at {game_time(after.moment.clock)}. {text}"
    return replace(after, outcome=text)


def of_charging(before: DeryniTable, after: DeryniTable, title: str, extra: int = 0) -> DeryniTable:
    """For one fighter, whose queue was charged with `extra` on top. Several are told by their conditions."""
    if len(before.actors) > 1:
        return after
    (old,), (new,) = before.actors, after.actors
    paid = Split.between(old, new, extra + (old.play.combat.queued if old.play.combat else 0))
    return replace(after, outcome=_named(after, old.title, f"{title}: {paid}{new_condition(old, new)}"))


def _named(table: DeryniTable, name: str, text: str) -> str:
    return text if len(table.characters) == 1 else f"{name}: {text}"
