"""The migration from version 2, whose lists have no ids and whose totals have no entries."""

import json

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.files import documents
from secondwind.files.records import key_of
from tests.app.test_merging import swap
from tests.files.make_fixtures import FIXTURES
from tests.support import Tab

DUMP = json.loads((FIXTURES / "v2/long-campaign-gm.json").read_bytes())["records"]
RECORDS = {key: text for key, text in DUMP.items() if not key.startswith("shared:")}
STORED = {key: json.loads(text) for key, text in RECORDS.items() if key.startswith("character:")}
GROWN = {key: each for key, each in STORED.items() if each.get("growth", {}).get("gains")}


def upgraded():
    tab = Tab()
    tab.shared.texts = dict(RECORDS)
    return tab.reloaded()


def as_stored(fields):
    growth = fields["growth"]
    given = sum(each["points"] for each in growth["awards"]) + len(growth.get("birthdays", ()))
    return given - sum(each.get("cost", 0) for each in growth["gains"]), fields["play"].get("fudge_points", 0)


def totals(tab, key):
    character = tab.app.item(key)
    return character.growth.points, character.play.fudge_points


def test_no_total_changes():
    tab = upgraded()
    assert GROWN
    assert {key: totals(tab, key) for key in GROWN} == {key: as_stored(each) for key, each in GROWN.items()}


@pytest.mark.parametrize("crossing", [False, True])
def test_two_devices_that_upgrade_one_record_count_nothing_twice(crossing):
    key, fields = next(iter(GROWN.items()))
    one, other = upgraded(), Tab()
    other.receive(json.dumps({"format": "second-wind-storage", "version": 2, "records": RECORDS}))
    gain = one.app.item(key).growth.gains[-1]
    one.play(key=key, move="take_back_gain", gain=refs_of(one.app.item(key).growth.gains)[-1])
    one.play(key=key, move="award", experience=2, fudge_points=1)
    other.play(key=key, move="award", experience=3, fudge_points=2)
    assert swap(one, other, crossing=crossing) == []
    experience, fudge_points = as_stored(fields)
    assert [totals(tab, key) for tab in (one, other)] == [(experience + gain.cost + 5, fudge_points + 3)] * 2


def test_somebodys_own_field_is_kept_though_version_3_has_taken_its_name():
    fields = json.loads((FIXTURES / "v2/deryni-character.json").read_bytes())
    fields["play"] |= {"unsent": 3, "fudge_changes": "none"}
    written = json.loads(documents.write(documents.read(json.dumps(fields)).items[0]))["play"]
    assert (written["v2_unsent"], written["v2_fudge_changes"]) == (3, "none")


def test_a_file_with_no_id_is_the_character_that_release_2_took_it_for():
    fields = json.loads((FIXTURES / "v2/deryni-character.json").read_bytes())
    del fields["id"]
    assert key_of(documents.read(json.dumps(fields)).items[0]) == "character:0c6b92b867490ff3"
