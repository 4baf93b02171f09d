"""Rolls, skills and the Turn's business, as the VERS screens offer them."""

import pytest

from tests.playing import after, do, log
from tests.support import Tab, vers
from tests.ui.games.vers.test_vers_screens import WARD, emptied, table_of
from tests.ui.reading import opened, screen

SKILLS = [
    {"name": "Sword", "rank": 1, "attribute": "agility"},
    {"name": "Lore", "rank": 3, "attribute": "logic"},
]
LUNGE = {"name": "Lunge", "size": "complex", "attribute": "strength", "skill": "sword"}


def duellist(**more):
    return vers(agility=2, strength=1, skills=SKILLS, abilities=[LUNGE], **more)


def test_the_dialog_gives_the_sum_the_odds_and_what_each_total_would_do():
    tab = Tab()
    dialog = opened(tab, duellist(play={"conditions": {"wounded": 1}})).tap("Roll Sword")
    assert "Needs 12 or less base 10, Agility +2, Sword +1, Wounded −1" in dialog.text
    assert "Roll 74.1% to succeed" in dialog.buttons
    assert dialog.button("12 ").name == "12 succeeds by 0 11.6%"
    dialog.tap("14 fails by 2")
    assert (tab.app.notice.news.roll.headline(), tab.app.navigation.dialog) == ("Failure by 2", "")


@pytest.mark.parametrize(
    ("form", "working"),
    [
        ({}, "against 10"),
        ({"skill": "lore", "modifier": "-2"}, "(base 10, Logic 0, Lore +3, modifier −2)"),
        ({"paying": "saved:lunge"}, "(base 10, Strength +1, Sword +1)"),
        ({"paying": "saved:lunge", "skill": "lore"}, "(base 10, Logic 0, Lore +3)"),
        ({"paying": "energy:simple", "attribute": "agility"}, "(base 10, Agility +2)"),
        ({"paying": "fatigue:simple"}, "against 10"),
    ],
)
def test_what_the_form_foretells_is_what_is_rolled(form, working):
    tab = Tab()
    dialog = opened(tab, duellist()).tap("Roll…").fill(**form)
    button = dialog.button("9 succeeds")
    tab.press(button.attributes["data-do"], form)
    ann = tab.named("Ann")
    assert log(ann)[0].endswith(working)
    assert tab.app.notice.news.roll.headline() == f"Success by {button.name.split()[3]}"
    assert ann.play.acted == ("paying" in form)


def test_a_saved_ability_pays_and_rolls_in_one_tap_and_one_undo_takes_back_both():
    tab = Tab()
    opened(tab, duellist()).tap("Lunge 3 Fatigue and rolls")
    assert tab.app.notice.news.roll.headline()
    assert (len(log(tab.named("Ann"))), tab.named("Ann").pool("fatigue").available) == (2, 9)
    tab.undo()
    assert tab.named("Ann").play == duellist().play


def test_real_dice_are_kept_through_a_push_which_does_not_count_against_them():
    tab = Tab()
    dialog = opened(tab, emptied(duellist())).tap("Roll Lunge 12 or less")
    assert "Lunge takes 3 Fatigue, with only 0 to spend." in dialog.text
    stuck = dialog.tap("12 succeeds by 0")
    assert "Your 12 is kept, against 12." in stuck.text
    stuck.tap("Push for 3")
    assert (tab.app.notice.news.roll.headline(), tab.named("Ann").status) == ("Bare success", "Impaired −2")


def test_a_roll_from_a_row_is_for_that_row_and_private():
    tab = table_of(duellist(), duellist(id="bo"))
    screen(tab).tap("More for Bo").tap("Roll Agility").tap("7 succeeds")
    assert tab.app.notice.text.startswith("Bo: Success by 5")
    assert [[each.private for each in tab.named(name).play.log] for name in ("Ann", "Bo")] == [[], [True]]


def test_a_group_sees_each_ones_chance_and_each_rolls():
    tab = table_of(duellist(), vers(id="bo"))
    dialog = screen(tab).tap("Roll…").fill(skill="sword")
    assert [each.text.rpartition(" or less, ")[2] for each in dialog.all("li")] == ["83.8%", "25.9%"]
    dialog.enter()
    assert [len(log(tab.named(name))) for name in ("Ann", "Bo")] == [1, 1]


def test_a_groups_action_is_rolled_with_what_they_all_have():
    tab = table_of(duellist(), vers(id="bo"))
    dialog = screen(tab).tap("An action")
    assert "Skill to roll" not in dialog.text
    tab.press(dialog.all("form")[0].attributes["data-do"], {"ability": {"attribute": "agility"}})
    assert [log(tab.named(name))[0].partition(" against ")[2] for name in ("Ann", "Bo")] == [
        "12 (base 10, Agility +2)",
        "10 (base 10, Agility 0)",
    ]


def test_with_nobody_ticked_there_is_nothing_to_roll():
    dialog = screen(table_of(vers())).tap("Nobody").tap("Roll…")
    assert "Tick who rolls first." in dialog.text
    assert dialog.buttons == ["Close"]


def test_the_table_shows_who_has_yet_to_act_and_what_each_sustains():
    mage = vers(id="bo", abilities=[WARD])
    tab = table_of(vers(), after(mage, do.act(mage.build.abilities[0])))
    page = screen(tab)
    assert "1 yet to act" in page.text
    assert [page.region(name).all("i")[0].name for name in ("Ann", "Bo")] == [
        "Yet to act",
        "Done for this Turn",
    ]
    assert "Sustains Ward" in page.region("Bo").region("Energy").text
    assert "Ticked: Yet to act" in page.tap("Yet to act").text
    assert "2 yet to act" in screen(tab).tap("End Turn").text


def test_attributes_stay_out_of_the_way_until_one_is_entered():
    for character, ranked in ((vers(), False), (vers(logic=1), True)):
        assert ("Roll Logic" in opened(Tab(), character, "sheet").text) == ranked
        assert ("Attributes" in opened(Tab(), character, "build/character").text) == ranked


@pytest.mark.parametrize(("typed", "name"), [("", "Scout"), (" ", "Scout"), ("Wren", "Wren")])
def test_a_suggested_character_opens_on_its_sheet(typed, name):
    tab = Tab()
    sheet = screen(tab).tap("New character").fill(rules="vers", name=typed).tap("Scout")
    assert tab.here.name == name
    assert "Roll Ranged Combat Agility 2" in sheet.buttons
