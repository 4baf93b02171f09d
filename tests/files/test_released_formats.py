"""What a release stored or exported opens whole. The fixtures are real output: never edit or remake them."""

import json
from pathlib import Path

import pytest

from secondwind.core.event import Unrecognised
from secondwind.files import documents, header, links
from secondwind.files.stat_block import stat_block
from tests.files.make_fixtures import defaults
from tests.playing import lines
from tests.support import Tab

FIXTURES = Path(__file__).parent / "fixtures"
VERSIONS = pytest.mark.parametrize("folder", sorted(FIXTURES.iterdir()), ids=lambda folder: folder.name)
FILES = ("deryni-character", "vers-character", "deryni-campaign", "vers-campaign")
FIRST_LINES = {
    "deryni": [("Day 1, 08:00", "Effort: 3 Stamina, now Weary"), ("Day 1, 08:00", "Long-term note made")],
    "vers": [("Turn 1", "Ward: 3 Energy, reserved until released (9 left)")],
}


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


def means_the_same(item, old):
    """A migration may respell the log and the verdicts, which are judged by what they say."""
    new = json.loads(documents.write(item))
    assert [path for path in lost(old, new) if not path.startswith((".play.log", ".review."))] == []
    if "review" not in old:
        return
    assert len(item.play.log) == len(old["play"]["log"])
    assert lines(item)[: len(FIRST_LINES[item.game])] == FIRST_LINES[item.game]
    assert all(
        line.text == was.get("text", line.text)
        for line, was in zip(lines(item), old["play"]["log"], strict=True)
    )
    assert not any(isinstance(event, Unrecognised) for event in item.play.log)
    for approval in item.approvals():
        verdict, was = approval.verdict, old["review"][approval.paper]
        assert (verdict.status, verdict.words, len(verdict.seen)) == (
            was["status"],
            was["words"],
            len(was["seen"]),
        )
        assert approval.changes == []


def holds_every_file(tab, folder):
    for name in FILES:
        old = load(folder, name)
        means_the_same(documents.read(tab.file_of(tab.named(old["name"]))).items[0], old)
    assert tab.named("Lady Isaude Verrin").gm.notes == "Watched by the bishop."
    marches = tab.named("The Marches")
    assert (marches.table.notes, marches.table.groups[0].name) == ("The guide is false.", "Riders")
    assert [each.title for each in tab.app.library.seated(marches)] == ["Lady Isaude Verrin", "Guide"]


def test_the_present_version_has_its_fixtures():
    assert (FIXTURES / f"v{header.VERSION}").is_dir()


@VERSIONS
@pytest.mark.parametrize("name", FILES)
def test_a_file(folder, name):
    (item,) = documents.read((folder / f"{name}.json").read_bytes()).items
    means_the_same(item, load(folder, name))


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
    assert {"journal", "pending"} & tab.shared.texts.keys()
    tab = tab.reloaded()
    assert tab.here.title == "The Marches"
    assert tab.app.store.info.backed_up
    holds_every_file(tab, folder)
    # An upgrade empties the undo stack.
    if folder.name == f"v{header.VERSION}":
        tab.undo()
        assert tab.here.table.notes == ""
    else:
        assert tab.attempt("undo").text == "There is nothing to undo here."


@VERSIONS
def test_a_link_and_copied_json(folder):
    (whole,) = documents.read((folder / "deryni-character.json").read_bytes()).items
    (linked,) = links.read(links.payload_in((folder / "link.txt").read_text())).items
    assert stat_block(linked) == stat_block(whole)
    assert documents.read((folder / "copied.json").read_bytes()).items == (whole,)


@VERSIONS
def test_a_change_since_a_verdict_is_still_found(folder):
    tab = Tab()
    tab.receive((folder / "deryni-character.json").read_bytes())
    tab.edit(edit="set_attribute", attribute="agility", level="Good", label="")
    changes = tab.here.changes_since_verdict("sheet")
    assert [(each.label, each.before, each.after) for each in changes] == [
        ("Attributes: Agility", "Fair", "Good")
    ]


@VERSIONS
def test_no_default_has_changed(folder):
    """Storage and links leave out every field that has its default."""
    assert not lost(load(folder, "defaults"), defaults())


@pytest.mark.parametrize("name", ["fudge-character", "fudge-campaign"])
def test_plain_fudges_files_and_backup(name):
    old, tab = load(FIXTURES / "v3", name), Tab()
    (item,) = documents.read(json.dumps(old)).items
    assert lost(old, json.loads(documents.write(item))) == []
    tab.receive((FIXTURES / "v3/fudge-backup.json").read_bytes())
    assert lost(old["rules"], json.loads(tab.file_of(tab.named(old["name"])))["rules"]) == []
