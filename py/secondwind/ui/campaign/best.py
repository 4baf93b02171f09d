"""Who is best at it: those who are ticked, side by side in any Attribute or skill."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from secondwind.app import chronicle_reading
from secondwind.app.actions.group_rolls import attempts_in
from secondwind.app.seating import gm_table
from secondwind.core.event import ROLL, Event
from secondwind.core.record import LONGEST_NAME
from secondwind.core.table import C
from secondwind.core.text.names import natural_key
from secondwind.ui.campaign import SeatedPage
from secondwind.ui.markup import Control, do, show
from secondwind.ui.widgets.search import searchable

# One letter matches most of a catalogue, and every keystroke draws the rows.
_MOST_FOUND = 20
# Of the chronicle's entries, for the last roll that several made.
_LOOKED_BACK = 10


class Trait(NamedTuple):
    """`key` is the same however it was found. A skill has the id or name that would `pin` it."""

    key: str
    name: str
    pin: str = ""


class Cell(NamedTuple):
    """The higher `score` is the better. Someone who cannot roll has none, and `text` says why."""

    text: str
    score: int | None = None
    # The sum in brief, if anything is added or lacking, and in full.
    note: str = ""
    working: str = ""
    penalised: bool = False


class Row:
    """One trait, with a cell for each of the ticked."""

    def __init__(self, grid: "Grid[C]", trait: Trait) -> None:
        self.trait, self.cells, self.roll = trait, grid.cells(trait), grid.roll(trait)
        self.pinned, pin = trait.key in grid.pinned, grid.pinned.get(trait.key, trait).pin
        self.toggle_pin = do("pin_skill", skill=pin, name=trait.name, pinned=not self.pinned) if pin else None
        scores = {each.score for each in self.cells}
        # None if there is nothing to choose between them.
        self.best = max(each for each in scores if each is not None) if len(scores) > 1 else None


class Grid(SeatedPage[C], ABC):
    """Each game says which traits there are, and what its characters bring to them."""

    # What a cell holds, in a sentence.
    legend: str
    # What this screen's rolls are logged as.
    rolled: type[Event]

    @abstractmethod
    def attributes(self) -> list[Trait]: ...

    @abstractmethod
    def learned(self) -> Iterable[Trait]:
        """The skills that any of the ticked has learned."""

    @abstractmethod
    def catalogue(self) -> Iterable[Trait]:
        """Every skill that a search can find."""

    @abstractmethod
    def skill_called(self, key: str) -> Trait:
        """By id or name, whether or not anyone has heard of it."""

    @abstractmethod
    def cells(self, trait: Trait) -> list[Cell]:
        """One for each of the ticked."""

    @abstractmethod
    def burden(self, character: C) -> str:
        """What counts in all of this character's rolls, or stops them."""

    @abstractmethod
    def roll(self, trait: Trait) -> Control: ...

    def prepare(self) -> None:
        super().prepare()
        self.compared = gm_table(self.campaign).compared
        self.search = str(self.typed.get("search", "")).strip()[:LONGEST_NAME]

    @property
    def last_roll(self) -> Control | None:
        """Shows again who passed, if several rolled together not long ago."""
        for entry in chronicle_reading.newest(self.app, self.campaign, _LOOKED_BACK):
            rolls = [each for share in entry.shares for each in share.events if each.about == ROLL]
            if len(rolls) > 1 and all(type(each) is self.rolled for each in rolls):
                return show("who-passed", attempts=attempts_in(entry))
        return None

    def leader(self, row: Row) -> str:
        """For a narrow screen, where the best one's column may be out of sight."""
        names = [self.actors[at].title for at, cell in enumerate(row.cells) if cell.score == row.best]
        return names[0] if len(names) == 1 else f"{len(names)} tied"

    def sections(self) -> list[tuple[str, list[Row]]]:
        """A trait is in the first that has it. What is searched for comes first, so as to be in sight."""
        always = [("Pinned", list(self.pinned.values())), ("Attributes", self.attributes())]
        listed = [self._found(), *always] if self.search else [*always, ("Skills", _by_name(self.learned()))]
        seen: set[str] = set()
        sections = []
        for title, traits in listed:
            if rows := [Row(self, each) for each in traits if each.key not in seen]:
                sections.append((title, rows))
            seen.update(each.key for each in traits)
        return sections

    @cached_property
    def pinned(self) -> dict[str, Trait]:
        """By key, each with the pin that was saved, which is the one to take out."""
        traits = (self.skill_called(each)._replace(pin=each) for each in self.compared)
        return {each.key: each for each in traits}

    def _found(self) -> tuple[str, list[Trait]]:
        wanted = searchable(self.search)
        known = _by_name([*self.pinned.values(), *self.attributes(), *self.catalogue()])
        found = [each for each in known if wanted in searchable(each.name)]
        if not found:
            return "Not listed, but anyone may try", [self.skill_called(self.search)]
        found.sort(key=lambda each: not searchable(each.name).startswith(wanted))
        title = f"The first {_MOST_FOUND} of {len(found)} found" if len(found) > _MOST_FOUND else "Found"
        return title, found[:_MOST_FOUND]


def _by_name(traits: Iterable[Trait]) -> list[Trait]:
    return sorted({each.key: each for each in traits}.values(), key=lambda each: natural_key(each.name))
