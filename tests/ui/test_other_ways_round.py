"""A rule or a secret holds on the less usual way to it, too."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.storage import deleted
from tests.chronicled import ADEPT, PAGE, at_the_table
from tests.games.deryni.fighters import PRIEST
from tests.playing import after, all_after, do
from tests.support import Tab
from tests.ui.user import User


@pytest.mark.parametrize(("skill", "cost"), [("compulsion", 3), ("sword", 0)])
def test_a_blow_that_is_struck_with_a_power_pays_for_it_once(skill, cost):
    blow = do.strike("page", skill=skill, roll=0, their_roll=0, who="adept")
    adept, _ = all_after([ADEPT.with_play(fudge_points=2), PAGE], blow, do.improve_roll(who="adept"))
    assert after(adept, do.end_combat()).play.power_marked == cost


def test_the_dead_have_no_birthday_with_the_party():
    party = all_after([PRIEST, after(PAGE, do.rule_on_death(dead=True))], do.birthday())
    assert [(each.grown.age, each.growth.points) for each in party] == [(53, 1), (13, 0)]


def test_an_npc_who_is_seated_beside_a_namesake_takes_a_free_name():
    gm = at_the_table([PAGE])
    gm.add_npc(line="Wolf x2")
    gm.unseat(character=(wolf := key_of(gm.named("Wolf 2"))))
    gm.add_npc(line="Wolf")
    assert gm.seat(character=wolf) == "Added Wolf 2. Wolf 2 is now Wolf 3"
    assert gm.app.character(wolf).name == "Wolf 3"


def test_a_printed_tracker_has_no_private_roll():
    gm = at_the_table([PAGE])
    gm.play(move="roll_check", trait="skill:Omens", difficulty="Fair")
    gm.go(address="#/c/page/play")
    (log,) = (each for each in User(gm).view.all("details") if "Omens" in each.text)
    assert "screen-only" in log.classes


def test_a_restored_campaign_is_not_counted_as_a_character():
    tab = Tab()
    tab.open_example_campaign()
    tab.remove_example_campaign()
    entries = [each.key for each in deleted.entries(tab.app.store.texts)]
    assert tab.restore(entries=entries) == "Restored The Drowned Bell and 7 characters"


def test_the_gms_secrets_are_copied_after_a_reload_and_not_on_her_next_visit():
    gm = at_the_table([PAGE])
    gm.add_line(text="The guide is false.", private=True)
    gm.go(address=address_of(key_of(gm.here), "chronicle"))
    User(gm).type("Print or copy the GM's secrets too", "true")
    tabs = gm.reloaded(), gm.beside()
    for each in tabs:
        User(each).tap("Copy as Markdown")
    assert ["false" in each.device.given[-1] for each in tabs] == [True, False]
