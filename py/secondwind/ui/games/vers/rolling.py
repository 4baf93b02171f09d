"""The dialog that rolls 3d6, alone or with an action, with its chances as the form stands."""

from dataclasses import replace

from secondwind.core.record import Name, Text
from secondwind.files import codec
from secondwind.files.arguments import read
from secondwind.games.vers import dice_rolls, forecast
from secondwind.games.vers.build import Ability, AttributeOrNone
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import Modifier, odds
from secondwind.ui.games.vers import choices
from secondwind.ui.games.vers.tracker import Tracker
from secondwind.ui.markup import Control, do, move
from secondwind.ui.view import TableDialog, draws


@draws("games/vers/dialogs/roll-3d6")
class Roll(TableDialog[VersCharacter]):
    """Real dice and payment are for one character. A group has only the app's dice."""

    def prepare(self, attribute: AttributeOrNone = "", skill: Name = "", paying: Text = "") -> None:
        self.opening = {"attribute": attribute, "skill": skill, "paying": paying, "modifier": 0}
        form, actors = self.opening | self.typed, self.actors
        self.alone = alone = actors[0] if len(actors) == 1 else None
        actions = choices.payable(alone) if alone else {}
        self.ability = ability = actions.get(str(form["paying"]))

        saved = ability or Ability()
        self.skill = str(form["skill"]) or saved.skill
        # An ability's attribute goes with its own skill. Another skill brings its own.
        usual = saved.attribute if self.skill == saved.skill else ""
        self.attribute: AttributeOrNone = read(form["attribute"], AttributeOrNone, "attribute") or usual
        self.modifier: int = read(form["modifier"], Modifier, "modifier")
        checks = dice_rolls.checks(actors, self.attribute, self.skill, self.modifier)
        self.checks = [(each, checks[each.id]) for each in actors]

        build = alone.grown if alone else None
        usual_skill = build.skill(saved.skill) if build else None
        self.skills = choices.skill_choices(actors, usual_skill)
        self.skills |= (
            choices.unlearned([each for each in actors if not each.pools_only]) | choices.ANOTHER_SKILL
        )
        usual = usual or dice_rolls.usual_attribute(actors, self.skill)
        self.attributes = choices.attribute_choices(usual, build)
        self.modifiers, self.working, self.odds = choices.MODIFIERS, dice_rolls.working, odds()
        self.payments = {"": "Nothing"} | {key: self._priced(each) for key, each in actions.items()}
        self.obstacle = forecast.obstacle(alone, ability) if alone and ability else None
        # From the GM's table, the tracker that it would change is out of sight.
        own = Tracker(alone) if alone and self.item.id == alone.id else None
        self.pinning = own.pinned_rolls.switch(self.skill or f"attribute:{self.attribute}") if own else None
        self.on_enter = self.tap() if alone else do("roll_together", move="roll")
        self.openly = do("roll_together", move="roll", openly=True)

    def cost(self, ability: Ability) -> str:
        return f"{forecast.price(self.actors[0], ability)} {ability.pool.title()}"

    def _priced(self, ability: Ability) -> str:
        return f"{ability.title if ability.id else ability.size.title()}, {self.cost(ability)}"

    def tap(self, total: int | None = None) -> Control:
        """`total` is what real dice showed."""
        if not self.ability:
            return move("roll", total=total)
        ability = codec.write(replace(self.ability, attribute=self.attribute, skill=self.skill), lean=True)
        return move("act", ability=ability, with_roll=True, total=total).or_else("stuck")
