"""A Deryni campaign's content: everything that a GM may edit."""

import re
from collections.abc import Collection, Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar

from secondwind.core.record import Limit
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Entry, Origin
from secondwind.core.text.formatting import MINUS, signed
from secondwind.fudge.catalogue import lists
from secondwind.fudge.catalogue.columns import level_column
from secondwind.fudge.content import (
    AGILITY,
    ATTRIBUTE_GIFT,
    DAMAGE_CAPACITY,
    POWER,
    STAMINA,
    STRENGTH,
    Armour,
    Former,
    FudgeRules,
    LuckRules,
    Skill,
    Trait,
    Weapon,
)
from secondwind.fudge.fatigue.state import FatigueRules
from secondwind.fudge.ladder import Level
from secondwind.games.deryni import arms
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundRow
from secondwind.games.deryni.options import Options
from secondwind.games.deryni.wounds.table import Wounds
from secondwind.mechanics.catalogue.columns import Names, Row, YesNo, name_and_note, names_in, within
from secondwind.mechanics.catalogue.lists import Draft, EntryList, by_id

RANK = "rank"
HUMAN = "human"
FULL_BLOOD_GIFT = "deryni-full-blood"
TRAINING_GIFT = "deryni-formal-training"

MOST_LISTED = 20_000
STEPS_FROM_POWER = Limit(-6, 6)
_STEPS = re.compile(
    r"(.*?\S)(?: at)?:? \(?(?:(?:at )?power ?|(?=[+-]? ?\d))([+-]? ?\d{1,3})?\)?", re.IGNORECASE
)
_NEEDS_BLOOD = r"(?:needs|requires) deryni(?: blood)?|deryni[ -]only"


class DeryniSkill(Skill):
    deryni_only: bool = False

    @property
    def arcane(self) -> bool:
        return self.deryni_only


class DeryniTrait(Trait):
    needs_blood: bool = False


class Rank(Entry):
    level: Level = Level.FAIR


class Blood(Entry):
    """`skills` are free, each so many steps from Power. No `power` means no Deryni blood."""

    power: Level | None = None
    full: bool = False
    skills: Mapping[str, Annotated[int, STEPS_FROM_POWER]] = field(default_factory=dict)


class DeryniFormer(Former):
    bloods: tuple[Blood, ...] = ()


class Groups(lists.Groups):
    _hint = "With commas between. A * after a new skill makes it Deryni-only."
    columns = lists.Groups.columns | {"skills": replace(lists.GROUP_SKILLS, hint=_hint)}
    more_synonyms = (("skills", "deryni skill"), ("deryni_only", "deryni only, deryni"))


class Skills(lists.Skills):
    entry, starred = DeryniSkill, "deryni_only"
    columns = name_and_note(
        groups=lists.SKILL_GROUPS, deryni_only=YesNo("Deryni only", synonyms="deryni", phrase=_NEEDS_BLOOD)
    )

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        return {f"Deryni-only skill: {skill.name}": "" for skill in rules.skills if skill.arcane}


class Traits(lists.Traits):
    entry = DeryniTrait
    _synonyms = "deryni only, deryni, deryni blood, requires deryni blood"
    columns = name_and_note(levels=lists.TRAIT_COST) | {
        "needs_blood": YesNo("Needs Deryni blood", synonyms=_synonyms, phrase=_NEEDS_BLOOD),
        "needs_gift": lists.NEEDS_GIFT,
    }

    def needs(self, rules: FudgeRules, entry: Trait) -> list[str]:
        needs_blood = isinstance(entry, DeryniTrait) and entry.needs_blood
        return ["Deryni blood"] * needs_blood + super().needs(rules, entry)

    def tidy(self, row: dict[str, str]) -> None:
        super().tidy(row)
        if row.get("needs_gift", "").lower() in ("deryni", "deryni blood"):
            del row["needs_gift"]
            row["needs_blood"] = "yes"


class Gifts(Traits, lists.Gifts):
    pass


class Faults(Traits, lists.Faults):
    pass


class Ranks(EntryList[FudgeRules, Rank]):
    id, entry, title, noun = "ranks", Rank, "Ranks", "Rank"
    example = "Knight (Good): Sworn"
    columns = name_and_note(
        level=level_column("Level", synonyms=lists.LEVEL_SYNONYMS, if_missing="It gives no level.")
    )
    title_words, may_lead = ("ranks",), "level"

    def fact(self, rules: FudgeRules, entry: Rank) -> str:
        return str(entry.level)


class StartingSkills(Names):
    def read(self, key: str, cell: str) -> dict[str, Any]:
        """Only checks the cell. Its names become ids when the row is saved."""
        fields = super().read(key, cell)
        _steps_in(cell)
        return fields

    def without_deleted(self, value: Any, ids: Collection[str]) -> Any:
        return {key: steps for key, steps in value.items() if key in ids}


def _steps_in(cell: str) -> dict[str, int]:
    """ "Shields, Rapport -1, Scrying (Power +1)" gives each name with its steps from Power."""
    steps = {}
    for item in names_in(cell.replace(MINUS, "-").replace("–", "-")):
        found = _STEPS.fullmatch(item)
        name, step = (found[1], int((found[2] or "0").replace(" ", ""))) if found else (item, 0)
        steps[name] = within(f"The step from Power of {name}", step, STEPS_FROM_POWER)
    return steps


class Bloods(EntryList[FudgeRules, Blood]):
    id, entry, title, noun = "bloods", Blood, "Blood", "blood"
    example = "Quarter (Poor): Shields 0"
    columns = name_and_note(
        power=level_column(
            "Power", for_none=("", "none"), synonyms="power level, starting power, base power"
        ),
        skills=StartingSkills(
            "Starting skills",
            "Each with its steps from Power: Shields 0, Rapport -1",
            to="skills",
            synonyms=f"{lists.GROUP_SKILLS.synonyms}, deryni skill",
            multiline=True,
            holder="blood",
            item="free skill",
            listing="free skill",
            protects="a blood gives them free",
        ),
        full=YesNo("Full blood", "Costs the Full Blood Gift, and may trade Power freely."),
    )
    name_synonyms, title_words = "bloodline, deryni blood, heritage", ("blood", "bloods", "bloodlines")
    after_colon = "skills"

    def row(self, rules: FudgeRules, entry: Blood) -> dict[str, str]:
        steps = (f"{rules.name_in('skills', key)} {n}" for key, n in entry.skills.items())
        return super().row(rules, entry) | {"skills": ", ".join(steps)}

    def facts(self, rules: FudgeRules) -> Mapping[str, str]:
        return {f"Blood: {b.name}": self.fact(rules, b) for b in self.entries(rules) if b.power is not None}

    def fact(self, rules: FudgeRules, entry: Blood) -> str:
        skills = ", ".join(f"{rules.name_in('skills', key)} {signed(n)}" for key, n in entry.skills.items())
        return f"Power {entry.power}{', full blood' * entry.full}; {skills}"

    def save(self, draft: Draft, row: Row, old: Blood | None = None, origin: Origin | None = None) -> Blood:
        blood = super().save(draft, row, old, origin)
        if "skills" not in row:
            return blood
        skills = {draft.find_or_add("skills", name).id: n for name, n in _steps_in(row["skills"]).items()}
        return draft.put(self.id, replace(blood, skills=skills))


class DeryniRules(FatigueRules):
    game = "deryni"
    OPPOSED_DICE = 2
    LUCK = LuckRules(afterwards=2, best_dice=False, own_level=2, most_awarded=14, warns=True)
    ARCANE_ATTRIBUTE = POWER
    LISTS = by_id(
        *(Groups(), Skills(), Gifts(), Faults(), lists.Attributes(), Ranks(), Bloods()),
        *(lists.Scores(), lists.Weapons(), lists.Armours(), Wounds()),
    )
    OTHER_CONTENT: ClassVar[Mapping[str, str]] = {"prices": "Prices"}
    BOOK_TITLE, STARRED_FOR = "fudge deryni", "deryni"
    REQUIRED_IDS: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "attributes": (RANK, STRENGTH, AGILITY, STAMINA, DAMAGE_CAPACITY, POWER),
        "gifts": (ATTRIBUTE_GIFT, FULL_BLOOD_GIFT, TRAINING_GIFT),
        "bloods": (HUMAN,),
        "wounds": WOUND_LEVELS,
    }
    NOT_FOR_SALE = (RANK,)
    ARCANE_NEEDS = "Deryni blood"
    # The starter set was released before a power could name its skill.
    POWER_SKILLS: ClassVar[Mapping[str, str]] = {
        "moving-a-small-thing": "mind-moving",
        "setting-wards": "warding",
        "holding-wards": "warding",
        "deep-rapport": "rapport",
        "portal-jump": "portal-use",
        "healing-a-wound": "healing-touch",
        "arcane-duel": "arcane-duelling",
    }

    options: Options = field(default_factory=Options)
    skills: tuple[DeryniSkill, ...] = ()
    gifts: tuple[DeryniTrait, ...] = ()
    faults: tuple[DeryniTrait, ...] = ()
    weapons: tuple[Weapon, ...] = arms.WEAPONS
    armour: tuple[Armour, ...] = arms.ARMOUR
    wounds: tuple[WoundRow, ...] = arms.WOUNDS
    former: DeryniFormer = field(default_factory=DeryniFormer)
    ranks: tuple[Rank, ...] = ()
    bloods: tuple[Blood, ...] = ()

    def __post_init__(self) -> None:
        listed = sum(len(each.skills) for holder in (self.groups, self.bloods) for each in holder)
        if listed > MOST_LISTED:
            raise Refusal(f"Groups and bloods list {listed:,} skills in all, and may list {MOST_LISTED:,}.")

    def wound(self, level: str) -> WoundRow:
        """A file that was edited by hand may lack the row."""
        return next(each for each in (*self.wounds, *arms.WOUNDS) if each.id == level)

    @cached_property
    def wound_table(self) -> tuple[WoundRow, ...]:
        """The five rows from the lightest, whatever a file holds."""
        return tuple(map(self.wound, WOUND_LEVELS))
