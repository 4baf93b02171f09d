"""A table: the characters who share one clock and one Turn."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from secondwind.core.character import Character
from secondwind.core.event import Event, Summary
from secondwind.core.moment import Moment
from secondwind.core.refusal import Refusal

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class Table(Generic[C]):
    """Everyone present, and the ids of those `selected` for the next move."""

    moment: Moment
    characters: tuple[C, ...]
    selected: frozenset[str]
    # Both are set by the move that gave this table. By id, why some of the selected could not make it.
    left_out: Mapping[str, str] = field(default_factory=dict)
    # A move with many events may sum them up.
    outcome: Event | None = None
    # The ids of those who roll for themselves: a move makes a request of them, and does not roll for them.
    asked: frozenset[str] = frozenset()
    # The id of the move that is being made.
    move_id: str = ""

    @classmethod
    def of_one(cls, character: C) -> Self:
        return cls(character.play.moment, (character,), frozenset({character.id}))

    @property
    def actors(self) -> list[C]:
        return [character for character in self.characters if character.id in self.selected]

    @property
    def bystanders(self) -> list[C]:
        return [character for character in self.characters if character.id not in self.selected]

    def only_actor(self, otherwise: str) -> C:
        if len(self.actors) != 1:
            raise Refusal(otherwise)
        return self.actors[0]

    def seated(self, id: str) -> C:
        if found := next((each for each in self.characters if each.id == id), None):
            return found
        raise Refusal("Someone who was chosen for that has left the table.")

    def is_seen(self, character: Character) -> bool:
        """The players see an NPC once it has faced one of them, unless the GM has said either way."""
        if not character.npc or character.seat.shown:
            return True
        faced = (each for each in self.characters if each.id == character.opponent)
        return not character.seat.hidden and any(not each.npc for each in faced)

    def with_characters(self, changed: Iterable[C]) -> Self:
        by_id = {character.id: character for character in changed}
        return replace(self, characters=tuple(by_id.get(each.id, each) for each in self.characters))

    def selecting(self, id: str) -> Self:
        return replace(self, selected=frozenset({self.seated(id).id}))

    def summed_up(self, text: str) -> Self:
        return replace(self, outcome=Summary(text))

    def each(self, act: Callable[[C], C]) -> Self:
        """Runs `act` for each actor. One who is refused is left out, and if all are, so is the move."""
        done: list[C] = []
        refusals: dict[str, Refusal] = {}
        for character in self.actors:
            try:
                done.append(act(character))
            except Refusal as refusal:
                refusals[character.id] = refusal
        left_out = {id: str(refusal) for id, refusal in refusals.items()}
        after = replace(self.with_characters(done), left_out=left_out)
        if done:
            return after
        if len(refusals) > 1:
            raise Refusal(" ".join(after.reasons_left_out().values()))
        raise next(iter(refusals.values()), Refusal("Select someone first."))

    def events_since(self, before: Self) -> Iterator[tuple[C, Event]]:
        """Within one move, while the logs only grow."""
        for old, new in zip(before.characters, self.characters, strict=True):
            yield from ((new, event) for event in new.play.log[len(old.play.log) :])

    def reasons_left_out(self) -> dict[str, str]:
        """By id, why each was left out, in words that name them."""
        titles = {each.id: each.title for each in self.characters}
        return {id: why if titles[id] in why else f"{titles[id]}: {why}" for id, why in self.left_out.items()}
