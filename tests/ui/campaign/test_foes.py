"""Typing NPCs, saving them as foes, and preparing encounters, by what is on the screen."""

import json

import pytest

from secondwind.core.campaign import Foe
from secondwind.files.records import key_of
from tests.support import Tab
from tests.ui.reading import screen

BANDITS = "Bandit x3, Sword Fair, leather"


def a_gm(game="deryni"):
    tab = Tab()
    tab.create_campaign(game=game, name="Marches")
    tab.go(address=f"#/campaign/{tab.here.id}/table")
    return tab


@pytest.fixture
def gm():
    return a_gm()


def seated(tab):
    return [each.title for each in tab.app.library.seated(tab.here)]


def press(tab, name):
    """With the form as it was typed, text areas included."""
    button = screen(tab).button(name)
    command = button.attributes.get("data-do") or button.form.attributes["data-do"]
    return tab.press(command, tab.app.navigation.dialog_typed)


def test_one_line_makes_a_band_in_one_step(gm):
    gm.add_npc(name="Bandit")
    dialog = screen(gm).tap("New NPC").fill(line=f"{BANDITS}, sneaky")
    assert dialog.region("Preview").text == (
        "Bandit 2, Bandit 3, Bandit 4 Skills Sword Fair Armour Leather "
        "Not understood, so kept in the GM's notes: “sneaky”"
    )
    assert press(gm, "Add the 3 NPCs").text == (
        "Added Bandit 2, Bandit 3 and Bandit 4. Not understood, and kept in the GM's notes: “sneaky”"
    )
    assert gm.named("Bandit 4").gm.notes == "sneaky"
    gm.undo()
    assert seated(gm) == ["Bandit"]


def test_the_quick_fields_serve_a_bare_name_alone(gm):
    dialog = screen(gm).tap("New NPC").fill(line="Guide x2", stamina="Great")
    assert "Stamina Great" in dialog.region("Preview").text
    assert "stamina" not in dialog.fill(line="Guide x2, Sword Good").fields()
    assert "Stamina" not in screen(gm).region("Preview").text
    gm.add_npc(line="Guide x2", stamina="Great")
    assert gm.named("Guide 2").stamina_boxes == 6


def test_a_vers_line_shows_the_pools_that_it_gives():
    gm = a_gm("vers")
    dialog = screen(gm).tap("New NPC").fill(line="Ghoul x2, Stamina 3, Agility 1, Claws 2")
    assert dialog.region("Preview").text.endswith("Skills Claws 2 Pools Fatigue 6, Energy 6")
    press(gm, "Add the 2 NPCs")
    assert gm.named("Ghoul 2").build.skill("claws").rank == 2


def test_a_mistyped_quick_field_stays_to_be_mended():
    dialog = screen(a_gm("vers")).tap("New NPC").fill(line="Ghoul", stamina="-")
    assert dialog.region("Preview").text.startswith("Stamina")
    assert dialog.fields()["stamina"] == "-"


def test_too_many_are_refused_in_the_preview_and_by_the_button(gm):
    dialog = screen(gm).tap("New NPC").fill(line="Rat x1000000")
    assert "50 NPCs at most" in dialog.region("Preview").text
    assert press(gm, "Add the NPC").tone == "refused"
    assert (seated(gm), gm.app.navigation.dialog_typed["line"]) == ([], "Rat x1000000")


def test_a_tap_on_a_foe_writes_in_one_more(gm):
    screen(gm).tap("New NPC").fill(line=BANDITS)
    for foe in ("Wolf", "Bear", "Wolf"):
        press(gm, foe)
    assert gm.app.navigation.dialog_typed["line"] == f"{BANDITS}\nWolf x2\nBear"
    assert screen(gm).button("Wolf").text.startswith("Wolf x2 The pack")
    assert press(gm, "Add the 6 NPCs").text == "Added Bandit x3, Wolf x2 and Bear"


def test_an_npc_is_saved_as_a_foe_and_removed(gm):
    gm.add_npc(line=f"{BANDITS}, sneaky")
    screen(gm).tap("Bandit 2").tap("Save as a foe")
    words = "Skills: Sword Fair; Armour: Leather"
    assert gm.here.table.foes == (Foe("Bandit", words, "sneaky", {"deryni": gm.named("Bandit").build}),)
    gm.save_encounter(name="Ambush", line="2 bandits")
    gm.add_npc(line="Bandit")
    assert gm.named("Bandit 4").build == gm.named("Bandit").build
    dialog = screen(gm).tap("New NPC").tap("Remove the foe Bandit")
    assert gm.app.notice.text == "Removed the foe Bandit"
    assert "Remove the foe Bandit" not in dialog.buttons


def test_a_foe_of_the_same_name_is_replaced_and_says_so(gm):
    gm.add_npc(line="Wolf, Stamina Superb")
    assert "in place of the built-in one" in gm.save_foe(character=key_of(gm.named("Wolf")))
    assert "in place of the earlier one" in gm.save_foe(character=key_of(gm.named("Wolf")))
    assert sum(name.startswith("Wolf") for name in screen(gm).tap("New NPC").buttons) == 1


def test_an_encounter_is_prepared_changed_brought_in_and_removed(gm):
    screen(gm).tap("Prepare an encounter").fill(name="Ford", line=BANDITS)
    press(gm, "Save the encounter")
    dialog = screen(gm).tap("Change Ford")
    assert dialog.region("Preview").text.startswith("Bandit x3")
    dialog.fill(line=f"{BANDITS}\nWolf")
    press(gm, "Save the encounter")
    assert seated(gm) == []
    screen(gm).tap("Bring in Ford")
    assert gm.app.notice.text == "Ford: added Bandit x3 and Wolf"
    assert seated(gm) == ["Bandit", "Bandit 2", "Bandit 3", "Wolf"]
    page = screen(gm).tap("Change Ford").tap("Remove")
    assert "Bring in Ford" not in page.buttons
    gm.undo()
    assert [(each.name, each.lines) for each in gm.here.table.encounters] == [("Ford", f"{BANDITS}\nWolf")]


def test_an_encounter_needs_someone_and_a_name_of_its_own(gm):
    assert gm.attempt("save_encounter", name="Ford").tone == "refused"
    assert gm.save_encounter(line="Wolf x4\nBear") == "Prepared the encounter Wolf x4 and Bear"
    assert "already" in gm.attempt("save_encounter", name="wolf x4 and bear", line="Rat").text


def test_a_button_never_brings_in_another_encounter(gm):
    for name in ("Wolf", "Bear"):
        gm.save_encounter(line=name)
    button = screen(gm).button("Bring in Wolf")
    gm.beside().remove_encounter(key=key_of(gm.here), encounter="0")
    button.work()
    assert (gm.app.notice.text, seated(gm)) == ("That encounter is no longer there.", [])


def test_a_line_outlives_back_and_a_reload(gm):
    screen(gm).tap("New NPC").fill(line=BANDITS)
    assert "Add the 3 NPCs" in screen(gm.reloaded()).buttons
    gm.dismiss()
    assert "Add the 3 NPCs" in screen(gm).tap("New NPC").buttons


def test_a_band_that_finds_no_room_waits_whole(gm):
    gm.shared.quota = gm.shared.used + 600
    assert gm.add_npc(line=BANDITS).endswith("Not saved")
    assert len(seated(gm)) == 3
    assert not [key for key in gm.shared.texts if key.startswith("character:")]


def test_players_get_neither_foes_nor_encounters(gm):
    gm.add_npc(line="Basilisk, Dodge Good")
    gm.save_foe(character=key_of(gm.named("Basilisk")))
    gm.save_encounter(name="Lair", line="Basilisk")
    file = gm.file_of(gm.here)
    assert "Basilisk" not in file
    assert "Lair" not in file
    player = Tab()
    player.receive(file)
    assert player.attempt("add_npc", key=key_of(gm.here), line="Wolf").tone == "refused"


def test_two_devices_encounters_and_foes_merge_from_a_backup(gm):
    other = Tab()
    other.receive(gm.backup())
    for tab, name in ((gm, "Troll"), (other, "Imp")):
        tab.add_npc(key=key_of(gm.here), line=f"{name}, Dodge Good")
        tab.save_foe(character=key_of(tab.named(name)))
        tab.save_encounter(key=key_of(gm.here), line=f"{name} x2")
    gm.receive(other.backup())
    assert "Prepared encounters" in screen(gm).text
    assert "Dodge Good" in screen(gm).text
    gm.finish_import()
    table = gm.named("Marches").table
    assert sorted(each.name for each in table.foes) == ["Imp", "Troll"]
    assert sorted(each.name for each in table.encounters) == ["Imp x2", "Troll x2"]


def test_a_first_release_field_called_foes_is_not_taken_for_ours(gm):
    backup = json.loads(gm.backup())
    record = json.loads(backup["records"][key_of(gm.here)])
    backup["records"][key_of(gm.here)] = json.dumps(record | {"version": 1, "table": {"foes": "many"}})
    other = Tab()
    other.receive(json.dumps(backup))
    assert other.named("Marches").table.unknown == {"v1_foes": "many"}
