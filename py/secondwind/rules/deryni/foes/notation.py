"""Reading and writing a Deryni NPC's line, as `Notation` describes."""

from collections.abc import Iterable
from functools import partial

from secondwind.rules.deryni.building.skills import UNTRAINED
from secondwind.rules.deryni.building.traits import Held
from secondwind.rules.deryni.catalogue.arms import Weapon
from secondwind.rules.deryni.catalogue.entries import HUMAN, POWER, find
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.foes.clause import AGE, CARRYING, Clause, pieces_of
from secondwind.rules.deryni.foes.lexicon import Kind, Lexicon, lexicon_of
from secondwind.rules.deryni.foes.outfit import Outfit
from secondwind.rules.foes.notation import Reading
from secondwind.rules.foes.words import Word, clauses, is_plain, quoted
from secondwind.rules.fudge.ladder import BY_WORD, Level


def read(character: DeryniCharacter, text: str) -> Reading:
    outfit, lexicon = Outfit(character), lexicon_of(character.rules)
    found = [Clause(text, words, lexicon, outfit) for words in _mended(clauses(text))]
    unread = tuple(stretch for each in found for stretch in each.read())
    return Reading(outfit.finished(), unread, tuple(doubt for each in found for doubt in each.doubts))


def _mended(found: list[list[Word]]) -> list[list[Word]]:
    """`Sword, Fair` has a comma too many."""
    mended: list[list[Word]] = []
    for words in found:
        if mended and len(words) == 1 and words[0].among(BY_WORD):
            mended[-1] += words
        else:
            mended.append(words)
    return mended


def opens(character: DeryniCharacter, text: str) -> bool:
    """A name with its level, an age, or arms after a word like "with". A Great Bear is none of those."""
    pieces = list(pieces_of(next(iter(clauses(text)), [])[:12], lexicon_of(character.rules)))
    if not pieces[1:]:
        return False
    first, second = pieces[:2]
    if first.among(CARRYING):
        arms = next((each for each in pieces if not each.among((*CARRYING, "a", "an"))), first)
        return bool(arms.meanings.keys() & {"weapon", "armour"})
    if first.among(AGE):
        return second.word.number is not None
    return any(
        one.has_levels and other.level is not None for one, other in ((first, second), (second, first))
    )


def write(character: DeryniCharacter) -> str:
    rules, traits, build = character.rules, character.traits, character.build
    named = partial(_named, lexicon_of(rules))
    weapons, skills, armour = _weapons(character), _skills(character), find(rules.armour, build.armour)
    # Or else a weapon would bring its skill at the usual level.
    for skill in filter(None, (rules.skill(each.skill) for each in weapons)):
        standing = character.grown.standings.get(skill.id)
        skills[skill.name] = standing.level if standing else UNTRAINED
    parts = [
        f"age {character.grown.age}" * (build.age is not None),
        f"{named('blood', traits.blood.name)} blood"
        * (build.blood != HUMAN and traits.blood in rules.bloods),
        *(f"{named('attribute', name)} {level}" for name, level in _attributes(character).items()),
        *(f"{named('skill', name)} {level}" for name, level in skills.items()),
        "carrying only " * bool(weapons) + ", ".join(named("weapon", each.name) for each in weapons),
        f"wearing {named('armour', armour.name)}" if armour else "",
        *(f"Gift: {named('gift', each.name)}{_levels(each)}" for each in _gifts(character)),
        *(f"Fault: {named('fault', each.name)}{_levels(each)}" for each in traits.faults),
    ]
    return ", ".join(filter(None, parts))


def _named(lexicon: Lexicon, kind: Kind, name: str) -> str:
    """In quotes, unless it would be read as the entry that it is."""
    pieces = list(pieces_of(clauses(name)[0], lexicon)) if is_plain(name) else []
    entry = pieces[0].meanings.get(kind) if len(pieces) == 1 else None
    return name if entry and entry.name == name else quoted(name)


def shown(character: DeryniCharacter) -> dict[str, str]:
    traits, build = character.traits, character.build
    armour = find(character.rules.armour, build.armour)
    rows: dict[str, Iterable[str]] = {
        "Blood": [traits.blood.name] * (build.blood != HUMAN),
        "Age": [str(character.grown.age)] * (build.age is not None),
        "Attributes": (f"{name} {level}" for name, level in _attributes(character).items()),
        "Skills": (f"{each.skill.name} {each.level}" for each in character.grown.standings.values()),
        "Weapons": (each.name for each in _weapons(character)),
        "Armour": [armour.name] if armour else [],
        "Gifts": (each.name + _levels(each) for each in _gifts(character)),
        "Faults": (each.name + _levels(each) for each in traits.faults),
    }
    return {heading: text for heading, items in rows.items() if (text := ", ".join(items))}


def _attributes(character: DeryniCharacter) -> dict[str, Level]:
    chosen = (*character.build.attributes, POWER)
    return {each.name: level for each, level in character.grown.attributes if level or each.id in chosen}


def _skills(character: DeryniCharacter) -> dict[str, Level]:
    """With a group's defaults, as the purchase that earned them is not kept. The blood brings its own."""
    standings = character.grown.standings.values()
    return {each.skill.name: each.level for each in standings if each not in character.skills.starting}


def _gifts(character: DeryniCharacter) -> list[Held]:
    """Without the one that the blood brings."""
    brought = [each for each in character.traits.gifts if each.index is None]
    return [each for each in character.grown.gifts if each not in brought]


def _weapons(character: DeryniCharacter) -> list[Weapon]:
    return list(filter(None, (find(character.rules.weapons, key) for key in character.build.weapons)))


def _levels(held: Held) -> str:
    return f" {held.levels}" * (held.levels > 1 and (held.entry is None or held.entry.variable))
