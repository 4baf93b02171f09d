"""A Fudge character: a build, its growth and a play state, and the traits that follow from them."""

from dataclasses import field
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from secondwind.core.event import Event
from secondwind.core.facts import Fact
from secondwind.core.refusal import Refusal
from secondwind.core.remark import Remark
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, number
from secondwind.fudge.building.build import FudgeBuild
from secondwind.fudge.building.skills import Skills
from secondwind.fudge.building.traits import HeldTrait, Traits
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.fudge_points import FudgePointsPlay, WithFudgePoints
from secondwind.fudge.growth import events, steps, trait_history
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import Gain, Growth
from secondwind.mechanics.growth.character import WithGrowth
from secondwind.mechanics.growth.ledger import Step
from secondwind.mechanics.modifiers import ModifiersPlay, WithModifiers
from secondwind.mechanics.open_rolls import known_open_roll


class FudgePlay(FudgePointsPlay, ModifiersPlay):
    pass


class FudgeCharacter(WithFudgePoints, WithModifiers, WithGrowth, kw_only=True):
    """`traits` and `skills` are as they were built. `grown` has them as they now stand."""

    FROM_THE_SHEET: ClassVar[tuple[str, ...]] = ("traits", "skills", "grown")
    AWARDED = events.Awarded

    build: FudgeBuild = field(default_factory=FudgeBuild)
    growth: Growth = field(default_factory=Growth)
    play: FudgePlay = field(default_factory=FudgePlay)
    rules: FudgeRules

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.build, self.rules)

    @cached_property
    def skills(self) -> Skills:
        return Skills(self.traits)

    @cached_property
    def grown(self) -> Grown:
        return Grown(self.skills, self.growth)

    def next_step(self, trait: str) -> Step:
        return steps.next_step(self.grown, self.title, trait, self.today)

    def traits_to_gain(self) -> dict[str, Entry]:
        return steps.traits_of(self.grown)

    def gain_event(self, gain: Gain, *, taken_back: bool = False) -> Event:
        arcane, ladder = self.grown.is_arcane(gain.kind, gain.trait), self.rules.words
        if taken_back:
            return events.GainTakenBack(gain, arcane, gain.cost, ladder=ladder)
        return events.Gained(gain, arcane, ladder=ladder)

    def require_may_take_back(self, index: int) -> None:
        gone, *later = self.growth.gains[index:]
        if gone.by == "age" and any(each.cost and each.trait == gone.trait for each in later):
            # It would come to stand on a higher level than was paid for.
            raise Refusal(f"{gone.name} has been bought back since. Take that step back first.")

    def roll_to_improve(self, table: Any) -> Event | None:
        return known_open_roll(table, self) if self.play.fudge_points >= self.rules.LUCK.afterwards else None

    def reason_for(self, bent: Remark) -> str:
        return self.build.reasons.get(bent.key, "")

    def held_traits(self) -> dict[str, list[HeldTrait]]:
        """By the id of their list: the Gifts, any supernormal powers, and the Faults."""
        gifts = {f"{kind}s": self.grown.held(kind) for kind in self.rules.GIFT_KINDS}
        return gifts | {"faults": self.traits.faults}

    def sheet_facts(self) -> list[Fact]:
        grown, traits, word = self.grown, self.traits, self.rules.word
        held = [(list_id, each) for list_id, of_list in self.held_traits().items() for each in of_list]
        groups, purchases = self.skills.groups_with_defaults, self.build.purchases
        return [
            *(Fact(f"attributes:{attribute.name}", word(level)) for attribute, level in grown.attributes),
            *(Fact(f"skills:{each.skill.name}", word(each.level)) for each in grown.learned),
            *(Fact(f"defaults:{group.name}", word(group.default)) for group in groups),
            *(
                Fact(f"{section}:{each.name}", f"({count(each.levels, 'level')})" * (each.levels > 1))
                for section, each in held
            ),
            *(Fact(f"points:{traits.title_of(each)}", f"{each.points} {each.method}") for each in purchases),
        ]

    def growth_facts(self) -> list[Fact]:
        growth, histories = self.growth, trait_history.histories(self.grown)
        points = [Fact("growth.points", number(growth.points))]
        return [
            *(points if growth.awards or growth.earned or growth.points else ()),
            *(Fact(f"growth:{each.entry.name}", f"({each.story})") for each in histories),
        ]

    def growth_reminders(self) -> list[Remark]:
        return [*super().growth_reminders(), *trait_history.reminders(self.grown)]


F = TypeVar("F", bound=FudgeCharacter)
