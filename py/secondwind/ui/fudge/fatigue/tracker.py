"""A character's Stamina and Power tracks, and the notes of long-term fatigue."""

from functools import cached_property, partial
from typing import Literal, NamedTuple, TypeVar

from secondwind.core.entry_refs import with_refs
from secondwind.core.text.formatting import signed
from secondwind.fudge.content import Kind
from secondwind.fudge.fatigue import long_term, spending
from secondwind.fudge.fatigue.forecast import minutes_to_fit
from secondwind.fudge.fatigue.state import Condition, LongTermNote, Pool, WithFatigue
from secondwind.ui.fudge.fatigue.previews import CostSplit, split_cost
from secondwind.ui.games import Tracker
from secondwind.ui.lookup import draws
from secondwind.ui.markup import Control, move

W = TypeVar("W", bound=WithFatigue)


class Box(NamedTuple):
    """`pressed` is "mixed" if the queue will mark it. `brings` is the condition once it is marked."""

    number: int
    pressed: Literal["true", "mixed", "false"]
    tap: Control
    brings: Condition


class Track(NamedTuple):
    """`marked_or_queued` is what will be marked once the queue is charged."""

    id: str
    pool: Pool
    size: int
    marked: int
    marked_or_queued: int

    @property
    def boxes(self) -> list[Box]:
        return [self._box(number) for number in range(1, self.size + 1)]

    def _box(self, number: int) -> Box:
        """An empty box spends up to it. The last marked is rubbed out; an earlier one becomes the last."""
        tap = partial(move, pool=self.pool, who=[self.id])
        brings = Condition.of(self.size, number) if self.pool == "stamina" else Condition.NONE
        if number <= self.marked:
            return Box(number, "true", tap("correct", points=min(number, self.marked - 1)), brings)
        if number <= self.marked_or_queued:
            return Box(number, "mixed", tap("unqueue_from", box=number), brings)
        return Box(number, "false", tap("mark_up_to", box=number), brings)


@draws("fudge/fatigue/tracker")
class FatigueTracker(Tracker[W]):
    NEWEST_NOTES = 4

    def __init__(self, character: W) -> None:
        super().__init__(character)
        self.has_a_warning = long_term.has_open_warning(character)
        charged, combat = spending.with_queue_charged(character), self.character.play.combat
        # Where the queued costs will land, and the condition that they will bring if it is a new one.
        self.queued = spending.split_between(character, charged, combat.queued if combat else 0)
        self.then = "" if charged.condition is character.condition else charged.condition.title

    def track(self, pool: Pool) -> Track:
        now, then = self.character, spending.with_queue_charged(self.character)
        return Track(now.id, pool, self._size(pool), spending.marked(now, pool), spending.marked(then, pool))

    def standing(self, pool: Pool) -> str:
        """What is left, what is spent, and what a combat has yet to take."""
        size, spent = self._size(pool), spending.marked(self.character, pool)
        queued = self.queued.stamina if pool == "stamina" else self.queued.power
        return (
            f"{size - spent} of {size} left"
            + f", {spent} spent" * bool(spent)
            + f", {queued} to pay" * bool(queued)
        )

    def _size(self, pool: Pool) -> int:
        return self.character.stamina_boxes if pool == "stamina" else self.character.power_pool

    @cached_property
    def notes(self) -> list[tuple[str, LongTermNote, int | None]]:
        """Each with its ref, and the minutes since the note before if there is one."""
        notes = self.character.play.long_term
        return [
            (ref, note, max(0, note.at - notes[index - 1].at) if index else None)
            for index, (ref, note) in enumerate(with_refs(notes))
        ]

    def cost_split(self, cost: int, kind: Kind) -> CostSplit:
        return split_cost([self.character], cost, kind)

    @cached_property
    def rest_needed(self) -> int:
        return minutes_to_fit(self.character)

    @property
    def once_rested(self) -> str:
        """The penalty that is then left, if any. Rest mends fatigue, and nothing else."""
        left = sum(each.value for each in self.character.roll_modifiers) - self.character.condition.penalty
        return signed(left) if left < 0 else ""
