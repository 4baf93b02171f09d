"""A coat of arms is chosen, kept and passed on."""

import json

import pytest

from secondwind.campaign.heraldry.blazon import blazon_of, parse_blazon
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.files import links
from secondwind.files.records import fingerprint, key_of
from secondwind.ui.campaign.heraldry.emblem import drawn
from secondwind.ui.render import draw
from tests.party import Party
from tests.support import Tab, deryni, example, vers
from tests.ui.reading import opened, screen

LION, TOWERS = "Gules, a lion rampant or", "Vert, three towers argent"
STRANGE = "Ermine, a wyvern proper"


def choosing(character):
    tab = Tab()
    opened(tab, character, "sheet").tap("Emblem…" if character.game == "vers" else "Coat of arms…")
    return tab


def pick(tab, row, name):
    return screen(tab).region(row).tap(name)


def make_a_red_lion(tab):
    for row, name in (
        ("Background", "Red"),
        ("Design", "One"),
        ("Symbol", "Lion"),
        ("Symbol's colour", "Gold"),
    ):
        dialog = pick(tab, row, name)
    return dialog


class TestTheDialog:
    def test_four_taps_make_a_coat_which_a_reload_keeps(self):
        tab = choosing(deryni())
        dialog = make_a_red_lion(tab)
        assert f"{LION}. Red, with one gold lion." in dialog.text
        pressed = [
            each.text for each in dialog.all("button") if each.attributes.get("aria-pressed") == "true"
        ]
        assert pressed == ["Red", "One", "Lion rampant", "Gold"]
        assert tab.reloaded().here.blazon == LION

    def test_vers_saves_the_same_blazon_and_speaks_plainly(self):
        tab = choosing(vers())
        text = make_a_red_lion(tab).text
        assert tab.here.blazon == LION
        assert "Red, with one gold lion." in text
        assert not any(word in text.lower() for word in ("gules", "rampant", "fess"))

    def test_undo_goes_back_through_the_coats_and_no_further(self):
        tab = choosing(deryni())
        screen(tab).tap("Another")
        liked = tab.here.blazon
        screen(tab).tap("Another")
        assert screen(tab).tap("Undo").button("Done")
        assert tab.here.blazon == liked != ""
        assert "aria-disabled" in screen(tab).tap("Undo").button("Undo").attributes
        assert tab.here.blazon == ""

    def test_reset_brings_back_the_suggestion(self):
        tab = choosing(deryni())
        make_a_red_lion(tab).tap("Reset")
        assert coat_of(tab.here) == coat_of(deryni())

    def test_a_coat_unsettles_no_approval(self):
        tab = choosing(deryni())
        tab.give_verdict(character=key_of(tab.here), papers=["background", "sheet"], status="approved")
        tab.choose_coat(blazon=LION)
        assert all(each.stands for each in tab.here.approvals())

    def test_a_blazon_against_the_rule_is_refused(self):
        assert choosing(deryni()).attempt("choose_coat", blazon="Or, a tower argent").tone == "refused"


class TestABlazonThatIsNotUnderstood:
    @pytest.fixture
    def tab(self):
        tab = Tab()
        tab.receive(
            json.dumps(json.loads(choosing(deryni()).file_of("character:bob")) | {"kit": {"blazon": STRANGE}})
        )
        tab.go(address="#/c/bob/sheet")
        return tab

    def test_it_is_kept_through_edits_and_copies_while_the_suggestion_is_drawn(self, tab):
        tab.write("character:bob", "kit.gear", "Rope")
        tab.duplicate()
        assert [json.loads(tab.file_of(key))["kit"]["blazon"] for key in tab.everything] == [STRANGE] * 2
        assert coat_of(tab.here) == coat_of(deryni())

    def test_choosing_another_keeps_it_under_recently_deleted(self, tab):
        assert STRANGE in screen(tab).tap("Coat of arms…").text
        screen(tab).tap("Another")
        tab.close()
        tab.go(address="#/deleted")
        screen(tab).tap("Restore")
        assert tab.named("Bob").blazon == STRANGE


class TestANewId:
    def test_an_example_keeps_its_coat(self):
        tab = Tab()
        tab.example("knight")
        assert coat_of(tab.here) == coat_of(example("knight"))

    def test_a_duplicate_keeps_its_coat(self):
        tab = choosing(deryni())
        tab.duplicate()
        assert [coat_of(each) for each in tab.everything.values()] == [coat_of(deryni())] * 2

    def test_a_file_that_is_added_as_a_copy_keeps_its_coat(self):
        tab = choosing(deryni())
        file = tab.file_of(tab.here)
        tab.write("character:bob", "kit.gear", "Rope")
        tab.receive(file)
        tab.finish_import(both=["0"])
        assert coat_of(tab.named("Bob (imported)")) == coat_of(deryni())

    def test_another_npc_has_a_coat_of_its_own_unless_the_first_wears_a_chosen_livery(self):
        tab = Tab()
        tab.create_campaign(game="deryni")
        tab.add_npc(name="Guard")
        guard = key_of(tab.named("Guard"))
        tab.duplicate(key=guard)
        tab.choose_coat(key=guard, blazon=LION)
        tab.duplicate(key=guard)
        assert [tab.named(f"Guard {number}").blazon for number in (2, 3)] == ["", LION]


class TestTravelling:
    def test_a_coat_pins_and_gear_from_two_devices_all_arrive(self):
        mine, theirs = choosing(deryni()), Tab()
        theirs.receive(mine.file_of(mine.here))
        theirs.choose_coat(key="character:bob", blazon=LION)
        theirs.write("character:bob", "kit.pinned", ["sword"])
        mine.write("character:bob", "kit.gear", "Rope")
        mine.receive(theirs.file_of("character:bob"))
        for words in ("Coat of arms: newer in the file", LION, "Pinned skills: newer in the file"):
            assert words in screen(mine).text
        mine.finish_import()
        kit = mine.named("Bob").kit
        assert (kit.blazon, kit.pinned, kit.gear) == (LION, ("sword",), "Rope")

    def test_a_link_shows_it(self):
        mine, theirs = choosing(deryni()), Tab()
        mine.choose_coat(blazon=LION)
        theirs.go(address=links.link(mine.here, "").url)
        assert drawn(parse_blazon(LION), "deryni") in draw(theirs.app).page

    def test_a_campaigns_reaches_the_players_file_and_is_no_change_of_the_rules(self):
        gm, player = Tab(), Tab()
        gm.create_campaign(game="deryni", name="Fens")
        before = gm.here
        player.receive(gm.file_of(before))
        gm.choose_coat(blazon=TOWERS)
        assert (fingerprint(gm.here.rules), gm.here.edition) == (fingerprint(before.rules), before.edition)
        player.receive(gm.file_of(before))
        player.finish_import()
        assert player.named("Fens").blazon == TOWERS
        assert player.attempt("another_coat", key=key_of(before)).tone == "refused"
        gm.undo()
        assert gm.here.blazon == ""


@pytest.mark.parametrize("live", [True, False])
class TestAtASharedTable:
    def test_a_players_coat_and_pins_reach_the_gm_and_the_coat_reaches_the_party(self, live):
        party = Party(live=live)
        ann, bob = (party.joins(deryni(id=name)) for name in ("ann", "bob"))
        party.exchange(ann)
        assert [each.blazon for each in ann.side.membership.party] == [blazon_of(coat_of(bob.character))]
        bob.choose_coat(blazon=LION)
        bob.write("character:bob", "kit.pinned", ["sword"])
        party.time += 60
        party.exchange(bob, ann)
        party.assert_agreed(bob)
        assert (party.at_the_table(bob).blazon, party.at_the_table(bob).kit.pinned) == (LION, ("sword",))
        ann.go(address="#/c/ann/play")
        assert drawn(parse_blazon(LION), "deryni") in draw(ann.app).page

    def test_the_campaigns_is_on_the_invitation_and_follows_the_gm(self, live):
        party = Party(live=live)
        party.gm.choose_coat(key=party.key, blazon=LION)
        visitor = Tab()
        visitor.go(address=party.invitation)
        assert drawn(parse_blazon(LION), "deryni") in draw(visitor.app).page
        phone = party.joins(deryni())
        for blazon in (TOWERS, ""):
            party.gm.choose_coat(key=party.key, blazon=blazon)
            party.time += 60
            party.exchange(phone)
            assert phone.side.campaign.blazon == blazon
