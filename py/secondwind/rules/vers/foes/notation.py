"""Reading and writing a VERS NPC's line, as `Notation` describes."""

from collections.abc import Iterable

from secondwind.rules.foes.notation import Reading
from secondwind.rules.foes.words import capitalised, clauses, is_plain, quoted
from secondwind.rules.formatting import number, signed
from secondwind.rules.vers.build import ATTRIBUTES, Ability, Build, Skill, Source
from secondwind.rules.vers.character import VersCharacter
from secondwind.rules.vers.foes import reader

_RESERVED = {*reader.ATTRIBUTE_WORDS, *reader.TERMS, *reader.IDLE, reader.SOURCE, reader.ROLLS}


def read(character: VersCharacter, text: str) -> Reading:
    return reader.Reader(character, text).read()


def opens(character: VersCharacter, text: str) -> bool:
    """An attribute and its rank. A skill could be anything, so nothing tells one from a name."""
    words = next(iter(clauses(text)), [])
    return len(words) > 1 and words[0].among(reader.ATTRIBUTE_WORDS) and words[1].number is not None


def write(character: VersCharacter) -> str:
    build, source = character.build, character.build.source
    parts = [
        *(f"{name.title()} {build.rank(name)}" for name in ATTRIBUTES if build.rank(name)),
        *(f"{_skill_named(each)} {each.rank}{_usual(each)}" for each in build.skills),
        *(f"{_named(each.title)} ({_terms(each, build)})" for each in build.abilities),
    ]
    if source != Source():
        name, when = (_named(each) if each.strip() else "" for each in (source.name, source.replenishes))
        parts.append(" ".join(filter(None, (reader.SOURCE, name, f"{source.bonus:+}", when))))
    return ", ".join(parts)


def shown(character: VersCharacter) -> dict[str, str]:
    build, source = character.build, character.build.source
    rows: dict[str, Iterable[str]] = {
        "Attributes": (
            f"{name.title()} {number(build.rank(name))}" for name in ATTRIBUTES if build.rank(name)
        ),
        "Skills": (f"{each.title} {number(each.rank)}{_usual(each)}" for each in build.skills),
        "Abilities": (f"{each.title} ({each.cost} {each.pool.title()})" for each in build.abilities),
        "Source": filter(
            None, (source.name, signed(source.bonus) if source.bonus else "", source.replenishes)
        ),
        "Pools": (f"{pool.title} {pool.whole}" for pool in character.pools),
    }
    return {heading: text for heading, items in rows.items() if (text := ", ".join(items))}


def _named(name: str) -> str:
    words = clauses(name)[0] if is_plain(name) and capitalised(name) == name else []
    safe = 0 < len(words) <= reader.LONGEST_SKILL and not any(each.among(_RESERVED) for each in words)
    return name if safe else quoted(name)


def _skill_named(skill: Skill) -> str:
    doubtful = abs(skill.rank) > reader.LIKELY_RANK or reader.attribute_like(skill.title)
    return quoted(skill.title) if doubtful else _named(skill.title)


def _usual(skill: Skill) -> str:
    return f" ({skill.attribute.title()})" if skill.attribute else ""


def _terms(ability: Ability, build: Build) -> str:
    aspect = "" if ability.aspect == "none" else ability.aspect
    terms = " ".join(
        filter(None, (ability.size, ability.pool, aspect, "sustained" * ability.sustained))
    ).title()
    skill = build.skill(ability.skill)
    roll = " + ".join(filter(None, (ability.attribute.title(), _named(skill.title) if skill else "")))
    return f"{terms} {reader.ROLLS} {roll}" if roll else terms
