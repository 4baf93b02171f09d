"""What is copied, printed or sent holds no secret unless the GM asks, and stays text in a chat."""

from dataclasses import replace

import pytest

from secondwind.app import chronicle_reading as reading_module
from secondwind.app.navigation import address_of
from secondwind.files import documents, links
from secondwind.files.markdown import escaped
from secondwind.files.records import key_of
from secondwind.files.stat_block import stat_block
from secondwind.ui.render import draw
from tests.chronicled import ADEPT, PAGE, at_the_table, headlines, markdown, told
from tests.games.deryni.fighters import KNIGHT
from tests.support import Tab, vers
from tests.ui.user import User


def at(gm, tab):
    gm.go(address=address_of(key_of(gm.named("The Marches")), tab))
    return User(gm)


def printed(reader):
    stories = (each for each in reader.view.all("article", "div") if "story" in each.classes)
    (story,) = (each for each in stories if "screen-only" not in each.classes)
    return story.text


def test_copy_and_print_are_the_players_version_until_the_gm_asks_and_again_when_she_comes_back():
    gm = at_the_table([PAGE])
    gm.add_line(text="Rain.")
    gm.add_line(text="The guide is false.", private=True)
    for _ in range(2):
        reader = at(gm, "chronicle")
        assert "false" in reader.view.find("article").text
        reader.tap("Copy as Markdown")
        for text in (gm.device.given[-1], printed(reader)):
            assert ["Rain." in text, "false" in text, "GM's" in text] == [True, False, False]
        reader.type("Print or copy the GM's secrets too", "true")
        reader.tap("Copy as Markdown")
        for text in (gm.device.given[-1], printed(reader)):
            assert text.index("The GM's version, with its secrets") < text.index("false")
        at(gm, "table")


def test_in_her_list_whatever_the_players_will_not_get_looks_private():
    gm = at_the_table([KNIGHT, ADEPT])
    gm.play(move="spend", who=["adept"], cost=1, kind="magic")
    gm.play(move="roll_check", trait="attribute:perception", difficulty="Fair")
    gm.play(move="spend", who=["knight"], cost=1, cause="A tryst")
    gm.play(move="rest", minutes=60)
    rows = list(at(gm, "chronicle").view.find("article").find("ol").children)
    rows = [each for each in rows if not isinstance(each, str)]
    assert ["private" in each.classes for each in rows] == [True, True, False, False]
    assert [len(list(each.all("button"))) for each in rows] == [0, 0, 1, 1]
    assert [each.players_read for each in told(gm)] == ["", "", "Knight: Effort", ""]


def test_typed_causes_and_reasons_stay_out_and_the_campaigns_own_names_stay_in():
    gm = at_the_table([KNIGHT])
    gm.play(move="spend", cost=1, cause="Poisoned wine")
    gm.play(move="timed", cost=1, every=60, minutes=60, cause="Poisoned air")
    gm.play(move="sleep")
    gm.play(move="timed", cost=1, every=180, minutes=180, cause="March")
    gm.end_session(experience=1, reason="Poisoned the duke")
    assert all(f"Poisoned {each}" in markdown(gm) for each in ("wine", "air", "the duke"))
    assert "Poisoned" not in markdown(gm, for_players=True)
    assert "March for 3 hours" in markdown(gm, for_players=True)


def test_a_vers_action_is_named_to_the_players_only_if_it_is_on_a_sheet():
    gm = at_the_table([vers(abilities=[{"name": "Lunge"}])])
    gm.play(move="act", ability={"name": "Lunge"})
    gm.play(move="act", ability={"name": "Signals the spy"})
    assert headlines(gm, for_players=True) == ["Ann: Lunge. An action"]


class TestAPrivateFight:
    @pytest.fixture
    def gm(self):
        gm = at_the_table([KNIGHT, PAGE])
        gm.play(move="start_combat", who=["knight"])
        gm.mark_private(entries=list(told(gm)[0].ids), private=True)
        return gm

    def test_it_stays_so_over_several_sessions_and_the_next_fight_does_not(self, gm):
        for _ in range(2):
            gm.end_session()
            gm.end_session()
            gm.play(move="mark_wound", who=["knight"], level="scratch")
        gm.play(move="end_combat", who=["knight"])
        assert told(gm, for_players=True) == told(gm, for_players=True, chapters="") == []
        gm.play(move="start_combat", who=["page"])
        assert headlines(gm, for_players=True) == ["A fight of 1 round: Page"]

    def test_one_tap_on_its_later_part_shows_all_of_it(self, gm):
        gm.end_session()
        gm.play(move="mark_wound", who=["knight"], level="scratch")
        gm.mark_private(entries=list(told(gm)[-1].ids), private=False)
        assert len(told(gm, for_players=True)) == 2

    def test_it_stays_so_when_someone_off_the_table_acts_in_the_middle(self, gm):
        gm.put_away(who=["page"])
        gm.play(key="character:page", move="spend", cost=1)
        gm.play(move="mark_wound", who=["knight"], level="scratch")
        assert headlines(gm, for_players=True) == ["Page: Effort"]

    @pytest.mark.parametrize("kept_whole", [1, 2])
    def test_it_stays_so_when_either_part_is_folded(self, gm, monkeypatch, kept_whole):
        monkeypatch.setattr(reading_module, "KEPT_WHOLE", kept_whole)
        gm.end_session()
        gm.play(move="mark_wound", who=["knight"], level="scratch")
        gm.end_session()
        gm.download_before_folding()
        gm.fold()
        assert (len(told(gm)), told(gm, for_players=True)) == (2, [])


def test_no_file_link_sheet_or_stat_block_holds_her_notes_rolls_or_plans():
    gm = at_the_table([KNIGHT])
    campaign = key_of(gm.here)
    gm.add_npc(name="Guide")
    gm.save_encounter(name="Secret ambush", line="Bandit")
    gm.save_group(name="Secret group")
    gm.write(campaign, "table.notes", "Secret plan")
    gm.play(move="roll_check", trait="skill:Secret lore", difficulty="Fair")
    for character in map(gm.named, ("Knight", "Guide")):
        gm.write(key := key_of(character), "gm.notes", "Secret past")
        character = gm.app.character(key)
        gm.copy_json(key=key)
        opened = links.read(links.payload_in(links.link(character, "https://example.org/").url)).items[0]
        gm.go(address=address_of(key, "sheet"))
        texts = gm.device.given[-1], gm.file_of(key), stat_block(character), documents.write(opened)
        assert not [each for each in (*texts, draw(gm.app).page) if "Secret " in each]
        assert not opened.gm.notes
    assert "Secret " not in gm.file_of(campaign)


def test_her_notes_are_left_off_any_screen_that_is_printed():
    gm = at_the_table([KNIGHT])
    for address in (gm.app.navigation.address, "#/c/knight/play"):
        gm.go(address=address)
        assert "screen-only" in User(gm).view.find("label", "GM's").parent.classes


@pytest.mark.parametrize("mention", ["@everyone", "hi@here", "<@123>", "@channel", "_@all"])
def test_nobody_is_mentioned_in_a_chat(mention):
    assert "@\N{ZERO WIDTH SPACE}" in escaped(mention)
    assert escaped("gm@example.org") == "gm@example.org"


def test_a_stat_block_is_escaped_for_the_chat_and_not_on_the_screen():
    gear, tab = "Rope 2*15 ft, torches 3*1 hr, @everyone", Tab()
    tab.save("", [replace(KNIGHT, kit=replace(KNIGHT.kit, gear=gear))])
    tab.go(address="#/c/knight/share")
    reader = User(tab)
    reader.type("Gear", "story.gear")
    assert [gear in each.text for each in reader.view.all("pre")] == [True, True]
    for button in ("Copy the stat block", "Copy for the other players"):
        reader.tap(button)
        assert "Rope 2\\*15 ft, torches 3\\*1 hr, @\N{ZERO WIDTH SPACE}everyone" in tab.device.given[-1]


def test_the_ticks_for_the_other_players_are_remembered_for_each_character():
    tab = Tab()
    tab.save("", [KNIGHT, ADEPT])
    tab.go(address="#/c/adept/share")
    tab.type_in(form={"known": ["background.blood"]})
    tab.go(address="#/c/knight/share")
    assert "Blood" not in tab.view_of("#/c/knight/share").public
    (tab := tab.beside()).go(address="#/c/adept/share")
    assert "Blood" in tab.view_of("#/c/adept/share").public
