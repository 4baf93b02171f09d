from dataclasses import replace

from secondwind.campaign.heraldry.blazon import parse_blazon
from secondwind.files import starter
from secondwind.ui.render import draw
from tests.support import Tab, deryni, example
from tests.ui.user import User


def with_characters(*names):
    tab = Tab()
    tab.save("", [replace(deryni(id=f"c{number}"), name=name) for number, name in enumerate(names)])
    return tab


def listed(tab, search=""):
    tab.type_in(form={"search": search})
    return [each.name for each in tab.view_of("#/").shown]


def test_names_sort_and_are_found_without_their_accents():
    tab = with_characters("Zed", "Éloise", "bandit 10", "Bandit 2", "Edda")
    assert listed(tab) == ["Bandit 2", "bandit 10", "Edda", "Éloise", "Zed"]
    assert listed(tab, "eloise") == listed(tab, " ÉLO") == ["Éloise"]


def test_a_search_stays_in_reach_after_its_match_is_deleted():
    tab = with_characters("Zed", *(f"Monk {number}" for number in range(8)))
    assert listed(tab, "zed") == ["Zed"]
    tab.delete(key="character:c0")
    assert "Find by name" in draw(tab.reloaded().app).page
    assert len(listed(tab)) == 8


def test_the_approvals_badge_counts_an_approved_sheet_that_has_changed():
    tab = Tab()
    key = tab.example()
    tab.create_campaign(game="deryni")
    tab.seat(character=key)
    tab.give_verdict(character=key, papers=["background", "sheet"], status="approved")
    tab.play(move="spend", cost=1)
    assert 'class="count"' not in draw(tab.app).page
    tab.edit(key=key, edit="set_attribute", attribute="agility", level="Superb", label="")
    assert 'class="count">1<' in draw(tab.app).page


def card(tab, title):
    tab.go(address="#/")
    return User(tab).view.find("a", title)


def test_a_card_shows_condition_tracks_campaign_and_fight():
    tab = Tab()
    key = tab.example("adept")
    tab.play(move="spend", cost=2)
    tab.play(move="spend", cost=3, kind="magic")
    assert "In a fight" not in card(tab, "Lady").text
    tab.create_campaign(game="deryni", name="The Fens")
    tab.seat(character=key)
    tab.play(move="start_combat")
    shown = card(tab, "Lady")
    assert all(words in shown.text for words in ("The Fens", "Tired", "In a fight"))
    tracks = [each for each in shown.all("span") if each.attributes.get("role") == "img"]
    assert [each.name for each in tracks] == ["2 of 4 left", "7 of 10 left"]
    assert [each.attributes["class"] for each in tracks[0].all("i")] == ["spent"] * 2 + ["available"] * 2


def test_a_campaigns_card_has_its_day_and_party_without_reading_them():
    tab = with_characters(*(f"Monk {number}" for number in range(12)), "Zed")
    tab.create_campaign(game="deryni", name="The Fens")
    tab.seat(character="character:c12")
    tab.add_npc(name="Bandit")
    tab.go(address="#/")
    tab = tab.reloaded()
    assert card(tab, "The Fens").text.endswith("Day 1, 08:00 Zed")
    assert "character:c12" not in tab.app.library._read


def test_an_example_keeps_the_coat_on_its_card():
    for each in starter.examples():
        assert parse_blazon(each.blazon)
        assert example(each.file.removesuffix(".json")).blazon == each.blazon


def test_a_newcomers_first_screen_is_the_same_at_any_width():
    narrow, wide = Tab(), Tab()
    wide.device.wide = True
    assert draw(narrow.app) == draw(wide.app)
