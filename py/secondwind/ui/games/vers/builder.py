"""The steps of the VERS builder."""

from collections.abc import Sequence

from secondwind.core.text.formatting import listing, signed
from secondwind.games.vers import budgets, dice_rolls
from secondwind.games.vers.build import ASPECTS, ATTRIBUTES, COSTS, Ability
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.content import ListedSkill
from secondwind.games.vers.facts import derived
from secondwind.ui.character import Builder
from secondwind.ui.games.vers import choices
from secondwind.ui.games.vers.warnings import warning
from secondwind.ui.markup import Control, do
from secondwind.ui.view import draws

_HIGHEST = 99
_USES = {
    "strength": "Damage from a blow.",
    "agility": "Hitting with a blow. Half of Dodge.",
    "stamina": "Both pools. Resists Injury.",
    "logic": "Damage to Focus. Background skills.",
    "intuition": "Hitting Focus. Half of Dodge. Background skills.",
    "resolve": "Both pools. Half of Discipline. Resists Focus.",
    "presence": "Damage to Morale.",
    "charisma": "Hitting Morale.",
    "composure": "Half of Discipline. Resists Morale.",
}


@draws(*(f"games/vers/build/{step}" for step in ("character", "attributes", "skills", "abilities", "gear")))
class VersBuilder(Builder[VersCharacter]):
    aspect_values = listing(
        f"{name.title()} is a {signed(ASPECTS[name][1])} Aspect" for name in choices.ASPECT_EFFECTS
    )

    def prepare(self) -> None:
        super().prepare()
        self.build, self.costs, self.uses = self.character.build, COSTS, _USES
        self.warning = warning(self.app.library, self.character, building=True)
        self.derived = derived(self.character.grown)
        self.free_ranks = budgets.background_ranks(self.build) - budgets.background_used(self.build)
        self.sizes, self.aspects = choices.SIZES, choices.ASPECT_CHOICES
        self.usual_attributes, self.skills = (
            choices.attribute_choices(""),
            choices.skill_choices([self.character]),
        )
        self.tracks = choices.ATTACKED_TRACKS
        self.levels = next(
            each.labels for name, each, _ in self.character.rules.explained_options() if name == "power_level"
        )

    def attributes_for(self, ability: Ability) -> dict[str, str]:
        return choices.attribute_choices(dice_rolls.usual_attribute([self.character], ability.skill))

    @property
    def unlearned(self) -> dict[str, list[ListedSkill]]:
        """By attribute."""
        build, found = self.character.as_built(), {name: list[ListedSkill]() for name in (*ATTRIBUTES, "")}
        for each in self.character.rules.skills:
            found[each.attribute] += [each] * (not build.skill(each.id))
        return {name.title() or "No attribute": each for name, each in found.items() if each}

    @staticmethod
    def step_to(path: Sequence[str], label: str, value: int, least: int = -_HIGHEST) -> Control | None:
        return do("set_field", path=path, label=label, value=value) if least <= value <= _HIGHEST else None
