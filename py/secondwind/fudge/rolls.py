"""Rolling a trait against a difficulty or an opponent, with every modifier counted in.

In each move, `roll` is what real dice showed; without it, the app rolls. `luck` is the Fudge Points spent for
+1 each. If `sure`, Fudge Points take the skill's own level, with no roll.
"""

from collections.abc import Sequence
from dataclasses import replace

from secondwind.core.event import ROLL, RollOutcome, Summary, event
from secondwind.core.mechanic import Hook, move
from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME, Count, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import name_of
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing, signed
from secondwind.fudge import fudge_points
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.check import LEAST_TO_WIN, Check, roll_in_words
from secondwind.fudge.content import Score, power_behind, power_called
from secondwind.fudge.dice import CHECK_DICE, FACES
from secondwind.fudge.improve_roll import Roll
from secondwind.fudge.ladder import Level, describe

# The character has rolled for this power, and has yet to pay for it.
on_power_used = Hook[Score]()


class TraitRoll(Roll):
    check: Check
    roll: int

    def improved(self, table: Table[F], character: F) -> Table[F]:
        better = replace(self, check=fudge_points.boosted(self.check, 1), private=False)
        character = fudge_points.spend(character.logged(better), fudge_points.AFTERWARDS, "roll")
        return better.with_effects(table.with_characters([character]), character)

    def with_effects(self, table: Table[F], character: F) -> Table[F]:
        """For a subclass whose success changes something."""
        return table


@event("checked", ROLL)
class Checked(TraitRoll):
    """`purpose` is the power or the treatment that it was rolled for."""

    difficulty: Level
    sure: bool = False
    purpose: Name = ""

    @property
    def succeeds(self) -> bool:
        return self.check.meets(self.roll, self.difficulty)

    @property
    def roll_failed(self) -> bool:
        return not self.succeeds

    @property
    def is_public(self) -> bool:
        return not (self.check.arcane or self.purpose)

    def can_improve(self, table: Table[F], character: F) -> bool:
        return not (self.succeeds or self.sure)

    def headline(self) -> str:
        if self.purpose:
            return f"{self.purpose} {'succeeds' if self.succeeds else 'fails'} against {self.difficulty}"
        return f"{'Success' if self.succeeds else 'Failure'} against {self.difficulty}"

    def sentence(self) -> str:
        if self.sure:
            return f"{self.headline()}: {self.check.level} {self.check.trait}, with no roll"
        return f"{self.headline()}: {roll_in_words(self.check, self.roll)}"

    def public_sentence(self) -> str:
        return f"{self.check.trait} against {self.difficulty}"


@event("contested", ROLL)
class Contested(TraitRoll):
    """Logs from before format 3 have no `difficulty`."""

    opponent: int
    their_roll: int
    difficulty: Level | None = None

    @property
    def margin(self) -> int | None:
        return self.check.margin_over(self.roll, self.opponent + self.their_roll, self.difficulty)

    @property
    def roll_failed(self) -> bool:
        return self.margin is None or self.margin < 0

    @property
    def roll_outcome(self) -> RollOutcome:
        return "tied" if self.margin == 0 else super().roll_outcome

    @property
    def is_public(self) -> bool:
        return not self.check.arcane

    def headline(self) -> str:
        if (margin := self.margin) is None:
            return f"Neither side reaches {self.difficulty}"
        return f"{'Wins' if margin > 0 else 'Loses'} by {abs(margin)}" if margin else "A tie"

    def sentence(self) -> str:
        opponent, roll = self.opponent, self.their_roll
        theirs = f"{describe(opponent)}, dice {signed(roll)} = {describe(opponent + roll)}"
        return f"{self.headline()}: {roll_in_words(self.check, self.roll)}; against {theirs}"

    def public_sentence(self) -> str:
        return f"{self.check.trait}, opposed"


def check(character: FudgeCharacter, trait: str) -> Check:
    """`trait` is "attribute:" or "skill:" and an id, since the two may share a name."""
    kind, _, key = trait.partition(":")
    if kind == "attribute":
        levels = {each.id: level for each, level in character.grown.attributes}
        name, level = name_of(character.rules.attributes, key), levels.get(key)
    else:
        standing = character.grown.skill_levels.get(key)
        name = standing.skill.name if standing else name_of(character.rules.skills, key)
        level = character.grown.level(key)
    if level is None:
        raise Refusal(f"{character.title} has no {name} to roll.")
    arcane = character.grown.is_arcane("attribute" if kind == "attribute" else "skill", key)
    return Check(name[:LONGEST_NAME], level, tuple(character.roll_modifiers), arcane)


def require_possible(roll: int, count: int) -> None:
    if abs(roll) > count:
        raise Refusal(f"{count} Fudge dice cannot show {signed(roll)}.")


def total(dice: Dice, shown: int | None, number: int = CHECK_DICE) -> int:
    return sum(dice.roll(number, FACES)) if shown is None else shown


def attempt(character: FudgeCharacter, trait: str, difficulty: Level, roll: int | None, luck: int) -> Checked:
    """With no `roll`, Fudge Points take the skill's own level."""
    character.require_able()
    found = check(character, trait)
    if roll is None:
        if not trait.startswith("skill:"):
            raise Refusal("Only a skill's level can be taken without a roll.")
        return Checked(replace(found, modifiers=()), 0, difficulty, sure=True)
    require_possible(roll, CHECK_DICE)
    return Checked(fudge_points.boosted(found, luck), roll, difficulty)


def logged(character: F, made: Checked, luck: int) -> F:
    """With the roll in the log, and its Fudge Points paid."""
    return fudge_points.spend(character.logged(made), fudge_points.OWN_LEVEL if made.sure else luck, "roll")


@move(by="player")
def roll_check(
    table: Table[F],
    dice: Dice,
    trait: Text,
    difficulty: Level,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> Table[F]:
    def make(each: F) -> F:
        if power := power_behind(each.rules, trait):
            return use_power(each, dice, power.id, difficulty, roll, luck=luck, sure=sure)
        return logged(each, attempt(each, trait, difficulty, None if sure else total(dice, roll), luck), luck)

    if roll is not None and len(table.actors) > 1:
        raise Refusal("Real dice are entered for one character at a time.")
    after = table.each(make)
    made = [(each.title, event) for each, event in after.events_since(table) if isinstance(event, Checked)]
    return replace(after, outcome=_summary(made)) if len(made) > 1 else after


def _summary(made: Sequence[tuple[str, Checked]]) -> Summary:
    """From each one's name and roll."""
    passed = [name for name, roll in made if roll.succeeds]
    sides = {"Passed": passed, "Failed": [name for name, roll in made if not roll.succeeds]}
    text = ". ".join(f"{side}: {listing(names)}" for side, names in sides.items() if names)
    return Summary(text, f"{made[0][1].public_sentence()}, {len(passed)} of {len(made)}", failed=not passed)


@move(by="player")
def roll_opposed(
    character: F,
    dice: Dice,
    trait: Text,
    opponent: int,
    *,
    roll: int | None = None,
    their_roll: int | None = None,
    luck: Count = 0,
    power: Name = "",
    difficulty: Level = LEAST_TO_WIN,
) -> F:
    """A `power` that it is rolled for is paid for afterwards."""
    rules = character.rules
    mine, theirs = (total(dice, shown, rules.OPPOSED_DICE) for shown in (roll, their_roll))
    character.require_able()
    require_possible(mine, rules.OPPOSED_DICE)
    require_possible(theirs, rules.OPPOSED_DICE)
    own = fudge_points.boosted(check(character, trait), luck)
    after = character.logged(Contested(own, mine, opponent, theirs, difficulty))
    after = fudge_points.spend(after, luck, "roll")
    used = power_called(rules, power)[0] if power else power_behind(rules, trait)
    return on_power_used(after, used) if used else after


@move(by="player")
def use_power(
    character: F,
    dice: Dice,
    power: Name,
    difficulty: Level = Level.FAIR,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> F:
    """The roll comes first, so it never suffers from its own cost. A failure is paid for too."""
    shown, (score, trait) = None if sure else total(dice, roll), power_called(character.rules, power)
    made = replace(attempt(character, trait, difficulty, shown, luck), purpose=score.name)
    return on_power_used(logged(character, made, luck), score)
