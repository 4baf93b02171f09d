"""Rolling a trait, with fatigue and the sheet's modifiers counted in."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from secondwind.rules.character import ROLL
from secondwind.rules.deryni.catalogue.entries import STAMINA, Kind, name_of
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play import fatigue, passing_time
from secondwind.rules.formatting import signed
from secondwind.rules.fudge import dice
from secondwind.rules.fudge.ladder import Level, describe
from secondwind.rules.refusal import Refusal

OPPOSED_DICE = 2


@dataclass(frozen=True)
class Check:
    """Everything in a roll but the dice."""

    trait: str
    level: Level
    modifiers: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return self.level + sum(value for _, value in self.modifiers)

    def margin(self, roll: int, against: int) -> int:
        """0 meets a difficulty, and ties with an opponent."""
        return self.total + roll - against

    def meets(self, roll: int, difficulty: int) -> bool:
        return self.margin(roll, difficulty) >= 0

    def chance_to_meet(self, difficulty: int) -> Fraction:
        return dice.chance_of_at_least(difficulty - self.total)

    def margins_against(
        self, opponent: int, roll: int | None = None, their_roll: int | None = None
    ) -> dict[int, Fraction]:
        """The chance of each margin, best first, given whichever dice are known."""

        def throws(shown: int | None) -> Mapping[int, Fraction]:
            return dice.odds(OPPOSED_DICE) if shown is None else {shown: Fraction(1)}

        margins: defaultdict[int, Fraction] = defaultdict(Fraction)
        for (mine, chance), (theirs, their_chance) in product(
            throws(roll).items(), throws(their_roll).items()
        ):
            margins[self.margin(mine, opponent + theirs)] += chance * their_chance
        return dict(sorted(margins.items(), reverse=True))

    def chances_against(
        self, opponent: int, roll: int | None = None, their_roll: int | None = None
    ) -> tuple[Fraction, Fraction, Fraction]:
        """(win, tie, lose)"""
        margins = self.margins_against(opponent, roll, their_roll)
        win = sum((chance for margin, chance in margins.items() if margin > 0), Fraction())
        tie = margins.get(0, Fraction())
        return win, tie, 1 - win - tie

    def __str__(self) -> str:
        return ", ".join(
            [f"{self.level} {self.trait}", *(f"{name} {signed(n)}" for name, n in self.modifiers)]
        )

    def rolled(self, roll: int) -> str:
        return f"{self}, dice {signed(roll)} = {describe(self.total + roll)}"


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
    return Check(name, level, tuple(character.roll_modifiers))


def require_possible(roll: int, count: int) -> None:
    if abs(roll) > count:
        raise Refusal(f"{count} Fudge dice cannot show {signed(roll)}.")


def against_difficulty(
    character: DeryniCharacter, trait: str, difficulty: Level, roll: int
) -> DeryniCharacter:
    fatigue.require_awake(character)
    require_possible(roll, dice.CHECK_DICE)
    attempt = check(character, trait)
    outcome = "Success" if attempt.meets(roll, difficulty) else "Failure"
    return character.logged(f"{outcome} against {difficulty}: {attempt.rolled(roll)}", ROLL)


def opposed(
    character: DeryniCharacter, trait: str, opponent: int, roll: int, their_roll: int
) -> DeryniCharacter:
    fatigue.require_awake(character)
    require_possible(roll, OPPOSED_DICE)
    require_possible(their_roll, OPPOSED_DICE)
    attempt = check(character, trait)
    margin = attempt.margin(roll, opponent + their_roll)
    outcome = f"{'Wins' if margin > 0 else 'Loses'} by {abs(margin)}" if margin else "A tie"
    theirs = f"{describe(opponent)}, dice {signed(their_roll)} = {describe(opponent + their_roll)}"
    return character.logged(f"{outcome}: {attempt.rolled(roll)}; against {theirs}", ROLL)


def stay_awake_check(character: DeryniCharacter, *, tiring: bool) -> tuple[Check, Level]:
    """The check and its difficulty."""
    penalised = character.rules.options.stay_awake == "penalised"
    stamina = name_of(character.rules.attributes, STAMINA)
    own = [(each.title, each.value) for each in character.play.counted_modifiers]
    attempt = Check(stamina, character.traits.stamina, tuple(character.roll_modifiers if penalised else own))
    return attempt, Level.GREAT if tiring else Level.GOOD


def stay_awake(
    character: DeryniCharacter, roll: int, cost: int, kind: Kind, *, tiring: bool
) -> DeryniCharacter:
    passing_time.require_about_to_drop(character)
    require_possible(roll, dice.CHECK_DICE)
    attempt, difficulty = stay_awake_check(character, tiring=tiring)
    working = f"{attempt.rolled(roll)}, needing {difficulty}"
    if not attempt.meets(roll, difficulty):
        return passing_time.pass_out(character.logged(f"Fails to stay awake: {working}", ROLL))
    character = character.roused().logged(f"Stays awake for one action: {working}", ROLL)
    if not tiring:
        return character
    return passing_time.pass_out(fatigue.spend(character, cost, kind, "A last effort"))
