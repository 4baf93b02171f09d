"""The Content tab's lists and forms, as a GM reads them."""

from secondwind.app.navigation import address_of
from tests.support import Tab
from tests.ui.reading import screen


def gm_at(list_id, gm=None):
    if not gm:
        gm = Tab()
        gm.create_campaign(game="deryni", name="Fens")
    gm.go(address=address_of(gm.app.navigation.key, f"content/{list_id}"))
    return screen(gm)


def test_a_power_is_listed_with_its_line_and_the_skill_that_is_found_for_it():
    page = gm_at("scores")
    assert "round a room or a camp. Score: 3 · Kind: magic · Skill: Warding" in page.text
    form = page.tap("Edit Setting wards")
    assert "If blank: Warding." in form.text
    assert "If blank: Raises a barrier" in form.text
    assert form.fields()["row"]["skill"] == ""


def test_a_weapon_is_edited_in_its_form_and_an_unknown_skill_is_refused():
    form = gm_at("weapons").tap("Edit Club")
    row = form.fields()["row"]
    form = form.fill(row=row | {"skill": "Cudgel"}).enter()
    assert "No skill is called “Cudgel”." in form.text
    page = form.fill(row=row | {"skill": "brawling", "damage": "–1"}).enter()
    assert "Any stout stick. Skill: Brawling · Damage: −1 · Reach: 2" in page.text


def test_a_skill_that_weapons_need_says_so_and_they_are_flagged_when_it_goes():
    form = gm_at("skills").tap("Edit Mace")
    assert "The skill of 2 weapons (Mace and Club)" in form.text
    form.tap("Delete")
    assert "Skill: Mace (not in the list of skills)" in gm_at("weapons", form.tab).text


def test_the_wound_table_says_whose_each_number_is():
    page = gm_at("wounds")
    assert [each.text for each in page.region("Hurt").all("dd")] == [
        *("2 from the rulebook", "Mediocre from the rulebook", "1 made up for this app"),
        *("−1 made up for this app", "3 decided by this app", "Fair made up for this app"),
    ]
    assert not [name for name in page.buttons if name.startswith("New")]
    form = page.tap("Edit Hurt")
    assert "Delete" not in form.buttons
    hurt = form.fill(row=form.fields()["row"] | {"damage": "3"}).enter().region("Hurt")
    assert hurt.all("dd")[0].text == "3 house rule"
    assert "No attack gives Hurt, as Very Hurt starts at 3 damage." in hurt.text


def test_the_skill_picker_says_what_each_skill_is_for():
    tab = Tab()
    tab.go(address=address_of(tab.example("spy"), "build/skills"))
    assert "Lockpicking Opening a lock without its key." in screen(tab).tap("Forgery").text
