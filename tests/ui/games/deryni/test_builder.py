"""The builder's screens: what they name, what Enter takes, and what another tab cannot confuse."""

import json
from dataclasses import replace

import pytest

from secondwind.games.deryni.content import DeryniSkill, DeryniTrait
from secondwind.ui.fudge.building import buying
from tests.games.deryni.building import RULES, bought, general, held, under
from tests.support import Tab, deryni, vers
from tests.ui.reading import opened, screen

THREE = [bought("combat", 2, good="Sword, Lance"), bought("covert", fair="Lying"), bought("craft")]


def picks(tab):
    return {each.group: [pick.name for pick in each.picks] for each in tab.here.build.purchases}


def purchases(tab):
    return [(each.group, each.points, each.method) for each in tab.here.build.purchases]


def another_tab_removes(tab, *path):
    other = tab.beside()
    other.remove(key=tab.app.navigation.key, path=["build", *path], label="")


class TestNewlyBentRules:
    def test_a_change_of_blood_names_every_one_and_its_step_lists_them(self):
        tab = Tab()
        bob = deryni(
            blood="half", purchases=[bought("deryni", mediocre="Scrying")], faults=held("Blocked Deryni")
        )
        opened(tab, bob, "build/blood")
        texts = ["Scrying needs Deryni blood.", "Blocked Deryni needs Deryni blood."]
        notice = tab.set_field(path=["build", "blood"], label="Blood", value="human")
        assert f"{notice}." == f"Changed “Blood”. 2 bent rules: {' '.join(texts)}"
        assert all(text in screen(tab).all("main")[0].text for text in texts)

    def test_a_typed_age_names_only_what_it_bends_anew(self):
        tab = Tab()
        opened(tab, deryni(purchases=THREE, gifts=held("Luck")), "build")
        age = {"path": ["build", "age"], "label": "Age", "field": "age"}
        assert tab.set_field(**age, value="3").endswith(
            "“Age”. Bent rule: Character Points: 4 spent with 3 to spend, 1 too many"
        )
        assert "Bent" not in tab.set_field(**age, value="30") + screen(tab).all("footer")[0].text

    def test_so_do_a_removal_an_addition_and_other_rules(self):
        tab = Tab()
        page = opened(tab, deryni(gifts=held(Patron=2), faults=held("Lame")), "build/gifts")
        assert "Removed Lame. Bent rule: Gift levels: 2 spent" in page.tap("Remove Lame").text
        assert "taken 2 times" in tab.add(path=["build", "gifts"], value={"name": "Patron"}, label="")
        opened(tab, under(replace(RULES, gifts=(DeryniTrait("Luck"),)), deryni(gifts=held("Luck"))))
        assert "does not list the Gift Luck" in tab.adopt_rules(keys=["character:bob"], rules="deryni")


class TestChangingAPurchase:
    @pytest.mark.parametrize(
        ("old", "group"),
        [
            (bought("covert", 3), "covert"),
            (bought("Covert", 5, "repeated"), "covert"),
            (bought("gone"), "gone"),
        ],
    )
    def test_it_shows_and_keeps_the_size_and_the_group(self, old, group):
        tab = Tab()
        dialog = opened(tab, deryni(purchases=[old]), "build/skills").tap(f"{old['points']} point")
        assert dialog.fields()["group"] == group
        assert buying.bought(old["method"], old["points"]) in dialog.all("h2")[0].text
        dialog.fill(group="craft").enter().tap(f"{old['points']} point").fill(group="combat").tap("Keep")
        assert purchases(tab) == [("combat", old["points"], old["method"])]

    def test_a_general_point_is_not_moved_to_a_group_that_nobody_chose(self):
        tab = Tab()
        dialog = opened(tab, deryni(purchases=[general()]), "build/skills").tap("1 point")
        assert [each.name[:19] for each in dialog.all("button") if "aria-current" in each.attributes] == [
            "1 point, any skills"
        ]
        assert "Choose a skill group first." in dialog.tap("2 points, many skills").text

    def test_enter_buys_repeated_points_only_after_a_number_of_times_is_typed(self):
        tab = Tab()
        dialog = opened(tab, deryni(), "build/skills").tap("Spend points").fill(group="craft").enter()
        assert (purchases(tab), "Choose how many points" in dialog.text) == ([], True)
        dialog.fill(points="3").enter()
        assert purchases(tab) == [("craft", 3, "repeated")]


class TestAfterAnotherTabRemovesAnEntry:
    def test_a_skill_dialog_stays_with_its_group(self):
        tab = Tab()
        dialog = opened(tab, deryni(purchases=THREE), "build/skills").region("Covert").tap("Lying")
        another_tab_removes(tab, "purchases", 0)
        tab.catch_up(keep_dialog=True)
        assert "Covert" in screen(tab).all("h2")[0].text
        dialog.tap("Stealth")
        assert picks(tab) == {"covert": ["Stealth"], "craft": []}

    @pytest.mark.parametrize(
        ("opener", "button", "removed"),
        [
            ("Sword", "Axe", ("purchases", 0)),
            ("Sword", "Axe", ("purchases", 0, "picks", 0)),
            ("Sword", "Empty this slot", ("purchases", 0, "picks", 0)),
            ("2 points", "3 points, many skills", ("purchases", 0)),
        ],
    )
    def test_a_dialog_about_what_is_gone_says_so_and_changes_nothing(self, opener, button, removed):
        tab = Tab()
        dialog = opened(tab, deryni(purchases=THREE), "build/skills").tap(opener)
        another_tab_removes(tab, *removed)
        before = tab.everything
        assert "removed in another tab" in dialog.tap(button).text
        assert tab.everything == before

    def test_a_bin_and_a_stepper_find_their_own_gift(self):
        tab = Tab()
        page = opened(tab, deryni(gifts=held("Healer", "Patron", "Keen Eyes", "Wealth")), "build/gifts")
        another_tab_removes(tab, "gifts", 0)
        for name in ("Remove Healer", "Raise levels of Patron", "Remove Keen Eyes"):
            page.tap(name)
        assert [(each.name, each.levels) for each in tab.here.build.gifts] == [("Patron", 2), ("Wealth", 1)]

    def test_a_twin_is_not_removed_in_place_of_the_other(self):
        tab = Tab()
        page = opened(tab, deryni(faults=held("Lame", "Lame")), "build/gifts")
        another_tab_removes(tab, "faults", 0)
        assert "no longer there" in page.tap("Remove Lame").text
        assert len(tab.here.build.faults) == 1

    def test_typing_goes_on_in_the_same_ability(self):
        tab = Tab()
        page = opened(tab, vers(abilities=[{}, {}, {}]), "build/abilities")
        field = page.region("Ability 2").all("input")[0].attributes
        another_tab_removes(tab, "abilities", 0)
        for text in ("W", "Wa"):
            tab.set_field(**json.loads(field["data-set"]), value=text)
        assert [each.name for each in tab.here.build.abilities] == ["Wa", ""]
        assert screen(tab).region("Ability 1").all("input")[0].attributes["id"] == field["id"]


ACCENTED = replace(
    RULES,
    skills=(*RULES.skills, DeryniSkill("Épée"), DeryniSkill("Pâte"), DeryniSkill("Pâté")),
    gifts=(*RULES.gifts, DeryniTrait("Élan"), DeryniTrait("Patron Saint")),
)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("Law", ["Law"]),
        (" canon ", ["Canon Law"]),
        ("la", []),
        ("epee", ["Épée"]),
        ("pâté", ["Pâté"]),
        ("pate", []),
        ("Yodelling", ["Yodelling"]),
        ("", []),
    ],
)
def test_enter_takes_the_exact_skill_or_the_only_one(typed, taken):
    tab = Tab()
    bob = under(ACCENTED, deryni(purchases=[bought("religious")]))
    opened(tab, bob, "build/skills").tap("Choose a Fair skill").fill(search=typed).enter()
    assert (picks(tab), bool(tab.app.navigation.dialog)) == ({"religious": taken}, not taken)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("warhorse", ["Fine Warhorse"]),
        ("patron", ["Patron"]),
        ("ELAN", ["Élan"]),
        ("deryni", []),
        ("Webbed Feet", ["Webbed Feet"]),
    ],
)
def test_enter_takes_the_exact_gift_or_the_only_one(typed, taken):
    tab = Tab()
    opened(tab, under(ACCENTED, deryni()), "build/gifts").tap("Add a Gift").fill(search=typed).enter()
    assert [each.name for each in tab.here.build.gifts] == taken


def test_a_gift_of_ones_own_is_a_tap_away_beside_a_match():
    tab = Tab()
    opened(tab, deryni(), "build/gifts").tap("Add a Gift").fill(search="Warhorse").tap("Add “Warhorse”")
    assert [each.name for each in tab.here.build.gifts] == ["Warhorse"]


def test_a_fault_that_would_bend_a_rule_says_so_before_it_is_taken():
    dialog = opened(Tab(), deryni(faults=held("Lame")), "build/gifts").tap("Add a Fault")
    assert [name.rpartition(". ")[2] for name in dialog.buttons if "bends a rule" in name] == [
        "needs Deryni blood: bends a rule",
        "taken already: bends a rule",
    ]


def test_a_blank_reason_is_pointed_out_beside_submit_and_blocks_nothing():
    tab, reminder = Tab(), "No reason is given for 1 bent rule."
    page = opened(tab, deryni(gifts=held("Luck")), "share")
    assert reminder in page.region("Sheet").text
    assert reminder in page.tap("Submit the sheet").region("Sheet").text
    assert tab.here.review.sheet.status == "submitted"


def test_changes_since_a_verdict_are_told_truly():
    tab, story = Tab(), "Born at sea. " * 20
    opened(tab, deryni(gifts=held(Patron=2), story=story), "build/review")
    tab.give_verdict(character="character:bob", papers=["background", "sheet"], status="approved")
    tab.set_field(path=["build", "gifts", 0, "levels"], label="", value=1)
    tab.set_field(path=["build", "story"], label="", value=story + "Drowned.")
    assert [each.text for each in screen(tab).region("Sheet").all("li")] == [
        "Gifts: Patron (2 levels) to (1 level)"
    ]
    assert "now reads …Born at sea. Born at sea. Drowned." in screen(tab).region("Background").text
    opening_only = replace(tab.here.review.background, sentences={})
    bob = replace(tab.here, review=tab.here.review.with_verdict("background", opening_only))
    assert (
        "changed somewhere after Born at sea." in opened(tab, bob, "build/review").region("Background").text
    )
