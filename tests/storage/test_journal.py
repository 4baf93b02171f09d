"""A tap on several records writes patches, which every reader sees and a pause moves into the records."""

import json
from random import Random

import pytest

from secondwind.app.idle import idle_work
from secondwind.files import documents, journal_format, json_text
from secondwind.files.keys import JOURNAL, OLD_JOURNAL, USER_DATA
from secondwind.files.records import key_of
from tests.bench.seed import seed
from tests.storage.deeds import a_gms_browser, work_in
from tests.support import FrailStorage, Tab


class CountingStorage(FrailStorage):
    written = 0

    def set(self, key, text):
        self.written += len(key) + len(text)
        super().set(key, text)


def records(tab):
    return {key: text for key, text in tab.shared.texts.items() if key.startswith(USER_DATA)}


def after_a_spend():
    tab = a_gms_browser()
    tab.play(move="spend", cost=1)
    assert JOURNAL in tab.shared.texts
    return tab


def test_a_group_spend_on_twelve_with_full_logs_writes_little():
    played, storage = seed(12, 0), CountingStorage()
    storage.texts = dict(played.local)
    (tab := Tab(storage)).go(address=played.table)
    sizes = []
    for move in ({"move": "spend", "cost": 1}, {"move": "sleep"}) * 30:
        storage.written = 0
        tab.play(**move)
        sizes.append(storage.written)
        list(idle_work(tab.app))
    assert max(sizes) < 30_000 < sum(map(len, records(tab).values()))


def test_someone_who_plays_alone_writes_no_journal():
    tab = Tab()
    tab.example()
    tab.play(move="spend", cost=1)
    assert records(tab) == tab.app.store.texts


def test_another_tab_a_backup_and_a_rescue_see_the_patches():
    tab = after_a_spend()
    assert records(tab) != tab.app.store.texts
    rescue = json_text.write({"format": "second-wind-storage", "version": 1, "records": tab.shared.texts})
    for file in (rescue, tab.backup(), tab.beside().backup()):
        assert {key_of(each): each for each in documents.read(file).items} == tab.everything
    assert work_in(tab.beside()) == work_in(tab)


def test_a_flush_changes_nothing_that_is_read():
    tab = after_a_spend()
    before = dict(tab.app.store.texts)
    tab.app.store.flush()
    assert (records(tab), JOURNAL in tab.shared.texts) == (before, False)


@pytest.mark.parametrize("seed", range(5))
def test_two_tabs_lose_no_tap_whoever_flushes_when(seed):
    rng, first = Random(seed), a_gms_browser()
    tabs, names = (first, first.beside()), ("Sir Aldric Thorne", "Wat Fenner")
    keys, expected = [key_of(first.named(name)) for name in names], []
    for number in range(30):
        rng.choice(tabs).play(key=rng.choice(keys), move="add_modifier", name=f"M{number}", value=1)
        expected.append(f"M{number}")
        if rng.random() < 0.4:
            rng.choice(tabs).app.store.flush()
    found = [each.name for key in keys for each in first.beside().everything[key].play.modifiers]
    assert sorted(found) == sorted(expected)


def test_with_no_room_to_flush_the_patches_still_count_and_a_deletion_makes_room():
    tab = after_a_spend()
    before, tab.shared.quota = work_in(tab), tab.shared.used
    tab.app.store.flush()
    assert (JOURNAL in tab.shared.texts, work_in(tab.beside())) == (True, before)
    tab.agreeing(tab.delete(key=key_of(tab.named("Wat Fenner"))))
    assert not tab.app.store.unsaved
    assert tab.beside().named("Sir Aldric Thorne").play.stamina_marked == 1


def test_an_older_tabs_cut_off_save_counts_beside_the_patches():
    tab = after_a_spend()
    note = {"aside:note": "From release 2"}
    tab.shared.texts[OLD_JOURNAL] = json.dumps(note)
    later = tab.beside()
    later.app.store.flush()
    assert records(later) == tab.app.store.texts | note
    assert not {JOURNAL, OLD_JOURNAL} & tab.shared.texts.keys()


@pytest.mark.parametrize("seed", range(20))
def test_any_text_can_be_patched_into_any_other_but_only_once(seed):
    rng = Random(seed)
    old, new = ("".join(rng.choices(["},", "}", ",", "a", '"', "\\", "é", "1"], k=60)) for _ in range(2))
    journal = f"{{{journal_format.entry('character:a', old, new)}}}"
    assert journal_format.pending_writes({JOURNAL: journal, "character:a": old}) == {"character:a": new}
    assert journal_format.pending_writes({JOURNAL: journal, "character:a": new}) == {}


@pytest.mark.parametrize("pieces", [[99], [None], [[0]], [0.5], [0] * 50_000])
def test_a_patch_that_makes_no_sense_or_grows_without_end_is_ignored(pieces):
    old = "x" * 100_000
    checksum = json.loads(f"{{{journal_format.entry('a', old, old)}}}")["a"][0]
    assert journal_format.pending_writes({JOURNAL: json.dumps({"a": [checksum, *pieces]}), "a": old}) == {}
