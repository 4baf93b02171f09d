"""Lists as people type them, and as spreadsheets, word processors and web pages hand them over."""

import pytest

from secondwind.core.rule_set import find
from secondwind.fudge.content import Group, Score
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.content import Blood, DeryniRules, DeryniSkill, DeryniTrait
from secondwind.mechanics.catalogue.amendments import paste, try_paste
from tests.games.deryni.building import RULES
from tests.playing import refusal

EMPTY = DeryniRules()
GIFTS = {
    "as the example shows": "Sea Legs (1): Never seasick\nOwn Ship (2+): A cog, or better",
    "with dashes": "Sea Legs (1) - Never seasick\nOwn Ship (2+) — A cog, or better",
    "with nothing after the bracket": "Sea Legs (1) Never seasick\nOwn Ship (2+) A cog, or better",
    "with levels in words": "Sea Legs: Never seasick\nOwn Ship (2+ Levels): A cog, or better",
    "with a dash for a colon": "Sea Legs – Never seasick\nOwn Ship(2 +):A cog, or better",
    "bulleted": "  - Sea Legs (1): Never seasick\n\n  * Own Ship (2+): A cog, or better\n",
    "numbered": "9. Sea Legs (1): Never seasick\n10) Own Ship (2+): A cog, or better",
    "from Word": "•\tSea Legs (1): Never seasick\r\n\uf0b7\tOwn Ship (2+): A cog, or better\r\n",
    "indented with tabs": "\tSea Legs (1): Never seasick\n\tOwn Ship (2+): A cog, or better\t",
    "under a title": "Gifts:\n=====\nSea Legs (1): Never seasick\nOwn Ship (2+): A cog, or better",
    "spreadsheet rows": "Sea Legs\t1\tNever seasick\r\nOwn Ship\t2+\tA cog, or better\r\n",
    "with padding": "Sea Legs\t\tNever seasick\t\t\t\t\n\t\t\nOwn Ship\t2+\tA cog, or better\t\t\t\t",
    "with headings": "Notes\tGIFT\tLevel\nNever seasick\tSea Legs\t1\nA cog, or better\tOwn Ship\t2+",
    "a CSV file": '\ufeffName,Levels,Description\nSea Legs,1,Never seasick\nOwn Ship,2+,"A cog, or better"',
    "CSV typed by hand": "Name, Levels, Note\nSea Legs, 1, Never seasick\nOwn Ship, 2+, A cog, or better",
    "with semicolons": "Sea Legs; 1; Never seasick\nOwn Ship; 2+; A cog, or better",
    "a Markdown table": (
        "| Name | Levels | Description |\n| :--- | --- | --- |\n"
        "| Sea Legs | 1 | Never seasick |\n| Own Ship | 2+ | A cog, or better |"
    ),
}
GROUPS = {
    "as the example shows": "Sea (Fair): Knots, Diving\nLand (Poor): Digging",
    "with the default named": "Sea (Default: Fair) - Knots; Diving\nLand (default POOR): Digging,",
    "skills set in": "Skill Groups\n Sea (Fair)\n   Knots: any kind\n\n   Diving\n Land\n\t\tDigging",
    "skills bulleted beneath": "Sea (Fair):\n- Knots\n- Diving\nLand:\n- Digging",
    "ragged": "Sea (Fair): Knots, Diving\n   Land (Poor): Digging",
    "one cell of skills": "Sea\tFair\tKnots, Diving\tAfloat\t\t\nLand\t\tDigging",
    "a cell of lines": 'Sea\tFair\t"Knots\nDiving"\nLand\tPoor\tDigging',
    "a skill in each cell": "Sea\tFair\tKnots\tDiving\nLand\tPoor\tDigging\t",
    "running past the headings": "Group\tDefault\tSkills\t\nSea\tFair\tKnots\tDiving\nLand\tPoor\tDigging\t",
    "columns in another order": "Group\tSkills\tDefault\nSea\tKnots, Diving\tFair\nLand\tDigging\tPoor",
    "with commas": "Sea, Fair, Knots, Diving\nLand, Poor, Digging, , ,",
}


@pytest.mark.parametrize("text", GIFTS.values(), ids=GIFTS)
def test_two_gifts_however_they_are_pasted(text):
    assert paste(EMPTY, "gifts", text).gifts == (
        DeryniTrait("Sea Legs", note="Never seasick"),
        DeryniTrait("Own Ship", note="A cog, or better", levels=2, variable=True),
    )


@pytest.mark.parametrize("text", GROUPS.values(), ids=GROUPS)
def test_two_groups_however_they_are_pasted(text):
    assert [(each.name, each.default, each.skills) for each in paste(EMPTY, "groups", text).groups] == [
        ("Sea", Level.FAIR, ("knots", "diving")),
        ("Land", Level.POOR, ("digging",)),
    ]


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_each_shelfs_own_example_can_be_pasted(list_id):
    example = RULES.LISTS[list_id].example
    (entry,) = (
        each for each in paste(EMPTY, list_id, example).entries(list_id) if each not in EMPTY.entries(list_id)
    )
    assert entry.name == example.partition(":")[0].partition(" (")[0]


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_a_whole_shelf_survives_a_trip_through_a_spreadsheet(list_id):
    rows = [RULES.LISTS[list_id].row(RULES, entry) for entry in RULES.entries(list_id)]
    headings = [column.label for column in RULES.LISTS[list_id].columns.values()]
    rules = paste(EMPTY, list_id, "\n".join(map("\t".join, [headings, *(row.values() for row in rows)])))
    back = [RULES.LISTS[list_id].row(rules, find(rules.entries(list_id), "", row["name"])) for row in rows]
    assert back == rows


def test_a_comma_in_brackets_is_part_of_a_skills_name():
    rules = paste(EMPTY, "groups", "Lore: Languages (Latin, Greek), Law (canon, Maps")
    assert [skill.name for skill in rules.skills] == ["Languages (Latin, Greek)", "Law (canon", "Maps"]


def test_a_number_at_the_end_of_a_groups_skill_is_part_of_its_name():
    assert paste(EMPTY, "groups", "Lore: Circle 1, Circle 2").groups[0].skills == ("circle-1", "circle-2")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Knots - Hitches - and bends", "Hitches - and bends"),
        ("Skills\nKnots, Sea, no, Hitches, and bends", "Hitches, and bends"),
        ("Description, Skill\nHitches, Knots", "Hitches"),
    ],
)
def test_a_description_stays_whole_and_in_its_column(text, note):
    assert [(each.name, each.note) for each in paste(EMPTY, "skills", text).skills] == [("Knots", note)]


def test_a_group_that_is_set_in_less_than_the_one_above_is_no_skill_of_it():
    assert [each.name for each in paste(EMPTY, "groups", "  Sea\nLand").groups] == ["Sea", "Land"]


def test_a_star_marks_a_deryni_only_skill_in_a_list_of_skills_too():
    skills = paste(EMPTY, "skills", "Scrying*\nSword").skills
    assert [(each.name, each.deryni_only) for each in skills] == [("Scrying", True), ("Sword", False)]


def test_only_groups_have_lines_set_in_beneath_them():
    assert [each.name for each in paste(EMPTY, "bloods", "Half\n  Quarter").bloods] == ["Half", "Quarter"]


def test_a_name_that_reads_like_a_heading_is_an_entry_after_the_first_row_or_with_a_value():
    assert [each.name for each in paste(EMPTY, "scores", "Action: 2").scores] == ["Action"]
    assert [each.name for each in paste(EMPTY, "attributes", "Wits\nName").attributes] == ["Wits", "Name"]


@pytest.mark.parametrize(
    ("rate", "cost", "every"),
    [
        ("3", 3, 0),
        ("2 points", 2, 0),
        ("1 per 2 hours", 1, 120),
        ("1 point per Hour", 1, 60),
        ("2/hr", 2, 60),
        ("1 an hour", 1, 60),
        ("4 a day", 4, 1440),
        ("1 every 1.5 hours", 1, 90),
        ("1 per 0.33 h", 1, 20),
        ("1 per 1h30m", 1, 90),
        ("1 per 1 hour and 5 mins", 1, 65),
    ],
)
def test_a_score_is_a_number_or_a_rate(rate, cost, every):
    (score,) = paste(EMPTY, "scores", f"Warding (Magical): {rate}").scores
    assert score == Score("Warding", cost=cost, every=every, kind="magic")


def test_a_score_left_blank_is_one_physical_point():
    assert paste(EMPTY, "scores", "Action\tScore\tKind\nSprint\t\t").scores == (
        Score("Sprint", cost=1, kind="physical", every=0),
    )


@pytest.mark.parametrize("word", ["Variable", "varies", "var"])
def test_variable_levels_start_at_one(word):
    assert paste(EMPTY, "faults", f"Enemy ({word})").faults == (
        DeryniTrait("Enemy", levels=1, variable=True),
    )


@pytest.mark.parametrize(
    ("word", "meaning"), [*((w, True) for w in ("Yes", "x", "TRUE", "1")), ("no", False), ("", False)]
)
def test_a_spreadsheet_says_yes_in_many_ways(word, meaning):
    assert paste(EMPTY, "skills", f"Scrying\tDeryni\t{word}").skills[0].deryni_only is meaning


def test_a_bloods_skills_have_their_steps_from_power():
    text = "Quarter (Poor): Mind Shields, Rapport −1, Far Sight +2, 3\nPure|Good|Rapport 1|yes\nNone (none)"
    assert paste(EMPTY, "bloods", text).bloods == (
        Blood("Quarter", power=Level.POOR, skills={"mind-shields": 0, "rapport": -1, "far-sight": 2, "3": 0}),
        Blood("Pure", power=Level.GOOD, full=True, skills={"rapport": 1}),
        Blood("None"),
    )


def test_a_known_name_updates_its_entry_and_keeps_what_the_line_does_not_say():
    rules = paste(RULES, "gifts", "Blocker (3)", "rulebook")
    old, new = find(RULES.gifts, "blocker"), find(rules.gifts, "blocker")
    assert (new.levels, new.note, new.needs_gift, len(rules.gifts)) == (
        3,
        old.note,
        "healer",
        len(RULES.gifts),
    )


def test_a_groups_bare_name_keeps_its_skills():
    assert paste(RULES, "groups", "Combat (Fair)\n\nCraft").groups[0].skills == RULES.groups[0].skills


def test_replacing_the_groups_leaves_none_of_the_old_skills_behind_but_the_bloods():
    rules = paste(RULES, "groups", "Combat: Sword, Pike", replacing=True)
    from_blood = {key for blood in RULES.bloods for key in blood.skills}
    assert [group.id for group in rules.groups] == ["combat"]
    assert {skill.id for skill in rules.skills} == {"sword", "pike", *from_blood}


@pytest.mark.parametrize("list_id", ["faults", "ranks"])
def test_replacing_another_list_takes_no_notice_of_gifts_of_the_same_names(list_id):
    rules = paste(paste(RULES, list_id, "Healer"), list_id, "Blocker", replacing=True)
    assert [each.name for each in rules.entries(list_id)] == ["Blocker"]


@pytest.mark.parametrize(("text", "healer_stays"), [("Blocker", True), ("Wealth", False)])
def test_replacing_the_gifts_keeps_those_that_a_pasted_one_needs(text, healer_stays):
    assert bool(find(paste(RULES, "gifts", text, replacing=True).gifts, "healer")) is healer_stays


def test_replacing_the_skills_keeps_those_that_a_blood_gives_and_says_so():
    outcome = try_paste(RULES, "skills", "Sword", replacing=True)
    free = ["mind-shields", "truth-reading", "mind-speech", "handfire"]
    assert (outcome.rules.bloods, sorted(outcome.spared)) == (RULES.bloods, sorted(free))
    assert {each.id for each in outcome.rules.skills} == {"sword", *free}


def test_replacing_the_gifts_keeps_a_whole_chain_of_prerequisites():
    rules = paste(RULES, "gifts", "Seer (needs Blocker)", replacing=True)
    assert [find(rules.gifts, key).needs_gift for key in ("seer", "blocker")] == ["blocker", "healer"]


def test_a_blank_cell_leaves_an_entry_as_it_is():
    assert paste(RULES, "gifts", "Gift,Levels,Description\nWealth,,") == RULES
    assert paste(RULES, "skills", "Skill\tGroups\tDescription\nSword\t\t") == RULES


@pytest.mark.parametrize(
    ("text", "origin", "becomes"),
    [("Lame", "campaign", "rulebook"), ("Lame (2)", "campaign", "campaign"), ("Vow", "rulebook", "rulebook")],
)
def test_an_entry_becomes_a_house_rule_only_if_the_paste_changes_it(text, origin, becomes):
    assert find(paste(RULES, "faults", text, origin).faults, text[:4]).origin == becomes


@pytest.mark.parametrize(
    ("list_id", "line", "reason"),
    [
        ("gifts", "Charm (0)", "Levels is 0, and should be from 1 to 99."),
        ("gifts", "Name,Levels\nCharm,lots", "Levels is “lots”, and should be a number such as 2, or 1+."),
        ("gifts", "Name,Levels\n,2 levels", "It needs a name."),
        ("gifts", "X" * 201, "Name is 201 characters long, and may be 200 at most."),
        (
            "gifts",
            "Charm: " + "x" * 20_001,
            "Description is 20,001 characters long, and may be 20,000 at most.",
        ),
        ("groups", "Sea: Knots, " + "X" * 201, "A name under Skills is 201 characters long"),
        (
            "groups",
            "Group,Default\nLand,Meh",
            "Default is “Meh”, and should be a level from Terrible to Superb.",
        ),
        ("skills", "Skill,Deryni only\nHarp,maybe", "Deryni only is “maybe”, and should be yes or no."),
        ("scores", "Run: 1 per mile", "Score is “1 per mile”, and should be a number, or a rate "),
        ("scores", "Run: 1000", "Score is 1,000, and should be from 0 to 999."),
        ("scores", "Run: 1 per 9999 days", "The period in minutes is 14,398,560, and should be from 0 to "),
        (
            "bloods",
            "Pure (Good): Scrying 7",
            "The step from Power of Scrying is 7, and should be from -6 to 6.",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_line_that_cannot_be_read_says_why_and_spoils_no_other(list_id, line, reason):
    example = RULES.LISTS[list_id].example
    outcome = try_paste(EMPTY, list_id, f"{example}\n\n{line}")
    assert outcome.rules == paste(EMPTY, list_id, example)
    assert (outcome.lines[-1].left_out, outcome.lines[-1].warning[: len(reason)]) == (True, reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n\n", "Paste or type a list first."),
        ("Name\tLevels", "No line gives an entry yet."),
        ("Luck\n" * 10_001, "That is 10,001 lines, and one paste takes at most 10,000."),
    ],
    ids=["blank", "headings alone", "too long"],
)
def test_a_paste_with_nothing_to_use_is_refused_and_replaces_nothing(text, reason):
    assert refusal(lambda: paste(RULES, "gifts", text, replacing=True)) == reason


def keys(list_id, text):
    return {line.number: line.key for line in try_paste(EMPTY, list_id, text).lines}


def test_the_gm_has_the_last_word_on_each_line():
    text = "Luck: twice a\nday\nCharm (0)\n\nYou are never lost\nWit: Quick\nPage 3"
    key = keys("gifts", text)
    assert [each.name for each in paste(EMPTY, "gifts", text).gifts] == ["Luck", "Wit"]
    choices = {"corrected": {key[3]: "Charm (2)"}, "skipped": (key[6],), "used": (key[2], key[5], key[7])}
    assert paste(EMPTY, "gifts", text, **choices).gifts == (
        DeryniTrait("Luck", note="twice a"),
        DeryniTrait("day"),
        DeryniTrait("Charm", levels=2),
        DeryniTrait("You are never lost"),
        DeryniTrait("Page 3"),
    )


def test_a_mended_row_keeps_its_columns():
    text = "Notes\tGift\tCost\nA | B\tLuck\tlots"
    line = try_paste(EMPTY, "gifts", text).lines[1]
    fixes = {line.key: line.source.replace("lots", "3")}
    assert paste(EMPTY, "gifts", text, corrected=fixes).gifts == (
        DeryniTrait("Luck", note="A | B", levels=3),
    )


def test_a_skipped_group_takes_its_skills_with_it():
    text = "Sea:\n- Knots\nLand:\n- Digging"
    rules = paste(EMPTY, "groups", text, skipped=(keys("groups", text)[3],))
    assert (rules.groups, rules.skills) == (
        (Group("Sea", skills=("knots",)),),
        (DeryniSkill("Knots"),),
    )


def test_a_choice_stays_with_its_line_when_others_are_typed_above_it():
    skipped = (keys("gifts", "Luck\nWit")[2],)
    assert [each.name for each in paste(EMPTY, "gifts", "Grit\nLuck\nWit", skipped=skipped).gifts] == [
        "Grit",
        "Luck",
    ]
