"""One player with Deryni characters, from nothing to a file in another browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import reload
from tests.browser.user import User


def build_a_full_deryni(user):
    user.tap("New character")
    user.type("Name", "Maud")
    user.tap("Start from nothing")
    user.type("Age", 16)
    user.type("Story", "Raised in a convent.")
    user.follow("Next: Blood")
    user.choose("Full")
    user.sees("Mind Shields")
    user.follow("Next: Skills")
    user.buy(
        "Deryni",
        "2 points, many skills",
        Good=["Warding", "Scrying"],
        Fair=["Rapport", "Meditation", "Compulsion", "Handfire"],
    )
    user.buy("Religious", "1 point, many skills", Fair=["Chant", "Liturgy", "Scripture"])
    user.sees("it lists Meditation, which was picked through Deryni")
    user.tap("Choose a Mediocre skill")
    user.type("Search, or name a skill of your own", "Beekeeping")
    user.tap("Add “Beekeeping” as my own")
    user.sees("Character Points 1 left")
    user.follow("Next: Gifts and Faults")
    user.sees("Deryni Full Blood")
    user.tap("Add a Gift", "Deryni Formal Training")
    user.sees("1 too many")
    user.tap("Add a Fault", "Vow")
    user.follow("Next: Attributes")
    user.set_attribute("Power", 1)
    user.set_attribute("Strength", -1)
    user.follow("Next: Review")
    user.sees("Beekeeping is not listed in the Religious group.")
    user.type("Your reason", "The convent kept hives.")
    user.sees("Character Points: 1 left to spend.")
    user.follow("Sheet")
    user.sees("The convent kept hives.")
    user.follow("Play this character")
    user.sees("10 of 10 left")


def play_bob(user):
    """The rulebook's example."""
    user.home()
    user.tap("New character")
    user.type("Name", "Bob")
    user.tap("Start from nothing")
    user.follow("Attributes")
    user.set_attribute("Stamina", 1)
    user.follow("Play")
    user.tap("Stamina box 3")
    expect(user.find("Tired")).to_contain_text("−1 to all actions")
    user.tap("Spend 1 Stamina")
    expect(user.find("Weary")).to_contain_text("−3 to all actions")
    user.tap("Spend 1 Stamina", "Pass out")
    reload(user.page)
    user.has_marked(5)
    expect(user.find("Rest until awake")).to_contain_text("5 hours")


@pytest.mark.parametrize("build", ["site", "saved"])
def test_build_play_reload_export_and_import(device, tmp_path, build):
    user = User(device(build, long_visit=True), tmp_path)
    build_a_full_deryni(user)
    play_bob(user)
    files = []
    for name in ("Maud", "Bob"):
        user.home()
        user.follow(name, "Share")
        files.append(user.download("Download file"))

    fresh = User(device(build), tmp_path / "again")
    fresh.import_files(*files)
    fresh.sees("Imported Maud and Bob")
    for name, file in zip(("Maud", "Bob"), files, strict=True):
        fresh.home()
        fresh.follow(name, "Share")
        assert json.loads(fresh.download("Download file").read_bytes()) == json.loads(file.read_bytes())


def test_a_players_tap_budgets(device):
    user = User(device())
    with user.within_taps(2):
        user.tap("Lady Isaude Verrin", "Spend 1 Stamina")
    user.has_marked(1, 0)
    with user.within_taps(1):
        user.tap("Stamina box 3")
    expect(user.find("Weary")).to_contain_text("−3 to all actions")
    expect(user.page.locator("#announcer")).to_contain_text("now Weary")
    with user.within_taps(1):
        user.tap("Weary")
    user.sees("With 3 spent, 1 is left")
    user.sees("Effort: 2 Stamina, now Weary")
    user.tap("Close")

    reload(user.page)
    for name in ("Weary", "Spend 1 Stamina", "Sleep", "Undo"):
        expect(user.find(name)).to_be_in_viewport(ratio=1)
    with user.within_taps(1):
        user.tap("Undo")
    user.has_marked(1, 0)
    with user.within_taps(2):
        user.tap("Spend more…", "Magic 8")
    with user.within_taps(2):
        user.tap("Spend more…")
        expect(user.find("Magic 8")).to_contain_text("3 short")
        user.tap("Magic 3 2 Power 1 Stamina")
    user.has_marked(2, 10)
    with user.within_taps(2):
        user.tap("Rest…", "3 hours")
    user.has_marked(0, 9)
    with user.within_taps(2):
        user.tap("Spend more…", "Effort 2")
    with user.within_taps(2):
        user.tap("Mind Shields")
        user.sees("Counts as Fair Good Mind Shields, Tired −1")
        user.tap("−1")
    expect(user.news.get_by_role("img", name="Dice: −1")).to_be_visible()
    user.news.get_by_text("Mediocre", exact=True).click()
    user.sees("Good Mind Shields, Tired −1, dice −1 = Mediocre", user.news)
    user.tap("Stamina box 4")
    with user.within_taps(2):
        user.tap("Stay awake…", "Roll")
    user.news.get_by_role("img", name="Dice:").click()
    user.sees("needing Good", user.news)
    with user.within_taps(1):
        user.tap("Sleep")
    user.has_marked(0, 0)


def test_a_suggested_character_is_legal_and_modifiers_count_in_an_opposed_roll(device):
    user = User(device())
    user.tap("New character")
    user.type("Age", 52)
    user.select("Deryni blood", "Half")
    user.tap("Priest")
    user.follow("Build")
    user.sees("Character Points None left")
    user.follow("Review")
    user.sees("None: this character is within the rules.")
    user.follow("Play")
    user.tap("Add a modifier")
    user.type("Modifier", "Wound")
    user.type("Value", -2)
    user.field("Value").press("Enter")
    expect(user.find("Wound")).to_contain_text("−2 to all actions")
    user.tap("Raise Fudge Points", "Theology")
    user.tick("Someone rolls against it")
    user.select("Opponent's level", "Fair")
    user.select("Your two dice", "+2")
    user.select("Their two dice", "−1")
    user.tap("Roll")
    user.news.get_by_text("Wins by 2").click()
    user.sees("Good Theology, Wound −2, dice +2 = Good; against Fair, dice −1 = Mediocre", user.news)


def test_enter_does_the_obvious_thing_in_each_field(device):
    user = User(device())
    user.tap("Lady Isaude Verrin")
    for taps, label, text, news in (
        (["Pass time…"], "Hours", 2, "Waiting 2 hours"),
        (["Pass time…"], "Days", 3, "Passing 3 days"),
        (["Pass time…"], "Hour", 21, "Clock corrected from Day 4, 10:00"),
        (["Start a fight", "End the fight…"], "Minutes that it took", 5, "The fight ends: 1 Stamina"),
        (["Another skill…"], "Search", "law", "Roll Law"),
    ):
        user.tap(*taps)
        user.type(label, text)
        user.field(label).press("Enter")
        user.sees(news)
    user.tap("Close")
    expect(user.find("Day 4, 21:05")).to_be_visible()


def test_duplicate_rename_and_delete_with_undo(device):
    user = User(device())
    user.tap("Wat Fenner")
    user.home()
    user.tap("More for Wat Fenner", "Duplicate", "More for Wat Fenner 2")
    user.type("Name", "Hob")
    user.tap("Done", "More for Wat Fenner", "Delete")
    names = user.page.get_by_role("main").get_by_role("link", name="FUDGE Deryni")
    expect(names).to_contain_text(["Hob"])
    expect(names).to_have_count(1)
    user.tap("Undo")
    expect(names).to_contain_text(["Hob", "Wat Fenner"])


def test_on_the_narrowest_phone_the_pad_keeps_its_height_and_a_pin_stays_in_reach(device):
    user = User(device(size=(320, 640)))
    user.tap("Lady Isaude Verrin")
    height = user.page.locator("#pad").bounding_box()["height"]
    user.tap("Power point 10")
    expect(user.find("Spend 1 Power")).to_contain_text("from Stamina")
    assert user.page.locator("#pad").bounding_box()["height"] == height
    user.tap("Perception", "Pin to tracker", "Close")
    user.page.get_by_text("Gifts and Faults").click()
    user.page.get_by_text("Deryni Full Blood", exact=True).click()
    user.tap("Spend 1 Stamina")
    user.sees("Born of two Deryni parents")
    expect(user.find("Roll Perception")).to_be_in_viewport(ratio=1)
    with user.within_taps(2):
        user.tap("Roll Perception", "Roll")
    user.sees("Perception", user.news.locator(".result"))
