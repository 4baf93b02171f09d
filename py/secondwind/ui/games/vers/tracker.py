"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

from functools import cached_property
from typing import NamedTuple, get_args

from secondwind.core.text.formatting import number
from secondwind.files import codec
from secondwind.games.vers import dice_rolls, forecast
from secondwind.games.vers.build import ATTRIBUTES, Ability, AttributeName, Size, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import TRACKS, penalty
from secondwind.games.vers.play import Sustained
from secondwind.games.vers.pool import Pool
from secondwind.ui import games
from secondwind.ui.games.pinned_rolls import PinnedRolls, Rollable
from secondwind.ui.games.vers.choices import payable
from secondwind.ui.markup import Control, move, show
from secondwind.ui.widgets.cells import cells


class Gauge(NamedTuple):
    pool: Pool
    returning: int

    @property
    def spent(self) -> int:
        return self.pool.ceiling - self.pool.available

    @property
    def cells(self) -> list[str]:
        """Crossed out from the left, as on paper. Pushed points lie beyond the pool and its ceiling."""
        pool, returning = self
        return cells(
            spent=self.spent - returning,
            returning=returning,
            available=pool.available,
            reserved=pool.size - pool.ceiling,
            lost=pool.lost,
            pushed=pool.state.pushed,
        )

    @property
    def why_nothing_returns(self) -> str:
        pool = self.pool
        if not pool.size:
            return "No points to regain"
        if pool.cut_off:
            return "Source out of reach: nothing comes back"
        if pool.available < pool.ceiling:
            return "Nothing back this Turn"
        return "Full" if pool.available == pool.size else "Nothing more can come back"

    @property
    def standing(self) -> str:
        """Where the pool's points are, in words."""
        pool = self.pool
        points = {
            "spent": self.spent,
            "reserved": pool.size - pool.ceiling,
            "lost to Focus": pool.lost,
            "more from a Push": pool.state.pushed,
        }
        return (
            ", ".join([f"{pool.available} left", *(f"{n} {kind}" for kind, n in points.items() if n)]) + "."
        )


class Action(NamedTuple):
    """`repeats` says whether two quick taps on it mean two actions."""

    ability: Ability
    price: int
    tap: Control
    repeats: bool
    rolls: bool


class Tracker(games.Tracker[VersCharacter]):
    def __init__(self, character: VersCharacter) -> None:
        super().__init__(character)
        self.tracks, self.penalties = (
            TRACKS,
            {name: penalty(character.play.conditions, name) for name in TRACKS},
        )
        self.breather = move("drop_breather" if character.play.breather else "breather", who=self.who)

    @cached_property
    def gauges(self) -> list[Gauge]:
        returning = forecast.returning(self.character)
        return [Gauge(pool, returning[pool.name]) for pool in self.character.pools]

    def plain_actions(self, pool: Pool) -> list[Action]:
        return [self._action(Ability(pool=pool.name, size=size)) for size in get_args(Size)]

    def abilities(self) -> list[Action | Sustained]:
        """Those on the sheet, each giving way to its release while it is held, then whatever else is held."""
        character, held = self.character, self.character.sustained
        by_id = {each.id: each for each in held}
        saved = [
            by_id[each.id] if each.sustained and each.id in by_id else self._action(each)
            for each in character.build.abilities
            if character.pool(each.pool).in_use
        ]
        return [*saved, *(each for each in held if not any(each is shown for shown in saved))]

    def sustained_from(self, pool: Pool) -> str:
        return ", ".join(each.name for each in self.character.sustained if each.pool == pool.name)

    @cached_property
    def pinned_rolls(self) -> PinnedRolls:
        return PinnedRolls(self.character, self._rollable)

    def _rollable(self, pin: str) -> tuple[str, Rollable] | None:
        """Among the abilities, whose figures are costs, a bare rank would be taken for one."""
        build = self.character.build
        if attribute := next((each for each in ATTRIBUTES if pin == f"attribute:{each}"), None):
            roll = self._attribute(attribute)
        elif skill := build.skill(pin):
            pin, roll = skill.id, self._skill(skill)
        else:
            return None
        return pin, roll._replace(figure=f"rank {roll.figure}", note="")

    def attributes(self) -> list[Rollable]:
        return list(map(self._attribute, ATTRIBUTES))

    def skills(self, *, pinned_first: bool = False) -> list[Rollable]:
        first = self.pinned_rolls.rolls if pinned_first else {}
        return list(
            map(self._skill, sorted(self.character.build.skills, key=lambda each: each.id not in first))
        )

    def _attribute(self, name: AttributeName) -> Rollable:
        rank, tap = self.character.build.rank(name), show("roll-3d6", attribute=name, who=self.who)
        return Rollable(name.title(), number(rank), tap)

    def _skill(self, skill: Skill) -> Rollable:
        tap = show("roll-3d6", skill=skill.id, who=self.who)
        return Rollable(skill.title, number(skill.rank), tap, skill.attribute.title())

    def rolled_abilities(self) -> list[Rollable]:
        """Their own buttons use the app's dice. These show the odds first, and take real dice."""
        return [
            Rollable(
                each.title, f"{number(check.target)} or less", show("roll-3d6", paying=key, who=self.who)
            )
            for key, each in payable(self.character).items()
            if (check := dice_rolls.check_for(self.character, each))
        ]

    def _action(self, ability: Ability) -> Action:
        tap = move("act", ability=codec.write(ability, lean=True), who=self.who).or_else("stuck")
        # A second roll would hide the first before it could be read.
        rolls = bool(self.character.build.rolled_with(ability))
        repeats = ability.size == "simple" and not ability.sustained and not rolls
        return Action(ability, forecast.price(self.character, ability), tap, repeats, rolls)
