import json
import re
from io import BytesIO
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.harness import reload
from tests.browser.user import User

CASES = json.loads((Path(__file__).parents[1] / "cases/vers.json").read_bytes())["cases"]


def taps_for(step):
    match step["do"]:
        case "act":
            action = (
                step.get("sustain") or f"{step['size'].title()} {1 if step['size'] == 'simple' else 3} Energy"
            )
            return [action, f"Push for {step['push']}"] if "push" in step else [action]
        case "release":
            return [f"Release {step['name']}"]
        case "suffer":
            return [f"Add {step['condition'].title()}"]
    return [{"end_turn": "End Turn", "breather": "Breather"}[step["do"]]]


def energy(user, inside=None):
    return (inside or user.page).get_by_role("group", name="Energy")


def test_a_mages_whole_fight_on_a_small_phone(device):
    (fight,) = (case for case in CASES if case["name"] == "A mage's whole fight")
    user = User(device(size=(320, 640)))
    user.tap("Teodric Vane")
    for number, step in enumerate(fight["steps"]):
        names = taps_for(step)
        if step["do"] != "suffer":
            expect(user.find(names[0])).to_be_in_viewport(ratio=1)
            assert user.find(names[0]).bounding_box()["y"] > 640 / 2
        with user.within_taps(2 if "push" in step else 1):
            user.tap(*names)
        if number == 4:
            reload(user.page)
        expected = step.get("expect", {})
        if "energy" in expected:
            expect(energy(user)).to_contain_text(f"Energy {expected['energy']} of")
        if "energy_size" in expected:
            expect(energy(user)).to_contain_text(f" of {expected['energy_size']} ")
    expect(energy(user)).to_contain_text("3 reserved 8 lost to Focus")
    user.sees("Turn 8", user.page.get_by_role("banner"))
    user.tap("Undo")
    user.sees("Turn 7", user.page.get_by_role("banner"))


def test_warnings_mend_in_a_tap_and_no_button_is_dead(device):
    user = User(device())
    user.tap("New character")
    user.choose("VERS")
    user.type("Stamina", 0)
    user.type("Resolve", 0)
    user.tap("Track only Fatigue and Energy", "Give every pool at least 4")
    user.follow("Build")
    user.sees("Fatigue 4")
    user.type("Stamina", 2)
    user.type("Resolve", 1)
    user.sees("Energy 6 1 back on even Turns")
    user.sees("never fits the Turn limit")
    user.follow("Abilities")
    user.tap("Add an ability")
    user.type("Ability name", "Storm")
    user.select("Size", "Complex: costs 3")
    user.select("Tiring or Trivial", "Tiring: costs double")
    user.tick("Lasts until released")
    user.follow("Play")
    with user.within_taps(2):
        user.tap("Storm", "The GM allows it")
    user.sees("past the Turn limit with the GM's leave", user.news)
    user.tap("End Turn", "Add Flustered", "Simple 1 Energy")
    user.sees("6 Energy is reserved, and the pool holds only 4.")
    user.tap("Release Storm")
    expect(user.find("Push for 2")).to_contain_text("become Flustered (−1)")
    user.tap("Push for 2")
    expect(energy(user)).to_contain_text("1 pushed")


def test_the_gm_ends_a_turn_for_everyone_in_one_tap(device):
    gm = User(device(size=(1280, 800)))
    gm.tap("For the Game Master")
    gm.choose("VERS")
    gm.tap("Make the campaign")
    gm.follow("Set up", "Rules")
    gm.select("Power Level", "None")
    gm.follow("Table")
    gm.tap("New NPC")
    gm.type("Name, or a whole line", "Ghoul")
    gm.type("Resolve", 4)
    gm.tap("Add the NPC", "Another Ghoul")
    first, second = (gm.page.get_by_role("listitem", name=name, exact=True) for name in ("Ghoul", "Ghoul 2"))
    for ghoul in (first, second):
        gm.tap("Complex", inside=energy(gm, ghoul))
    with gm.within_taps(1):
        gm.tap("End Turn")
    gm.sees("Turn 2")
    for ghoul in (first, second):
        expect(energy(gm, ghoul)).to_contain_text("Energy 11 of 12")


def test_a_suggested_scout_rolls_alone_with_an_action_and_through_a_push(device):
    user = User(device())
    with user.within_taps(3):
        user.tap("New character")
        user.choose("VERS")
        user.tap("Scout")
    with user.within_taps(2):
        user.tap("Roll Ranged Combat", "17 fails by 1")
    user.news.get_by_text("Failure by 1").first.click()
    user.sees("rolled 17 against 16 (base 10, Agility +4, Ranged Combat +2)", user.news)
    with user.within_taps(1):
        user.tap("Lie Low")
    expect(user.news).to_contain_text(
        re.compile(r"Lie Low: 1 Fatigue.*rolled \d+ \(\d, \d, \d\) against 16", re.DOTALL)
    )
    user.tap("Undo", "Correct the points")
    user.type("Points left", 0)
    user.tap("Set", "Roll Stealth")
    user.select("Pay for", "Complex, 3 Fatigue")
    user.select("GM's modifier", "−2, harder")
    with user.within_taps(2):
        user.tap("14 succeeds by 0", "Push for 3")
    user.sees("Bare success", user.news)
    user.sees("Impaired −2")
    user.follow("Sheet")
    for paper in ("A4", "Letter"):
        assert len(PdfReader(BytesIO(user.page.pdf(format=paper))).pages) == 1


def test_the_example_is_fought_and_slept_off_within_the_budgets(device):
    gm = User(device(size=(1280, 800)))
    gm.tap("For the Game Master", "The Toll Bridge")

    def row(name):
        return gm.page.get_by_role("listitem", name=name, exact=True)

    with gm.within_taps(4):
        gm.tap("Attack", inside=row("Corin Lark"))
        gm.choose("Big Odo")
        gm.choose("Dismay (Morale)")
        gm.tap("Roll")
    expect(gm.news).to_contain_text(re.compile("Corin Lark (hits|misses) Big Odo by"))
    gm.tap("Attack", inside=row("Maud Harrow"))
    gm.view.get_by_text("Another skill, cover and range").click()
    gm.type("To attack", "−1")
    gm.view.get_by_text("Use your own dice").click()
    gm.tap("4", "Stunt…", "Gain +2 Dodge")
    reload(gm.page)
    expect(row("Maud Harrow")).to_contain_text("+2 Dodge")
    with gm.within_taps(2):
        gm.tap("Recover…", "A night's rest")
    gm.sees("A night's rest. ", gm.news)
