"""Who is best at it in VERS, and a roll for them all."""

from collections.abc import Iterable
from functools import cached_property
from typing import cast

from secondwind.core.event import Event
from secondwind.core.record import Name, slug
from secondwind.core.text.formatting import number, signed
from secondwind.files.arguments import read
from secondwind.games.vers import dice_rolls
from secondwind.games.vers.build import AttributeOrNone
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import Check, Modifier
from secondwind.games.vers.dice_rolls import Rolled
from secondwind.games.vers.rules import VersRules
from secondwind.ui.campaign.best import Cell, Grid, Trait
from secondwind.ui.campaign.together import Choice, Prospect, RollTogether, WhoPassed
from secondwind.ui.games.vers.choices import ATTRIBUTE_TITLES, MODIFIERS, attribute_choices
from secondwind.ui.markup import Control, show
from secondwind.ui.view import draws

_ATTRIBUTES: dict[str, AttributeOrNone] = {f"attribute:{name}": name for name in ATTRIBUTE_TITLES}


def _skill(name: str) -> Trait:
    return Trait(f"skill:{slug(name)}", name, name)


def _skills_of(characters: Iterable[VersCharacter]) -> list[Trait]:
    return [_skill(each.title) for one in characters for each in one.grown.skills]


def _cell(check: Check) -> Cell:
    penalty = dice_rolls.penalty(check)
    notes = [f"{number(check.target - penalty)} {signed(penalty)}"] if penalty else []
    notes += ["untrained"] if check.untrained else []
    return Cell(number(check.target), check.target, ", ".join(notes), dice_rolls.working(check), penalty < 0)


@draws("games/vers/campaign/best")
class Targets(Grid[VersCharacter]):
    legend = "Each needs this or less on 3d6, with conditions counted."
    rolled = Rolled

    @cached_property
    def _at_the_table(self) -> dict[str, Trait]:
        """The campaign's skills, and those that the players have added."""
        listed = (_skill(each.name) for each in cast("VersRules", self.campaign.rules).skills)
        return {each.key: each for each in (*listed, *_skills_of(self.table.characters))}

    def attributes(self) -> list[Trait]:
        return [Trait(key, name.title()) for key, name in _ATTRIBUTES.items()]

    def learned(self) -> Iterable[Trait]:
        return _skills_of(self.actors)

    def catalogue(self) -> Iterable[Trait]:
        return self._at_the_table.values()

    def skill_called(self, key: str) -> Trait:
        typed = _skill(key)
        return self._at_the_table.get(typed.key, typed)

    def cells(self, trait: Trait) -> list[Cell]:
        checks = dice_rolls.checks(self.actors, _ATTRIBUTES.get(trait.key, ""), trait.pin).values()
        return list(map(_cell, checks))

    def burden(self, character: VersCharacter) -> str:
        terms = dice_rolls.check(character, "", "").terms
        return ", ".join(f"{name} {signed(value)}" for name, value in terms)

    def roll(self, trait: Trait) -> Control:
        return show("roll-together", attribute=_ATTRIBUTES.get(trait.key, ""), skill=trait.pin)


@draws("games/vers/dialogs/roll-together")
class ThrowTogether(RollTogether[VersCharacter]):
    def prepare(self, attribute: AttributeOrNone = "", skill: Name = "") -> None:
        self.title = skill or attribute.title()
        self.choices = [Choice("GM's modifier", "modifier", MODIFIERS, 0)]
        if skill:
            usual = dice_rolls.usual_attribute(self.actors, skill)
            self.choices.append(Choice("Attribute", "attribute", attribute_choices(usual), ""))
            attribute = read(self.typed.get("attribute", ""), AttributeOrNone, "attribute")
        modifier: int = read(self.typed.get("modifier", 0), Modifier, "modifier")
        checks = dice_rolls.checks(self.actors, attribute, skill, modifier).values()
        self.prospects = [
            Prospect(each.title, dice_rolls.working(check), f"{number(check.target)} or less", check.chance)
            for each, check in zip(self.actors, checks, strict=True)
        ]
        self.offer("roll")


@draws("games/vers/dialogs/who-passed")
class WhoRolledUnder(WhoPassed):
    def subject(self, rolls: list[Event]) -> str:
        """Someone who lacks the skill rolled the attribute alone."""
        checks = (each.check for each in rolls if isinstance(each, Rolled))
        return max(checks, key=lambda each: len(each.ranks)).title or "3d6"

    def margin(self, roll: Event) -> int:
        assert isinstance(roll, Rolled)
        return roll.degrees
