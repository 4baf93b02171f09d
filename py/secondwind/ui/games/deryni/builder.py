"""What Deryni adds to the builder's steps and dialogs, and the concepts to start from."""

from typing import Any

from secondwind.core.facts import Fact
from secondwind.core.rule_set import Entry, name_of
from secondwind.core.text.formatting import count, listing
from secondwind.files import starter
from secondwind.files.arguments import Values
from secondwind.fudge.content import Skill, Trait
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building import bent
from secondwind.games.deryni.building.build import BACKGROUND
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import TRAINING_GIFT, DeryniRules
from secondwind.ui.fudge.building.buying import Buy
from secondwind.ui.fudge.building.picking import PickSkill, PickTrait
from secondwind.ui.fudge.building.steps import FudgeStep
from secondwind.ui.games import Suggestion
from secondwind.ui.view import draws

_USUAL_AGE = 25
_OF_AGE = ("owed", "overpaid")


def suggestions(rules: DeryniRules, typed: Values) -> list[Suggestion]:
    def of(concept: Any) -> Suggestion:
        usual = {"name": concept["name"], "age": _USUAL_AGE}
        blanks = {key: value for key, value in usual.items() if not typed.get(key)}
        return Suggestion(concept["name"], concept["note"], {"concept": concept, **blanks})

    return list(map(of, starter.content("deryni-concepts")))


@draws(*(f"games/deryni/build/{step}" for step in ("background", "blood", "skills", "gifts", "attributes")))
class Step(FudgeStep[DeryniCharacter]):
    def writings(self) -> dict[str, str]:
        return {key: Fact(f"story.{key}").label for key in BACKGROUND}

    def since_built(self) -> list[str]:
        character = self.character
        grown, birthdays = character.grown, len(character.growth.birthdays)
        if self.subtab != "background" or not birthdays or grown.age is None:
            return super().since_built()
        age = f"This is the age as built. After {count(birthdays, 'birthday')} in play it is {grown.age}."
        return [age, *(each.text for each in character.growth_reminders() if each.code in _OF_AGE)]

    def bloods(self) -> list[Entry]:
        """The character's own stays on offer, even if the campaign has dropped it."""
        listed, own = self.character.rules.bloods, self.character.traits.blood
        return [*listed] if own in listed else [*listed, own]

    def rank(self, attribute: Entry, level: Level) -> Entry | None:
        ranks = self.character.rules.ranks if attribute is self.character.traits.attributes[0][0] else ()
        return next((each for each in ranks if each.level == level), None)


@draws("games/deryni/dialogs/buy")
class BuyWithDefaults(Buy):
    broad_help = f"And a little of the rest of the group. {Buy.broad_help}"


@draws("games/deryni/dialogs/skill")
class PickDeryniSkill(PickSkill[DeryniCharacter]):
    @property
    def limited_by_power(self) -> bool:
        listed = {match.entry.id for match, _ in self.choices}
        return any(self._above_power(skill) for skill in self.rules.skills if skill.id in listed)

    @property
    def training(self) -> str:
        return name_of(self.rules.gifts, TRAINING_GIFT)

    def _above_power(self, skill: Skill) -> bool:
        return bent.above_power(self.actors[0].traits, skill, self.level)

    def bends(self, skill: Skill, *, in_the_group: bool) -> list[str]:
        found = {
            "another group's": not in_the_group,
            f"needs {self.rules.ARCANE_NEEDS}": not self.actors[0].skills.open_to(skill),
            "above Power": self._above_power(skill),
        }
        return [why for why, holds in found.items() if holds]


@draws("games/deryni/dialogs/trait")
class PickDeryniTrait(PickTrait[DeryniCharacter]):
    def remarks(self, entry: Trait, *, taken: bool) -> list[str]:
        missing = self.actors[0].traits.missing_prerequisites(entry)
        twice = super().remarks(entry, taken=taken and not bent.repeatable(entry.id))
        return [f"{why}: bends a rule" for why in twice + [f"needs {listing(missing)}"] * bool(missing)]
