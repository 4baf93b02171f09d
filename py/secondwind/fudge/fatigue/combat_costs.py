"""Costs in combat wait in a queue, so the penalty stays as it was until the fighting is over."""

from collections.abc import Mapping
from dataclasses import replace

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Duration, Tally
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge.fatigue.spending import Box, charge, marked, shift, split_between, with_queue_charged
from secondwind.fudge.fatigue.state import F, Pool
from secondwind.mechanics import clock, turns


@event("unqueued")
class Unqueued(Event):
    points: Tally

    def sentence(self) -> str:
        return f"Correction: {self.points} less to pay"


@turns.on_combat_begun.handler
def break_sleep(character: F) -> F:
    return character.with_play(slept=0)


@turns.on_combat_ending.handler
def pay_queue(character: F) -> F:
    """Even someone who has passed out pays."""
    turns.require_combat(character)
    return with_queue_charged(character)


@move(by="player", title="Pay now")
def charge_queued(table: Table[F]) -> Table[F]:
    return _summed_up(table, table.each(pay_queue))


@move(by="player", takes_time="minutes", replaces=True, title="The fight ends")
def end_combat(
    table: Table[F], cost: Count = 0, minutes: Duration = 0, costs: Mapping[str, Count | None] | None = None
) -> Table[F]:
    """`minutes` pass first. `costs`, by character id, replaces `cost` for those it names."""

    def cost_for(each: F) -> int:
        own = (costs or {}).get(each.id)
        return 0 if each.dead else cost if own is None else own

    later = clock.advance(table, table.moment.clock + minutes)
    after = later.each(
        lambda each: charge(turns.leave(each), cost_for(each), "physical", "Worn by the fighting")
    )
    return _summed_up(later, after, cost_for(later.actors[0]))


@move(by="player")
def unqueue_from(character: F, pool: Pool, box: Box) -> F:
    """Shorten the queue until it leaves this box empty. On Stamina, effort goes before overflowing magic."""
    turns.require_combat(character)
    queue = character.play.combat
    room = box - 1 - marked(character, pool)
    if not queue or not marked(character, pool) < box <= marked(with_queue_charged(character), pool):
        raise Refusal("Nothing is left to pay for that box.")
    if pool == "power":
        shorter = replace(queue, magic=room)
    else:
        power_left = character.power_pool - character.play.power_marked
        magic = min(queue.magic, power_left + room)
        shorter = replace(queue, magic=magic, physical=room - max(0, magic - power_left))
    return character.with_play(combat=shorter).logged(Unqueued(queue.queued - shorter.queued))


def _summed_up(before: Table[F], after: Table[F], extra: int = 0) -> Table[F]:
    """For one fighter, whose queue was charged with `extra` on top. Several are told by their conditions."""
    if len(before.actors) > 1:
        return after
    (old,), (new,) = before.actors, after.actors
    paid = split_between(old, new, extra + (old.play.combat.queued if old.play.combat else 0))
    name = f"{old.title}: " if len(after.characters) > 1 else ""
    done = "The costs so far are paid" if new.play.combat else "The fight ends"
    return after.summed_up(f"{name}{done}: {paid.in_words()}{shift(old, new).in_words()}")
