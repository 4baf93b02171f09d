"""A GM plays on at another laptop, and merges its backup into the first."""

import pytest

from secondwind.files.records import key_of
from tests.chronicled import PAGE, at_the_table
from tests.games.deryni.fighters import KNIGHT
from tests.support import Tab, vers


def merge(tab, other):
    tab.receive(other.backup())
    if tab.app.pending_import.opened_files:
        tab.finish_import()
    tab.go(address=other.app.navigation.address)


def second_laptop(first):
    merge(second := Tab(), first)
    return second


def plays(tab):
    return {each.name: each.play.copy_with(log=()) for each in tab.app.library.seated(tab.here)}


def rounds(tab):
    return {each.name: each.round for each in tab.app.library.seated(tab.here) if not each.seat.away}


@pytest.fixture
def first():
    gm = at_the_table([KNIGHT, PAGE])
    gm.add_npc(line="Wolf")
    return gm


def all_fight(gm):
    gm.play(move="start_combat", who=[each.id for each in gm.app.library.seated(gm.here)])


def test_the_round_does_not_go_back_to_that_of_a_fighter_who_was_sent_off(first):
    all_fight(first)
    second = second_laptop(first)
    second.put_away(who=[second.named("Wolf").id])
    second.play(move="end_round", number=1)
    merge(first, second)
    assert rounds(first) == {"Knight": 2, "Page": 2}


def test_a_combat_of_one_goes_on(first):
    second = second_laptop(first)
    second.play(move="start_combat", who=["knight"])
    second.play(move="spend", who=["knight"], cost=2)
    merge(first, second)
    assert plays(first) == plays(second)


def test_someone_who_was_sent_off_later_has_waited_no_longer(first):
    second, wolf = second_laptop(first), first.named("Wolf")
    second.play(move="pass_days", days=3)
    second.play(move="mark_wound", who=[wolf.id], level="scratch")
    second.put_away(who=[wolf.id])
    merge(first, second)
    first.bring_back(characters=[key_of(wolf)])
    assert [each.level for each in first.named("Wolf").play.wounds] == ["scratch"]


def test_a_breather_in_a_later_turn_is_still_being_taken():
    first = at_the_table([vers(), vers(id="bob")])
    second = second_laptop(first)
    second.play(move="end_turn")
    second.play(move="breather", who=["ann"])
    merge(first, second)
    assert plays(first) == plays(second)


def test_a_fight_that_went_on_at_both_is_in_the_later_round_for_everyone(first):
    all_fight(first)
    second = second_laptop(first)
    first.add_npc(line="Bandit")
    first.play(move="end_round", number=1)
    for number in (1, 2):
        second.play(move="end_round", number=number)
    merge(first, second)
    merge(second, first)
    assert rounds(first) == rounds(second) == dict.fromkeys(("Knight", "Page", "Bandit", "Wolf"), 3)


def test_an_old_backup_brings_back_a_deleted_foe_and_not_its_fight(first):
    all_fight(first)
    old = second_laptop(first)
    first.delete(key=key_of(first.named("Wolf")))
    first.play(move="end_combat")
    merge(first, old)
    assert rounds(first) == {"Knight": 0, "Page": 0, "Wolf": 0}


@pytest.mark.parametrize("treated", [False, True])
@pytest.mark.parametrize("ahead", [0, 1])
def test_a_wound_that_both_wrote_down_is_one_though_it_has_been_seen_to_at_one(first, treated, ahead):
    laptops = first, second_laptop(first)
    for each in laptops:
        each.play(move="mark_wound", who=["knight"], level="hurt")
    tending = laptops[ahead]
    tending.play(move="settle_test", who=["knight"], test="death", passed=True)
    if treated:
        tending.play(move="treat", who=["knight"], wound="0", method="first-aid")
    merge(tending, laptops[1 - ahead])
    wounds = [(each.level, each.untested) for each in tending.named("Knight").play.wounds]
    assert wounds == [("scratch" if treated else "hurt", False)]
