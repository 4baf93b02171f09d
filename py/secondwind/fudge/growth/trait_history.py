"""How each level came about, and what a change of the build has done to the gains that stand on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from secondwind.core.remark import Remark
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count, number
from secondwind.fudge.content import GIFT_NOUNS, FudgeRules
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import Gain, TraitKind

_VERBS = {"bought": "raised", "granted": "granted a level", "age": "lowered by age"}


@dataclass(frozen=True)
class TraitHistory:
    """One trait that has gains. `built` and `now` are its level, or how many a Gift has, or None."""

    kind: TraitKind
    entry: Entry
    built: int | None
    now: int | None
    gains: tuple[Gain, ...]
    rules: FudgeRules

    def said(self, level: int) -> str:
        return count(level, "level") if self.kind in GIFT_NOUNS else self.rules.word(level)

    @property
    def story(self) -> str:
        """Such as "built Fair, raised on Day 40"."""
        bare = self.built is None or (self.kind in GIFT_NOUNS and not self.built)
        verbs = _VERBS | ({"bought": "gained", "granted": "granted"} if self.kind in GIFT_NOUNS else {})
        days = groupby(self.gains, key=lambda each: (each.by, each.day))
        steps = (f"{verbs[by]}{_times(len(list(same)))} on Day {number(day)}" for (by, day), same in days)
        return ", ".join([*([] if bare else [f"built {self.said(self.built or 0)}"]), *steps])

    @property
    def follows(self) -> str:
        """What has become of its gains, if they no longer end where the last one did."""
        name, steps = self.entry.name, sum(each.steps for each in self.gains)
        if self.built is None or self.now is None:
            needs = self.rules.ARCANE_NEEDS
            return f"{name} takes {needs}, so what was gained in it is kept but does not count."
        if idle := abs(self.built + steps - self.now):
            room = f"{count(idle, 'step')} {'is' if idle == 1 else 'are'} kept but cannot count"
            return f"{name} is built {self.said(self.built)} and stops at {self.said(self.now)}: {room}."
        if self.now == self.gains[-1].reached:
            return ""
        return (
            f"{name} is built {self.said(self.built)}, so play now makes it {self.said(self.now)}, "
            f"and not {self.said(self.gains[-1].reached)}."
        )


def _times(times: int) -> str:
    return {1: "", 2: " twice"}.get(times, f" {times} times")


def histories(grown: Grown) -> list[TraitHistory]:
    """In the order of their first gains."""
    entries = {(gain.kind, (entry := grown.entry_of(gain)).id): entry for gain in grown.growth.gains}
    return [
        TraitHistory(kind, entry, *_levels(grown, kind, key), tuple(grown.gains_in(kind, key)), grown.rules)
        for (kind, key), entry in entries.items()
    ]


def _levels(grown: Grown, kind: TraitKind, key: str) -> tuple[int | None, int | None]:
    traits = grown.built.traits
    if kind in GIFT_NOUNS:
        return sum(each.levels for each in traits.held(f"{kind}s") if each.id == key), grown.gift_levels(
            key, kind
        )
    if kind == "skill":
        return grown.built.level(key), grown.level(key)
    if key == grown.rules.ARCANE_ATTRIBUTE:
        return traits.attribute_levels().get(key), grown.power
    return traits.level_of(key), grown.level_of(key)


def reminders(grown: Grown) -> Iterator[Remark]:
    for each in histories(grown):
        if each.follows:
            yield Remark("gain-moved", each.follows, "growth", f"{each.kind}:{each.entry.id}")
