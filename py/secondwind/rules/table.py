"""A table: the characters who share one clock and one Turn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from secondwind.rules.character import Character, Moment
from secondwind.rules.refusal import Refusal

C = TypeVar("C", bound=Character)


@dataclass(frozen=True)
class Table(Generic[C]):
    """Everyone present, and the ids of those `selected` for the next move."""

    moment: Moment
    characters: tuple[C, ...]
    selected: frozenset[str]

    @classmethod
    def of_one(cls, character: C) -> Self:
        return cls(character.play.moment, (character,), frozenset({character.id}))

    @property
    def actors(self) -> list[C]:
        return [character for character in self.characters if character.id in self.selected]

    def having(self, changed: Iterable[C]) -> Self:
        by_id = {character.id: character for character in changed}
        return replace(self, characters=tuple(by_id.get(each.id, each) for each in self.characters))

    def those_who_can(self, act: Callable[[C], C]) -> list[C]:
        """The actors after `act`, leaving out those it refuses. Refused only if it refuses them all."""
        done: list[C] = []
        refusals: list[Refusal] = []
        for character in self.actors:
            try:
                done.append(act(character))
            except Refusal as refusal:
                refusals.append(refusal)
        if not done:
            raise refusals[0] if refusals else Refusal("Select someone first.")
        return done

    def each(self, act: Callable[[C], C]) -> Self:
        return self.having(self.those_who_can(act))
