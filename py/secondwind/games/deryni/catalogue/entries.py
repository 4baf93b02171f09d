"""A Deryni campaign's content: everything that a GM may edit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from secondwind.core.record import Limit
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, number, signed
from secondwind.fudge.content import (
    AGILITY,
    ATTRIBUTE_GIFT,
    DAMAGE_CAPACITY,
    POWER,
    STAMINA,
    STRENGTH,
    Armour,
    Former,
    Score,
    Skill,
    Trait,
    Weapon,
)
from secondwind.fudge.fatigue.state import FatigueRules
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue import arms
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, WoundRow
from secondwind.games.deryni.catalogue.options import Options

RANK = "rank"
HUMAN = "human"
FULL_BLOOD_GIFT = "deryni-full-blood"
TRAINING_GIFT = "deryni-formal-training"

MOST_LISTED = 20_000
STEPS_FROM_POWER = Limit(-6, 6)

Shelf = Literal[
    "attributes",
    "groups",
    "skills",
    "gifts",
    "faults",
    "ranks",
    "bloods",
    "scores",
    "weapons",
    "armour",
    "wounds",
]
SHELVES: Mapping[Shelf, str] = {
    "groups": "Skill groups",
    "skills": "Skills",
    "gifts": "Gifts",
    "faults": "Faults",
    "attributes": "Attributes",
    "ranks": "Ranks",
    "bloods": "Blood",
    "scores": "Fatigue scores",
    "weapons": "Weapons",
    "armour": "Armour",
    "wounds": "Wound table",
}
ARMS: tuple[Shelf, ...] = ("weapons", "armour", "wounds")


@dataclass(frozen=True)
class DeryniSkill(Skill):
    deryni_only: bool = False

    @property
    def arcane(self) -> bool:
        return self.deryni_only


@dataclass(frozen=True)
class DeryniTrait(Trait):
    needs_blood: bool = False


@dataclass(frozen=True)
class Rank(Entry):
    level: Level = Level.FAIR


@dataclass(frozen=True)
class Blood(Entry):
    """`skills` are free, each so many steps from Power. No `power` means no Deryni blood."""

    power: Level | None = None
    full: bool = False
    skills: Mapping[str, Annotated[int, STEPS_FROM_POWER]] = field(default_factory=dict)


@dataclass(frozen=True)
class DeryniFormer(Former):
    bloods: tuple[Blood, ...] = ()


@dataclass(frozen=True)
class DeryniRules(FatigueRules):
    game = "deryni"
    OPPOSED_DICE = 2
    ROLES: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "attributes": (RANK, STRENGTH, AGILITY, STAMINA, DAMAGE_CAPACITY, POWER),
        "gifts": (ATTRIBUTE_GIFT, FULL_BLOOD_GIFT, TRAINING_GIFT),
        "bloods": (HUMAN,),
        "wounds": WOUND_LEVELS,
    }
    NOT_FOR_SALE = (RANK,)
    ARCANE_NEEDS = "Deryni blood"
    # The starter set was released before a power could name its skill.
    POWER_SKILLS: ClassVar[Mapping[str, str]] = {
        "moving-a-small-thing": "mind-moving",
        "setting-wards": "warding",
        "holding-wards": "warding",
        "deep-rapport": "rapport",
        "portal-jump": "portal-use",
        "healing-a-wound": "healing-touch",
        "arcane-duel": "arcane-duelling",
    }

    options: Options = field(default_factory=Options)
    skills: tuple[DeryniSkill, ...] = ()
    gifts: tuple[DeryniTrait, ...] = ()
    faults: tuple[DeryniTrait, ...] = ()
    weapons: tuple[Weapon, ...] = arms.WEAPONS
    armour: tuple[Armour, ...] = arms.ARMOUR
    wounds: tuple[WoundRow, ...] = arms.WOUNDS
    former: DeryniFormer = field(default_factory=DeryniFormer)
    ranks: tuple[Rank, ...] = ()
    bloods: tuple[Blood, ...] = ()

    def __post_init__(self) -> None:
        listed = sum(len(each.skills) for holder in (self.groups, self.bloods) for each in holder)
        if listed > MOST_LISTED:
            raise Refusal(f"Groups and bloods list {listed:,} skills in all, and may list {MOST_LISTED:,}.")

    def wound(self, level: str) -> WoundRow:
        """A file that was edited by hand may lack the row."""
        return next(each for each in (*self.wounds, *arms.WOUNDS) if each.id == level)

    @cached_property
    def wound_table(self) -> tuple[WoundRow, ...]:
        """The five rows from the lightest, whatever a file holds."""
        return tuple(map(self.wound, WOUND_LEVELS))

    def facts(self) -> Mapping[str, str]:
        def names(shelf: Shelf, keys: Iterable[str]) -> str:
            return ", ".join(self.name_in(shelf, key) for key in keys)

        def starting(blood: Blood) -> str:
            return ", ".join(f"{self.name_in('skills', key)} {signed(n)}" for key, n in blood.skills.items())

        def terms(trait: DeryniTrait) -> str:
            needs = ["Deryni blood"] * trait.needs_blood + [self.name_in("gifts", trait.needs_gift)]
            return " ".join([f"{trait.levels}{'+' * trait.variable}", *(f"(needs {n})" for n in needs if n)])

        def rolled(entry: Score | Weapon) -> str:
            return f", rolled with {self.name_in('skills', entry.skill)}" if entry.skill else ""

        def effects(row: WoundRow) -> str:
            test, treatment = ("none" if each is None else each for each in (row.death_test, row.treatment))
            mending = f"mends in {count(row.days, 'day')}" if row.days else "never mends"
            return (
                f"from {number(row.damage)} damage, Death Test {test}, {count(row.points, 'point')}, "
                f"penalty {signed(row.penalty)}, {mending}, treatment {treatment}"
            )

        return {
            **super().facts(),
            **{f"Attribute: {each.name}": "" for each in self.attributes},
            **{f"Group: {g.name}": f"default {g.default}; {names('skills', g.skills)}" for g in self.groups},
            **{f"Deryni-only skill: {skill.name}": "" for skill in self.skills if skill.deryni_only},
            **{f"Gift: {gift.name}": terms(gift) for gift in self.gifts},
            **{f"Fault: {fault.name}": terms(fault) for fault in self.faults},
            **{f"Rank: {rank.name}": str(rank.level) for rank in self.ranks},
            **{
                f"Blood: {b.name}": f"Power {b.power}{', full blood' * b.full}; {starting(b)}"
                for b in self.bloods
                if b.power is not None
            },
            **{f"Fatigue score: {s.name}": f"{s.rate}, {s.kind}{rolled(s)}" for s in self.scores},
            **{
                f"Weapon: {w.name}": f"damage {signed(w.damage)}, reach {w.reach}{rolled(w)}"
                for w in self.weapons
            },
            **{f"Armour: {each.name}": f"{each.level}, stops {each.stops}" for each in self.armour},
            **{f"Wound: {row.name}": effects(row) for row in self.wound_table},
            **{f"Price: {label}": str(price) for _, label, price in self.prices.labelled()},
        }
