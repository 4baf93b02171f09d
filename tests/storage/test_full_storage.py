"""With no room, nothing goes unasked, and the app says what is saved."""

import json
from dataclasses import replace

import pytest

from secondwind.files import backups, documents, json_text
from secondwind.files.records import key_of
from secondwind.storage import deleted
from secondwind.ui.render import draw
from tests.storage.deeds import DEEDS, a_gms_browser, prepared, work_in
from tests.support import FrailStorage, Tab, example, vers

pytestmark = pytest.mark.slow


def living(records):
    """Recently deleted is kept only while there is room."""
    return {key: text for key, text in records.items() if not key.startswith("deleted:")}


def says_it_is_saved(tab):
    tab.go(address="#/data")
    page = draw(tab.app).page
    assert ("Not saved" in page) != ("Everything is saved" in page)
    return "Everything is saved" in page


def every_size_that_matters(name):
    """Each amount of free room at which one of the deed's writes would just fail, or just succeed."""
    tab, deed = prepared(name)
    start, tab.shared.levels = tab.shared.used, []
    deed()
    edges = {max(0, level - start + step) for level in tab.shared.levels for step in (-1, 0)}
    return sorted({0, *edges})


@pytest.mark.parametrize("name", DEEDS)
def test_at_every_size_a_deed_is_stored_whole_or_said_not_to_be(name):
    tab, deed = prepared(name)
    before = living(work_in(tab))
    deed()
    after = living(work_in(tab))
    for free in every_size_that_matters(name):
        tab, deed = prepared(name)
        tab.shared.quota = tab.shared.used + free
        said = tab.agreeing(deed())
        stored = living(work_in(tab.beside()))
        assert living(work_in(tab)) == after, free
        assert stored in (before, after), free
        saved = says_it_is_saved(tab)
        assert stored == after if saved else stored == before, free
        assert ("Not saved" in said) != saved or before == after, free
        tab.shared.quota = None
        assert tab.retry_saving() == "Everything is saved."
        assert living(work_in(tab.beside())) == after, free
    assert saved


def test_short_of_room_recently_deleted_keeps_a_campaign_and_its_chronicle_before_its_cast():
    tab = Tab()
    tab.open_example_campaign()
    example, chronicle = tab.app.navigation.key, tab.app.library.keys("chronicle:")
    tab.shared.quota = tab.shared.used + 1000
    assert "no room to keep" in tab.agreeing(tab.remove_example_campaign())
    assert example in deleted.deleted_keys(tab.shared.texts)
    assert tab.beside().app.library.keys("chronicle:") == chronicle


def test_a_note_of_every_length_costs_nobody_a_line_of_their_log():
    tab = Tab()
    others = [tab.example(name) for name in ("adept", "page")]
    for key in others * 15:
        tab.play(key=key, move="rest", minutes=60)
    key, before = tab.example(), tab.everything
    tab.shared.quota = tab.shared.used + 300
    outcomes = set()
    for length in (*range(0, 500, 3), 3600):
        tab.write(key, "kit.notes", "n" * length)
        stored = tab.beside().everything
        assert [stored[each] for each in others] == [before[each] for each in others]
        assert (stored[key].kit.notes == "n" * length) == (not tab.app.store.unsaved)
        outcomes.add(bool(tab.app.store.unsaved))
    assert outcomes == {True, False}

    assert not says_it_is_saved(tab)
    assert "Shorten the log of Lady Isaude Verrin" in draw(tab.app).page
    tab.shorten_log(key=others[0])
    tab.agreeing(tab.delete(key=others[1]))
    assert says_it_is_saved(tab)
    assert tab.beside().everything[key].kit.notes == "n" * 3600


def test_the_last_screen_gives_way_to_a_character():
    tab = Tab()
    key = tab.example()
    tab.shared.set("screen", "s" * 2000)
    tab.shared.quota = tab.shared.used
    tab.write(key, "kit.notes", "n" * 1500)
    assert (tab.app.store.unsaved, "screen" in tab.shared.texts) == ([], False)


def test_keystrokes_that_could_not_be_saved_do_not_pile_up():
    tab = Tab()
    spare = [tab.example("spy") for _ in range(6)]
    tab.create_campaign(game="deryni")
    key, name = tab.app.navigation.key, "The Marcher Lordship"
    tab.shared.quota = tab.shared.used + 10_000
    for length in range(1, len(name) + 1):
        tab.set_field(path=["rules", "name"], label="Name", value=name[:length], field="name")
    assert len(tab.app.store.unsaved) == 2
    for each in spare:
        tab.agreeing(tab.delete(key=each))
    assert tab.retry_saving() == "Everything is saved."
    assert tab.beside().everything[key].title == name


def a_full_browser():
    tab, spy = Tab(), example("spy")
    tab.save("", [replace(spy, id=f"spy-{number}") for number in range(346)])
    tab.shared.quota = tab.shared.used
    return tab


def test_the_backup_of_a_full_browser_fits_an_empty_one():
    full = a_full_browser()
    fresh = Tab(FrailStorage(full.shared.quota + len('pending{"only":[]}')))
    assert fresh.receive(full.backup()) == "Imported 346 characters"
    assert fresh.beside().everything == full.everything


def test_a_backup_that_does_not_fit_says_so_and_is_stored_once_something_goes():
    full = a_full_browser()
    fresh = Tab(FrailStorage(full.shared.quota - 1000))
    assert fresh.receive(full.backup()) == "Imported 346 characters. Not saved"
    for number in range(3):
        fresh.agreeing(fresh.delete(key=f"character:spy-{number}"))
    assert says_it_is_saved(fresh)
    assert len(fresh.beside().everything) == 343


def test_a_backup_that_fits_only_in_place_of_what_is_here_is_stored_once_that_is_given_up():
    source, tab = Tab(), a_full_browser()
    for name in ("knight", "adept", "mage"):
        source.example(name)
    tab.receive(source.backup())
    tab.agreeing(tab.replace_everything())
    assert len(tab.beside().everything) == 346
    tab.empty_deleted()
    assert says_it_is_saved(tab)
    assert tab.beside().everything == source.everything


def test_unsaved_notes_outlive_another_tabs_tap_on_the_same_character():
    first = Tab()
    key = first.example()
    second = first.beside()
    first.shared.quota = first.shared.used + 400
    first.write(key, "kit.notes", "mine" * 500)
    second.play(key=key, move="spend", cost=1)
    second.write(key, "kit.gear", "A lamp")
    first.catch_up()
    assert not says_it_is_saved(first)
    first.shared.quota = None
    first.retry_saving()
    knight = second.everything[key]
    assert (knight.kit.notes, knight.kit.gear, knight.play.stamina_marked) == ("mine" * 500, "A lamp", 1)
    assert not first.app.library.set_aside()


def test_unsaved_work_keeps_the_rules_that_another_tab_sweeps_away():
    first = Tab()
    key = first.example()
    first.write(key, "rules.options.rest", "each-pool")
    second = first.beside()
    first.shared.quota = first.shared.used
    first.duplicate(key=key)
    first.shared.quota = None
    second.write(key, "rules.options.rest", "stamina-first")
    assert len(second.app.library.keys("rules:")) == 1
    first.retry_saving()
    assert first.beside().named("Sir Aldric Thorne 2").rules.options.rest == "each-pool"


def test_a_tab_notices_anothers_tap_though_no_character_of_room_is_left():
    first = Tab()
    key = first.example()
    first.write(key, "kit.notes", "n" * 200)
    second = first.beside()
    for length in range(199, 80, -1):
        first.shared.quota = first.shared.used
        first.write(key, "kit.notes", "n" * length)
        if not first.app.store.unsaved:
            assert second.everything[key].kit.notes == "n" * length
    assert first.app.store.info.revision > 100


class TestTheAppWritesNothingThatItWouldRefuse:
    def test_a_backup_of_thousands(self):
        tab, ghoul = Tab(), vers()
        tab.save("", [replace(ghoul, id=str(number)) for number in range(5001)])
        assert len(documents.read(tab.backup()).items) == 5001

    @pytest.mark.parametrize("limit", [(backups, "MOST_RECORDS", 12), (json_text, "MOST_BYTES", 100_000)])
    def test_more_than_a_backup_holds(self, limit, monkeypatch):
        monkeypatch.setattr(*limit)
        tab = Tab()
        said = [tab.attempt("open_example", file="spy.json").text for _ in range(40)]
        assert "more than one backup can hold" in said[-1]
        assert len(documents.read(tab.backup()).items) == len(tab.everything) > 10

    def test_a_clock_at_its_limit(self):
        tab, data = Tab(), documents.for_players(example("knight"))
        data["play"]["moment"]["clock"] = 10**12 - 1
        tab.receive(json.dumps(data))
        assert (
            tab.attempt("play", move="sleep").text == "That would take the clock past what a file can hold."
        )
        assert tab.beside().everything == tab.everything

    def test_a_turn_at_its_limit(self):
        tab = Tab()
        tab.receive(documents.write(vers(play={"moment": {"turn": 10**9}})))
        assert tab.attempt("play", move="end_turn").tone == "refused"

    @pytest.mark.parametrize("abilities", [2000, 10_000])
    def test_a_verdict_on_the_longest_sheet(self, abilities):
        tab = Tab()
        tab.receive(documents.write(vers(abilities=[{"name": f"A{n}"} for n in range(abilities)])))
        key = tab.app.navigation.key
        tab.give_verdict(character=key, papers=["sheet"], status="approved")
        assert documents.read(tab.file_of(key)).items[0].review == tab.beside().everything[key].review
        assert not tab.here.changes_since_verdict("sheet")
        tab.remove(path=["build", "abilities", abilities - 1], label="")
        assert tab.here.changes_since_verdict("sheet")

    def test_a_file_with_more_defaults_than_it_may_spell_out(self, monkeypatch):
        tab = a_gms_browser()
        knight = tab.named("Sir Aldric Thorne")
        monkeypatch.setattr(json_text, "MOST_PUNCTUATION", 1900)
        assert documents.read(tab.file_of(knight)).items[0].build == knight.build

    def test_a_character_with_more_entries_than_a_file_holds(self, monkeypatch):
        tab = Tab()
        key = key_of(vers())
        tab.save("", [vers()])
        monkeypatch.setattr(json_text, "MOST_PUNCTUATION", 100)
        said = [
            tab.attempt("add", key=key, path=["build", "abilities"], label="", value={}) for _ in range(50)
        ]
        assert "more entries than its file can hold" in said[-1].text
        assert documents.read(tab.file_of(key)).items[0].build == tab.everything[key].build
