"""Foes at a GM's laptop: a typed line, a saved foe and a prepared encounter."""

from playwright.sync_api import expect

from tests.browser.user import User

LINE = "Name, or a whole line"


def test_a_line_makes_foes_and_an_encounter_joins_in_two_taps(device):
    gm = User(device(size=(1280, 800)))
    gm.tap("For the Game Master", "Make the campaign")
    gm.follow("Table")
    seats = gm.page.get_by_role("region", name="At the table").get_by_role("listitem")

    with gm.within_taps(1):
        gm.tap("New NPC")
        gm.type(LINE, "Bandit x3, Sword Fair, leather, sneaky")
        gm.sees("sneaky", inside=gm.view.get_by_role("region", name="Preview"))
        gm.page.go_back()
    with gm.within_taps(1):
        gm.tap("New NPC")
        for keys in ("Control+End", "Shift+Enter"):
            gm.field(LINE).press(keys)
        gm.page.keyboard.type("Bear\n")
    gm.sees("Added Bandit x3 and Bear. Not understood", inside=gm.news)
    expect(seats).to_have_count(2)

    gm.tap("Bandit 2", "Save as a foe", "Prepare an encounter")
    gm.type("Name", "Ford")
    gm.type("Who is in it", "Wolf")
    gm.tap("Wolf", "Bandit")
    expect(gm.field("Who is in it")).to_have_value("Wolf x2\nBandit")
    gm.tap("Save the encounter")
    with gm.within_taps(2):
        gm.tap("Bring in Ford")
    gm.sees("Bandit 4")
    expect(seats).to_have_count(4)
    gm.tap("Undo")
    expect(seats).to_have_count(2)
