"""The screens and dialogs of VERS."""

from collections.abc import Sequence

from secondwind.core.text.formatting import names_or_count
from secondwind.files import codec
from secondwind.games.vers import dice_rolls, momentum
from secondwind.games.vers.advice import advice_for
from secondwind.games.vers.build import POOLS, Ability
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import Modifier, Total
from secondwind.games.vers.forecast import WayToAct, price
from secondwind.games.vers.recovery import tracks_held
from secondwind.ui.campaign.table import TablePage
from secondwind.ui.character import CharacterPage
from secondwind.ui.games.vers.changing import improvements
from secondwind.ui.games.vers.choices import ASPECT_CHOICES, OWN_DICE, SIZES, attribute_choices, skill_choices
from secondwind.ui.games.vers.warnings import warning
from secondwind.ui.markup import Control, move
from secondwind.ui.mechanics.open_rolls import Improvement
from secondwind.ui.view import TableDialog, draws


def _pools_among(characters: Sequence[VersCharacter]) -> dict[str, str]:
    return {name: name.title() for name in POOLS if any(each.pool(name).in_use for each in characters)}


def _prices(actors: Sequence[VersCharacter], ability: Ability) -> str:
    payers: dict[int, list[str]] = {}
    for each in actors:
        payers.setdefault(price(each, ability), []).append(each.title)
    return "; ".join(
        f"{points} {ability.pool.title()}" + (f" for {names_or_count(names)}" if len(payers) > 1 else "")
        for points, names in sorted(payers.items())
    )


@draws("games/vers/play")
class Play(CharacterPage[VersCharacter]):
    def prepare(self) -> None:
        self.warning = warning(self.app.library, self.character, building=False)

    @property
    def improvements(self) -> list[Improvement]:
        return improvements(self.table, self.app.notice)


@draws("games/vers/campaign/table")
class Table(TablePage[VersCharacter]):
    def prepare(self) -> None:
        super().prepare()
        self.pools = _pools_among(self.table.characters)
        self.yet_to_act = [each.id for each in self.table.characters if each.yet_to_act]
        in_full = not all(each.pools_only for each in self.table.characters)
        self.hurt = in_full and any(map(tracks_held, self.actors))

    @property
    def improvements(self) -> list[Improvement]:
        return improvements(self.table, self.app.notice)

    def selections(self) -> list[tuple[str, list[str], str]]:
        return [*super().selections(), ("Yet to act", self.yet_to_act, "Y")]


@draws("games/vers/dialogs/action", "games/vers/dialogs/correct")
class AnotherAction(TableDialog[VersCharacter]):
    def prepare(self) -> None:
        self.pools = _pools_among(self.actors or self.table.characters)
        self.sizes = SIZES
        self.aspects = ASPECT_CHOICES
        typed = {"pool": next(iter(self.pools), None), **self.typed.get("ability", {}), "name": ""}
        ability = codec.read(typed, Ability)
        self.prices = _prices(self.actors, ability)
        # In a group, whoever lacked the skill would have nothing to roll.
        self.skills = skill_choices(self.actors if len(self.actors) == 1 else [])
        self.attributes = attribute_choices(dice_rolls.usual_attribute(self.actors, ability.skill))
        self.check = dice_rolls.check_for(self.actors[0], ability) if len(self.actors) == 1 else None
        self.totals = OWN_DICE
        self.on_enter = move("act").or_else("stuck" if self.actors else "")


@draws("games/vers/dialogs/stuck")
class Stuck(TableDialog[VersCharacter]):
    def prepare(
        self, ability: Ability, modifier: Modifier = 0, total: Total | None = None, *, with_roll: bool = False
    ) -> None:
        """The roll's arguments stay with the dialog, and so go to whichever way is taken."""
        self.total = total
        self.checks = {
            each.id: dice_rolls.check_for(each, ability, modifier, regardless=with_roll)
            for each in self.actors
        }
        self.ability, self.prices = ability, _prices(self.actors, ability)
        self.advice = [(each, advice_for(each, ability)) for each in self.actors]

    def with_momentum(self, character: VersCharacter) -> Control | None:
        if not momentum.pays_for(character, self.ability):
            return None
        who = [each.id for each in self.actors]
        return move("act", with_momentum=True, who=who, only=character.id).or_else("stuck")

    def taking(self, character: VersCharacter, way: WayToAct) -> Control:
        """The others are left out, which opens this dialog again for them."""
        who = [each.id for each in self.actors]
        return move("act", push=way.push, allow=way.allow, who=who, only=character.id).or_else("stuck")
