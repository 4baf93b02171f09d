"""The Death Test and the Consciousness Test."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from secondwind.core.refusal import Refusal
from secondwind.fudge.check import Check, Term
from secondwind.fudge.dice import CHECK_DICE, odds
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.entries import DAMAGE_CAPACITY, STAMINA
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import wounds
from secondwind.games.deryni.fighting.events import KnockedOut, SettledWithoutDice, Test, Tested, TurnedMortal
from secondwind.games.deryni.play import fudge_points
from secondwind.games.deryni.play.checks import require_possible

DAMAGE_RESISTANT = "damage-resistant"
HEROIC_LEVELS = 2
_AGE_PENALTIES = ((80, -3), (60, -2), (40, -1))
# Wound points past this many make the Consciousness Test no harder.
_MOST_POINTS = 8


@dataclass(frozen=True)
class Trial:
    """A test that is about to be made."""

    test: Test
    check: Check
    difficulty: int

    def thrown(self, roll: int) -> Tested:
        return Tested(self.test, self.check, roll, self.difficulty)

    @property
    def chance(self) -> Fraction:
        return sum((chance for roll, chance in odds().items() if self.thrown(roll).passed), Fraction())


def due(character: DeryniCharacter) -> list[Test]:
    """In the order in which they are made."""
    play = character.play
    waiting: list[Test] = ["death" for each in play.wounds if each.untested]
    if play.reeling and is_open(character, "consciousness"):
        waiting.append("consciousness")
    return [] if play.dead else waiting


def is_open(character: DeryniCharacter, test: Test) -> bool:
    """A table that counts its own rounds may make a Consciousness Test whenever there is cause for one."""
    play = character.play
    if test == "death":
        return not play.dead and any(each.untested for each in play.wounds)
    return not play.dead and play.knocked_out is None and character.bleeding


def trial(character: DeryniCharacter, test: Test) -> Trial:
    _require_open(character, test)
    rules, held = character.rules, character.play.wounds
    age = next((penalty for age, penalty in _AGE_PENALTIES if (character.grown.age or 0) >= age), 0)
    terms = [Term("Age", age)]
    if test == "death":
        resistance = character.grown.gift_levels(DAMAGE_RESISTANT)
        terms.insert(0, Term(rules.name_in("gifts", DAMAGE_RESISTANT), resistance))
        # The campaign may have taken the test off that level since.
        level = rules.wound(held[_oldest_untested(character)].level).death_test
        difficulty = Level.TERRIBLE if level is None else level
        attribute, needed = (
            DAMAGE_CAPACITY,
            difficulty - HEROIC_LEVELS * (rules.options.death_tests == "heroic"),
        )
    else:
        points = sum(rules.wound(each.level).points for each in held)
        attribute, needed = STAMINA, Level.TERRIBLE - 1 + min(points, _MOST_POINTS)
    name, counted = rules.name_in("attributes", attribute), tuple(each for each in terms if each.value)
    return Trial(test, Check(name, character.grown.level_of(attribute), counted), needed)


def roll(character: DeryniCharacter, test: Test, dice: int) -> DeryniCharacter:
    require_possible(dice, CHECK_DICE)
    thrown = trial(character, test).thrown(dice)
    after = _settled(character.logged(thrown), test, passed=thrown.passed)
    return under_the_charm(after.in_combat(charmed=True)) if thrown.charms and after.play.combat else after


def settle(
    character: DeryniCharacter, test: Test, by: Literal["word", "fudge", "charm"], *, passed: bool = True
) -> DeryniCharacter:
    _require_open(character, test)
    return _settled(character.logged(SettledWithoutDice(test, passed, by)), test, passed=passed)


def under_the_charm(character: DeryniCharacter) -> DeryniCharacter:
    """With whatever is due passed, if dice of +4 have passed a Death Test this round."""
    if character.play.combat and character.play.combat.charmed:
        for test in due(character):
            character = settle(character, test, "charm")
    return character


def buy(character: DeryniCharacter, test: Test) -> DeryniCharacter:
    return fudge_points.spend(settle(character, test, "fudge"), fudge_points.A_TEST, "test")


def at_a_rounds_end(character: DeryniCharacter) -> DeryniCharacter:
    """Its Consciousness Test falls due, and its failures are past buying back."""
    settled = tuple(replace(each, was=None) for each in character.play.wounds)
    reeling = is_open(character, "consciousness")
    return under_the_charm(character.playing(wounds=settled, just_felled=False, reeling=reeling))


def just_failed(character: DeryniCharacter) -> Test | None:
    """A failure that Fudge Points can still take back, as no time has passed and no round has ended."""
    play = character.play
    if play.dead:
        return None
    if _just_turned_mortal(character) is not None:
        return "death"
    return "consciousness" if play.just_felled and play.knocked_out == play.moment.clock else None


def buy_back(character: DeryniCharacter) -> DeryniCharacter:
    if (test := just_failed(character)) is None:
        raise Refusal(f"{character.title} has not just failed a test.")
    if (index := _just_turned_mortal(character)) is None:
        after = character.playing(knocked_out=None)
    else:
        wound = character.play.wounds[index]
        after = wounds.bearing(character, index, replace(wound, level=wound.was or wound.level, was=None))
    after = after.logged(SettledWithoutDice(test, True, "fudge"))
    return fudge_points.spend(after, fudge_points.A_TEST * fudge_points.AFTERWARDS, "test")


def _just_turned_mortal(character: DeryniCharacter) -> int | None:
    play = character.play
    found = [index for index, each in enumerate(play.wounds) if each.was and each.since == play.moment.clock]
    return found[-1] if found else None


def _require_open(character: DeryniCharacter, test: Test) -> None:
    if not is_open(character, test):
        raise Refusal(f"No {test.title()} Test is due for {character.title}.")


def _oldest_untested(character: DeryniCharacter) -> int:
    return next(index for index, each in enumerate(character.play.wounds) if each.untested)


def _settled(character: DeryniCharacter, test: Test, *, passed: bool) -> DeryniCharacter:
    clock = character.play.moment.clock
    if test == "consciousness":
        after = character.playing(reeling=False)
        return after if passed else after.playing(knocked_out=clock, just_felled=True).logged(KnockedOut())
    index = _oldest_untested(character)
    wound = replace(character.play.wounds[index], untested=False, since=clock)
    if passed:
        return wounds.bearing(character, index, wound)
    after = wounds.bearing(character, index, replace(wound, level="mortal", was=wound.level))
    return after.logged(TurnedMortal(character.rules.wound(wound.level).name))
