"""A catalogue in the middle of an amendment. Each row costs the same, however long the lists are."""

from collections.abc import Collection, Iterable
from dataclasses import fields, replace
from typing import Any

from secondwind.core.record import free_slug, slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, Origin
from secondwind.fudge.content import Group, Score, Weapon
from secondwind.games.deryni.catalogue.arms import WoundRow
from secondwind.games.deryni.catalogue.entries import SHELVES, DeryniRules, DeryniSkill, DeryniTrait, Shelf
from secondwind.games.deryni.catalogue.layouts import LAYOUTS, Row, fields_in, names_in, steps_in, unmarked
from secondwind.games.deryni.catalogue.wound_table import require_a_row

# A campaign's file, and each of its characters' files, must stay within what the importer reads.
MOST_ENTRIES = 10_000
MOST_VALUES = 85_000
MOST_LETTERS = 2_000_000

# A row's key for groups that a skill joins without leaving any other.
ALSO_IN = "also_in"
_REMEMBERED = ("bloods", "weapons", "armour")


class WrongSkill(Refusal):
    """The rest of the row may still be of use."""


class Draft:
    """Rows that list one group's skills, or one skill's groups, add up. Together they replace the old."""

    def __init__(self, rules: DeryniRules, origin: Origin) -> None:
        self._rules, self._origin = rules, origin
        self._entries = {shelf: {each.id: each for each in rules.shelf(shelf)} for shelf in SHELVES}
        self._ids = {shelf: {each.slug: each.id for each in rules.shelf(shelf)[::-1]} for shelf in SHELVES}
        # Both are by the group's id. The inner dicts are sets that keep their order.
        self._listed: dict[str, dict[str, None]] = {}
        self._joined: dict[str, dict[str, None]] = {}
        self._regrouped: set[str] = set()

    def named(self, shelf: Shelf, name: str) -> Entry | None:
        # A wound that has been renamed still answers to the rulebook's name, which is its id.
        usual = slug(name) if shelf == "wounds" else ""
        return self._entries[shelf].get(self._ids[shelf].get(slug(name), usual))

    def save(self, shelf: Shelf, row: Row, old: Entry | None = None, origin: Origin | None = None) -> Entry:
        """Changes `old`, or else the entry of the row's name, or adds one. A refusal changes nothing."""
        changes = fields_in(shelf, row)
        if shelf == "bloods" and "skills" in row:
            steps = steps_in(row["skills"])
            changes["skills"] = {self.mention("skills", name).id: step for name, step in steps.items()}
        if "needs_gift" in row and shelf in ("gifts", "faults"):
            needed = row["needs_gift"].strip()
            changes["needs_gift"] = needed and self.mention("gifts", needed).id
        old = old or self.named(shelf, changes["name"]) or self._new(shelf, changes["name"])
        entry = replace(old, **changes, origin=origin or self._origin)
        if isinstance(entry, Weapon | Score) and changes.get("skill"):
            entry = replace(entry, skill=self._skill_id(entry, old))
        if isinstance(entry, WoundRow):
            require_a_row(entry)
        self._put(shelf, entry)
        if shelf == "groups" and "skills" in row:
            listed = self._listed.setdefault(entry.id, {})
            listed |= {self.mention("skills", name).id: None for name in names_in(row["skills"])}
        if shelf == "skills":
            self._regrouped |= {entry.id} if "groups" in row else set()
            self.join(entry, [*names_in(row.get("groups", "")), *names_in(row.get(ALSO_IN, ""))])
        return entry

    def join(self, skill: Entry, groups: Iterable[str]) -> None:
        for name in groups:
            self._joined.setdefault(self.mention("groups", name).id, {})[skill.id] = None

    def mention(self, shelf: Shelf, name: str) -> Entry:
        """The entry of this name, made on the spot if it is new."""
        bare = unmarked(name)
        entry = self.named(shelf, bare) or self._new(shelf, bare)
        if isinstance(entry, DeryniSkill) and bare != name:
            entry = replace(entry, deryni_only=True)
        return self._put(shelf, entry)

    def finished(self) -> DeryniRules:
        shelves: dict[str, Any] = {shelf: tuple(each.values()) for shelf, each in self._entries.items()}
        shelves["groups"] = tuple(map(self._relisted, shelves["groups"]))
        return replace(self._rules, **shelves)

    def _skill_id(self, entry: Weapon | Score, old: Entry) -> str:
        """For an entry whose `skill` is still the name that was typed."""
        if isinstance(entry, Score) and entry.kind != "magic":
            raise WrongSkill(f"Only magic is rolled with a skill, and {entry.name} is an effort.")
        if skill := self.named("skills", entry.skill):
            return skill.id
        # Its skill was deleted, which must not stand in the way of changing the rest.
        if slug(entry.skill) == getattr(old, "skill", ""):
            return slug(entry.skill)
        raise WrongSkill(f"No skill is called “{entry.skill}”. Add it under Skills first.")

    def _new(self, shelf: Shelf, name: str) -> Entry:
        return LAYOUTS[shelf].entry(name, free_slug(name, self._entries[shelf]), self._origin)

    def _put(self, shelf: Shelf, entry: Entry) -> Entry:
        self._entries[shelf][entry.id] = entry
        self._ids[shelf].setdefault(entry.slug, entry.id)
        return entry

    def _relisted(self, group: Group) -> Group:
        joined = self._joined.get(group.id, {})
        staying = (key for key in group.skills if key in joined or key not in self._regrouped)
        skills = tuple(dict.fromkeys([*self._listed.get(group.id, staying), *joined]))
        return group if skills == group.skills else replace(group, skills=skills)


def keeping(
    rules: DeryniRules, shelf: Shelf, ids: Collection[str], old_groups: Iterable[Group]
) -> DeryniRules:
    """Only these entries on the shelf, and no mention left of the others.

    But a weapon or a power still names its skill, which a character may have as their own.
    """
    kept: Any = tuple(each for each in rules.shelf(shelf) if each.id in ids)
    if shelf in _REMEMBERED:
        ever = (*getattr(rules.former, shelf), *rules.shelf(shelf))
        former = {each.id: each for each in ever if each.id not in ids}
        rules = replace(rules, former=rules.former.but(**{shelf: tuple(former.values())}))
    rules = replace(rules, **{shelf: kept})
    if shelf == "groups":
        # A skill goes with the last group that listed it, unless a blood gives it.
        dropped = {key for group in old_groups for key in group.skills}
        dropped -= {key for holder in (rules.groups, rules.bloods) for each in holder for key in each.skills}
        rules = replace(rules, skills=tuple(skill for skill in rules.skills if skill.id not in dropped))
    if shelf == "skills":
        groups = (
            replace(each, skills=tuple(key for key in each.skills if key in ids)) for each in rules.groups
        )
        bloods = (
            replace(b, skills={key: n for key, n in b.skills.items() if key in ids}) for b in rules.bloods
        )
        rules = replace(rules, groups=tuple(groups), bloods=tuple(bloods))
    if shelf == "gifts":
        rules = replace(rules, gifts=_needing(ids, rules.gifts), faults=_needing(ids, rules.faults))
    return rules


def _needing(gifts: Collection[str], traits: tuple[DeryniTrait, ...]) -> tuple[DeryniTrait, ...]:
    """A prerequisite that is gone could never be met, so it goes too."""
    return tuple(each if each.needs_gift in gifts else replace(each, needs_gift="") for each in traits)


def within_limits(rules: DeryniRules) -> DeryniRules:
    values = letters = 0
    for shelf, title in SHELVES.items():
        entries = rules.shelf(shelf)
        if len(entries) > MOST_ENTRIES:
            raise Refusal(f"{title} would have {len(entries):,} entries, and a list holds {MOST_ENTRIES:,}.")
        entries += getattr(rules.former, shelf, ())
        # An entry's brackets, and those of its skills, weigh as much in a file as a value does.
        values += len(entries) * (len(fields(LAYOUTS[shelf].entry)) + 1)
        letters += sum(len(each.name) + len(each.id) + len(each.note) for each in entries)
    for holder in (rules.groups, rules.bloods, rules.former.bloods):
        values += sum(len(each.skills) + 2 for each in holder)
        letters += sum(len(key) for each in holder for key in each.skills)
    letters += sum(len(each.skill) for rolled in (rules.weapons, rules.scores) for each in rolled)
    if values > MOST_VALUES or letters > MOST_LETTERS:
        raise Refusal("The campaign would be too large to send to its players. Shorten one of its lists.")
    return rules
