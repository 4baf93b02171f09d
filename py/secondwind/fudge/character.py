"""A Fudge character: a build, its growth and a play state, and the traits that follow from them."""

from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from secondwind.core.event import Event
from secondwind.core.facts import Fact
from secondwind.core.remark import Remark
from secondwind.core.text.formatting import count, number
from secondwind.fudge.building.build import FudgeBuild
from secondwind.fudge.building.skills import Skills
from secondwind.fudge.building.traits import Traits
from secondwind.fudge.content import FudgeRules
from secondwind.fudge.fudge_points import AFTERWARDS, FudgePointsPlay, WithFudgePoints
from secondwind.fudge.growth import events, trait_history
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import Growth
from secondwind.fudge.improve_roll import known_open_roll
from secondwind.mechanics.modifiers import ModifiersPlay, WithModifiers


class FudgePlay(FudgePointsPlay, ModifiersPlay):
    pass


class FudgeCharacter(WithFudgePoints, WithModifiers, kw_only=True):
    """`traits` and `skills` are as they were built. `grown` has them as they now stand."""

    # The cached properties that no change of play can alter.
    FROM_THE_SHEET: ClassVar[tuple[str, ...]] = ("traits", "skills", "grown")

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

    def copy_with(self, **changes: Any) -> Self:
        """A copy that has the same sheet keeps what was worked out from it."""
        after, known = super().copy_with(**changes), vars(self)
        if changes.keys() <= {"play", "history", "kit"}:
            vars(after).update({name: known[name] for name in self.FROM_THE_SHEET if name in known})
        return after

    def with_growth(self, **changes: Any) -> Self:
        return replace(self, growth=replace(self.growth, **changes))

    def as_built(self) -> Self:
        no_gains = type(self.growth)(awards=self.growth.awards)
        return self if self.growth == no_gains else replace(self, growth=no_gains)

    def gains_since(self, earlier: Self) -> list[Event]:
        return [] if self.growth is earlier.growth else list(events.between(earlier.grown, self.grown))

    def roll_to_improve(self, table: Any) -> Event | None:
        return known_open_roll(table, self) if self.play.fudge_points >= AFTERWARDS else None

    def reason_for(self, bent: Remark) -> str:
        return self.build.reasons.get(bent.key, "")

    def sheet_facts(self) -> list[Fact]:
        grown, traits = self.grown, self.traits
        held = [*(("gifts", each) for each in grown.gifts), *(("faults", each) for each in traits.faults)]
        groups, purchases = self.skills.groups_with_defaults, self.build.purchases
        return [
            *(Fact(f"attributes:{attribute.name}", str(level)) for attribute, level in grown.attributes),
            *(Fact(f"skills:{each.skill.name}", str(each.level)) for each in grown.learned),
            *(Fact(f"defaults:{group.name}", str(group.default)) for group in groups),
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
        return list(trait_history.reminders(self.grown))


F = TypeVar("F", bound=FudgeCharacter)
