"""The line that says what an entry is for."""

from dataclasses import replace

import pytest

from secondwind.files import starter
from secondwind.games.deryni.content import DeryniRules
from secondwind.ui.fudge.descriptions import described
from tests.games.deryni.building import RULES

SWORD = RULES.skill("sword")


@pytest.mark.parametrize("list_id", DeryniRules.LISTS)
def test_nothing_in_the_starter_set_lacks_a_line(list_id):
    assert [each.name for each in RULES.entries(list_id) if not described(each, "deryni")] == []


@pytest.mark.parametrize("list_id", ["skills", "scores"])
def test_each_line_is_short_and_is_for_a_starter_entry(list_id):
    lines = starter.content("deryni-descriptions")[list_id]
    assert [*lines] == [each.name for each in RULES.entries(list_id)]
    assert [line for line in lines.values() if len(line) > 64] == []


def test_a_skill_and_a_power_of_one_name_have_a_line_each():
    assert described(RULES.skill("handfire"), "deryni") == "Calling up a cool light in your palm."
    assert described(RULES.entry("scores", "handfire"), "deryni") == "Makes a ball of cool light to see by."


def test_an_entrys_own_note_comes_first():
    assert described(replace(SWORD, note="Rapiers only"), "deryni") == "Rapiers only"


@pytest.mark.parametrize("change", [{"name": "Fencing"}, {"origin": "campaign"}])
def test_our_line_is_not_put_on_what_the_gm_has_made_their_own(change):
    assert described(replace(SWORD, **change), "deryni") == ""
