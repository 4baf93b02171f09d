"""Rolling a trait, with fatigue and the sheet's modifiers counted in."""

from secondwind.rules.deryni.catalogue.entries import STAMINA, Kind, name_of
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.events import Checked, Contested, FoughtSleep
from secondwind.rules.deryni.play import fatigue, passing_time
from secondwind.rules.formatting import signed
from secondwind.rules.fudge import dice
from secondwind.rules.fudge.check import Check, Term
from secondwind.rules.fudge.dice import OPPOSED_DICE
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.record import LONGEST_NAME
from secondwind.rules.refusal import Refusal


def check(character: DeryniCharacter, trait: str) -> Check:
    """`trait` is "attribute:" or "skill:" and an id, since the two may share a name."""
    kind, _, key = trait.partition(":")
    if kind == "attribute":
        levels = {each.id: level for each, level in character.traits.attributes}
        name, level = name_of(character.rules.attributes, key), levels.get(key)
    else:
        standing = character.skills.standings.get(key)
        name = standing.skill.name if standing else name_of(character.rules.skills, key)
        level = character.skills.level(key)
    if level is None:
        raise Refusal(f"{character.title} has no {name} to roll.")
    return Check(name[:LONGEST_NAME], level, tuple(character.roll_modifiers))


def require_possible(roll: int, count: int) -> None:
    if abs(roll) > count:
        raise Refusal(f"{count} Fudge dice cannot show {signed(roll)}.")


def against_difficulty(
    character: DeryniCharacter, trait: str, difficulty: Level, roll: int
) -> DeryniCharacter:
    fatigue.require_awake(character)
    require_possible(roll, dice.CHECK_DICE)
    return character.logged(Checked(check(character, trait), roll, difficulty))


def opposed(
    character: DeryniCharacter, trait: str, opponent: int, roll: int, their_roll: int
) -> DeryniCharacter:
    fatigue.require_awake(character)
    require_possible(roll, OPPOSED_DICE)
    require_possible(their_roll, OPPOSED_DICE)
    return character.logged(Contested(check(character, trait), roll, opponent, their_roll))


def stay_awake_check(character: DeryniCharacter, *, tiring: bool) -> tuple[Check, Level]:
    """The check and its difficulty."""
    penalised = character.rules.options.stay_awake == "penalised"
    stamina = name_of(character.rules.attributes, STAMINA)
    own = [Term(each.title, each.value) for each in character.play.counted_modifiers]
    attempt = Check(stamina, character.traits.stamina, tuple(character.roll_modifiers if penalised else own))
    return attempt, Level.GREAT if tiring else Level.GOOD


def stay_awake(
    character: DeryniCharacter, roll: int, cost: int, kind: Kind, *, tiring: bool
) -> DeryniCharacter:
    passing_time.require_about_to_drop(character)
    require_possible(roll, dice.CHECK_DICE)
    attempt, difficulty = stay_awake_check(character, tiring=tiring)
    character = character.logged(FoughtSleep(attempt, roll, difficulty))
    if not attempt.meets(roll, difficulty):
        return passing_time.pass_out(character)
    character = character.roused()
    if not tiring:
        return character
    return passing_time.pass_out(fatigue.spend(character, cost, kind, "A last effort"))
