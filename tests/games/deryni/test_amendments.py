"""A GM's changes to the catalogue, one entry at a time."""

from dataclasses import replace

import pytest

from secondwind.core.rule_set import Entry, find
from secondwind.fudge.content import Score
from secondwind.games.deryni.content import DeryniRules, DeryniSkill
from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry
from tests.games.deryni.building import RULES
from tests.playing import refusal


def groups_of(rules, skill):
    return [group.id for group in rules.groups if skill in group.skills]


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_opening_any_entrys_form_and_saving_it_changes_nothing(list_id):
    for entry in RULES.entries(list_id):
        assert (
            save_entry(RULES, list_id, RULES.LISTS[list_id].row(RULES, entry), entry.id, entry.origin)
            == RULES
        )


@pytest.mark.parametrize(
    ("every", "rate"),
    [(0, "2"), (1, "2 per minute"), (60, "2 per hour"), (90, "2 per 1 hour 30 minutes"), (1440, "2 per day")],
)
def test_a_rate_is_written_as_it_is_said_and_read_back(every, rate):
    assert Score("Rowing", cost=2, every=every).rate == rate
    assert save_entry(RULES, "scores", {"name": "Rowing", "cost": rate}).scores[-1].every == every


def test_a_new_entry_goes_last_and_is_the_campaigns_own():
    assert save_entry(RULES, "attributes", {"name": " Wits "}).attributes[-1] == Entry(
        "Wits", "wits", "campaign"
    )


def test_a_renamed_entry_keeps_its_id_and_place_and_frees_its_name():
    rules = save_entry(save_entry(RULES, "skills", {"name": "Fencing"}, "sword"), "skills", {"name": "Sword"})
    assert [(each.name, each.id) for each in (rules.skills[0], rules.skills[-1])] == [
        ("Fencing", "sword"),
        ("Sword", "sword-2"),
    ]


@pytest.mark.parametrize("entry", ["", "axe", "sword"])
def test_two_entries_cannot_share_a_name(entry):
    assert refusal(save_entry, RULES, "skills", {"name": "BOW"}, entry) == "Bow is in this list already."


def test_an_entry_needs_a_name():
    assert refusal(save_entry, RULES, "gifts", {"name": " "}) == "It needs a name."


@pytest.mark.parametrize(
    ("list_id", "name"), [("skills", "Lore, Arcane"), ("groups", "Sea; Land"), ("skills", ",")]
)
def test_a_name_that_is_listed_between_commas_cannot_hold_one(list_id, name):
    assert "would read as a list" in refusal(save_entry, RULES, list_id, {"name": name})


def test_any_other_name_can():
    assert save_entry(RULES, "gifts", {"name": "Tall, Dark"}).gifts[-1].name == "Tall, Dark"


def test_a_groups_new_skills_are_made_and_a_star_marks_them_deryni_only():
    rules = save_entry(
        RULES, "groups", {"name": "Sea", "skills": "rowing; Knots\nWind Calling *"}, origin="rulebook"
    )
    assert rules.groups[-1].skills == ("rowing", "knots", "wind-calling")
    assert rules.skills == (
        *RULES.skills,
        DeryniSkill("Knots", origin="rulebook"),
        DeryniSkill("Wind Calling", origin="rulebook", deryni_only=True),
    )


def test_a_skill_moves_between_groups_and_may_found_one():
    rules = save_entry(RULES, "skills", {"name": "Riding", "groups": "Outdoor, Athletic, Stables"}, "riding")
    assert groups_of(rules, "riding") == ["athletic", "outdoor", "stables"]
    assert rules.groups[0].skills == RULES.groups[0].skills[:-1]
    assert rules.groups[1].skills == (*RULES.groups[1].skills, "riding")


def test_a_prerequisite_is_made_if_it_is_new_and_dropped_if_it_is_blank():
    rules = save_entry(RULES, "faults", {"name": "Seasick", "needs_gift": " Own Ship "})
    assert (rules.faults[-1].needs_gift, rules.gifts[-1].name) == ("own-ship", "Own Ship")
    assert (
        save_entry(rules, "faults", {"name": "Seasick", "needs_gift": " "}, "seasick").faults[-1].needs_gift
        == ""
    )


@pytest.mark.parametrize(
    ("list_id", "entry"),
    [
        *(("attributes", each) for each in ("rank", "stamina", "power")),
        *(
            ("gifts", each)
            for each in ("additional-attribute-level", "deryni-full-blood", "deryni-formal-training")
        ),
        ("bloods", "human"),
    ],
)
def test_what_the_rules_lean_on_cannot_be_deleted_nor_pasted_away(list_id, entry):
    assert "can be renamed, but not deleted" in refusal(remove_entry, RULES, list_id, entry)
    assert find(paste(RULES, list_id, "Other", replacing=True).entries(list_id), entry) == find(
        RULES.entries(list_id), entry
    )


@pytest.mark.parametrize(
    ("list_id", "entry"),
    [("faults", "lame"), ("ranks", "serf"), ("attributes", "perception"), ("scores", "march")],
)
def test_deleting_an_entry_that_nothing_mentions_changes_nothing_else(list_id, entry):
    others = tuple(each for each in RULES.entries(list_id) if each.id != entry)
    assert remove_entry(RULES, list_id, entry) == replace(RULES, **{list_id: others})


def test_a_deleted_skill_leaves_every_group_and_blood():
    rules = remove_entry(RULES, "skills", "truth-reading")
    assert (groups_of(rules, "truth-reading"), groups_of(rules, "scrying")) == ([], ["deryni"])
    assert find(rules.bloods, "half").skills == {"mind-shields": 0}


def test_a_deleted_group_takes_the_skills_that_nothing_else_lists():
    rules = remove_entry(save_entry(RULES, "skills", {"name": "Knots"}), "groups", "deryni")
    kept = [name for name in ("Scrying", "Meditation", "Mind Shields", "Knots") if rules.skill("", name)]
    assert kept == ["Meditation", "Mind Shields", "Knots"]


def test_a_deleted_gift_is_no_longer_anythings_prerequisite():
    rules = save_entry(RULES, "faults", {"name": "Sought After", "needs_gift": "Healer"})
    assert find(remove_entry(rules, "gifts", "wealth").gifts, "blocker").needs_gift == "healer"
    rules = remove_entry(rules, "gifts", "healer")
    assert {each.needs_gift for each in (*rules.gifts, *rules.faults)} == {""}


def test_a_list_holds_ten_thousand_entries():
    nearly = replace(RULES, ranks=tuple(RULES.LISTS["ranks"].entry(f"Rank {n}") for n in range(9999)))
    full = save_entry(nearly, "ranks", {"name": "King"})
    reason = refusal(save_entry, full, "ranks", {"name": "Pope"})
    assert reason == "Ranks would have 10,001 entries, and a list holds 10,000."


@pytest.mark.parametrize(("entry", "origin"), [("lame", "rulebook"), ("vow", "starter")])
def test_an_edited_entry_keeps_its_origin_unless_it_is_given_another(entry, origin):
    row = {"name": "Renamed", "needs_gift": "Wings"}
    rules = save_entry(RULES, "faults", row, entry)
    assert find(rules.faults, entry).origin == origin
    assert find(rules.gifts, "wings").origin == ("rulebook" if origin == "rulebook" else "campaign")
    assert find(save_entry(RULES, "faults", row, entry, "campaign").faults, entry).origin == "campaign"
