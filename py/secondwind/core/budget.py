"""What a build may spend, and what it has."""

from collections.abc import Iterator
from dataclasses import dataclass

from secondwind.core.remark import Remark


@dataclass(frozen=True)
class Budget:
    """A sum that can show its arithmetic. Terms above 0 give, and terms below 0 spend."""

    title: str
    step: str
    terms: tuple[tuple[str, int], ...]

    @property
    def given(self) -> int:
        return sum(amount for _, amount in self.terms if amount > 0)

    @property
    def spent(self) -> int:
        return self.given - self.left

    @property
    def left(self) -> int:
        return sum(amount for _, amount in self.terms)

    def overspent(self, code: str) -> Iterator[Remark]:
        if self.left < 0:
            text = f"{self.title}: {self.spent} spent with {self.given} to spend, {-self.left} too many."
            yield Remark(code, text, self.step)

    def unspent(self) -> Iterator[Remark]:
        if self.left > 0:
            yield Remark("unspent", f"{self.title}: {self.left} left to spend.", self.step)
