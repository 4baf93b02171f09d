"""A GM pastes an untidy list, and settles its doubtful lines in the preview."""

from playwright.sync_api import expect

from tests.browser.user import User

LIST = """Ann — 10:42
Marsh Sense (2): Never sinks.
Eel Luck (0): The traps are full.
You are never lost
Web Feet: Swims well.
"""


def test_a_line_is_mended_another_used_and_a_third_skipped(device):
    gm = User(device())
    gm.tap("For the Game Master", "Make the campaign")
    gm.set_up("Lists")
    gm.follow("Gifts")
    gm.tap("Paste a list")
    gm.type("The list", LIST)
    gm.sees("2 lines to check")

    gm.type("Mend line 3", "Eel Luck (3): The traps are full.")
    gm.sees("Levels: 3")
    expect(gm.field("Mend line 3")).to_be_focused()
    gm.tick("Use line 4")
    gm.tick("Skip line 5")
    gm.sees("Skipped")
    gm.tap("Use this list")

    added = gm.page.get_by_role("listitem").filter(has_text="house rule")
    expect(added).to_contain_text(["Marsh Sense", "Levels: 3", "You are never lost"])
    expect(added).to_have_count(3)
