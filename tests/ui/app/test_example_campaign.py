"""The example campaign: what it shows, and that it comes and goes without touching anyone's work."""

import subprocess
import sys
from pathlib import Path

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.character import Seat
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.support import Tab
from tests.ui.reading import screen

CAST = {"Sir Aldric Thorne", "Lady Isaude Verrin", "Wat Fenner", "Brother Osric"}
CAST |= {"Captain Sallow", "Long Hob", "Dunnock"}


@pytest.fixture
def tab():
    tab = Tab()
    tab.open_example_campaign()
    return tab


def titles(tab):
    return {each.title for each in tab.everything.values()}


def story(tab, **choice):
    tab.copy_chronicle(
        key=key_of(tab.named("The Drowned Bell")), choice={"chapters": "all", **choice}, with_secrets=True
    )
    return tab.device.given[-1]


def test_it_opens_on_a_fight_with_a_wound_and_the_knight_to_strike(tab):
    page = screen(tab)
    assert "This is an example" in page.text
    assert "Sir Aldric Thorne" in page.region("Actions").text
    assert page.button("Death Test").attributes["class"].endswith("primary")
    assert "Hurt" in page.region("Brother Osric").text
    assert titles(tab) == {"The Drowned Bell", *CAST}


def test_the_dice_bear_out_what_the_gm_wrote(tab):
    told = story(tab)
    for words in (
        "Chapter 1: The road to Ottermere",
        "March for 6 hours: the party",
        "Lean wolf: Very Hurt",
        "Truth-Reading succeeds",
        "Awarded 4 Experience Points",
        "Wat Fenner: Stealth from Fair to Good",
        "Sir Aldric Thorne: Failure",
    ):
        assert words in told


def test_only_the_spys_sheet_awaits_the_gm(tab):
    waiting = [
        (each.title, approval.paper)
        for each in tab.app.library.seated(tab.here, npcs=False)
        for approval in each.approvals()
        if approval.awaits_the_gm
    ]
    assert waiting == [("Brother Osric", "sheet")]


def test_its_encounter_is_understood(tab):
    assert tab.bring_in(encounter="0") == "The tithe barn: added Watchman x2 and Renegade adept"


def test_no_page_of_it_nags_or_fails(tab):
    key = tab.app.navigation.key
    for name in tab.view_of(address_of(key)).tabs:
        tab.go(address=address_of(key, name))
        banners = [
            each for each in screen(tab).all("p", "div") if "banner" in each.attributes.get("class", "")
        ]
        assert [each.buttons for each in banners] == [["Remove the example"]], name
    assert tab.app.store.info.changes == 1


def test_a_second_tap_or_tab_opens_the_same_one(tab):
    before, address = (tab.everything, story(tab)), tab.app.navigation.address
    for each in (tab, tab.beside(), tab.reloaded()):
        each.go(address="#/")
        each.open_example_campaign()
        assert (each.app.navigation.address, each.everything, story(each)) == (address, *before)


def test_one_undo_takes_it_all_back(tab):
    tab.go(address="#/")
    tab.undo()
    assert tab.everything == {}


def test_removing_it_is_one_step_to_undo(tab):
    tab.add_line(text="A line of my own.")
    tab.add_npc(name="Miller")
    tab.unseat(character=key_of(tab.named("Wat Fenner")))
    before = titles(tab), story(tab)
    screen(tab).tap("Remove the example")
    assert ([each.title for each in tab.everything.values()], tab.app.navigation.address) == (
        ["Miller"],
        "#/",
    )
    assert tab.app.notice.text == "Removed the example. Kept Miller"
    tab.undo()
    assert (titles(tab), story(tab)) == before


def test_what_was_done_in_it_can_be_restored_until_recently_deleted_is_emptied(tab):
    tab.add_line(text="A line of my own.")
    tab.write(key_of(tab.named("Wat Fenner")), "kit.notes", "Mine")
    tab.remove_example_campaign()
    tab.restore(entries=[each.key for each in deleted.entries(tab.app.store.texts)])
    assert ("A line of my own." in story(tab), tab.named("Wat Fenner").kit.notes) == (True, "Mine")
    tab.show(dialog="manage", args={"key": key_of(tab.named("The Drowned Bell"))})
    screen(tab).tap("Remove the example")
    tab.empty_deleted()
    assert tab.app.library.keys("campaign:", "character:", "chronicle:", "rules:") == []


def test_after_removing_it_opens_afresh(tab):
    first = story(tab)
    tab.add_line(text="A line of my own.")
    tab.remove_example_campaign()
    tab.open_example_campaign()
    assert story(tab) == first


def test_the_users_own_characters_stay_and_are_unseated(tab):
    example = tab.app.navigation.key
    tab.create(rules=example, name="Made here")
    tab.seat(key=example, character=tab.example("knight"))
    tab.create_campaign(game="deryni", name="Mine")
    tab.add_npc(name="Visitor")
    tab.seat(key=example, character=key_of(tab.named("Visitor")))
    tab.seat(character=key_of(tab.named("Long Hob")))
    tab.remove_example_campaign(key=example)
    guests = {"Made here", "Sir Aldric Thorne 2", "Visitor"}
    assert titles(tab) == {"Mine", "Long Hob", *guests}
    assert all(tab.named(name).seat == Seat() for name in guests)


def test_no_other_campaign_can_be_removed_that_way():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Mine")
    assert tab.attempt("remove_example_campaign").text == "Mine is not the example."


def test_a_new_character_does_not_land_in_it_unasked(tab):
    tab.go(address="#/")
    screen(tab).tap("New character").fill(name="Maud").enter()
    assert (tab.named("Maud").seat, tab.named("Maud").rules.campaign) == (Seat(), "")


@pytest.mark.slow
def test_the_start_loads_none_of_its_story():
    start = "import sys, tests.support, secondwind.warm_up as w; w.warm_up()"
    code = f"{start}; sys.exit('secondwind.app.example' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])
