from playwright.sync_api import expect

from tests.browser.harness import new_tab
from tests.browser.user import User


def test_enter_and_a_second_tab_never_choose_for_the_player(device):
    user = User(device())
    user.tap("New character", "Start from nothing")
    user.follow("Skills")
    user.tap("Spend points on a group")
    user.choose("Combat")
    user.page.keyboard.press("Enter")
    user.sees("5 points left")
    user.tap("1 point, many skills")
    user.buy("Craft", "2 points, many skills")
    user.tap("2 points, many skills")
    user.choose("Religious")
    user.page.keyboard.press("Enter")
    religious = user.page.get_by_role("region", name="Religious")
    user.tap("Choose a Good skill", inside=religious)

    other = User(new_tab(user.page, user.page.evaluate("location.hash")))
    other.page.keyboard.press("Escape")
    other.tap("Remove Combat")
    expect(user.page.get_by_role("region", name="Combat", include_hidden=True)).to_have_count(0)

    search = user.field("Search, or name a skill of your own")
    search.fill("la")
    search.press("Enter")
    user.sees("Several skills match")
    search.fill("LAW")
    search.press("Enter")
    expect(religious.get_by_role("button", name="Law", exact=True)).to_be_visible()
