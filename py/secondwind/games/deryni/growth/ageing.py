"""Birthdays, and paying the levels that they take."""

from contextlib import suppress

from secondwind.core.refusal import Refusal
from secondwind.core.text.names import natural
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.building.skills import UNTRAINED
from secondwind.games.deryni.catalogue.entries import RANK
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.growth import gaining, years
from secondwind.games.deryni.growth.events import BirthdayKept, BirthdayTakenBack
from secondwind.games.deryni.growth.state import A_BIRTHDAY, Birthday, Gain
from secondwind.games.deryni.play.fatigue import require_alive


def birthday(character: DeryniCharacter) -> DeryniCharacter:
    require_alive(character)
    if (age := character.grown.age) is None:
        raise Refusal(f"{character.title} has no age yet. Give one under Build.")
    after = character.growing(birthdays=(*character.growth.birthdays, Birthday(character.today)))
    return after.logged(BirthdayKept(age + 1, years.takes_a_toll(age + 1)))


def take_back_birthday(character: DeryniCharacter) -> DeryniCharacter:
    """The last one, once nothing depends on it."""
    growth = character.growth
    if not growth.birthdays:
        raise Refusal(f"{character.title} has had no birthday in play.")
    after = character.growing(birthdays=growth.birthdays[:-1])
    if growth.points < A_BIRTHDAY:
        raise Refusal("That birthday's Experience Point is spent. Take back a gain first.")
    if years.unpaid_skill_levels(after.grown) < min(0, years.unpaid_skill_levels(character.grown)):
        raise Refusal("That birthday has taken a level. Take that back first.")
    return after.logged(BirthdayTakenBack())


def step_down(character: DeryniCharacter, trait: str) -> Gain:
    """The step that would pay towards an owed level."""
    owed, (kind, entry) = years.owed(character.grown), gaining.trait_called(character, trait)
    if not owed.levels:
        raise Refusal(f"{character.title} owes no level.")
    if kind == "gift" or (kind, entry.id) == ("attribute", RANK):
        raise Refusal(f"Age does not take {entry.name}.")
    if kind == "attribute" and owed == (1, True):
        raise Refusal("One skill level is paid already. Lower another, or take that one back.")
    level = gaining.level_in(character, kind, entry)
    if level <= (UNTRAINED if kind == "skill" else Level.TERRIBLE):
        raise Refusal(f"{entry.name} is {level}, and can fall no further.")
    return Gain(kind, entry.id, entry.name, "age", character.today, reached=level - 1)


def steps_down(character: DeryniCharacter) -> list[Gain]:
    """Those that are open, among the Attributes and the learned skills."""
    grown, found = character.grown, []
    learned = sorted((each.skill for each in grown.learned), key=lambda each: natural(each.name))
    attributes = (f"attribute:{each.id}" for each, _ in grown.attributes)
    for trait in (*attributes, *(f"skill:{each.id}" for each in learned)):
        with suppress(Refusal):
            found.append(step_down(character, trait))
    return found


def settles(character: DeryniCharacter, step: Gain) -> bool:
    """Nothing would be owed after it."""
    return years.unpaid_skill_levels(character.grown) <= step.paid_to_age


def lower(character: DeryniCharacter, trait: str, to: int | None = None) -> DeryniCharacter:
    gain = step_down(character, trait)
    gaining.require_as_meant(gain, to)
    return gaining.gaining(character, gain)
