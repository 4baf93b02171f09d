"""The lists of a Fudge game. A game puts those that it wants in its `LISTS`, or subclasses them first."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import E, Entry, Origin
from secondwind.core.text.formatting import signed
from secondwind.fudge.catalogue.columns import Levels, Rate, level_column
from secondwind.fudge.content import Armour, Damage, FudgeRules, Group, Score, Skill, Trait, Weapon
from secondwind.fudge.ladder import BY_WORD
from secondwind.mechanics.catalogue.columns import (
    Column,
    Names,
    Number,
    OneOf,
    Prerequisite,
    Reference,
    Row,
    name_and_note,
    names_in,
    unstarred,
)
from secondwind.mechanics.catalogue.lists import ALSO_IN, BadReference, Draft, EntryList, LineReader

LEVEL_SYNONYMS = "rating, rank level, value"
DAMAGE_SYNONYMS = "dmg, damage bonus, damage modifier, damage factor, bonus, modifier, mod, odf, damage taken"
ROLLED_WITH = Reference(
    "Skill", to="skills", synonyms="skill used, weapon skill, rolled with, uses skill", holder="weapon"
)
GROUP_SKILLS = Names(
    "Skills",
    "With commas between.",
    to="skills",
    synonyms="skill, skill name, skill list, free skill",
    multiline=True,
    if_blank="No skills yet",
    holder="group",
    item="skill",
    listing="group listing",
)
NEEDS_GIFT = Prerequisite(
    "Needs the Gift",
    to="gifts",
    synonyms="need, require, requirement, prerequisite, prereq",
    protects="a Gift that stays needs them",
)
TRAIT_COST = Levels(
    "Levels",
    "A number, or 1+ if the player may take more.",
    synonyms="cost, point, pt, lvl, value, level cost, point cost, gift level, fault level",
)


class Attributes(EntryList[FudgeRules, Entry]):
    id, entry, title, noun = "attributes", Entry, "Attributes", "Attribute"
    example = "Willpower: Strength of mind"
    name_synonyms, title_words, compared_first = "stat", ("attributes",), True


class Groups(EntryList[FudgeRules, Group]):
    """Rows that list one group's skills, or one skill's groups, add up. Together they replace the old."""

    id, entry, title, noun = "groups", Group, "Skill groups", "skill group"
    example = "Seafaring (Mediocre): Sailing, Rowing"
    columns = name_and_note(
        default=level_column("Default", synonyms="default level, group default, level"), skills=GROUP_SKILLS
    )
    name_synonyms, title_words, after_colon = "group name, category", ("groups",), "skills"

    def row(self, rules: FudgeRules, entry: Group) -> dict[str, str]:
        return super().row(rules, entry) | {"skills": ", ".join(s.name for s in rules.skills_of(entry))}

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        names = {g.id: ", ".join(rules.name_in("skills", key) for key in g.skills) for g in rules.groups}
        return {f"Group: {g.name}": f"default {g.default}; {names[g.id]}" for g in rules.groups}

    def fields(self, row: Row) -> dict[str, Any]:
        return _with_one_name(super().fields(row))

    def save(self, draft: Draft, row: Row, old: Group | None = None, origin: Origin | None = None) -> Group:
        group = super().save(draft, row, old, origin)
        if "skills" in row:
            listed = draft.listed.setdefault(group.id, {})
            listed |= {draft.find_or_add("skills", name).id: None for name in names_in(row["skills"])}
        return group

    def finish(self, draft: Draft, entry: Group) -> Group:
        joined = draft.joined.get(entry.id, {})
        staying = (key for key in entry.skills if key in joined or key not in draft.regrouped)
        skills = tuple(dict.fromkeys([*draft.listed.get(entry.id, staying), *joined]))
        return entry if skills == entry.skills else replace(entry, skills=skills)

    def keep_only(self, rules: FudgeRules, ids: Collection[str], before: FudgeRules) -> FudgeRules:
        """A skill goes with the last entry that listed it."""
        rules = super().keep_only(rules, ids, before)
        dropped = {key for group in before.groups for key in group.skills}
        dropped -= {key for _, key in rules.listings("skills")}
        return replace(rules, skills=tuple(skill for skill in rules.skills if skill.id not in dropped))

    def reader(self, rules: FudgeRules) -> LineReader:
        from secondwind.fudge.catalogue.pasting.groups import GroupReader

        return GroupReader(rules, self.id)


SKILL_GROUPS = Names(
    "Groups",
    "With commas between.",
    to="groups",
    synonyms="skill group, group name, category, type",
    if_blank="In no group",
)


class Skills(EntryList[FudgeRules, Skill]):
    id, entry, title, noun = "skills", Skill, "Skills", "skill"
    example = "Rowing (Outdoor): Small boats"
    columns = name_and_note(groups=SKILL_GROUPS)
    title_words, stray_cells = ("skills",), BY_WORD

    def row(self, rules: FudgeRules, entry: Skill) -> dict[str, str]:
        return super().row(rules, entry) | {"groups": ", ".join(g.name for g in rules.groups_of(entry))}

    def fields(self, row: Row) -> dict[str, Any]:
        fields = _with_one_name(super().fields(row))
        if self.starred and (bare := unstarred(fields["name"])) != fields["name"]:
            fields |= {"name": bare, self.starred: True}
        return fields

    def save(self, draft: Draft, row: Row, old: Skill | None = None, origin: Origin | None = None) -> Skill:
        skill = super().save(draft, row, old, origin)
        draft.regrouped |= {skill.id} if "groups" in row else set()
        for name in (*names_in(row.get("groups", "")), *names_in(row.get(ALSO_IN, ""))):
            draft.joined.setdefault(draft.find_or_add("groups", name).id, {})[skill.id] = None
        return skill


def _with_one_name(fields: dict[str, Any]) -> dict[str, Any]:
    if len(names_in(fields["name"])) != 1:
        raise Refusal(f"“{fields['name']}” would read as a list. Leave out its commas and semicolons.")
    return fields


class Traits(EntryList[FudgeRules, Trait]):
    entry = Trait
    columns = name_and_note(levels=TRAIT_COST) | {"needs_gift": NEEDS_GIFT}
    headings_give_values = True

    def row(self, rules: FudgeRules, entry: Trait) -> dict[str, str]:
        return super().row(rules, entry) | {"levels": f"{entry.levels}{'+' * entry.variable}"}

    def fact(self, rules: FudgeRules, entry: Trait) -> str:
        needs = (f"(needs {each})" for each in self.needs(rules, entry) if each)
        return " ".join([self.row(rules, entry)["levels"], *needs])

    def needs(self, rules: FudgeRules, entry: Trait) -> list[str]:
        return [rules.name_in("gifts", entry.needs_gift)]

    def tidy(self, row: dict[str, str]) -> None:
        if row.get("needs_gift", "").lower() == "none":
            del row["needs_gift"]


class Gifts(Traits):
    id, title, noun, opposite = "gifts", "Gifts", "Gift", "Fault"
    example = "Sea Legs (1): Never seasick"
    name_synonyms, title_words = "advantage, fault", ("gifts", "advantages")


class Faults(Traits):
    id, title, noun, opposite = "faults", "Faults", "Fault", "Gift"
    example = "In Debt (1+): Owes more than a year's pay"
    name_synonyms, title_words = "flaw, disadvantage, gift", ("faults", "flaws", "disadvantages")


class Scores(EntryList[FudgeRules, Score]):
    id, entry, title, noun = "scores", Score, "Fatigue scores", "fatigue score"
    example = "Rowing (physical): 1 per 2 hours"
    columns = name_and_note(
        cost=Rate(
            "Score",
            "A number, or a rate: 1 per 2 hours",
            synonyms="fatigue, fatigue score, fatigue cost, fatigue point, point, rate",
            if_missing="It gives no score.",
        ),
        kind=OneOf(
            "Kind",
            synonyms="type, pool, category",
            options={"physical": "Effort", "magic": "Magic"},
            words=dict.fromkeys(("physical", "effort", "stamina"), "physical")
            | dict.fromkeys(("magic", "magical", "spell", "power"), "magic"),
            expected="physical or magic",
            everyday_words=True,
        ),
        skill=replace(
            ROLLED_WITH, hint="What a power is rolled with.", holder="power", only_beside_a_name=True
        ),
    )
    name_synonyms, title_words = "action, activity, task, spell, power", ("scores", "costs")
    more_synonyms = (("every", "per, every, period"),)
    after_colon, headings_give_values, lists_actions = "cost", True, True

    def linked(self, rules: FudgeRules, entry: Score, key: str) -> Entry | None:
        return rules.skill_behind(entry)

    def row(self, rules: FudgeRules, entry: Score) -> dict[str, str]:
        return super().row(rules, entry) | {"cost": entry.rate}

    def shown_row(self, rules: FudgeRules, entry: Score) -> dict[str, str]:
        skill = _skill_name(rules, rules.skill_behind(entry), entry.skill) if entry.kind == "magic" else ""
        return self.row(rules, entry) | {"skill": skill}

    def fact(self, rules: FudgeRules, entry: Score) -> str:
        return f"{entry.rate}, {entry.kind}{_rolled_with(rules, entry.skill)}"

    def form_columns(self, rules: FudgeRules, entry: Score | None) -> Mapping[str, Column]:
        column, found = self.columns["skill"], entry and rules.skill_behind(replace(entry, skill=""))
        hint = f"{column.hint} If blank: {found.name if found else 'a skill of its name, if any'}."
        return {**self.columns, "skill": replace(column, hint=hint)}

    def check(self, entry: Score, changes: Mapping[str, Any]) -> None:
        if changes.get("skill") and entry.kind != "magic":
            raise BadReference(f"Only magic is rolled with a skill, and {entry.name} is an effort.")

    def tidy(self, row: dict[str, str]) -> None:
        if every := row.pop("every", ""):
            row["cost"] = f"{row.get('cost', '1')} per {every.removeprefix('per ')}"

    def tidy_name(self, row: dict[str, str]) -> None:
        """The period may stand beside the name: "Rowing (per hour): 1"."""
        if rate := re.fullmatch(r"(.{1,200}) \((per [^()]+)\)", row.get("name", "")):
            row |= {"name": rate[1], "cost": f"{row.get('cost', 1)} {rate[2]}"}


class Arms(EntryList[FudgeRules, E]):
    """Weapons, armour or wounds: each entry has several numbers."""

    def reader(self, rules: FudgeRules) -> LineReader:
        from secondwind.fudge.catalogue.pasting.arms import ArmsReader

        return ArmsReader(rules, self.id)


class Weapons(Arms[Weapon]):
    id, entry, title, noun = "weapons", Weapon, "Weapons", "weapon"
    example = "Halberd (Spear, +1, reach 3): An axe on a pole"
    columns = name_and_note(
        skill=replace(ROLLED_WITH, hint="What it is rolled with. If blank: a skill of its name."),
        damage=Number(
            "Damage",
            "Added to the damage: +1 for an edge or a point.",
            synonyms=DAMAGE_SYNONYMS,
            if_missing="It gives no damage.",
            of_type=Damage,
            shown_as=signed,
        ),
        reach=Number("Reach", "The longer weapon of a pair gains initiative.", synonyms="length"),
    )
    name_synonyms = "armour, armor"

    def linked(self, rules: FudgeRules, entry: Weapon, key: str) -> Entry | None:
        return rules.skill(entry.rolled_with)

    def shown_row(self, rules: FudgeRules, entry: Weapon) -> dict[str, str]:
        skill = _skill_name(rules, rules.skill(entry.rolled_with), entry.rolled_with)
        return self.row(rules, entry) | {"skill": skill}

    def fact(self, rules: FudgeRules, entry: Weapon) -> str:
        return f"damage {signed(entry.damage)}, reach {entry.reach}{_rolled_with(rules, entry.skill)}"


class Armours(Arms[Armour]):
    id, entry, title, noun, plural = "armour", Armour, "Armour", "kind of armour", "kinds of armour"
    example = "Gambeson (Fair, stops 1): Quilted linen"
    columns = name_and_note(
        level=level_column("Level", "An attack above this level gets past it.", synonyms=LEVEL_SYNONYMS),
        stops=Number(
            "Stops",
            "Taken off the damage of any other.",
            synonyms="damage stopped, stopped, absorbs, protection, reduction, damage reduction, ddf, soak",
            if_missing="It does not say what it stops.",
        ),
    )
    name_synonyms = "armor, armour type, armor type, weapon"

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        return {f"Armour: {each.name}": f"{each.level}, stops {each.stops}" for each in rules.armour}


def _skill_name(rules: FudgeRules, skill: Skill | None, key: str) -> str:
    if skill:
        return skill.name
    return f"{rules.name_in('skills', key)} (not in the list of skills)" if key else "none"


def _rolled_with(rules: FudgeRules, skill: str) -> str:
    return f", rolled with {rules.name_in('skills', skill)}" if skill else ""
