"""A Fudge campaign's content: the lists that characters are built from, and that a GM may edit."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, cast

from secondwind.core.record import Count, Duration, Limit, Name, Record
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, find
from secondwind.core.text.formatting import DAY, HOUR, duration
from secondwind.fudge.dice import CHECK_DICE
from secondwind.fudge.ladder import Ladder, Level, level_choices, word_for
from secondwind.mechanics.catalogue.lists import CatalogueRules

# The ids of entries that the mechanics give a meaning to, if a game lists them.
STRENGTH = "strength"
AGILITY = "agility"
STAMINA = "stamina"
DAMAGE_CAPACITY = "damage-capacity"
POWER = "power"
ATTRIBUTE_GIFT = "additional-attribute-level"

TRAIT_LEVELS = Limit(1, 99)
Damage = Annotated[int, Limit(-99, 99)]
Penalty = Annotated[int, Limit(-99, 0)]
Kind = Literal["physical", "magic"]
GiftKind = Literal["gift", "power"]
GIFT_NOUNS: Mapping[str, str] = {"gift": "Gift", "power": "supernormal power"}
# No list says which weapons are shot or thrown, so they are known by their skills.
_MISSILE_SKILL = re.compile(r"(bows?|\b(archery|slings?|throwing|thrown))\b")


class Skill(Entry):
    @property
    def arcane(self) -> bool:
        """Only some characters can have it, and its use is kept from the other players."""
        return False

    @property
    def untrained(self) -> Level:
        return Level.POOR


class Group(Entry):
    default: Level = Level.POOR
    skills: tuple[Name, ...] = ()


class Trait(Entry):
    """A Gift or a Fault. `levels` is what it costs; if `variable`, the player may choose more."""

    levels: Annotated[int, TRAIT_LEVELS] = 1
    variable: bool = False
    needs_gift: Name = ""


class Score(Entry):
    """An action's fatigue score. With `every`, it is charged for each period of so many minutes."""

    cost: Count = 1
    kind: Kind = "physical"
    every: Duration = 0
    # The id of the skill that a power is rolled with. `FudgeRules.skill_behind` fills in a blank.
    skill: Name = ""

    @property
    def rate(self) -> str:
        return rate_of(self.cost, self.every)


def rate_of(cost: int, every: int) -> str:
    period = {1: "minute", HOUR: "hour", DAY: "day"}.get(every) or duration(every)
    return f"{cost} per {period}" if every else str(cost)


class Weapon(Entry):
    """`skill` is a skill's id. Of two weapons, the one with more `reach` is the longer."""

    skill: Name = ""
    damage: Damage = 0
    reach: Count = 0

    @property
    def rolled_with(self) -> str:
        """One that names no skill takes its namesake."""
        return self.skill or self.id

    @property
    def parries(self) -> bool:
        return not _MISSILE_SKILL.search(self.rolled_with)


UNARMED = Weapon("Bare hands", "", "starter", "Fists, knees and elbows.", "brawling", -1, 0)


class Armour(Entry):
    """It `stops` so much damage, unless the attack's result is above its `level`."""

    level: Level = Level.FAIR
    stops: Count = 0


class WoundBand(Entry):
    """One level of wound, and the least damage that gives it."""

    damage: Damage = 0


class Prices(Record):
    """In Experience Points: a skill's step up to each level. An Attribute's is `attribute` times that."""

    ORIGIN: ClassVar[str] = "starter"

    poor: Count = 1
    mediocre: Count = 1
    fair: Count = 1
    good: Count = 2
    great: Count = 4
    superb: Count = 8
    attribute: Count = 3
    gift: Count = 6

    def labelled(self, ladder: Ladder = ()) -> list[tuple[str, str, int]]:
        """Each field's name, label and value."""
        labels = {level.name.lower(): f"A skill to {word_for(level, ladder)}" for level in Level}
        labels |= {"attribute": "An Attribute, times a skill", "gift": "A level of a Gift"}
        labels |= {"power": "A level of a supernormal power"}
        return [(name, label, getattr(self, name)) for name, label in labels.items() if hasattr(self, name)]


class LuckRules(NamedTuple):
    """What Fudge Points can do, beyond +1 for each that is spent before a roll."""

    # The price of changing a roll once the dice have fallen, and whether that can make them +4.
    afterwards: int = 1
    best_dice: bool = True
    # The price of taking a skill's own level with no roll. With 0, that cannot be done.
    own_level: int = 0
    most_awarded: int = 999
    # Spending many in one round gets a warning.
    warns: bool = False


class Former(Record):
    """Deleted entries. No list offers them, but whoever has one, a saved foe too, keeps its numbers."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()


class FudgeRules(CatalogueRules):
    """The class variables are a game's own constants. The fields are saved with each campaign."""

    OPPOSED_DICE: ClassVar[int] = CHECK_DICE
    TOP_LEVEL: ClassVar[Level] = Level.SUPERB
    LUCK: ClassVar[LuckRules] = LuckRules()
    # The kinds of trait that are held, and not rated. Each has a list, whose id is its plural.
    GIFT_KINDS: ClassVar[tuple[GiftKind, ...]] = ("gift",)
    # The id of an Attribute that only some characters have, and whose use is kept from the other players.
    ARCANE_ATTRIBUTE: ClassVar[str] = ""
    # The Attributes that only the GM can raise.
    NOT_FOR_SALE: ClassVar[tuple[str, ...]] = ()
    # What a character needs to have an arcane trait, for messages.
    ARCANE_NEEDS: ClassVar[str] = "a supernormal power"
    # By a power's id, its skill if it names none.
    POWER_SKILLS: ClassVar[Mapping[str, str]] = {}

    attributes: tuple[Entry, ...] = ()
    groups: tuple[Group, ...] = ()
    skills: tuple[Skill, ...] = ()
    gifts: tuple[Trait, ...] = ()
    faults: tuple[Trait, ...] = ()
    scores: tuple[Score, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    wounds: tuple[WoundBand, ...] = ()
    prices: Prices = field(default_factory=Prices)
    former: Former = field(default_factory=Former)

    def word(self, level: int) -> str:
        return word_for(level, self.words)

    @cached_property
    def levels(self) -> dict[str, str]:
        return level_choices(self.words)

    def attribute_for(self, role: str) -> str:
        """The id of the Attribute that counts as Strength, Stamina and so on, or "" if none does."""
        return role

    def traits(self, list_id: str) -> tuple[Trait, ...]:
        """A list of Gifts, Faults or supernormal powers."""
        return cast("tuple[Trait, ...]", self.entries(list_id))

    @cached_property
    def wound_table(self) -> tuple[WoundBand, ...]:
        """From the lightest."""
        return self.wounds

    def entries(self, name: str) -> tuple[Entry, ...]:
        return self.wound_table if name == "wounds" else super().entries(name)

    def facts(self) -> Mapping[str, str]:
        return {**super().facts(), **{f"Price: {label}": str(n) for _, label, n, _ in self.price_rows()}}

    def price_rows(self) -> list[tuple[str, str, int, str]]:
        """Each price's name, label, amount and origin."""
        usual, rows = type(self.prices)().labelled(self.words), self.prices.labelled(self.words)
        return [(*each, self.prices.ORIGIN if each in usual else "campaign") for each in rows]

    def skill(self, key: str, name: str = "") -> Skill | None:
        return cast("Skill | None", self.entry("skills", key, name))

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

    def skill_behind(self, score: Score) -> Skill | None:
        """What a power is rolled with: the skill that it names, or else its namesake."""
        key = score.skill or self.POWER_SKILLS.get(score.id, score.id)
        return self.skill(key, score.skill or score.name) if score.kind == "magic" else None


def powers(rules: FudgeRules) -> list[Score]:
    """The magic that is done at once, and has a skill to roll."""
    return [each for each in rules.scores if not each.every and rules.skill_behind(each)]


def power_called(rules: FudgeRules, key: str) -> tuple[Score, str]:
    """The power, and the trait that it is rolled with."""
    power = find(rules.scores, key)
    if power is None or (skill := rules.skill_behind(power)) is None:
        raise Refusal("These rules have no such power, or no skill for it.")
    return power, f"skill:{skill.id}"


def power_behind(rules: FudgeRules, trait: str) -> Score | None:
    """The power that rolling this trait is a use of: its namesake, or else its first.

    A power may also be rolled with an ordinary skill, such as Meditation, which is free by itself.
    """
    skill = rules.skill(trait.removeprefix("skill:")) if trait.startswith("skill:") else None
    if skill is None:
        return None
    own = [each for each in powers(rules) if rules.skill_behind(each) is skill]
    namesake = next((each for each in own if each.id == skill.id or each.slug == skill.slug), None)
    return namesake or next(iter(own if skill.arcane else ()), None)
