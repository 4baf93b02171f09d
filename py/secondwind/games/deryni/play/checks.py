"""Rolling a trait, with fatigue, wounds and the sheet's modifiers counted in."""

from dataclasses import replace

from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.fudge import dice
from secondwind.fudge.check import LEAST_TO_WIN, Check
from secondwind.fudge.dice import OPPOSED_DICE
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.entries import STAMINA, Kind, name_of
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import Checked, Contested, FoughtSleep
from secondwind.games.deryni.play import fatigue, fudge_points, passing_time

_TO_STAY_AWAKE, _TO_STAY_AWAKE_TIRING = Level.GOOD, Level.GREAT


def check(character: DeryniCharacter, trait: str) -> Check:
    """`trait` is "attribute:" or "skill:" and an id, since the two may share a name."""
    kind, _, key = trait.partition(":")
    if kind == "attribute":
        levels = {each.id: level for each, level in character.grown.attributes}
        name, level = name_of(character.rules.attributes, key), levels.get(key)
    else:
        standing = character.grown.standings.get(key)
        name = standing.skill.name if standing else name_of(character.rules.skills, key)
        level = character.grown.level(key)
    if level is None:
        raise Refusal(f"{character.title} has no {name} to roll.")
    arcane = character.grown.takes_blood("attribute" if kind == "attribute" else "skill", key)
    return Check(name[:LONGEST_NAME], level, tuple(character.roll_modifiers), arcane)


def require_possible(roll: int, count: int) -> None:
    if abs(roll) > count:
        raise Refusal(f"{count} Fudge dice cannot show {signed(roll)}.")


def total(source: Dice, shown: int | None, number: int = dice.CHECK_DICE) -> int:
    """`shown` is what real dice showed. Without it, the app rolls."""
    return sum(source.roll(number, dice.FACES)) if shown is None else shown


def attempt(
    character: DeryniCharacter, trait: str, difficulty: Level, roll: int | None, luck: int
) -> Checked:
    """With no `roll`, Fudge Points take the skill's own level."""
    fatigue.require_able(character)
    found = check(character, trait)
    if roll is None:
        if not trait.startswith("skill:"):
            raise Refusal("Only a skill's level can be taken without a roll.")
        return Checked(replace(found, modifiers=()), 0, difficulty, sure=True)
    require_possible(roll, dice.CHECK_DICE)
    return Checked(fudge_points.boosted(found, luck), roll, difficulty)


def logged(character: DeryniCharacter, made: Checked, luck: int) -> DeryniCharacter:
    """With the roll in the log, and its Fudge Points paid."""
    return fudge_points.spend(character.logged(made), fudge_points.OWN_LEVEL if made.sure else luck, "roll")


def opposed(
    character: DeryniCharacter,
    trait: str,
    opponent: int,
    roll: int,
    their_roll: int,
    luck: int = 0,
    *,
    difficulty: Level = LEAST_TO_WIN,
) -> DeryniCharacter:
    fatigue.require_able(character)
    require_possible(roll, OPPOSED_DICE)
    require_possible(their_roll, OPPOSED_DICE)
    found = fudge_points.boosted(check(character, trait), luck)
    contest = Contested(found, roll, opponent, their_roll, difficulty)
    return fudge_points.spend(character.logged(contest), luck, "roll")


def stay_awake_check(character: DeryniCharacter, luck: int = 0, *, tiring: bool) -> tuple[Check, Level]:
    """The check and its difficulty. Wounds do not count in it."""
    fatigue_counts = character.rules.options.stay_awake == "penalised"
    terms = (character.fatigue_modifiers if fatigue_counts else []) + character.own_modifiers
    found = Check(name_of(character.rules.attributes, STAMINA), character.grown.stamina, tuple(terms))
    return fudge_points.boosted(found, luck), _TO_STAY_AWAKE_TIRING if tiring else _TO_STAY_AWAKE


def stay_awake(
    character: DeryniCharacter, roll: int, cost: int, kind: Kind, *, tiring: bool, luck: int = 0
) -> DeryniCharacter:
    passing_time.require_about_to_drop(character)
    fatigue.require_able(character)
    require_possible(roll, dice.CHECK_DICE)
    found, difficulty = stay_awake_check(character, luck, tiring=tiring)
    made = FoughtSleep(found, roll, difficulty)
    if tiring:
        made = replace(made, cost=cost, kind=kind)
    character = logged(character, made, luck)
    return stayed_awake(character, made) if made.succeeds else passing_time.pass_out(character)


def stayed_awake(character: DeryniCharacter, made: FoughtSleep) -> DeryniCharacter:
    character = character.roused().playing(minutes_out=None)
    if made.difficulty != _TO_STAY_AWAKE_TIRING:
        return character
    return passing_time.pass_out(fatigue.spend(character, made.cost, made.kind, "A last effort"))
