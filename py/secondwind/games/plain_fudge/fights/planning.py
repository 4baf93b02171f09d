"""Who is in an exchange, and what each of them brings to it."""

from collections.abc import Mapping, Sequence
from dataclasses import field

from secondwind.core.record import Count, Id, Name, Record
from secondwind.core.refusal import Refusal
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.content import DAMAGE_CAPACITY, STRENGTH, UNARMED, Damage, Weapon
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter, PlainCombat, PlainTable
from secondwind.games.plain_fudge.fights.exchange import Exchange, Kind, Side, Stance
from secondwind.games.plain_fudge.healing import best_skill
from secondwind.mechanics.modifiers import Term

_ALL_OUT = {"": Term("", 0), "attack": Term("All-out attack", 1), "defence": Term("All-out defence", 2)}
_EXPOSED, _DODGING_A_SHOT = -2, -2
USUAL_DIFFICULTY = Level.FAIR


class Aim(Record):
    """What was chosen for an exchange. The mappings are by character id, and `rolls` are real dice."""

    target: Id = ""
    joining: tuple[Id, ...] = ()
    weapon: Name = ""
    stances: Mapping[str, Stance] = field(default_factory=dict)
    rolls: Mapping[str, int | None] = field(default_factory=dict)
    luck: Mapping[str, Count | None] = field(default_factory=dict)
    bonuses: Mapping[str, Damage | None] = field(default_factory=dict)
    to_damage: Damage = 0
    # A shot's difficulty, or the least result that wounds.
    difficulty: Level | None = None
    unaware: bool = False
    no_graze: bool = False


def combat_of(fighter: PlainCharacter) -> PlainCombat:
    return fighter.play.combat or PlainCombat()


def weapons_at_hand(fighter: PlainCharacter) -> list[Weapon]:
    """That of their last attack first, if they still carry it. Then the best used, and bare hands."""
    equipment, last = fighter.equipment, combat_of(fighter).weapon
    hands = equipment.weapon_called(UNARMED.id) if fighter.rules.entry("weapons", UNARMED.id) else UNARMED
    carried = sorted(equipment.carried or [equipment.weapon], key=equipment.skill_with, reverse=True)
    return sorted({each.id: each for each in (*carried, hands)}.values(), key=lambda each: each.id != last)


def in_hand(fighter: PlainCharacter, chosen: str = "") -> Weapon:
    at_hand = weapons_at_hand(fighter)
    found = next((each for each in at_hand if chosen in ("", each.id)), None)
    return found or fighter.equipment.weapon_called(chosen)


def close_weapon(fighter: PlainCharacter) -> Weapon:
    return next((each for each in weapons_at_hand(fighter) if _kind_of(each) == "hand"), UNARMED)


def _kind_of(weapon: Weapon) -> str:
    """One that the campaign never listed is for hand to hand."""
    return getattr(weapon, "kind", "hand")


def kind_of(attacker: PlainCharacter, aim: Aim) -> Kind:
    if aim.unaware or _kind_of(in_hand(attacker, aim.weapon)) != "hand":
        return "shot"
    return "exchange" if attacker.rules.options.combat == "simultaneous" else "attack"


def usual_joiners(table: PlainTable, attacker: PlainCharacter, target: PlainCharacter) -> tuple[str, ...]:
    """The others who face the attacker or, if none does, the target."""

    def facing(one: PlainCharacter) -> tuple[str, ...]:
        others = (each for each in table.characters if each.id not in (attacker.id, target.id))
        return tuple(
            each.id
            for each in others
            if each.opponent == one.id and each.is_foe != one.is_foe and not each.helpless
            if _kind_of(in_hand(each)) == "hand"
        )

    return facing(attacker) or facing(target)


def fighters_in(table: PlainTable, attacker: PlainCharacter, aim: Aim) -> list[PlainCharacter]:
    """First the one who faces all the rest."""
    attacker.require_able()
    if not aim.target or aim.target == attacker.id:
        raise Refusal(f"Choose whom {attacker.title} attacks.")
    target = table.seated(aim.target)
    if not aim.unaware:
        target.require_able()
    if kind_of(attacker, aim) != "exchange":
        return [attacker, target]
    wanted = set(aim.joining) - {attacker.id, target.id}
    joiners = [each for each in table.characters if each.id in wanted and not each.helpless]
    allies = [each for each in joiners if each.is_foe == attacker.is_foe != target.is_foe]
    if allies and len(allies) < len(joiners):
        raise Refusal("In one exchange, only one side can have several fighters. Make it two exchanges.")
    return [target, attacker, *allies] if allies else [attacker, target, *joiners]


def planned(table: PlainTable, attacker: PlainCharacter, aim: Aim) -> Exchange:
    """Everything but the dice."""
    one, *others = fighters_in(table, attacker, aim)
    kind, standing = kind_of(attacker, aim), {each.id for each in table.characters if not each.helpless}

    def side(fighter: PlainCharacter, foes: Sequence[PlainCharacter]) -> Side:
        met = {*(each.id for each in foes), *(id for id in combat_of(fighter).met if id in standing)}
        if fighter is attacker or kind == "exchange":
            return attacking(fighter, aim, kind, 1 if kind == "shot" else len(met), leads=fighter is attacker)
        return defending(fighter, aim, kind, len(met), in_hand(attacker, aim.weapon))

    return with_terms(attacker, aim, kind, side(one, others), *(side(each, [one]) for each in others))


def with_terms(attacker: PlainCharacter, aim: Aim, kind: Kind, *sides: Side) -> Exchange:
    is_a_shot = _kind_of(in_hand(attacker, aim.weapon)) != "hand" and kind == "shot"
    usual = USUAL_DIFFICULTY if is_a_shot else Level.POOR
    grazes = attacker.rules.options.grazes == "on" and not aim.no_graze
    return Exchange(sides, kind, usual if aim.difficulty is None else aim.difficulty, grazes)


def attacking(fighter: PlainCharacter, aim: Aim, kind: Kind, foes: int, *, leads: bool = True) -> Side:
    """Whoever `leads` has chosen the weapon."""
    weapon = in_hand(fighter, aim.weapon) if leads else close_weapon(fighter)
    stance = aim.stances.get(fighter.id, "")
    if kind != "exchange" and (stance == "defence" or _kind_of(weapon) != "hand"):
        stance = ""
    body = (
        () if _kind_of(weapon) == "gun" else (_role(fighter, STRENGTH, 1), Term("Scale", fighter.build.scale))
    )
    offence = (*body, Term(weapon.name, weapon.damage), Term("GM", aim.to_damage))
    side = _side(fighter, aim, weapon.rolled_with, stance, Term("Several foes", 1 - foes))
    shield = fighter.build.shield if kind == "exchange" else 0
    return side.copy_with(offence=tuple(each for each in offence if each.value), shield=shield)


def defending(fighter: PlainCharacter, aim: Aim, kind: Kind, foes: int, against: Weapon) -> Side:
    """A shot is dodged. A blow is dodged or parried, whichever is the better."""
    combat, skill = combat_of(fighter), best_skill(fighter, "dodging")
    stance: Stance = "defence" if combat.guarding or aim.stances.get(fighter.id) == "defence" else ""
    exposed = Term("After an all-out attack", _EXPOSED * combat.exposed)
    if kind == "shot":
        side = _side(
            fighter, aim, skill, "defence" if combat.guarding else "", against_a_shot(against), exposed
        )
        return side.copy_with(check=None) if aim.unaware else side
    skill = max((close_weapon(fighter).rolled_with, skill), key=lambda each: fighter.grown.level(each) or 0)
    side = _side(fighter, aim, skill, stance, Term("Several foes", 1 - foes), exposed)
    return side.copy_with(shield=fighter.build.shield)


def against_a_shot(weapon: Weapon) -> Term:
    return Term("Against a shot", _DODGING_A_SHOT * (_kind_of(weapon) != "thrown"))


def _side(fighter: PlainCharacter, aim: Aim, skill: str, stance: Stance, *terms: Term) -> Side:
    check, armour = rolls.check(fighter, f"skill:{skill}"), fighter.equipment.armour
    for term in (_ALL_OUT[stance], *terms, Term("GM", aim.bonuses.get(fighter.id) or 0)):
        check = check.plus(term.name, term.value)
    defence = (
        _role(fighter, DAMAGE_CAPACITY, -1),
        Term(f"Scale of {fighter.title}", -fighter.build.scale),
        Term(armour.name, -armour.stops) if armour else Term("", 0),
    )
    return Side(
        fighter.id,
        fighter.title,
        fudge_points.boosted(check, aim.luck.get(fighter.id) or 0),
        stance,
        defence=tuple(each for each in defence if each.value),
        minor=fighter.npc and fighter.build.minor,
    )


def _role(fighter: PlainCharacter, role: str, sign: int) -> Term:
    key = fighter.rules.attribute_for(role)
    name = fighter.rules.name_in("attributes", key) + f" of {fighter.title}" * (sign < 0)
    return Term(name, sign * fighter.grown.level_of(key))
