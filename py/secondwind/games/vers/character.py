"""A VERS character: a build and a play state, with all that follows from them."""

import re
from dataclasses import field, replace
from typing import ClassVar, Self

from secondwind.core.character import FIT, Character
from secondwind.core.event import GROWTH, Event, event
from secondwind.core.facts import Fact
from secondwind.core.moment import Moment
from secondwind.core.record import Name
from secondwind.core.remark import Remark
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing, number, signed
from secondwind.games.vers.build import ATTRIBUTES, COSTS, POOL_ATTRIBUTES, POOLS, Ability, Build, PoolName
from secondwind.games.vers.conditions import CONDITIONS, TRACKS, ConditionName, penalty
from secondwind.games.vers.play import PoolState, Sustained, VersPlay
from secondwind.games.vers.pool import Pool
from secondwind.games.vers.rules import VersRules


@event("rank-changed", GROWTH, public=True)
class RankChanged(Event):
    FOR_PLAYERS: ClassVar = {"trait": None}

    trait: Name
    before: int
    after: int

    def sentence(self) -> str:
        return f"{self.trait}: from rank {number(self.before)} to {number(self.after)}"


class VersCharacter(Character, kw_only=True):
    ROUND_NAME = "Turn"
    DECLARES_FIGHTS = False

    build: Build = field(default_factory=Build)
    play: VersPlay = field(default_factory=VersPlay)
    rules: VersRules = field(default_factory=VersRules)

    def pool(self, name: PoolName) -> Pool:
        return Pool(name, self.build, self.play, self.rules.options)

    @property
    def pools(self) -> list[Pool]:
        """Those that the campaign uses."""
        return [pool for pool in map(self.pool, POOLS) if pool.in_use]

    @property
    def sustained(self) -> list[Sustained]:
        """Each under the name that its ability has on the sheet."""
        titles = {each.id: each.title for each in self.build.abilities}
        return [replace(held, name=titles.get(held.id, held.name)) for held in self.play.sustained]

    def sustains(self, ability: Ability) -> bool:
        return any(held.id == ability.id for held in self.play.sustained)

    @property
    def yet_to_act(self) -> bool:
        """A Breather uses up the Turn. A roll alone is not an action: it may be a defence."""
        return not (self.play.acted or self.play.breather)

    @property
    def round(self) -> int:
        """Nothing declares a fight. The first action begins one, and its end puts the Turn back to 1."""
        turn = self.play.moment.turn
        return 0 if turn == 1 and self.yet_to_act else turn

    def fits_round(self, round: int) -> bool:
        """Always: the moment already holds the Turn, and whoever acts first begins the fight."""
        return True

    def gains_since(self, earlier: Self) -> list[Event]:
        """A skill that is not on the sheet has rank 0."""
        before, after = earlier._ranks(), self._ranks()
        return [
            RankChanged(name, old, new)
            for key, (name, _) in (before | after).items()
            if (old := before.get(key, ("", 0))[1]) != (new := after.get(key, ("", 0))[1])
        ]

    def _ranks(self) -> dict[str, tuple[str, int]]:
        ranks = {f"attribute:{name}": (name.title(), self.build.rank(name)) for name in ATTRIBUTES}
        return ranks | {f"skill:{each.id}": (each.title, each.rank) for each in self.build.skills}

    @property
    def penalty(self) -> int:
        return sum(penalty(self.play.conditions, track) for track in TRACKS)

    @property
    def tagline(self) -> str:
        return f"Stamina {number(self.build.stamina)}, Resolve {number(self.build.resolve)}"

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
        worst = ", ".join(named) or FIT
        return f"{worst} {signed(self.penalty)}" if self.penalty else worst

    @property
    def visible_status(self) -> str:
        """Without its penalty, or how many times a condition is held."""
        conditions = self.status.removesuffix(f" {signed(self.penalty)}")
        return re.sub(r" \N{MULTIPLICATION SIGN}\d+", "", conditions)

    def public_names(self) -> set[str]:
        return {each.title for each in self.build.abilities}

    @property
    def fit(self) -> bool:
        return not any(self.play.conditions.values())

    @staticmethod
    def time_at(moment: Moment) -> str:
        return f"Turn {moment.turn}"

    def with_condition(self, name: ConditionName, more: int) -> Self:
        held = {**self.play.conditions, name: self.play.conditions.get(name, 0) + more}
        return self.with_play(conditions={each: times for each, times in held.items() if times})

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
        found = []
        if empty := [pool.title for pool in self.pools if not pool.whole]:
            text = f"No {listing(empty)} points at all, as for an average person: every action needs a Push."
            found.append(Remark("empty-pool", text, "character"))
        dearest = COSTS["complex"]
        if tight := [pool.title for pool in self.pools if (pool.turn_limit or dearest) < dearest]:
            text = f"A Complex Action ({dearest}) never fits the Turn limit for {listing(tight)}."
            found.append(Remark("complex-never-fits", text, "character"))
        return found

    def background_facts(self) -> list[Fact]:
        return [Fact("story.story", self.build.story)] if self.build.story.strip() else []

    def sheet_facts(self) -> list[Fact]:
        """An attribute of 0 is left out, so a sheet that was approved without it stays approved."""
        build, source = self.build, self.build.source
        facts = [
            Fact(f"attributes.{name}", number(build.rank(name)))
            for name in ATTRIBUTES
            if build.rank(name) or name in POOL_ATTRIBUTES
        ]
        facts += [Fact(f"skills:{each.title}", each.rating) for each in build.skills]
        facts += [Fact(f"pools.{pool.name}", str(pool.whole)) for pool in self.pools]
        details = {
            "name": source.name,
            "bonus": signed(source.bonus) if source.bonus else "",
            "replenishes": source.replenishes,
        }
        facts += [Fact(f"source.{key}", text) for key, text in details.items() if text]
        abilities = (Fact(f"abilities:{each.title}", f"({self.described(each)})") for each in build.abilities)
        return [*facts, *abilities]

    def described(self, ability: Ability) -> str:
        kinds = [ability.size, "sustained" if ability.sustained else "instant", ability.aspect]
        words = [kind.title() for kind in kinds if kind != "none"]
        words.append(f"{ability.cost} {ability.pool.title()}")
        if names := self.build.rolled_with(ability):
            words.append(f"rolls {' + '.join(names)}")
        return ", ".join(words)

    def play_facts(self) -> list[Fact]:
        held = self.play.conditions
        return [
            *(Fact(f"play.{pool.name}", f"{pool.available} of {pool.size}") for pool in self.pools),
            *(Fact(f"sustaining:{each.name}", f"({each.cost} reserved)") for each in self.sustained),
            *(Fact(f"conditions.{name}", f"x{held[name]}") for name in CONDITIONS if held.get(name)),
        ]


VersTable = Table[VersCharacter]
