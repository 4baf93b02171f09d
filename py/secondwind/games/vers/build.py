"""The choices that make a VERS character."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Annotated, Literal, TypeVar, get_args

from secondwind.core.record import Count, Limit, Name, Record, Text, slug
from secondwind.core.text.formatting import number

PoolName = Literal["fatigue", "energy"]
Size = Literal["simple", "complex"]
Aspect = Literal["none", "tiring", "trivial"]
Attribute = Annotated[int, Limit(-99, 99)]
AttributeName = Literal[
    "strength", "agility", "stamina", "logic", "intuition", "resolve", "presence", "charisma", "composure"
]
AttributeOrNone = Literal["", AttributeName]
Track = Literal["injury", "focus", "morale"]

ATTRIBUTES: tuple[AttributeName, ...] = get_args(AttributeName)
# These size the pools, so every character has them. The others matter only to rolls.
POOL_ATTRIBUTES: tuple[AttributeName, ...] = ("stamina", "resolve")
POOLS: tuple[PoolName, ...] = ("fatigue", "energy")
COSTS = {"simple": 1, "complex": 3}
# What the player writes of the character.
WORDS = ("concept", "talent", "anchor", "motivations", "flaw", "relationships", "story")
# (multiplier of the cost, the Aspect's value when building an ability)
ASPECTS = {"none": (1, 0), "tiring": (2, -1), "trivial": (0, 1)}
_WALK = 5


class Ability(Record):
    """Anything that is paid for. A plain Simple or Complex Action is an ability with no name."""

    name: Name = ""
    pool: PoolName = "fatigue"
    size: Size = "simple"
    aspect: Aspect = "none"
    sustained: bool = False
    # It outlives a change of name. Blank for an action that is not on the sheet.
    id: Name = ""
    # What is rolled when it is used, if anything. `skill` is the id of one on the sheet.
    attribute: AttributeOrNone = ""
    skill: Name = ""
    rank: Annotated[int, Limit(0, 99)] = 0
    # Its price in general points.
    points: Count = 0
    # The track that it attacks, if it is an attack.
    track: Literal["", Track] = ""

    @property
    def cost(self) -> int:
        return COSTS[self.size] * ASPECTS[self.aspect][0]

    @property
    def title(self) -> str:
        return self.name.strip() or f"{self.size.title()} Action"


class Skill(Record):
    """`attribute` is the one that it is usually rolled with."""

    name: Name = ""
    rank: Attribute = 0
    attribute: AttributeOrNone = ""
    # It outlives a change of name.
    id: Name = ""
    background: bool = False
    # It was picked from the campaign's list, whose entry has the same id, and follows that entry's name.
    listed: bool = False

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed skill"

    @property
    def rating(self) -> str:
        return number(self.rank) + (f" ({self.attribute.title()})" if self.attribute else "")


class Purchase(Record):
    """An advantage or a piece of gear, at the price in general points that the player types."""

    name: Name = ""
    points: Count = 0
    id: Name = ""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"


class Source(Record):
    name: Name = ""
    bonus: Attribute = 0
    replenishes: Name = ""


class Build(Record):
    stamina: Attribute = 0
    resolve: Attribute = 0
    source: Source = field(default_factory=Source)
    abilities: tuple[Ability, ...] = ()
    story: Text = ""
    strength: Attribute = 0
    agility: Attribute = 0
    logic: Attribute = 0
    intuition: Attribute = 0
    presence: Attribute = 0
    charisma: Attribute = 0
    composure: Attribute = 0
    skills: tuple[Skill, ...] = ()
    size: Attribute = 0
    advantages: tuple[Purchase, ...] = ()
    bought: tuple[Purchase, ...] = ()
    # By their ids in the campaign's lists. A shield is a kind of armour.
    weapons: tuple[Name, ...] = ()
    armour: tuple[Name, ...] = ()
    concept: Text = ""
    talent: Text = ""
    anchor: Text = ""
    motivations: Text = ""
    flaw: Text = ""
    relationships: Text = ""
    # By a bent rule's key, the player's reason.
    reasons: Mapping[str, Text] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Sustained abilities choose first, as a file without ids knows what is reserved by its title alone.
        self.normalise("abilities", _with_unique_ids(self.abilities, order=lambda each: not each.sustained))
        for name in ("skills", "advantages", "bought"):
            self.normalise(name, _with_unique_ids(getattr(self, name), order=lambda each: 0))

    @property
    def ranked(self) -> bool:
        """Whether anything has been entered that Fatigue and Energy have no use for."""
        others = (self.rank(each) for each in ATTRIBUTES if each not in POOL_ATTRIBUTES)
        return any((self.skills, self.advantages, self.weapons, self.armour, *others))

    @property
    def dodge(self) -> int:
        return self.intuition + self.agility

    @property
    def discipline(self) -> int:
        return self.resolve + self.composure

    @property
    def movement(self) -> int:
        return _WALK + self.agility + self.size + self.ranks_in("athletics")

    def ranks_in(self, skill: str) -> int:
        return found.rank if (found := self.skill(skill)) else 0

    def rank(self, attribute: AttributeName) -> int:
        rank: int = getattr(self, attribute)
        return rank

    def skill(self, key: str) -> Skill | None:
        """By its id or else its name, which is all that the skills of a group have in common."""
        by_id, by_name = self._skill_indexes
        return by_id.get(key) or by_name.get(slug(key))

    @cached_property
    def _skill_indexes(self) -> tuple[dict[str, Skill], dict[str, Skill]]:
        """Of two with one name, the first counts."""
        return {each.id: each for each in self.skills}, {slug(each.title): each for each in self.skills[::-1]}

    def rolled_with(self, ability: Ability) -> list[str]:
        """The names of what an ability adds to its roll. With none, it has no roll."""
        skill = self.skill(ability.skill)
        attribute = ability.attribute or (skill.attribute if skill else "")
        return [name for name in (attribute.title(), skill.title if skill else "") if name]


T = TypeVar("T", Ability, Skill, Purchase)


class FreeIds:
    """Hands out ids made from titles: "ward", then "ward-2"."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._last_number: dict[str, int] = {}

    def take(self, title: str) -> str:
        id = base = slug(title)
        while id in self._taken:
            suffix = self._last_number[base] = self._last_number.get(base, 1) + 1
            id = f"{base}-{suffix}"
        self._taken.add(id)
        return id


def _with_unique_ids(items: tuple[T, ...], order: Callable[[T], int]) -> tuple[T, ...]:
    if len({each.id for each in items if each.id}) == len(items):
        return items
    free, ids, kept = FreeIds(each.id for each in items), {}, {""}
    for index, item in sorted(enumerate(items), key=lambda each: order(each[1])):
        ids[index] = free.take(item.title) if item.id in kept else item.id
        kept.add(item.id)
    return tuple(replace(item, id=ids[index]) for index, item in enumerate(items))
