"""The chronicle's screen and the end of a session, as the GM meets them."""

import re

import pytest

from secondwind.app import chronicle_reading as reading_module
from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.chronicled import at_the_table, markdown, reading, the_fight
from tests.support import vers
from tests.ui.user import User


def at_the_chronicle(gm):
    gm.go(address=address_of(key_of(gm.here), "chronicle"))
    return User(gm)


def story(reader):
    return reader.view.find("article").text


def test_two_taps_award_the_party_and_the_next_session_offers_the_same():
    reader = User(gm := at_the_table())
    reader.tap("End the session")
    reader.type("Experience Points for each", 2)
    reader.type("Fudge Points for Page", 0)
    reader.type("Title", "The ford")
    assert reader.tap("Award and end it") == "Ended Chapter 1: The ford. Awards for 4 characters"
    assert "Chapter 1: The ford" in story(reader)
    assert reader.tap("End the session", "Award and end it").startswith("Ended Chapter 2.")
    assert [(each.growth.points, each.play.fudge_points) for each in map(gm.named, ("Page", "Adept"))] == [
        (4, 1),
        (4, 2),
    ]


def test_a_vers_session_ends_with_character_points_alone():
    reader = User(gm := at_the_table([vers()], power_level="0"))
    reader.tap("End the session")
    assert not re.search("Experience|Fudge", reader.view.text)
    assert reader.tap("Award and end it") == "Ended Chapter 1. Awards for 1 character"
    assert gm.named("Ann").points_to_spend == 3


def test_a_party_that_tracks_only_its_pools_is_offered_no_award():
    reader = User(at_the_table([vers()], power_level=""))
    reader.tap("End the session")
    assert "Character Points" not in reader.view.text
    assert reader.tap("End it") == "Ended Chapter 1"


def test_a_backup_is_offered_only_when_one_is_due():
    reader = User(gm := at_the_table())
    reader.tap("End the session", "Award and end it")
    assert "Back up now" not in reader.view.text
    the_fight(gm)
    for _ in range(10):
        gm.play(move="sleep")
    reader.tap("End the session", "Award and end it", "Back up now", "I have the file")
    assert "chronicle:" in gm.device.given[-1]
    assert "Back up now" not in reader.view.text


def test_the_fallen_of_this_chapter_are_ticked_for_deletion_and_nobody_is_asked_about_twice():
    reader = User(gm := at_the_table())
    the_fight(gm)
    gm.add_npc(name="Waiting in the wings")
    gm.put_away(who=[gm.named("Waiting in the wings").id])
    reader.tap("End the session")
    ticks = {
        each.text: "checked" in each.find("input").attributes
        for each in reader.view.find("fieldset").all("label")
    }
    assert ticks == {"Bandit": False, "Bandit 2": True, "Bandit 3": False}
    assert reader.tap("Award and end it").endswith("Deleted 1 NPC")
    reader.tap("End the session")
    assert "Bandit" not in reader.view.text


def test_an_entry_is_made_private_and_public_in_one_tap_each():
    gm = at_the_table()
    the_fight(gm)
    reader = at_the_chronicle(gm)
    reader.tap("Make private: A fight")
    reader.type("Players' version", "true")
    assert story(reader).endswith("Nothing here is for the players yet.")
    reader.tap("Copy as Markdown")
    assert gm.device.given[-1] == "# The Marches\n"
    gm.type_in(form={})
    reader.tap("Let the players see: A fight")
    reader.type("Players' version", "true")
    assert "Bandit 2: Critical, dying" in story(reader)
    assert not list(reader.view.find("article").all("button"))


def test_whatever_is_typed_is_shown_as_text():
    gm, nasty = at_the_table(), "<img src=x onerror=alert(1)> <!--story--> {{ 7 * 7 }} \ud83d"
    gm.add_line(text=nasty)
    gm.play(move="spend", cost=1, cause=nasty)
    for _ in range(30):
        gm.play(move="pass_days", days=1)
    gm.end_session(title=nasty, recap=nasty)
    reader = at_the_chronicle(gm.reloaded())
    assert story(reader).count(nasty) >= 4
    assert not list(reader.view.all("img"))


def test_the_latest_chapters_come_first_and_any_other_can_be_chosen_or_searched():
    gm = at_the_table()
    gm.play(move="spend", cost=1, cause="Rowing")
    for number in range(1, 15):
        gm.end_session(title=f"Tale {number}")
    reader = User(gm)
    assert [each.text for each in reader.view.find("article").all("h2")] == [
        "Chapter 14: Tale 14",
        "Chapter 13: Tale 13",
    ]
    reader.type("Search", "rowing")
    assert "Nothing matches. Before the last 12 chapters, only your own words were searched." in story(reader)
    reader.tap("Search it all")
    assert "Rowing: the party" in story(reader)
    reader.type("Search", "")
    reader.type("Chapters", reading(gm).contents[4].end.id)
    assert [each.text for each in reader.view.find("article").all("h2")] == ["Chapter 5: Tale 5"]


def test_folding_is_offered_once_it_is_worth_it_and_only_after_the_file(monkeypatch):
    monkeypatch.setattr(reading_module, "KEPT_WHOLE", 1)
    monkeypatch.setattr(reading_module, "WORTH_FOLDING", 1000)
    reader = User(gm := at_the_table())
    for _ in range(70):
        gm.play(move="pass_days", days=1)
    assert "taking up room" not in at_the_chronicle(gm).view.text
    gm.end_session()
    reader.tap("Fold them")
    assert "fold them" not in reader.view.text
    reader.tap("A backup", "I have the file: fold them")
    assert "Folded" in story(reader)
    assert "taking up room" not in reader.view.text


def test_a_character_who_is_off_the_table_is_named_and_awarded_with_the_reason():
    reader = User(gm := at_the_table())
    gm.put_away(who=["page"])
    gm.play(move="sleep")
    clock = gm.named("Page").play.moment
    reader.tap("End the session")
    assert "is put away" in reader.view.find("th", "Page").text
    reader.type("Reason for the award", "The ford")
    assert reader.tap("Award and end it").endswith("Awards for 4 characters")
    page = gm.named("Page")
    assert (page.growth.points, page.seat.away, page.play.moment) == (3, True, clock)
    assert "(The ford): the party" in story(reader)


@pytest.mark.parametrize(("points", "button"), [(3, "Make it the total"), (27, "Take them off")])
def test_an_award_of_30_for_3_is_corrected_in_two_taps_with_a_reason(points, button):
    reader = User(gm := at_the_table())
    gm.end_session(experience=30)
    gm.go(address="#/c/page/growth")
    reader.tap("Award or correct")
    reader.type("Points", points)
    reader.type("Reason", "A slip")
    assert reader.tap(button).endswith("27 Experience Points taken off (A slip)")
    assert [each.text for each in reader.view.all("tr")][1:] == ["Taken off on Day 1: A slip −27", "Left 3"]
    assert gm.named("Page").play.log[-1].reason == "A slip"
    assert ["A slip" in markdown(gm, for_players=each) for each in (False, True)] == [True, False]


@pytest.mark.parametrize(("points", "how"), [("", "set"), ("x", "add"), ("0", "add"), ("4", "take")])
def test_a_mistyped_correction_changes_nothing(points, how):
    gm = at_the_table()
    gm.end_session(experience=3)
    assert gm.attempt("change_experience", key="character:page", points=points, how=how).tone == "refused"
    assert gm.named("Page").growth.points == 3
