"""The moves of an attack, and the request that a player defend."""

from dataclasses import field, replace
from typing import Self

from secondwind.core.event import event
from secondwind.core.mechanic import edit, move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge import rolls
from secondwind.fudge.attacks.state import NONE, A, Aim, AttacksCombat, WithAttacks, defences, in_hand
from secondwind.fudge.attacks.striking import (
    attack_trait,
    attacker_and_target,
    combat_of,
    defence_check,
    engaged,
    rolled,
    usual_defence,
)
from secondwind.fudge.content import Damage, Weapon
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import describe
from secondwind.mechanics import requests, turns
from secondwind.mechanics.requests import Answer, Choice, Request


@event("attacks-defence-asked")
class DefenceAsked(Request):
    """The attack is made once the defence is chosen. The attacker's go has been used already."""

    attacker: Name
    attacker_id: Id = ""
    aim: Aim = field(default_factory=Aim)
    roll: int | None = None
    luck: Count = 0

    def sentence(self) -> str:
        return f"Defend against {self.attacker}"

    def as_its_player_sees(self) -> Self:
        return replace(self, aim=Aim(), roll=None, luck=0)

    def choices(self, character: WithAttacks) -> list[Choice]:
        known = (key for key in defences(character) if character.grown.level(key) is not None)
        checks = ((key, defence_check(character, Aim(defence=key), 0)) for key in known)
        found = [Choice(key, check.trait, describe(check.total)) for key, check in checks if check]
        return [*found, Choice(NONE, "No defence")]

    def totals(self, character: WithAttacks) -> list[int]:
        return totals(character.rules.OPPOSED_DICE)

    def resolve(self, table: Table[A], character: A, answer: Answer) -> tuple[Table[A], Self]:
        attacker, aim = table.seated(self.attacker_id), replace(self.aim, defence=answer.choice)
        attacker.require_able()
        after = rolled(
            table, attacker, character, aim, answer.dice, (self.roll, answer.roll), (self.luck, answer.luck)
        )
        # A new round may have begun, in which the attacker has another go. The next attack is asked afresh.
        struck = after.seated(attacker.id).with_combat(gone=combat_of(attacker).gone, aim=self.aim)
        return after.with_characters([struck]), self


@turns.on_combat_ending.handler
def stop_defending(fighter: A) -> A:
    return requests.without_kind(fighter, DefenceAsked)


@edit
def arm(character: A, weapons: tuple[Name, ...] = (), armour: Name = "") -> A:
    return character.with_build(weapons=weapons, armour=armour).rearmed(character)


@move(by="gm")
def strike(
    table: Table[A],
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
    verdict: Name | None = None,
    at_once: bool = False,
) -> Table[A]:
    """The selected character attacks. The GM's `verdict`, "miss" or a wound, overrules the sum.

    A target who rolls for themselves is asked to, unless the GM has said anything of the defence or wants
    the result `at_once`.
    """
    aim = Aim(target, weapon, skill, defence, armour, to_attack, to_defence, to_damage)
    attacker, defender = attacker_and_target(table, aim)
    if at_once or defence or their_luck or verdict or their_roll is not None or not is_asked(table, defender):
        return rolled(table, attacker, defender, aim, dice, (roll, their_roll), (luck, their_luck), verdict)
    # Tried with level dice, so that whatever would be refused is refused now.
    rolled(table, attacker, defender, aim, Dice(), (roll or 0, 0), (luck, 0))
    attacker, defender = engaged(turns.Fight(table), attacker, defender, aim, defended=False)
    assert attacker.aim
    defender = requests.ask(
        table, defender, DefenceAsked(attacker.title, attacker.id, attacker.aim, roll, luck)
    )
    after = table.with_characters([attacker, defender])
    return after.summed_up(f"{attacker.title} attacks {defender.title}, who has yet to defend")


@move(intent="go")
def attack(
    table: Table[A], dice: Dice, target: Id, weapon: Name = "", *, roll: int | None = None, luck: Count = 0
) -> Table[A]:
    """As much of `strike` as a player chooses."""
    attacker = table.only_actor("An attack has one attacker.")
    turns.require_combat(attacker)
    if weapon and weapon not in (each.id for each in weapons_at_hand(attacker)):
        raise Refusal(f"{attacker.title} does not carry that weapon.")
    return strike(table, dice, target, weapon=weapon, roll=roll, luck=luck)


def weapons_at_hand(character: WithAttacks) -> list[Weapon]:
    """The one in hand first."""
    return list({each.id: each for each in (in_hand(character), *character.equipment.carried)}.values())


def is_asked(table: Table[A], target: A) -> bool:
    return target.id in table.asked and not (target.helpless or target.kit.defence in defences(target))


@move(by="player")
def roll_attack(character: A, dice: Dice) -> A:
    """For a table that has no foes in the app: the GM compares the word with the defence."""
    return rolls.roll_opposed(character.with_go_used(), dice, attack_trait(character, Aim()))


@move(by="player")
def roll_defence(character: A, dice: Dice) -> A:
    """The other half of `roll_attack`."""
    character.require_able()
    check, made = usual_defence(character), turns.require_combat(character)
    assert check
    assert isinstance(made, AttacksCombat)
    roll, faces = rolls.throw(dice, None, character.rules.OPPOSED_DICE)
    return character.with_combat(defences=made.defences + 1).logged(rolls.Checked(check, roll, faces=faces))
