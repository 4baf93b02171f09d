"""What is marked, owed and noted on a character, and the condition that follows."""

from dataclasses import field
from enum import Enum
from typing import Any, Literal, Self, TypeVar, cast

from secondwind.core.character import FIT, track
from secondwind.core.event import MarksDropped, MarksReturned
from secondwind.core.facts import Fact
from secondwind.core.moment import Moment
from secondwind.core.record import Count, Minutes, Record, Tally, Text
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Choice, option
from secondwind.core.text.formatting import signed
from secondwind.fudge.character import FudgeCharacter, FudgePlay
from secondwind.fudge.content import FudgeRules, Kind
from secondwind.fudge.fudge_points import FudgePointsCombat
from secondwind.mechanics.modifiers import Term

POWER_POINTS_PER_LEVEL = 2
Pool = Literal["stamina", "power"]
ConditionName = Literal["none", "tired", "weary", "exhausted"]
_NO_DROPOUT = {"dropout": False, "dropped_out": 0}
_CLEAN_SLATE = {"minutes_out": None, "spare_rest": 0, "slept": 0, "noted": False, "before_note": None}
# The causes that the rules give by themselves.
_USUAL_CAUSES = {"Effort", "Effort in the fight", "The fighting", "Worn by the fighting", "Activity"}
# As release 2 worded one of them, in chronicles that are still read.
_USUAL_CAUSES |= {"Effort in combat"}


class FatigueOptions(Record):
    stay_awake: Literal["unpenalised", "penalised"] = option(
        "Staying awake",
        "Whether the Exhausted penalty counts against the check to stay awake.",
        Choice("unpenalised", "No penalty", "ruling"),
        Choice("penalised", "Penalty counts", "ruling"),
    )
    rest: Literal["stamina-first", "each-pool"] = option(
        "An hour of rest",
        "Whether it restores one point in all, Stamina first, or one of Stamina and one of Power.",
        Choice("stamina-first", "One point in all", "ruling"),
        Choice("each-pool", "One in each pool", "ruling"),
    )
    significant: Literal["over-half", "half", "three-quarters"] = option(
        "Long-term fatigue",
        "How much of either pool must be marked for a long-term note.",
        Choice("over-half", "Over half", "ruling"),
        Choice("half", "Half or more", "ruling"),
        Choice("three-quarters", "Three quarters or more", "ruling"),
    )


class FatigueRules(FudgeRules):
    options: FatigueOptions = field(default_factory=FatigueOptions)

    def public_names(self) -> set[str]:
        return super().public_names() | _USUAL_CAUSES | {s.name for s in self.scores if s.kind == "physical"}


class Condition(Enum):
    """(title, penalty to every roll)"""

    NONE = (FIT, 0)
    TIRED = ("Tired", -1)
    WEARY = ("Weary", -3)
    EXHAUSTED = ("Exhausted", -3)

    def __init__(self, title: str, penalty: int) -> None:
        self.title = title
        self.penalty = penalty

    @property
    def key(self) -> ConditionName:
        """As an event holds it."""
        return cast("ConditionName", self.name.lower())

    @classmethod
    def named(cls, key: ConditionName) -> "Condition":
        return cls[key.upper()]

    @classmethod
    def of(cls, boxes: int, marked: int) -> "Condition":
        """Nobody suffers until a box is marked, however few boxes there are."""
        by_boxes_left = {2: cls.TIRED, 1: cls.WEARY, 0: cls.EXHAUSTED}
        return by_boxes_left.get(boxes - marked, cls.NONE) if marked else cls.NONE


class Activity(Record):
    """A timed activity, with the minutes done towards its next charge."""

    cost: Count = 0
    every: Minutes = 0
    kind: Kind = "physical"
    spare: Minutes = 0


class LongTermNote(Record):
    # Below 0 for a note made before the present table's Day 1.
    at: int = 0
    cause: Text = ""
    warning: bool = False
    effect: Text = ""
    dismissed: bool = False

    @property
    def open(self) -> bool:
        """A warning that the GM has yet to rule on."""
        return self.warning and not self.dismissed and not self.effect


class Marks(Record):
    stamina: Count = 0
    power: Count = 0


class FatigueCombat(FudgePointsCombat):
    # The costs that wait for the combat to end.
    physical: Tally = 0
    magic: Tally = 0

    @property
    def queued(self) -> int:
        return self.physical + self.magic

    @property
    def unsettled(self) -> bool:
        return bool(self.queued)

    def with_turn_of(self, other: Self) -> Self:
        return super().with_turn_of(other).copy_with(physical=self.physical, magic=self.magic)


class FatiguePlay(FudgePlay):
    stamina_marked: Count = 0
    power_marked: Count = field(default=0, metadata=track("power"))
    # Marks that a smaller pool has no room for. They count again if it grows before any of it is regained.
    stamina_over: Count = 0
    power_over: Count = field(default=0, metadata=track("power"))
    # None while awake.
    minutes_out: Minutes | None = None
    spare_rest: Minutes = 0
    # Unbroken sleep so far, towards a night's.
    slept: Minutes = 0
    activity: Activity | None = None
    # Exhausted by a group's activity `dropped_out` minutes ago. If the character passes out, those were rest.
    dropout: bool = False
    dropped_out: Minutes = 0
    combat: FatigueCombat | None = None
    long_term: tuple[LongTermNote, ...] = ()
    # A note was made, and something has been marked ever since.
    noted: bool = False
    # What was marked before the charge that made the newest note, while a correction can still withdraw it.
    before_note: Marks | None = None

    @property
    def awake(self) -> bool:
        return self.minutes_out is None

    @property
    def marked(self) -> int:
        return self.stamina_marked + self.power_marked


class WithFatigue(FudgeCharacter, kw_only=True):
    play: FatiguePlay = field(default_factory=FatiguePlay)
    rules: FatigueRules

    @property
    def stamina_boxes(self) -> int:
        return self.grown.stamina.rung

    @property
    def power_pool(self) -> int:
        power = self.grown.power
        return 0 if power is None else POWER_POINTS_PER_LEVEL * power.rung

    @property
    def condition(self) -> Condition:
        return Condition.of(self.stamina_boxes, self.play.stamina_marked)

    @property
    def fatigue_modifiers(self) -> list[Term]:
        condition = self.condition
        return [Term(condition.title, condition.penalty)] if condition.penalty else []

    @property
    def ailments(self) -> list[Term]:
        return super().ailments + self.fatigue_modifiers

    @property
    def helpless(self) -> str:
        return super().helpless if self.play.awake else "Passed out"

    def require_awake(self) -> None:
        """For what is only paid for, and need not be done."""
        self.require_alive()
        if not self.play.awake:
            raise Refusal(f"{self.title} has passed out, and must rest or be woken first.")

    def require_able(self) -> None:
        self.require_awake()
        super().require_able()

    @property
    def about_to_drop(self) -> bool:
        """Exhausted but still awake, and so due to pass out or make a check."""
        return self.condition is Condition.EXHAUSTED and self.play.awake and not self.dead

    @property
    def fatigue_status(self) -> str:
        if not self.play.awake:
            return "Passed out"
        penalty = self.condition.penalty
        return f"{self.condition.title} {signed(penalty)}" if penalty else self.condition.title

    def with_marks(self, stamina: int, power: int) -> Self:
        """With so much marked, as far as it fits. With nothing marked, someone who has passed out wakes."""
        stamina, power = min(stamina, self.stamina_boxes), min(power, self.power_pool)
        changes: dict[str, Any] = {"stamina_marked": stamina, "power_marked": power}
        if stamina < self.stamina_boxes:
            changes |= _NO_DROPOUT | {"stamina_over": 0}
        if power < self.power_pool:
            changes["power_over"] = 0
        return self.with_play(**(changes if stamina or power else changes | _CLEAN_SLATE))

    def with_points_back(self, stamina: int, power: int) -> Self:
        """With up to so many points back. After that, no correction can withdraw the newest note."""
        play = self.play
        after = self.with_marks(max(0, play.stamina_marked - stamina), max(0, play.power_marked - power))
        after = after.with_play(power_over=max(0, after.play.power_over - power))
        return after.with_play(before_note=None) if after.play.marked < play.marked else after

    def refreshed(self) -> Self:
        return self.with_marks(0, 0).with_play(power_over=0)

    def with_rest_broken(self) -> Self:
        """Doing anything breaks a sleep, and ends the rest that a dropout was getting."""
        return self.with_play(slept=0, **_NO_DROPOUT)

    def fitted_to_sheet(self) -> Self:
        """Marks that no longer fit are remembered, so that lowering a pool and raising it is no rest."""
        play = self.play
        stamina, power = play.stamina_marked + play.stamina_over, play.power_marked + play.power_over
        fitting = min(stamina, self.stamina_boxes), min(power, self.power_pool)
        if fitting == (play.stamina_marked, play.power_marked):
            return self
        after = self.with_marks(*fitting).with_play(
            stamina_over=stamina - fitting[0],
            power_over=power - fitting[1],
            noted=play.noted,
            before_note=play.before_note,
        )
        more = after.play.marked - play.marked
        return after.logged(MarksReturned(more) if more > 0 else MarksDropped(-more)) if more else after

    def moved_to(self, moment: Moment) -> Self:
        shift = moment.clock - self.play.moment.clock
        notes = tuple(note.copy_with(at=note.at + shift) for note in self.play.long_term)
        return super().moved_to(moment).with_play(long_term=notes)

    def play_facts(self) -> list[Fact]:
        play = self.play
        facts = [
            Fact("fatigue.condition", self.fatigue_status),
            Fact("fatigue.stamina", f"{play.stamina_marked} of {self.stamina_boxes} marked"),
        ]
        if self.power_pool:
            facts.append(Fact("fatigue.power", f"{play.power_marked} of {self.power_pool} marked"))
        if play.combat:
            facts.append(Fact("fatigue.combat", f"{play.combat.queued} owed"))
        effects = (Fact("play.effect", note.effect) for note in play.long_term if note.effect)
        return [*facts, *super().play_facts(), *effects]


F = TypeVar("F", bound=WithFatigue)
