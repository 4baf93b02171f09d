from dataclasses import fields, replace

import pytest

from secondwind.core import parts, versioning
from secondwind.core.history import bumped, merged, relation
from secondwind.core.review import Review, Verdict
from tests.support import deryni, vers


@pytest.mark.parametrize(
    ("mine", "theirs", "verdict"),
    [
        ({"gm": 1}, {"gm": 2}, "newer"),
        ({"gm": 2}, {"gm": 1}, "older"),
        ({"gm": 1}, {"gm": 1, "phone": 1}, "newer"),
        ({"gm": 1, "phone": 1}, {"gm": 1}, "older"),
        ({"gm": 2, "phone": 1}, {"gm": 1, "phone": 2}, "diverged"),
        ({"gm": 1}, {"phone": 1}, "diverged"),
    ],
)
def test_their_copy_is_newer_only_if_it_has_seen_every_change_of_mine(mine, theirs, verdict):
    assert relation(mine, theirs) == verdict


def test_a_file_edited_by_hand_has_diverged_though_its_history_is_the_same():
    assert relation({"gm": 3}, {"gm": 3}) == relation({}, {}) == "diverged"


def test_a_copy_at_revision_nought_has_changed_nothing():
    assert relation({"gm": 1, "old": 0}, {"gm": 2}) == "newer"
    assert relation({"gm": 2}, {"gm": 1, "old": 0}) == "older"
    assert merged({"a": 0}, {"b": 0}) == {"a": 0, "b": 0}


def test_a_change_takes_the_devices_revision():
    assert bumped({"gm": 3, "phone": 1}, "gm", 9) == {"phone": 1, "gm": 9}


def test_a_change_counts_upwards_even_on_a_device_whose_revision_has_started_again():
    assert bumped({"gm": 41}, "gm", 1) == {"gm": 42}
    assert bumped({}, "gm", 0) == {"gm": 1}


def test_only_the_sixteen_copies_that_edited_last_are_remembered():
    ancestry = {}
    for copy in "abcdefghijklmnopaq":
        ancestry = bumped(ancestry, copy, 1)
    assert "".join(ancestry) == "cdefghijklmnopaq"
    assert "".join(bumped(ancestry, "m", 1)) == "cdefghijklnopaqm"


def test_a_merge_is_newer_than_both_its_sides():
    mine, theirs = {"gm": 5, "phone": 1, "old": 1}, {"gm": 2, "phone": 3, "new": 1}
    both = merged(mine, theirs)
    assert both == {"gm": 5, "phone": 3, "old": 1, "new": 1}
    assert relation(mine, both) == relation(theirs, both) == "newer"


def edited(before, after, revision):
    return versioning.bump_changed(before, after, revision).history


def test_marking_fatigue_stamps_the_play_alone():
    before = replace(deryni(), copy="phone", history={"build": {"gm": 1}, "play": {"gm": 2}})
    history = edited(before, before.with_play(stamina_marked=1), 7)
    assert history == before.history | {
        "play.tracks": {"gm": 2, "phone": 7},
        "play.tracks/fatigue": {"phone": 7},
    }


def test_an_equal_part_is_no_change_even_if_it_was_read_afresh():
    assert edited(deryni(), deryni(), 1) == {}


def test_two_copies_with_the_same_contents_are_equal():
    assert replace(deryni(), copy="gm") == replace(deryni(), copy="phone")


def test_the_two_verdicts_travel_apart():
    mine = replace(deryni(), review=Review(background=Verdict("approved")))
    theirs = replace(deryni(), review=Review(sheet=Verdict("submitted")))
    assert parts.with_part_of(mine, theirs, "review.sheet").review == Review(
        Verdict("approved"), Verdict("submitted")
    )


def test_taking_one_part_leaves_the_others():
    mine, theirs = deryni().with_play(stamina_marked=2), replace(deryni("Good"), name="Robert")
    taken = parts.with_part_of(mine, theirs, "build.attributes")
    assert (taken.name, taken.stamina_boxes, taken.play.stamina_marked) == ("Bob", 5, 2)


@pytest.mark.parametrize("character", [deryni(), vers()], ids=["deryni", "vers"])
def test_every_field_of_a_character_is_in_one_part(character):
    paths = [path for each in parts.parts_of(character).values() for path in each]
    expected = ["name", "npc", "rules", "seat"]
    for section in set(vars(character)) - {*expected, "id", "copy", "history", "edition", "unknown"}:
        expected += [f"{section}.{each.name}" for each in fields(getattr(character, section)) if each.repr]
    # It says what the other parts hold, and travels with each of them.
    assert sorted([*paths, "play.unsent"]) == sorted(expected)
