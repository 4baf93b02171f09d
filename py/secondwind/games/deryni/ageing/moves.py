"""Birthdays, and paying the levels that they take."""

from contextlib import suppress
from dataclasses import replace

from secondwind.core.mechanic import move
from secondwind.core.record import Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.names import natural_key
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.growth.state import Gain
from secondwind.fudge.growth.steps import level_in, trait_called
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.ageing import state
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.games.deryni.content import RANK
from secondwind.mechanics.clock import Meanwhile, pass_days
from secondwind.mechanics.growth.moves import require_as_meant

DAYS_IN_A_YEAR = 365


@move(by="gm")
def birthday(character: DeryniCharacter) -> DeryniCharacter:
    character.require_alive()
    if (age := character.grown.age) is None:
        raise Refusal(f"{character.title} has no age yet. Give one under Build.")
    after = character.with_growth(birthdays=(*character.growth.birthdays, state.Birthday(character.today)))
    return after.logged(state.BirthdayKept(age + 1, state.costs_a_level(age + 1)))


@move(by="gm")
def take_back_birthday(character: DeryniCharacter) -> DeryniCharacter:
    """The last one, once nothing depends on it."""
    growth = character.growth
    if not growth.birthdays:
        raise Refusal(f"{character.title} has had no birthday in play.")
    after = character.with_growth(birthdays=growth.birthdays[:-1])
    if growth.points < state.A_BIRTHDAY:
        raise Refusal("That birthday's Experience Point is spent. Take back a gain first.")
    if state.unpaid_skill_levels(after.grown) < min(0, state.unpaid_skill_levels(character.grown)):
        raise Refusal("That birthday has taken a level. Take that back first.")
    return after.logged(state.BirthdayTakenBack())


def step_down(character: DeryniCharacter, trait: str) -> Gain:
    """The step that would pay towards an owed level."""
    due, (kind, entry) = state.owed(character.grown), trait_called(character.grown, character.title, trait)
    if not due.levels:
        raise Refusal(f"{character.title} owes no level.")
    if kind == "gift" or (kind, entry.id) == ("attribute", RANK):
        raise Refusal(f"Age does not take {entry.name}.")
    if kind == "attribute" and due == (1, True):
        raise Refusal("One skill level is paid already. Lower another, or take that one back.")
    level = level_in(character.grown, kind, entry)
    if level <= (UNTRAINED if kind == "skill" else Level.TERRIBLE):
        raise Refusal(f"{entry.name} is {level}, and can fall no further.")
    return Gain(kind, entry.id, entry.name, "age", character.today, reached=level - 1)


def steps_down(character: DeryniCharacter) -> list[Gain]:
    """Those that are open, among the Attributes and the learned skills."""
    grown, found = character.grown, []
    learned = sorted((each.skill for each in grown.learned), key=lambda each: natural_key(each.name))
    attributes = (f"attribute:{each.id}" for each, _ in grown.attributes)
    for trait in (*attributes, *(f"skill:{each.id}" for each in learned)):
        with suppress(Refusal):
            found.append(step_down(character, trait))
    return found


def settles(character: DeryniCharacter, step: Gain) -> bool:
    """Nothing would be owed after it."""
    return state.unpaid_skill_levels(character.grown) <= step.paid_to_age


@move(by="player")
def lower_trait(character: DeryniCharacter, trait: Text, to: int | None = None) -> DeryniCharacter:
    gain = step_down(character, trait)
    require_as_meant(gain, to)
    return character.with_gain(gain)


@move(by="gm", title="A year passes")
def pass_year(table: DeryniTable, meanwhile: Meanwhile | None = None) -> DeryniTable:
    """Ordinary days, and then a birthday for each of the selected who lives and has an age."""
    later = pass_days(table, DAYS_IN_A_YEAR, meanwhile)
    living = [each for each in later.actors if not each.dead]
    if not any(each.build.age is not None for each in living):
        return later
    older = replace(later, selected=frozenset(each.id for each in living)).each(birthday)
    return replace(older, selected=table.selected, left_out={**later.left_out, **older.left_out})
