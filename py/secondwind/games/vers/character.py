"""A VERS character: a build and a play state, with all that follows from them."""

import re
from collections.abc import Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from secondwind.core.budget import Budget
from secondwind.core.character import FIT, Fate
from secondwind.core.event import GROWTH, Event, event
from secondwind.core.facts import Fact
from secondwind.core.moment import Moment
from secondwind.core.record import Name
from secondwind.core.remark import Remark
from secondwind.core.rule_set import Entry
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing, number, signed
from secondwind.games.vers import budgets, facts
from secondwind.games.vers.build import (
    ATTRIBUTES,
    COSTS,
    POOLS,
    WORDS,
    Ability,
    Build,
    PoolName,
    Skill,
)
from secondwind.games.vers.conditions import CONDITIONS, TRACKS, WORST_LEVEL, ConditionName, penalty
from secondwind.games.vers.content import Armour, Weapon
from secondwind.games.vers.growth import (
    Awarded,
    Gain,
    Gained,
    GainTakenBack,
    Growth,
    grown,
    next_step,
    traits_of,
)
from secondwind.games.vers.play import PoolState, Sustained, VersPlay
from secondwind.games.vers.pool import Pool
from secondwind.games.vers.rules import VersRules
from secondwind.mechanics.growth.character import WithGrowth
from secondwind.mechanics.growth.ledger import Step
from secondwind.mechanics.open_rolls import known_open_roll


@event("rank-changed", GROWTH, public=True)
class RankChanged(Event):
    FOR_PLAYERS: ClassVar = {"trait": None}

    trait: Name
    before: int
    after: int

    def sentence(self) -> str:
        return f"{self.trait}: from rank {number(self.before)} to {number(self.after)}"


class VersCharacter(WithGrowth, kw_only=True):
    ROUND_NAME = "Turn"
    DECLARES_FIGHTS = False
    AWARDED = Awarded
    FROM_THE_SHEET = ("grown", "_bent_rules")

    build: Build = field(default_factory=Build)
    growth: Growth = field(default_factory=Growth)
    play: VersPlay = field(default_factory=VersPlay)
    rules: VersRules = field(default_factory=VersRules)

    @cached_property
    def grown(self) -> Build:
        return grown(self.build, self.growth.gains, self.rules)

    @property
    def power_level(self) -> int | None:
        """An NPC follows no budget, and has no Momentum."""
        return None if self.npc else self.rules.options.power_level

    @property
    def pools_only(self) -> bool:
        """Its player has asked for nothing but Fatigue and Energy."""
        return not (self.rules.options.power_level is not None or self.grown.ranked or self.growth.awards)

    @property
    def weapons(self) -> list[Weapon]:
        return list(filter(None, map(self.rules.weapon, self.build.weapons)))

    @property
    def armour(self) -> list[Armour]:
        return list(filter(None, map(self.rules.armour_called, self.build.armour)))

    def skill(self, key: str) -> Skill | None:
        """A skill of the player's own counts as the listed one of the same name."""
        entry = self.rules.skill(key)
        return self.grown.skill(key) or (self.grown.skill(entry.name) if entry else None)

    @property
    def momentum_size(self) -> int:
        return 2 * (self.power_level or 0)

    @property
    def momentum(self) -> int:
        return max(0, self.momentum_size - self.play.momentum_spent)

    def pool(self, name: PoolName) -> Pool:
        return Pool(name, self.grown, self.play, self.rules.options)

    @property
    def pools(self) -> list[Pool]:
        """Those that the campaign uses."""
        return [pool for pool in map(self.pool, POOLS) if pool.in_use]

    @property
    def sustained(self) -> list[Sustained]:
        """Each under the name that its ability has on the sheet."""
        titles = {each.id: each.title for each in self.grown.abilities}
        return [replace(held, name=titles.get(held.id, held.name)) for held in self.play.sustained]

    def sustains(self, ability: Ability) -> bool:
        return any(held.id == ability.id for held in self.play.sustained)

    @property
    def yet_to_act(self) -> bool:
        """A Breather uses up the Turn. A roll alone is not an action: it may be a defence."""
        return not (self.play.acted or self.play.breather or self.play.out)

    @property
    def round(self) -> int:
        """Nothing declares a fight. The first action begins one, and its end puts the Turn back to 1."""
        turn = self.play.moment.turn
        return 0 if turn == 1 and not (self.play.acted or self.play.breather or self.play.attacked) else turn

    def fits_round(self, round: int) -> bool:
        """Always: the moment already holds the Turn, and whoever acts first begins the fight."""
        return True

    @property
    def opponent(self) -> str:
        return self.play.facing

    @property
    def worst_level_held(self) -> str:
        """The name of a level-4 condition that is held, if any."""
        worst = (track[WORST_LEVEL - 1] for track in TRACKS.values())
        return next((each.title for each in worst if self.play.conditions.get(each.name)), "")

    @property
    def discipline_due(self) -> bool:
        return bool(self.worst_level_held) and not (self.play.out or self.play.discipline)

    def past_discipline(self, ability: Ability) -> bool:
        """A Discipline roll that is passed allows one Simple Action."""
        return self.play.discipline == "used" or (
            self.play.discipline == "passed" and ability.size != "simple"
        )

    def extra_actions(self, ability: Ability) -> int:
        """With Fatigue off, how many actions past what a Turn holds this one would be."""
        fits = self.play.actions + COSTS[ability.size] <= COSTS["complex"]
        free = fits or ability.aspect == "trivial" or self.pool("fatigue").in_use
        return 0 if free else self.play.extra_actions + 1

    @property
    def helpless(self) -> str:
        return "Out" * self.play.out

    @property
    def fate(self) -> Fate:
        return "knocked-out" if self.play.out else ""

    def roll_to_improve(self, table: Any) -> Event | None:
        return known_open_roll(table, self)

    def gains_since(self, earlier: Self) -> list[Event]:
        """With no Power Level, a player may well grow by changing the build. A skill not on it has rank 0."""
        if self.power_level is not None or self.build is earlier.build:
            return super().gains_since(earlier)
        before, after = earlier._ranks(), self._ranks()
        return super().gains_since(earlier) + [
            RankChanged(name, old, new)
            for key, (name, _) in (before | after).items()
            if (old := before.get(key, ("", 0))[1]) != (new := after.get(key, ("", 0))[1])
        ]

    def _ranks(self) -> dict[str, tuple[str, int]]:
        ranks = {f"attribute:{name}": (name.title(), self.build.rank(name)) for name in ATTRIBUTES}
        return ranks | {f"skill:{each.id}": (each.title, each.rank) for each in self.build.skills}

    @property
    def takes_awards(self) -> bool:
        return not self.pools_only

    def next_step(self, trait: str) -> Step:
        return next_step(self.grown, self.rules, trait)

    def traits_to_gain(self) -> dict[str, Entry]:
        return traits_of(self.grown, self.rules)

    def gain_event(self, gain: Gain, *, taken_back: bool = False) -> Event:
        return GainTakenBack(gain, gain.cost) if taken_back else Gained(gain)

    def other_points(self) -> list[tuple[str, int]]:
        return [("General points left from the build", max(0, each.left)) for each in self.budgets()[-1:]]

    @property
    def points_to_spend(self) -> int:
        return self.growth.points + sum(points for _, points in self.other_points())

    def budgets(self) -> Sequence[Budget]:
        return () if self.power_level is None else budgets.budgets(self.build, self.power_level)

    @cached_property
    def _bent_rules(self) -> list[Remark]:
        level = self.power_level
        return [] if level is None else list(budgets.bent_rules(self.as_built().grown, level))

    def bent_rules(self) -> list[Remark]:
        return list(self._bent_rules)

    def reason_for(self, bent: Remark) -> str:
        return self.build.reasons.get(bent.key, "")

    @property
    def penalty(self) -> int:
        return sum(penalty(self.play.conditions, track) for track in TRACKS)

    @property
    def tagline(self) -> str:
        if self.power_level is not None:
            return f"Power Level {self.power_level}"
        return f"Stamina {number(self.grown.stamina)}, Resolve {number(self.grown.resolve)}"

    @property
    def status(self) -> str:
        """Each track's worst condition, and any other that adds to the penalty."""
        named = []
        for track in TRACKS.values():
            held = [(each, times) for each in track[::-1] if (times := self.play.conditions.get(each.name))]
            named += [
                each.title + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1 and bool(each.penalty))
                for each, times in held
                if each.penalty or each is held[0][0]
            ]
        worst = ", ".join(["Out"] * self.play.out + named) or FIT
        return f"{worst} {signed(self.penalty)}" if self.penalty else worst

    @property
    def visible_status(self) -> str:
        """Without its penalty, or how many times a condition is held."""
        conditions = self.status.removesuffix(f" {signed(self.penalty)}")
        return re.sub(r" \N{MULTIPLICATION SIGN}\d+", "", conditions)

    def public_names(self) -> set[str]:
        return {each.title for each in self.grown.abilities}

    @property
    def fit(self) -> bool:
        return not any(self.play.conditions.values())

    @staticmethod
    def time_at(moment: Moment) -> str:
        return f"Turn {moment.turn}"

    def with_condition(self, name: ConditionName, more: int, *, lethal: bool = False) -> Self:
        """Of two Injuries at one level, a lethal one is the last to go unless it is the one that is named."""
        play = self.play
        held = {**play.conditions, name: play.conditions.get(name, 0) + more}
        deadly = {**play.lethal, name: min(held[name], play.lethal.get(name, 0) + more * lethal)}
        after = self.with_play(
            conditions={each: times for each, times in held.items() if times},
            lethal={each: times for each, times in deadly.items() if times > 0},
        )
        return after if after.worst_level_held else after.with_play(out=False, discipline="")

    def lethal(self, name: ConditionName) -> int:
        """Two devices' changes merge one field at a time, so more may be marked than are held."""
        return min(self.play.lethal.get(name, 0), self.play.conditions.get(name, 0))

    def with_points(self, name: PoolName, available: int, **changes: int) -> Self:
        """With so many points available in a pool, as far as they fit under its ceiling."""
        pool = self.pool(name)
        spent = pool.whole - min(available, pool.ceiling)
        return self.with_play(**{name: replace(pool.state, spent=spent, **changes)})  # type: ignore[arg-type]

    def fitted_to_sheet(self) -> Self:
        """Nothing is refunded when a ceiling falls and rises again, and points over it are spent for good."""
        states: dict[str, PoolState] = {
            pool.name: replace(pool.state, spent=max(pool.state.spent, pool.whole - pool.ceiling))
            for pool in map(self.pool, POOLS)
        }
        return self.with_play(**states)

    def reminders(self) -> list[Remark]:
        unspent = () if self.power_level is None else budgets.reminders(self.build, self.power_level)
        return [*unspent, *self.pool_reminders(), *super().reminders()]

    def pool_reminders(self) -> list[Remark]:
        found, step = [], "character" if self.pools_only else "attributes"
        if empty := [pool.title for pool in self.pools if not pool.whole]:
            text = f"No {listing(empty)} points at all, as for an average person: every action needs a Push."
            found.append(Remark("empty-pool", text, step))
        dearest = COSTS["complex"]
        if tight := [pool.title for pool in self.pools if (pool.turn_limit or dearest) < dearest]:
            text = f"A Complex Action ({dearest}) never fits the Turn limit for {listing(tight)}."
            found.append(Remark("complex-never-fits", text, step))
        return found

    def background_facts(self) -> list[Fact]:
        return [Fact(f"story.{key}", text) for key in WORDS if (text := getattr(self.build, key)).strip()]

    def sheet_facts(self) -> list[Fact]:
        return facts.of_the_sheet(self.grown, self.pools, self.power_level)

    def growth_facts(self) -> list[Fact]:
        points = Fact("growth:Character Points", number(self.points_to_spend))
        return [points] * bool(self.growth.awards or self.growth.gains)

    def described(self, ability: Ability) -> str:
        return facts.described(self.grown, ability)

    def play_facts(self) -> list[Fact]:
        """Arms are facts of play, so that picking up a dagger does not unsettle an approval."""
        play, momentum = self.play, Fact("play.momentum", f"{self.momentum} of {self.momentum_size}")
        arms = {
            "weapons": [each.name for each in self.weapons],
            "armour": [each.name for each in self.armour],
        }
        return [
            *(Fact(f"play.{pool.name}", f"{pool.available} of {pool.size}") for pool in self.pools),
            *[momentum] * bool(self.momentum_size),
            *(Fact(f"play.{key}", ", ".join(names)) for key, names in arms.items() if names),
            *(Fact(f"sustaining:{each.name}", f"({each.cost} reserved)") for each in self.sustained),
            *(
                Fact(
                    f"conditions.{name}",
                    f"x{held}" + f" ({self.lethal(name)} lethal)" * bool(self.lethal(name)),
                )
                for name in CONDITIONS
                if (held := play.conditions.get(name))
            ),
            *(Fact(f"conditions:{each.title}", "(for now)") for each in play.effects),
            *[Fact("conditions.out", "of the fight")] * play.out,
        ]


VersTable = Table[VersCharacter]
