"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

from functools import cached_property
from typing import NamedTuple, get_args

from secondwind.core.text.formatting import number
from secondwind.files import codec
from secondwind.games.vers import dice_rolls, forecast
from secondwind.games.vers.build import ATTRIBUTES, COSTS, Ability, AttributeName, Size, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import BASE
from secondwind.games.vers.conditions import TRACKS, penalty, worst_first
from secondwind.games.vers.facts import derived
from secondwind.games.vers.play import Sustained
from secondwind.games.vers.pool import Pool
from secondwind.ui import games
from secondwind.ui.games.pinned_rolls import Rollable
from secondwind.ui.games.vers.choices import payable
from secondwind.ui.markup import move, show
from secondwind.ui.widgets.cells import cells

_ACTIONS = f"A Simple Action costs {COSTS['simple']} and a Complex one {COSTS['complex']}."
_ROLLS = f"3d6 succeeds at or under {BASE} + attribute + skill. Each penalty lowers that number."


class Sheet(games.Paper[VersCharacter]):
    def __init__(self, character: VersCharacter) -> None:
        super().__init__(character)
        self.reminder = f"{_ACTIONS} {_ROLLS}" if character.grown.ranked else _ACTIONS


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
        elsewhere = "".join(f", {n} {kind}" for kind, n in points.items() if n)
        return f"{pool.available} left{elsewhere}."


class Action:
    def __init__(self, character: VersCharacter, ability: Ability) -> None:
        self.ability, self.price = ability, forecast.price(character, ability)
        self.tap = move("act", ability=codec.write(ability, lean=True), who=[character.id]).or_else("stuck")
        if character.discipline_due and not character.pools_only:
            self.tap = show("discipline", who=[character.id])
        elif ability.track:
            self.tap = show("attack", means=f"ability:{ability.id}", who=[character.id])
        self.rolls = bool(ability.track or character.grown.rolled_with(ability))
        # Whether two quick taps mean two actions. A second roll would hide the first before it could be read.
        self.repeats = ability.size == "simple" and not ability.sustained and not self.rolls


class Tracker(games.Tracker[VersCharacter]):
    def __init__(self, character: VersCharacter) -> None:
        super().__init__(character)
        self.in_full, held = not character.pools_only, character.play.conditions
        unused = () if self.in_full or worst_first(held, "morale") else ("morale",)
        self.tracks = {name: track for name, track in TRACKS.items() if name not in unused}
        self.penalties = {name: penalty(character.play.conditions, name) for name in TRACKS}
        self.breather = move("drop_breather" if character.play.breather else "breather", who=self.who)

    @cached_property
    def gauges(self) -> list[Gauge]:
        returning = forecast.returning(self.character)
        return [Gauge(pool, returning[pool.name]) for pool in self.character.pools]

    @property
    def gauges_in_a_row(self) -> list[Gauge]:
        """Once there are attacks to make room for, Energy is left to those who have a use for it."""
        sheet, energy = self.character.grown, self.character.pool("energy")
        used = (
            sheet.source.name
            or energy.available < energy.ceiling
            or any(each.pool == "energy" for each in sheet.abilities)
        )
        return self.gauges if used or not self.in_full else self.gauges[:1]

    @property
    def numbers(self) -> list[tuple[str, int]]:
        return derived(self.character.grown)

    def plain_actions(self, pool: Pool) -> list[Action]:
        return [Action(self.character, Ability(pool=pool.name, size=size)) for size in get_args(Size)]

    def abilities(self) -> list[Action | Sustained]:
        """Those on the sheet, each giving way to its release while it is held, then whatever else is held."""
        character, held = self.character, self.character.sustained
        by_id = {each.id: each for each in held}
        saved = [
            by_id[each.id] if each.sustained and each.id in by_id else Action(character, each)
            for each in character.grown.abilities
            if character.pool(each.pool).in_use
        ]
        return [*saved, *(each for each in held if not any(each is shown for shown in saved))]

    def sustained_from(self, pool: Pool) -> str:
        return ", ".join(each.name for each in self.character.sustained if each.pool == pool.name)

    def rollable(self, pin: str) -> tuple[str, Rollable] | None:
        """Among the abilities, whose figures are costs, a bare rank would be taken for one."""
        build = self.character.grown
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
        skills = sorted(self.character.grown.skills, key=lambda each: each.id not in first)
        return list(map(self._skill, skills))

    def _attribute(self, name: AttributeName) -> Rollable:
        rank, tap = self.character.grown.rank(name), show("roll-3d6", attribute=name, who=self.who)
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
            if not each.track and (check := dice_rolls.check_for(self.character, each))
        ]
