"""Birthdays, and the levels that they take."""

from dataclasses import replace

import pytest

from secondwind.core.text.formatting import DAY
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games.deryni.ageing import moves, state
from secondwind.games.deryni.wounds import survival
from tests.games.deryni.fighters import fighter
from tests.games.deryni.growing import older, raised, reminded, rich, taken_back
from tests.playing import after, all_after, do, refusal, said, table_after
from tests.support import deryni

TOLLS = range(40, 200, 5)
FORTY = older(fighter("bob", age=39, skills={"Riding": "Good", "Bow": "Poor"}))


def owed(character):
    return state.owed(character.grown).levels


def test_a_birthday_at_any_age_gives_a_year_and_a_point_and_some_take_a_level():
    for age in range(121):
        bob = older(deryni(age=age))
        assert (bob.grown.age, bob.build.age, bob.growth.points) == (age + 1, age, 1)
        assert owed(bob) == (age + 1 in TOLLS) == ("is owed" in said(bob))
        assert state.next_costly_age(age) == min(each for each in TOLLS if each > age)


def test_only_birthdays_in_play_count_and_their_levels_add_up():
    assert [owed(older(deryni(age=62), passed)) for passed in (0, 2, 3, 8, 13)] == [0, 0, 1, 2, 3]


def test_a_birthday_needs_an_age():
    assert refusal(older, deryni()) == "Bob has no age yet. Give one under Build."


@pytest.mark.parametrize("level", list(SEVEN_LEVELS))
def test_an_attribute_pays_for_a_level_down_to_terrible(level):
    bob, lower = older(deryni(level, age=39)), do.lower_trait("attribute:stamina")
    if level == Level.TERRIBLE:
        assert refusal(after, bob, lower) == "Stamina is Terrible, and can fall no further."
    else:
        paid = after(bob, lower)
        assert (paid.stamina_boxes, owed(paid), paid.growth.points) == (bob.stamina_boxes - 1, 0, 1)
        assert refusal(after, paid, lower) == "Bob owes no level."


@pytest.mark.parametrize("trait", ["attribute:rank", "gift:wealth", "skill:bow"])
def test_rank_a_gift_and_a_poor_skill_pay_nothing(trait):
    assert refusal(after, FORTY, do.lower_trait(trait)).startswith(("Age does not take", "Bow is Poor"))
    assert trait not in [f"{each.kind}:{each.trait}" for each in moves.steps_down(FORTY)]


def test_two_skill_levels_pay_for_one_and_an_attribute_never_pays_for_half():
    half = after(FORTY, do.lower_trait("skill:riding"))
    assert reminded(half) == ["Age is owed 1 Attribute level, and one skill level of that is paid."]
    assert "One skill level is paid already" in refusal(after, half, do.lower_trait("attribute:agility"))
    paid = after(half, do.lower_trait("skill:riding"))
    assert (paid.grown.level("riding"), reminded(paid)) == (Level.MEDIOCRE, [])


def test_an_owed_level_locks_nothing():
    bob = older(after(raised(rich(FORTY), "attribute:agility"), do.spend(1), do.sleep()))
    assert (bob.grown.level_of("agility"), bob.grown.age, owed(bob)) == (Level.GOOD, 41, 1)


def test_a_lowered_trait_is_bought_back_from_where_it_stands():
    bob = raised(rich(after(FORTY, do.lower_trait("attribute:agility"))), "attribute:agility")
    assert (bob.grown.level_of("agility"), bob.growth.spent, owed(bob)) == (Level.FAIR, 3, 0)


def test_a_birthday_is_taken_back_once_nothing_rests_on_it():
    back = do.take_back_birthday()
    for resting, why in (
        (do.lower_trait("skill:riding"), "has taken a level"),
        (do.raise_trait("skill:bow"), "is spent"),
    ):
        bob = after(FORTY, resting)
        assert why in refusal(after, bob, back)
        young = after(taken_back(bob), back)
        assert (young.grown.age, young.growth.points, owed(young)) == (39, 0, 0)
        assert refusal(after, young, back) == "Bob has had no birthday in play."


def test_another_age_in_the_build_keeps_what_was_paid_and_says_so():
    paid = after(FORTY, do.lower_trait("attribute:agility"))
    younger = replace(paid, build=replace(paid.build, age=20))
    assert (younger.grown.age, younger.grown.level_of("agility")) == (21, Level.MEDIOCRE)
    assert reminded(younger) == ["More was lowered for age than these birthdays ask."]


@pytest.mark.parametrize("test", ["death", "consciousness"])
@pytest.mark.parametrize(("age", "before", "then"), [(38, 0, 0), (39, 0, -1), (59, -1, -2), (79, -2, -3)])
def test_the_tests_follow_the_present_age(test, age, before, then):
    hurt = after(deryni(age=age), do.mark_wound("critical"))
    assert [survival.pending_test(each, test).check.total for each in (hurt, older(hurt))] == [before, then]


def test_a_year_ages_the_selected_who_live_and_have_an_age():
    party = [deryni(id=id, age=30) for id in ("ann", "away")]
    party += [deryni(id="dead", age=30, play={"dead": True}), deryni(id="ageless")]
    table = table_after(party, do.pass_year(who="ann dead ageless"))
    assert [each.grown.age for each in table.characters] == [31, 30, 30, None]
    assert table.moment.clock - party[0].play.moment.clock == 365 * DAY
    assert table.characters[0].growth.birthdays[0].day == 366


def test_a_party_has_its_birthdays_with_no_time_passing():
    party = all_after([deryni(id="ann", age=19), FORTY], do.birthday())
    assert [(each.grown.age, each.today) for each in party] == [(20, 1), (41, 1)]


def built(character, **attributes):
    return replace(character, build=replace(character.build, attributes=attributes))


def test_a_step_that_has_no_room_never_swallows_a_later_one():
    bob = after(
        deryni(age=39, attributes={"agility": "Great"}), do.raise_trait("attribute:agility", free=True)
    )
    bob = after(built(bob, agility=Level.SUPERB), do.birthday(), do.lower_trait("attribute:agility"))
    assert bob.grown.level_of("agility") == Level.GREAT


def test_taking_back_what_age_took_never_gives_a_level_cheaply():
    lowered = after(
        deryni(age=39, attributes={"agility": "Good"}), do.birthday(), do.lower_trait("attribute:agility")
    )
    bob = after(lowered, do.award(5), do.raise_trait("attribute:agility"))
    assert refusal(after, bob, do.take_back_gain("0")).startswith("Agility has been bought back since.")
    bob = after(bob, do.take_back_gain("1"), do.take_back_gain("0"))
    assert (bob.grown.level_of("agility"), bob.growth.spent, bob.growth.points) == (Level.GOOD, 0, 6)
