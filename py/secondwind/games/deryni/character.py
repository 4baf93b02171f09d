"""A Deryni character: a build, its growth and a play state, with all that follows from them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, cast

from secondwind.core.character import Character, Fate
from secondwind.core.event import Event, MarksDropped, MarksReturned
from secondwind.core.facts import Fact
from secondwind.core.ledger import Change, made_by
from secondwind.core.moment import Moment
from secondwind.core.remark import Remark
from secondwind.core.rule_set import RuleSet
from secondwind.core.text.formatting import day_hour_minute, game_time, signed
from secondwind.fudge.check import Term
from secondwind.games.deryni import facts
from secondwind.games.deryni.building import bent
from secondwind.games.deryni.building.build import Build
from secondwind.games.deryni.building.excerpt import excerpt
from secondwind.games.deryni.building.skills import Skills
from secondwind.games.deryni.building.traits import Traits
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, WoundRow
from secondwind.games.deryni.catalogue.entries import POWER, DeryniRules, find
from secondwind.games.deryni.fighting.equipment import Equipment
from secondwind.games.deryni.fighting.state import Combat
from secondwind.games.deryni.growth import lineage, news
from secondwind.games.deryni.growth.grown import Grown
from secondwind.games.deryni.growth.state import Growth
from secondwind.games.deryni.play.state import Condition, DeryniPlay

POWER_POINTS_PER_LEVEL = 2
_FROM_THE_BUILD = ("traits", "skills", "grown", "equipment", "_bent_rules")
_NO_DROPOUT = {"dropout": False, "dropped_out": 0}
_CLEAN_SLATE = {"minutes_out": None, "spare_rest": 0, "slept": 0, "noted": False, "before_note": None}


@dataclass(frozen=True, kw_only=True)
class DeryniCharacter(Character):
    """`traits` and `skills` are as they were built. `grown` has them as they now stand."""

    build: Build = field(default_factory=Build)
    growth: Growth = field(default_factory=Growth)
    play: DeryniPlay = field(default_factory=DeryniPlay)
    rules: DeryniRules = field(default_factory=DeryniRules)

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.build, self.rules)

    @cached_property
    def skills(self) -> Skills:
        return Skills(self.traits)

    @cached_property
    def grown(self) -> Grown:
        return Grown(self.skills, self.growth)

    @cached_property
    def equipment(self) -> Equipment:
        return Equipment(self.grown)

    def growing(self, **changes: Any) -> Self:
        return replace(self, growth=replace(self.growth, **changes))

    @property
    def today(self) -> int:
        return day_hour_minute(self.play.moment.clock)[0]

    @property
    def round(self) -> int:
        return self.play.combat.round if self.play.combat else 0

    def but(self, **changes: Any) -> Self:
        """What was worked out from the sheet is handed on, if that stays as it is."""
        after, known = super().but(**changes), vars(self)
        if changes.keys() <= {"play", "history", "kit"}:
            vars(after).update({name: known[name] for name in _FROM_THE_BUILD if name in known})
        return after

    def in_combat(self, **changes: Any) -> Self:
        assert self.play.combat
        return self.playing(combat=replace(self.play.combat, **changes))

    def having_gone(self) -> Self:
        """Outside a combat there are no goes."""
        return self.in_combat(gone=True) if self.play.combat else self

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
    def worst_wound(self) -> WoundRow | None:
        levels = [each.level for each in self.play.wounds]
        return self.rules.wound(max(levels, key=WOUND_LEVELS.index)) if levels else None

    @property
    def bleeding(self) -> bool:
        """A wound that is worth points is untreated, which is cause for a Consciousness Test."""
        return any(self.rules.wound(each.level).points and not each.treated for each in self.play.wounds)

    @property
    def dying(self) -> bool:
        return not self.play.dead and any(each.level == "mortal" for each in self.play.wounds)

    @property
    def helpless(self) -> str:
        """Why the character can neither act nor defend, or ""."""
        play = self.play
        if play.dead or play.knocked_out is not None:
            return "Dead" if play.dead else "Knocked out"
        return "" if play.awake else "Passed out"

    @property
    def fate(self) -> Fate:
        if self.play.dead or self.dying:
            return "dead" if self.play.dead else "dying"
        return "" if self.play.knocked_out is None else "knocked-out"

    @cached_property
    def down(self) -> bool:
        """Out of the order of a fight. The dying may still be made to act."""
        return bool(self.helpless) or self.dying

    @property
    def fatigue_modifiers(self) -> list[Term]:
        condition = self.condition
        return [Term(condition.title, condition.penalty)] if condition.penalty else []

    @property
    def wound_modifiers(self) -> list[Term]:
        worst = self.worst_wound
        return [Term(worst.name, worst.penalty)] if worst and worst.penalty else []

    @property
    def own_modifiers(self) -> list[Term]:
        return [Term(each.title, each.value) for each in self.play.counted_modifiers]

    @property
    def roll_modifiers(self) -> list[Term]:
        """Everything that counts in a roll, by name."""
        return self.fatigue_modifiers + self.wound_modifiers + self.own_modifiers

    @property
    def penalty(self) -> int:
        """On every roll. Above 0 if helpful modifiers outweigh the rest."""
        return sum(each.value for each in self.roll_modifiers)

    @property
    def affected_by(self) -> str:
        return ", ".join(dict.fromkeys(each.name for each in self.roll_modifiers))

    @property
    def about_to_drop(self) -> bool:
        """Exhausted but still awake, and so due to pass out or make a check."""
        return self.condition is Condition.EXHAUSTED and self.play.awake and not self.play.dead

    @property
    def tagline(self) -> str:
        blood = self.traits.blood.name + (" Deryni" if self.power_pool else "")
        return blood if self.build.age is None else f"{blood}, {self.grown.age}"

    @property
    def status(self) -> str:
        if self.dying:
            return f"Dying, {self.helpless.lower()}" if self.helpless else f"Dying {signed(self.penalty)}"
        terms = self.roll_modifiers
        if self.helpless or not terms:
            return self.helpless or self.condition.title
        if len(terms) == 1 and not self.play.counted_modifiers:
            return f"{self.affected_by} {signed(self.penalty)}"
        return f"{signed(self.penalty)} ({self.affected_by})"

    @property
    def fit(self) -> bool:
        return not self.down and all(each.value > 0 for each in self.roll_modifiers)

    @property
    def fatigue_status(self) -> str:
        if not self.play.awake:
            return "Passed out"
        penalty = self.condition.penalty
        return f"{self.condition.title} {signed(penalty)}" if penalty else self.condition.title

    @staticmethod
    def time_at(moment: Moment) -> str:
        return game_time(moment.clock)

    def marking(self, stamina: int, power: int) -> Self:
        """With so much marked, as far as it fits. Once nothing is, the slate is clean and a sleeper wakes."""
        stamina, power = min(stamina, self.stamina_boxes), min(power, self.power_pool)
        changes: dict[str, Any] = {"stamina_marked": stamina, "power_marked": power}
        if stamina < self.stamina_boxes:
            changes |= _NO_DROPOUT | {"stamina_over": 0}
        if power < self.power_pool:
            changes["power_over"] = 0
        return self.playing(**(changes if stamina or power else changes | _CLEAN_SLATE))

    def regaining(self, stamina: int, power: int) -> Self:
        """With up to so many points back. From then on, the newest note's cause is past correcting."""
        play = self.play
        after = self.marking(max(0, play.stamina_marked - stamina), max(0, play.power_marked - power))
        after = after.playing(power_over=max(0, after.play.power_over - power))
        return after.playing(before_note=None) if after.play.marked < play.marked else after

    def refreshed(self) -> Self:
        return self.marking(0, 0).playing(power_over=0)

    def roused(self) -> Self:
        """Up and doing, which breaks a sleep, or a dropout's lying still."""
        return self.playing(slept=0, **_NO_DROPOUT)

    def with_rules(self, rules: RuleSet) -> Self:
        """Power outlasts a move to rules that never had the character's blood."""
        after, power = replace(self, rules=cast("DeryniRules", rules)), self.traits.power
        if (
            power is not None
            and after.traits.power is None
            and not find(after.rules.bloods, self.build.blood)
        ):
            after = replace(
                after, build=replace(self.build, attributes={**self.build.attributes, POWER: power})
            )
        return after.fitted_to_sheet()

    def fitted_to_sheet(self) -> Self:
        """Marks that no longer fit are remembered, so that lowering a pool and raising it is no rest."""
        play = self.play
        stamina, power = play.stamina_marked + play.stamina_over, play.power_marked + play.power_over
        fitting = min(stamina, self.stamina_boxes), min(power, self.power_pool)
        if fitting == (play.stamina_marked, play.power_marked):
            return self
        after = self.marking(*fitting).playing(
            stamina_over=stamina - fitting[0],
            power_over=power - fitting[1],
            noted=play.noted,
            before_note=play.before_note,
        )
        more = after.play.marked - play.marked
        return after.logged(MarksReturned(more) if more > 0 else MarksDropped(-more)) if more else after

    def entered(self, before: Self, move: str) -> Self:
        old, new, after = before.play, self.play, self
        if new.modifiers is not old.modifiers:
            after = after.playing(modifiers=made_by(move, old.modifiers, new.modifiers))
        if new.wounds is not old.wounds:
            after = after.playing(wounds=made_by(move, old.wounds, new.wounds))
        if points := new.fudge_points - old.fudge_points:
            after = after.playing(fudge_changes=(*new.fudge_changes, Change(points, move=move)))
        if points := new.item_points - old.item_points:
            after = after.playing(item_changes=(*new.item_changes, Change(points, move=move)))
        if self.growth is before.growth:
            return after
        return after.growing(
            awards=made_by(move, before.growth.awards, self.growth.awards),
            gains=made_by(move, before.growth.gains, self.growth.gains),
            birthdays=made_by(move, before.growth.birthdays, self.growth.birthdays),
        )

    def in_the_round_of(self, other: Self) -> Self:
        mine, theirs = self.play.combat, other.play.combat
        if mine == theirs or (mine and mine.queued and not theirs):
            return self
        if not theirs:
            return self.playing(combat=None)
        own = mine or Combat()
        luck = own if own.round == theirs.round else theirs
        owing = replace(theirs, physical=own.physical, magic=own.magic)
        return self.playing(combat=replace(owing, fudge_spent=luck.fudge_spent, charmed=luck.charmed))

    def moved_to(self, moment: Moment) -> Self:
        shift = moment.clock - self.play.moment.clock
        play = self.play
        return self.playing(
            moment=moment,
            long_term=tuple(replace(note, at=note.at + shift) for note in play.long_term),
            wounds=tuple(replace(wound, since=wound.since + shift) for wound in play.wounds),
            knocked_out=None if play.knocked_out is None else play.knocked_out + shift,
        )

    @cached_property
    def _bent_rules(self) -> list[Remark]:
        return [] if self.npc else bent.bent_rules(self.skills)

    def bent_rules(self) -> list[Remark]:
        return list(self._bent_rules)

    def reminders(self) -> list[Remark]:
        return [] if self.npc else list(bent.reminders(self.name, self.traits))

    def reason_for(self, bent: Remark) -> str:
        return self.build.reasons.get(bent.key, "")

    def background_facts(self) -> list[Fact]:
        return list(facts.background(self.grown))

    def sheet_facts(self) -> list[Fact]:
        return list(facts.sheet(self.grown))

    def growth_facts(self) -> list[Fact]:
        return list(facts.growth(self.grown))

    def growth_reminders(self) -> list[Remark]:
        return list(lineage.reminders(self.grown))

    def as_built(self) -> Self:
        return replace(self, growth=Growth()) if self.growth.gains or self.growth.birthdays else self

    def gains_since(self, earlier: Self) -> list[Event]:
        return [] if self.growth is earlier.growth else list(news.between(earlier.grown, self.grown))

    def play_facts(self) -> list[Fact]:
        return [
            *facts.play(self.play, self.fatigue_status, self.stamina_boxes, self.power_pool),
            *facts.wounds(self.play, self.rules),
            *facts.arms(self.equipment),
        ]

    def excerpt(self) -> DeryniRules:
        return excerpt(self.grown)
