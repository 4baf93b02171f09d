"""What the Growth tab offers a Fudge character."""

from secondwind.core.text.names import natural_key
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.growth.steps import gifts_that_grow
from secondwind.ui.mechanics.growth import GrowthPage
from secondwind.ui.mechanics.growth.offers import to_raise
from secondwind.ui.view import draws


@draws("fudge/growth/growth")
class FudgeGrowthPage(GrowthPage[FudgeCharacter]):
    def prepare(self) -> None:
        super().prepare()
        character, grown = self.character, self.character.grown
        self.attributes = [to_raise(character, f"attribute:{each.id}") for each, _ in grown.attributes]
        # By name, so that a row stays under the thumb when its level changes.
        learned = sorted(grown.learned, key=lambda each: natural_key(each.skill.name))
        self.skills = [to_raise(character, f"skill:{each.skill.id}") for each in learned]
        growing = gifts_that_grow(grown)
        self.gifts = [to_raise(character, f"gift:{each}") for each in growing]
        self.fixed_gifts = [each.name for each in grown.gifts if each.id not in growing]
