"""A GM's changes to a campaign's catalogues."""

from dataclasses import replace
from typing import Annotated, Any

from secondwind.rules.deryni.catalogue import ROLES, SHELVES, DeryniRules, Group, Shelf, Skill, Trait, find
from secondwind.rules.deryni.pasted import rows_in
from secondwind.rules.deryni.rows import DERYNI_ONLY_MARK, LAYOUTS, Row, fields_in, names_in, steps_in
from secondwind.rules.record import Limit, Name, free_slug
from secondwind.rules.refusal import Refusal
from secondwind.rules.rule_set import Entry, Origin

MOST_ENTRIES = 1000


def save_entry(
    rules: DeryniRules, shelf: Shelf, row: Row, entry: Name = "", origin: Origin = "campaign"
) -> DeryniRules:
    """Change the entry with this id or, with none, add one."""
    twin = find(rules.shelf(shelf), "", row.get("name", ""))
    if twin and twin.id != entry:
        raise Refusal(f"{twin.name} is in this list already.")
    return _saved(rules, shelf, row, twin or (find(rules.shelf(shelf), entry) if entry else None), origin)[0]


def remove_entry(rules: DeryniRules, shelf: Shelf, entry: Name) -> DeryniRules:
    if entry in ROLES.get(shelf, ()):
        raise Refusal("The rules lean on that entry. It can be renamed, but not deleted.")
    return _keeping(rules, shelf, {each.id for each in rules.shelf(shelf)} - {entry}, rules.groups)


def paste(
    rules: DeryniRules,
    shelf: Shelf,
    text: Annotated[str, Limit(0, 100_000)] = "",
    origin: Origin = "campaign",
    *,
    replacing: bool = False,
) -> DeryniRules:
    """A known name updates its entry and keeps its id. `replacing` drops the entries that are not pasted."""
    pasted, old_groups = set(), rules.groups
    for line, row in rows_in(text, LAYOUTS[shelf]):
        try:
            rules, saved = _saved(
                rules, shelf, row, find(rules.shelf(shelf), "", row.get("name", "")), origin
            )
        except Refusal as refusal:
            raise Refusal(f"Line {line}: {refusal}") from refusal
        pasted.add(saved.id)
    if not pasted:
        raise Refusal("Paste or type a list first.")
    if shelf == "gifts":
        pasted |= {gift.needs_gift for gift in rules.gifts if gift.id in pasted}
    return _keeping(rules, shelf, {*pasted, *ROLES.get(shelf, ())}, old_groups) if replacing else rules


def _put(rules: DeryniRules, shelf: Shelf, entry: Entry) -> DeryniRules:
    entries: Any = tuple(({each.id: each for each in rules.shelf(shelf)} | {entry.id: entry}).values())
    if len(entries) > MOST_ENTRIES:
        raise Refusal(f"A campaign's list of {SHELVES[shelf].lower()} holds {MOST_ENTRIES:,} at most.")
    return replace(rules, **{shelf: entries})


def _new(rules: DeryniRules, shelf: Shelf, name: str, **fields: Any) -> Entry:
    return LAYOUTS[shelf].entry(name, free_slug(name, {each.id for each in rules.shelf(shelf)}), **fields)


def _unmarked(name: str) -> str:
    return name.removesuffix(DERYNI_ONLY_MARK).strip() or name


def _named(rules: DeryniRules, shelf: Shelf, name: str, origin: Origin) -> tuple[DeryniRules, Entry]:
    """The entry that a row mentions, made on the spot if it is new."""
    bare = _unmarked(name)
    known = find(rules.shelf(shelf), "", bare)
    entry = known or _new(rules, shelf, bare, origin=origin)
    if isinstance(entry, Skill) and bare != name:
        entry = replace(entry, deryni_only=True)
    return (rules if entry is known else _put(rules, shelf, entry)), entry


def _saved(
    rules: DeryniRules, shelf: Shelf, row: Row, old: Entry | None, origin: Origin
) -> tuple[DeryniRules, Entry]:
    fields = fields_in(shelf, row)
    if not fields.get("name"):
        raise Refusal("It needs a name.")
    if shelf in ("skills", "groups") and len(names_in(fields["name"])) != 1:
        raise Refusal(f"“{fields['name']}” would read as a list. Leave out its commas and semicolons.")
    if shelf == "skills" and fields["name"].endswith(DERYNI_ONLY_MARK):
        fields |= {"name": _unmarked(fields["name"]), "deryni_only": True}
    if "skills" in row:
        listed = steps_in(row["skills"]) if shelf == "bloods" else dict.fromkeys(names_in(row["skills"]), 0)
        steps = {}
        for name, step in listed.items():
            rules, skill = _named(rules, "skills", name, origin)
            steps[skill.id] = step
        fields["skills"] = steps if shelf == "bloods" else tuple(steps)
    if "needs_gift" in row:
        fields["needs_gift"] = ""
        if row["needs_gift"].strip():
            rules, gift = _named(rules, "gifts", row["needs_gift"].strip(), origin)
            fields["needs_gift"] = gift.id
    entry = replace(old or _new(rules, shelf, fields["name"]), **fields, origin=origin)
    rules = _put(rules, shelf, entry)
    return (_listed_in(rules, entry, names_in(row["groups"]), origin) if "groups" in row else rules), entry


def _listed_in(rules: DeryniRules, skill: Entry, names: list[str], origin: Origin) -> DeryniRules:
    wanted = set()
    for name in names:
        rules, group = _named(rules, "groups", name, origin)
        wanted.add(group.id)

    def relisted(group: Group) -> Group:
        if (skill.id in group.skills) == (group.id in wanted):
            return group
        others = tuple(key for key in group.skills if key != skill.id)
        return replace(group, skills=(*others, skill.id) if group.id in wanted else others)

    return replace(rules, groups=tuple(map(relisted, rules.groups)))


def _keeping(rules: DeryniRules, shelf: Shelf, ids: set[str], old_groups: tuple[Group, ...]) -> DeryniRules:
    """Only these entries on the shelf, and no mention left of the others."""
    kept: Any = tuple(each for each in rules.shelf(shelf) if each.id in ids)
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


def _needing(gifts: set[str], traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    """A prerequisite that is gone could never be met, so it goes too."""
    return tuple(each if each.needs_gift in gifts else replace(each, needs_gift="") for each in traits)
