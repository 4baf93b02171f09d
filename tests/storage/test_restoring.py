"""Restore only adds, and a deletion that cannot be kept asks first."""

from dataclasses import replace

import pytest

from secondwind.files.records import key_of
from secondwind.storage import deleted
from secondwind.ui.render import draw
from tests.party import Party
from tests.support import Tab


def rows(tab):
    view = tab.view_of("#/deleted")
    return [*view.whole, *view.partial]


def restore(tab, row=0):
    return tab.restore(entries=list(rows(tab)[row].names))


def titles(tab):
    return sorted(each.title for each in tab.everything.values())


@pytest.mark.parametrize(
    "lose",
    [
        lambda tab, key: tab.remove(path=["build", "purchases", 0], label=""),
        lambda tab, key: tab.write(key, "build.story", ""),
        lambda tab, key: tab.write(key, "build.story", tab.here.build.story[:15] + tab.here.build.story[60:]),
    ],
)
def test_a_second_tap_on_restore_takes_nothing_away_and_undo_brings_the_row_back(lose):
    tab = Tab()
    key = tab.example()
    build = tab.here.build
    lose(tab, key)
    (row,) = rows(tab)
    restore(tab)
    assert (tab.here.build, rows(tab)) == (build, [])
    assert tab.attempt("restore", entries=list(row.names)).tone == "refused"
    assert tab.here.build == build
    tab.undo()
    restore(tab)
    assert tab.here.build == build


def test_what_was_typed_over_a_story_stays():
    tab = Tab()
    key = tab.example()
    story = tab.here.build.story
    tab.write(key, "build.story", "A new start.")
    restore(tab)
    assert (tab.here.build.story, rows(tab)) == (f"A new start.\n{story}", [])


def test_the_list_that_replaced_another_stays():
    tab = Tab()
    tab.create_campaign(game="deryni")
    old = [each.name for each in tab.here.rules.ranks]
    tab.amend(amendment="paste", list_id="ranks", text="Reeve (Fair)", replacing=True, label="")
    restore(tab)
    assert ([each.name for each in tab.here.rules.ranks], rows(tab)) == ([*old, "Reeve"], [])


def test_a_version_that_was_passed_over_comes_in_and_the_choice_it_replaces_is_kept():
    tab = Tab()
    tab.example()
    mine = tab.here
    theirs = replace(
        mine, build=replace(mine.build, age=50, gifts=()), kit=replace(mine.kit, notes="Theirs.")
    )
    tab.save("Imported", [mine], imported=True, rejected_versions=[theirs])
    assert [each.what for each in rows(tab)] == ["Sir Aldric Thorne: Age, Notes"]
    restore(tab)
    assert (tab.here.build.age, tab.here.build.gifts) == (50, mine.build.gifts)
    assert "Theirs." in tab.here.kit.notes
    assert [each.what for each in rows(tab)] == ["Sir Aldric Thorne: Age"]
    tab.undo()
    assert tab.here.build.age == 31
    restore(tab)
    assert tab.here.build.age == 50


def test_rows_show_the_words_that_went_and_a_line_gets_them_back_beside_its_new_ones():
    tab = Tab()
    tab.create_campaign(game="deryni")
    tab.add_line(text="The ford is low.")
    (id,) = tab.app.library.chronicles.words(tab.here.id)
    for text, private in (("The ford is high.", False), ("The bridge is out.", True)):
        tab.time += 1
        tab.change_line(entry=id, text=text, private=private)
    assert [each.words for each in rows(tab)] == ["“The ford is high.”", "“The ford is low.”"]
    restore(tab, 1)
    (line,) = tab.app.library.chronicles.words(tab.here.id).values()
    assert '"text":"The bridge is out.\\nThe ford is low."' in line
    assert '"private":true' in line
    assert [each.words for each in rows(tab)] == ["“The ford is high.”"]


def test_an_example_that_is_back_already_gains_only_what_it_lacks():
    tab = Tab()
    tab.open_example_campaign()
    backup, before = tab.backup(), titles(tab)
    tab.write(key_of(tab.named("Wat Fenner")), "kit.notes", "Owes the miller.")
    tab.remove_example_campaign()
    tab.receive(backup)
    restore(tab)
    assert titles(tab) == before
    assert "Owes the miller." in tab.named("Wat Fenner").kit.notes


def test_a_restored_npc_takes_a_free_name_and_the_tables_time():
    tab = Tab()
    tab.create_campaign(game="deryni")
    tab.add_npc(line="Bandit x6")
    tab.delete(key=key_of(tab.named("Bandit 6")))
    tab.add_npc(line="Bandit")
    tab.play(move="wait", minutes=90, who=[tab.named("Bandit 6").id])
    assert restore(tab) == "Restored Bandit 6. Bandit 6 is now Bandit 7"
    assert tab.named("Bandit 7").play.moment == tab.named("Bandit 6").play.moment == tab.here.table.moment


def test_an_npc_that_undo_brings_back_takes_a_free_name_too():
    tab = Tab()
    tab.create_campaign(game="deryni")
    tab.add_npc(line="Bandit x2")
    tab.delete(key=key_of(tab.named("Bandit 2")))
    tab.beside().add_npc(line="Bandit")
    assert tab.undo() == "Undone: Deleted Bandit 2. Bandit 2 is now Bandit 3"


def test_a_line_is_not_undone_or_restored_into_a_campaign_that_is_gone():
    tab, key = a_chronicled_campaign()
    (id,) = tab.app.library.chronicles.words(tab.here.id)
    tab.delete_line(entry=id)
    tab.beside().delete(key=key)
    tab.go(address="#/")
    assert tab.attempt("undo").tone == "refused"
    assert "Restore the campaign first" in tab.attempt("restore", entries=list(rows(tab)[1].names)).text


def a_chronicled_campaign():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Fens")
    tab.add_line(text="Rain. " * 1000)
    return tab, tab.app.navigation.key


def test_at_any_size_a_deletion_is_kept_or_asks_first():
    outcomes = set()
    for free in range(0, 2500, 300):
        tab, key = a_chronicled_campaign()
        tab.shared.quota = tab.shared.used + free
        tab.delete()
        outcomes.add(asked := "Delete for good?" in draw(tab.app).dialog)
        later = tab.beside()
        assert (key in later.everything, key in deleted.deleted_keys(tab.shared.texts)) == (asked, not asked)
        assert later.app.library.keys("chronicle:")
    assert outcomes == {True, False}


def test_undo_says_what_is_gone_of_a_campaign_that_was_deleted_for_good():
    party = Party(live=False)
    gm = party.gm
    gm.add_line(key=party.key, text="Rain.")
    gm.shared.quota = gm.shared.used
    gm.agreeing(gm.delete(key=party.key))
    gm.go(address="#/")
    said = gm.undo()
    assert said.startswith("Brought back")
    assert said.endswith("Gone for good, to make room: the chronicle and the shared table's keys")


def test_make_room_lists_a_campaign_whose_deletion_frees_its_chronicle():
    tab, campaign = a_chronicled_campaign()
    key = tab.example()
    tab.shared.quota = tab.shared.used
    tab.write(key, "kit.notes", "n" * 5000)
    view = tab.view_of("#/data")
    assert view.largest[campaign].title == "Fens"
    assert ", of which its chronicle 6." in view.size_in_words(campaign)
    assert tab.agreeing(tab.delete(key=campaign)) == "Deleted Fens (campaign), for good"
    assert (tab.app.store.unsaved, tab.beside().app.library.keys("chronicle:")) == ([], [])
    assert tab.beside().everything[key].kit.notes == "n" * 5000


def test_the_backups_button_says_when_it_holds_a_tables_keys():
    alone, gm = Tab(), Party(live=False).gm
    for tab in (alone, gm):
        tab.go(address="#/data")
    assert ["private keys</button>" in draw(tab.app).page for tab in (alone, gm)] == [False, True]
