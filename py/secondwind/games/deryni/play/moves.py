"""The moves of fatigue, time, rolls and magic. A move applies to the table's selected characters."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from secondwind.core.move import Dice
from secondwind.core.pins import Pin
from secondwind.core.record import Count, Duration, Id, Limit, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.registry import Registry
from secondwind.core.text import hours
from secondwind.core.text.formatting import DAY, HOUR
from secondwind.fudge.check import LEAST_TO_WIN
from secondwind.fudge.dice import OPPOSED_DICE
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.entries import Kind, Score
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import ClockCorrected, DaysPassed, Waited
from secondwind.games.deryni.fighting import combat, rounds
from secondwind.games.deryni.fighting.state import Tally
from secondwind.games.deryni.play import (
    checks,
    fatigue,
    fudge_points,
    long_term,
    magic,
    modifiers,
    night,
    outcomes,
    passing_time,
)
from secondwind.games.deryni.play.state import Bonus, Modifier, Pool
from secondwind.games.deryni.play.table_time import DeryniTable, Meanwhile, activity, advance, pass_time

Box = Annotated[int, Limit(1, 999)]
Days = Annotated[int, Limit(1, 3650)]

move = Registry[DeryniTable]()


@move
def spend(table: DeryniTable, cost: Count, kind: Kind = "physical", cause: Name = "") -> DeryniTable:
    def pay(each: DeryniCharacter) -> DeryniCharacter:
        # The GM may put a cost on someone who is knocked out, but they take no part in what a group does.
        if len(table.actors) > 1:
            fatigue.require_able(each)
        after = fatigue.spend(each, cost, kind, cause)
        is_a_power = kind == "magic" and any(power.name == cause for power in magic.powers(each.rules))
        return after.having_gone() if is_a_power else after

    return table.each(pay)


@move
def mark_up_to(table: DeryniTable, pool: Pool, box: Box) -> DeryniTable:
    return table.each(lambda each: fatigue.mark_up_to(each, pool, box))


@move
def unqueue_from(table: DeryniTable, pool: Pool, box: Box) -> DeryniTable:
    return table.each(lambda each: combat.unqueue_from(each, pool, box))


@move
def correct(table: DeryniTable, pool: Pool, points: Count) -> DeryniTable:
    return table.each(lambda each: fatigue.correct(each, pool, points))


@move
def recover(table: DeryniTable, pool: Pool, points: Count) -> DeryniTable:
    return table.each(lambda each: fatigue.recover(each, pool, points))


@move
def pass_out(table: DeryniTable) -> DeryniTable:
    return table.each(passing_time.pass_out)


@move
def wake(table: DeryniTable) -> DeryniTable:
    return rounds.keeping_the_go(table, table.each(fatigue.wake))


@move
def stay_awake(
    table: DeryniTable,
    dice: Dice,
    *,
    roll: int | None = None,
    tiring: bool = False,
    cost: Count = 0,
    kind: Kind = "physical",
    luck: Count = 0,
) -> DeryniTable:
    """`roll` is what real dice showed. Without it, the app rolls. `luck` is the Fudge Points spent on it."""
    return table.each(
        lambda each: checks.stay_awake(each, checks.total(dice, roll), cost, kind, tiring=tiring, luck=luck)
    )


@move
def roll_check(
    table: DeryniTable,
    dice: Dice,
    trait: Text,
    difficulty: Level,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> DeryniTable:
    """If `sure`, Fudge Points take the skill's own level, with no roll."""

    def make(each: DeryniCharacter) -> DeryniCharacter:
        shown = None if sure else checks.total(dice, roll)
        if power := magic.power_behind(each.rules, trait):
            return magic.use_power(each, power.id, difficulty, shown, luck)
        return checks.logged(each, checks.attempt(each, trait, difficulty, shown, luck), luck)

    if roll is not None and len(table.actors) > 1:
        raise Refusal("Real dice are entered for one character at a time.")
    return outcomes.of_checks(table, table.each(make))


@move
def roll_opposed(
    table: DeryniTable,
    dice: Dice,
    trait: Text,
    opponent: int,
    *,
    roll: int | None = None,
    their_roll: int | None = None,
    luck: Count = 0,
    power: Name = "",
    difficulty: Level = LEAST_TO_WIN,
) -> DeryniTable:
    """A `power` that it is rolled for is paid for afterwards."""

    def contest(each: DeryniCharacter) -> DeryniCharacter:
        mine, theirs = (checks.total(dice, shown, OPPOSED_DICE) for shown in (roll, their_roll))
        after = checks.opposed(each, trait, opponent, mine, theirs, luck, difficulty=difficulty)
        used = magic.power_called(each.rules, power)[0] if power else magic.power_behind(each.rules, trait)
        return magic.paid_for(after, used) if used else after

    return table.each(contest)


@move
def use_power(
    table: DeryniTable,
    dice: Dice,
    power: Name,
    difficulty: Level = Level.FAIR,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> DeryniTable:
    return table.each(
        lambda each: magic.use_power(
            each, power, difficulty, None if sure else checks.total(dice, roll), luck
        )
    )


@move
def ritual(
    table: DeryniTable,
    cost: Count,
    minutes: Duration = 0,
    cause: Name = "",
    shares: Mapping[str, Count | None] | None = None,
    meanwhile: Meanwhile | None = None,
) -> DeryniTable:
    """The selected share `cost` once its `minutes` have passed. `shares`, by id, are any agreed on."""
    for caster in table.actors:
        fatigue.require_able(caster)
    owed = magic.shares(table.actors, cost, shares or {}) if table.actors else {}
    later = pass_time(table, passing_time.wait, minutes, meanwhile or {}) if minutes else table
    return later.each(
        lambda each: fatigue.spend(each, owed[each.id], "magic", cause.strip() or "Ritual").having_gone()
    )


@move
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


@move
def rest(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return pass_time(table, passing_time.rest, minutes, meanwhile or {})


@move
def sleep(table: DeryniTable, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return sleep_for(table, passing_time.NIGHT, meanwhile)


@move
def sleep_for(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    return pass_time(table, passing_time.sleep, minutes, meanwhile or {})


@move
def sleep_until(
    table: DeryniTable,
    hour: Name,
    watches: Mapping[str, Id] | None = None,
    score: Name = "",
    meanwhile: Meanwhile | None = None,
) -> DeryniTable:
    """`watches` gives who keeps each, in the order of its keys. `score` is what keeping one costs."""
    minutes = hours.minutes_until(table.moment.clock, hours.minute_of_day(hour))
    watchers = [id for _, id in sorted((watches or {}).items()) if id]
    return night.sleep_through(table, minutes, watchers, score, meanwhile or {})


@move
def wait(table: DeryniTable, minutes: Duration, meanwhile: Meanwhile | None = None) -> DeryniTable:
    def idle(each: DeryniCharacter, minutes: int) -> DeryniCharacter:
        return passing_time.wait(each if each.play.dead else each.logged(Waited(minutes)), minutes)

    return pass_time(table, idle, minutes, meanwhile or {})


@move
def pass_days(table: DeryniTable, days: Days, meanwhile: Meanwhile | None = None) -> DeryniTable:
    """Ordinary days, so with their nights' sleep."""

    def live(each: DeryniCharacter, minutes: int) -> DeryniCharacter:
        if each.play.dead:
            return passing_time.wait(each, minutes)
        return passing_time.sleep(each.logged(DaysPassed(days)), minutes)

    return pass_time(table, live, days * DAY, meanwhile or {})


@move
def set_clock(
    table: DeryniTable,
    day: Annotated[int, Limit(1, 10**6)],
    hour: Annotated[int, Limit(0, 23)],
    minute: Annotated[int, Limit(0, 59)] = 0,
) -> DeryniTable:
    """A correction: no time passes, so each long-term note stays as long ago as it was."""
    moment = replace(table.moment, clock=(day - 1) * DAY + hour * HOUR + minute)
    moved = (
        each.moved_to(moment).logged(ClockCorrected(each.play.moment.clock)) for each in table.characters
    )
    return replace(table.with_characters(moved), moment=moment)


@move
def rejoin(table: DeryniTable, round: Tally = 0) -> DeryniTable:
    """The selected come to a table whose fight is in this `round`, or which has none.

    Whoever is behind the clock has been waiting. An NPC joins the fight, and so does anyone who is in combat.
    """

    def catch_up(each: DeryniCharacter) -> DeryniCharacter:
        missed = max(0, table.moment.clock - each.play.moment.clock)
        if each.play.combat and (missed or not round):
            each = combat.end(each, 0)
        each = passing_time.wait(each, missed).at(table.moment)
        if each.play.combat:
            return rounds.caught_up(each, round)
        return combat.start(each, round) if round and each.npc and not each.play.dead else each

    return rounds.keeping_the_go(replace(table, characters=tuple(table.bystanders)), table.each(catch_up))


@move
def start_combat(table: DeryniTable) -> DeryniTable:
    """They join in the round that any others have reached."""
    round = rounds.Fight(table).round

    def join(each: DeryniCharacter) -> DeryniCharacter:
        fatigue.require_alive(each)
        return combat.start(each, round)

    return rounds.keeping_the_go(table, table.each(join))


@move
def charge_queued(table: DeryniTable) -> DeryniTable:
    return outcomes.of_charging(table, table.each(combat.charge_queued))


@move
def end_combat(
    table: DeryniTable,
    cost: Count = 0,
    minutes: Duration = 0,
    costs: Mapping[str, Count | None] | None = None,
) -> DeryniTable:
    """`minutes` pass first. `costs`, by character id, replaces `cost` for those it names."""

    def cost_for(each: DeryniCharacter) -> int:
        own = (costs or {}).get(each.id)
        return 0 if each.play.dead else cost if own is None else own

    later = advance(table, table.moment.clock + minutes)
    after = later.each(lambda each: combat.end(each, cost_for(each)))
    return outcomes.of_charging(later, after, cost_for(later.actors[0]))


@move
def rule_on_warning(table: DeryniTable, note: Pin, effect: Text = "") -> DeryniTable:
    return table.each(lambda each: long_term.rule_on(each, note, effect))


@move
def delete_note(table: DeryniTable, note: Pin) -> DeryniTable:
    return table.each(lambda each: long_term.delete(each, note))


@move
def add_modifier(table: DeryniTable, value: Bonus, name: Name = "") -> DeryniTable:
    return table.each(lambda each: modifiers.add(each, Modifier(name.strip(), value)))


@move
def change_modifier(
    table: DeryniTable, index: Count, title: Name, value: Bonus, name: Name = ""
) -> DeryniTable:
    return table.each(lambda each: modifiers.change(each, index, title, name.strip(), value))


@move
def switch_modifier(table: DeryniTable, index: Count, title: Name, *, active: bool) -> DeryniTable:
    return table.each(lambda each: modifiers.switch(each, index, title, active=active))


@move
def remove_modifier(table: DeryniTable, index: Count, title: Name) -> DeryniTable:
    return table.each(lambda each: modifiers.remove(each, index, title))


@move
def change_fudge_points(table: DeryniTable, by: Annotated[int, Limit(-999, 999)]) -> DeryniTable:
    return table.each(lambda each: fudge_points.change(each, by))


@move
def buy_item_point(table: DeryniTable) -> DeryniTable:
    return table.each(fudge_points.buy_item_point)


@move
def use_item_point(table: DeryniTable) -> DeryniTable:
    return table.each(lambda each: fudge_points.change_item_points(each, -1))
