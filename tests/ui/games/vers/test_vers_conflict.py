"""Conflict and growth on screen, within their tap budgets."""

import re

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.stat_block import stat_block
from tests.chronicled import at_the_table, headlines
from tests.games.vers.conflict import foe, held, hero
from tests.support import Tab, vers
from tests.ui.reading import opened
from tests.ui.user import User

THE_REST = r"Morale|Momentum|Attack|Power Level|Growth|Character Point|Dodge|Discipline|ranks\b|Advantage"


def table(*cast):
    return at_the_table(cast or (hero(), foe()))


def attacks(gm, name):
    user = User(gm)
    user.press(user.view.find("li", name).find("button", "Attack"))
    return user


def test_whoever_wants_only_the_pools_has_them_in_three_taps_and_meets_nothing_else():
    user = User(tab := Tab())
    user.tap("New character")
    user.type("VERS", "vers")
    user.type("Stamina", "4")
    user.tap("Track only Fatigue and Energy")
    assert "Fatigue 14 of 14 left" in user.view.text
    user.tap("Add Disabled", "Roll…", "Roll")
    for page in ("play", "build", "build/abilities", "build/review", "sheet"):
        assert not re.search(THE_REST, user.view.text + stat_block(tab.here))
        tab.go(address=address_of(tab.app.navigation.key, page))
    assert not re.search(THE_REST, user.view.text)


def test_an_attack_shows_its_odds_and_cost_and_one_undo_takes_all_of_it_back():
    gm = table(hero(play={"fatigue": {"spent": 12}}), foe())
    before, user = gm.everything, attacks(gm, "Ann")
    assert "The attack needs 12 or less" in user.view.text
    assert re.search("25.9% Miss.*Roll Push for 1, and be Grazed", user.view.text)
    assert user.tap("9 Wounded").startswith("Ann hits Orc by 3: Wounded: rolled 9 against 12")
    assert (held(gm.named("Ann")), held(gm.named("Orc"))) == ({"grazed": 1}, {"wounded": 1})
    gm.undo()
    assert [gm.named(name).play for name in ("Ann", "Orc")] == [
        before[f"character:{id}"].play for id in ("ann", "orc")
    ]


def test_a_stunt_and_momentum_are_bought_from_the_result_and_the_gm_gives_it_back_in_a_tap():
    user = attacks(gm := table(), "Ann")
    user.tap("15 Miss", "Momentum…", "Succeed by 3", "Stunt…", "Gain +2 Dodge")
    assert "+2 Dodge" in user.view.find("li", "Ann").text
    assert (gm.named("Ann").momentum, held(gm.named("Orc"))) == (5, {"grazed": 1})
    user.tap("5 Momentum: give Ann 1 back")
    assert gm.named("Ann").momentum == 6


def test_the_row_of_someone_with_a_level_4_condition_asks_for_discipline():
    user = User(table(hero(), foe(play={"conditions": {"demoralized": 1}})))
    user.press(user.view.find("li", "Orc").find("button", "Simple"))
    assert user.view.text.startswith("Discipline roll")
    assert user.tap("Close", "Discipline", "18").startswith("Orc: Out of the fight")
    assert "Fallen" in user.view.text


@pytest.mark.parametrize(("discipline", "offered"), [("passed", True), ("used", False)])
def test_momentum_buys_no_action_past_the_one_that_discipline_allows(discipline, offered):
    ann = hero(play={"conditions": {"disabled": 1}, "discipline": discipline})
    assert ("1 Momentum" in attacks(table(ann, foe()), "Ann").view.text) is offered


@pytest.mark.parametrize(
    ("label", "typed"), [("To attack", "lots"), ("To damage", "100"), ("To defence", "1.5")]
)
def test_a_bad_number_is_named_and_nothing_can_be_rolled(label, typed):
    user = attacks(table(), "Ann")
    user.type(label, typed)
    assert re.search(f"{label} is .*should be", user.view.text)
    assert not [each for each in user.view.all("button") if each.name.startswith("Roll")]


def test_alone_the_foes_numbers_are_typed():
    opened(tab := Tab(), hero())
    user = User(tab)
    user.tap("Defend…")
    user.type("Their attack", "+5")
    user.type("Their damage", " 7 ")
    assert user.tap("10 Wounded").startswith("Is hit by 2: Wounded")
    user.tap("1 lethal")
    assert "none lethal" in user.view.text


def test_a_nights_rolls_for_all_are_two_taps_and_the_players_may_read_them():
    gm = table(
        hero(play={"conditions": {"grazed": 1}}), hero("bo", play={"conditions": {"shaken": 1}}), foe()
    )
    said = User(gm).tap("Recover…", "A night's rest")
    assert re.fullmatch(
        r"A night's rest\. Ann: (still|recovers from) Grazed\. Bo: (still|recovers from) Shaken", said
    )
    assert not any(each.private for name in ("Ann", "Bo") for each in gm.named(name).play.log)


def test_a_fight_is_in_the_chronicle_with_the_foes_that_were_met():
    gm = table()
    gm.play(move="strike", who=["ann"], target="orc", total=9)
    gm.play(move="end_fight")
    assert headlines(gm) == ["A fight of 1 Turn: Ann and Orc"]


def test_a_skill_is_picked_in_one_tap_and_raised_in_play_in_two():
    opened(tab := Tab(), vers(options={"power_level": 3}, logic=1), "build/skills")
    user = User(tab)
    user.tap("Add Tactics", "Raise Tactics")
    assert "Skill ranks 8 left" in user.view.text
    tab.go(address="#/c/ann/growth")
    assert user.tap("Raise Tactics") == "Tactics from rank 2 to 3, for 3 Character Points"


def test_a_stock_foe_is_two_taps_and_comes_armed():
    User(gm := table(hero())).tap("New NPC", "Soldier", "Add the NPC")
    assert [each.name for each in gm.named("Soldier").weapons] == ["Spear"]


def test_the_choices_of_an_attack_keep_their_places_and_the_last_ones_are_proposed():
    gm = table(hero(), foe("elf"), foe())
    labels = [each.text for each in attacks(gm, "Ann").view.all("label")]
    gm.play(move="strike", who=["ann"], target="orc", aim={"means": "morale"}, total=18)
    user = attacks(gm, "Ann")
    assert [each.text for each in user.view.all("label")][:6] == labels[:6]
    assert user.tap("3 ").startswith("Ann hits Orc by 3: Unnerved")


def test_a_typed_foe_has_its_arms_and_its_attack():
    gm = table(hero())
    said = gm.add_npc(
        line="Wight x2, Agility 2, Close Combat 2, long sword, Mail, Chill (Simple Energy Morale) 3"
    )
    wight = gm.named("Wight 2").build
    assert (said, wight.weapons, wight.armour) == ("Added Wight and Wight 2", ("long-sword",), ("mail",))
    assert [(each.track, each.rank) for each in wight.abilities] == [("morale", 3)]


def test_the_example_opens_in_mid_conflict():
    user = User(tab := Tab())
    user.tap("For the Game Master", "The Toll Bridge")
    assert "Turn 2" in user.view.text
    assert not any(tab.named(name).fit for name in ("Reeve Crake", "Maud Harrow"))
    assert user.tap("Remove the example") == "Removed the example"
    assert not tab.everything
