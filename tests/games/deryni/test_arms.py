"""Weapons, armour and the wound table as lists that a GM edits and pastes, and the skill of a power."""

from dataclasses import replace

import pytest

from secondwind.core.differences import differences
from secondwind.fudge.content import Armour, Weapon
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.arms import WOUND_LEVELS, WOUNDS
from secondwind.games.deryni.wounds.table import FIVE_ROWS, band, origin_of, out_of_reach
from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry, try_paste
from secondwind.mechanics.catalogue.losses import Loss, losses
from tests.games.deryni.building import RULES
from tests.playing import refusal

UNARMED = replace(RULES, weapons=(), armour=())
# Every number is wrong, so that a paste must set each.
MUDDLED = replace(
    RULES,
    wounds=tuple(
        replace(row, damage=20 + at, death_test=Level.POOR if at < 4 else None, points=9, penalty=-9, days=99)
        for at, row in enumerate(WOUNDS)
    ),
)


def edited(rules, list_id, key, **cells):
    return save_entry(
        rules, list_id, {**RULES.LISTS[list_id].row(rules, rules.entry(list_id, key)), **cells}, key
    )


def doubts(outcome):
    return [line.warning for line in outcome.lines if line.warning]


WEAPONS = {
    "as the example shows": "Pike (Spear, +1, reach 4): Long, and slow\nFist (Brawling, -1, reach 0)",
    "after a colon": "Pike: Spear, +1, 4. Long, and slow\nFist: Brawling, −1",
    "labelled": "Pike (reach: 4; damage 1; skill: Spear) - Long, and slow\nFist (–1 damage, uses Brawling)",
    "in two places": "Pike (Spear): +1, reach 4, Long, and slow\nFist (Brawling): —1",
    "under a title": "Melee Weapons\n- Pike (Spear, +1, 4) Long, and slow\n- **Fist** (Brawling, －1)",
    "a field to a line": "Pike: Long, and slow\nSkill: Spear\nDamage: +1\nReach: 4\n\n"
    "Fist (-1)\nSkill: Brawling",
    "spreadsheet rows": "Pike\tSpear\t1\t4\tLong, and slow\nFist\tBrawling\t−1\t0",
    "numbered rows": "1\tPike\t4\t+1\tSpear\tLong, and slow\n2\tFist\t0\t-1\tBrawling",
    "CSV": 'Weapon,Dmg,Length,Skill,Notes\nPike,+1,4,spear,"Long, and slow"\nFist,‑1,,Brawling,',
    "CSV with no headings": "Pike,Spear,+1,4,Long, and slow\nFist,Brawling,-1",
    "Markdown": "| Name | Skill | Damage | Reach | Description |\n|--|--|--|--|--|\n"
    "| Pike | Spear | +1 | 4 | Long, and slow |\n| Fist | Brawling | –1 | — | |",
}
ARMOUR = {
    "as the example shows": "Hide (Good, stops 1)\nGreat Helm (Great, stops 2): Hot",
    "after a colon": "Hide: Good, 1\nGreat Helm: Great, 2. Hot",
    "the number first": "Hide (1, good)\nGreat Helm - stops 2, level Great - Hot",
    "with no marks": "Armour\nHide Good 1\nGreat Helm Great and 2 Hot",
    "with commas": "Hide, Good, 1\nGreat Helm, Great, 2, Hot",
    "spreadsheet rows": "Hide\tGood (+1)\t1\nGreat Helm\tGreat (+2)\t2\tHot",
    "with headings": "Armor;Protection;Level;Notes\nHide;1;Good;\nGreat Helm;2;Great;Hot",
}
WOUND_TABLE = """\
  | damage† | wound | Death Test† | wound points (starter) | penalty (starter) | days to mend a level |
  |---|---|---|---|---|---|
  | 1 or less | Scratch | none | 0 | 0 | 1† |
  | 2 | Hurt | Mediocre | 1 | -1 | 3‡ |
  | 3 | Very Hurt | Good | 2 | -2 | 7† |
  | 4, 5 | Critical | Superb | 3 | -3 | 14† |
  | 6 or more | Mortal | none: dying‡ | 4 | -3 | never |
"""
_ROWS = [row.strip(" |").split(" | ") for row in WOUND_TABLE.splitlines() if "---" not in row]
WOUND_TABLES = {
    "Markdown": WOUND_TABLE,
    "with no headings": WOUND_TABLE.split("\n", 2)[2],
    "from a web page": "\n".join(map("\t".join, _ROWS)).replace("-", "−"),
    "CSV": "\n".join(",".join(f'"{cell}"' if "," in cell else cell for cell in row) for row in _ROWS),
    "plain lines": "Wound table\nScratch (up to 1): no test, 0 points, penalty 0, 1 day\n"
    "Hurt: 2, Mediocre, 1, –1, 3\n3: Very Hurt: Death Test Good, 2 points, penalty 2, 1 week\n"
    "Critical (4, 5): Superb, 3, -3, 2 weeks\nMortal (6+, 4 points, -3, never)",
}


@pytest.mark.parametrize("text", WEAPONS.values(), ids=WEAPONS)
def test_two_weapons_however_they_are_pasted(text):
    outcome = try_paste(UNARMED, "weapons", text)
    assert doubts(outcome) == []
    assert outcome.rules.weapons == (
        Weapon("Pike", note="Long, and slow", skill="spear", damage=1, reach=4),
        Weapon("Fist", skill="brawling", damage=-1),
    )


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("Sword (+1): Good for 2 things", Weapon("Sword", note="Good for 2 things", damage=1)),
        ("Great Sword +2", Weapon("Great Sword", damage=2)),
        ("Wet fish –1", Weapon("Wet fish", damage=-1)),
        ("Sling +1 (Throwing)", Weapon("Sling", skill="throwing", damage=1)),
        ("Sword – 1", Weapon("Sword", damage=1)),
        ("Sword +1, reach 2", Weapon("Sword", damage=1, reach=2)),
        ("Sword (two-handed) (+2)", Weapon("Sword (two-handed)", damage=2)),
        ("Sword: A long blade (+1)", Weapon("Sword", note="A long blade", damage=1)),
        ("Mark 2 (+1): 3 feet — or so", Weapon("Mark 2", note="3 feet — or so", damage=1)),
    ],
)
def test_a_weapons_name_and_description_keep_what_is_theirs(line, weapon):
    assert paste(UNARMED, "weapons", line).weapons == (weapon,)


@pytest.mark.parametrize("text", ARMOUR.values(), ids=ARMOUR)
def test_two_kinds_of_armour_however_they_are_pasted(text):
    assert paste(UNARMED, "armour", text).armour == (
        Armour("Hide", level=Level.GOOD, stops=1),
        Armour("Great Helm", note="Hot", level=Level.GREAT, stops=2),
    )


def test_a_page_of_both_gives_each_list_its_own():
    page = "Weapons\nPike (+1)\nThese are only for the town watch.\n\nArmour\nLeather armour (Good, 1)"
    assert [each.name for each in paste(UNARMED, "weapons", page).weapons] == ["Pike"]
    assert [each.name for each in paste(UNARMED, "armour", page).armour] == ["Leather armour"]


@pytest.mark.parametrize(
    ("list_id", "text", "doubt"),
    [
        ("weapons", "Name,Damage\nPike,1d6", "Damage is “1d6”, and should be a whole number."),
        ("weapons", "Name,Damage\nPike,+1/+2", "Damage is “+1/+2”, and should be a whole number."),
        ("weapons", "Pike (+100)", "Damage is 100, and should be from -99 to 99."),
        ("weapons", "Pike (+1, 4, 7)", "“7” fits no column, and is skipped."),
        ("weapons", "Pike: Long", "It gives no damage."),
        ("armour", "Hide (Good, -1)", "Stops is -1, and should be from 0 to 999."),
        ("armour", "Hide (Sturdy, 1)", "“Sturdy” fits no column, and is skipped."),
        ("armour", "Hide (Good)", "It does not say what it stops."),
        ("wounds", "Hurt (penalty +1)", "Penalty is 1, and should be from -99 to 0."),
        ("wounds", "Hurt (3)", "No attack gives Hurt, as Very Hurt starts at 3 damage."),
        ("wounds", "Mortal (Good)", "Mortal means dying, so it has neither a Death Test nor a treatment."),
    ],
)
def test_a_doubtful_line_says_why(list_id, text, doubt):
    assert doubts(try_paste(UNARMED, list_id, text)) == [doubt]


@pytest.mark.parametrize("text", WOUND_TABLES.values(), ids=WOUND_TABLES)
def test_the_wound_table_however_it_is_pasted(text):
    outcome = try_paste(MUDDLED, "wounds", text, "rulebook")
    assert (outcome.rules, doubts(outcome), outcome.skipped_columns) == (RULES, [], [])


def test_pasting_the_wound_table_as_it_stands_changes_nothing():
    assert paste(RULES, "wounds", WOUND_TABLE) == RULES


def test_a_wound_can_be_neither_added_nor_deleted():
    assert refusal(save_entry, RULES, "wounds", {"name": "Maimed"}) == FIVE_ROWS
    assert refusal(remove_entry, RULES, "wounds", "hurt") == FIVE_ROWS
    outcome = try_paste(RULES, "wounds", "Maimed (5)\nCritical (20 days)\nHurt (4 days)", replacing=True)
    assert doubts(outcome) == [f"No wound is called “Maimed”. {FIVE_ROWS}"]
    assert outcome.lines[0].left_out
    assert [row.days for row in outcome.rules.wounds] == [1, 4, 7, 20, 0]


def test_a_renamed_wound_keeps_its_place_and_answers_to_either_name():
    rules = edited(RULES, "wounds", "hurt", name="Bloodied")
    assert paste(rules, "wounds", "Bloodied (5 days)").wound("hurt").days == 5
    assert paste(rules, "wounds", "Hurt (6 days)").wound("hurt").days == 6
    assert tuple(row.id for row in rules.wounds) == WOUND_LEVELS


def test_a_file_with_its_wounds_out_of_order_or_missing_still_gives_the_five():
    rules = replace(RULES, wounds=(WOUNDS[3], replace(WOUNDS[1], days=5)))
    assert [row.days for row in rules.entries("wounds")] == [1, 5, 7, 14, 0]


def test_each_wound_runs_up_to_the_next():
    assert [band(WOUNDS, row) for row in WOUNDS] == ["1 or less", "2", "3", "4 to 5", "6 or more"]
    table = edited(RULES, "wounds", "critical", damage="3").wounds
    assert [band(table, row) for row in table] == ["1 or less", "2", "", "3 to 5", "6 or more"]
    assert (out_of_reach(WOUNDS), [*out_of_reach(table)]) == ({}, ["very-hurt"])


def test_a_changed_number_is_no_longer_the_rulebooks_and_the_others_still_are():
    def origins(rules):
        fields = ("damage", "death_test", "points", "days")
        return [origin_of(rules.wounds, rules.wound("hurt"), field) for field in fields]

    assert origins(RULES) == ["rulebook", "rulebook", "starter", "ruling"]
    assert origins(edited(RULES, "wounds", "hurt", death_test="Poor"))[:2] == ["rulebook", "campaign"]


@pytest.mark.parametrize(("list_id", "key"), [("weapons", "club"), ("scores", "ritual")])
def test_a_skill_is_typed_by_name_and_kept_by_id(list_id, key):
    rules = edited(edited(RULES, "skills", "warding", name="Wardcraft"), list_id, key, skill="wardcraft")
    assert rules.entry(list_id, key).skill == "warding"
    assert RULES.LISTS[list_id].row(rules, rules.entry(list_id, key))["skill"] == "Wardcraft"
    assert edited(rules, list_id, key, skill=" ").entry(list_id, key).skill == ""
    assert refusal(lambda: edited(rules, list_id, key, skill="Luck")).startswith("No skill is called “Luck”.")


def test_an_effort_is_refused_a_skill():
    assert refusal(lambda: edited(RULES, "scores", "sprint", skill="Running")).startswith("Only magic")


@pytest.mark.parametrize(
    "text", ["Pike (Polearm, +2)", "Pike\tPolearm\t+2", "Name,Skill,Damage\nPike,Polearm,2"]
)
def test_a_pasted_weapon_with_an_unknown_skill_is_flagged(text):
    outcome = try_paste(UNARMED, "weapons", text)
    assert outcome.rules.weapons == (Weapon("Pike", damage=2),)
    assert doubts(outcome)[0].startswith("No skill is called “Polearm”.")


@pytest.mark.parametrize(
    "text",
    [
        "Power,Cost,Kind,Skill\nFar sight,3,magic,Scrying",
        "Far sight (magic, skill: Scrying): 3",
    ],
)
def test_a_pasted_power_may_name_its_skill(text):
    power = paste(RULES, "scores", text).scores[-1]
    assert (power.name, power.cost, power.skill) == ("Far sight", 3, "scrying")


def test_a_table_of_scores_that_calls_them_skills_still_gives_their_names():
    score = paste(RULES, "scores", "Skill,Cost,Kind\nWarding,3,magic").scores[-1]
    assert (score.name, score.cost, score.skill) == ("Warding", 3, "")


def test_deleting_a_skill_names_the_weapons_and_powers_that_were_rolled_with_it():
    assert Loss("skill", "weapons", ("Mace", "Club")) in losses(RULES, remove_entry(RULES, "skills", "mace"))
    lost = losses(RULES, remove_entry(RULES, "skills", "warding"))
    assert Loss("skill", "scores", ("Holding wards", "Setting wards")) in lost


def test_a_weapon_whose_skill_is_gone_can_still_be_edited():
    club = edited(remove_entry(RULES, "skills", "mace"), "weapons", "club", reach="1").entry(
        "weapons", "club"
    )
    assert (club.skill, club.reach) == ("mace", 1)


def test_weapons_count_towards_a_campaigns_size():
    many = replace(RULES, weapons=tuple(Weapon(f"Blade {n}") for n in range(9500)))
    assert refusal(save_entry, many, "weapons", {"name": "Pike"}).startswith(
        "The campaign would be too large"
    )


@pytest.mark.parametrize(
    ("list_id", "key", "cells", "label", "after"),
    [
        ("weapons", "club", {"damage": "1"}, "Weapon: Club", "damage +1, reach 2, rolled with Mace"),
        ("armour", "mail", {"stops": "3"}, "Armour: Mail", "Great, stops 3"),
        (
            "scores",
            "compulsion",
            {"skill": "Rapport"},
            "Fatigue score: Compulsion",
            "3, magic, rolled with Rapport",
        ),
        (
            "wounds",
            "hurt",
            {"days": "never"},
            "Wound: Hurt",
            "from 2 damage, Death Test Mediocre, 1 point, penalty −1, never mends, treatment Fair",
        ),
    ],
)
def test_an_update_of_the_rules_shows_what_changed(list_id, key, cells, label, after):
    (change,) = differences(RULES.facts(), edited(RULES, list_id, key, **cells).facts())
    assert (change.label, change.after) == (label, after)
