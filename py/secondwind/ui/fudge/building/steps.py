"""The builder's steps."""

from collections.abc import Iterable
from functools import partial

from secondwind.core.entry_refs import refs_of
from secondwind.core.rule_set import Entry
from secondwind.fudge.building.build import TraitList
from secondwind.fudge.building.purchase import GIVES
from secondwind.fudge.building.traits import HeldTrait
from secondwind.fudge.character import F
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.ui.app.comparison import first_few
from secondwind.ui.character import Builder
from secondwind.ui.fudge.building.buying import bought
from secondwind.ui.markup import Control, do

# By step, the kinds of trait that it builds.
_KINDS = {"skills": ("skill",), "gifts": ("gift", "power"), "attributes": ("attribute",)}


class FudgeStep(Builder[F]):
    gives, bought = GIVES, staticmethod(bought)

    @property
    def shows_purchases(self) -> bool:
        return True

    @property
    def has_points(self) -> bool:
        return any(each.left > 0 for each in self.character.budgets() if each.step == "skills")

    @staticmethod
    def below(level: Level) -> str:
        return str(Level(level - 1))

    def since_built(self) -> list[str]:
        """What play has laid over this step, and what a change here has done to it."""
        gained = [
            each for each in histories(self.character.grown) if each.kind in _KINDS.get(self.subtab, ())
        ]
        names = first_few([each.entry.name for each in gained], 4)
        note = f"These are as built. Play has since changed {names}."
        return [note, *filter(None, (each.follows for each in gained))] if gained else []

    def rank(self, attribute: Entry, level: Level) -> Entry | None:
        """What that level of the Attribute means, if the game has a list of such."""
        return None

    def setting(self, attribute: Entry, level: int) -> Control | None:
        if level not in SEVEN_LEVELS:
            return None
        label = f"{attribute.name} is {self.character.rules.word(level)}"
        return do("edit", edit="set_attribute", attribute=attribute.id, level=str(Level(level)), label=label)

    def entries_held(self, list_ids: Iterable[str]) -> list[Entry]:
        return [
            each.entry for list_id in list_ids for each in self.character.traits.held(list_id) if each.entry
        ]

    def changes(self, list_id: TraitList, trait: HeldTrait) -> tuple[Control | None, ...]:
        """The taps that remove it, lower it and raise it. Without the last, its levels are fixed."""
        if trait.index is None:
            return None, None, None
        path = ["build", list_id, refs_of(getattr(self.character.build, list_id))[trait.index]]
        remove = do("remove", path=path, label=f"Removed {trait.name}")
        if trait.entry and not trait.entry.variable:
            return remove, None, None
        to = partial(do, "set_field", path=[*path, "levels"], label=f"levels of {trait.name}")
        least = trait.entry.levels if trait.entry else 1
        fewer = to(value=trait.levels - 1) if trait.levels > least else None
        return remove, fewer, to(value=trait.levels + 1)
