"""What a character can attack with, and what each side brings to an attack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from secondwind.core.record import Name, Record
from secondwind.core.refusal import Refusal
from secondwind.games.vers.attacks.attack import Attack, Terms
from secondwind.games.vers.build import Ability, Attribute, AttributeOrNone, Size, Track
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.check import EXTRA_ACTION, UNTRAINED
from secondwind.games.vers.conditions import TRACK_ATTRIBUTES, penalties
from secondwind.mechanics.modifiers import Term

Defence = Literal["", "parry", "unaware"]
PARRY = Ability("Parry")
_BARE_ATTACK = Ability("Attack")
_COMPLEX_DAMAGE = 4
_STUNT_BONUS = 2
_STRIKING_AGAIN = -3
_BY_THE_GM = "GM"
# With no weapon or ability: each track's title, and the skills of which the best is used.
_BARE: dict[Track, tuple[str, tuple[str, ...]]] = {
    "injury": ("Unarmed", ("close-combat", "grappling", "brawling", "bite", "claws")),
    "focus": ("Outwit", ("tactics", "insight", "deception")),
    "morale": ("Dismay", ("influence", "intimidation", "leadership", "performance")),
}


class Aim(Record):
    """What is chosen for an attack. A blank is what goes with the `means`, which is a key of `means_of`."""

    means: Name = ""
    size: Size = "simple"
    skill: Name = ""
    attribute: AttributeOrNone = ""
    lethal: bool | None = None
    to_attack: Attribute = 0
    to_defence: Attribute = 0
    to_damage: Attribute = 0
    # The GM asks nothing for it.
    trivial: bool = False


@dataclass(frozen=True)
class Means:
    """A weapon, an ability, or bare hands or words. `action` is what is paid for."""

    title: str
    track: Track
    action: Ability
    skill: str = ""
    damage: int = 0
    lethal: bool = False
    no_muscle: bool = False


def means_of(character: VersCharacter) -> dict[str, Means]:
    found = {
        f"weapon:{each.id}": Means(
            each.name,
            "injury",
            Ability(each.name),
            each.skill or "close-combat",
            each.damage,
            True,
            each.no_muscle,
        )
        for each in character.weapons
        if not character.play.effect("disarmed")
    }
    for each in character.grown.abilities:
        if each.track and (each.pool == "fatigue" or character.pool(each.pool).in_use):
            action = replace(each, sustained=False)
            found[f"ability:{each.id}"] = Means(each.title, each.track, action, each.skill, each.rank, True)
    for track, (title, _) in _BARE.items():
        found[track] = Means(title, track, _BARE_ATTACK)
    return found


def chosen(character: VersCharacter, aim: Aim) -> tuple[str, Means]:
    """With none named, what was last used in this fight, or else the first."""
    every = means_of(character)
    usual = character.play.means if character.play.means in every else next(iter(every))
    if (key := aim.means or usual) not in every:
        raise Refusal(f"{character.title} cannot attack with that now.")
    return key, every[key]


def action_for(character: VersCharacter, aim: Aim) -> Ability:
    """An ability has its own size. A stunt's further attack costs nothing."""
    action = chosen(character, aim)[1].action
    action = action if action.id else replace(action, size=aim.size)
    return replace(action, aspect="trivial") if aim.trivial or _strikes_again(character, action) else action


def _strikes_again(character: VersCharacter, action: Ability) -> bool:
    return bool(character.play.effect("again")) and action.size == "simple"


def effects_used(attacker: VersCharacter, aim: Aim, target: str) -> dict[str, int]:
    """By name, what each effect of a stunt adds to this attack, which ends it."""
    play, counter = attacker.play, attacker.play.effect("counter")
    values = {
        "helped": _STUNT_BONUS * bool(play.effect("helped")),
        "counter": _STUNT_BONUS * bool(counter and counter.against in ("", target)),
        "again": _STRIKING_AGAIN * _strikes_again(attacker, action_for(attacker, aim)),
    }
    return {name: value for name, value in values.items() if value}


def aimed(attacker: VersCharacter, aim: Aim, target: str = "") -> Attack:
    """The attacker's half. `target` is an id."""
    means, action, sheet = chosen(attacker, aim)[1], action_for(attacker, aim), attacker.grown
    usual = TRACK_ATTRIBUTES[means.track]
    attribute = aim.attribute or means.action.attribute or usual.hits_with
    by_its_rank = means.action.rank and not aim.skill
    attack = [
        (attribute.title(), sheet.rank(attribute)),
        (means.title, means.action.rank)
        if by_its_rank
        else _ranks(attacker, aim.skill or _skill_for(attacker, means)),
        *penalties(attacker.play.conditions),
        *(("a stunt", value) for value in effects_used(attacker, aim, target).values()),
        ("extra action", EXTRA_ACTION * attacker.extra_actions(action)),
        (_BY_THE_GM, aim.to_attack),
    ]
    damage = [
        (usual.damage_from.title(), 0 if means.no_muscle else sheet.rank(usual.damage_from)),
        (means.title, means.damage),
        ("Complex", _COMPLEX_DAMAGE * (action.size == "complex")),
        (_BY_THE_GM, aim.to_damage),
    ]
    lethal = means.track == "injury" and (means.lethal if aim.lethal is None else aim.lethal)
    cover = _terms([(_BY_THE_GM, aim.to_defence)])
    return Attack(
        track=means.track, attack=_terms(attack), damage=_terms(damage), defence=cover, lethal=lethal
    )


def defended(attack: Attack, target: VersCharacter, defence: Defence, *, no_muscle: bool = False) -> Attack:
    """With the defender's half added."""
    sheet, play, injury = target.grown, target.play, attack.track == "injury"
    resists = TRACK_ATTRIBUTES[attack.track].resisted_by
    resistance = [(resists.title(), sheet.rank(resists))]
    if not injury:
        terms = [("Discipline", sheet.discipline)]
    elif defence == "parry":
        terms = [("Agility", sheet.agility), _ranks(target, "parry")]
    else:
        dodge = min(sheet.agility, sheet.intuition) if no_muscle else sheet.dodge
        terms = [("Dodge", dodge), ("a stunt", _STUNT_BONUS * bool(play.effect("guard")))]
    if injury and (worn := target.armour):
        # Two coats or two shields do not add up.
        terms.append(max(((each.name, each.defence) for each in worn), key=lambda pair: pair[1]))
        resistance.append(max(((each.name, each.stops) for each in worn), key=lambda pair: pair[1]))
    terms += [*penalties(play.conditions), ("earlier attacks", -play.attacked)]
    terms.append(("a stunt", -_STUNT_BONUS * bool(play.effect("exposed"))))
    own = () if is_defenceless(target, defence) else _terms(terms)
    return attack.copy_with(defence=(*own, *attack.defence), resistance=_terms(resistance))


def is_defenceless(target: VersCharacter, defence: Defence) -> bool:
    return defence == "unaware" or target.play.out


def _skill_for(character: VersCharacter, means: Means) -> str:
    if means.action is not _BARE_ATTACK:
        return means.skill
    return max(_BARE[means.track][1], key=lambda key: _ranks(character, key)[1])


def _ranks(character: VersCharacter, key: str) -> tuple[str, int]:
    skill = character.skill(key) if key else None
    return (skill.title, skill.rank) if skill and skill.rank else ("untrained", UNTRAINED)


def _terms(pairs: Iterable[tuple[str, int]]) -> Terms:
    return tuple(Term(name, value) for name, value in pairs if value)
