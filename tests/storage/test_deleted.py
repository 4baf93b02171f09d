"""Whatever goes, by any road, can be had back after the tab has closed."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.core.text.formatting import game_time
from secondwind.files.records import key_of
from secondwind.storage import deleted
from secondwind.ui.render import draw
from tests.storage.deeds import a_gms_browser, prepared
from tests.support import Tab

DAY = 86_400


def deletions(tab):
    view = tab.view_of("#/deleted")
    return view.whole, view.partial


def content(tab):
    return {
        key: (each.name, each.build, each.play, each.kit, each.gm, each.seat, each.rules)
        if hasattr(each, "play")
        else (each.rules, each.table)
        for key, each in tab.everything.items()
    }


def restore_the_newest(tab):
    newest = max((each for kind in deletions(tab) for each in kind), key=lambda each: max(each.names))
    tab.restore(entries=list(newest.names))


def knight(tab):
    return key_of(tab.named("Sir Aldric Thorne"))


LOSSES = {
    "a character": lambda tab: tab.delete(key=knight(tab)),
    "a campaign": lambda tab: tab.delete(),
    "a skill group": lambda tab: tab.remove(key=knight(tab), path=["build", "purchases", 0], label=""),
    "a Gift": lambda tab: tab.remove(key=knight(tab), path=["build", "gifts", 0], label=""),
    "a story wiped": lambda tab: tab.write(knight(tab), "build.story", ""),
    "an entry of the rules": lambda tab: tab.amend(
        amendment="remove_entry", list_id="skills", entry="sword", label=""
    ),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_what_was_deleted_is_restored_in_another_tab(loss):
    tab = a_gms_browser()
    for name in ("Guide", "Scout"):
        tab.delete(key=key_of(tab.named(name)))
    before = content(tab)
    LOSSES[loss](tab)
    assert content(tab) != before
    later = tab.beside()
    restore_the_newest(later)
    assert content(later.beside()) == before


def test_restoring_a_gift_leaves_later_play_alone():
    tab = Tab()
    key = tab.example()
    gifts = tab.here.build.gifts
    tab.remove(path=["build", "gifts", 0], label="")
    tab.play(move="spend", cost=2)
    restore_the_newest(tab)
    assert (tab.everything[key].build.gifts, tab.everything[key].play.stamina_marked) == (gifts, 2)


@pytest.mark.parametrize(
    "name", ["replacing everything", "importing revisions", "undoing importing three files"]
)
def test_what_an_import_or_an_undo_took_is_restored(name):
    tab, deed = prepared(name)
    before = content(tab)
    deed()
    later = tab.beside()
    restore_the_newest(later)
    assert {key: each for key, each in content(later).items() if key in before} == before


def test_undoing_a_deletion_leaves_nothing_under_recently_deleted():
    tab = Tab()
    tab.delete(key=tab.example())
    tab.undo()
    assert deletions(tab) == ([], [])


def test_restoring_someone_who_is_back_already_makes_a_copy():
    tab = Tab()
    file = tab.file_of(key := tab.example())
    tab.write(key, "kit.notes", "Later notes")
    tab.delete()
    tab.receive(file)
    restore_the_newest(tab)
    assert tab.named("Sir Aldric Thorne (restored)").kit.notes == "Later notes"
    assert tab.named("Sir Aldric Thorne").kit.notes != "Later notes"


def test_a_damaged_record_that_was_removed_comes_back_as_it_was():
    tab = Tab()
    key = tab.example()
    damaged = tab.shared.texts[key] = tab.shared.texts[key][:300]
    tab = tab.beside()
    assert tab.discard_aside(record=key) == "Moved to Recently deleted."
    restore_the_newest(tab)
    assert tab.shared.texts[key] == damaged


def test_it_is_kept_for_thirty_days():
    tab = Tab()
    tab.delete(key=tab.example())
    tab.time += 30 * DAY
    assert [each.what for each in deletions(tab)[0]] == ["Sir Aldric Thorne"]
    tab.time += 1
    assert deletions(tab) == ([], [])
    tab.delete(key=tab.example("mage"))
    assert "Aldric" not in "".join(text for key, text in tab.shared.texts.items() if key != "place")


def test_the_oldest_gives_way_when_room_is_needed_and_none_when_that_would_not_help():
    tab = Tab()
    key = tab.example("page")
    for name in ("knight", "adept", "spy"):
        tab.delete(key=tab.example(name))
    tab.shared.quota = tab.shared.used
    tab.write(key, "kit.notes", "n" * 20_000)
    assert (len(deletions(tab.beside())[0]), bool(tab.app.store.unsaved)) == (3, True)
    tab.undo()
    tab.write(key, "kit.gear", tab.everything[key].kit.gear + "g" * 1000)
    assert [each.what for each in deletions(tab.beside())[0]] == ["Brother Osric", "Lady Isaude Verrin"]
    assert not tab.app.store.unsaved


def test_a_record_keeps_only_its_latest_versions():
    tab = Tab()
    key = tab.example()
    for number in range(deleted.MOST_VERSIONS + 5):
        tab.write(key, "kit.notes", chr(ord("a") + number) * 50)
    assert len(deletions(tab)[1]) == deleted.MOST_VERSIONS


def test_a_download_that_was_only_asked_for_is_no_backup():
    tab = Tab()
    tab.example()
    tab.back_up()
    assert not tab.app.store.info.backed_up
    assert "Has the backup arrived" in draw(tab.app).page
    tab.backup_missing()
    assert not tab.app.store.info.backed_up
    tab.back_up()
    tab.play(move="spend", cost=1)
    tab.backup_kept()
    assert (tab.beside().app.store.info.backed_up, tab.app.store.info.changes) == (tab.time, 1)


def oldest(tab):
    return list(deletions(tab)[1][-1].names)


def test_restoring_a_gift_keeps_the_one_taken_since():
    tab = Tab()
    tab.example()
    names = [each.name for each in tab.here.build.gifts]
    tab.remove(path=["build", "gifts", 0], label="")
    tab.add(path=["build", "gifts"], value={"name": "Fen Lore"}, label="")
    tab.restore(entries=oldest(tab))
    assert sorted(each.name for each in tab.here.build.gifts) == sorted([*names, "Fen Lore"])


def test_restoring_a_text_keeps_what_was_written_since():
    tab = Tab()
    key = tab.example()
    story = tab.here.build.story
    tab.write(key, "build.story", "")
    tab.write(key, "build.story", "A new start.")
    tab.restore(entries=oldest(tab))
    assert tab.here.build.story == f"A new start.\n{story}"


def test_restoring_an_entry_keeps_later_rules_and_the_npcs_follow():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Fens")
    tab.add_npc(name="Guide")
    groups = tab.here.rules.groups
    tab.amend(amendment="remove_entry", list_id="skills", entry="sword", label="")
    tab.amend(amendment="paste", list_id="gifts", text="Fen Lore", label="")
    tab.write(tab.app.navigation.key, "rules.name", "Marches")
    tab.restore(entries=oldest(tab))
    rules = tab.here.rules
    assert (rules.name, rules.gifts[-1].name, rules.skill("sword").name) == ("Marches", "Fen Lore", "Sword")
    assert rules.groups == groups
    assert tab.named("Guide").rules == rules


@pytest.mark.parametrize("typed_first", ["", " He rode north, and was not seen again."])
def test_a_story_wiped_by_a_held_backspace_is_kept_once_and_whole(typed_first):
    tab = Tab()
    tab.example()
    story = tab.here.build.story + typed_first
    lengths = [*range(len(story) - len(typed_first) + 1, len(story) + 1), *range(len(story) - 1, -1, -1)]
    for length in lengths:
        tab.set_field(path=["build", "story"], label="Story", value=story[:length], field="story")
    later = tab.beside()
    assert len(deletions(later)[1]) == 1
    restore_the_newest(later)
    assert later.named("Sir Aldric Thorne").build.story == story


def test_many_small_removals_do_not_push_out_a_story():
    tab = Tab()
    key = tab.example()
    tab.write(key, "build.story", "")
    for _ in range(deleted.MOST_VERSIONS + 1):
        tab.add(path=["build", "gifts"], value={"name": "Fen Lore"}, label="")
        tab.remove(path=["build", "gifts", len(tab.here.build.gifts) - 1], label="")
    assert deletions(tab)[1][-1].what == "Sir Aldric Thorne: Story"


def test_what_gives_way_is_named():
    tab = Tab()
    key = tab.example("page")
    tab.delete(key=tab.example())
    tab.shared.quota = tab.shared.used
    gear = tab.everything[key].kit.gear + "g" * 1000
    said = tab.set_field(key=key, path=["kit", "gear"], label="Gear", value=gear, field="gear")
    assert said == "To make room, Recently deleted gave up what it held of Sir Aldric Thorne"


def test_a_restored_campaign_shows_its_own_time_on_every_tracker():
    tab = a_gms_browser()
    campaign = tab.app.navigation.key
    now = game_time(tab.here.table.moment.clock)
    tab.delete()
    tab.play(key=knight(tab), move="wait", minutes=5 * 24 * 60)
    restore_the_newest(tab)
    tab.go(address=address_of(knight(tab)))
    assert tab.everything[campaign].table
    assert now in draw(tab.app).page


def test_an_earlier_version_is_restored_after_its_campaign_has_gone():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Fens")
    tab.amend(amendment="remove_entry", list_id="skills", entry="sword", label="")
    tab.delete()
    tab.restore(entries=oldest(tab))
    assert tab.named("Fens").rules.skill("sword")
