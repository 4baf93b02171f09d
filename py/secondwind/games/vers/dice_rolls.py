"""What a character would roll against, and making the roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from secondwind.core.event import ROLL, Event, RollOutcome, Throw, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing, number, signed
from secondwind.games.vers import momentum
from secondwind.games.vers.build import Ability, AttributeOrNone
from secondwind.games.vers.change_roll import Change, Roll
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import BASE, DICE, Check, Modifier, Total
from secondwind.games.vers.conditions import CONDITIONS
from secondwind.games.vers.three_dice import MomentumUse, ThreeDice


@event("rolled-3d6", ROLL, public=True)
class Rolled(ThreeDice, Roll):
    check: Check

    @property
    def target(self) -> int:
        return self.check.target

    @property
    def roll_outcome(self) -> RollOutcome:
        return "passed" if self.degrees >= 0 else "failed"

    def throws(self) -> list[Throw]:
        return [self.as_throw()]

    def headline(self) -> str:
        degrees = self.degrees
        return f"{'Success' if degrees > 0 else 'Failure'} by {abs(degrees)}" if degrees else "Bare success"

    def sentence(self) -> str:
        why = f" ({working(self.check)})" if self.check.terms else ""
        return f"{self.headline()}: {self.dice_in_words()} against {number(self.target)}{why}"

    def public_sentence(self) -> str:
        return self.check.title or "A roll"

    def applied_to(self, character: VersCharacter) -> VersCharacter:
        return character.logged(self)

    def ways_to_improve(self, table: VersTable, character: VersCharacter) -> Sequence[str]:
        return self.momentum_uses if momentum.can_spend(character) else ()

    def changed(self, table: VersTable, character: VersCharacter, change: Change) -> VersTable:
        better = self.with_momentum(cast("MomentumUse", change.way), change.dice, change.roll)
        return table.with_characters([momentum.spend(better.applied_to(character))])

    def improves(self, earlier: Event) -> bool:
        return isinstance(earlier, Rolled) and earlier.check == self.check and self.follows(earlier)


def working(check: Check) -> str:
    return sum_in_words(check.terms)


def sum_in_words(terms: Sequence[tuple[str, int]]) -> str:
    """The sum that gives the target."""
    return ", ".join([f"base {BASE}", *(f"{name} {signed(value)}" for name, value in terms)])


def check(character: VersCharacter, attribute: AttributeOrNone, skill: str, modifier: int = 0) -> Check:
    """With no attribute, the skill's usual one. A skill with no ranks, or not on the sheet, is untrained."""
    build, learnt = character.grown, character.skill(skill)
    attribute = attribute or usual_attribute([character], skill)
    return Check(
        attribute,
        build.rank(attribute) if attribute else 0,
        learnt.title if learnt else "",
        learnt.rank if learnt else 0,
        {name: held for name, held in character.play.conditions.items() if held and CONDITIONS[name].penalty},
        modifier,
        untrained=bool(skill) and not (learnt and learnt.rank),
    )


def check_for(
    character: VersCharacter, ability: Ability, modifier: int = 0, *, regardless: bool = False
) -> Check | None:
    """None if the ability names nothing to roll, unless it is to be rolled `regardless`."""
    if not (regardless or character.grown.rolled_with(ability)):
        return None
    made = check(character, ability.attribute, ability.skill, modifier)
    return replace(made, extra_actions=character.extra_actions(ability))


def usual_attribute(characters: Sequence[VersCharacter], skill: str) -> AttributeOrNone:
    """The attribute that goes with the skill, on the first sheet or else list that names one."""
    learnt = (*(each.skill(skill) for each in characters), *(each.rules.skill(skill) for each in characters))
    return next((each.attribute for each in learnt if each and each.attribute), "")


def checks(
    characters: list[VersCharacter], attribute: AttributeOrNone, skill: str, modifier: int = 0
) -> dict[str, Check]:
    """By character id. Whoever has no attribute for the skill uses the one that the others do."""
    shared = usual_attribute(characters, skill)
    return {
        each.id: check(each, attribute or usual_attribute([each], skill) or shared, skill, modifier)
        for each in characters
    }


def penalty(check: Check) -> int:
    """What the conditions alone take off the target."""
    return sum(CONDITIONS[name].penalty * held for name, held in check.conditions.items())


def rolled(against: Check, dice: Dice, total: int | None) -> Rolled:
    """`total` is what real dice showed."""
    return Rolled(against, total=DICE).thrown(dice, total)


@move(by="player")
def roll(
    table: VersTable,
    dice: Dice,
    attribute: AttributeOrNone = "",
    skill: Name = "",
    modifier: Modifier = 0,
    total: Total | None = None,
) -> VersTable:
    """It costs nothing, and is not the Turn's action. `total` is what real dice showed."""
    require_one_roller(table, total)
    by_id = checks(table.actors, attribute, skill, modifier)
    return with_group_outcome(
        table, table.each(lambda each: each.logged(rolled(by_id[each.id], dice, total)))
    )


def require_one_roller(table: VersTable, total: int | None) -> None:
    if total and len(table.actors) > 1:
        raise Refusal("Real dice are entered for one character at a time.")


def with_group_outcome(before: VersTable, after: VersTable) -> VersTable:
    rolls = [(each.title, event) for each, event in after.events_since(before) if isinstance(event, Rolled)]
    sides: dict[str, list[str]] = {"Success": [], "Failure": []}
    for name, made in rolls:
        sides["Success" if made.degrees >= 0 else "Failure"].append(f"{name} by {abs(made.degrees)}")
    text = ". ".join(f"{side}: {listing(names)}" for side, names in sides.items() if names)
    return after.summed_up(text) if len(rolls) > 1 else after
