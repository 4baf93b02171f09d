"""Who is best at a Fudge trait, and a check for them all."""

from collections.abc import Iterable
from functools import cached_property
from typing import cast

from secondwind.core.event import Event
from secondwind.core.record import Name, Text, slug
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.fudge import content, rolls
from secondwind.fudge.character import FudgeCharacter
from secondwind.fudge.check import Check, terms
from secondwind.fudge.content import FudgeRules, Skill
from secondwind.fudge.rolls import Checked
from secondwind.ui.campaign.best import Cell, Grid, Trait
from secondwind.ui.campaign.together import Choice, Prospect, RollTogether, WhoPassed
from secondwind.ui.fudge.views import chance_against, difficulties, level_typed
from secondwind.ui.markup import Control, show
from secondwind.ui.view import draws


def _check_or_excuse(character: FudgeCharacter, trait: str) -> Check | str:
    if character.helpless:
        return character.helpless
    try:
        return rolls.check(character, trait)
    except Refusal:
        kind, _, key = trait.partition(":")
        arcane = character.grown.is_arcane("skill" if kind == "skill" else "attribute", key)
        return f"No {character.rules.ARCANE_NEEDS.removeprefix('a ')}" if arcane else "Not on the sheet"


def _cell(check: Check | str) -> Cell:
    if isinstance(check, str):
        return Cell(check)
    added = check.total - check.level
    note = f"{check.word(check.level)} {signed(added)}" if added else ""
    return Cell(check.result(), check.total, note, terms(check), added < 0)


@draws("fudge/rolls/campaign/best")
class LevelsGrid(Grid[FudgeCharacter]):
    legend = "Each level counts its penalties and modifiers."
    rolled = Checked

    @property
    def rules(self) -> FudgeRules:
        return cast("FudgeRules", self.campaign.rules)

    @cached_property
    def _at_the_table(self) -> dict[str, Skill]:
        """With the players' own, which no catalogue has."""
        return {each.skill.id: each.skill for one in self.table.characters for each in one.grown.learned}

    def attributes(self) -> list[Trait]:
        held = (entry for each in self.actors for entry, _ in each.grown.attributes)
        names = {each.id: each.name for each in (*held, *self.rules.attributes)}
        return [Trait(f"attribute:{id}", name) for id, name in names.items()]

    def learned(self) -> Iterable[Trait]:
        return map(self.skill_called, {each.skill.id for one in self.actors for each in one.grown.learned})

    def catalogue(self) -> Iterable[Trait]:
        return map(self.skill_called, {*(each.id for each in self.rules.skills), *self._at_the_table})

    def skill_called(self, key: str) -> Trait:
        if listed := self.rules.skill(key):
            return Trait(f"skill:{listed.id}", listed.name, listed.id)
        if own := self._at_the_table.get(slug(key)):
            return Trait(f"skill:{own.id}", own.name, own.name)
        return Trait(f"skill:{key}", key, key)

    def cells(self, trait: Trait) -> list[Cell]:
        return [_cell(_check_or_excuse(each, trait.key)) for each in self.actors]

    def burden(self, character: FudgeCharacter) -> str:
        terms = (f"{each.name} {signed(each.value)}" for each in character.roll_modifiers)
        return character.helpless or ", ".join(terms)

    def roll(self, trait: Trait) -> Control:
        return show("roll-together", trait=trait.key, name=trait.name)


@draws("fudge/rolls/dialogs/roll-together")
class CheckTogether(RollTogether[FudgeCharacter]):
    def prepare(self, trait: Text, name: Name) -> None:
        self.title, self.choices = (
            name,
            [Choice("Difficulty", "difficulty", difficulties(cast("FudgeRules", self.item.rules)), "Fair")],
        )
        against = level_typed(self.typed.get("difficulty", "Fair"))
        power = content.power_behind(cast("FudgeRules", self.item.rules), trait)
        self.title += f", which costs each {power.cost}" if power else ""
        found = ((each.title, _check_or_excuse(each, trait)) for each in self.actors)
        self.prospects = [
            Prospect(who, check)
            if isinstance(check, str)
            else Prospect(who, terms(check), check.result(), chance_against(check, against))
            for who, check in found
        ]
        self.offer("roll_check")


@draws("fudge/rolls/dialogs/who-passed")
class WhoPassedCheck(WhoPassed):
    def subject(self, rolls: list[Event]) -> str:
        return rolls[0].public_sentence()

    def margin(self, roll: Event) -> int:
        assert isinstance(roll, Checked)
        return roll.check.total + roll.roll
