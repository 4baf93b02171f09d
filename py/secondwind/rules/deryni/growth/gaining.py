"""Experience Points: being awarded them, what they buy, and taking a gain back."""

from dataclasses import dataclass, replace

from secondwind.rules.deryni.building.bent import missing_prerequisites
from secondwind.rules.deryni.catalogue.entries import ATTRIBUTE_GIFT, RANK, Skill, Trait, find, name_of
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.growth.events import Awarded, Gained, GainTakenBack
from secondwind.rules.deryni.growth.state import Award, Gain, TraitKind
from secondwind.rules.deryni.play import fudge_points
from secondwind.rules.formatting import count, listing
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.pins import index_of
from secondwind.rules.record import LONGEST_NAME
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import Entry


@dataclass(frozen=True)
class Step:
    """A trait's next step up. Its `gain` holds the price."""

    gain: Gain
    # Why nobody can have it, not even free, or "".
    barred: str = ""
    # Why only the GM can give it, or "".
    not_for_sale: str = ""


def in_points(points: int) -> str:
    return count(points, "Experience Point")


def award(character: DeryniCharacter, experience: int, fudge: int = 0) -> DeryniCharacter:
    """Fudge Points stop at their limit, and the event says how many were given."""
    growth, today, held = character.growth, character.today, character.play.fudge_points
    if experience < 0 and -experience > growth.points:
        raise Refusal(f"{character.title} has {in_points(growth.points)}.")
    awards = list(growth.awards)
    earlier = awards.pop() if awards and awards[-1].day == today else Award(today)
    if total := earlier.points + experience:
        awards.append(replace(earlier, points=total))
    lucky = fudge_points.after_an_award(held, fudge)
    after = character.growing(awards=tuple(awards)).playing(fudge_points=lucky)
    return after.logged(Awarded(experience, lucky - held))


def trait_called(character: DeryniCharacter, trait: str) -> tuple[TraitKind, Entry]:
    """`trait` is "attribute:", "skill:" or "gift:", and an id. A skill may be a name of the player's own."""
    (kind, _, key), rules, grown = trait.partition(":"), character.rules, character.grown
    if not key.strip():
        raise Refusal("Choose a trait first.")
    if kind == "skill":
        standing = grown.standings.get(key)
        return "skill", standing.skill if standing else rules.skill(key) or Skill(key.strip()[:LONGEST_NAME])
    if kind == "attribute" and (found := find([each for each, _ in grown.attributes], key)):
        return "attribute", found
    own = [Trait(each.name, variable=True) for each in grown.gifts if each.entry is None]
    if kind == "gift" and (found := find([*rules.gifts, *own], key)):
        return "gift", found
    raise Refusal(f"{character.title} has no {name_of(rules.attributes, key)}.")


def level_in(character: DeryniCharacter, kind: TraitKind, entry: Entry) -> Level:
    level = character.grown.level(entry.id) if kind == "skill" else character.grown.level_of(entry.id)
    if level is None:
        raise Refusal(f"{entry.name} takes Deryni blood.")
    return level


def price_of(character: DeryniCharacter, kind: TraitKind, to: Level) -> int:
    prices = character.rules.prices
    return prices.step_to(to) * (prices.attribute if kind == "attribute" else 1)


def next_step(character: DeryniCharacter, trait: str) -> Step:
    kind, entry = trait_called(character, trait)
    gain = Gain(kind, entry.id, entry.name, day=character.today)
    if isinstance(entry, Trait):
        return _towards_a_gift(character, entry, gain)
    level = level_in(character, kind, entry)
    if level == Level.SUPERB:
        return Step(replace(gain, reached=int(level)), f"{entry.name} is Superb, and can rise no further.")
    gain = replace(gain, reached=level + 1, cost=price_of(character, kind, Level(level + 1)))
    ranked = (kind, entry.id) == ("attribute", RANK)
    return Step(gain, not_for_sale=f"{entry.name} is the GM's to grant." * ranked)


def _towards_a_gift(character: DeryniCharacter, gift: Trait, gain: Gain) -> Step:
    grown = character.grown
    held = grown.gift_levels(gift.id)
    levels = 1 if held else gift.levels
    gain = replace(gain, levels=levels, reached=held + levels, cost=levels * character.rules.prices.gift)
    if gift.id == ATTRIBUTE_GIFT:
        return Step(gain, f"{gift.name} only pays for a step in the build. Raise the Attribute itself.")
    if held and not gift.variable:
        return Step(gain, f"{character.title} has {gift.name} already.")
    met = replace(gift, needs_gift="") if grown.gift_levels(gift.needs_gift) else gift
    missing = missing_prerequisites(character.traits, met)
    return Step(gain, not_for_sale=f"{gift.name} needs {listing(missing)}." * bool(missing))


def rise(character: DeryniCharacter, trait: str, to: int | None = None, *, free: bool) -> DeryniCharacter:
    """`to` is where the step was meant to end, so that one which another tab has made is not made twice."""
    step = next_step(character, trait)
    if why := step.barred or ("" if free else step.not_for_sale):
        raise Refusal(why)
    gain = replace(step.gain, by="granted", cost=0) if free else step.gain
    require_as_meant(gain, to)
    if gain.cost > max(0, character.growth.points):
        points = character.growth.points
        raise Refusal(f"{gain.name} costs {in_points(gain.cost)}, and {character.title} has {points}.")
    return gaining(character, gain)


def require_as_meant(gain: Gain, to: int | None) -> None:
    if to not in (None, gain.reached):
        raise Refusal(f"{gain.name} has changed since that was offered. Look again.")


def gaining(character: DeryniCharacter, gain: Gain) -> DeryniCharacter:
    after = character.growing(gains=(*character.growth.gains, gain))
    return after.logged(Gained(gain, after.grown.takes_blood(gain.kind, gain.trait))).fitted_to_sheet()


def take_back(character: DeryniCharacter, pin: str) -> DeryniCharacter:
    """What it cost comes back, whatever the prices are now."""
    gains = list(character.growth.gains)
    gain = gains.pop(index_of(gains, pin, "gain"))
    after = character.growing(gains=tuple(gains))
    return after.logged(GainTakenBack(gain, after.grown.takes_blood(gain.kind, gain.trait))).fitted_to_sheet()
