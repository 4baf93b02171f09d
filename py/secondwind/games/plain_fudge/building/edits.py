"""The building steps that are plain Fudge's own."""

from dataclasses import replace

from secondwind.core.mechanic import edit
from secondwind.core.record import Name
from secondwind.fudge.building.edits import pick_called
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.building.build import Scale, Shield
from secondwind.games.plain_fudge.character import PlainCharacter


@edit
def set_skill(character: PlainCharacter, skill: Name, level: Level | None = None) -> PlainCharacter:
    """By its name, wherever it was picked. With no level, it is no longer learned."""
    build, skill_of = character.build, character.skills.skill_of
    new = pick_called(character.rules, skill, level or Level.FAIR)

    def changed(picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
        kept = (each for each in picks if level is not None or skill_of(each).id != skill_of(new).id)
        return tuple(new if skill_of(each).id == skill_of(new).id else each for each in kept)

    is_new = skill_of(new).id not in character.skills.skill_levels
    return character.with_build(
        skills=changed(build.skills + (new,) * is_new),
        purchases=tuple(replace(each, picks=changed(each.picks)) for each in build.purchases),
    )


@edit
def arm(
    character: PlainCharacter, weapons: tuple[Name, ...] = (), armour: Name = "", shield: Shield = 0
) -> PlainCharacter:
    return character.with_build(weapons=weapons, armour=armour, shield=shield)


@edit
def quick_npc(
    character: PlainCharacter, fighting: Level = Level.FAIR, scale: Scale = 0, *, minor: bool = False
) -> PlainCharacter:
    """With bare hands, until the GM arms it."""
    skill = character.rules.name_in("skills", character.equipment.weapon.rolled_with)
    return set_skill(character, skill, fighting).with_build(scale=scale, minor=minor)
