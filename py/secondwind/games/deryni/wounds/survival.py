"""The Death Test and the Consciousness Test, and the wounds that bring them."""

from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, Literal

from secondwind.core.entry_refs import EntryRef
from secondwind.core.event import ROLL, Event, RollOutcome, Throw, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.attacks.striking import on_hit
from secondwind.fudge.check import Check, roll_in_words, throw_of
from secondwind.fudge.content import DAMAGE_CAPACITY, STAMINA
from secondwind.fudge.dice import CHECK_DICE, Faces, odds
from secondwind.fudge.ladder import Level, describe
from secondwind.games.deryni.arms import WoundLevel
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.games.deryni.wounds import mending
from secondwind.games.deryni.wounds.state import Test
from secondwind.mechanics.modifiers import Term
from secondwind.mechanics.turns import on_round_ending, without_queue_jumping

# In Fudge Points.
A_TEST = 1
DAMAGE_RESISTANT = "damage-resistant"
HEROIC_LEVELS = 2
_AGE_PENALTIES = ((80, -3), (60, -2), (40, -1))
# Wound points past this many make the Consciousness Test no harder.
_MOST_POINTS = 8
_SETTLED_BY = {"word": "at the GM's word", "fudge": "by luck", "charm": "on this round's +4"}


@event("tested", ROLL, public=True)
class Tested(Event):
    test: Test
    check: Check
    roll: int
    difficulty: int
    faces: Faces = ()

    @property
    def charms(self) -> bool:
        return self.test == "death" and self.roll == CHECK_DICE

    @property
    def passed(self) -> bool:
        return self.charms or self.check.meets(self.roll, self.difficulty)

    @property
    def roll_outcome(self) -> RollOutcome:
        return "passed" if self.passed else "failed"

    def throws(self) -> list[Throw]:
        return [throw_of(self.check, self.roll, self.faces)]

    def headline(self) -> str:
        return _outcome(self.test, passed=self.passed)

    def sentence(self) -> str:
        charm = ", and +4 always passes" * (self.charms and not self.check.meets(self.roll, self.difficulty))
        working = roll_in_words(self.check, self.roll)
        return f"{self.headline()}: {working}, needing {describe(self.difficulty)}{charm}"

    def public_sentence(self) -> str:
        return f"{self.test.title()} Test"

    def thrown(self, roll: int, faces: Faces = ()) -> "Tested":
        return replace(self, roll=roll, faces=faces)

    @property
    def chance(self) -> Fraction:
        """Of passing, before the dice are known."""
        return sum((chance for roll, chance in odds().items() if self.thrown(roll).passed), Fraction())


@event("test-settled", public=True)
class SettledWithoutDice(Event):
    test: Test
    passed: bool
    by: Literal["word", "fudge", "charm"]

    def sentence(self) -> str:
        return f"{_outcome(self.test, passed=self.passed)} {_SETTLED_BY[self.by]}"


@event("turned-mortal", public=True)
class TurnedMortal(Event):
    FOR_PLAYERS: ClassVar = {"wound": None}

    wound: Name

    def sentence(self) -> str:
        return f"Dying: the wound that was {self.wound} is mortal"


@event("knocked-out", public=True)
class KnockedOut(Event):
    SENTENCE = "Knocked out"


def _outcome(test: Test, *, passed: bool) -> str:
    return f"{'Passes' if passed else 'Fails'} the {test.title()} Test"


def pending_test(character: DeryniCharacter, test: Test) -> Tested:
    """Its dice show 0 until it is `thrown`."""
    _require_open(character, test)
    rules, held = character.rules, character.play.wounds
    age = next((penalty for age, penalty in _AGE_PENALTIES if (character.grown.age or 0) >= age), 0)
    terms = [Term("Age", age)]
    if test == "death":
        resistance = character.grown.gift_levels(DAMAGE_RESISTANT)
        terms.insert(0, Term(rules.name_in("gifts", DAMAGE_RESISTANT), resistance))
        # The campaign may have taken the test off that level since.
        level = rules.wound(held[_oldest_untested(character)].level).death_test
        eased = HEROIC_LEVELS if rules.options.death_tests == "heroic" else 0
        attribute, needed = DAMAGE_CAPACITY, (Level.TERRIBLE if level is None else level) - eased
    else:
        points = sum(rules.wound(each.level).points for each in held)
        attribute, needed = STAMINA, Level.TERRIBLE - 1 + min(points, _MOST_POINTS)
    name, counted = rules.name_in("attributes", attribute), tuple(each for each in terms if each.value)
    return Tested(test, Check(name, character.grown.level_of(attribute), counted), 0, needed)


def settle(
    character: DeryniCharacter, test: Test, by: Literal["word", "fudge", "charm"], *, passed: bool = True
) -> DeryniCharacter:
    _require_open(character, test)
    return _settled(character.logged(SettledWithoutDice(test, passed, by)), test, passed=passed)


def passed_if_charmed(character: DeryniCharacter) -> DeryniCharacter:
    """With whatever is due passed, if dice of +4 have passed a Death Test this round."""
    if character.play.combat and character.play.combat.charmed:
        for test in character.tests_due:
            character = settle(character, test, "charm")
    return character


@move(by="player")
def buy_test(character: DeryniCharacter, test: Test, *, due: bool = False) -> DeryniCharacter:
    _require_unmade(character, test, due=due)
    return fudge_points.spend(settle(character, test, "fudge"), A_TEST, "test")


@on_round_ending.handler
def at_a_rounds_end(character: DeryniCharacter) -> DeryniCharacter:
    """A Consciousness Test falls due, and this round's failures can no longer be bought back."""
    settled = tuple(replace(each, was=None) for each in character.play.wounds)
    reeling = character.may_test("consciousness")
    return passed_if_charmed(character.with_play(wounds=settled, just_felled=False, reeling=reeling))


def just_failed(character: DeryniCharacter) -> Test | None:
    """A failure that Fudge Points can still take back, as no time has passed and no round has ended."""
    play = character.play
    if play.dead:
        return None
    if _just_turned_mortal(character) is not None:
        return "death"
    return "consciousness" if play.just_felled and play.knocked_out == play.moment.clock else None


def _bought_back(character: DeryniCharacter) -> DeryniCharacter:
    if (test := just_failed(character)) is None:
        raise Refusal(f"{character.title} has not just failed a test.")
    if (index := _just_turned_mortal(character)) is None:
        after = character.with_play(knocked_out=None)
    else:
        wound = character.play.wounds[index]
        after = mending.with_wound(character, index, replace(wound, level=wound.was or wound.level, was=None))
    after = after.logged(SettledWithoutDice(test, True, "fudge"))
    return fudge_points.spend(after, A_TEST * character.rules.LUCK.afterwards, "test")


def _just_turned_mortal(character: DeryniCharacter) -> int | None:
    play = character.play
    found = [index for index, each in enumerate(play.wounds) if each.was and each.since == play.moment.clock]
    return found[-1] if found else None


def _require_open(character: DeryniCharacter, test: Test) -> None:
    if not character.may_test(test):
        raise Refusal(f"No {test.title()} Test is due for {character.title}.")


def _require_unmade(character: DeryniCharacter, test: Test, *, due: bool) -> None:
    """The GM and the player may both answer a test that was `due`."""
    if due and test not in character.tests_due:
        raise Refusal(f"The {test.title()} Test of {character.title} has been made, and that result counts.")


def _oldest_untested(character: DeryniCharacter) -> int:
    return next(index for index, each in enumerate(character.play.wounds) if each.untested)


def _settled(character: DeryniCharacter, test: Test, *, passed: bool) -> DeryniCharacter:
    clock = character.play.moment.clock
    if test == "consciousness":
        after = character.with_play(reeling=False)
        return after if passed else after.with_play(knocked_out=clock, just_felled=True).logged(KnockedOut())
    index = _oldest_untested(character)
    wound = replace(character.play.wounds[index], untested=False, since=clock)
    if passed:
        return mending.with_wound(character, index, wound)
    after = mending.with_wound(character, index, replace(wound, level="mortal", was=wound.level))
    return after.logged(TurnedMortal(character.rules.wound(wound.level).name))


@on_hit.handler
def suffer(character: DeryniCharacter, level: WoundLevel, by: str = "") -> DeryniCharacter:
    return passed_if_charmed(mending.take(character, level, by))


@move(by="player")
def mark_wound(character: DeryniCharacter, level: WoundLevel) -> DeryniCharacter:
    return suffer(character, level)


@move(by="player")
def change_wound(table: DeryniTable, wound: EntryRef, level: WoundLevel | None = None) -> DeryniTable:
    """The GM's word. With no level, the wound is gone."""

    def changed(each: DeryniCharacter) -> DeryniCharacter:
        return passed_if_charmed(mending.change(each, mending.index_at(each, wound), level, "word"))

    return without_queue_jumping(table, table.each(changed))


@move(by="player")
def roll_test(
    character: DeryniCharacter, dice: Dice, test: Test, roll: int | None = None, *, due: bool = False
) -> DeryniCharacter:
    _require_unmade(character, test, due=due)
    made = pending_test(character, test).thrown(*rolls.throw(dice, roll))
    after = _settled(character.logged(made), test, passed=made.passed)
    return passed_if_charmed(after.with_combat(charmed=True)) if made.charms and after.play.combat else after


@move(by="gm", title="Tests")
def roll_tests(character: DeryniCharacter, dice: Dice) -> DeryniCharacter:
    """All that are due, for a band of NPCs."""
    if not character.tests_due:
        raise Refusal(f"No test is due for {character.title}.")
    while due := character.tests_due:
        character = roll_test(character, dice, due[0])
    return character


@move(by="player")
def settle_test(character: DeryniCharacter, test: Test, *, passed: bool) -> DeryniCharacter:
    """For one that was made aloud."""
    return settle(character, test, "word", passed=passed)


@move(by="player")
def buy_back_test(table: DeryniTable) -> DeryniTable:
    return without_queue_jumping(table, table.each(_bought_back))
