"""What a Fudge character can gain next, and at what price. `who` is the character's name, for messages."""

from dataclasses import replace

from secondwind.core.record import LONGEST_NAME
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, find, name_of
from secondwind.core.text.formatting import listing
from secondwind.core.text.names import natural_key
from secondwind.fudge.content import ATTRIBUTE_GIFT, Skill, Trait
from secondwind.fudge.growth.grown import Grown
from secondwind.fudge.growth.state import Gain, TraitKind
from secondwind.fudge.ladder import Level
from secondwind.mechanics.growth.ledger import Step


def trait_called(grown: Grown, who: str, trait: str) -> tuple[TraitKind, Entry]:
    """`trait` is "attribute:", "skill:" or "gift:", and an id. A skill may be a name of the player's own."""
    (kind, _, key), rules = trait.partition(":"), grown.rules
    if not key.strip():
        raise Refusal("Choose a trait first.")
    if kind == "skill":
        standing = grown.skill_levels.get(key)
        return "skill", standing.skill if standing else rules.skill(key) or Skill(key.strip()[:LONGEST_NAME])
    if kind == "attribute" and (found := find([each for each, _ in grown.attributes], key)):
        return "attribute", found
    for each in rules.GIFT_KINDS:
        if kind == each and (found := find(_gifts_on_offer(grown, each), key)):
            return each, found
    raise Refusal(f"{who} has no {name_of(rules.attributes, key)}.")


def _gifts_on_offer(grown: Grown, kind: TraitKind) -> list[Trait]:
    own = [Trait(each.name, variable=True) for each in grown.held(kind) if each.entry is None]
    return sorted((*grown.rules.traits(f"{kind}s"), *own), key=lambda each: natural_key(each.name))


def traits_of(grown: Grown) -> dict[str, Entry]:
    """All that the character has or might gain, as `trait_called` takes them. Skills and Gifts go by name."""
    rules = grown.rules
    known = {each.id: each for each in (*rules.skills, *(each.skill for each in grown.skill_levels.values()))}
    skills = [each for each in known.values() if grown.level(each.id) is not None]
    gifts = ((kind, each) for kind in rules.GIFT_KINDS for each in _gifts_on_offer(grown, kind))
    return {
        **{f"attribute:{each.id}": each for each, _ in grown.attributes},
        **{f"skill:{each.id}": each for each in sorted(skills, key=lambda each: natural_key(each.name))},
        **{f"{kind}:{each.id}": each for kind, each in gifts if each.id != ATTRIBUTE_GIFT},
    }


def gifts_that_grow(grown: Grown, kind: TraitKind) -> list[str]:
    """The ids of those held that can have another level."""
    held = (each for each in grown.held(kind) if each.entry is None or each.entry.variable)
    return list(dict.fromkeys(each.id for each in held if each.id != ATTRIBUTE_GIFT))


def level_in(grown: Grown, kind: TraitKind, entry: Entry) -> Level:
    level = grown.level(entry.id) if kind == "skill" else grown.level_of(entry.id)
    if level is None:
        raise Refusal(f"{entry.name} takes {grown.rules.ARCANE_NEEDS}.")
    return level


def next_step(grown: Grown, who: str, trait: str, today: int) -> Step:
    kind, entry = trait_called(grown, who, trait)
    gain = Gain(kind, entry.id, entry.name, day=today)
    if isinstance(entry, Trait):
        return _towards_a_gift(grown, who, entry, gain)
    level = level_in(grown, kind, entry)
    if level >= grown.rules.TOP_LEVEL:
        return Step(level, gain, f"{entry.name} is {grown.rules.word(level)}, and can rise no further.")
    gain = replace(gain, reached=level + 1, cost=grown.price_of(kind, entry.id, Level(level + 1)))
    granted_only = kind == "attribute" and entry.id in grown.rules.NOT_FOR_SALE
    return Step(level, gain, not_for_sale=f"{entry.name} is the GM's to grant." * granted_only)


def _towards_a_gift(grown: Grown, who: str, gift: Trait, gain: Gain) -> Step:
    held, price = grown.gift_levels(gift.id, gain.kind), getattr(grown.rules.prices, gain.kind)
    levels = 1 if held else gift.levels
    gain = replace(gain, levels=levels, reached=held + levels, cost=levels * price)
    if gift.id == ATTRIBUTE_GIFT:
        return Step(held, gain, f"{gift.name} only pays for a step in the build. Raise the Attribute itself.")
    if held and not gift.variable:
        return Step(held, gain, f"{who} has {gift.name} already.")
    met = replace(gift, needs_gift="") if grown.gift_levels(gift.needs_gift) else gift
    missing = grown.built.traits.missing_prerequisites(met)
    return Step(held, gain, not_for_sale=f"{gift.name} needs {listing(missing)}." * bool(missing))
