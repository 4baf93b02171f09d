"""The options and catalogue that a character is built and played under."""

from collections.abc import Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar, Literal, TypeVar

from secondwind.core.record import Id, Name, Record, Text, slug

Origin = Literal["rulebook", "ruling", "starter", "campaign"]


class Entry(Record):
    """One line of a catalogue. Its id outlives a change of name."""

    name: Name
    id: Name = ""
    origin: Origin = "campaign"
    note: Text = ""

    def __post_init__(self) -> None:
        self.normalise("id", slug(self.id or self.name))

    @cached_property
    def slug(self) -> str:
        return slug(self.name)


E = TypeVar("E", bound=Entry)


def find(entries: Sequence[E], key: str, name: str = "") -> E | None:
    """The entry with this id or, failing that, this name."""
    if found := next((entry for entry in entries if entry.id == key), None):
        return found
    wanted = slug(name or key)
    return next((entry for entry in entries if entry.slug == wanted), None)


def name_of(entries: Sequence[Entry], key: str) -> str:
    """An entry's name or, if it is gone, a name made from its id."""
    entry = find(entries, key)
    return entry.name if entry else key.replace("-", " ").title()


@dataclass(frozen=True)
class Choice:
    value: str | int | None
    label: str
    origin: Origin


@dataclass(frozen=True)
class Option:
    """How a campaign-wide switch is explained. With no choices it is a number."""

    title: str
    effect: str
    choices: tuple[Choice, ...] = ()

    @property
    def labels(self) -> dict[str, str]:
        """By each value as a form gives it."""
        return {"" if each.value is None else str(each.value): each.label for each in self.choices}

    def label(self, value: str | int | None) -> str:
        plain = "As usual" if value is None else str(value)
        return next((choice.label for choice in self.choices if choice.value == value), plain)


def option(title: str, effect: str, *choices: Choice, number: int | None = 0) -> Any:
    """A field of a game's `Options`. The first choice is its default or, with none, the `number`."""
    default = choices[0].value if choices else number
    return field(default=default, metadata={"option": Option(title, effect, choices)})


class RuleSet(Record):
    """Each game adds its own `options` and, if it has any, its catalogues."""

    game: ClassVar[str]
    # For a game with several sets of starter rules, each one's title and a line about it. The first is named
    # by the game's id, and the others by that, a hyphen and a word.
    PRESETS: ClassVar[Mapping[str, tuple[str, str]]] = {}

    campaign: Id = ""
    name: Name = "Starter rules"
    options: Record = field(default_factory=Record)
    # A link carries part of a rule set. This is the fingerprint of the whole.
    excerpt_of: Id = ""

    def explained_options(self) -> list[tuple[str, Option, str | int | None]]:
        switches: list[Field[Any]] = [each for each in fields(self.options) if each.metadata]
        return [(each.name, each.metadata["option"], getattr(self.options, each.name)) for each in switches]

    @property
    def starter_name(self) -> str:
        """Of the starter rules that these began as. Stock foes and concepts are in files named for it."""
        return self.game

    @property
    def words(self) -> tuple[str, ...]:
        """The campaign's own words for the levels of a trait. Empty if it has none."""
        return ()

    @property
    def switched_off(self) -> tuple[str, ...]:
        """The packages of the mechanics that this campaign does without. Their state is kept as it is."""
        return ()

    def uses(self, part: Any) -> bool:
        """For a move, a hook's handler or an event."""
        return not part.__module__.startswith(self.switched_off)

    def public_names(self) -> set[str]:
        """The names of actions that the players' chronicle may show, as they come from a list."""
        return set()

    def in_words(self) -> dict[str, str]:
        return {"Name": self.name, **self.facts()}

    def facts(self) -> Mapping[str, str]:
        """The rule set in words, for showing how two of them differ."""
        return {option.title: option.label(value) for _, option, value in self.explained_options()}
