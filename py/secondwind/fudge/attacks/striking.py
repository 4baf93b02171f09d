"""One character striking another: what goes into the blow, and what comes of it."""

from dataclasses import field, replace
from typing import Self

from secondwind.core.event import ROLL, event
from secondwind.core.mechanic import Hook, edit, move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Id, Name, slug
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.attacks.state import NONE, A, Aim, Attack, AttacksCombat, WithAttacks, defences, in_hand
from secondwind.fudge.check import Check
from secondwind.fudge.content import STRENGTH, Armour, Damage, Score, Weapon, power_behind
from secondwind.fudge.dice import odds
from secondwind.fudge.improve_roll import Roll, last_roll
from secondwind.fudge.ladder import describe
from secondwind.mechanics import requests, turns
from secondwind.mechanics.modifiers import Term
from secondwind.mechanics.requests import Answer, Choice, Request

# A blow gives the wound with this id, from the attacker with this name.
on_hit = Hook[str, str]()
# The newest wound, which has this name, is void because its blow is being worked out again.
on_hit_withdrawn = Hook[str]()

MISS = "miss"
_BY_THE_GM = "GM"


@event("struck", ROLL)
class Struck(Attack, Roll):
    def can_improve(self, table: Table[A], character: A) -> bool:
        both = [last_roll(each) for each in table.characters if each.id in (self.attacker_id, self.target_id)]
        wound, worst = self.blow.wound(character.rules), character.rules.wound_table[-1].id
        could_gain = wound != worst if character.id == self.attacker_id else self.blow.defence and wound
        return bool(could_gain) and not self.overruled and both == [self, self]

    def improved(self, table: Table[A], character: A) -> Table[A]:
        """The same dice, with +1 for the one who pays."""
        attacker, target, blow = table.seated(self.attacker_id), table.seated(self.target_id), self.blow
        target = on_hit_withdrawn(target, self.wound) if self.wound else target
        price = fudge_points.AFTERWARDS
        if character.id == attacker.id:
            blow = replace(blow, attack=fudge_points.boosted(blow.attack, 1))
            return _dealt(table, attacker, target, blow, None, (price, 0))
        assert blow.defence
        blow = replace(blow, defence=fudge_points.boosted(blow.defence, 1))
        return _dealt(table, attacker, target, blow, None, (0, price))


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
        checks = ((key, _defence(character, Aim(defence=key), 0)) for key in known)
        found = [Choice(key, check.trait, describe(check.total)) for key, check in checks if check]
        return [*found, Choice(NONE, "No defence")]

    def totals(self, character: WithAttacks) -> list[int]:
        return list(odds(character.rules.OPPOSED_DICE))[::-1]

    def resolve(self, table: Table[A], character: A, answer: Answer) -> tuple[Table[A], Self]:
        attacker, aim = table.seated(self.attacker_id), replace(self.aim, defence=answer.choice)
        attacker.require_able()
        after = _rolled(
            table, attacker, character, aim, answer.dice, (self.roll, answer.roll), (self.luck, answer.luck)
        )
        # A new round may have begun, in which the attacker has another go. The next attack is asked afresh.
        struck = after.seated(attacker.id).with_combat(gone=_combat_of(attacker).gone, aim=self.aim)
        return after.with_characters([struck]), self


@turns.on_combat_ending.handler
def stop_defending(fighter: A) -> A:
    return requests.without_kind(fighter, DefenceAsked)


@edit
def arm(character: A, weapons: tuple[Name, ...] = (), armour: Name = "") -> A:
    return character.with_build(weapons=weapons, armour=armour).rearmed(character)


def last_striker(fight: turns.Fight[A]) -> A | None:
    strikers = (each for each in fight.fighters.values() if each.aim)
    return max(strikers, key=lambda each: _combat_of(each).blow, default=None)


def likely_target(fight: turns.Fight[A], attacker: A) -> A | None:
    """Whom they face, or else the first who stands, on the other side if there is one."""
    others = [each for each in fight.order if each.id != attacker.id]
    others.sort(key=lambda each: (each.down, each.id != attacker.opponent, each.is_foe == attacker.is_foe))
    return others[0] if others else None


def _combat_of(fighter: WithAttacks) -> AttacksCombat:
    return fighter.play.combat or AttacksCombat()


def attacker_and_target(table: Table[A], aim: Aim) -> tuple[A, A]:
    attacker = table.only_actor("An attack has one attacker.")
    attacker.require_able()
    if not aim.target or aim.target == attacker.id:
        raise Refusal(f"Choose whom {attacker.title} attacks.")
    return attacker, table.seated(aim.target)


def planned(attacker: WithAttacks, target: WithAttacks, aim: Aim, luck: int = 0, their_luck: int = 0) -> Blow:
    """Everything but the dice."""
    weapon, attack = in_hand(attacker, aim.weapon), rolls.check(attacker, _trait(attacker, aim))
    strength = Term(attacker.rules.name_in("attributes", STRENGTH), int(attacker.grown.level_of(STRENGTH)))
    # A power that is used in place of the weapon owes nothing to it, or to muscle.
    by_magic = aim.skill not in ("", weapon.rolled_with) and power_used(attacker, aim)
    by_hand = () if by_magic else (strength, Term(weapon.name, weapon.damage))
    bonuses = (*by_hand, Term(_BY_THE_GM, aim.to_damage))
    return Blow(
        fudge_points.boosted(attack.plus(_BY_THE_GM, aim.to_attack), luck),
        _defence(target, aim, their_luck),
        tuple(each for each in bonuses if each.value),
        _armour(target, aim),
    )


def usual_attack(character: WithAttacks, aim: Aim | None = None) -> Check:
    return rolls.check(character, _trait(character, aim or Aim()))


def usual_defence(character: WithAttacks) -> Check | None:
    return _defence(character, Aim(), 0)


def power_used(attacker: WithAttacks, aim: Aim) -> Score | None:
    return power_behind(attacker.rules, _trait(attacker, aim))


def _trait(attacker: WithAttacks, aim: Aim) -> str:
    return f"skill:{aim.skill or in_hand(attacker, aim.weapon).rolled_with}"


def _defence(target: WithAttacks, aim: Aim, luck: int) -> Check | None:
    if aim.defence == NONE or target.helpless:
        return None
    check = rolls.check(target, f"skill:{aim.defence or defences(target)[0]}")
    check = check.plus("Further defence", -_combat_of(target).defences).plus(_BY_THE_GM, aim.to_defence)
    return fudge_points.boosted(check, luck)


def _armour(target: WithAttacks, aim: Aim) -> Armour | None:
    if aim.armour == NONE:
        return None
    worn = target.equipment.armour_called(aim.armour) if aim.armour else target.equipment.armour
    # A log has no use for the rest of the entry.
    return worn and Armour(worn.name, level=worn.level, stops=worn.stops)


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
        return _rolled(table, attacker, defender, aim, dice, (roll, their_roll), (luck, their_luck), verdict)
    # Tried with level dice, so that whatever would be refused is refused now.
    _rolled(table, attacker, defender, aim, Dice(), (roll or 0, 0), (luck, 0))
    attacker, defender = _engaged(turns.Fight(table), attacker, defender, aim, defended=False)
    assert attacker.aim
    defender = requests.ask(
        table, defender, DefenceAsked(attacker.title, attacker.id, attacker.aim, roll, luck)
    )
    after = table.with_characters([attacker, defender])
    return after.summed_up(f"{attacker.title} attacks {defender.title}, who has yet to defend")


@move(intent="go")
def attack(
    table: Table[A],
    dice: Dice,
    target: Id,
    weapon: Name = "",
    skill: Name = "",
    *,
    roll: int | None = None,
    luck: Count = 0,
) -> Table[A]:
    """As much of `strike` as a player chooses: a weapon that she has, or the `skill` of a power."""
    attacker = table.only_actor("An attack has one attacker.")
    turns.require_combat(attacker)
    if weapon and weapon not in (each.id for each in weapons_at_hand(attacker)):
        raise Refusal(f"{attacker.title} does not carry that weapon.")
    if skill and not power_used(attacker, Aim(skill=skill)):
        raise Refusal("That is not a power.")
    return strike(table, dice, target, weapon=weapon, skill=skill, roll=roll, luck=luck)


def weapons_at_hand(character: WithAttacks) -> list[Weapon]:
    """The one in hand first."""
    return list({each.id: each for each in (in_hand(character), *character.equipment.carried)}.values())


def is_asked(table: Table[A], target: A) -> bool:
    return target.id in table.asked and not (target.helpless or target.kit.defence in defences(target))


def _rolled(
    table: Table[A],
    attacker: A,
    target: A,
    aim: Aim,
    dice: Dice,
    shown: tuple[int | None, int | None],
    luck: tuple[int, int],
    verdict: str | None = None,
) -> Table[A]:
    """`shown` and `luck` are each side's real dice and Fudge Points."""
    blow, number = planned(attacker, target, aim, *luck), attacker.rules.OPPOSED_DICE
    mine, faces = rolls.throw(dice, shown[0], number)
    theirs, their_faces = rolls.throw(dice, shown[1], number) if blow.defence else (0, ())
    blow = replace(blow, roll=mine, their_roll=theirs, faces=faces, their_faces=their_faces)
    attacker, target = _engaged(turns.Fight(table), attacker, target, aim, defended=bool(blow.defence))
    after = _dealt(table, attacker, target, blow, verdict, (luck[0], luck[1] if blow.defence else 0))
    power = power_used(attacker, aim)
    return after.with_characters([rolls.on_power_used(after.seated(attacker.id), power)]) if power else after


@move(by="player")
def roll_attack(character: A, dice: Dice) -> A:
    """For a table that has no foes in the app: the GM compares the word with the defence."""
    return rolls.roll_opposed(character.with_go_used(), dice, _trait(character, Aim()))


@move(by="player")
def roll_defence(character: A, dice: Dice) -> A:
    """The other half of `roll_attack`."""
    character.require_able()
    check, made = usual_defence(character), turns.require_combat(character)
    assert check
    assert isinstance(made, AttacksCombat)
    roll, faces = rolls.throw(dice, None, character.rules.OPPOSED_DICE)
    return character.with_combat(defences=made.defences + 1).logged(rolls.Checked(check, roll, faces=faces))


def _engaged(fight: turns.Fight[A], attacker: A, target: A, aim: Aim, *, defended: bool) -> tuple[A, A]:
    """A bystander who strikes or is struck joins the combat."""
    attacker, target = (each if each.round else turns.join(each, fight.round) for each in (attacker, target))
    last, faced = last_striker(fight), fight.fighters.get(target.opponent)
    number = _combat_of(last).blow + 1 if last else 1
    aim = replace(aim, weapon=aim.weapon or in_hand(attacker).id)
    return attacker.with_combat(gone=True, facing=target.id, aim=aim, blow=number), target.with_combat(
        defences=_combat_of(target).defences + defended,
        facing=faced.id if faced and not faced.down else attacker.id,
    )


def _dealt(
    table: Table[A], attacker: A, target: A, blow: Blow, verdict: str | None, paid: tuple[int, int]
) -> Table[A]:
    by_the_sum = blow.wound(target.rules)
    level = (by_the_sum or MISS) if verdict is None else slug(verdict)
    names = {MISS: "", **{each.id: each.name for each in target.rules.wound_table}}
    if level not in names:
        raise Refusal(f"No wound is called “{verdict}”.")
    overruled = level != (by_the_sum or MISS)
    # It holds the numbers of both sides, so it is in neither player's file.
    struck = Struck(
        attacker.title, target.title, attacker.id, target.id, blow, names[level], overruled, private=True
    )
    attacker = fudge_points.spend(attacker.logged(struck), paid[0], "roll")
    target = fudge_points.spend(target.logged(struck), paid[1], "roll")
    target = target if level == MISS else on_hit(target, level, attacker.title)
    return replace(table.with_characters([attacker, target]), outcome=struck)
