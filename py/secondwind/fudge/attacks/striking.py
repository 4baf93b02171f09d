"""One character striking another: what goes into the blow, and what comes of it."""

from dataclasses import replace

from secondwind.core.event import ROLL, event
from secondwind.core.mechanic import Hook
from secondwind.core.move import Dice
from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.attacks.state import NONE, A, Aim, Attack, AttacksCombat, WithAttacks, defences, in_hand
from secondwind.fudge.check import Check
from secondwind.fudge.content import STRENGTH, Armour, Score, power_behind
from secondwind.fudge.improve_roll import Roll
from secondwind.mechanics import turns
from secondwind.mechanics.modifiers import Term
from secondwind.mechanics.open_rolls import last_roll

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

    def thrown_by(self, character: A) -> tuple[Check, int]:
        blow = self.blow
        defends = character.id == self.target_id
        return (blow.defence, blow.their_roll) if blow.defence and defends else (blow.attack, blow.roll)

    def improved(self, table: Table[A], character: A, way: fudge_points.Way) -> Table[A]:
        """The same dice, with +1 for the one who pays."""
        attacker, target, blow = table.seated(self.attacker_id), table.seated(self.target_id), self.blow
        target = on_hit_withdrawn(target, self.wound) if self.wound else target
        price = character.rules.LUCK.afterwards
        if character.id == attacker.id:
            blow = replace(blow, attack=fudge_points.boosted(blow.attack, 1))
            return _dealt(table, attacker, target, blow, None, (price, 0))
        assert blow.defence
        blow = replace(blow, defence=fudge_points.boosted(blow.defence, 1))
        return _dealt(table, attacker, target, blow, None, (0, price))


def last_striker(fight: turns.Fight[A]) -> A | None:
    strikers = (each for each in fight.fighters.values() if each.aim)
    return max(strikers, key=lambda each: combat_of(each).blow, default=None)


def likely_target(fight: turns.Fight[A], attacker: A) -> A | None:
    """Whom they face, or else the first who stands, on the other side if there is one."""
    others = [each for each in fight.order if each.id != attacker.id]
    others.sort(key=lambda each: (each.down, each.id != attacker.opponent, each.is_foe == attacker.is_foe))
    return others[0] if others else None


def combat_of(fighter: WithAttacks) -> AttacksCombat:
    return fighter.play.combat or AttacksCombat()


def attacker_and_target(table: Table[A], aim: Aim) -> tuple[A, A]:
    attacker = table.only_actor("An attack has one attacker.")
    attacker.require_able()
    if not aim.target or aim.target == attacker.id:
        raise Refusal(f"Choose whom {attacker.title} attacks.")
    return attacker, table.seated(aim.target)


def planned(attacker: WithAttacks, target: WithAttacks, aim: Aim, luck: int = 0, their_luck: int = 0) -> Blow:
    """Everything but the dice."""
    weapon, attack = in_hand(attacker, aim.weapon), rolls.check(attacker, attack_trait(attacker, aim))
    strength = Term(attacker.rules.name_in("attributes", STRENGTH), int(attacker.grown.level_of(STRENGTH)))
    bonuses = (strength, Term(weapon.name, weapon.damage), Term(_BY_THE_GM, aim.to_damage))
    return Blow(
        fudge_points.boosted(attack.plus(_BY_THE_GM, aim.to_attack), luck),
        defence_check(target, aim, their_luck),
        tuple(each for each in bonuses if each.value),
        _armour(target, aim),
    )


def usual_attack(character: WithAttacks) -> Check:
    return rolls.check(character, attack_trait(character, Aim()))


def usual_defence(character: WithAttacks) -> Check | None:
    return defence_check(character, Aim(), 0)


def power_used(attacker: WithAttacks, aim: Aim) -> Score | None:
    return power_behind(attacker.rules, attack_trait(attacker, aim))


def attack_trait(attacker: WithAttacks, aim: Aim) -> str:
    return f"skill:{aim.skill or in_hand(attacker, aim.weapon).rolled_with}"


def defence_check(target: WithAttacks, aim: Aim, luck: int) -> Check | None:
    if aim.defence == NONE or target.helpless:
        return None
    check = rolls.check(target, f"skill:{aim.defence or defences(target)[0]}")
    check = check.plus("Further defence", -combat_of(target).defences).plus(_BY_THE_GM, aim.to_defence)
    return fudge_points.boosted(check, luck)


def _armour(target: WithAttacks, aim: Aim) -> Armour | None:
    if aim.armour == NONE:
        return None
    worn = target.equipment.armour_called(aim.armour) if aim.armour else target.equipment.armour
    # A log has no use for the rest of the entry.
    return worn and Armour(worn.name, level=worn.level, stops=worn.stops)


def rolled(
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
    attacker, target = engaged(turns.Fight(table), attacker, target, aim, defended=bool(blow.defence))
    after = _dealt(table, attacker, target, blow, verdict, (luck[0], luck[1] if blow.defence else 0))
    power = power_used(attacker, aim)
    return after.with_characters([rolls.on_power_used(after.seated(attacker.id), power)]) if power else after


def engaged(fight: turns.Fight[A], attacker: A, target: A, aim: Aim, *, defended: bool) -> tuple[A, A]:
    """A bystander who strikes or is struck joins the combat."""
    attacker, target = (each if each.round else turns.join(each, fight.round) for each in (attacker, target))
    last, faced = last_striker(fight), fight.fighters.get(target.opponent)
    number = combat_of(last).blow + 1 if last else 1
    aim = replace(aim, weapon=aim.weapon or in_hand(attacker).id)
    return attacker.with_combat(gone=True, facing=target.id, aim=aim, blow=number), target.with_combat(
        defences=combat_of(target).defences + defended,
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
