"""Plain Fudge in a real browser, within its tap budgets."""

from playwright.sync_api import expect

from tests.browser.harness import reload, run_python
from tests.browser.user import User

LOADED = "import sys; any('plain_fudge' in name for name in sys.modules)"


def boxes_marked(user):
    return user.page.get_by_role("group", name="Wound track").get_by_role("button", pressed=True)


def test_a_lone_player_is_fighting_after_three_taps_in_the_saved_page(device):
    user = User(device("saved"))
    user.tap("Sir Aldric", "Spend 1 Stamina")
    assert not run_python(user.page, LOADED)
    user.home()
    with user.within_taps(3):
        user.tap("New character")
        user.choose("Plain Fudge")
        user.tap("Sellsword")
    assert run_python(user.page, LOADED)
    with user.within_taps(1):
        user.tap("Hurt box")
    user.sees("−1 to all actions")
    user.tap("Start a fight", "Attack…")
    user.select("The foe's skill", "Superb")
    user.select("Your own dice", "−1")
    user.select("Its dice", "+2")
    user.sees("Sellsword takes")
    user.tap("Roll")
    user.sees("The foe hits Sellsword (Scratch)")
    reload(user.page)
    expect(boxes_marked(user)).to_have_count(2)
    user.tap("End the fight")
    expect(boxes_marked(user)).to_have_count(1)


def test_a_gm_renames_a_level_fights_three_foes_and_marches(device):
    user = User(device(size=(1280, 800)))
    with user.within_taps(3):
        user.tap("For the Game Master")
        user.choose("Plain Fudge")
        user.tap("Fantasy")
    user.set_up("Lists")
    user.follow("Ladder")
    user.type("Level +2", "Mighty")
    user.set_up("Rules")
    user.select("Fatigue", "Vigour")
    user.follow("Table")
    user.tap("Add a character", "Build a new", "Sellsword")
    user.follow("Back to the table")
    user.tap("New NPC")
    user.type("Name, or a whole line", "Thug x3, Cudgel Mighty, cudgel, minor")
    user.page.keyboard.press("Enter")
    user.tap("Start a fight")
    with user.within_taps(4):
        user.tap("Attack…")
        user.tick("Thug 2 joins in")
        user.tick("Thug 3 joins in")
        user.sees("Mighty Sword, Several foes −2")
        user.tap("Roll")
    user.sees("Thug 3, Mighty Cudgel, The other's shield −1, no dice = Good")
    user.tap("Undo", "End the fight", "End with a cost of 0", "March…")
    user.type("Hours", 6)
    user.tap("Go")
    user.has_marked(2, inside=user.page.get_by_role("listitem").filter(has_text="Sellsword").first)
