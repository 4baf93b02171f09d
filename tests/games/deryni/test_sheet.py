"""A character in words, and the excerpt of the rules that gives the same words."""

import pytest

from secondwind.core.differences import differences
from secondwind.core.facts import by_key
from secondwind.files import starter
from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import paste, remove_entry
from tests.games.deryni.building import RULES, bent, bought, focused, general, held, under
from tests.games.deryni.test_bent import BENDS
from tests.support import deryni, example

BOB = deryni(
    "Good",
    age=30,
    blood="trace",
    family=" Millers ",
    story=" ",
    attributes={"rank": "Mediocre"},
    purchases=[bought("combat", 2, good="Sword"), focused("craft"), general(fair="Harp")],
    gifts=held(Patron=2),
    faults=held("Lame"),
)
EXAMPLES = [each.file.removesuffix(".json") for each in starter.examples() if each.game == "deryni"]


def lines(facts):
    return [f"{fact.full_label} {fact.value}".strip() for fact in facts]


def test_the_background_holds_only_what_is_written():
    assert lines(BOB.background_facts()) == [
        "Background: Age 30",
        "Background: Blood Trace",
        "Story: Family and rank Millers",
    ]
    assert lines(deryni().background_facts()) == ["Background: Blood Human"]


def test_the_sheet_holds_learned_skills_and_earned_defaults():
    assert lines(BOB.sheet_facts())[6:] == [
        "Attributes: Power Poor",
        "Skills: Sword Good",
        "Skills: Harp Fair",
        "Skills: Mind Shields Mediocre",
        "Defaults: Combat Mediocre",
        "Gifts: Patron (2 levels)",
        "Faults: Lame",
        "Points: Combat 2 broad",
        "Points: Craft 1 focused",
        "Points: General 1 general",
        "Points: Spent 4 of 6",
    ]


def test_play_is_told_with_only_what_applies():
    assert lines(deryni().play_facts()) == ["Fatigue: Condition Fit", "Fatigue: Stamina 0 of 4 marked"]
    play = {
        "stamina_marked": 2,
        "power_marked": 5,
        "fudge_points": 1,
        "modifiers": [{"name": "Hurt"}, {"name": "Drunk", "active": False}],
        "long_term": [{"cause": "A ford"}, {"effect": "A cough"}],
    }
    assert lines(deryni("Fair", "Fair", play=play).play_facts()) == [
        "Fatigue: Condition Tired −1",
        "Fatigue: Stamina 2 of 4 marked",
        "Fatigue: Power 5 of 8 marked",
        "In play: Fudge Points 1",
        "In play: Hurt −1",
        "In play: Long-term effect A cough",
    ]


@pytest.mark.parametrize(
    ("list_id", "line", "label", "before", "now"),
    [
        ("attributes", "Wits", "Attribute: Wits", None, ""),
        ("groups", "Sea (Fair): Rowing, Knots", "Group: Sea", None, "default Fair; Rowing, Knots"),
        ("skills", "Harp*", "Deryni-only skill: Harp", None, ""),
        (
            "gifts",
            "Blocker (2+)",
            "Gift: Blocker",
            *(f"{n} (needs Deryni blood) (needs Healer)" for n in (1, "2+")),
        ),
        ("faults", "Lame (2)", "Fault: Lame", "1", "2"),
        ("ranks", "Serf (Terrible)", "Rank: Serf", "Poor", "Terrible"),
        (
            "bloods",
            "Trace|Poor|Scrying -1|yes",
            "Blood: Trace",
            "Power Poor; Mind Shields +1",
            "Power Poor, full blood; Scrying −1",
        ),
        ("scores", "Sprint (magic): 2 per hour", "Fatigue score: Sprint", "1, physical", "2 per hour, magic"),
    ],
)
def test_two_rule_sets_differ_in_words(list_id, line, label, before, now):
    (found,) = differences(RULES.facts(), paste(RULES, list_id, line).facts())
    assert (found.label, found.before, found.after) == (label, before, now)


@pytest.mark.parametrize(
    "character",
    [
        pytest.param(BOB, id="bob"),
        pytest.param(under(remove_entry(RULES, "bloods", "trace"), BOB), id="a deleted blood"),
        *(pytest.param(example(name), id=name) for name in EXAMPLES),
        *(pytest.param(deryni(**legal | change), id=key) for key, (legal, change, _) in BENDS.items()),
    ],
)
def test_an_excerpt_gives_the_same_sheet_as_the_whole_rule_set(character):
    def everything(each):
        skills = {key: standing.level for key, standing in each.skills.skill_levels.items()}
        return by_key(each.background_facts() + each.sheet_facts()), skills, bent(each), each.reminders()

    assert everything(under(character.excerpt(), character)) == everything(character)


def test_an_excerpt_cuts_the_long_lists_down_and_keeps_the_rest():
    excerpt, long_lists = BOB.excerpt(), ("groups", "skills", "gifts", "faults")
    assert {list_id: {each.id for each in excerpt.entries(list_id)} for list_id in long_lists} == {
        "groups": {"combat", "craft", "performing"},
        "skills": {*RULES.groups[0].skills, "harp", *(key for blood in RULES.bloods for key in blood.skills)},
        "gifts": {"patron", "additional-attribute-level", "deryni-formal-training", "deryni-full-blood"},
        "faults": {"lame"},
    }
    assert [group.skills for group in excerpt.groups[1:]] == [(), ("harp",)]
    assert all(
        excerpt.entries(list_id) == RULES.entries(list_id)
        for list_id in DeryniRules.LISTS
        if list_id not in long_lists
    )


@pytest.mark.parametrize("method", ["broad", "repeated"])
def test_an_excerpt_leaves_out_a_group_that_merely_shares_a_picked_skill(method):
    excerpt = deryni(purchases=[bought("combat", 2, method, fair="Riding")]).excerpt()
    assert [group.id for group in excerpt.groups] == ["combat"]
