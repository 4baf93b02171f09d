"""How two copies of a character or campaign differ in one part, in words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core import parts
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.differences import Difference, differences
from secondwind.core.facts import Fact, by_key
from secondwind.core.record import Record
from secondwind.core.text.excerpts import excerpt, shared_ends
from secondwind.core.text.formatting import count, game_time, listing, number
from secondwind.files.records import Item
from secondwind.ui.games import tracker_of

_TITLES = {
    "build.family": Fact("story.family").label,
    "build.strengths": Fact("story.strengths").label,
    "build.purchases": "Skills",
    "build.reasons": "Reasons for bent rules",
    "build.source": "Power Source",
    "blazon": "Coat of arms",
    "kit.blazon": "Coat of arms",
    "kit.pinned": "Pinned skills",
    parts.TRACKS: "Play state",
    "play.fudge_points": "Fudge Points",
    "play.item_points": Fact("play.item_points").label,
    "review.background": "Approval of the background",
    "review.sheet": "Approval of the sheet",
    "gm.notes": "GM's notes",
    "gm.gains_seen": "Gains that the GM has seen",
    "table.notes": "GM's notes",
    "table.groups": "Saved groups",
    "table.foes": "Saved foes",
    "table.encounters": "Prepared encounters",
    "table.compared": "Skills compared",
    "growth.awards": "Experience awarded",
    "table.moment": "Clock",
}
_READ_AT_A_GLANCE = 40
# Fields that hold someone's own words, wherever they are.
_TYPED = ("name", "note", "effect", "cause", "words", "replenishes")


class Side(NamedTuple):
    """One side of a difference. `differing` is whole, and only what both sides share is cut short."""

    lead: str
    differing: str = ""
    tail: str = ""


class Row(NamedTuple):
    label: str
    mine: Side
    theirs: Side


def first_few(names: list[str], most: int = 8) -> str:
    more = len(names) - most
    return listing([*names[:most], f"{more} more"] if more > 0 else names)


def title_of(part: str) -> str:
    return _TITLES.get(part) or part.rpartition(".")[2].capitalize()


def rows(mine: Item, theirs: Item, part: str) -> list[Row]:
    """What taking their part would change, found by taking it."""
    taken = parts.with_part_of(mine, theirs, part)
    found = differences(_in_words(mine, part), _in_words(taken, part))
    before, after = (dict.fromkeys(_typed_in(parts.value_of(each, part))) for each in (mine, taken))
    said = "\n".join(f"{each.label} {each.before or ''} {each.after or ''}" for each in found)
    # The sheet leaves some words out, such as the reason for a rule that is no longer bent.
    found += [Difference("Also", text, None) for text in before if text not in after and text not in said]
    found += [Difference("Also", None, text) for text in after if text not in before and text not in said]
    return [Row(each.label, *_sides(each)) for each in found]


def changes(before: Item, after: Item, part: str) -> list[Row]:
    """Like `rows`, but with at least one row for any change."""
    if parts.value_of(before, part) == parts.value_of(after, part):
        return []
    small = Row(title_of(part), Side("as here"), Side("changed in small details"))
    return rows(before, after, part) or [small]


def _sides(change: Difference) -> list[Side]:
    before, after = change.before, change.after
    if before is None or after is None:
        return [Side("none" if each is None else each or "yes") for each in (before, after)]
    if not (before and after):
        # A Gift with nothing said of it has one level.
        return [Side(each or change.shown[bool(before)] or "blank") for each in (before, after)]
    opening, ending = shared_ends(before.split(" "), after.split(" "))
    if max(len(before), len(after)) <= _READ_AT_A_GLANCE or not (opening or ending):
        return [Side(before), Side(after)]
    return [_side(each, opening, ending) for each in (before, after)]


def _side(text: str, opening: int, ending: int) -> Side:
    """`opening` and `ending` count the words that both sides share."""
    words = text.split(" ")
    lead, tail = " ".join(words[:opening]), " ".join(words[len(words) - ending :])
    differing = " ".join(words[opening : len(words) - ending])
    return Side(excerpt(lead, len(lead), len(lead)), differing, excerpt(tail, 0, 0))


def _in_words(item: Item, part: str) -> dict[str, str]:
    value = parts.value_of(item, part)
    if part == "rules":
        return item.rules.in_words()
    if part in ("build.weapons", "build.armour") and isinstance(item, Character):
        return by_key(item.play_facts())
    if part in ("blazon", "kit.blazon"):
        return {title_of(part): value or f"{blazon_of(coat_of(item))} (as suggested)"}
    if part == "kit.pinned" and isinstance(item, Character):
        tracker = tracker_of(item)
        return {title_of(part): ", ".join(each.title for each in tracker.pinned_rolls.rolls.values())}
    if isinstance(value, str) and part != "build.blood":
        return {title_of(part): value}
    if isinstance(item, Campaign):
        if part == "table.groups":
            return {f":{group.name}": count(len(group.members), "member") for group in value}
        if part == "table.foes":
            return {f":{foe.name}": f"{foe.line}\n{foe.notes}".strip() for foe in value}
        if part == "table.encounters":
            return {f":{encounter.name}": encounter.lines for encounter in value}
        if part == "table.compared":
            return {f":{key}": "" for key in value}
        return {"Clock": game_time(value.clock), "Turn": str(value.turn)}
    match parts.section_of(part):
        case "play":
            return {"Time": item.now, **by_key(item.play_facts())}
        case "growth":
            return _growth(item, part)
        case "review":
            return {"Status": value.status.replace("-", " "), "The GM's words": value.words}
        case "seat":
            seated = "at a table" if value.table else "at no table"
            return {"Seat": "put away" if value.away else seated, "Side": value.side or "as usual"}
    reasons = {
        f"Bent rule: {bent.text}": item.reason_for(bent) or "no reason given" for bent in item.bent_rules()
    }
    return item.facts_for_review("background") | item.facts_for_review("sheet") | reasons


def _growth(character: Character, part: str) -> dict[str, str]:
    """Never the points that are left: with one part taken and not another, nobody would have that many."""
    entries = parts.value_of(character, part)
    if part == "growth.awards":
        by_day = Counter[int]()
        for each in entries:
            by_day[each.day] += each.points
        days = {f"Awarded on Day {number(day)}": number(points) for day, points in by_day.items()}
        return {"Experience Points in all": number(by_day.total()), **days}
    if part == "growth.birthdays":
        return {"Birthdays in play": str(len(entries)), **by_key(character.background_facts())}
    stories = {
        f"{each.label}, in play": each.value.strip("()")
        for each in character.growth_facts()
        if ":" in each.key
    }
    spent = {"Experience Points spent": number(sum(each.cost for each in entries))}
    return by_key(character.sheet_facts()) | stories | spent


def _typed_in(value: object) -> Iterator[str]:
    if isinstance(value, Record):
        for name in (name for name in value.__dataclass_fields__ if name not in ("unknown", "seen")):
            inner = getattr(value, name)
            yield from [inner] if name in _TYPED and inner.strip() else _typed_in(inner)
    elif isinstance(value, tuple):
        for each in value:
            yield from _typed_in(each)
    elif isinstance(value, Mapping):
        yield from (text for text in value.values() if isinstance(text, str) and text.strip())
