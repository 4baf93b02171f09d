"""The lists that a plain Fudge GM edits and pastes."""

import pytest

from secondwind.fudge.ladder import Level
from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry
from tests.playing import refusal
from tests.support import plain

RULES = plain(options={"fatigue": "will"}, ladder={"mediocre": "Meh"}).rules


@pytest.mark.parametrize("list_id", RULES.lists)
def test_each_lists_own_example_can_be_pasted(list_id):
    example = RULES.lists[list_id].example
    changed = [
        e.name for e in paste(RULES, list_id, example).entries(list_id) if e not in RULES.entries(list_id)
    ]
    assert changed[-1] == example.partition(":")[0].partition(" (")[0]


@pytest.mark.parametrize("list_id", RULES.lists)
def test_an_entry_is_the_same_after_its_form_and_after_a_spreadsheet(list_id):
    of_list, entries = RULES.lists[list_id], RULES.entries(list_id)
    rows = [of_list.row(RULES, each) for each in entries]
    for entry, row in zip(entries, rows, strict=True):
        assert save_entry(RULES, list_id, row, entry.id, entry.origin) == RULES
    lines = [
        [each.label for each in of_list.columns.values()],
        *([e[key] for key in of_list.columns] for e in rows),
    ]
    assert paste(RULES, list_id, "\n".join(map("\t".join, lines))).entries(list_id) == entries


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Surgery (Lore, hard): Cutting to cure", (["Lore"], "hard", Level.POOR)),
        ("Surgery (Lore, Trades, very hard)", (["Lore", "Trades"], "very-hard", Level.POOR)),
        ("Surgery (easy)", ([], "easy", Level.POOR)),
        ("Surgery (Lore) (default Meh)", (["Lore"], "average", Level.MEDIOCRE)),
    ],
)
def test_a_skills_bracket(line, expected):
    rules = paste(RULES, "skills", line)
    skill = rules.skill("surgery")
    assert ([each.name for each in rules.groups_of(skill)], skill.ease, skill.default) == expected


def test_a_role_moves_to_the_attribute_that_takes_it():
    rules = paste(RULES, "attributes", "Might (counts as Strength)\nDamage Capacity")
    assert [rules.attribute_for(role) for role in ("strength", "damage-capacity")] == [
        "might",
        "damage-capacity",
    ]
    assert remove_entry(rules, "attributes", "might").attribute_for("strength") == ""


def test_the_attribute_under_fatigue_cannot_be_deleted():
    assert "not deleted" in refusal(remove_entry, RULES, "attributes", "will")


def test_a_role_may_stand_alone_in_its_bracket():
    assert paste(RULES, "attributes", "Grit (Damage Capacity)").attribute_for("damage-capacity") == "grit"
