"""One chronicle, changed on several devices and merged through their backups."""

import json
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from secondwind.app.exchange import chronicles
from secondwind.campaign.chronicle import edits
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.files.chronicle_pages import after_edit, is_deleted, merge_entry, read_entry, write_entry
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.chronicled import PAGE, at_the_table, headlines, markdown, reading, told
from tests.support import Tab

ID = "0123456789abcde"
LINE = write_entry(ChronicleEntry(id=ID, text="Rain."))


@pytest.fixture
def devices():
    laptop, spare = at_the_table([PAGE]), Tab()
    laptop.add_line(text="Rain.")
    laptop.end_session(title="The ford", recap="Wet.")
    spare.receive(laptop.backup())
    spare.go(address=laptop.app.navigation.address)
    return laptop, spare


def line(tab):
    return told(tab)[0].ids[0]


def end(tab):
    return reading(tab).contents[0].end.id


def merge(tab, backup, **choices):
    """What the preview said."""
    address = tab.app.navigation.address
    tab.receive(backup)
    said = chronicles.preview(tab.app)
    tab.finish_import(**choices)
    tab.go(address=address)
    return said


def swap(one, other):
    backups = one.backup(), other.backup()
    said = merge(one, backups[1]), merge(other, backups[0])
    assert markdown(one) == markdown(other)
    return said


def test_a_line_reworded_on_both_keeps_both_until_it_is_changed_again(devices):
    laptop, spare = devices
    laptop.change_line(entry=line(laptop), text="Hail.")
    spare.change_line(entry=line(spare), text="Snow.")
    said, _ = swap(laptop, spare)
    assert said.sentences == [
        "The chronicle of The Marches: the line “Hail.” is worded “Snow.” on the other device. Both are kept."
    ]
    assert sorted(headlines(laptop)[0].split()) == ["Hail.", "Snow."]
    assert told(laptop)[0].worded_twice
    assert not [each for each in deleted.entries(laptop.app.store.texts) if "Imported" in each.why]
    assert not any(swap(laptop, spare))
    laptop.change_line(entry=line(laptop), text="Sleet.")
    swap(laptop, spare)
    assert headlines(spare) == ["Sleet."]


def test_a_title_from_one_and_a_recap_from_the_other_both_arrive(devices):
    laptop, spare = devices
    laptop.change_chapter(entry=end(laptop), title="The mill", recap="Wet.")
    spare.change_chapter(entry=end(spare), title="The ford", recap="Dry.")
    swap(laptop, spare)
    assert [(each.heading, each.recap) for each in reading(spare).chapters()] == [
        ("Chapter 1: The mill", "Dry.")
    ]


def test_the_awards_of_sessions_ended_on_two_devices_add_up(devices):
    for tab in devices:
        tab.end_session(experience=3, fudge_points=1)
    for _ in range(2):
        swap(*devices)
    pages = [tab.named("Page") for tab in devices]
    assert [(each.growth.points, each.play.fudge_points) for each in pages] == [(6, 2), (6, 2)]


def test_two_recaps_of_the_greatest_length_are_both_kept(devices):
    for tab, letter in zip(devices, "ab", strict=True):
        tab.change_chapter(entry=end(tab), title=letter * 200, recap=letter * 20_000)
    swap(*devices)
    assert sorted(reading(devices[0]).chapters()[0].recap.split()) == ["a" * 20_000, "b" * 20_000]


def test_a_deleted_line_is_offered_by_a_backup_that_holds_it(devices):
    laptop, spare = devices
    backup, id = laptop.backup(), line(laptop)
    laptop.delete_line(entry=id)
    swap(laptop, spare)
    said = merge(laptop, backup)
    assert said.deleted_here == {id: "Bring back “Rain.”, which was deleted from the chronicle here"}
    assert headlines(laptop) == []
    laptop.receive(backup)
    assert not laptop.view_of("#/import").no_news
    merge(laptop, backup, lines=[id])
    swap(laptop, spare)
    assert headlines(spare) == ["Rain."]


def test_a_deletion_is_announced_and_loses_to_a_rewording_that_it_has_not_seen(devices):
    laptop, spare = devices
    laptop.delete_line(entry=line(laptop))
    spare.receive(laptop.backup())
    assert chronicles.preview(spare.app).sentences == [
        "The chronicle of The Marches: “Rain.” was deleted on the other device, and goes to Recently deleted."
    ]
    spare.change_line(key=key_of(laptop.here), entry=line(spare), text="Snow.")
    swap(laptop, spare)
    assert headlines(laptop) == ["Snow."]


def test_a_line_made_private_again_by_undo_stays_so_when_the_backup_is_merged():
    gm = at_the_table([PAGE])
    gm.add_line(text="The guide is false.", private=True)
    gm.change_line(entry=line(gm), text="The guide is false.", private=False)
    backup = gm.backup()
    gm.undo()
    assert not merge(gm, backup)
    assert (len(told(gm)), told(gm, for_players=True)) == (1, [])


def test_what_is_written_in_private_is_not_published_by_another_device(devices):
    laptop, spare = devices
    laptop.change_line(entry=line(laptop), text="Rain.", private=True)
    swap(laptop, spare)
    laptop.change_line(entry=line(laptop), text="The Adept made it rain.", private=True)
    spare.change_line(entry=line(spare), text="Rain.", private=False)
    _, said = swap(laptop, spare)
    assert said.sentences[-1].endswith("“The Adept made it rain.” becomes private.")
    assert told(spare, for_players=True) == []


def test_entries_of_format_version_2_merge_by_what_they_say():
    first, one, other = (
        json.dumps({"id": ID, "text": text, "revision": revision})
        for text, revision in (("Rain.", 0), ("Hail.", 1), ("Snow.", 2))
    )
    assert read_entry(merge_entry(first, one)).whole_text == "Hail."
    assert sorted(read_entry(merge_entry(one, other)).wordings("text")) == ["Hail.", "Snow."]
    assert is_deleted(merge_entry(other, f'{{"id":"{ID}","gone":true}}'))


@pytest.mark.parametrize("seed", range(40))
def test_three_devices_agree_in_any_order_on_every_wording_that_nobody_wrote_over(seed):
    rng, copies = Random(seed), [LINE] * 3
    written, written_over = {"Rain."}, set()
    for step in range(rng.randint(2, 12)):
        at, kind = rng.randrange(3), rng.choice(["write", "write", "delete", "merge", "merge"])
        if kind == "merge":
            copies[at] = merge_entry(copies[at], rng.choice(copies))
            continue
        written_over |= {*read_entry(copies[at]).wordings("text")}
        new = edits.reworded(replace(read_entry(copies[at]), gone=False), "text", [f"Text {step}"])
        written |= {new.text} if kind == "write" else set()
        copies[at] = after_edit(ID, copies[at], write_entry(new) if kind == "write" else None)
    (result,) = {merge_entry(merge_entry(a, b), c) for a, b, c in permutations(copies)}
    assert set(read_entry(result).wordings("text")) == written - written_over
    assert {merge_entry(result, each) for each in copies} == {result}
