"""A fight on a lone tracker, whose foes are in the GM's own books."""

from typing import Annotated

from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Limit, Name
from secondwind.fudge import rolls
from secondwind.fudge.check import Check
from secondwind.fudge.content import UNARMED, Damage
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.building.build import Shield
from secondwind.games.plain_fudge.character import PlainCharacter, PlainTable, TypedFoe
from secondwind.games.plain_fudge.fights import planning
from secondwind.games.plain_fudge.fights.exchange import Exchange, Side, Stance
from secondwind.games.plain_fudge.fights.planning import Aim
from secondwind.games.plain_fudge.fights.wounding import after_its_turn, rolled
from secondwind.mechanics import turns
from secondwind.mechanics.modifiers import Term


def planned_alone(fighter: PlainCharacter, foe: TypedFoe, aim: Aim, *, defends: bool) -> Exchange:
    """Only in alternating turns is the fighter the one who `defends`."""
    kind = "attack" if defends else planning.kind_of(fighter, aim)
    foes = foe.how_many if kind == "exchange" or defends else 1
    other = Side(
        "",
        "The foe",
        Check("skill", foe.level or Level.FAIR, ladder=fighter.rules.words),
        shield=0 if defends or kind == "shot" else foe.shield,
        offence=(Term("The foe's damage", foe.offence),) * bool(foe.offence),
        defence=(Term("The foe's toughness", -foe.defence),) * bool(foe.defence),
    )
    if defends:
        return planning.with_terms(
            fighter, aim, kind, other, planning.defending(fighter, aim, kind, foes, UNARMED)
        )
    if kind == "shot":
        assert other.check
        dodge = planning.against_a_shot(planning.in_hand(fighter, aim.weapon))
        other = other.copy_with(check=other.check.plus(dodge.name, dodge.value))
    others = [other.copy_with(name=f"Foe {number}") for number in range(1, foes + 1)] if foes > 1 else [other]
    return planning.with_terms(fighter, aim, kind, planning.attacking(fighter, aim, kind, foes), *others)


@move(by="player", title="Attack")
def fight_alone(
    table: PlainTable,
    dice: Dice,
    *,
    weapon: Name = "",
    stance: Stance = "",
    defends: bool = False,
    level: Level | None = None,
    offence: Damage = 0,
    defence: Damage = 0,
    shield: Shield = 0,
    how_many: Annotated[int, Limit(1, 9)] = 1,
    roll: int | None = None,
    their_roll: int | None = None,
    luck: Count = 0,
) -> PlainTable:
    """See `TypedFoe`. With no `level`, only the fighter's own result is rolled, to be read out."""
    fighter, foe = (
        table.only_actor("An attack has one attacker."),
        TypedFoe(level, offence, defence, shield, how_many),
    )
    fighter.require_able()
    gone = turns.require_combat(fighter).gone or not defends
    fighter = fighter.with_combat(foe=foe, gone=gone, weapon=planning.in_hand(fighter, weapon).id)
    aim = aim_alone(fighter, weapon, stance, roll, their_roll if how_many == 1 else None, luck)
    exchange = planned_alone(fighter, foe, aim, defends=defends)
    if level is not None:
        return rolled(table.with_characters([fighter]), exchange, aim, dice)
    own = exchange.sides[defends]
    assert own.check
    total, faces = rolls.throw(dice, roll)
    fighter = rolls.logged(fighter, rolls.Checked(own.check, total, faces=faces), luck)
    return table.with_characters([after_its_turn(fighter, exchange, own)])


def aim_alone(
    fighter: PlainCharacter, weapon: str, stance: Stance, roll: int | None, their_roll: int | None, luck: int
) -> Aim:
    id = fighter.id
    return Aim(weapon=weapon, stances={id: stance}, rolls={id: roll, "": their_roll}, luck={id: luck})
