"""The moves of an attack, and the request that a player defend."""

from dataclasses import field, replace
from typing import Literal, Self

from secondwind.core.event import event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import number
from secondwind.games.vers import actions, forecast, turns
from secondwind.games.vers.attacks import aiming, stunts
from secondwind.games.vers.attacks.aiming import PARRY, Aim, Defence
from secondwind.games.vers.attacks.attack import Attack, total_of
from secondwind.games.vers.attacks.hits import Attacked, AttackRolled, dealt
from secondwind.games.vers.build import Attribute, Size, Track
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.check import Total, odds
from secondwind.games.vers.conditions import Push
from secondwind.mechanics import requests
from secondwind.mechanics.modifiers import Term
from secondwind.mechanics.requests import Answer, Choice, Request


@event("vers-defence-asked")
class DefenceAsked(Request):
    """The attack is paid for, and its numbers are settled. It is rolled once the defence is chosen."""

    attacker: Name
    attacker_id: Id = ""
    attack: Attack = field(default_factory=Attack)
    no_muscle: bool = False

    def sentence(self) -> str:
        track = self.attack.track
        return f"Defend{f' your {track.title()}' * (track != 'injury')} against {self.attacker}"

    def as_its_player_sees(self) -> Self:
        return replace(self, attack=Attack(track=self.attack.track))

    def choices(self, character: VersCharacter) -> list[Choice]:
        own, found = self.as_its_player_sees().attack, []
        for key, name in defences(character, own.track).items():
            total = total_of(aiming.defended(own, character, key, no_muscle=self.no_muscle).defence)
            found.append(Choice(key or "usual", name, number(total) + ", a Simple Action" * (key == "parry")))
        return found

    def totals(self, character: VersCharacter) -> list[int]:
        return list(odds())

    def resolve(self, table: VersTable, character: VersCharacter, answer: Answer) -> tuple[VersTable, Self]:
        defence: Defence = "parry" if answer.choice == "parry" else ""
        attack = aiming.defended(self.attack, character, defence, no_muscle=self.no_muscle)
        attack = attack.copy_with(defender_rolls=True).thrown(answer.dice, answer.roll)
        return _rolled(table, table.seated(self.attacker_id), character, attack, defence), self


@turns.on_fight_ending.handler
def stop_defending(character: VersCharacter) -> VersCharacter:
    return requests.without_kind(character, DefenceAsked)


def defences(character: VersCharacter, track: Track) -> dict[Defence, str]:
    """A Parry is on offer only to someone who can pay for it."""
    if track != "injury":
        return {"": "Discipline"}
    cannot = character.play.effect("disarmed") or forecast.obstacle(character, PARRY)
    return {"": "Dodge"} if cannot else {"": "Dodge", "parry": "Parry"}


def planned(attacker: VersCharacter, target: VersCharacter, aim: Aim, defence: Defence) -> Attack:
    """Everything but the dice. A player who is attacked by an NPC rolls, and otherwise the attacker does."""
    no_muscle = aiming.chosen(attacker, aim)[1].no_muscle
    attack = aiming.defended(aiming.aimed(attacker, aim, target.id), target, defence, no_muscle=no_muscle)
    rolls = attacker.npc and not (target.npc or aiming.is_defenceless(target, defence))
    return attack.copy_with(defender_rolls=rolls)


@move(by="gm", title="Attack")
def strike(
    table: VersTable,
    dice: Dice,
    target: Id,
    aim: Aim | None = None,
    *,
    defence: Defence = "",
    total: Total | None = None,
    push: Push = 0,
    allow: bool = False,
    with_momentum: bool = False,
    at_once: bool = False,
) -> VersTable:
    """A player who is to roll is asked to, unless the GM has said anything of that or wants it `at_once`."""
    attacker, aim = table.only_actor("An attack has one attacker."), aim or Aim()
    if target in ("", attacker.id):
        raise Refusal(f"Choose whom {attacker.title} attacks.")
    defender = table.seated(target)
    attack = planned(attacker, defender, _paid_by(aim, with_momentum), defence)
    if attack.defender_rolls and target in table.asked and not (at_once or defence or total):
        no_muscle = aiming.chosen(attacker, aim)[1].no_muscle
        request = DefenceAsked(attacker.title, attacker.id, aiming.aimed(attacker, aim, target), no_muscle)
        after = table.with_characters([requests.ask(table, defender, request)])
        after = after.summed_up(f"{attacker.title} attacks {defender.title}, who has yet to defend")
    else:
        after = _rolled(table, attacker, defender, attack.thrown(dice, total), defence)
    paid = _paid(after.seated(attacker.id), aim, target, push, allow=allow, with_momentum=with_momentum)
    return after.with_characters([paid.with_play(facing=target)])


@move(intent="any-time")
def attack(
    table: VersTable,
    dice: Dice,
    target: Id,
    means: Name = "",
    size: Size = "simple",
    *,
    skill: Name = "",
    total: Total | None = None,
    push: Push = 0,
    allow: bool = False,
    with_momentum: bool = False,
) -> VersTable:
    """As much of `strike` as a player chooses."""
    aim = Aim(means, size, skill)
    return strike(table, dice, target, aim, total=total, push=push, allow=allow, with_momentum=with_momentum)


def against_numbers(attacker: VersCharacter, aim: Aim, defence: int, resistance: int) -> Attack:
    attack = aiming.aimed(attacker, aim)
    return attack.copy_with(defence=(Term("", defence), *attack.defence), resistance=(Term("", resistance),))


@move(by="player", title="Attack")
def roll_attack(
    table: VersTable,
    dice: Dice,
    aim: Aim | None = None,
    *,
    their_defence: Attribute = 0,
    their_resistance: Attribute = 0,
    total: Total | None = None,
    push: Push = 0,
    allow: bool = False,
    with_momentum: bool = False,
) -> VersTable:
    """At a foe who is not in the app, with the numbers that the GM gives."""
    attacker, aim = table.only_actor("An attack has one attacker."), aim or Aim()
    attack = against_numbers(attacker, _paid_by(aim, with_momentum), their_defence, their_resistance)
    after = dealt(table, AttackRolled(attack.thrown(dice, total), attacker.id))
    paid = _paid(after.seated(attacker.id), aim, "", push, allow=allow, with_momentum=with_momentum)
    return after.with_characters([paid])


def from_numbers(
    target: VersCharacter,
    track: Track = "injury",
    defence: Literal["", "parry"] = "",
    their_attack: Attribute = 0,
    their_damage: Attribute = 0,
    weapon: Literal["lethal", "not-lethal", "no-muscle"] = "lethal",
) -> Attack:
    theirs = Attack(track=track, attack=(Term("", their_attack),), damage=(Term("", their_damage),))
    attack = aiming.defended(theirs, target, defence, no_muscle=weapon == "no-muscle")
    return attack.copy_with(defender_rolls=True, lethal=track == "injury" and weapon != "not-lethal")


@move(by="player", title="Defence")
def roll_defence(
    table: VersTable,
    dice: Dice,
    track: Track = "injury",
    defence: Literal["", "parry"] = "",
    *,
    their_attack: Attribute = 0,
    their_damage: Attribute = 0,
    weapon: Literal["lethal", "not-lethal", "no-muscle"] = "lethal",
    total: Total | None = None,
) -> VersTable:
    """The other half of `roll_attack`."""
    target = table.only_actor("An attack has one target.")
    attack = from_numbers(target, track, defence, their_attack, their_damage, weapon).thrown(dice, total)
    return _defended(table, target, AttackRolled(attack, target_id=target.id), defence)


def _paid_by(aim: Aim, momentum: bool) -> Aim:
    """An action that Momentum pays for is no extra one."""
    return replace(aim, trivial=True) if momentum else aim


def _paid(
    attacker: VersCharacter, aim: Aim, target: str, push: int, *, allow: bool, with_momentum: bool
) -> VersCharacter:
    """It comes after the roll, as a Push's condition starts only after the action."""
    action, key = aiming.action_for(attacker, aim), aiming.chosen(attacker, aim)[0]
    attacker = stunts.without(attacker, *aiming.effects_used(attacker, aim, target)).with_play(means=key)
    return actions.pay_for(attacker, action, push, allow=allow, with_momentum=with_momentum)


def _rolled(
    table: VersTable, attacker: VersCharacter, target: VersCharacter, attack: Attack, defence: Defence
) -> VersTable:
    # It holds the numbers of both sides, so it is in neither player's file.
    rolled = Attacked(
        attack, attacker.id, target.id, attacker=attacker.title, target=target.title, private=True
    )
    faced = next(
        (each for each in table.characters if each.id == target.opponent and not each.down), attacker
    )
    return _defended(table, target.with_play(facing=faced.id), rolled, defence)


def _defended(table: VersTable, target: VersCharacter, rolled: AttackRolled, defence: Defence) -> VersTable:
    if defence == "parry" and defence not in defences(target, rolled.attack.track):
        raise Refusal(f"{target.title} cannot Parry that.")
    counted = stunts.without(target, "exposed").with_play(attacked=target.play.attacked + 1)
    after = dealt(table.with_characters([counted]), rolled)
    if defence != "parry":
        return after
    # It is an action, but not the one that the table is waiting for.
    return after.with_characters(
        [actions.pay_for(after.seated(target.id), PARRY).with_play(acted=target.play.acted)]
    )
