"""A Deryni campaign's content: everything that a GM may edit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, TypeVar, cast

from secondwind.core.record import Count, Duration, Limit, Name, Record, slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, RuleSet
from secondwind.core.text.formatting import DAY, HOUR, count, duration, number, signed
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue import arms
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, Armour, Weapon, WoundLevel, WoundRow
from secondwind.games.deryni.catalogue.options import Options
from secondwind.games.deryni.catalogue.prices import Prices

# The rules lean on these entries. They can be renamed, but not deleted.
RANK = "rank"
STRENGTH = "strength"
AGILITY = "agility"
STAMINA = "stamina"
DAMAGE_CAPACITY = "damage-capacity"
POWER = "power"
HUMAN = "human"
ATTRIBUTE_GIFT = "additional-attribute-level"
FULL_BLOOD_GIFT = "deryni-full-blood"
TRAINING_GIFT = "deryni-formal-training"
ROLES: Mapping[str, tuple[str, ...]] = {
    "attributes": (RANK, STRENGTH, AGILITY, STAMINA, DAMAGE_CAPACITY, POWER),
    "gifts": (ATTRIBUTE_GIFT, FULL_BLOOD_GIFT, TRAINING_GIFT),
    "bloods": (HUMAN,),
    "wounds": WOUND_LEVELS,
}

# The skills of the starter set's powers, which was released before a power could name one.
_STARTER_POWERS = {
    "moving-a-small-thing": "mind-moving",
    "setting-wards": "warding",
    "holding-wards": "warding",
    "deep-rapport": "rapport",
    "portal-jump": "portal-use",
    "healing-a-wound": "healing-touch",
    "arcane-duel": "arcane-duelling",
}

MOST_LISTED = 20_000
TRAIT_LEVELS = Limit(1, 99)
STEPS_FROM_POWER = Limit(-6, 6)

Kind = Literal["physical", "magic"]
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

E = TypeVar("E", bound=Entry)


def find(shelf: Sequence[E], key: str, name: str = "") -> E | None:
    """The entry with this id or, failing that, this name."""
    if found := next((entry for entry in shelf if entry.id == key), None):
        return found
    wanted = slug(name or key)
    return next((entry for entry in shelf if entry.slug == wanted), None)


def name_of(shelf: Sequence[Entry], key: str) -> str:
    """An entry's name or, if it is gone, the best that its id can say."""
    entry = find(shelf, key)
    return entry.name if entry else key.replace("-", " ").title()


@dataclass(frozen=True)
class Skill(Entry):
    deryni_only: bool = False


@dataclass(frozen=True)
class Group(Entry):
    default: Level = Level.POOR
    skills: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Trait(Entry):
    """A Gift or a Fault. `levels` is what it costs; if `variable`, the player may choose more."""

    levels: Annotated[int, TRAIT_LEVELS] = 1
    variable: bool = False
    needs_blood: bool = False
    needs_gift: Name = ""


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
class Score(Entry):
    """An action's fatigue score. With `every`, it is charged for each period of so many minutes."""

    cost: Count = 1
    kind: Kind = "physical"
    every: Duration = 0
    # The id of the skill that a power is rolled with. `DeryniRules.skill_behind` fills in a blank.
    skill: Name = ""

    @property
    def rate(self) -> str:
        return rate_of(self.cost, self.every)


def rate_of(cost: int, every: int) -> str:
    period = {1: "minute", HOUR: "hour", DAY: "day"}.get(every) or duration(every)
    return f"{cost} per {period}" if every else str(cost)


@dataclass(frozen=True)
class Former(Record):
    """Deleted entries. No list offers them, but whoever has one, a saved foe too, keeps its numbers."""

    bloods: tuple[Blood, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()


@dataclass(frozen=True)
class DeryniRules(RuleSet):
    game = "deryni"

    options: Options = field(default_factory=Options)
    attributes: tuple[Entry, ...] = ()
    groups: tuple[Group, ...] = ()
    skills: tuple[Skill, ...] = ()
    gifts: tuple[Trait, ...] = ()
    faults: tuple[Trait, ...] = ()
    ranks: tuple[Rank, ...] = ()
    bloods: tuple[Blood, ...] = ()
    scores: tuple[Score, ...] = ()
    weapons: tuple[Weapon, ...] = arms.WEAPONS
    armour: tuple[Armour, ...] = arms.ARMOUR
    wounds: tuple[WoundRow, ...] = arms.WOUNDS
    prices: Prices = field(default_factory=Prices)
    former: Former = field(default_factory=Former)

    def __post_init__(self) -> None:
        listed = sum(len(each.skills) for holder in (self.groups, self.bloods) for each in holder)
        if listed > MOST_LISTED:
            raise Refusal(f"Groups and bloods list {listed:,} skills in all, and may list {MOST_LISTED:,}.")

    def shelf(self, name: Shelf) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] = self.wound_table if name == "wounds" else getattr(self, name)
        return entries

    @cached_property
    def _indexes(self) -> dict[Shelf, tuple[dict[str, Entry], dict[str, Entry]]]:
        return {}

    def entry(self, shelf: Shelf, key: str, name: str = "") -> Entry | None:
        """Like `find`, but quick: a list may hold thousands."""
        if shelf not in self._indexes:
            entries = self.shelf(shelf)[::-1]
            self._indexes[shelf] = {each.id: each for each in entries}, {each.slug: each for each in entries}
        by_id, by_slug = self._indexes[shelf]
        return by_id.get(key) or by_slug.get(slug(name or key))

    def name_in(self, shelf: Shelf, key: str) -> str:
        entry = self.entry(shelf, key)
        return entry.name if entry else name_of((), key)

    def skill(self, key: str, name: str = "") -> Skill | None:
        return cast("Skill | None", self.entry("skills", key, name))

    def skill_behind(self, score: Score) -> Skill | None:
        """What a power is rolled with: the skill that it names, or else its namesake."""
        key = score.skill or _STARTER_POWERS.get(score.id, score.id)
        return self.skill(key, score.skill or score.name) if score.kind == "magic" else None

    def wound(self, level: WoundLevel) -> WoundRow:
        """A file that was edited by hand may lack the row."""
        return next(each for each in (*self.wounds, *arms.WOUNDS) if each.id == level)

    @cached_property
    def wound_table(self) -> tuple[WoundRow, ...]:
        """The five rows from the lightest, whatever a file holds."""
        return tuple(map(self.wound, WOUND_LEVELS))

    def skills_of(self, group: Group) -> list[Skill]:
        return [skill for key in group.skills if (skill := self.skill(key))]

    @cached_property
    def _groups_by_skill(self) -> dict[str, list[Group]]:
        groups: dict[str, list[Group]] = {}
        for group in self.groups:
            for key in dict.fromkeys(group.skills):
                groups.setdefault(key, []).append(group)
        return groups

    def groups_of(self, skill: Skill) -> Sequence[Group]:
        return self._groups_by_skill.get(skill.id, ())

    def facts(self) -> Mapping[str, str]:
        def names(shelf: Shelf, keys: Iterable[str]) -> str:
            return ", ".join(self.name_in(shelf, key) for key in keys)

        def starting(blood: Blood) -> str:
            return ", ".join(f"{self.name_in('skills', key)} {signed(n)}" for key, n in blood.skills.items())

        def terms(trait: Trait) -> str:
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
