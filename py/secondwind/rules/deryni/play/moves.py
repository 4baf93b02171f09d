"""Everything that can happen in Deryni play. A move applies to the table's selected characters."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Annotated

from secondwind.rules.deryni.catalogue.entries import Kind, Score
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.fighting import combat
from secondwind.rules.deryni.play import checks, fatigue, long_term, modifiers, outcomes, passing_time
from secondwind.rules.deryni.play.state import Bonus, Modifier, Pool
from secondwind.rules.deryni.play.table_time import DeryniTable, Meanwhile, activity, advance, pass_time
from secondwind.rules.formatting import DAY, HOUR, count, duration
from secondwind.rules.fudge import dice
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.record import Count, Duration, Limit, Name, Text

Box = Annotated[int, Limit(1, 999)]
Days = Annotated[int, Limit(1, 3650)]


def spend(table: DeryniTable, cost: Count, kind: Kind = "physical", cause: Name = "") -> DeryniTable:
    return table.each(lambda each: fatigue.spend(each, cost, kind, cause))


def mark_up_to(table: DeryniTable, pool: Pool, box: Box) -> DeryniTable:
    return table.each(lambda each: fatigue.mark_up_to(each, pool, box))


def unqueue_from(table: DeryniTable, pool: Pool, box: Box) -> DeryniTable:
    return table.each(lambda each: combat.unqueue_from(each, pool, box))


def correct(table: DeryniTable, pool: Pool, points: Count) -> DeryniTable:
    return table.each(lambda each: fatigue.correct(each, pool, points))


def recover(table: DeryniTable, pool: Pool, points: Count) -> DeryniTable:
    return table.each(lambda each: fatigue.recover(each, pool, points))


def pass_out(table: DeryniTable) -> DeryniTable:
    return table.each(passing_time.pass_out)


def wake(table: DeryniTable) -> DeryniTable:
    return table.each(fatigue.wake)


def stay_awake(
    table: DeryniTable,
    rng: Random,
    *,
    roll: int | None = None,
    tiring: bool = False,
    cost: Count = 0,
    kind: Kind = "physical",
) -> DeryniTable:
    """`roll` is what real dice showed. Without it, the app rolls."""
    return table.each(lambda each: checks.stay_awake(each, _dice(rng, roll), cost, kind, tiring=tiring))


def roll_check(
    table: DeryniTable, rng: Random, trait: Text, difficulty: Level, roll: int | None = None
) -> DeryniTable:
    return table.each(lambda each: checks.against_difficulty(each, trait, difficulty, _dice(rng, roll)))


def roll_opposed(
    table: DeryniTable,
    rng: Random,
    trait: Text,
    opponent: int,
    *,
    roll: int | None = None,
    their_roll: int | None = None,
) -> DeryniTable:
    def contest(each: DeryniCharacter) -> DeryniCharacter:
        rolls = (_dice(rng, shown, checks.OPPOSED_DICE) for shown in (roll, their_roll))
        return checks.opposed(each, trait, opponent, *rolls)

    return table.each(contest)


def _dice(rng: Random, shown: int | None, number: int = dice.CHECK_DICE) -> int:
    return sum(dice.roll(rng, number)) if shown is None else shown


def timed(
    table: DeryniTable,
    cost: Count,
    every: Duration,
    minutes: Duration,
    *,
    kind: Kind = "physical",
    cause: Name = "",
    meanwhile: Meanwhile | None = None,
) -> DeryniTable:
    score = Score(cause.strip() or "Activity", cost=cost, kind=kind, every=every)
    after = pass_time(table, activity(table, score), minutes, meanwhile or {})
    return outcomes.of_activity(table, after, score, minutes)


def rest(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return pass_time(table, passing_time.rest, minutes, meanwhile or {})


def sleep(table: DeryniTable, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return sleep_for(table, passing_time.NIGHT, meanwhile)


def sleep_for(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return pass_time(table, passing_time.sleep, minutes, meanwhile or {})


def wait(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    def idle(each: DeryniCharacter, minutes: int) -> DeryniCharacter:
        return passing_time.wait(each.logged(f"Waiting {duration(minutes)}, which is not rest"), minutes)

    return pass_time(table, idle, minutes, meanwhile or {})


def pass_days(table: DeryniTable, days: Days, meanwhile: Meanwhile | None = None) -> DeryniTable:
    """Ordinary days, so with their nights' sleep."""

    def live(each: DeryniCharacter, minutes: int) -> DeryniCharacter:
        return passing_time.sleep(each.logged(f"Passing {count(days, 'day')}"), minutes)

    return pass_time(table, live, days * DAY, meanwhile or {})


def set_clock(
    table: DeryniTable,
    day: Annotated[int, Limit(1, 10**6)],
    hour: Annotated[int, Limit(0, 23)],
    minute: Annotated[int, Limit(0, 59)] = 0,
) -> DeryniTable:
    """A correction: no time passes, so each long-term note stays as long ago as it was."""
    moment = replace(table.moment, clock=(day - 1) * DAY + hour * HOUR + minute)
    moved = (each.moved_to(moment).logged(f"Clock corrected from {each.now}") for each in table.characters)
    return replace(table.with_characters(moved), moment=moment)


def rejoin(table: DeryniTable) -> DeryniTable:
    """Someone who was put away has been waiting all this time, and is no longer fighting."""

    def catch_up(each: DeryniCharacter) -> DeryniCharacter:
        missed = max(0, table.moment.clock - each.play.moment.clock)
        if missed and each.play.combat:
            each = combat.end(each, 0)
        return passing_time.wait(each, missed).moved_to(table.moment)

    return table.each(catch_up)


def start_combat(table: DeryniTable) -> DeryniTable:
    return table.each(combat.start)


def charge_queued(table: DeryniTable) -> DeryniTable:
    return outcomes.of_charging(table, table.each(combat.charge_queued), "The queue is charged")


def end_combat(
    table: DeryniTable,
    cost: Count = 0,
    minutes: Duration = 0,
    costs: Mapping[str, Count | None] | None = None,
) -> DeryniTable:
    """`minutes` pass first. `costs`, by character id, replaces `cost` for those it names."""

    def cost_for(each: DeryniCharacter) -> int:
        own = (costs or {}).get(each.id)
        return cost if own is None else own

    later = advance(table, table.moment.clock + minutes)
    after = later.each(lambda each: combat.end(each, cost_for(each)))
    return outcomes.of_charging(later, after, "Combat ends", cost_for(later.actors[0]))


def rule_on_warning(table: DeryniTable, note: Count, effect: Text = "") -> DeryniTable:
    return table.each(lambda each: long_term.rule_on(each, note, effect))


def delete_note(table: DeryniTable, note: Count) -> DeryniTable:
    return table.each(lambda each: long_term.delete(each, note))


def add_modifier(table: DeryniTable, value: Bonus, name: Name = "") -> DeryniTable:
    return table.each(lambda each: modifiers.add(each, Modifier(name.strip(), value)))


def change_modifier(
    table: DeryniTable, index: Count, title: Name, value: Bonus, name: Name = ""
) -> DeryniTable:
    return table.each(lambda each: modifiers.change(each, index, title, name.strip(), value))


def switch_modifier(table: DeryniTable, index: Count, title: Name, *, active: bool) -> DeryniTable:
    return table.each(lambda each: modifiers.switch(each, index, title, active=active))


def remove_modifier(table: DeryniTable, index: Count, title: Name) -> DeryniTable:
    return table.each(lambda each: modifiers.remove(each, index, title))


def set_fudge_points(table: DeryniTable, points: Count) -> DeryniTable:
    def change(each: DeryniCharacter) -> DeryniCharacter:
        return each.playing(fudge_points=points).logged(
            f"Fudge Points: from {each.play.fudge_points} to {points}"
        )

    return table.each(change)
