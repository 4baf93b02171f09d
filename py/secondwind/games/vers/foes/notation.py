"""A VERS NPC in a few typed words, as `Notation` describes."""

from collections.abc import Iterable
from dataclasses import replace

from secondwind.core.foe_notation import Reading
from secondwind.core.text.formatting import number, signed
from secondwind.games.vers.build import ATTRIBUTES, Skill
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import reader
from secondwind.mechanics.foes.words import clauses, words_in


def read(character: VersCharacter, text: str) -> Reading:
    reading = reader.Reader(character.build, character.pools[0].name, text)
    unread = reading.take_all()
    return Reading(replace(character, build=reading.finished()), unread, tuple(reading.doubts))


def opens(character: VersCharacter, text: str) -> bool:
    """A heading, or an attribute and its rank. Nothing tells a skill from a name."""
    first = clauses(text, reader.HEADINGS)[:1]
    return any(each.heading or reader.shape_of(each.words).startswith("AN") for each in first)


def mentions(character: VersCharacter, text: str) -> bool:
    return bool({"A", "K"} & {*reader.shape_of(words_in(text))})


def as_a_foe(character: VersCharacter) -> VersCharacter:
    return replace(character, build=replace(character.build, story=""))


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


def _usual(skill: Skill) -> str:
    return f" ({skill.attribute.title()})" if skill.attribute else ""
