"""Undoing an import leaves a device as if it had never read the file, and tells the others nothing."""

import pytest

from secondwind.app.exchange import chronicles
from secondwind.core.entry_refs import refs_of
from tests.chronicled import PAGE, at_the_table, headlines, told
from tests.support import Tab

KEY = "character:page"


@pytest.fixture
def devices():
    laptop, spare = at_the_table([PAGE]), Tab()
    laptop.play(move="award", experience=5)
    spare.receive(laptop.backup())
    return laptop, spare


def merge(tab, other, **choices):
    tab.receive(other.backup())
    tab.finish_import(**choices)
    tab.go(address="#/")


def test_a_gain_that_was_taken_back_for_a_moment_is_not_removed_elsewhere(devices):
    laptop, spare = devices
    laptop.play(key=KEY, move="raise_trait", trait="skill:Chess")
    merge(spare, laptop)
    spare.play(key=KEY, move="take_back_gain", gain=refs_of(spare.named("Page").growth.gains)[0])
    spare.undo()
    spare.undo()
    assert spare.named("Page").growth.gains == ()
    merge(laptop, spare)
    merge(spare, laptop)
    assert [(len(tab.named("Page").growth.gains), tab.named("Page").growth.points) for tab in devices] == [
        (1, 4)
    ] * 2


def test_what_was_added_and_undone_after_the_import_stays_undone(devices):
    laptop, spare = devices
    key = laptop.app.navigation.key
    laptop.save_encounter(name="Ford", line="Wolf")
    merge(spare, laptop)
    spare.save_encounter(key=key, name="Mill", line="Wolf")
    merge(laptop, spare)
    spare.undo()
    spare.undo()
    merge(spare, laptop)
    merge(laptop, spare)
    assert [[each.name for each in tab.app.item(key).table.encounters] for tab in devices] == [["Ford"]] * 2


def test_a_deleted_line_that_the_import_brought_back_is_deleted_again(devices):
    laptop, spare = devices
    laptop.add_line(text="Rain.")
    merge(spare, laptop)
    id = told(laptop)[-1].ids[0]
    laptop.delete_line(entry=id)
    merge(laptop, spare, lines=[id])
    laptop.undo()
    laptop.redo()
    assert "Rain." in headlines(laptop)
    laptop.undo()
    laptop.receive(spare.backup())
    assert list(chronicles.preview(laptop.app).deleted_here) == [id]
    laptop.finish_import()
    merge(spare, laptop)
    assert ["Rain." in headlines(tab) for tab in devices] == [False, False]
