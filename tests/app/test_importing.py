"""Files passing between a GM and a player, and backups."""

import json

import pytest

from secondwind.app.exchange.incoming import merges
from secondwind.files import links
from secondwind.files.records import key_of
from tests.playing import lines
from tests.support import Tab, example


@pytest.fixture
def gm():
    tab = Tab()
    tab.create_campaign(game="deryni", name="Marches")
    tab.set_field(path=["table", "notes"], label="Notes", value="the bishop did it")
    return tab


@pytest.fixture
def player(gm):
    """One who has built a Page under the GM's campaign, and sent it in."""
    tab = Tab()
    tab.receive(gm.file_of(gm.named("Marches")))
    tab.create(rules=tab.app.navigation.key, name="Page")
    tab.submit(paper="sheet")
    send(tab, gm)
    return tab


def send(sender, receiver):
    receiver.receive(sender.file_of(sender.named("Page")))
    return receiver.offers


def page(tab):
    return key_of(tab.named("Page"))


def raise_strength(tab, level="Good"):
    tab.edit(key=page(tab), edit="set_attribute", attribute="strength", level=level, label="")


def test_a_character_imports_to_an_equal_one_in_a_fresh_browser():
    tab, fresh = Tab(), Tab()
    key = tab.example("adept")
    tab.play(move="spend", cost=12, kind="magic")
    fresh.receive(tab.file_of(key))
    assert fresh.here == tab.here


def test_one_bad_file_does_not_stop_the_rest():
    source, tab = Tab(), Tab()
    tab.receive(source.file_of(source.example()), "{", source.file_of(source.example("mage")))
    assert len(tab.everything) == 2
    assert tab.app.pending_import.unread == (
        "file-2.json: It is cut off before its end. Ask for it to be sent again.",
    )


def test_the_players_campaign_has_no_table_and_a_character_takes_its_seat_at_the_gms(gm, player):
    assert player.named("Marches").table is None
    assert "did it" not in player.backup()
    assert gm.app.library.seated(gm.named("Marches")) == [gm.named("Page")]


def test_a_revision_updates_the_build_and_keeps_the_tables_play_and_notes(gm, player):
    gm.play(key=page(gm), move="spend", cost=2)
    gm.set_field(key=page(gm), path=["gm", "notes"], label="Notes", value="a changeling")
    raise_strength(player)
    player.play(move="spend", cost=1)
    assert send(player, gm) == {"build.attributes": ("newer", "theirs"), "play.tracks": ("diverged", "mine")}
    gm.finish_import()
    updated = gm.named("Page")
    assert (updated.build, updated.play.stamina_marked, updated.gm.notes) == (
        player.here.build,
        2,
        "a changeling",
    )


def test_play_that_only_the_player_has_changed_is_taken_at_the_table(gm, player):
    player.play(move="spend", cost=1)
    assert send(player, gm) == {"play.tracks": ("newer", "theirs")}
    gm.finish_import()
    assert gm.named("Page").play.stamina_marked == 1


def test_an_old_file_is_known_for_one(gm, player):
    old = player.file_of(page(player))
    raise_strength(player)
    send(player, gm)
    gm.finish_import()
    gm.receive(old)
    assert gm.offers == {"build.attributes": ("older", "mine")}


def test_the_verdict_travels_back_and_the_gms_notes_do_not(gm, player):
    gm.set_field(key=page(gm), path=["gm", "notes"], label="Notes", value="a changeling")
    gm.give_verdict(character=page(gm), papers=["sheet"], status="changes-requested", words="Weaker.")
    raise_strength(player, "Poor")
    assert send(gm, player) == {"build.attributes": ("older", "mine"), "review.sheet": ("newer", "theirs")}
    player.finish_import()
    assert player.here.review.sheet.words == "Weaker."
    assert [change.after for change in player.here.changes_since_verdict("sheet")] == ["Poor"]
    assert "changeling" not in player.backup()


def test_marking_fatigue_is_no_change_to_an_approved_build(gm, player):
    gm.give_verdict(character=page(gm), papers=["background", "sheet"], status="approved")
    gm.play(key=page(gm), move="spend", cost=2)
    assert not gm.named("Page").changes_since_verdict("sheet")


def test_keeping_both_is_a_choice(gm, player):
    raise_strength(player)
    send(player, gm)
    gm.finish_import(both=[0])
    assert gm.named("Page").build.attributes == {}
    assert gm.named("Page (imported)").build == player.here.build


def test_an_undone_import_can_be_made_again(gm, player):
    raise_strength(player)
    send(player, gm)
    gm.finish_import()
    gm.undo()
    assert send(player, gm) == {"build.attributes": ("newer", "theirs")}


def test_an_edit_that_is_undone_after_it_was_sent_counts_as_newer(gm, player):
    raise_strength(player)
    send(player, gm)
    gm.finish_import()
    player.undo()
    assert send(player, gm) == {"build.attributes": ("newer", "theirs")}


def test_two_files_of_one_character_at_once_give_the_newer(player):
    old = player.file_of(page(player))
    raise_strength(player)
    for files in ((old, player.file_of(page(player))), (player.file_of(page(player)), old)):
        tab = Tab()
        tab.receive(*files)
        assert [each.build for each in tab.everything.values()] == [player.here.build]


def test_new_rules_reach_npcs_at_once_and_players_by_an_offer(gm, player):
    campaign = key_of(gm.named("Marches"))
    gm.add_npc(key=campaign, name="Guide")
    gm.set_field(key=campaign, path=["rules", "options", "rest"], label="Rest", value="each-pool")
    assert gm.named("Guide").rules.options.rest == "each-pool"
    assert gm.app.library.out_of_date(gm.named("Page"))
    player.receive(gm.file_of(campaign))
    player.finish_import()
    assert player.app.library.out_of_date(player.named("Page"))
    player.adopt_rules(keys=[page(player)], rules=campaign)
    assert not player.app.library.out_of_date(player.named("Page"))


def test_the_players_file_never_touches_the_gms_table(gm, player):
    gm.receive(player.file_of(player.named("Marches")))
    assert not gm.app.pending_import.opened_files
    assert gm.named("Marches").table.notes == "the bishop did it"


def test_a_link_is_previewed_and_then_finds_its_whole_rules():
    tab = Tab()
    tab.import_text(text=links.link(example("adept"), "https://example.org/").url)
    assert not tab.everything
    tab.accept_link()
    assert tab.here == example("adept")


def test_a_backup_restores_everything_in_a_fresh_browser(gm, player):
    gm.add_npc(key=key_of(gm.named("Marches")), name="Guide")
    gm.put_away(key=key_of(gm.named("Guide")))
    fresh = Tab()
    fresh.receive(gm.backup())
    assert fresh.everything == gm.everything


def test_restoring_merges_keeps_newer_play_and_can_be_undone():
    tab = Tab()
    knight, adept = tab.example(), tab.example("adept")
    backup = tab.backup()
    tab.play(key=knight, move="spend", cost=2)
    tab.delete(key=adept)
    tab.example("mage")
    before = tab.everything
    tab.receive(backup)
    assert tab.everything == before
    tab.finish_import()
    assert (len(tab.everything), tab.everything[knight].play.stamina_marked) == (3, 2)
    tab.undo()
    assert tab.everything == before

    tab.receive(backup)
    tab.replace_everything()
    assert ({*tab.everything}, tab.everything[knight].play.stamina_marked) == ({knight, adept}, 0)
    tab.undo()
    assert tab.everything == before


def test_a_backup_with_a_damaged_record_restores_the_rest_and_cannot_replace_everything():
    source, tab = Tab(), Tab()
    knight, adept = source.example(), source.example("adept")
    tab.receive(source.file_of(knight))
    data = json.loads(source.backup())
    data["records"][knight] = "{"
    tab.receive(json.dumps(data))
    assert "cut off" in tab.app.pending_import.unread[0]
    assert tab.attempt("replace_everything").tone == "refused"
    tab.finish_import()
    assert {*tab.everything} == {knight, adept}


def test_a_saved_pages_data_is_taken_once_and_never_rolls_back():
    source = Tab()
    knight, adept = source.example(), source.example("adept")
    source.save_page(with_data=True)
    first = source.device.given[-1]
    tab = Tab(embedded=first)
    tab.take_embedded()
    assert tab.everything == source.everything
    tab.play(key=knight, move="spend", cost=2)
    tab.delete(key=adept)

    reopened = Tab(tab.shared, embedded=first)
    reopened.take_embedded()
    assert reopened.everything == tab.everything
    source.save_page(with_data=True)
    another = Tab(tab.shared, embedded=source.device.given[-1])
    another.take_embedded()
    assert another.everything == tab.everything
    another.finish_import()
    assert adept not in another.everything
    assert another.everything[knight].play.stamina_marked == 2


def test_a_revision_brings_new_gear_but_not_the_rules_that_the_gm_has_left_behind(gm, player):
    campaign = key_of(gm.named("Marches"))
    gm.set_field(key=campaign, path=["rules", "options", "rest"], label="Rest", value="each-pool")
    gm.adopt_rules(keys=[page(gm)], rules=campaign)
    gm.play(key=page(gm), move="spend", cost=2)
    raise_strength(player)
    player.set_field(path=["kit", "gear"], label="Gear", value="A new sword")
    send(player, gm)
    gm.finish_import()
    updated = gm.named("Page")
    assert (updated.build, updated.kit) == (player.here.build, player.here.kit)
    assert (updated.rules.options.rest, updated.play.stamina_marked) == ("each-pool", 2)


@pytest.mark.parametrize("name", ["adept", "mage"])
def test_play_taken_from_a_link_keeps_the_log_that_is_here(name):
    source, tab = Tab(), Tab()
    key = source.example(name)
    source.play(move="correct", pool="stamina" if name == "adept" else "energy", points=1)
    tab.receive(source.file_of(key))
    source.play(move="correct", pool="stamina" if name == "adept" else "energy", points=2)
    tab.import_text(text=links.link(source.here, "").url)
    tab.accept_link()
    tab.finish_import()
    assert tab.here.play_facts() == source.here.play_facts()
    assert [line.text.partition(":")[0] for line in lines(tab.here)] == ["Correction", "From a file"]


def test_only_one_whole_backup_may_replace_everything():
    tab = Tab()
    key = tab.example()
    backup, file = tab.backup(), tab.file_of(key)
    tab.download_aside(record=key)
    for files, allowed in (([tab.device.given[-1]], False), ([backup, file], False), ([backup], True)):
        tab.receive(*files)
        assert tab.app.pending_import.may_replace == allowed


def test_replacing_with_a_backup_that_does_not_fit_leaves_what_was_stored():
    source, tab = Tab(), Tab()
    for name in ("knight", "adept", "spy"):
        source.example(name)
    tab.example("page")
    before, tab.shared.quota = tab.everything, tab.shared.used + 200
    tab.receive(source.backup())
    tab.agreeing(tab.replace_everything())
    assert tab.app.store.unsaved
    assert tab.beside().everything == before
    tab.undo()
    assert (tab.everything, tab.app.store.unsaved) == (before, [])


def test_undoing_an_import_keeps_the_marks_of_another_tabs_work(gm, player):
    raise_strength(player)
    send(player, gm)
    gm.finish_import()
    gm.beside().set_field(key=page(gm), path=["kit", "notes"], label="Notes", value="The GM's jotting")
    gm.undo()
    player.set_field(path=["kit", "notes"], label="Notes", value="A sling")
    assert send(player, gm)["kit.notes"][0] == "diverged"


def test_a_backup_does_not_seat_someone_who_had_left(gm, player):
    gm.unseat(character=page(gm))
    fresh = Tab()
    fresh.receive(gm.backup())
    assert fresh.everything == gm.everything


def test_two_players_who_start_from_one_file_are_not_taken_for_each_other(gm, player):
    other = Tab()
    other.receive(player.file_of(page(player)))
    for tab, name in ((player, "Ann"), (other, "Bob")):
        tab.set_field(path=["name"], label="Name", value=name)
    gm.receive(player.file_of(player.here))
    assert not merges(gm.app)[0].someone_else
    gm.finish_import()
    gm.receive(other.file_of(other.here))
    assert merges(gm.app)[0].someone_else


def test_the_two_verdicts_merge_apart(gm, player):
    gm.give_verdict(character=page(gm), papers=["sheet"], status="approved")
    player.submit(paper="background")
    send(player, gm)
    gm.finish_import()
    review = gm.named("Page").review
    assert (review.background.status, review.sheet.status) == ("submitted", "approved")


def test_a_campaign_file_says_its_id_and_name_once(gm):
    data = json.loads(gm.file_of(gm.here)) | {"id": "other", "name": "Court"}
    gm.receive(json.dumps(data))
    assert gm.named("Court").rules.campaign == "other"


def test_copied_json_imports_like_the_file():
    tab, fresh = Tab(), Tab()
    tab.example("spy")
    tab.copy_json()
    fresh.import_text(text=tab.device.given[-1])
    assert fresh.here == tab.here


def test_the_preview_shows_a_combat_that_the_file_knows_nothing_of():
    tab = Tab()
    file = tab.file_of(tab.example())
    tab.play(move="start_combat")
    tab.receive(file)
    (row,) = tab.view_of("#/import").cards[0].settled[0].rows
    assert (row.label, row.mine.lead, row.theirs.lead) == ("Fatigue: Fight", "0 owed", "none")
