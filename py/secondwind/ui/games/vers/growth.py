"""What the Growth tab offers a VERS character."""

from secondwind.core.record import Name
from secondwind.core.text.names import natural_key
from secondwind.games.vers.build import ATTRIBUTES
from secondwind.games.vers.character import VersCharacter
from secondwind.ui.games.vers import choices
from secondwind.ui.markup import move
from secondwind.ui.mechanics.growth import GrowthPage
from secondwind.ui.mechanics.growth.offers import to_raise
from secondwind.ui.view import TableDialog, draws


@draws("games/vers/growth")
class VersGrowthPage(GrowthPage[VersCharacter]):
    def prepare(self) -> None:
        super().prepare()
        character = self.character
        self.attributes = [to_raise(character, f"attribute:{name}") for name in ATTRIBUTES]
        learned = sorted(character.grown.skills, key=lambda each: natural_key(each.title))
        self.skills = [to_raise(character, f"skill:{each.id}") for each in learned]


@draws("games/vers/dialogs/gain-ability")
class GainAbility(TableDialog[VersCharacter]):
    def prepare(self, held: Name = "") -> None:
        """`held` is the id of an ability that is to gain a rank."""
        self.character = character = self.actors[0]
        self.held = ability = next((each for each in character.grown.abilities if each.id == held), None)
        self.pools = {pool.name: pool.title for pool in character.pools}
        self.sizes, self.aspects = choices.SIZES, choices.ASPECT_CHOICES
        self.tracks = choices.ATTACKED_TRACKS
        self.on_enter = move("gain_ability")
        if ability:
            self.on_enter = move("gain_ability", ability={"id": ability.id}, to=ability.rank + 1)
