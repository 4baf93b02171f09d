"""The wounds that a Deryni character has, and what they do to the character."""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Literal, Self

from secondwind.core.character import Fate, track
from secondwind.core.entry_refs import with_refs
from secondwind.core.facts import Fact
from secondwind.core.ledger import MadeByMove
from secondwind.core.moment import Moment
from secondwind.core.table_view import VisibleWound
from secondwind.core.text.formatting import duration
from secondwind.fudge.fatigue.state import FatigueCombat, FatiguePlay, WithFatigue
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundLevel, WoundRow
from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.modifiers import Term

Test = Literal["death", "consciousness"]
Method = Literal["first-aid", "surgery", "healing"]
METHODS: dict[Method, str] = {"first-aid": "First Aid", "surgery": "Surgery", "healing": "Deryni healing"}
_WORST_SERVED: dict[Method, WoundLevel] = {"first-aid": "very-hurt", "surgery": "critical"}
_WOUNDS = track("wounds")


class Wound(MadeByMove):
    level: WoundLevel = "scratch"
    # The clock when its days at this level began. Below 0 if that was before the present table's Day 1.
    since: int = 0
    treated: bool = False
    # Its Death Test waits.
    untested: bool = False
    # Its level before a failed Death Test made it Mortal, until that round ends.
    was: WoundLevel | None = None
    # Its level when it was taken.
    first: WoundLevel | None = None

    @classmethod
    def duplicate_keys(cls, entries: Sequence[Self]) -> Sequence[object]:
        """A new wound of one level on each of two devices is one wound that both have written down."""
        return [each.first or each.level for each in entries]

    @property
    def choice(self) -> object:
        return self.level

    @property
    def progress(self) -> int:
        return (not self.untested) + self.treated


class WoundsCombat(FatigueCombat):
    # Dice of +4 have passed a Death Test, so every other test of this round passes too.
    charmed: bool = False

    def in_round(self, round: int) -> Self:
        return super().in_round(round).copy_with(charmed=False)

    def with_turn_of(self, other: Self) -> Self:
        placed = super().with_turn_of(other)
        return placed.copy_with(charmed=self.charmed) if self.round == other.round else placed


class WoundsPlay(FatiguePlay):
    combat: WoundsCombat | None = None
    # Oldest first.
    wounds: tuple[Wound, ...] = field(default=(), metadata=_WOUNDS)
    # A round has ended, and its Consciousness Test is still to be made.
    reeling: bool = field(default=False, metadata=_WOUNDS)
    # The clock when a Consciousness Test was failed.
    knocked_out: int | None = field(default=None, metadata=_WOUNDS)
    # No round has ended since, so Fudge Points can still take that failure back.
    just_felled: bool = field(default=False, metadata=_WOUNDS)
    dead: bool = field(default=False, metadata=_WOUNDS)


class WithWounds(WithFatigue, kw_only=True):
    play: WoundsPlay = field(default_factory=WoundsPlay)
    rules: DeryniRules

    @property
    def worst_wound(self) -> WoundRow | None:
        levels = [each.level for each in self.play.wounds]
        return self.rules.wound(max(levels, key=WOUND_LEVELS.index)) if levels else None

    @property
    def bleeding(self) -> bool:
        """A wound that is worth points is untreated, which is cause for a Consciousness Test."""
        return any(self.rules.wound(each.level).points and not each.treated for each in self.play.wounds)

    @property
    def helpless(self) -> str:
        if self.play.dead or self.play.knocked_out is not None:
            return "Dead" if self.play.dead else "Knocked out"
        return super().helpless

    @property
    def fate(self) -> Fate:
        if self.play.dead or any(each.level == "mortal" for each in self.play.wounds):
            return "dead" if self.play.dead else "dying"
        return "" if self.play.knocked_out is None else "knocked-out"

    @property
    def wound_modifiers(self) -> list[Term]:
        worst = self.worst_wound
        return [Term(worst.name, worst.penalty)] if worst and worst.penalty else []

    @property
    def ailments(self) -> list[Term]:
        return super().ailments + self.wound_modifiers

    @property
    def tests_due(self) -> list[Test]:
        waiting: list[Test] = ["death" for each in self.play.wounds if each.untested]
        if self.play.reeling and self.may_test("consciousness"):
            waiting.append("consciousness")
        return [] if self.play.dead else waiting

    def may_test(self, test: Test) -> bool:
        """A table that counts its own rounds may make a Consciousness Test whenever there is cause."""
        play = self.play
        if test == "death":
            return not play.dead and any(each.untested for each in play.wounds)
        return not play.dead and play.knocked_out is None and self.bleeding

    def visible_wounds(self) -> tuple[VisibleWound, ...]:
        held = () if self.play.dead else with_refs(self.play.wounds)
        return tuple(VisibleWound(ref, each.level, methods_for(self.rules, each)) for ref, each in held)

    def moved_to(self, moment: Moment) -> Self:
        play, shift = self.play, moment.clock - self.play.moment.clock
        wounds = tuple(replace(wound, since=wound.since + shift) for wound in play.wounds)
        knocked_out = None if play.knocked_out is None else play.knocked_out + shift
        return super().moved_to(moment).with_play(wounds=wounds, knocked_out=knocked_out)

    def play_facts(self) -> list[Fact]:
        facts, play = super().play_facts(), self.play
        if play.wounds:
            named = (_described(each, self.rules, play.moment.clock) for each in play.wounds)
            facts.append(Fact("play.wounds", ", ".join(named)))
        if play.dead or play.knocked_out is not None:
            facts.append(Fact("play.down", self.helpless))
        return facts


def obstacle(rules: DeryniRules, wound: Wound, method: Method) -> str:
    """Why it cannot be treated in this way, if it cannot."""
    if method == "healing":
        return ""
    if WOUND_LEVELS.index(wound.level) > WOUND_LEVELS.index(_WORST_SERVED[method]):
        return f"{METHODS[method]} cannot treat a wound worse than {rules.wound(_WORST_SERVED[method]).name}."
    if wound.untested:
        return "Its Death Test comes first."
    return "It has been treated once already." if wound.treated else ""


def methods_for(rules: DeryniRules, wound: Wound) -> tuple[Method, ...]:
    return tuple(each for each in METHODS if not obstacle(rules, wound, each))


def _described(wound: Wound, rules: DeryniRules, clock: int) -> str:
    said = {
        "test due": wound.untested,
        "treated": wound.treated,
        f"for {duration(clock - wound.since)}": clock > wound.since,
    }
    details = ", ".join(text for text, holds in said.items() if holds)
    return rules.wound(wound.level).name + f" ({details})" * bool(details)
