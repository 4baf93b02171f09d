"""Whole lists as they come from a book, a spreadsheet, a wiki or a chat, with what each should give."""

import csv
import io
import tomllib
from pathlib import Path

import pytest

from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import try_paste
from tests.games.deryni.building import RULES

FILES = Path(__file__).parent / "lists"
LISTS = tomllib.loads(FILES.with_suffix(".toml").read_text("utf-8"))


def said(rules, list_id, entry):
    return " | ".join(filter(None, RULES.LISTS[list_id].row(rules, entry).values()))


def changed(before, after, list_id):
    old = {said(before, list_id, entry) for entry in before.entries(list_id)}
    return [words for entry in after.entries(list_id) if (words := said(after, list_id, entry)) not in old]


def gives(list_id, text, rules=RULES):
    return changed(rules, try_paste(rules, list_id, text).rules, list_id)


FENLAND = ["Fenland | Poor | Punting, Eeling, Reed Cutting"]
IN_FENLAND = ["Punting | Fenland", "Eeling | Fenland", "Reed Cutting | Fenland"]
# file: the list that it is pasted under, its entries there, and the new skills
EXPECTED = {
    "01-groups-one-row-per-skill.tsv": ("groups", FENLAND, IN_FENLAND),
    "02-groups-flat.txt": ("groups", FENLAND, IN_FENLAND),
    "03-groups-cross-reference.txt": (
        "groups",
        ["Fenland | Poor | Punting, Eeling", "River | Poor | Punting"],
        ["Punting | Fenland, River", "Eeling | Fenland"],
    ),
    "04-skills-trailing-group.txt": (
        "skills",
        [
            "Punting | Outdoor | pushing a flat boat with a pole.",
            "Piping (one kind of pipe) | Performing | playing for dancers.",
        ],
        None,
    ),
    "05-skills-two-columns.tsv": ("skills", ["Punting | Pushing a flat boat, slowly, with a pole"], None),
    "06-skills-semicolon-in-cell.csv": ("skills", ["Eeling | Outdoor | Needs a trap; a spear will do"], None),
    "06b-gifts-semicolon-in-cell.csv": ("gifts", ["Marsh Sense | 2 | Never sinks; rarely lost"], []),
    "07-gifts-bracket.txt": (
        "gifts",
        ["Marsh Sense | 1 | never sinks.", "Beast Friend (name the beast) | 1 | it comes when called."],
        [],
    ),
    "08-groups-etc.txt": ("groups", ["Fenland | Poor | Punting, Eeling"], IN_FENLAND[:2]),
    "11-skills-extra-column.tsv": ("skills", ["Punting | Outdoor"], None),
}


@pytest.mark.parametrize("file", sorted(each.name for each in FILES.iterdir()))
def test_a_real_list_gives_its_entries_and_no_others(file):
    list_id, entries, skills = EXPECTED[file]
    outcome = try_paste(RULES, list_id, (FILES / file).read_text("utf-8"))
    assert changed(RULES, outcome.rules, list_id) == entries
    assert changed(RULES, outcome.rules, "skills") == (entries if skills is None else skills)
    assert len(outcome.rules.groups) == len(RULES.groups) + len(entries) * (list_id == "groups")
    assert outcome.skipped_columns == (["Default"] if "extra-column" in file else [])
    assert [line.warning for line in outcome.lines if line.warning] == []


TWO_GIFTS = ["Marsh Sense | 2 | Never sinks in a bog.", "Eel Luck | 1 | The traps are full."]


@pytest.mark.parametrize("text", LISTS["gifts"].values(), ids=LISTS["gifts"])
def test_gifts(text):
    assert gives("gifts", text) == TWO_GIFTS


TWO_GROUPS = ["Fenland | Poor | Punting, Eeling, Reed Cutting", "River | Poor | Poling, Punting"]


def in_any_order(groups):
    return [sorted(each.replace(" | ", ", ").split(", ")) for each in groups]


@pytest.mark.parametrize("text", LISTS["groups"].values(), ids=LISTS["groups"])
def test_groups(text):
    rules = try_paste(RULES, "groups", text).rules
    assert in_any_order(changed(RULES, rules, "groups")) == in_any_order(TWO_GROUPS)
    assert not any(skill.deryni_only for skill in rules.skills[len(RULES.skills) :])


@pytest.mark.parametrize(
    "text",
    [
        "Fenland Skills\nPunting: pushing a flat boat.\nBog Sight*: Sees through mist.",
        "Fenland\n  Punting - pushing a flat boat.\n  Bog Sight (Deryni only) - Sees through mist.",
        "Group\tSkill\tDeryni only\tNotes\nFenland\tPunting\t\tpushing a flat boat.\n"
        "Fenland\tBog Sight\tyes\tSees through mist.",
    ],
)
def test_a_groups_skills_bring_their_own_details(text):
    rules = try_paste(RULES, "groups", text).rules
    assert changed(RULES, rules, "groups") == ["Fenland | Poor | Punting, Bog Sight"]
    assert changed(RULES, rules, "skills") == [
        "Punting | Fenland | pushing a flat boat.",
        "Bog Sight | Fenland | yes | Sees through mist.",
    ]


@pytest.mark.parametrize("case", LISTS["others"], ids=lambda case: f"{case['shelf']} {case['text'][:25]}")
def test_other_lists(case):
    assert gives(case["shelf"], case["text"]) == case["gives"]


def as_csv(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return f"\ufeffOur campaign{delimiter * 2}\r\n{delimiter * 2}\r\n{file.getvalue()}"


TABLES = {
    "tabs": lambda rows: as_csv(rows, "\t"),
    "commas": lambda rows: as_csv(rows, ","),
    "semicolons": lambda rows: as_csv(rows, ";"),
    "Markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["--"] * 3, *rows[1:]]),
    "MediaWiki": lambda rows: "{|\n" + "\n|-\n".join("| " + "\n| ".join(row) for row in rows) + "\n|}",
    "a chat": lambda rows: "Ann — 10:42\n```\n" + "\n".join(map("\t".join, rows)) + "\n```\nthanks!",
}


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "backwards"])
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_a_whole_shelf_survives_a_trip_through_any_table(list_id, table, order):
    headings = [*(column.label for column in RULES.LISTS[list_id].columns.values()), "Added by"]
    rows = [[*RULES.LISTS[list_id].row(RULES, entry).values(), "Ann"] for entry in RULES.entries(list_id)]
    outcome = try_paste(DeryniRules(), list_id, TABLES[table]([row[::order] for row in [headings, *rows]]))

    def in_words(rules):
        return sorted(in_any_order(said(rules, list_id, entry) for entry in rules.entries(list_id)))

    assert (in_words(outcome.rules), outcome.skipped_columns) == (in_words(RULES), ["Added by"])
