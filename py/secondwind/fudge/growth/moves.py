"""Experience Points: being awarded them, what they buy, and taking a gain back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.mechanic import move
from secondwind.core.record import LONGEST_NAME, Count, Limit, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, find, name_of
from secondwind.core.text.formatting import listing
from secondwind.core.text.names import natural_key
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.content import ATTRIBUTE_GIFT, Skill, Trait
from secondwind.fudge.fudge_points import after_an_award
from secondwind.fudge.growth.events import Awarded, Gained, GainTakenBack, in_points
from secondwind.fudge.growth.state import Award, Gain, TraitKind
from secondwind.fudge.growth.unseen_gains import with_grant_seen
from secondwind.fudge.ladder import Level, nearest


@dataclass(frozen=True)
class Step:
    """A trait's next step up from `level`, or for a Gift from so many. Its `gain` holds the price."""

    level: int
    gain: Gain
    # Why nobody can have it, not even free, or "".
    barred: str = ""
    # Why only the GM can give it, or "".
    not_for_sale: str = ""

    def refused(self, *, free: bool) -> str:
        return self.barred or ("" if free else self.not_for_sale)


@move(by="gm")
def award(
    character: F,
    experience: Annotated[int, Limit(-999, 999)] = 0,
    fudge_points: Count = 0,
    own_experience: Mapping[str, Count | None] | None = None,
    own_fudge_points: Mapping[str, Count | None] | None = None,
    reason: Name = "",
) -> F:
    """The two mappings, by character id, replace the first two for those whom they name."""

    def share(usual: int, own: Mapping[str, int | None] | None) -> int:
        return usual if (points := (own or {}).get(character.id)) is None else points

    experience, fudge_points = share(experience, own_experience), share(fudge_points, own_fudge_points)
    if not (experience or fudge_points):
        return character
    growth, held, reason = character.growth, character.play.fudge_points, reason.strip()
    if experience < 0 and -experience > growth.points:
        raise Refusal(f"{character.title} has {in_points(growth.points)}.")
    awards = (*growth.awards, Award(character.today, experience, reason)) if experience else growth.awards
    now_held = after_an_award(held, fudge_points)
    after = character.with_growth(awards=awards).with_play(fudge_points=now_held)
    return after.logged(Awarded(experience, now_held - held, reason))


def trait_called(character: FudgeCharacter, trait: str) -> tuple[TraitKind, Entry]:
    """`trait` is "attribute:", "skill:" or "gift:", and an id. A skill may be a name of the player's own."""
    (kind, _, key), rules, grown = trait.partition(":"), character.rules, character.grown
    if not key.strip():
        raise Refusal("Choose a trait first.")
    if kind == "skill":
        standing = grown.skill_levels.get(key)
        return "skill", standing.skill if standing else rules.skill(key) or Skill(key.strip()[:LONGEST_NAME])
    if kind == "attribute" and (found := find([each for each, _ in grown.attributes], key)):
        return "attribute", found
    own = [Trait(each.name, variable=True) for each in grown.gifts if each.entry is None]
    if kind == "gift" and (found := find([*rules.gifts, *own], key)):
        return "gift", found
    raise Refusal(f"{character.title} has no {name_of(rules.attributes, key)}.")


def traits_of(character: FudgeCharacter) -> dict[str, Entry]:
    """All that the character has or might gain, as `trait_called` takes them. Skills and Gifts go by name."""
    grown, rules = character.grown, character.rules
    known = {each.id: each for each in (*rules.skills, *(each.skill for each in grown.skill_levels.values()))}
    skills = [each for each in known.values() if grown.level(each.id) is not None]
    own = [Trait(each.name, variable=True) for each in grown.gifts if each.entry is None]
    gifts = [each for each in (*rules.gifts, *own) if each.id != ATTRIBUTE_GIFT]
    return {
        **{f"attribute:{each.id}": each for each, _ in grown.attributes},
        **{f"skill:{each.id}": each for each in sorted(skills, key=lambda each: natural_key(each.name))},
        **{f"gift:{each.id}": each for each in sorted(gifts, key=lambda each: natural_key(each.name))},
    }


def gifts_that_grow(character: FudgeCharacter) -> list[str]:
    """The ids of those held that can have another level."""
    held = (each for each in character.grown.gifts if each.entry is None or each.entry.variable)
    return list(dict.fromkeys(each.id for each in held if each.id != ATTRIBUTE_GIFT))


def level_in(character: FudgeCharacter, kind: TraitKind, entry: Entry) -> Level:
    level = character.grown.level(entry.id) if kind == "skill" else character.grown.level_of(entry.id)
    if level is None:
        raise Refusal(f"{entry.name} takes {character.rules.ARCANE_NEEDS}.")
    return level


def next_step(character: FudgeCharacter, trait: str) -> Step:
    kind, entry = trait_called(character, trait)
    gain = Gain(kind, entry.id, entry.name, day=character.today)
    if isinstance(entry, Trait):
        return _towards_a_gift(character, entry, gain)
    level = level_in(character, kind, entry)
    if level == Level.SUPERB:
        return Step(level, gain, f"{entry.name} is Superb, and can rise no further.")
    gain = replace(gain, reached=level + 1, cost=character.grown.price_of(kind, entry.id, Level(level + 1)))
    granted_only = kind == "attribute" and entry.id in character.rules.NOT_FOR_SALE
    return Step(level, gain, not_for_sale=f"{entry.name} is the GM's to grant." * granted_only)


def _towards_a_gift(character: FudgeCharacter, gift: Trait, gain: Gain) -> Step:
    grown = character.grown
    held = grown.gift_levels(gift.id)
    levels = 1 if held else gift.levels
    gain = replace(gain, levels=levels, reached=held + levels, cost=levels * character.rules.prices.gift)
    if gift.id == ATTRIBUTE_GIFT:
        return Step(held, gain, f"{gift.name} only pays for a step in the build. Raise the Attribute itself.")
    if held and not gift.variable:
        return Step(held, gain, f"{character.title} has {gift.name} already.")
    met = replace(gift, needs_gift="") if grown.gift_levels(gift.needs_gift) else gift
    missing = character.traits.missing_prerequisites(met)
    return Step(held, gain, not_for_sale=f"{gift.name} needs {listing(missing)}." * bool(missing))


@move(by="player", gm_only="free")
def raise_trait(character: F, trait: Text, to: int | None = None, *, free: bool = False) -> F:
    """A `free` step is the GM's grant. `to` is where it should end, so that two tabs cannot make it twice."""
    step = next_step(character, trait)
    if why := step.refused(free=free):
        raise Refusal(why)
    gain = replace(step.gain, by="granted", cost=0) if free else step.gain
    require_as_meant(gain, to)
    if shortfall(character, gain):
        points = character.growth.points
        raise Refusal(f"{gain.name} costs {in_points(gain.cost)}, and {character.title} has {points}.")
    after = with_gain(character, gain)
    return with_grant_seen(after, gain) if free else after


def shortfall(character: FudgeCharacter, gain: Gain) -> int:
    """What costs nothing can be had even in debt."""
    return max(0, gain.cost - character.growth.points) if gain.cost else 0


def require_as_meant(gain: Gain, to: int | None) -> None:
    if to not in (None, gain.reached):
        raise Refusal(f"{gain.name} has changed since that was offered. Look again.")


def with_gain(character: F, gain: Gain) -> F:
    after = character.with_growth(gains=(*character.growth.gains, gain))
    return after.logged(Gained(gain, after.grown.is_arcane(gain.kind, gain.trait))).fitted_to_sheet()


@move(by="player")
def take_back_gain(character: F, gain: EntryRef) -> F:
    gains = character.growth.gains
    index = _last_like(gains, index_of(gains, gain, "gain"))
    gone = gains[index]
    if gone.by == "age" and any(each.cost and each.trait == gone.trait for each in gains[index:]):
        # It would come to stand on a higher level than was paid for.
        raise Refusal(f"{gone.name} has been bought back since. Take that step back first.")

    def shifted(later: Gain) -> Gain:
        """A later step in the same trait now leads to another level. It keeps the price that was paid."""
        if (later.kind, later.trait) != (gone.kind, gone.trait):
            return later
        reached = later.reached - gone.steps
        reached = max(later.levels, reached) if later.kind == "gift" else int(nearest(reached))
        return replace(later, reached=reached)

    after = character.with_growth(gains=(*gains[:index], *map(shifted, gains[index + 1 :])))
    arcane = after.grown.is_arcane(gone.kind, gone.trait)
    return after.logged(GainTakenBack(gone, arcane, gone.cost)).fitted_to_sheet()


def refund(character: FudgeCharacter, index: int) -> int:
    gains = character.growth.gains
    return gains[_last_like(gains, index)].cost


def _last_like(gains: tuple[Gain, ...], index: int) -> int:
    """Whichever step in a trait is taken back, it is the top level that goes. The lower ones stay paid."""
    like = gains[index].id, gains[index].levels
    return next(at for at in reversed(range(len(gains))) if (gains[at].id, gains[at].levels) == like)
