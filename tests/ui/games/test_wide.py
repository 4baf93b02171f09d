"""What a wide screen shows at the side, and that a narrow one is spared it."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.ui.render import draw
from secondwind.ui.widgets.cells import cells
from tests.support import Tab
from tests.ui.controls import Controls
from tests.ui.user import User

EXAMPLES = {"deryni": ("knight", "adept"), "vers": ("fighter", "mage")}


def laptop():
    tab = Tab()
    tab.device.wide = True
    return tab


def at_a_table(game):
    """The tab, with the second of two characters open, and that one's key."""
    tab = laptop()
    keys = [tab.example(name) for name in EXAMPLES[game]]
    tab.create_campaign(game=game)
    for key in keys:
        tab.seat(character=key)
    tab.go(address=address_of(tab.app.navigation.key))
    User(tab).tap(tab.app.item(keys[1]).title)
    return tab, keys[1]


def panel(tab):
    return next((each for each in User(tab).view.all("aside") if each.name != "What has happened"), None)


@pytest.mark.parametrize("place", ["play", "build"])
@pytest.mark.parametrize("example", ["adept", "mage"])
def test_only_a_wide_screen_is_sent_the_sheet(example, place):
    tab = laptop()
    tab.go(address=address_of(tab.example(example), place))
    tab.play(move="end_turn" if tab.here.game == "vers" else "sleep")
    assert tab.here.title in draw(tab.app).regions["side-sheet"]
    ids = Controls(draw(tab.app).page).ids
    assert len(ids) == len(set(ids))
    assert ("log" in ids) == (place == "play")
    tab.device.wide = False
    assert "Character sheet" not in draw(tab.app).page
    assert ("log" in Controls(draw(tab.app).page).ids) == (place == "play")


@pytest.mark.parametrize(
    ("example", "move"),
    [("adept", {"move": "spend", "cost": 2}), ("mage", {"move": "suffer", "condition": "flustered"})],
)
def test_play_and_jottings_do_not_redraw_the_sheet_but_the_build_does(example, move):
    tab = laptop()
    key = tab.example(example)
    before = tab.view_of(address_of(key)).sheet_inputs
    tab.play(**move)
    tab.write(key, "kit.notes", "Owes the miller.")
    assert tab.view_of(address_of(key)).sheet_inputs == before
    draw(tab.app)
    tab.write(key, "name", "Morwen")
    assert "Morwen" in draw(tab.app).regions["side-sheet"]


def test_the_sheet_grows_in_the_builder():
    tab = laptop()
    tab.go(address=address_of(tab.example(), "build/attributes"))
    assert "<b>Terrible" not in draw(tab.app).regions["side-sheet"]
    tab.edit(edit="set_attribute", attribute="agility", level="Terrible", label="")
    assert "<b>Terrible" in draw(tab.app).regions["side-sheet"]


@pytest.mark.parametrize("game", EXAMPLES)
def test_a_name_opens_and_closes_the_panel_and_leaves_the_ticks(game):
    tab, key = at_a_table(game)
    title = tab.app.item(key).title
    assert panel(tab).name == title
    assert panel(tab).find("a", "Full page").attributes["href"] == address_of(key)
    assert len(tab.view_of(tab.app.navigation.address).actors) == 2
    User(tab).tap(f"Close {title}")
    assert panel(tab) is None
    User(tab).tap(title, title)
    assert panel(tab) is None


@pytest.mark.parametrize("game", EXAMPLES)
def test_no_button_of_the_panel_touches_anyone_else(game):
    tab, key = at_a_table(game)
    buttons = [
        each.attributes["data-do"] for each in panel(tab).all("button") if "data-do" in each.attributes
    ]
    id = tab.app.item(key).id
    assert [each for each in buttons if "open_beside" not in each and id not in each] == []


def test_a_box_in_the_panel_is_marked_and_logged_there():
    tab, key = at_a_table("deryni")
    User(tab).press(panel(tab).find("button", "Power point 3"))
    assert tab.app.item(key).play.power_marked == 3
    assert "3 Power" in panel(tab).find("ol", "Log").text


def test_the_panel_opens_from_a_fight_and_outlasts_a_reload():
    tab, key = at_a_table("deryni")
    tab.play(move="start_combat")
    User(tab).tap("Sir Aldric Thorne")
    again = tab.reloaded()
    again.device.wide = True
    assert panel(again).name == "Sir Aldric Thorne" != tab.app.item(key).title
    assert User(again).view.find("button", "Sir Aldric").attributes["aria-expanded"] == "true"


@pytest.mark.parametrize("leaving", ["delete", "unseat", "put_away"])
def test_the_panel_closes_when_another_tab_takes_its_character(leaving):
    tab, key = at_a_table("deryni")
    stale = panel(tab).find("button", "Stamina box 1")
    arguments = {"delete": {"key": key}, "unseat": {"character": key}}
    getattr(tab.beside(), leaving)(**arguments.get(leaving, {"who": [tab.app.item(key).id]}))
    User(tab).press(stale)
    assert panel(tab) is None
    assert tab.named("Sir Aldric Thorne").play.stamina_marked == 0


@pytest.mark.parametrize("game", EXAMPLES)
def test_the_panel_shares_no_id_with_its_characters_dialog(game):
    tab, key = at_a_table(game)
    User(tab).tap(f"More for {tab.app.item(key).title}")
    drawing = draw(tab.app)
    ids = Controls(drawing.page + drawing.dialog).ids
    assert len(ids) == len(set(ids))


def test_on_a_narrow_screen_a_name_is_a_link_and_there_is_no_panel():
    tab, _ = at_a_table("deryni")
    tab.device.wide = False
    assert panel(tab) is None
    knight = tab.named("Sir Aldric Thorne")
    assert User(tab).view.find("a", knight.title).attributes["href"] == address_of(key_of(knight))


def test_a_long_track_is_scaled_and_loses_no_kind():
    assert cells(spent=1, returning=0, available=2) == ["spent", "available", "available"]
    assert cells(10, spent=1, available=999) == ["spent", *["available"] * 10]
    assert cells(spent=0) == []
