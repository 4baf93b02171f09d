"""What a character would roll against, and making the roll."""

from collections.abc import Iterable

from secondwind.core.move import Dice
from secondwind.games.vers.build import Ability, AttributeOrNone
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import DICE, FACES, Check
from secondwind.games.vers.conditions import CONDITIONS
from secondwind.games.vers.events import Rolled


def check(character: VersCharacter, attribute: AttributeOrNone, skill: str, modifier: int = 0) -> Check:
    """With no attribute, the skill's usual one. A skill with no ranks, or not on the sheet, is untrained."""
    build, learnt = character.build, character.build.skill(skill)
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
    if regardless or character.build.rolled_with(ability):
        return check(character, ability.attribute, ability.skill, modifier)
    return None


def usual_attribute(characters: Iterable[VersCharacter], skill: str) -> AttributeOrNone:
    """That of the first who has one for the skill."""
    learnt = (each.build.skill(skill) for each in characters)
    return next((each.attribute for each in learnt if each and each.attribute), "")


def checks(
    characters: list[VersCharacter], attribute: AttributeOrNone, skill: str, modifier: int = 0
) -> dict[str, Check]:
    """By id. Whoever has no attribute of their own for the skill rolls the one that the others do."""
    shared = usual_attribute(characters, skill)
    return {
        each.id: check(each, attribute or usual_attribute([each], skill) or shared, skill, modifier)
        for each in characters
    }


def penalty(check: Check) -> int:
    """What the conditions alone take off the target."""
    return sum(CONDITIONS[name].penalty * held for name, held in check.conditions.items())


def roll(character: VersCharacter, against: Check, dice: Dice, total: int | None) -> VersCharacter:
    """`total` is what real dice showed."""
    faces = () if total else tuple(dice.roll(DICE, FACES))
    return character.logged(Rolled(against, total or sum(faces), faces))
