"""Foes and encounters stay as they were saved, whatever is renamed or removed, and across an upgrade."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.entry_refs import refs_of
from secondwind.files import codec
from secondwind.files.records import key_of
from secondwind.mechanics.foes import parser
from secondwind.ui.render import draw
from tests.support import Tab
from tests.ui.campaign.test_foes import a_gm, press
from tests.ui.controls import Controls
from tests.ui.reading import screen

RELEASE_2 = json.loads((Path(__file__).parents[2] / "mechanics/foes/release-2.json").read_text("utf-8"))
# Some take another entry's old name, which no reading of the words could see through.
RENAMED = (
    ("armour", "mail", "Hauberk"),
    ("armour", "leather", "Mail"),
    ("skills", "sword", "Swordplay"),
    ("weapons", "sword", "Blade"),
    ("weapons", "club", "Sword"),
    ("gifts", "patron", "Liege"),
    ("attributes", "strength", "Might"),
)


def rename_things(tab):
    key = key_of(tab.named("Marches"))
    for list_id, entry, name in RENAMED:
        tab.go(address=address_of(key, f"content/{list_id}"))
        tab.show(dialog="entry", args={"list_id": list_id, "entry": entry})
        form = Controls(draw(tab.app).dialog).form()
        tab.amend(amendment="save_entry", label="", row=form["row"] | {"name": name})
        assert tab.here.rules.entry(list_id, entry).name == name
    tab.go(address=address_of(key, "table"))


def brought(tab, action, **arguments):
    before = set(tab.everything)
    getattr(tab, action)(key=key_of(tab.named("Marches")), **arguments)
    npcs = [each for key, each in tab.everything.items() if key not in before]
    tab.undo()
    return {each.name: each for each in npcs}


def builds(npcs):
    return {name: codec.write(npc.build, lean=True) for name, npc in npcs.items()}


@pytest.fixture
def gm():
    tab = a_gm()
    tab.add_npc(line="Reeve, Strength Good, Sword Great, sword, mail, Patron 2")
    tab.save_foe(character=key_of(tab.named("Reeve")))
    tab.save_encounter(name="Ford", line="Reeve x2\nMan-at-arms\nThug, Club Good, leather")
    return tab


def test_renaming_changes_no_stock_foe_saved_foe_or_encounter(gm):
    def everyone():
        return brought(gm, "add_npc", line="Robber knight\nReeve"), brought(gm, "bring_in", encounter="0")

    before = everyone()
    rename_things(gm)
    after = everyone()
    assert list(map(builds, after)) == list(map(builds, before))
    shown = screen(gm).tap("New NPC").fill(line="Reeve").region("Preview").text
    assert shown.endswith("Might Good Skills Swordplay Great Weapons Blade Armour Hauberk Gifts Liege 2")


def test_removing_a_foe_changes_no_encounter_even_when_that_is_edited(gm):
    before = builds(brought(gm, "bring_in", encounter="0"))
    gm.remove_foe(foe="0")
    rename_things(gm)
    assert builds(brought(gm, "bring_in", encounter="0")) == before
    screen(gm).tap("Change Ford").fill(name="Weir", line="3 reeves\nMan-at-arms\nThug, Club Good, leather")
    press(gm, "Save the encounter")
    assert builds(brought(gm, "bring_in", encounter="0")) == before | {"Reeve 4": before["Reeve 2"]}


def test_armour_that_has_left_the_lists_is_named(gm):
    gm.amend(amendment="remove_entry", label="", list_id="armour", entry="mail")
    assert gm.bring_in(encounter="0").endswith("The campaign's lists have no Mail")


def test_a_foe_that_is_replaced_is_under_recently_deleted(gm):
    gm.add_npc(line="Reeve 2, Axe Superb")
    before = {key for key in gm.shared.texts if key.startswith("deleted:")}
    gm.save_foe(character=key_of(gm.named("Reeve 2")))
    (kept,) = (
        text for key, text in gm.shared.texts.items() if key.startswith("deleted:") and key not in before
    )
    assert "Skills: Sword Great" in kept


def test_an_encounter_that_another_tab_removed_is_saved_as_a_new_one(gm):
    screen(gm).tap("Change Ford").fill(line="Wolf x2")
    gm.beside().remove_encounter(key=key_of(gm.here), encounter="0")
    gm.app.store.sync()
    press(gm, "Save the encounter")
    assert [each.lines for each in gm.here.table.encounters] == ["Wolf x2"]


@pytest.mark.parametrize(
    "text", ["Rat, Sword Fair, mail\n" * 5000, ("Gear: " + "mail, " * 300 + "\n") * 50], ids=len
)
def test_the_preview_refuses_too_much_before_it_reads_any(text, monkeypatch):
    dialog, read = screen(a_gm()).tap("New NPC"), []
    monkeypatch.setattr(parser, "plain", read.append)
    assert "20,000 characters at most" in dialog.fill(line=text).region("Preview").text
    assert read == []


def test_both_versions_of_a_merged_foe_and_encounter_can_be_brought_in(gm):
    other = Tab()
    other.receive(gm.backup())
    key = key_of(gm.here)
    for tab, weapon in ((gm, "axe"), (other, "bow")):
        tab.add_npc(key=key, line=f"Reeve 9, only a {weapon}")
        tab.save_foe(character=key_of(tab.named("Reeve 9")))
        tab.save_encounter(key=key, encounter="0", name="Ford", line=f"Raider, {weapon}")
    gm.receive(other.backup())
    gm.finish_import()
    table = gm.named("Marches").table
    called = [brought(gm, "add_npc", line=each.name) for each in table.foes]
    met = [brought(gm, "bring_in", encounter=pin) for pin in refs_of(table.encounters)]
    for arrivals in (called, met):
        assert sorted(npc.build.weapons for each in arrivals for npc in each.values()) == [("axe",), ("bow",)]
    assert len({each.id for each in table.encounters}) == 2


def upgraded(game, *, imported=False):
    tab, backup = Tab(), RELEASE_2[game]["backup"]
    if imported:
        tab.receive(backup)
    else:
        tab.shared.texts = json.loads(backup)["records"]
        tab = tab.reloaded()
    tab.go(address=address_of(key_of(tab.named("Marches")), "table"))
    return tab


@pytest.mark.parametrize(("game", "renamed"), [("deryni", False), ("deryni", True), ("vers", False)])
def test_the_lines_of_release_2_bring_the_npcs_that_they_did(game, renamed):
    tab, then = upgraded(game), RELEASE_2[game]
    if renamed:
        rename_things(tab)
        tab = tab.reloaded()

    def as_played(npcs):
        """The order of a build's skills means nothing."""
        npcs = deepcopy(npcs)
        for build in npcs.values():
            for skills in (build.get("skills", []), *(each["picks"] for each in build.get("purchases", []))):
                skills.sort(key=lambda each: each["name"])
        return npcs

    for name, npcs in then["foes"].items():
        assert as_played(builds(brought(tab, "add_npc", line=name))) == as_played(npcs)
    for number, npcs in enumerate(then["encounters"]):
        assert as_played(builds(brought(tab, "bring_in", encounter=str(number)))) == as_played(npcs)


def test_an_upgraded_line_that_is_not_plain_asks_for_a_look_until_it_is_saved():
    tab = upgraded("deryni")
    assert "Check" not in tab.bring_in(encounter="0")
    assert "Check Thug: an earlier release may have read its line differently." in tab.bring_in(encounter="2")
    tab.undo()
    before = builds(brought(tab, "bring_in", encounter="2"))
    assert "Check Thug" in screen(tab).tap("Change Encounter 2").region("Preview").text
    tab.save_encounter(encounter="2", name="Encounter 2", line=tab.here.table.encounters[2].lines)
    assert builds(brought(tab, "bring_in", encounter="2")) == before
    assert "Check" not in tab.bring_in(encounter="2")


@pytest.mark.parametrize("game", RELEASE_2)
def test_two_devices_upgrade_the_same_lines_alike(game):
    one, other = upgraded(game), upgraded(game, imported=True)
    table = one.here.table
    assert all(each.build_for(game) for each in table.foes)
    assert all(each.id and each.bands for each in table.encounters)
    assert other.here.table == table
    one.receive(other.backup())
    assert one.named("Marches").table == table
