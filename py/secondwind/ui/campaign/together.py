"""One roll for a whole selection: each one's chance beforehand, and then who passed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from secondwind.app.actions.group_rolls import Attempt
from secondwind.core.announcement import RollNews
from secondwind.core.event import Event
from secondwind.core.record import Text
from secondwind.core.table import C
from secondwind.ui.markup import do
from secondwind.ui.view import Dialog, TableDialog


class Choice(NamedTuple):
    """A list in the form, named for an argument of the move."""

    label: str
    name: str
    options: Mapping[str, str] | Mapping[int, str]
    default: str | int


class Prospect(NamedTuple):
    """Someone who cannot roll `brings` nothing, and `working` says why."""

    name: str
    working: str
    brings: str = ""
    chance: Fraction | None = None


class RollTogether(TableDialog[C]):
    title: str
    choices: list[Choice]
    prospects: list[Prospect]

    def offer(self, move: str) -> None:
        """Enter rolls in private, as that gives nothing away."""
        self.on_enter = do("roll_together", move=move)
        self.openly = do("roll_together", move=move, openly=True)
        self.call = (
            do("call_for_a_roll", move="call_roll") if self.item.id in self.app.library.shared else None
        )

    @property
    def anyone_can(self) -> bool:
        return any(each.brings for each in self.prospects)


class WhoPassed(Dialog, ABC):
    @abstractmethod
    def subject(self, rolls: list[Event]) -> str:
        """What was rolled."""

    @abstractmethod
    def margin(self, roll: Event) -> int:
        """The higher, the better it went."""

    def prepare(self, attempts: tuple[Attempt, ...], excuses: tuple[Text, ...] = ()) -> None:
        self.title, self.private = self.subject([each.roll for each in attempts]), attempts[0].roll.private
        best_first = sorted(attempts, key=lambda each: -self.margin(each.roll))
        self.results, self.excuses = [RollNews(each.roll, each.name) for each in best_first], excuses
        outcomes = [each.roll.roll_outcome for each in attempts]
        self.tally = (
            f"{outcomes.count('passed')} of {len(outcomes)} passed" if all(outcomes) else "Best first"
        )
