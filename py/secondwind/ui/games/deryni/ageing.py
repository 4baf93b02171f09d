"""What age adds to growth: birthdays, and the levels that are owed."""

from secondwind.fudge.growth.state import Gain
from secondwind.games.deryni.ageing import moves, state
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.mechanics.growth import unseen_gains
from secondwind.ui.fudge.growth import FudgeGrowthPage
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.games import Mark
from secondwind.ui.markup import move
from secondwind.ui.mechanics.growth import points_mark
from secondwind.ui.mechanics.growth.offers import Offer, offer_of
from secondwind.ui.view import draws

_for_the_gm: dict[str, tuple[tuple[object, ...], bool]] = {}


def tab_marks(character: DeryniCharacter) -> dict[str, Mark]:
    if state.owed(character.grown).levels:
        return {"growth": Mark("!", "a level is owed")}
    return points_mark(character)


def growth_for_the_gm(character: DeryniCharacter) -> bool:
    """Remembered, as every tap at the table asks, and hardly any changes the answer."""
    inputs = (character.growth, character.gm, character.build.age)
    if _for_the_gm.get(character.id, ((), False))[0] != inputs:
        news = bool(unseen_gains.unseen(character) or state.owed(character.grown).levels)
        _for_the_gm[character.id] = inputs, news
    return _for_the_gm[character.id][1]


@draws("games/deryni/dialogs/owed")
class PayOwed(FudgeDialog[DeryniCharacter]):
    def prepare(self) -> None:
        character = self.actors[0]
        self.owed, steps = state.owed(character.grown), moves.steps_down(character)
        self.attributes = [to_lower(character, each) for each in steps if each.kind == "attribute"]
        self.skills = [to_lower(character, each) for each in steps if each.kind == "skill"]


def to_lower(character: DeryniCharacter, gain: Gain) -> Offer:
    """The dialog stays open for as long as more is owed."""
    trait = f"{gain.kind}:{gain.trait}"
    tap = move("lower_trait", trait=trait, to=gain.reached)
    terms = "pays half" if gain.kind == "skill" else "pays a level"
    return offer_of(trait, gain, "Lower", terms, tap.keeping_dialog(not moves.settles(character, gain)))


@draws("games/deryni/growth")
class GrowthAndAge(FudgeGrowthPage):
    next_toll = staticmethod(state.next_costly_age)
