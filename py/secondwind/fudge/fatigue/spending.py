"""Spending and recovering fatigue, in no time at all."""

from dataclasses import field, replace
from typing import Annotated, ClassVar

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Id, Limit, Name, Record
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing, signed
from secondwind.fudge.content import Kind, Score, powers
from secondwind.fudge.fatigue import long_term
from secondwind.fudge.fatigue.state import Condition, ConditionName, F, Pool, WithFatigue
from secondwind.fudge.rolls import on_power_used
from secondwind.mechanics.turns import without_queue_jumping

Box = Annotated[int, Limit(1, 999)]
_CAUSES = {"physical": "Effort", "magic": "Magic"}


class Split(Record):
    """Where a cost lands. What is `unpaid` does not fit, and is not owed."""

    power: int = 0
    stamina: int = 0
    unpaid: int = 0

    def in_words(self, *, beforehand: bool = False) -> str:
        unpaid = f"more than {'is' if beforehand else 'was'} left"
        shares = [(self.power, "Power"), (self.stamina, "Stamina"), (self.unpaid, unpaid)]
        return listing(f"{amount} {where}" for amount, where in shares if amount) or "no cost"


class ConditionChange(Record):
    """How an event changed the condition. `penalty` is the new total, if not all of it is fatigue."""

    woke: bool = False
    condition: ConditionName | None = None
    penalty: int | None = None

    def in_words(self) -> str:
        """The end of a sentence."""
        text = ", awake again" * self.woke
        text += f", now {Condition.named(self.condition).title}" if self.condition else ""
        return text + ("" if self.penalty is None else f" ({signed(self.penalty)} in all)")


class FatigueEvent(Event):
    shift: ConditionChange = field(default_factory=ConditionChange, kw_only=True)


@event("charged")
class Charged(FatigueEvent):
    FOR_PLAYERS: ClassVar = {"cause": "Effort"}
    INCIDENTAL = True

    cause: Name
    paid: Split
    kind: Kind = "physical"

    @property
    def is_public(self) -> bool:
        return self.kind == "physical"

    def sentence(self) -> str:
        return f"{self.cause}: {self.paid.in_words()}{self.shift.in_words()}"

    def public_sentence(self) -> str:
        return self.cause


@event("queued")
class Queued(Event):
    """`then` is the condition that the queue will bring, if that is another."""

    INCIDENTAL = True

    cause: Name
    cost: Count
    kind: Kind = "physical"
    then: ConditionName | None = None

    def sentence(self) -> str:
        warning = f", then {Condition.named(self.then).title}" if self.then else ""
        return f"{self.cause}: {self.cost} to pay when the fight ends{warning}"

    def public_sentence(self) -> str:
        return self.cause


@event("recovered")
class Recovered(FatigueEvent):
    pool: Pool
    points: Count

    def sentence(self) -> str:
        return f"Magical recovery: {self.points} {self.pool.title()} restored{self.shift.in_words()}"


@event("fatigue-restoring")
class Restoring(Event):
    """It says what was offered. How much was missing is the companion's own affair."""

    companion: Name
    pool: Pool
    points: Count

    def sentence(self) -> str:
        return f"Restores up to {self.points} {self.pool.title()} to {self.companion}"


@event("corrected")
class Corrected(FatigueEvent):
    pool: Pool
    before: Count
    after: Count

    def sentence(self) -> str:
        change = f"from {self.before} spent to {self.after}"
        return f"Correction: {self.pool.title()} {change}{self.shift.in_words()}"


@event("woken", public=True)
class Woken(Event):
    SENTENCE = "Woken at the GM's word"


def split_between(before: WithFatigue, after: WithFatigue, cost: int) -> Split:
    power = after.play.power_marked - before.play.power_marked
    stamina = after.play.stamina_marked - before.play.stamina_marked
    return Split(power, stamina, cost - power - stamina)


def split(character: WithFatigue, cost: int, kind: Kind) -> Split:
    power = min(cost, character.power_pool - character.play.power_marked) if kind == "magic" else 0
    stamina = min(cost - power, character.stamina_boxes - character.play.stamina_marked)
    return Split(power, stamina, cost - power - stamina)


def shift(before: WithFatigue, after: WithFatigue) -> ConditionChange:
    if not after.play.awake:
        return ConditionChange()
    if after.condition is before.condition:
        return ConditionChange(woke=not before.play.awake)
    penalty = after.penalty if after.roll_modifiers != after.fatigue_modifiers else None
    return ConditionChange(not before.play.awake, after.condition.key, penalty)


def logged_with_condition(before: F, after: F, event: FatigueEvent) -> F:
    """`after`, with the event in its log and any new condition in the event."""
    return after.logged(event.copy_with(shift=shift(before, after)))


def charge(character: F, cost: int, kind: Kind, cause: str) -> F:
    """Mark a cost now, in combat or not, awake or not."""
    if not cost:
        return character
    play, paid = character.play, split(character, cost, kind)
    after = character.with_marks(play.stamina_marked + paid.stamina, play.power_marked + paid.power)
    after = after.with_rest_broken().with_play(spare_rest=0)
    return long_term.with_note_if_due(
        character, logged_with_condition(character, after, Charged(cause, paid, kind)), cause
    )


def with_queue_charged(character: F) -> F:
    """Outside a combat there is no queue, and nothing changes."""
    if (queue := character.play.combat) is None or not queue.queued:
        return character
    after = charge(character, queue.magic, "magic", "Magic in the fight")
    after = charge(after, queue.physical, "physical", "Effort in the fight")
    return after.with_play(combat=replace(queue, physical=0, magic=0))


def pay(character: F, cost: int, kind: Kind = "physical", cause: str = "") -> F:
    """Mark a cost or, in combat, queue it."""
    character.require_awake()
    cause, combat = cause.strip() or _CAUSES[kind], character.play.combat
    if combat is None:
        return charge(character, cost, kind, cause)
    if kind == "magic":
        combat = replace(combat, magic=combat.magic + cost)
    else:
        combat = replace(combat, physical=combat.physical + cost)
    queued = (character.with_rest_broken() if cost else character).with_play(combat=combat)
    boxes = character.play.stamina_marked + split(character, combat.magic, "magic").stamina + combat.physical
    then = Condition.of(character.stamina_boxes, min(boxes, character.stamina_boxes))
    return queued.logged(Queued(cause, cost, kind, None if then is character.condition else then.key))


@on_power_used.handler
def pay_for_power(caster: F, power: Score) -> F:
    return pay(caster, power.cost, "magic", power.name).with_go_used()


@move(by="player")
def spend(table: Table[F], cost: Count, kind: Kind = "physical", cause: Name = "") -> Table[F]:
    def spending(each: F) -> F:
        # The GM may put a cost on someone who is knocked out, but they take no part in what a group does.
        if len(table.actors) > 1:
            each.require_able()
        after = pay(each, cost, kind, cause)
        is_a_power = kind == "magic" and any(power.name == cause for power in powers(each.rules))
        return after.with_go_used() if is_a_power else after

    return table.each(spending)


def marked(character: WithFatigue, pool: Pool) -> int:
    return character.play.stamina_marked if pool == "stamina" else character.play.power_marked


@move(by="player")
def recover(character: F, pool: Pool, points: Count) -> F:
    """Magical recovery. It wakes nobody who still has something marked."""
    character.require_alive()
    restored = min(points, marked(character, pool))
    points_back = (restored, 0) if pool == "stamina" else (0, restored)
    after = character.with_points_back(*points_back)
    return logged_with_condition(character, after, Recovered(pool, restored))


@move(intent="go", title="Restore")
def restore_companion(table: Table[F], target: Id, pool: Pool, points: Count, cost: Count = 0) -> Table[F]:
    """The selected caster pays `cost`. The rules set no price, so that is for her and the GM to agree."""
    caster, other = table.only_actor("One caster restores at a time."), table.seated(target)
    caster.require_able()
    if not caster.power_pool or other is caster:
        raise Refusal("Only someone with Power can restore another.")
    caster = caster.logged(Restoring(other.title, pool, points))
    caster = pay(caster, cost, "magic", "Restoring") if cost else caster
    after = table.with_characters([caster.with_go_used(), recover(other, pool, points)])
    return after.summed_up(f"{caster.title} restores {points} {pool.title()} to {other.title}")


@move(by="player")
def correct(character: F, pool: Pool, points: Count) -> F:
    """The GM's word on a track: never refused. It makes no long-term note, and may withdraw one."""
    play = character.play
    marks = (points, play.power_marked) if pool == "stamina" else (play.stamina_marked, points)
    after = character.with_marks(*marks)
    change = Corrected(pool, marked(character, pool), marked(after, pool))
    return long_term.corrected(character, logged_with_condition(character, after, change))


@move(by="player")
def mark_up_to(character: F, pool: Pool, box: Box) -> F:
    """Spend as far as an empty box. In combat, the boxes that the queue will take count as marked."""
    cost = box - marked(with_queue_charged(character), pool)
    if cost <= 0:
        raise Refusal(f"That much of {character.title}'s {pool.title()} is spent already.")
    return pay(character, cost, "physical" if pool == "stamina" else "magic")


@move(by="player")
def wake(table: Table[F]) -> Table[F]:
    def waking(each: F) -> F:
        each.require_alive()
        if each.play.awake:
            raise Refusal(f"{each.title} is awake already.")
        return each.with_rest_broken().with_play(minutes_out=None).logged(Woken())

    return without_queue_jumping(table, table.each(waking))
