"""Two tabs with a dialog open on the same stored thing."""

import pytest

from secondwind.app import paths
from secondwind.app.navigation import address_of
from secondwind.core.entry_refs import refs_of
from secondwind.files.records import key_of
from tests.chronicled import PAGE, at_the_table, headlines, reading, told
from tests.support import Tab
from tests.ui.user import User


def both_with(gm, dialog, **args):
    readers = User(gm), User(gm.beside())
    for each in readers:
        each.tab.go(address=address_of(key_of(gm.here), "chronicle"))
        each.tab.show(dialog=dialog, args=args)
    return readers


@pytest.fixture
def chapter():
    gm = at_the_table([PAGE])
    gm.end_session(title="The ford", recap="Wet.")
    return both_with(gm, "chapter", entry=reading(gm).contents[0].end.id)


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_save_writes_only_what_was_changed_in_its_dialog(chapter, has_heard):
    first, second = chapter
    second.type("Title", "The mill")
    stale = second.view.find("button", "Save")
    first.type("Recap", "Dry.")
    first.tap("Save")
    second.tab.catch_up(keep_dialog=True)
    second.press(second.view.find("button", "Save") if has_heard else stale)
    (ended,) = reading(first.tab).chapters()
    assert (ended.heading, ended.recap) == ("Chapter 1: The mill", "Dry.")


def test_a_recap_that_was_changed_in_both_keeps_both(chapter):
    for reader, text in zip(chapter, ("Dry.", "Cold."), strict=True):
        reader.type("Recap", text)
    for reader in chapter:
        reader.tab.catch_up(keep_dialog=True)
        reader.tap("Save")
    assert reading(chapter[0].tab).chapters()[0].recap == "Cold.\n\nDry."


def test_rewording_a_line_does_not_publish_what_the_other_tab_made_private():
    gm = at_the_table([PAGE])
    gm.add_line(text="Rain.")
    first, second = both_with(gm, "line", entry=told(gm)[0].ids[0])
    second.type("What happened", "Hail.")
    first.type("Private: not in the players' version", "true")
    first.tap("Save the line")
    second.tap("Save the line")
    assert (headlines(gm), headlines(gm, for_players=True)) == (["Hail."], [])


def test_what_was_typed_stays_in_sight_when_the_other_tab_deletes_its_subject():
    gm = at_the_table([PAGE])
    gm.add_line(text="Rain.")
    first, second = both_with(gm, "line", entry=told(gm)[0].ids[0])
    second.type("What happened", "Rain, and then hail.")
    first.tap("Delete")
    second.tab.catch_up(keep_dialog=True)
    second.tap("Copy it")
    assert second.tab.device.given[-1] == "Rain, and then hail."


def test_a_catalogue_entry_keeps_both_tabs_changes():
    first, second = both_with(at_the_table([PAGE]), "entry", list_id="scores", entry="sprint")
    second.type("Name", "Dash")
    first.type("Score", 5)
    first.tap("Save")
    second.tab.catch_up(keep_dialog=True)
    second.tap("Save")
    saved = second.tab.here.rules.entry("scores", "sprint")
    assert (saved.name, saved.cost) == ("Dash", 5)


def test_an_encounter_stays_open_and_keeps_both_tabs_changes():
    gm = at_the_table([PAGE])
    gm.save_encounter(name="Ambush", line="Bandit x2")
    first, second = both_with(gm, "encounter", encounter=refs_of(gm.here.table.encounters)[0])
    second.type("Who is in it", "Bandit x4")
    first.type("Name", "The ford")
    first.tap("Save the encounter")
    second.tab.catch_up(keep_dialog=True)
    second.tap("Save the encounter")
    assert [(each.name, each.lines) for each in second.tab.here.table.encounters] == [
        ("The ford", "Bandit x4")
    ]


def restore_the_other_wording(tab, said):
    assert said.endswith("changed elsewhere, and the other wording is under Recently deleted")
    (row,) = tab.view_of("#/deleted").partial
    tab.restore(entries=list(row.names))


@pytest.mark.parametrize("has_heard", [False, True])
def test_a_catalogue_entry_that_was_renamed_in_both_can_have_either_name(has_heard):
    first, second = both_with(at_the_table([PAGE]), "entry", list_id="scores", entry="sprint")
    second.type("Name", "Dash ")
    stale = second.view.find("button", "Save")
    first.type("Name", "Run")
    assert "elsewhere" not in first.tap("Save")
    if has_heard:
        second.tab.catch_up(keep_dialog=True)
    said = second.press(second.view.find("button", "Save") if has_heard else stale)
    for name in ("Run", "Dash"):
        restore_the_other_wording(second.tab, said)
        assert second.tab.here.rules.entry("scores", "sprint").name == name


def test_an_encounter_that_was_retyped_in_both_can_have_either_band():
    gm = at_the_table([PAGE])
    gm.save_encounter(name="Ambush", line="Wolf")
    first, second = both_with(gm, "encounter", encounter=refs_of(gm.here.table.encounters)[0])
    second.type("Who is in it", "Bandit")
    first.type("Who is in it", "Wolf x2")
    assert "elsewhere" not in first.tap("Save the encounter")
    second.tab.catch_up(keep_dialog=True)
    restore_the_other_wording(second.tab, second.tap("Save the encounter"))
    (encounter,) = second.tab.here.table.encounters
    assert (encounter.lines, [each.count for each in encounter.bands]) == ("Wolf x2", [2])


@pytest.mark.parametrize("path", [["kit", "notes"], ["build", "reasons", "age"]])
def test_a_few_words_that_a_sleeping_tab_types_over_can_be_had_back(path):
    first = Tab()
    key = first.example()

    def type_in(tab, text):
        return tab.set_field(key=key, path=path, label="", value=text, field="field")

    type_in(first, "Rope.")
    second = first.beside()
    assert type_in(first, "Rope. Lamp.") == ""
    said = type_in(second, "Rope. O")
    assert type_in(second, "Rope. Oil.") == ""
    restore_the_other_wording(second, said)
    assert paths.value_at(second.here, path) == "Rope. Oil.\nLamp."


def test_undoing_a_rewording_does_not_publish_what_the_other_tab_made_private():
    gm = at_the_table([PAGE])
    gm.add_line(text="Rain.")
    gm.change_line(entry=(id := told(gm)[0].ids[0]), text="Hail.")
    gm.beside().change_line(key=key_of(gm.here), entry=id, text="Hail.", private=True)
    gm.attempt("undo")
    assert told(gm, for_players=True) == []
