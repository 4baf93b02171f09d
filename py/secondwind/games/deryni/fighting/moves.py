"""The moves of a fight, and of looking after its wounds."""

from dataclasses import replace

from secondwind.core.move import Dice
from secondwind.core.pins import Pin
from secondwind.core.record import Count, Id, Name
from secondwind.core.refusal import Refusal
from secondwind.fudge.dice import OPPOSED_DICE
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.catalogue.arms import Damage, WoundLevel
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import afterthoughts, rounds, striking, survival, treatment, wounds
from secondwind.games.deryni.fighting.events import Method, Test, TreatmentRolled
from secondwind.games.deryni.fighting.state import Aim, Tally
from secondwind.games.deryni.play import checks
from secondwind.games.deryni.play.fatigue import require_able
from secondwind.games.deryni.play.moves import move
from secondwind.games.deryni.play.table_time import DeryniTable


@move
def strike(
    table: DeryniTable,
    dice: Dice,
    target: Id,
    *,
    weapon: Name = "",
    skill: Name = "",
    defence: Name = "",
    armour: Name = "",
    to_attack: Damage = 0,
    to_defence: Damage = 0,
    to_damage: Damage = 0,
    roll: int | None = None,
    their_roll: int | None = None,
    luck: Count = 0,
    their_luck: Count = 0,
    verdict: striking.Verdict | None = None,
) -> DeryniTable:
    """The selected character attacks. `luck` is the Fudge Points spent on the roll."""
    aim = Aim(target, weapon, skill, defence, armour, to_attack, to_defence, to_damage)
    blow = striking.planned(*striking.the_pair(table, aim), aim, luck, their_luck)
    mine = checks.total(dice, roll, OPPOSED_DICE)
    theirs = checks.total(dice, their_roll, OPPOSED_DICE) if blow.defence else 0
    return striking.strike(table, aim, replace(blow, roll=mine, their_roll=theirs), luck, their_luck, verdict)


@move
def pass_go(table: DeryniTable) -> DeryniTable:
    return rounds.pass_go(table)


@move
def end_round(table: DeryniTable, number: Tally) -> DeryniTable:
    """For everyone, selected or not: the round is the table's."""
    return rounds.end_round(table, number)


@move
def reorder(table: DeryniTable, order: tuple[Id, ...] = ()) -> DeryniTable:
    return rounds.reorder(table, order)


@move
def mark_wound(table: DeryniTable, level: WoundLevel) -> DeryniTable:
    return table.each(lambda each: striking.suffer(each, level))


@move
def change_wound(table: DeryniTable, wound: Pin, level: WoundLevel | None = None) -> DeryniTable:
    """The GM's word. With no level, the wound is gone."""
    after = table.each(
        lambda each: survival.under_the_charm(
            wounds.change(each, wounds.index_at(each, wound), level, "word")
        )
    )
    return rounds.keeping_the_go(table, after)


@move
def roll_test(table: DeryniTable, dice: Dice, test: Test, roll: int | None = None) -> DeryniTable:
    return table.each(lambda each: survival.roll(each, test, checks.total(dice, roll)))


@move
def roll_tests(table: DeryniTable, dice: Dice) -> DeryniTable:
    """All that are due, for a band of NPCs."""

    def roll_all(character: DeryniCharacter) -> DeryniCharacter:
        if not survival.due(character):
            raise Refusal(f"No test is due for {character.title}.")
        while due := survival.due(character):
            character = survival.roll(character, due[0], checks.total(dice, None))
        return character

    return table.each(roll_all)


@move
def settle_test(table: DeryniTable, test: Test, *, passed: bool) -> DeryniTable:
    """For one that was made aloud."""
    return table.each(lambda each: survival.settle(each, test, "word", passed=passed))


@move
def buy_test(table: DeryniTable, test: Test) -> DeryniTable:
    return table.each(lambda each: survival.buy(each, test))


@move
def buy_back_test(table: DeryniTable) -> DeryniTable:
    return rounds.keeping_the_go(table, table.each(survival.buy_back))


@move
def improve_roll(table: DeryniTable) -> DeryniTable:
    return afterthoughts.improve(
        table, table.only_actor("Fudge Points are spent by one character at a time.")
    )


@move
def come_round(table: DeryniTable) -> DeryniTable:
    return rounds.keeping_the_go(table, table.each(wounds.come_round))


@move
def rule_on_death(table: DeryniTable, *, dead: bool) -> DeryniTable:
    return rounds.keeping_the_go(table, table.each(lambda each: wounds.rule_on_death(each, dead=dead)))


@move
def treat(
    table: DeryniTable, wound: Pin, method: Method, healer: Id = "", *, entirely: bool = False
) -> DeryniTable:
    """A treatment of the selected character that has succeeded. A `healer` at the table pays for a power."""
    after = table.each(lambda each: treatment.succeed(each, wound, method, entirely=entirely))
    if healer:
        require_able(table.seated(healer))
        after = after.with_characters([treatment.paid_for(after.seated(healer), method)])
    return rounds.keeping_the_go(table, after)


@move
def roll_treatment(
    table: DeryniTable,
    dice: Dice,
    wound: Pin,
    method: Method,
    healer: Id,
    difficulty: Level,
    *,
    roll: int | None = None,
    luck: Count = 0,
    sure: bool = False,
    entirely: bool = False,
) -> DeryniTable:
    patient, tending = table.only_actor("One wound is treated at a time."), table.seated(healer)
    treatment.require_treatable(patient, wound, method)
    trait = treatment.trait_for(tending.rules, method)
    made = checks.attempt(tending, trait, difficulty, None if sure else checks.total(dice, roll), luck)
    purpose = f"{treatment.TITLES[method]} for {patient.title}"[:200]
    rolled = TreatmentRolled(
        made.check, made.roll, difficulty, sure, purpose, patient.id, wound, method, entirely
    )
    tending = treatment.paid_for(checks.logged(tending, rolled, luck), method)
    return rounds.keeping_the_go(table, treatment.following(table.with_characters([tending]), rolled))
