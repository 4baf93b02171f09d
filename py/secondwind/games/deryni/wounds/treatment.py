"""First Aid, Surgery and Deryni healing."""

from dataclasses import replace
from typing import Any, ClassVar

from secondwind.core.entry_refs import EntryRef
from secondwind.core.event import ROLL, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME, Count, Id
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import find
from secondwind.core.table import Table
from secondwind.fudge import rolls
from secondwind.fudge.content import Score
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.games.deryni.content import DeryniRules
from secondwind.games.deryni.wounds import mending
from secondwind.games.deryni.wounds.state import METHODS, Method, Wound, obstacle
from secondwind.mechanics.turns import without_queue_jumping

_HEALING_POWER, _HEALING_SKILL = "healing-a-wound", "healing-touch"


@event("treatment-rolled", ROLL)
class TreatmentRolled(rolls.Checked):
    FOR_PLAYERS: ClassVar = {"purpose": None}

    patient: Id = ""
    wound: EntryRef = ""
    method: Method = "first-aid"
    entirely: bool = False

    @property
    def is_public(self) -> bool:
        return self.method != "healing"

    def public_sentence(self) -> str:
        return self.purpose

    def can_improve(self, table: Table[Any], character: Any) -> bool:
        present = any(each.id == self.patient for each in table.characters)
        return present and super().can_improve(table, character)

    def with_effects(self, table: Table[Any], character: Any) -> Table[Any]:
        table = replace(table, outcome=self)
        if not self.succeeds:
            return table
        patient = table.seated(self.patient)
        return table.with_characters([succeed(patient, self.wound, self.method, entirely=self.entirely)])


def healing_power(rules: DeryniRules) -> Score | None:
    return find(rules.scores, _HEALING_POWER)


def trait_for(rules: DeryniRules, method: Method) -> str:
    if method != "healing":
        return f"skill:{method}"
    power = healing_power(rules)
    skill = power and rules.skill_behind(power)
    return f"skill:{skill.id if skill else _HEALING_SKILL}"


def difficulty_of(rules: DeryniRules, wound: Wound) -> Level | None:
    """None needs no roll. The table has none for a Mortal wound, which only healing serves."""
    level = rules.wound(wound.level).treatment
    return Level.SUPERB if level is None and wound.level == "mortal" else level


def require_treatable(patient: DeryniCharacter, ref: str, method: Method) -> Wound:
    patient.require_alive()
    wound = patient.play.wounds[mending.index_at(patient, ref)]
    if reason := obstacle(patient.rules, wound, method):
        raise Refusal(reason)
    return wound


def paid_for(healer: DeryniCharacter, method: Method) -> DeryniCharacter:
    power = healing_power(healer.rules) if method == "healing" else None
    return rolls.on_power_used(healer, power) if power else healer.with_go_used()


def succeed(patient: DeryniCharacter, ref: str, method: Method, *, entirely: bool = False) -> DeryniCharacter:
    """Only healing can take a wound away `entirely`."""
    wound = require_treatable(patient, ref, method)
    level = None if entirely and method == "healing" else mending.lighter(wound.level)
    after = mending.change(patient, mending.index_at(patient, ref), level, method)
    return after if after.play.knocked_out is None else mending.awakened(after)


@move(by="player", title="Treatment")
def treat(
    table: DeryniTable, wound: EntryRef, method: Method, healer: Id = "", *, entirely: bool = False
) -> DeryniTable:
    """A treatment of the selected character that has succeeded. A `healer` at the table pays for a power."""
    after = table.each(lambda each: succeed(each, wound, method, entirely=entirely))
    if healer:
        table.seated(healer).require_able()
        after = after.with_characters([paid_for(after.seated(healer), method)])
    return without_queue_jumping(table, after)


@move(by="player")
def roll_treatment(
    table: DeryniTable,
    dice: Dice,
    wound: EntryRef,
    method: Method,
    healer: Id,
    difficulty: Level,
    *,
    roll: int | None = None,
    luck: Count = 0,
    sure: bool = False,
    entirely: bool = False,
) -> DeryniTable:
    patient, carer = table.only_actor("One wound is treated at a time."), table.seated(healer)
    require_treatable(patient, wound, method)
    trait = trait_for(carer.rules, method)
    made = rolls.attempt(carer, dice, trait, difficulty, roll, luck=luck, sure=sure)
    purpose = f"{METHODS[method]} for {patient.title}"[:LONGEST_NAME]
    rolled = TreatmentRolled(
        made.check,
        made.roll,
        difficulty,
        sure,
        purpose,
        patient.id,
        wound,
        method,
        entirely,
        faces=made.faces,
    )
    carer = paid_for(rolls.logged(carer, rolled, luck), method)
    return without_queue_jumping(table, rolled.with_effects(table.with_characters([carer]), carer))


@move(intent="go", title="Treat")
def treat_companion(
    table: DeryniTable,
    dice: Dice,
    target: Id,
    wound: EntryRef,
    method: Method,
    *,
    roll: int | None = None,
    luck: Count = 0,
) -> DeryniTable:
    """The selected character treats another, against the wound's own difficulty."""
    healer, patient = table.only_actor("One wound is treated at a time."), table.seated(target)
    rolls.check(healer, trait_for(healer.rules, method))
    difficulty = difficulty_of(patient.rules, require_treatable(patient, wound, method))
    if difficulty is None:
        return treat(table.selecting(target), wound, method, healer.id)
    return roll_treatment(
        table.selecting(target), dice, wound, method, healer.id, difficulty, roll=roll, luck=luck
    )
