"""The lists that a plain Fudge GM edits and pastes."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Origin
from secondwind.core.text.formatting import number, signed
from secondwind.fudge.catalogue import lists
from secondwind.fudge.catalogue.columns import Band, WoundPenalty, level_column
from secondwind.fudge.content import Damage, FudgeRules, Penalty
from secondwind.fudge.ladder import Ladder, Level
from secondwind.games.plain_fudge.entries import WOUND_LEVELS, Attribute, Boxes, Skill, Weapon, WoundRow
from secondwind.mechanics.catalogue.columns import Number, OneOf, Row, YesNo, name_and_note
from secondwind.mechanics.catalogue.lists import AnyList, Draft, EntryList, by_id

ROLES = {"strength": "Strength", "damage_capacity": "Damage Capacity"}


def _one_of(label: str, hint: str, synonyms: str, options: Mapping[str, str], **others: str) -> OneOf:
    """`others` are further words for a value, with commas between."""
    words = {word: key for key, text in others.items() for word in text.split(", ")}
    words |= {word.casefold(): key for key, text in options.items() for word in (key, text)}
    expected = f"one of: {', '.join(options.values()).lower()}"
    return OneOf(
        label, hint, synonyms=synonyms, options=options, words=words, expected=expected, everyday_words=True
    )


class Attributes(EntryList[FudgeRules, Attribute]):
    id, entry, title, noun = "attributes", Attribute, "Attributes", "Attribute"
    example = "Might (counts as Strength): Muscle"
    name_synonyms, title_words, compared_first = "stat", ("attributes",), True
    columns = name_and_note(
        strength=YesNo("Counts as Strength", "It adds to damage.", phrase="(?:counts as )?strength"),
        damage_capacity=YesNo(
            "Counts as Damage Capacity", "It lessens damage.", phrase="(?:counts as )?damage capacity"
        ),
    )

    def save(
        self, draft: Draft, row: Row, old: Attribute | None = None, origin: Origin | None = None
    ) -> Attribute:
        """One Attribute has each role. One that is pasted under a role's own name takes it."""
        named = {role: "yes" for role, name in ROLES.items() if slug(name) == slug(row.get("name", ""))}
        saved = super().save(draft, {**named, **row}, old, origin)
        for role in (each for each in ROLES if getattr(saved, each)):
            for other in draft.entries(self.id):
                if other.id != saved.id and getattr(other, role):
                    draft.put(self.id, other.copy_with(**{role: False}))
        return saved

    def warnings(self, rules: FudgeRules) -> Mapping[str, str]:
        lacking = [name for role, name in ROLES.items() if not rules.attribute_for(slug(name))]
        text = (
            f"No Attribute counts as {' or as '.join(lacking)}, so that is {rules.word(Level.FAIR)} for all."
        )
        return {"": text} if lacking else {}


class Groups(lists.Groups):
    example = "Seafaring: Sailing, Rowing"
    columns = name_and_note(skills=lists.GROUP_SKILLS)

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        return {f"Group: {each.name}": self.row(rules, each)["skills"] for each in rules.groups}


class Skills(lists.Skills):
    entry, example = Skill, "Surgery (Lore, hard): Cutting to cure"

    def __init__(self, ladder: Ladder) -> None:
        eases = {"easy": "Easy", "average": "Average", "hard": "Hard", "very-hard": "Very hard"}
        uses = {"other": "Neither", "dodging": "Dodges", "healing": "Heals"}
        self.columns = name_and_note(
            groups=lists.SKILL_GROUPS,
            ease=_one_of("Ease", "For objective building.", "difficulty", eases, average="most, normal"),
            default=level_column("Default", "Its level for the untrained.", ladder=ladder),
            use=_one_of("Dodges or heals", "The best such skill is used for that.", "role", uses),
        )

    def row(self, rules: FudgeRules, entry: Any) -> dict[str, str]:
        return super().row(rules, entry) | {"default": rules.word(entry.default)}

    def shown_row(self, rules: FudgeRules, entry: Any) -> dict[str, str]:
        """Only what is out of the ordinary."""
        usual = self.row(rules, Skill(""))
        return {key: "" if cell == usual[key] else cell for key, cell in self.row(rules, entry).items()}


class Gifts(lists.Gifts):
    columns = name_and_note(levels=lists.TRAIT_COST)


class Faults(lists.Faults):
    columns = Gifts.columns


class Powers(lists.Traits):
    id, title, noun = "powers", "Supernormal powers", "supernormal power"
    example = "Flight (1): As fast as a horse"
    columns, name_synonyms, title_words = Gifts.columns, "power", ("powers",)


class Weapons(lists.Weapons):
    entry, example = Weapon, "Javelin (Spear, +2, thrown): Light, and soon lost"
    columns = name_and_note(
        skill=lists.Weapons.columns["skill"],
        damage=replace(
            lists.Weapons.columns["damage"], hint="From 0 (small) to +3 (two-handed), and 1 more if sharp."
        ),
        kind=_one_of(
            "Kind",
            "A gun or crossbow takes nothing from Strength or Scale.",
            "type",
            {"hand": "Hand to hand", "thrown": "Thrown", "bow": "Bow or sling", "gun": "Gun or crossbow"},
            hand="melee",
            bow="sling, missile",
            gun="crossbow, firearm",
        ),
    )

    def fact(self, rules: FudgeRules, entry: Any) -> str:
        return self.details(rules, entry)


class Armours(lists.Armours):
    example = "Gambeson (+1): Quilted linen"
    columns = name_and_note(
        stops=replace(lists.Armours.columns["stops"], hint="Taken off the damage: 1 to 4.")
    )

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        return {f"Armour: {each.name}": f"stops {each.stops}" for each in rules.armour}


class Wounds(lists.Arms[WoundRow]):
    id, entry, title, noun = "wounds", WoundRow, "Wound track", "wound"
    fixed = "The track has five levels. They can be renamed and changed, but not added or deleted."
    fixed_in_brief, example = "The track always has its five levels.", "Hurt (damage 3, boxes 2, penalty -1)"
    columns = name_and_note(
        damage=Band("Damage", "The least that gives it.", of_type=Damage, shown_as=number),
        boxes=Number("Boxes", of_type=Boxes),
        penalty=WoundPenalty("Penalty", "If it is the highest box marked.", of_type=Penalty, shown_as=signed),
    )
    name_synonyms = "wound level, level"

    def check(self, entry: WoundRow, changes: Mapping[str, Any]) -> None:
        if entry.id not in WOUND_LEVELS:
            raise Refusal(f"No wound is called “{entry.name}”. {self.fixed}")


@lru_cache(maxsize=8)
def lists_for(ladder: Ladder, *, fatigue: bool) -> Mapping[str, AnyList]:
    always = (
        Attributes(),
        Groups(),
        Skills(ladder),
        Gifts(),
        Faults(),
        Powers(),
        Weapons(),
        Armours(),
        Wounds(),
    )
    return by_id(*always, *[lists.Scores()] * fatigue)
