"""The check that lets someone who is Exhausted take one more action."""

from dataclasses import replace
from typing import Any

from secondwind.core.event import ROLL, Event, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count
from secondwind.core.table import Table
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.check import Check
from secondwind.fudge.content import STAMINA, Kind
from secondwind.fudge.fatigue.resting import PassedOut, pass_out, require_about_to_drop
from secondwind.fudge.fatigue.spending import pay
from secondwind.fudge.fatigue.state import F, WithFatigue
from secondwind.fudge.ladder import Level

_TO_STAY_AWAKE, _TO_STAY_AWAKE_TIRING = Level.GOOD, Level.GREAT


@event("fought-sleep", ROLL)
class FoughtSleep(rolls.Checked):
    """`cost` is that of a tiring action. It is kept in case a Fudge Point turns the roll afterwards."""

    cost: Count = 0
    kind: Kind = "physical"

    def headline(self) -> str:
        return "Stays awake for one action" if self.succeeds else "Fails to stay awake"

    def sentence(self) -> str:
        return f"{super().sentence()}, needing {self.check.word(self.difficulty or 0)}"

    def stays_open_after(self, later: Event) -> bool:
        return later.is_incidental or (isinstance(later, PassedOut) and later.at == self.at)

    def with_effects(self, table: Table[Any], character: Any) -> Table[Any]:
        return table.with_characters([_stayed_awake(character, self)]) if self.succeeds else table


def stay_awake_check(character: WithFatigue, luck: int = 0, *, tiring: bool) -> tuple[Check, Level]:
    """The check and its difficulty. Wounds do not count in it."""
    fatigue_counts = character.rules.options.stay_awake == "penalised"
    terms = (character.fatigue_modifiers if fatigue_counts else []) + character.own_modifiers
    rules = character.rules
    name = rules.name_in("attributes", rules.attribute_for(STAMINA))
    found = Check(name, character.grown.stamina, tuple(terms), ladder=rules.words)
    return fudge_points.boosted(found, luck), _TO_STAY_AWAKE_TIRING if tiring else _TO_STAY_AWAKE


@move(by="player")
def stay_awake(
    character: F,
    dice: Dice,
    *,
    roll: int | None = None,
    tiring: bool = False,
    cost: Count = 0,
    kind: Kind = "physical",
    luck: Count = 0,
) -> F:
    roll, faces = rolls.throw(dice, roll)
    require_about_to_drop(character)
    character.require_able()
    found, difficulty = stay_awake_check(character, luck, tiring=tiring)
    made = FoughtSleep(found, roll, difficulty, faces=faces)
    if tiring:
        made = replace(made, cost=cost, kind=kind)
    character = rolls.logged(character, made, luck)
    return _stayed_awake(character, made) if made.succeeds else pass_out(character)


def _stayed_awake(character: F, made: FoughtSleep) -> F:
    character = character.with_rest_broken().with_play(minutes_out=None)
    if made.difficulty != _TO_STAY_AWAKE_TIRING:
        return character
    return pass_out(pay(character, made.cost, made.kind, "A last effort"))
