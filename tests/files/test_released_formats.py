"""What a release stored or exported opens whole. The fixtures are real output: never edit or remake them."""

import json
from pathlib import Path

import pytest

from secondwind.files import documents, envelope, links
from secondwind.files.stat_block import stat_block
from secondwind.site.schema import character_schema
from tests.support import Tab

FIXTURES = Path(__file__).parent / "fixtures"
VERSIONS = pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
FILES = ("deryni-character", "vers-character", "deryni-campaign", "vers-campaign")


def load(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


def lost(old, new, path=""):
    """Where a value of `old` is missing from `new`, or differs."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            at for key in old.keys() - {"version"} for at in lost(old[key], new.get(key), f"{path}.{key}")
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [at for pair in zip(old, new, strict=True) for at in lost(*pair, f"{path}[]")]
    return [] if old == new else [path]


def holds_every_file(tab, folder):
    for name in FILES:
        old = load(folder, name)
        assert not lost(old, json.loads(tab.file_of(tab.named(old["name"]))))
    assert tab.named("Lady Isaude Verrin").gm.notes == "Watched by the bishop."
    marches = tab.named("The Marches")
    assert (marches.table.notes, marches.table.groups[0].name) == ("The guide is false.", "Riders")
    assert [each.title for each in tab.app.library.seated(marches)] == ["Lady Isaude Verrin", "Guide"]


def test_the_present_version_has_its_fixtures():
    assert (FIXTURES / f"v{envelope.VERSION}").is_dir()


@VERSIONS
@pytest.mark.parametrize("name", FILES)
def test_a_file(folder, name):
    (item,) = documents.read((folder / f"{name}.json").read_bytes()).items
    assert not lost(load(folder, name), json.loads(documents.write(item)))


@VERSIONS
@pytest.mark.parametrize("name", ["backup", "storage"])
def test_a_backup_and_a_dump_of_storage(folder, name):
    tab = Tab()
    tab.receive((folder / f"{name}.json").read_bytes())
    assert not tab.app.pending_import.unread
    holds_every_file(tab, folder)


@VERSIONS
def test_a_saved_pages_data(folder):
    tab = Tab(embedded=(folder / "backup.json").read_text("utf-8"))
    tab.take_embedded()
    holds_every_file(tab, folder)


@VERSIONS
def test_a_browsers_storage_with_a_journal_and_an_open_tab(folder):
    tab = Tab()
    tab.shared.texts, tab.session.texts = load(folder, "storage")["records"], load(folder, "tab")
    tab = tab.reloaded()
    assert "journal" in tab.shared.texts
    assert tab.here.title == "The Marches"
    assert tab.app.bookkeeping.backed_up
    holds_every_file(tab, folder)
    tab.undo()
    assert tab.here.table.notes == ""


@VERSIONS
def test_a_link_and_copied_json(folder):
    (whole,) = documents.read((folder / "deryni-character.json").read_bytes()).items
    (linked,) = links.read(links.payload_in((folder / "link.txt").read_text())).items
    assert stat_block(linked) == stat_block(whole)
    assert documents.read((folder / "copied.json").read_bytes()).items == (whole,)


@VERSIONS
@pytest.mark.parametrize("name", FILES[:2])
def test_an_approved_character_still_counts_as_unchanged(folder, name):
    """A verdict holds the sheet's facts by their labels, so rewording one needs a migration."""
    (character,) = documents.read((folder / f"{name}.json").read_bytes()).items
    assert character.review.sheet.seen
    assert not character.changes_since_verdict("background") + character.changes_since_verdict("sheet")


@VERSIONS
def test_no_default_has_changed(folder):
    """Storage and links leave out every field that has its default."""
    now = character_schema()["$defs"]
    defaults = {
        name: {key: field["default"] for key, field in record["properties"].items() if "default" in field}
        for name, record in now.items()
    }
    assert not lost(load(folder, "defaults"), defaults)


def test_version_1s_rolls_at_a_table_become_the_gms_own():
    tab = Tab()
    tab.receive((FIXTURES / "v1/rolls.json").read_bytes())
    seated, alone = tab.named("Sir Aldric Thorne"), tab.named("Wat Fenner")
    assert [(line.topic, line.private) for line in seated.play.log] == [("", False), *[("roll", True)] * 2]
    assert [(line.topic, line.private) for line in alone.play.log] == [("roll", False)]
    assert [line["text"] for line in json.loads(tab.file_of(seated))["play"]["log"]] == ["Effort: 1 Stamina"]


def test_version_1s_history_still_orders_two_files():
    tab, old = Tab(), (FIXTURES / "v1/deryni-character.json").read_bytes()
    tab.receive(old)
    tab.write(tab.app.navigation.key, "build.story", "Rewritten")
    tab.receive(old)
    assert tab.offers == {"build.story": ("older", "mine")}


WARD = {
    "build": {"abilities": [{"name": "Ward", "sustained": True}]},
    "play": {"sustained": [{"name": "Ward", "cost": 1}]},
}


@pytest.mark.parametrize(
    ("fields", "id_in_version_1"),
    [
        ({"name": "Bob", "game": "deryni", "build": {"age": 30}}, "d42b34f95591fe7f"),
        ({"name": "Ann", "game": "vers", **WARD}, "219720a846bf6844"),
    ],
)
def test_a_file_with_no_id_is_the_same_character_as_ever(fields, id_in_version_1):
    text = json.dumps({"format": "second-wind-character", "version": 1, **fields})
    assert documents.read(text).items[0].id == id_in_version_1
