"""Each bent rule, beside the nearest build that does not bend it."""

from dataclasses import replace

import pytest

from secondwind.games.deryni.content import DeryniRules
from secondwind.mechanics.catalogue.amendments import remove_entry
from tests.games.deryni.building import RULES, bent, bought, focused, general, held, under
from tests.support import deryni

# key: (the legal build, the change that bends it, what the GM reads)
BENDS = {
    "points-overspent": (
        {"age": 14, "purchases": [bought("combat", 4)]},
        {"age": 13},
        "Character Points: 4 spent with 3 to spend, 1 too many.",
    ),
    "gifts-unpaid": (
        {"gifts": held(Patron=2), "faults": held("Lame")},
        {"gifts": held(Patron=4)},
        "Gift levels: 4 spent with 2 to spend, 2 too many.",
    ),
    "attributes-unpaid": (
        {"attributes": {"rank": "Good", "agility": "Poor"}},
        {"attributes": {"rank": "Superb", "agility": "Poor"}},
        "Attribute steps: 3 spent with 2 to spend, 1 too many.",
    ),
    "focused-limit": (
        {"purchases": [focused("combat"), bought("covert")]},
        {"purchases": [focused("combat"), focused("covert")]},
        "2 points for fewer but better skills (focused), where the limit is 1.",
    ),
    "general-limit": (
        {"purchases": [general()]},
        {"purchases": [general(), general()]},
        "2 points for any skills (General), where the limit is 1.",
    ),
    "repeated-point:combat": (
        {"purchases": [bought("combat", 2)]},
        {"purchases": [bought("combat", 2, "repeated")]},
        "Combat repeats the 1-point purchase 2 times.",
    ),
    "group-twice:combat": (
        {"purchases": [bought("combat"), focused("covert")]},
        {"purchases": [bought("combat"), focused("combat")]},
        "Combat is bought 2 times, not once.",
    ),
    "slots-overfilled:combat:Good": (
        {"purchases": [bought("combat", 2, good="Sword, Bow")]},
        {"purchases": [bought("combat", 2, good="Sword, Bow, Axe")]},
        "Combat has 3 Good skills in 2 Good slots.",
    ),
    "slots-overfilled:general:Mediocre": (
        {"purchases": [general(fair="Sword")]},
        {"purchases": [general(mediocre="Sword")]},
        "General has 1 Mediocre skill in 0 Mediocre slots.",
    ),
    "skill-unlisted:harp": (
        {"purchases": [bought("performing", fair="Harp")]},
        {"purchases": [bought("combat", fair="Harp")]},
        "Harp is not listed in the Combat group.",
    ),
    "skill-unlisted:yodelling": (
        {"purchases": [general(fair="Harp")]},
        {"purchases": [general(fair="Yodelling")]},
        "Yodelling is not listed in any group.",
    ),
    "needs-blood:scrying": (
        {"purchases": [bought("deryni", 2, good="Meditation, Arcane Lore")]},
        {"purchases": [bought("deryni", 2, good="Meditation, Scrying")]},
        "Scrying needs Deryni blood.",
    ),
    "above-power:scrying": (
        {"blood": "full", "purchases": [bought("deryni", 2, good="Meditation", fair="Scrying, Rapport")]},
        {"purchases": [bought("deryni", 2, good="Scrying")]},
        "Scrying is Good, above Fair Power, without Deryni Formal Training.",
    ),
    "above-power:rapport": (
        {"blood": "half", "purchases": [general(fair="Rapport")], "gifts": held("Deryni Formal Training")},
        {"gifts": held("Healer")},
        "Rapport is Fair, above Mediocre Power, without Deryni Formal Training.",
    ),
    "trait-unlisted:Webbed Feet": (
        {"faults": held("Lame")},
        {"faults": held("Webbed Feet")},
        "The campaign does not list the Fault Webbed Feet.",
    ),
    "prerequisite:blocker": (
        {"blood": "trace", "gifts": held("Blocker", "Healer"), "faults": held("Lame")},
        {"blood": "human", "gifts": held("Blocker")},
        "Blocker needs Deryni blood and Healer.",
    ),
    "prerequisite:deryni-full-blood": (
        {"blood": "full", "gifts": held("Deryni Full Blood")},
        {"blood": "half"},
        "Deryni Full Blood needs Full blood.",
    ),
    "prerequisite:blocked-deryni": (
        {"blood": "trace", "faults": held("Blocked Deryni")},
        {"blood": "human"},
        "Blocked Deryni needs Deryni blood.",
    ),
    "trait-repeated:fault:illiterate": (
        {"gifts": held(Patron=4), "faults": held("Illiterate", "Lame", "Outlaw")},
        {"faults": held("Illiterate", "illiterate", "Illiterate")},
        "The Fault Illiterate is taken 3 times, not once.",
    ),
    "trait-repeated:gift:patron": (
        {"gifts": held(*["Additional Attribute Level"] * 2), "faults": held("Lame")},
        {"gifts": held("Patron", "Patron")},
        "The Gift Patron is taken 2 times, not once.",
    ),
    "power-changed": (
        {"blood": "full", "power": "Poor"},
        {"blood": "half"},
        "Power is Poor, where Half blood gives Mediocre.",
    ),
}
WRITTEN = {"age": 13, "family": "Millers", "strengths": "Quick", "weaknesses": "Rash", "story": "Ran away"}


def reminders(character):
    return [(each.step, each.text) for each in character.reminders()]


@pytest.mark.parametrize("key", BENDS)
def test_a_bent_rule_is_listed_alone_with_its_arithmetic(key):
    legal, change, text = BENDS[key]
    assert bent(deryni(**legal)) == {}
    assert bent(deryni(**legal | change)) == {key: text}


def test_two_focused_points_in_one_purchase_are_over_the_limit_too():
    assert list(bent(deryni(purchases=[focused("combat", 2)]))) == ["focused-limit"]


def test_raising_a_lesser_bloods_power_bends_a_rule_even_when_paid_for():
    assert list(bent(deryni("Poor", "Fair", blood="trace"))) == ["power-changed"]


@pytest.mark.parametrize(
    ("blood", "gifts", "missing"), [("human", ["Healer"], "Deryni blood"), ("half", [], "Healer")]
)
def test_only_the_missing_prerequisite_is_named(blood, gifts, missing):
    bob = deryni(blood=blood, gifts=held("Blocker", *gifts), faults=held("Lame"))
    assert list(bent(bob).values()) == [f"Blocker needs {missing}."]


def test_an_unlisted_gift_does_not_hide_the_trouble_after_it():
    bob = deryni(gifts=held("Luck", "Blocker"), faults=held("Lame"))
    assert list(bent(bob)) == ["trait-unlisted:Luck", "prerequisite:blocker"]


def test_a_players_reason_is_filed_under_the_rule_and_its_subject():
    bob = deryni(
        purchases=[general(fair="Whistling, Yodelling")], reasons={"skill-unlisted:yodelling": "Alps"}
    )
    assert [bob.reason_for(each) for each in bob.bent_rules()] == ["", "Alps"]


def test_an_npc_skips_the_budgets():
    bandit = replace(deryni("Superb"), npc=True)
    assert (bandit.bent_rules(), bandit.reminders()) == ([], [])


def test_what_is_blank_or_unspent_is_only_a_reminder():
    bob = replace(
        deryni("Poor", story=" ", family="Millers", purchases=[bought("combat", fair="Bow")]), name=""
    )
    assert bent(bob) == {}
    assert reminders(bob) == [
        ("background", "Still blank: name, age, strengths and interests, weaknesses, story."),
        ("skills", "Character Points: 4 left to spend."),
        ("gifts", "Gift levels: 1 left to spend."),
        ("attributes", "Attribute steps: 2 left to spend."),
        ("skills", "Combat has 3 empty slots."),
    ]


def test_overspending_is_no_reminder_and_does_not_hide_an_empty_slot():
    purchases = [focused("combat", 2, great="Sword, Bow, Axe", good="Lance")] * 2
    bob = deryni(**WRITTEN, purchases=purchases, gifts=held("Healer"))
    assert reminders(bob) == [
        *[("skills", "Combat has 1 empty slot.")] * 2,
        ("review", "No reason is given for 4 bent rules."),
    ]


@pytest.mark.parametrize(("reason", "reminded"), [("", True), (" \n", True), ("Raised by wolves", False)])
def test_a_blank_reason_is_a_reminder(reason, reminded):
    bob = deryni(gifts=held("Luck"), reasons={"trait-unlisted:Luck": reason})
    assert (("review", "No reason is given for 1 bent rule.") in reminders(bob)) == reminded


def test_a_human_cannot_hold_full_blood_under_any_name():
    gifts = tuple(replace(each, name=f"Our {each.name}") for each in RULES.gifts)
    bob = deryni(gifts=[{"name": "Deryni Full Blood", "id": "deryni-full-blood"}])
    assert list(bent(under(replace(RULES, gifts=gifts), bob)).values()) == [
        "Our Deryni Full Blood needs Full blood."
    ]


def test_a_fault_of_the_players_own_is_repeated_however_it_is_spelt():
    assert "trait-repeated:fault:webbed-feet" in bent(deryni(faults=held("Webbed Feet", "webbed-feet")))
    assert list(bent(deryni(gifts=held("Fame"), faults=held("Fame")))) == ["trait-unlisted:Fame"]


@pytest.mark.parametrize(("blood", "pool"), [("Half", 6), ("Trace", 4)])
def test_a_blood_that_the_campaign_drops_is_pointed_out_and_keeps_its_power(blood, pool):
    rules = remove_entry(RULES, "bloods", blood.lower())
    plain, moved = (under(rules, deryni(power=power, blood=blood)) for power in (None, "Good"))
    assert (plain.power_pool, moved.power_pool) == (pool, 10)
    assert ("blood", f"The campaign does not list {blood} blood.") in reminders(plain)


def test_a_human_needs_no_listing():
    assert "blood" not in dict(reminders(under(DeryniRules(), deryni())))
