"""One character striking another: what goes into the blow, and what comes of it."""

from dataclasses import replace
from typing import Literal

from secondwind.core.refusal import Refusal
from secondwind.fudge.check import Check, Term
from secondwind.fudge.dice import OPPOSED_DICE
from secondwind.games.deryni.catalogue.arms import Armour, Weapon, WoundLevel
from secondwind.games.deryni.catalogue.entries import STRENGTH, Score
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import combat, rounds, survival, wounds
from secondwind.games.deryni.fighting.blow import Blow
from secondwind.games.deryni.fighting.events import Struck, WoundChanged
from secondwind.games.deryni.fighting.state import NONE, Aim
from secondwind.games.deryni.play import checks, fudge_points, magic
from secondwind.games.deryni.play.fatigue import require_able
from secondwind.games.deryni.play.table_time import DeryniTable

# The GM's word in the place of the sum.
Verdict = Literal["miss", "scratch", "hurt", "very-hurt", "critical", "mortal"]
_BY_THE_GM = "GM"


def the_pair(table: DeryniTable, aim: Aim) -> tuple[DeryniCharacter, DeryniCharacter]:
    attacker = table.only_actor("A blow has one attacker.")
    require_able(attacker)
    if not aim.target or aim.target == attacker.id:
        raise Refusal(f"Choose whom {attacker.title} attacks.")
    return attacker, table.seated(aim.target)


def planned(
    attacker: DeryniCharacter, target: DeryniCharacter, aim: Aim, luck: int = 0, their_luck: int = 0
) -> Blow:
    """Everything but the dice."""
    weapon, attack = _weapon(attacker, aim), checks.check(attacker, _trait(attacker, aim))
    strength = Term(attacker.rules.name_in("attributes", STRENGTH), int(attacker.grown.level_of(STRENGTH)))
    bonuses = (strength, Term(weapon.name, weapon.damage), Term(_BY_THE_GM, aim.to_damage))
    return Blow(
        fudge_points.boosted(attack.plus(_BY_THE_GM, aim.to_attack), luck),
        _defence(target, aim, their_luck),
        tuple(each for each in bonuses if each.value),
        _armour(target, aim),
    )


def power_used(attacker: DeryniCharacter, aim: Aim) -> Score | None:
    return magic.power_behind(attacker.rules, _trait(attacker, aim))


def _weapon(attacker: DeryniCharacter, aim: Aim) -> Weapon:
    return attacker.equipment.weapon_called(aim.weapon) if aim.weapon else rounds.in_hand(attacker)


def _trait(attacker: DeryniCharacter, aim: Aim) -> str:
    return f"skill:{aim.skill or _weapon(attacker, aim).rolled_with}"


def _defence(target: DeryniCharacter, aim: Aim, luck: int) -> Check | None:
    if aim.defence == NONE or target.helpless:
        return None
    check = checks.check(target, f"skill:{aim.defence or target.equipment.defence}")
    earlier = target.play.combat.defences if target.play.combat else 0
    return fudge_points.boosted(
        check.plus("Further defence", -earlier).plus(_BY_THE_GM, aim.to_defence), luck
    )


def _armour(target: DeryniCharacter, aim: Aim) -> Armour | None:
    if aim.armour == NONE:
        return None
    worn = target.equipment.armour_called(aim.armour) if aim.armour else target.equipment.armour
    # A log has no use for the rest of the entry.
    return worn and Armour(worn.name, level=worn.level, stops=worn.stops)


def strike(
    table: DeryniTable, aim: Aim, blow: Blow, luck: int, their_luck: int, verdict: Verdict | None
) -> DeryniTable:
    """A bystander who strikes or is struck joins the combat."""
    checks.require_possible(blow.roll, OPPOSED_DICE)
    checks.require_possible(blow.their_roll, OPPOSED_DICE)
    fight = rounds.Fight(table)
    attacker, target = (
        each if each.play.combat else combat.start(each, fight.round) for each in the_pair(table, aim)
    )
    last, guard = fight.last_striker, combat.require_combat(target)
    number = combat.require_combat(last).blow + 1 if last else 1
    aim = replace(aim, weapon=aim.weapon or rounds.in_hand(attacker).id)
    attacker = attacker.in_combat(gone=True, facing=target.id, aim=aim, blow=number)
    faced = fight.fighters.get(guard.facing)
    target = target.in_combat(
        defences=guard.defences + (blow.defence is not None),
        facing=faced.id if faced and not faced.down else attacker.id,
    )
    after = _dealt(table, attacker, target, blow, verdict, (luck, their_luck if blow.defence else 0))
    power = power_used(attacker, aim)
    return after.with_characters([magic.paid_for(after.seated(attacker.id), power)]) if power else after


def improve(table: DeryniTable, payer: DeryniCharacter, struck: Struck) -> DeryniTable:
    """The same dice, with +1 for the one who pays. Any wound that they gave is taken back first."""
    attacker, target, blow = table.seated(struck.attacker_id), table.seated(struck.target_id), struck.blow
    if struck.wound:
        target = wounds.bearing(target, len(target.play.wounds) - 1, None)
        target = target.logged(WoundChanged("luck", struck.wound))
    price = fudge_points.AFTERWARDS
    if payer.id == attacker.id:
        blow = replace(blow, attack=fudge_points.boosted(blow.attack, 1))
        return _dealt(table, attacker, target, blow, None, (price, 0))
    assert blow.defence
    blow = replace(blow, defence=fudge_points.boosted(blow.defence, 1))
    return _dealt(table, attacker, target, blow, None, (0, price))


def _dealt(
    table: DeryniTable,
    attacker: DeryniCharacter,
    target: DeryniCharacter,
    blow: Blow,
    verdict: Verdict | None,
    paid: tuple[int, int],
) -> DeryniTable:
    by_the_sum = blow.wound(target.rules)
    level: WoundLevel | None = by_the_sum if verdict is None else None if verdict == "miss" else verdict
    name = target.rules.wound(level).name if level else ""
    struck = Struck(attacker.title, target.title, attacker.id, target.id, blow, name, level != by_the_sum)
    attacker = fudge_points.spend(attacker.logged(struck), paid[0], "roll")
    target = fudge_points.spend(target.logged(struck), paid[1], "roll")
    return replace(table.with_characters([attacker, suffer(target, level, attacker.title)]), outcome=struck)


def suffer(character: DeryniCharacter, level: WoundLevel | None, by: str = "") -> DeryniCharacter:
    return survival.under_the_charm(wounds.take(character, level, by)) if level else character
