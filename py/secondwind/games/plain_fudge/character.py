"""A plain Fudge character: a Fudge character with a wound track and, if the GM wants it, fatigue."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, Self

from secondwind.core.budget import Budget
from secondwind.core.character import Fate, track
from secondwind.core.entry_refs import with_refs
from secondwind.core.facts import Fact
from secondwind.core.record import Id, Name, Record, Tally
from secondwind.core.remark import Remark
from secondwind.core.table import Table
from secondwind.core.table_view import VisibleWound
from secondwind.core.text.formatting import signed
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.content import Damage
from secondwind.fudge.fatigue.state import Condition, FatigueCombat, FatiguePlay, WithFatigue
from secondwind.fudge.fighting import WithEquipment
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.building import budgets as building
from secondwind.games.plain_fudge.building.build import Build, PlainSkills, PlainTraits, Shield
from secondwind.games.plain_fudge.entries import WoundRow
from secondwind.games.plain_fudge.rules import PlainRules
from secondwind.games.plain_fudge.wound_track import Box, Wound, laid_out
from secondwind.mechanics.modifiers import Term

_WOUNDS = track("wounds")


class TypedFoe(Record):
    """What someone alone has been told of a foe. With no `level`, the GM works out the exchange."""

    level: Level | None = None
    offence: Damage = 0
    defence: Damage = 0
    shield: Shield = 0
    how_many: Tally = 1


class PlainCombat(FatigueCombat):
    initiative: int = 0
    facing: Id = ""
    # Of this fighter's last attack, and its number among all of the combat's.
    weapon: Name = ""
    blow: Tally = 0
    # The foes of this round.
    met: tuple[Id, ...] = ()
    # In alternating turns. After an all-out attack, until the next defence.
    exposed: bool = False
    # In all-out defence for the rest of this round, and whether that costs the next round's go.
    guarding: bool = False
    forfeit: bool = False
    foe: TypedFoe = field(default_factory=TypedFoe)

    def in_round(self, round: int) -> Self:
        return super().in_round(round).copy_with(gone=self.forfeit, met=(), guarding=False, forfeit=False)

    def caught_up(self, round: int) -> Self:
        """An attack at another table is never this one's latest."""
        return super().caught_up(round).copy_with(blow=0)


class PlainPlay(FatiguePlay):
    combat: PlainCombat | None = None
    # Oldest first.
    wounds: tuple[Wound, ...] = field(default=(), metadata=_WOUNDS)
    dead: bool = field(default=False, metadata=_WOUNDS)


class PlainCharacter(WithEquipment, WithFatigue, kw_only=True):
    """While fatigue is off, its marks are kept, and count for nothing."""

    FROM_THE_SHEET = (*WithEquipment.FROM_THE_SHEET, "_bent_rules")

    build: Build = field(default_factory=Build)
    play: PlainPlay = field(default_factory=PlainPlay)
    rules: PlainRules = field(default_factory=PlainRules)

    @cached_property
    def traits(self) -> PlainTraits:
        return PlainTraits(self.build, self.rules)

    @cached_property
    def skills(self) -> PlainSkills:
        return PlainSkills(self.traits)

    def as_new(self) -> Self:
        return self.with_play(fudge_points=0 if self.npc else self.rules.options.fudge_points)

    @property
    def tagline(self) -> str:
        best = self.grown.learned[:1]
        return "".join(f"{self.rules.word(each.level)} {each.skill.name}" for each in best) or "No skills yet"

    @cached_property
    def _bent_rules(self) -> list[Remark]:
        return (
            [] if self.npc else list({each.key: each for each in building.bent_rules(self.skills)}.values())
        )

    def bent_rules(self) -> list[Remark]:
        return list(self._bent_rules)

    def budgets(self) -> Sequence[Budget]:
        return [] if self.npc else list(building.budgets(self.skills).values())

    def reminders(self) -> list[Remark]:
        return [] if self.npc else [*building.reminders(self.name, self.skills), *super().reminders()]

    @cached_property
    def boxes(self) -> list[Box]:
        return laid_out(self.rules.wound_table, self.play.wounds)

    @cached_property
    def worst_box(self) -> WoundRow | None:
        """The highest that is marked."""
        marked = (each.row for each in reversed(self.boxes) if each.wound is not None)
        return next(marked, None) if self.play.wounds else None

    @property
    def fate(self) -> Fate:
        near_death = self.worst_box and self.worst_box.id == "near-death"
        return "dead" if self.play.dead else "dying" if near_death else ""

    @property
    def helpless(self) -> str:
        if self.play.dead:
            return "Dead"
        if (worst := self.worst_box) and worst.id in ("incapacitated", "near-death"):
            return worst.name
        return super().helpless if self.rules.has_fatigue else ""

    @property
    def status(self) -> str:
        return self.helpless or super().status

    @property
    def ailments(self) -> list[Term]:
        worst = self.worst_box
        return super().ailments + ([Term(worst.name, worst.penalty)] if worst and worst.penalty else [])

    def visible_wounds(self) -> tuple[VisibleWound, ...]:
        held = () if self.play.dead else with_refs(self.play.wounds)
        return tuple(VisibleWound(ref, each.level) for ref, each in held)

    @property
    def opponent(self) -> str:
        return self.play.combat.facing if self.play.combat else ""

    @classmethod
    def initiatives(cls, fighters: Mapping[str, Any]) -> Mapping[str, int]:
        return {id: each.play.combat.initiative for id, each in fighters.items()}

    @property
    def condition(self) -> Condition:
        return super().condition if self.rules.has_fatigue else Condition.NONE

    def require_awake(self) -> None:
        self.require_alive()
        if self.rules.has_fatigue:
            super().require_awake()

    def fitted_to_sheet(self) -> Self:
        return super().fitted_to_sheet() if self.rules.has_fatigue else self

    def background_facts(self) -> list[Fact]:
        return [Fact("story.story", self.build.story.strip())] * bool(self.build.story.strip())

    def sheet_facts(self) -> list[Fact]:
        five_point = self.rules.options.method == "five-point"
        facts = [each for each in super().sheet_facts() if five_point or each.section != "points"]
        return [Fact("attributes.scale", signed(self.build.scale))] * bool(self.build.scale) + facts

    def play_facts(self) -> list[Fact]:
        facts = super().play_facts()
        if not self.rules.has_fatigue:
            facts = [each for each in facts if each.section != "fatigue" and each.key != "play.effect"]
        own = {
            "shield": self.build.shield and signed(self.build.shield),
            "wounds": ", ".join(self.rules.wound(each.level).name for each in self.play.wounds),
            "down": self.play.dead and self.helpless,
        }
        return facts + [Fact(f"play.{key}", str(text)) for key, text in own.items() if text]

    def excerpt(self) -> PlainRules:
        """The long lists are cut down to what the sheet and the fights use."""
        rules, bought = self.rules, {each.group for each in self.build.purchases}
        gained = {self.grown.entry_of(each).id for each in self.growth.gains}
        used = gained | self.grown.skill_levels.keys()
        skills = (
            each
            for each in rules.skills
            if each.id in used or each.use != "other" or each.default != UNTRAINED
        )
        groups = (each for each in rules.groups if each.id in bought)
        lists: dict[str, Any] = {
            list_id: tuple(each.entry for each in held if each.entry)
            for list_id, held in self.held_traits().items()
        }
        return replace(
            rules,
            skills=tuple(skills),
            groups=tuple(
                replace(each, skills=tuple(filter(used.__contains__, each.skills))) for each in groups
            ),
            **lists,
        )


PlainTable = Table[PlainCharacter]
