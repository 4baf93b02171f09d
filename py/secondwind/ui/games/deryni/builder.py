"""The builder's steps, and the concepts that a new character can start from."""

from functools import partial
from typing import Any, Literal

from secondwind.core.entry_refs import refs_of
from secondwind.core.facts import Fact
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import count
from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.fudge.building.purchase import GIVES
from secondwind.fudge.building.traits import HeldTrait
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.build import BACKGROUND
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.app.comparison import first_few
from secondwind.ui.character import Builder
from secondwind.ui.games import Suggestion
from secondwind.ui.games.deryni.builder_dialogs import bought
from secondwind.ui.markup import Control, do
from secondwind.ui.view import draws

_USUAL_AGE = 25
_OF_AGE = ("owed", "overpaid")
# By step, the kind of trait that it builds.
_KINDS = {"skills": "skill", "gifts": "gift", "attributes": "attribute"}


def suggestions(typed: Values) -> list[Suggestion]:
    def of(concept: Any) -> Suggestion:
        usual = {"name": concept["name"], "age": _USUAL_AGE}
        blanks = {key: value for key, value in usual.items() if not typed.get(key)}
        return Suggestion(concept["name"], concept["note"], {"concept": concept, **blanks})

    return list(map(of, starter.content("deryni-concepts")))


@draws(*(f"games/deryni/build/{step}" for step in ("background", "blood", "skills", "gifts", "attributes")))
class Step(Builder[DeryniCharacter]):
    gives, bought = GIVES, staticmethod(bought)

    def writings(self) -> dict[str, str]:
        return {key: Fact(f"story.{key}").label for key in BACKGROUND}

    def since_built(self) -> list[str]:
        """What play has laid over this step, and what a change here has done to it."""
        character = self.character
        grown, birthdays = character.grown, len(character.growth.birthdays)
        if self.subtab == "background":
            if not birthdays or grown.age is None:
                return []
            age = f"This is the age as built. After {count(birthdays, 'birthday')} in play it is {grown.age}."
            return [age, *(each.text for each in character.growth_reminders() if each.code in _OF_AGE)]
        gained = [each for each in histories(grown) if each.kind == _KINDS.get(self.subtab)]
        names = first_few([each.entry.name for each in gained], 4)
        note = f"These are as built. Play has since changed {names}."
        return [note, *filter(None, (each.follows for each in gained))] if gained else []

    def bloods(self) -> list[Entry]:
        """The character's own stays on offer, even if the campaign has dropped it."""
        listed, own = self.character.rules.bloods, self.character.traits.blood
        return [*listed] if own in listed else [*listed, own]

    def rank(self, attribute: Entry, level: Level) -> Entry | None:
        ranks = self.character.rules.ranks if attribute is self.character.traits.attributes[0][0] else ()
        return next((each for each in ranks if each.level == level), None)

    def setting(self, attribute: Entry, level: int) -> Control | None:
        if level not in list(Level):
            return None
        word = str(Level(level))
        label = f"{attribute.name} is {word}"
        return do("edit", edit="set_attribute", attribute=attribute.id, level=word, label=label)

    def changes(self, list_id: Literal["gifts", "faults"], trait: HeldTrait) -> tuple[Control | None, ...]:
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
