"""Everything that can happen in VERS play. A move applies to the table's selected characters."""

from dataclasses import replace
from typing import Annotated

from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Limit, Name
from secondwind.core.refusal import Refusal
from secondwind.core.registry import Registry
from secondwind.core.table import Table
from secondwind.games.vers import acting, conditions, forecast, rolling, turn
from secondwind.games.vers.build import Ability, AttributeOrNone, PoolName
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import Modifier, Total
from secondwind.games.vers.conditions import CONDITIONS, TRACKS, ConditionName, Held, Push
from secondwind.games.vers.events import (
    Healed,
    PoolCorrected,
    Resizing,
    Rolled,
    SeveralRolled,
    SourceSwitched,
    Suffered,
)

VersTable = Table[VersCharacter]

move = Registry[VersTable]()


@move
def act(
    table: VersTable,
    ability: Ability,
    push: Push = 0,
    *,
    allow: bool = False,
    only: Id = "",
    with_roll: bool = False,
    modifier: Modifier = 0,
    total: Total | None = None,
    dice: Dice | None = None,
) -> VersTable:
    """With `only`, that one acts and the other selected are left out, to choose for themselves.

    It has a roll if the ability names one, or `with_roll`. The cost is paid whatever the dice say.
    """
    _require_own_dice(table, total)
    if push and not only and len(table.actors) > 1:
        raise Refusal("A Push is chosen for one character at a time.")

    def do(character: VersCharacter) -> VersCharacter:
        if only not in ("", character.id):
            raise forecast.obstacle(character, ability) or Refusal(f"{character.title} has yet to act.")
        # The roll comes first, as a Push's condition starts only after the action.
        if check := rolling.check_for(character, ability, modifier, regardless=with_roll):
            character = rolling.roll(character, check, dice or Dice(), total)
        return acting.act(character, ability, push, allow=allow)

    return _summed_up(table, table.each(do))


@move
def roll(
    table: VersTable,
    dice: Dice,
    attribute: AttributeOrNone = "",
    skill: Name = "",
    modifier: Modifier = 0,
    total: Total | None = None,
) -> VersTable:
    """It costs nothing, and is not the Turn's action. `total` is what real dice showed."""
    _require_own_dice(table, total)
    checks = rolling.checks(table.actors, attribute, skill, modifier)
    return _summed_up(table, table.each(lambda each: rolling.roll(each, checks[each.id], dice, total)))


def _require_own_dice(table: VersTable, total: int | None) -> None:
    if total and len(table.actors) > 1:
        raise Refusal("Real dice are entered for one character at a time.")


def _summed_up(before: VersTable, after: VersTable) -> VersTable:
    degrees = tuple(
        (new.title, event.check.degrees(event.total))
        for old, new in zip(before.characters, after.characters, strict=True)
        for event in new.play.log[len(old.play.log) :]
        if isinstance(event, Rolled)
    )
    return replace(after, outcome=SeveralRolled(degrees)) if len(degrees) > 1 else after


@move
def release(table: VersTable, name: Name, id: Name = "") -> VersTable:
    return table.each(lambda each: acting.release(each, name, id))


@move
def end_turn(table: VersTable) -> VersTable:
    """For everyone, selected or not: the Turn is the table's."""
    ended = table.with_characters(map(turn.end, table.characters))
    return replace(ended, moment=replace(table.moment, turn=table.moment.turn + 1))


@move
def breather(table: VersTable, *, waits: bool = False) -> VersTable:
    """Settled when the Turn ends. A table of one `waits` for that only if it is a phone at a shared table."""
    marked = table.each(turn.mark_breather)
    return end_turn(marked) if len(table.characters) == 1 and not waits else marked


@move
def drop_breather(table: VersTable) -> VersTable:
    return table.each(turn.drop_breather)


@move
def rejoin(table: VersTable, round: Annotated[int, Limit(0, 10**9)] = 0) -> VersTable:
    """The selected come to a table, whose `round` is 0 at peace. What is left of another Turn is dropped."""
    now = table.moment.turn

    def catch_up(each: VersCharacter) -> VersCharacter:
        same_turn = each.play.moment.turn == now and (round or now > 1 or not each.round)
        return (each if same_turn else turn.begin(each, now)).at(table.moment)

    return table.each(catch_up)


@move
def refill(table: VersTable, pool: PoolName) -> VersTable:
    return table.each(lambda each: turn.refill(each, pool))


@move
def end_fight(table: VersTable) -> VersTable:
    return replace(
        table.with_characters(map(turn.end_fight, table.characters)), moment=replace(table.moment, turn=1)
    )


@move
def suffer(table: VersTable, condition: ConditionName) -> VersTable:
    """At a full level it moves up to the next with room."""
    wanted = CONDITIONS[condition]

    def add(character: VersCharacter) -> VersCharacter:
        held = character.play.conditions
        taken = next((each for each in TRACKS[wanted.track][wanted.level - 1 :] if each.has_room(held)), None)
        if taken is None:
            raise Refusal(f"There is no room at {wanted.title} or above.")
        suffered = Suffered(taken.name, None if taken is wanted else wanted.name)
        return _holding(character, conditions.changed(held, taken.name, 1), suffered)

    return table.each(add)


@move
def heal(table: VersTable, condition: ConditionName) -> VersTable:
    def remove(character: VersCharacter) -> VersCharacter:
        held = character.play.conditions
        if not held.get(condition):
            raise Refusal(f"{character.title} is not {condition.title()}.")
        return _holding(character, conditions.changed(held, condition, -1), Healed(condition))

    return table.each(remove)


def _holding(character: VersCharacter, held: Held, event: Suffered | Healed) -> VersCharacter:
    after = character.playing(conditions=held).fitted_to_sheet()
    old, new = character.pool("energy"), after.pool("energy")
    if new.in_use and new.size != old.size:
        event = replace(event, energy=Resizing(old.size, new.size, new.available))
    return after.logged(event)


@move
def source(table: VersTable, *, available: bool) -> VersTable:
    return table.each(lambda each: each.playing(source_available=available).logged(SourceSwitched(available)))


@move
def correct(table: VersTable, pool: PoolName, points: Count) -> VersTable:
    """The GM's word on a pool: never refused, though it stops at the ceiling."""

    def change(character: VersCharacter) -> VersCharacter:
        after = character.holding(pool, points)
        return after.logged(PoolCorrected(pool, character.pool(pool).available, after.pool(pool).available))

    return table.each(change)
