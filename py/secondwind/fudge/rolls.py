"""Rolling a trait against a difficulty or an opponent, with every modifier counted in.

In each move, `roll` is what real dice showed; without it, the app rolls. `luck` is the Fudge Points spent for
+1 each. If `sure`, Fudge Points take the skill's own level, with no roll.
"""

from collections.abc import Sequence
from dataclasses import field, replace
from typing import Self

from secondwind.core.event import ROLL, Event, RollOutcome, Throw, event
from secondwind.core.mechanic import Hook, move
from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME, Count, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import name_of
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing, signed
from secondwind.fudge import fudge_points
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.check import LEAST_TO_WIN, Check, roll_in_words, throw_of
from secondwind.fudge.content import Score, power_behind, power_called
from secondwind.fudge.dice import CHECK_DICE, FACES, Faces
from secondwind.fudge.fudge_points import Way
from secondwind.fudge.improve_roll import Roll
from secondwind.fudge.ladder import Level

# The character has rolled for this power, and has yet to pay for it.
on_power_used = Hook[Score]()


class TraitRoll(Roll):
    check: Check
    roll: int
    faces: Faces = field(default=(), kw_only=True)

    def throws(self) -> list[Throw]:
        return [throw_of(self.check, self.roll, self.faces)]

    def thrown_by(self, character: FudgeCharacter) -> tuple[Check, int]:
        return self.check, self.roll

    def improved(self, table: Table[F], character: F, way: Way) -> Table[F]:
        better = replace(self, check=fudge_points.improved(self.check, self.roll, way), private=False)
        character = fudge_points.spend(character.logged(better), character.rules.LUCK.afterwards, "roll")
        return better.with_effects(table.with_characters([character]), character)

    def improves(self, earlier: Event) -> bool:
        if not isinstance(earlier, TraitRoll):
            return False
        same_roll = replace(earlier, check=self.check, at=self.at) == self
        return same_roll and fudge_points.is_improved(self.check, earlier.check, earlier.roll)

    def as_it_ended(self, later: Sequence[Event]) -> Self:
        """With the Fudge Points that have been added to these dice."""
        dice = (self.check.trait, self.roll, self.faces, self.at)
        rolls = (each for each in reversed(later) if isinstance(each, TraitRoll))
        last = next((e for e in rolls if (e.check.trait, e.roll, e.faces, e.at) == dice), self)
        return replace(self, check=last.check)

    def with_effects(self, table: Table[F], character: F) -> Table[F]:
        """For a subclass whose success changes something."""
        return table


@event("checked", ROLL)
class Checked(TraitRoll):
    """`purpose` is the power or the treatment that it was rolled for."""

    difficulty: Level | None = None
    sure: bool = False
    purpose: Name = ""

    @property
    def succeeds(self) -> bool:
        return self.difficulty is not None and self.check.meets(self.roll, self.difficulty)

    @property
    def roll_outcome(self) -> RollOutcome:
        return "" if self.difficulty is None else "passed" if self.succeeds else "failed"

    @property
    def is_public(self) -> bool:
        return not (self.check.arcane or self.purpose)

    def can_improve(self, table: Table[F], character: F) -> bool:
        return not (self.succeeds or self.sure)

    def throws(self) -> list[Throw]:
        return [Throw(self.check.word(self.check.level))] if self.sure else super().throws()

    def headline(self) -> str:
        if self.difficulty is None:
            return self.purpose or self.check.trait
        if self.purpose:
            return f"{self.purpose} {'succeeds' if self.succeeds else 'fails'}{self._against}"
        return f"{'Success' if self.succeeds else 'Failure'}{self._against}"

    @property
    def _against(self) -> str:
        return "" if self.difficulty is None else f" against {self.check.word(self.difficulty)}"

    def sentence(self) -> str:
        taken = f"{self.check.word(self.check.level)} {self.check.trait}, with no roll"
        working = taken if self.sure else roll_in_words(self.check, self.roll)
        return working if self.headline() == self.check.trait else f"{self.headline()}: {working}"

    def public_sentence(self) -> str:
        return self.check.trait + self._against


@event("contested", ROLL)
class Contested(TraitRoll):
    """Logs from before format 3 have no `difficulty`."""

    opponent: int
    their_roll: int
    difficulty: Level | None = None
    their_faces: Faces = ()

    @property
    def margin(self) -> int | None:
        return self.check.margin_over(self.roll, self.opponent + self.their_roll, self.difficulty)

    @property
    def roll_outcome(self) -> RollOutcome:
        return "tied" if self.margin == 0 else "passed" if (self.margin or 0) > 0 else "failed"

    @property
    def is_public(self) -> bool:
        return not self.check.arcane

    @property
    def _theirs(self) -> Check:
        return Check("", Level.FAIR, ladder=self.check.ladder).plus("", self.opponent)

    def throws(self) -> list[Throw]:
        return [*super().throws(), throw_of(self._theirs, self.their_roll, self.their_faces)]

    def headline(self) -> str:
        if (margin := self.margin) is None:
            return f"Neither side reaches {self.check.word(self.difficulty or 0)}"
        return f"{'Wins' if margin > 0 else 'Loses'} by {abs(margin)}" if margin else "A tie"

    def sentence(self) -> str:
        other, roll = self._theirs, self.their_roll
        theirs = f"{other.result()}, dice {signed(roll)} = {other.result(roll)}"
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
    return Check(name[:LONGEST_NAME], level, tuple(character.roll_modifiers), arcane, character.rules.words)


def throw(dice: Dice, shown: int | None, number: int = CHECK_DICE) -> tuple[int, Faces]:
    """The total, and the faces unless real dice have `shown` it."""
    if shown is None:
        faces = tuple(dice.roll(number, FACES))
        return sum(faces), faces
    if abs(shown) > number:
        raise Refusal(f"{number} Fudge dice cannot show {signed(shown)}.")
    return shown, ()


def attempt(
    character: FudgeCharacter,
    dice: Dice,
    trait: str,
    difficulty: Level | None,
    roll: int | None,
    *,
    luck: int,
    sure: bool,
) -> Checked:
    character.require_able()
    found = check(character, trait)
    if sure:
        if not character.rules.LUCK.own_level:
            raise Refusal("In this game, a level cannot be taken without a roll.")
        if not trait.startswith("skill:"):
            raise Refusal("Only a skill's level can be taken without a roll.")
        return Checked(replace(found, modifiers=()), 0, difficulty, sure=True)
    roll, faces = throw(dice, roll)
    return Checked(fudge_points.boosted(found, luck), roll, difficulty, faces=faces)


def logged(character: F, made: Checked, luck: int) -> F:
    """With the roll in the log, and its Fudge Points paid."""
    price = character.rules.LUCK.own_level if made.sure else luck
    return fudge_points.spend(character.logged(made), price, "roll")


@move(by="player")
def roll_check(
    table: Table[F],
    dice: Dice,
    trait: Text,
    difficulty: Level | None = None,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> Table[F]:
    def make(each: F) -> F:
        if power := power_behind(each.rules, trait):
            return use_power(each, dice, power.id, difficulty, roll, luck=luck, sure=sure)
        return logged(each, attempt(each, dice, trait, difficulty, roll, luck=luck, sure=sure), luck)

    if roll is not None and len(table.actors) > 1:
        raise Refusal("Real dice are entered for one character at a time.")
    after = table.each(make)
    made = [(each.title, event) for each, event in after.events_since(table) if isinstance(event, Checked)]
    return after.summed_up(_summary(made)) if len(made) > 1 else after


def _summary(made: Sequence[tuple[str, Checked]]) -> str:
    """From each one's name and roll."""
    sides: dict[str, list[str]] = {}
    for name, roll in sorted(made, key=lambda each: not each[1].succeeds):
        sides.setdefault(roll.how_it_went.capitalize(), []).append(name)
    text = ". ".join(f"{side}: {listing(names)}" for side, names in sides.items())
    return f"{made[0][1].public_sentence()}. {text}"


@move(by="player")
def roll_opposed(
    character: F,
    dice: Dice,
    trait: Text,
    opponent: int | None = None,
    *,
    roll: int | None = None,
    their_roll: int | None = None,
    luck: Count = 0,
    power: Name = "",
    difficulty: Level = LEAST_TO_WIN,
) -> F:
    """With no `opponent`, the other side rolls elsewhere. A `power` that it is rolled for is paid for."""
    character.require_able()
    rules, own = character.rules, fudge_points.boosted(check(character, trait), luck)
    mine, faces = throw(dice, roll, rules.OPPOSED_DICE)
    made: TraitRoll = Checked(own, mine, faces=faces)
    if opponent is not None:
        theirs, their_faces = throw(dice, their_roll, rules.OPPOSED_DICE)
        made = Contested(own, mine, opponent, theirs, difficulty, their_faces, faces=faces)
    after = fudge_points.spend(character.logged(made), luck, "roll")
    used = power_called(rules, power)[0] if power else power_behind(rules, trait)
    return on_power_used(after, used) if used else after


@move(by="player")
def use_power(
    character: F,
    dice: Dice,
    power: Name,
    difficulty: Level | None = None,
    roll: int | None = None,
    *,
    luck: Count = 0,
    sure: bool = False,
) -> F:
    """The roll comes first, so it never suffers from its own cost. A failure is paid for too."""
    score, trait = power_called(character.rules, power)
    made = attempt(character, dice, trait, difficulty, roll, luck=luck, sure=sure)
    return on_power_used(logged(character, replace(made, purpose=score.name), luck), score)
