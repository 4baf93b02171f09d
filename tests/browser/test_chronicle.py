"""The end of the second evening, on the GM's laptop and the Page's phone, and the week after."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.browser.harness import reload
from tests.browser.scenes import storage_script
from tests.browser.user import User
from tests.chronicled import at_the_table, the_fight


def test_the_session_ends_and_is_found_in_the_chronicle(device, tmp_path):
    tab = at_the_table()
    tab.give_verdict(character="character:page", papers=["background", "sheet"], status="approved")
    tab.play(move="set_clock", day=1, hour=21)
    the_fight(tab)
    address = address_of(key_of(tab.here), "table")
    gm = User(device(size=(1280, 800), init_script=storage_script(tab), address=address), tmp_path / "gm")
    gm.tap("Rest…", "Until dawn")

    gm.page.keyboard.press("w")
    gm.type("What happened", "The guide <b>sold</b> them.")
    gm.tick("Private")
    gm.tap("Add the line")
    gm.follow("Who is best")
    gm.tap("Roll Perception", "Roll openly", "Done")
    gm.follow("Table")

    gm.tap("End the session")
    gm.type("Title", "The ford")
    gm.type("Recap", "Three bandits, and one will not get up.")
    reload(gm.page)
    gm.taps = 1
    with gm.within_taps(2):
        gm.tap("Award and end it")
    gm.sees("Awarded 3 Experience Points and 1 Fudge Point: the party")

    gm.set_up("Approvals")
    card = gm.page.get_by_role("region", name="Page")
    player = User(device(), tmp_path / "page")
    player.import_files(gm.download("Download for the player", inside=card))
    player.follow("Play")
    with player.within_taps(3):
        player.follow("Growth")
        player.tap("Raise Riding")
    player.sees("Riding from Fair to Good, for 2 Experience Points")
    expect(player.find("Growth", "link")).to_contain_text("1")
    player.follow("Sheet")
    player.sees("built Fair, raised on Day 2")
    player.follow("Share")
    gm.import_files(player.download("Download file"))
    gm.tap("Update")
    gm.sees("Riding", card)
    expect(card.get_by_role("button", name="Approve the sheet")).to_have_count(0)

    reload(gm.page)
    gm.follow("Chronicle")
    story = gm.page.get_by_role("article", name="Chronicle")
    for words in (
        "Chapter 1: The ford",
        "Three bandits, and one will not get up.",
        "Knight: Scratch. Priest: Hurt. Bandit 2: Critical, dying",
        "Perception against Fair",
        "The guide <b>sold</b> them.",
        "Page: Riding from Fair to Good",
    ):
        gm.sees(words, story)
    blow = story.get_by_text("Knight hits Bandit 2 (Critical)")
    expect(blow).to_be_hidden()
    story.get_by_text("A fight of 2 rounds").click()
    expect(blow).to_be_visible()

    gm.type("Search", "riding")
    expect(story).not_to_contain_text("A fight")
    gm.type("Search", "")
    gm.tick("Every detail")
    gm.sees("sold", story)
    printed = " ".join(
        " ".join(each.extract_text().split()) for each in PdfReader(BytesIO(gm.page.pdf())).pages
    )
    for words in ("The ford", "Wounded by Bandit"):
        assert words in printed
    for words in ("sold", "Compulsion", "Power", "Markdown"):
        assert words not in printed
