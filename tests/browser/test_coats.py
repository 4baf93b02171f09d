from playwright.sync_api import expect

from tests.browser.user import User


def test_a_coat_is_chosen_with_no_button_moving_and_reads_in_forced_colours(device):
    user = User(device())
    user.tap("Sir Aldric Thorne")
    user.follow("Sheet")
    user.tap("Coat of arms…", inside=user.page.get_by_role("main"))
    dialog = user.page.get_by_role("dialog")
    for row, name in (
        ("Background", "White"),
        ("Design", "Per bend"),
        ("Second colour", "Green"),
        ("Symbol", "Tower"),
    ):
        button = dialog.get_by_role("group", name=row, exact=True).get_by_role("button", name=name)
        button.hover()
        before = button.bounding_box()
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        assert button.bounding_box() == before
    user.tap("Done")
    sheet = user.page.get_by_role("article")
    expect(sheet).to_contain_text("Per bend argent and vert, two towers counterchanged")
    user.page.emulate_media(forced_colors="active")
    expect(sheet.locator(".vert").first).to_have_css("fill", "rgb(0, 0, 0)")
    expect(sheet.locator(".argent").first).to_have_css("fill", "rgb(255, 255, 255)")
