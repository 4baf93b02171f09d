"""A campaign's start and one evening of play, with real files passed between a GM and a player."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import new_tab
from tests.browser.user import User

LAPTOP = (1280, 800)
PARTY = ("Knight", "Adept", "Priest", "Page")
SECRET = "The guide will betray them."


def make_campaign(gm):
    gm.tap("For the Game Master")
    gm.type("Campaign name", "The Marches")
    gm.tap("Make the campaign")
    gm.set_up("Rules")
    gm.choose("Never lost")
    gm.set_up("Lists")
    gm.tap("New skill group")
    gm.type("Name", "Seafaring")
    gm.type("Skills", "Sailing, Knots, Piloting")
    gm.tap("Save")
    gm.follow("Fatigue scores")
    gm.tap("Paste a list")
    gm.type("The list", "Wading: 3\nMind blast (magic): 3")
    gm.sees("Mind blast", gm.view.get_by_role("region", name="Preview"))
    gm.tap("Use this list")
    gm.follow("Table")
    gm.type("GM's notes on the campaign", SECRET)
    gm.set_up("Rules")
    file = gm.download("Download the players' file")
    assert SECRET not in file.read_text("utf-8")
    return file


def build(player, name, age, blood, points, **attributes):
    player.home()
    player.tap("New character")
    player.type("Name", name)
    player.tap("Start from nothing")
    player.type("Age", age)
    player.sees(f"Character Points {points} left")
    player.follow("Blood")
    player.choose(blood)
    player.follow("Attributes")
    for attribute, steps in attributes.items():
        player.set_attribute(attribute, steps)
    player.follow("Skills")
    if name == "Knight":
        player.buy("Combat", "2 points, fewer but better", Great=["Sword"])
        player.buy("Seafaring", "1 point, many skills", Fair=["Knots"])
    player.follow("Review")
    if name == "Knight":
        player.type("Your reason", "A tourney champion.")
    player.tap("Submit the background", "Submit the sheet")
    return player.download("Download the file for the GM")


def approve(gm, player):
    cards = gm.page.get_by_role("main").get_by_role("region")
    expect(cards).to_have_count(4)
    expect(cards.first).to_contain_text(
        "2 points for fewer but better skills (focused), where the limit is 1. A tourney champion."
    )
    gm.tap("Approve both", inside=cards.first)
    expect(cards.first.get_by_text("Approved")).to_have_count(2)
    page = gm.page.get_by_role("region", name="Page")
    gm.tap("Ask for changes", inside=page.get_by_role("group", name="Sheet"))
    gm.type("What should change?", "A page would be quicker.")
    gm.tap("Ask for changes")
    verdict = gm.download("Download for the player", page)

    player.home()
    player.import_files(verdict)
    player.tap("Update")
    player.sees("A page would be quicker.")
    player.follow("Attributes")
    player.set_attribute("Agility", 1)
    player.follow("Review")
    player.tap("Submit the sheet")
    gm.import_files(player.download("Download the file for the GM"))
    expect(gm.page.get_by_role("row", name="Agility").get_by_role("cell")).to_have_text(["Fair", "Good"])
    gm.tap("Update")
    expect(cards).to_have_count(4)
    expect(page).to_contain_text("Changed since your verdict: Attributes: Agility Fair to Good")


def seat(gm, name):
    return gm.page.get_by_role("listitem", name=name, exact=True)


def check(gm, time, *cells):
    """A cell is (Stamina marked, condition, Power marked or None, long-term notes so far)."""
    expect(gm.find(time)).to_be_visible()
    for name, (stamina, condition, power, _) in zip(PARTY, cells, strict=True):
        gm.has_marked(stamina, inside=seat(gm, name))
        expect(gm.find(condition, inside=seat(gm, name))).to_be_visible()
        if power is not None:
            pool = {"Adept": 10, "Priest": 6}[name]
            expect(gm.find("Spend…", inside=seat(gm, name))).to_contain_text(
                f"Power {pool - power} of {pool}"
            )
    gm.follow("Long-term fatigue")
    for name, cell in zip(PARTY, cells, strict=True):
        expect(gm.page.get_by_role("region", name=name).get_by_role("listitem")).to_have_count(cell[3])
    gm.follow("Table")


def log_says(gm, name, text):
    gm.tap(f"More for {name}", "Log…")
    gm.sees(text)
    gm.tap("Close")


def play_the_evening(gm):
    with gm.within_taps(4):
        gm.tap("March…")
        gm.type("Hours", 7)
        expect(gm.view.get_by_role("region", name="Forecast")).to_contain_text(
            "Weary at 11:00, Exhausted at 14:00"
        )
        gm.tap("Go")
    with gm.within_taps(1):
        gm.tap("Undo")
    check(gm, "Day 1, 08:00", (0, "Fit", None, 0), (0, "Fit", 0, 0), (0, "Fit", 0, 0), (0, "Fit", None, 0))
    gm.tap("Redo")
    with gm.within_taps(2):
        gm.tap("Exhausted", "+1")
    check(
        gm,
        "Day 1, 15:00",
        (2, "Fit", None, 0),
        (2, "Weary", 0, 1),
        (2, "Tired", 0, 0),
        (1, "Passed out", None, 1),
    )
    log_says(gm, "Page", "Day 1, 14:00 Noted under Long-term fatigue")

    with gm.within_taps(3):
        gm.tap("Rest…", "1½ hours")
    check(gm, "Day 1, 16:30", (1, "Fit", None, 0), (1, "Tired", 0, 1), (1, "Fit", 0, 0), (0, "Fit", None, 1))
    log_says(gm, "Page", "Day 1, 16:00 Out for 1 hour: 1 Stamina restored, awake again")

    gm.tap("Start a fight")
    with gm.within_taps(2):
        gm.tap("Spend…", "Mind blast", inside=seat(gm, "Adept"))
    for name, marked, condition in zip(PARTY, (1, 1, 1, 0), ("Fit", "Tired −1", "Fit", "Fit"), strict=True):
        expect(gm.find(f"Stamina, {marked} of", "img", seat(gm, name))).to_be_visible()
        expect(gm.find(condition, inside=seat(gm, name))).to_be_visible()
    expect(gm.find("Spend…", inside=seat(gm, "Adept"))).to_contain_text("Power 10")
    with gm.within_taps(3):
        gm.tap("End the fight…")
        gm.type("Minutes that it took", 30)
        gm.type("Own cost for Knight", 2)
        gm.tap("End with a cost of 1")
    check(
        gm,
        "Day 1, 17:00",
        (3, "Tired", None, 1),
        (2, "Weary", 3, 1),
        (2, "Tired", 0, 0),
        (1, "Weary", None, 1),
    )

    gm.tap("Rest…", "2 hours")
    check(gm, "Day 1, 19:00", (1, "Fit", None, 1), (0, "Fit", 3, 1), (0, "Fit", 0, 0), (0, "Fit", None, 1))

    gm.tick("Select Knight")
    gm.tick("Select Page")
    gm.tap("March…")
    gm.select("Activity", "Ritual: 8 per hour, magic")
    gm.type("Hours", 1)
    gm.tap("Go")
    check(
        gm, "Day 1, 20:00", (1, "Fit", None, 1), (1, "Tired", 10, 1), (2, "Tired", 6, 1), (0, "Fit", None, 1)
    )

    gm.tap("Party", "Pass time…")
    gm.type("Hours", 2)
    gm.tap("Wait")
    with gm.within_taps(1):
        gm.tap("Sleep")
    check(gm, "Day 2, 06:00", (0, "Fit", None, 1), (0, "Fit", 0, 1), (0, "Fit", 0, 1), (0, "Fit", None, 1))

    gm.tap("Pass time…")
    gm.type("Days", 2)
    gm.tap("Pass days")
    with gm.within_taps(2):
        gm.tap("Spend…", "Wading", inside=seat(gm, "Knight"))
    with gm.within_taps(1):
        gm.tap("Stamina box 2", inside=seat(gm, "Priest"))
    with gm.within_taps(2):
        gm.tap("Spend…", "Magic 6 6 Power", inside=seat(gm, "Adept"))


@pytest.mark.parametrize("build_name", ["site", "saved"])
def test_a_campaign_start_and_an_evening(device, tmp_path, build_name):
    gm, player = (
        User(device(build_name, size=LAPTOP, fake_clock=True, long_visit=True), tmp_path / "gm"),
        User(device(build_name, long_visit=True), tmp_path / "player"),
    )
    player.import_files(make_campaign(gm))
    player.sees("Your GM's campaign")
    files = [
        build(player, "Knight", 30, "Human", 6, Stamina=1, Perception=-1),
        build(player, "Adept", 24, "Full", 5, Stamina=-1, Power=1),
        build(player, "Priest", 52, "Half", 8),
        build(player, "Page", 13, "Human", 3, Stamina=-2),
    ]
    assert json.loads(files[0].read_bytes())["rules"]["options"]["defaults"] == "lenient"
    gm.set_up("Approvals")
    gm.import_files(*files)
    approve(gm, player)

    gm.follow("Table")
    for name in ("Guide", "Bandit"):
        with gm.within_taps(3):
            gm.tap("New NPC")
            gm.type("Name, or a whole line", name)
            gm.choose("Good")
            gm.tap("Add the NPC")
    for _ in range(2):
        with gm.within_taps(1):
            gm.tap("Another Bandit")
    play_the_evening(gm)

    # Three weeks later, in a new tab.
    gm.page.clock.fast_forward(21 * 24 * 3600 * 1000)
    old, gm.page = gm.page, new_tab(gm.page)
    old.close()
    check(
        gm, "Day 4, 06:00", (3, "Tired", None, 2), (0, "Fit", 6, 2), (2, "Tired", 0, 1), (0, "Fit", None, 1)
    )
    gm.tap("Another Bandit", "Another Bandit")
    expect(seat(gm, "Bandit ×5").get_by_role("button", name=re.compile(r"^Bandit \d$"))).to_have_count(5)
    seats = gm.page.get_by_role("region", name="At the table").get_by_role("listitem")
    expect(seats).to_have_count(6)
    assert seats.last.bounding_box()["y"] + seats.last.bounding_box()["height"] <= gm.news.bounding_box()["y"]
    assert gm.page.evaluate("scrollY") == 0

    gm.follow("Long-term fatigue")
    expect(gm.page.get_by_role("button", name="Dismiss")).to_have_count(2)
    gm.tap("Dismiss", inside=gm.page.get_by_role("region", name="Adept"))
    gm.tap("Give an effect")
    gm.type("Effect", "A cough that will not go")
    gm.tap("Record the effect")
    expect(gm.page.get_by_role("region", name="Knight")).to_contain_text("Effect: A cough that will not go")


def test_a_sentry_a_saved_group_and_an_update_of_the_rules(device):
    gm = User(device(size=LAPTOP))
    gm.tap("Lady Isaude Verrin", "Spend more…", "Magic 4", "Spend 1 Stamina")
    gm.home()
    gm.tap("For the Game Master", "Make the campaign")
    gm.set_up("Rules")
    gm.choose("One in each pool")
    gm.follow("Table")
    gm.tap("Add a character", "Lady Isaude Verrin", "See the new rules")
    gm.sees("An hour of rest One point in all to One in each pool")
    gm.tap("Use these rules", "New NPC")
    gm.type("Name, or a whole line", "Sentry")
    gm.tap("Add the NPC", "Groups…")
    gm.type("Group name", "Sleepers")
    gm.tap("Save the group", "Everyone", "Sleepers", "Rest…")
    gm.view.get_by_text("Meanwhile").click()
    gm.select("Sentry", "Keeping watch: 1 per 4 hours")
    gm.tap("A night's sleep")
    gm.has_marked(0, inside=seat(gm, "Lady Isaude Verrin"))
    gm.has_marked(2, inside=seat(gm, "Sentry"))
    gm.tap("More for Sentry", "Put away")
    expect(seat(gm, "Sentry")).to_have_count(0)
    gm.tap("Bring back Sentry")
    gm.has_marked(2, inside=seat(gm, "Sentry"))
