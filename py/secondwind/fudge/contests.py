"""One character's roll against another's. Whoever is opposed chooses a trait, and rolls it."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, Self

from secondwind.core.event import ROLL, Throw, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.check import LEAST_TO_WIN, Check, roll_in_words
from secondwind.fudge.content import POWER, STAMINA, power_behind
from secondwind.fudge.dice import Faces, totals
from secondwind.mechanics import requests
from secondwind.mechanics.requests import Answer, Choice, Request

# The first of these that the target has.
_AGAINST_A_POWER = (f"attribute:{POWER}", f"attribute:{STAMINA}")


@event("contests-rolled", ROLL)
class Opposed(rolls.Contested, kw_only=True):
    FOR_PLAYERS: ClassVar = {"challenger": None, "other": None}

    MUTUAL = True

    challenger: Name
    other: Name
    ids: tuple[Id, ...]
    their_check: Check

    @property
    def is_public(self) -> bool:
        return not (self.check.arcane or self.their_check.arcane)

    def can_improve(self, table: Table[F], character: F) -> bool:
        return False

    def throws(self) -> list[Throw]:
        return [replace(each, whose=id) for each, id in zip(super().throws(), self.ids, strict=False)]

    def headline(self) -> str:
        if not (margin := self.margin):
            return f"Neither {self.challenger} nor {self.other} wins"
        winner, loser = (self.challenger, self.other) if margin > 0 else (self.other, self.challenger)
        return f"{winner} beats {loser} by {abs(margin)}"

    def sentence(self) -> str:
        theirs = roll_in_words(self.their_check, self.their_roll)
        return f"{self.headline()}: {roll_in_words(self.check, self.roll)}; against {theirs}"


@event("contests-asked")
class ContestAsked(Request):
    """`name` is that of the challenger's `trait`, unless that is arcane."""

    challenger: Name
    name: Text = ""
    trait: Text = ""
    challenger_id: Id = ""
    roll: int | None = None
    luck: Count = 0

    def sentence(self) -> str:
        return f"Oppose {self.challenger}, " + (
            f"who rolls {self.name}" if self.name else "as the GM directs"
        )

    def as_its_player_sees(self) -> Self:
        return replace(self, trait=self.trait if self.name else "", roll=None, luck=0)

    def choices(self, character: FudgeCharacter) -> list[Choice]:
        own = [*([self.trait] if self.name else _AGAINST_A_POWER), *traits_of(character)]
        found = []
        for trait in dict.fromkeys(own):
            with suppress(Refusal):
                check = rolls.check(character, trait)
                found.append(Choice(trait, check.trait, check.result()))
        return found

    def totals(self, character: FudgeCharacter) -> list[int]:
        return totals(character.rules.OPPOSED_DICE)

    def resolve(self, table: Table[F], character: F, answer: Answer) -> tuple[Table[F], Self]:
        first = table.seated(self.challenger_id)
        check, roll, faces = _side(first, Answer(self.trait, answer.dice, self.roll, self.luck))
        theirs, their_roll, their_faces = _side(character, answer)
        made = Opposed(
            *(check, roll, theirs.total, their_roll, LEAST_TO_WIN, their_faces),
            faces=faces,
            challenger=first.title,
            other=character.title,
            ids=(first.id, character.id),
            their_check=theirs,
            private=True,
        )
        sides = ((first, self.trait, self.luck), (character, answer.choice, answer.luck))
        after = table.with_characters(_paid(one.logged(made), trait, luck) for one, trait, luck in sides)
        if first.play.combat:
            # A new round may have begun, in which the challenger has another go.
            after = after.with_characters([after.seated(first.id).with_combat(gone=first.play.combat.gone)])
        return replace(after, outcome=made), self


def traits_of(character: FudgeCharacter) -> list[str]:
    """The best first."""
    grown = character.grown
    skills = [(f"skill:{each.skill.id}", each.level) for each in grown.learned]
    attributes = [(f"attribute:{each.id}", level) for each, level in grown.attributes]
    return [trait for trait, _ in sorted(attributes + skills, key=lambda each: -each[1])]


def _side(character: FudgeCharacter, answer: Answer) -> tuple[Check, int, Faces]:
    character.require_able()
    check = fudge_points.boosted(rolls.check(character, answer.choice), answer.luck)
    return check, *rolls.throw(answer.dice, answer.roll, character.rules.OPPOSED_DICE)


def _paid(character: F, trait: str, luck: int) -> F:
    character, power = fudge_points.spend(character, luck, "roll"), power_behind(character.rules, trait)
    return rolls.on_power_used(character, power) if power else character


@move(intent="any-time")
def oppose(
    table: Table[F], dice: Dice, target: Id, trait: Text, *, roll: int | None = None, luck: Count = 0
) -> Table[F]:
    """Nothing is rolled or paid until the `target` answers. An NPC resists a power without being asked."""
    challenger, other = table.only_actor("One character opposes at a time."), table.seated(target)
    if other is challenger:
        raise Refusal(f"Choose whom {challenger.title} opposes.")
    other.require_able()
    # Tried with level dice, so that whatever would be refused is refused now.
    check, _, _ = _side(challenger, Answer(trait, Dice(), roll or 0, luck))
    _paid(challenger, trait, luck)
    if power_behind(challenger.rules, trait):
        table = table.with_characters([challenger.with_go_used()])
    asked = ContestAsked(
        challenger.title, "" if check.arcane else check.trait, trait, challenger.id, roll, luck
    )
    if check.arcane and other.npc and other.id not in table.asked:
        return asked.resolve(table, other, Answer(asked.choices(other)[0].key, dice, None, 0))[0]
    after = table.with_characters([requests.ask(table, other, asked)])
    return after.summed_up(
        f"{challenger.title} rolls {check.trait} against {other.title}, who has yet to roll"
    )
