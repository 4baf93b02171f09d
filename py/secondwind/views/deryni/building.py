"""What the builder offers: purchases, skills for a slot, Gifts and Faults, and concepts."""

from dataclasses import dataclass
from typing import Any, Literal

from secondwind.app.arguments import Values
from secondwind.app.paths import pins, with_indexes
from secondwind.files import starter
from secondwind.rules.deryni.building.bent import above_power, missing_prerequisites, repeatable
from secondwind.rules.deryni.building.build import BACKGROUND
from secondwind.rules.deryni.building.purchase import CHART, Purchase, Slots
from secondwind.rules.deryni.catalogue.entries import Skill, Trait
from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.formatting import listing
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.names import natural
from secondwind.rules.refusal import Refusal
from secondwind.views.search import Match, Search, searchable

__all__ = ["BACKGROUND", "CHART", "pins"]

_USUAL_TIMES = 2


@dataclass(frozen=True)
class Slot:
    """The purchase that a dialog is about, and the path of the skill that it would replace, if any."""

    purchase: Purchase
    pick_path: list[str] | None


@dataclass(frozen=True)
class Buying:
    """The form of Spend points. `old` is the purchase that it would change."""

    old: Purchase | None
    groups: dict[str, str]
    group: str
    times: int
    # What Enter buys, as arguments of the edit. With none, it asks for a tap.
    on_enter: dict[str, Any]


def concepts() -> Any:
    return starter.content("deryni-concepts")


def slots_in_words(slots: Slots) -> str:
    return ", ".join(f"{number} {level}" for level, number in slots.items())


def slot(character: DeryniCharacter, args: Values) -> Slot | None:
    """None if another tab has taken it away."""
    try:
        indexes = with_indexes(character, args)
        purchase = character.build.purchases[indexes["purchase"]]
        if "replacing" not in indexes:
            return Slot(purchase, None)
        path = ["build", "purchases", pins(character.build.purchases)[indexes["purchase"]]]
        return Slot(purchase, [*path, "picks", pins(purchase.picks)[indexes["replacing"]]])
    except (Refusal, IndexError):
        return None


def buying(character: DeryniCharacter, args: Values, typed: Values) -> Buying | None:
    """None if another tab has taken away the purchase that was to be changed."""
    groups = {group.id: group.name for group in character.rules.groups}
    old, group = None, next(iter(groups), "")
    if "purchase" in args:
        if not (found := slot(character, args)):
            return None
        old, own = found.purchase, character.traits.group_of(found.purchase)
        group = own.id if own else ""
        groups |= {own.id: own.name} if own else {}
    times = old.points if old and old.method == "repeated" else _USUAL_TIMES
    on_enter: dict[str, Any] = {}
    if str(typed.get("points", times)) != str(times):
        on_enter = {"method": "repeated"}
    elif old and old.method != "general":
        on_enter = {"method": old.method, "points": old.points}
    return Buying(old, groups, typed.get("group") or group, times, on_enter)


def skill_search(character: DeryniCharacter, purchase: Purchase, level: Level, text: str) -> Search:
    """The purchase's own skills. A search reaches every other group's too."""
    skills, wanted = character.skills, searchable(text)
    own = skills.on_offer(purchase)
    listed = {skill.id for skill in own}
    others = [skill for skill in character.rules.skills if wanted and skill.id not in listed]

    def remarks(skill: Skill) -> list[str]:
        standing = skills.standings.get(skill.id)
        found = {
            f"{standing.level} already" if standing else "": standing is not None and standing.learned,
            "another group's: bends a rule": skill.id not in listed,
            "needs Deryni blood: bends a rule": not skills.open_to(skill),
            "above Power: bends a rule": above_power(character.traits, skill, level),
        }
        return [remark for remark, holds in found.items() if holds]

    by_name = (*sorted(own, key=lambda skill: natural(skill.name)), *others)
    return Search(
        text.strip(), [Match(each, remarks(each)) for each in by_name if wanted in searchable(each.name)]
    )


def trait_search(character: DeryniCharacter, shelf: Literal["gifts", "faults"], text: str) -> Search:
    """It looks in the descriptions too."""
    traits, rules, wanted = character.traits, character.rules, searchable(text)
    entries, held = (rules.gifts, traits.gifts) if shelf == "gifts" else (rules.faults, traits.faults)
    taken = {each.id for each in held if not repeatable(each.id)}

    def remarks(entry: Trait) -> list[str]:
        missing = missing_prerequisites(traits, entry)
        found = {"taken already": entry.id in taken, f"needs {listing(missing)}": bool(missing)}
        return [f"{remark}: bends a rule" for remark, holds in found.items() if holds]

    found = [each for each in entries if wanted in searchable(each.name) or wanted in searchable(each.note)]
    found.sort(key=lambda each: natural(each.name))
    return Search(text.strip(), [Match(each, remarks(each)) for each in found])
