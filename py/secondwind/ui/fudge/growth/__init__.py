"""What the Growth tab offers a Fudge character."""

from secondwind.core.text.names import natural_key
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.content import GIFT_NOUNS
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
        # For each kind: its noun, the offers for those that can grow, and the names of the others.
        self.gifts = {}
        for kind in character.rules.GIFT_KINDS:
            growing = gifts_that_grow(grown, kind)
            fixed = [each.name for each in grown.held(kind) if each.id not in growing]
            self.gifts[kind] = GIFT_NOUNS[kind], [to_raise(character, f"{kind}:{e}") for e in growing], fixed
