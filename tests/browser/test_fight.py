"""The fight of the second evening from one laptop, with its taps counted, and a round by keyboard."""

from dataclasses import replace

from playwright.sync_api import expect

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.browser.harness import reload
from tests.browser.scenes import mid_campaign, storage_script
from tests.browser.user import User
from tests.games.deryni.fighters import KNIGHT, PRIEST, fighter
from tests.support import Tab

LAPTOP = (1280, 800)
ADEPT = fighter("adept", power="Good", stamina="Mediocre", skills={"Compulsion": "Good"})
PAGE = fighter("page", age=13, stamina="Poor")


def gm_with_the_party(device):
    tab = Tab()
    tab.create_campaign(game="deryni", name="The Marches")
    for each in (KNIGHT, PRIEST, ADEPT, PAGE):
        tab.save("", [replace(each, rules=tab.here.rules)])
        tab.seat(character=key_of(each))
    tab.play(move="set_clock", day=1, hour=21)
    return User(
        device(size=LAPTOP, init_script=storage_script(tab), address=address_of(key_of(tab.here), "table"))
    )


def seat(gm, name):
    return gm.page.get_by_role("listitem", name=name, exact=True)


def feed(gm):
    return gm.page.get_by_role("list", name="Latest first").get_by_role("listitem").first


def has_wounds(gm, name, wounds):
    expect(
        seat(gm, name).get_by_role("button", name=f"Wounds of {name}: {wounds}", exact=True)
    ).to_be_visible()


def attack(gm, attacker, target):
    if attacker.startswith("Bandit"):
        gm.tap("Bandit 1" if attacker == "Bandit" else attacker, "Attack…")
    else:
        gm.tap("Attack", inside=seat(gm, attacker))
    gm.taps += 1
    gm.view.get_by_role("radio", name=target, exact=True).check()


def test_the_fight_of_the_second_evening(device):
    gm = gm_with_the_party(device)
    with gm.within_taps(3):
        gm.tap("New NPC")
        gm.type("Name, or a whole line", "Bandit x3, Sword Fair, leather")
        gm.tap("Add the 3 NPCs", "Start a fight")
    expect(seat(gm, "Knight")).to_have_attribute("aria-current", "true")

    with gm.within_taps(4):
        attack(gm, "Knight", "Bandit 2")
        gm.sees("Good Sword against Poor Dodge")
        gm.choose("+1", inside=gm.view.get_by_role("group", name="Or your own dice"))
        gm.tap("+1")
    gm.sees("Won by 3, Sword +1, past the Leather = damage 4", feed(gm))
    with gm.within_taps(1):
        gm.tap("Undo")
    expect(gm.find("Bandit 2")).to_have_text("Bandit 2")
    gm.tap("Redo")
    gm.tap("Bandit 2 Critical", "Wounds…", "0 fails")
    gm.sees("Dying", seat(gm, "the fallen"))

    # Real dice take one tap more than the app's.
    with gm.within_taps(5):
        attack(gm, "Bandit 3", "Knight")
        gm.choose("+2", inside=gm.view.get_by_role("group", name="Or your own dice"))
        gm.tap("−1")
    gm.sees("Won by 2, Sword +1, Mail −2 = damage 1", feed(gm))
    has_wounds(gm, "Knight", "Scratch")

    with gm.within_taps(5):
        attack(gm, "Bandit", "Priest")
        gm.choose("No defence")
        gm.tap("−1")
    reload(gm.page)
    gm.sees("61.7% to pass", seat(gm, "Priest"))
    with gm.within_taps(1):
        gm.tap("Fudge Point", inside=seat(gm, "Priest"))
    gm.sees("Hurt −1", seat(gm, "Priest"))

    with gm.within_taps(2):
        gm.tap("Spend…", "Roll and pay for Compulsion", inside=seat(gm, "Adept"))
    gm.sees("3 to pay", seat(gm, "Adept"))
    with gm.within_taps(1):
        gm.tap("Again")
    gm.sees("against no defence", feed(gm))
    gm.tap("Undo")
    with gm.within_taps(2):
        gm.tap("Bandit 3", "Mark Critical")
    with gm.within_taps(1):
        gm.tap("Roll the tests")
    gm.sees("the Death Test", gm.news)
    gm.tap("Undo", "Undo")

    with gm.within_taps(1):
        gm.tap("Put away the fallen")
    expect(seat(gm, "the fallen")).to_have_count(0)
    with gm.within_taps(3):
        gm.tap("End the fight…", "End with a cost of 1")
    gm.sees("Power 7 of 10", seat(gm, "Adept"))
    gm.tap("Wounds of Priest", "Treat Hurt", "0 Fair")
    with gm.within_taps(3):
        gm.tap("Rest…", "Until dawn")
    gm.sees("Day 2, 06:00")
    for name in ("Knight", "Priest"):
        has_wounds(gm, name, "Scratch")
    gm.tap("Pass time…", "Pass days")
    for name in ("Knight", "Priest"):
        has_wounds(gm, name, "none")


def test_ten_fighters_fit_the_screen_and_a_round_runs_from_the_keyboard(device):
    tab, addresses = mid_campaign()
    gm = User(device(size=LAPTOP, init_script=storage_script(tab), address=addresses["fight"]))
    keyboard, fighters = (
        gm.page.keyboard,
        gm.page.get_by_role("region", name="At the table").get_by_role("listitem"),
    )
    keyboard.press("t")
    gm.sees("the Consciousness Test", gm.news)
    keyboard.press("ControlOrMeta+z")
    keyboard.press("b")
    gm.sees("Page attacks")
    keyboard.press("ArrowRight")
    keyboard.press("Enter")
    gm.sees("Outlaw 4", gm.news)

    expect(fighters).to_have_count(6)
    last = fighters.last.bounding_box()
    assert last["y"] + last["height"] <= gm.news.bounding_box()["y"]

    keyboard.press("g")
    gm.sees("Further defence −1", feed(gm))
    keyboard.press("d")
    expect(gm.page.get_by_role("button", name="Roll the tests", include_hidden=True)).to_have_count(0)
    keyboard.press("o")
    gm.sees("is next", gm.news)
    keyboard.press("r")
    gm.sees("Round 3")
    keyboard.press("l")
    expect(seat(gm, "the fallen")).to_have_count(0)


def test_wounds_leave_the_first_screen_of_a_tracker_as_long_as_it_was(device):
    player = User(device())
    player.tap("Lady Isaude Verrin")

    def foot():
        return player.find("Sleep").evaluate("(button) => button.getBoundingClientRect().bottom + scrollY")

    before = foot()
    player.tap("Stamina box 3")
    for _ in range(5):
        with player.within_taps(2):
            player.tap("Wounds", "Mark Scratch")
    player.tap("Wounds", "Mark Very Hurt", "Own dice…", "Passed")
    player.sees("−5 to all actions")
    assert foot() <= before
    with player.within_taps(2):
        player.tap("Use Truth-Reading", "Roll")
    player.has_marked(3, 1)
