"""Awards, gained Gifts, and what is left when a gain is taken back."""

from dataclasses import replace

import pytest

from secondwind.core.character import Seat
from secondwind.fudge.content import Prices
from secondwind.fudge.growth.events import Awarded, Gained, GainTakenBack
from secondwind.fudge.growth.steps import gifts_that_grow
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.ageing import state
from secondwind.mechanics.growth import unseen_gains
from secondwind.mechanics.growth.ledger import Award
from tests.games.deryni.building import held
from tests.games.deryni.fighters import fighter
from tests.games.deryni.growing import older, raised, rich, taken_back
from tests.logs import events
from tests.playing import after, do, refusal

BOB = fighter("bob", age=38, skills={"Riding": "Fair"})
ADEPT = fighter("adept", power="Fair")
RIDING = "skill:riding"


def ruled(character, **changes):
    return replace(character, rules=replace(character.rules, **changes))


def with_gift(character, id, **changes):
    """With that entry changed in the campaign's list."""
    gifts = (replace(each, **changes) if each.id == id else each for each in character.rules.gifts)
    return ruled(character, gifts=tuple(gifts))


def in_debt(character):
    """As a merge may leave one: with the gains, and without the awards that paid for them."""
    return character.with_growth(awards=())


def reminders(character):
    return [each.code for each in character.growth_reminders()]


def steps(character):
    return [(each.reached, each.cost) for each in character.growth.gains]


def test_the_starter_prices_are_plain_fudges():
    assert [price for _, _, price in Prices().labelled()] == [1, 1, 1, 2, 4, 8, 3, 6]


def test_an_award_of_one_kind_of_point_gives_none_of_the_other():
    bob = after(BOB, do.award(3), do.award(fudge_points=2))
    assert (bob.growth.points, bob.play.fudge_points) == (3, 2)
    assert after(bob, do.award()) == bob


def test_an_award_says_how_many_fudge_points_fitted_under_fourteen():
    bob = after(fighter("bob", points=13), do.award(2, 3))
    assert (bob.play.fudge_points, events(bob, Awarded)) == (14, [Awarded(2, fudge_points=1)])


def test_each_award_is_kept_with_its_day_and_reason():
    bob = after(BOB, do.award(1), do.pass_days(1), do.award(2), do.award(3, reason=" The ford "))
    assert bob.growth.awards == (Award(1, 1), Award(2, 2), Award(2, 3, "The ford"))


def test_an_award_can_be_corrected_down_to_nothing_and_no_further():
    bob = after(BOB, do.award(2), do.award(-2))
    assert bob.growth.points == 0
    assert refusal(after, bob, do.award(-1))


def test_someone_in_debt_is_reminded_and_can_still_be_given_points():
    bob = in_debt(raised(rich(BOB), RIDING))
    assert after(bob, do.award(fudge_points=1)).play.fudge_points == 1
    assert [reminders(rich(bob, points)) for points in (1, 2)] == [["in-debt"], []]


def test_someone_in_debt_can_take_back_a_gain_even_one_that_was_free():
    bob = in_debt(raised(rich(raised(BOB, "attribute:agility", free=True)), RIDING, RIDING))
    assert [taken_back(bob, index).growth.points for index in (0, -1)] == [-6, -2]


def test_a_grant_is_logged_as_one():
    bob = raised(BOB, RIDING, free=True)
    (gained,) = events(bob, Gained)
    assert (gained.gain.by, gained.gain.cost, gained.gain.reached) == ("granted", 0, Level.GOOD)


@pytest.mark.parametrize(
    ("trait", "arcane"),
    [
        ("attribute:power", True),
        ("skill:compulsion", True),
        ("attribute:stamina", False),
        ("skill:meditation", False),
    ],
)
def test_a_gain_that_takes_deryni_blood_is_known_for_one(trait, arcane):
    assert events(raised(ADEPT, trait, free=True), Gained)[0].arcane is arcane


@pytest.mark.parametrize("trait", ["skill: ", "gift:stamina", "attribute:wealth", "gift:flight"])
def test_what_is_no_trait_cannot_be_raised(trait):
    assert refusal(raised, BOB, trait, free=True)


def test_a_skill_of_the_players_own_keeps_its_name_as_it_rises():
    bob = raised(fighter("bob", skills={"Bee Lore": "Fair"}), "skill:bee-lore", free=True)
    assert (bob.growth.gains[0].name, bob.grown.level("Bee Lore")) == ("Bee Lore", Level.GOOD)


def test_skills_stand_best_first_after_a_gain():
    bob = raised(fighter("bob", skills={"Riding": "Fair", "Sword": "Fair"}), "skill:sword", free=True)
    assert [each.skill.id for each in bob.grown.learned] == ["sword", "riding"]


def test_what_can_be_gained_is_every_skill_open_to_the_blood_and_every_gift_that_is_not_the_builds():
    offered = fighter("bob", gifts=held("Second Sight")).traits_to_gain()
    assert {RIDING, "gift:wealth", "gift:second-sight"} <= set(offered)
    assert not {"skill:compulsion", "gift:additional-attribute-level"} & set(offered)


def test_a_variable_gift_or_one_of_the_players_own_can_grow():
    bob = fighter("bob", gifts=held("Second Sight", "Wealth", "Keen Eyes", "Additional Attribute Level"))
    assert gifts_that_grow(bob.grown, "gift") == ["second-sight", "wealth"]
    bob = raised(rich(bob, 6), "gift:second-sight")
    assert (bob.grown.gift_levels("second-sight"), steps(bob)) == (2, [(2, 6)])
    assert [(each.built, each.now) for each in histories(bob.grown)] == [(1, 2)]


def test_a_gift_of_two_levels_comes_whole_at_six_points_a_level():
    bob = raised(rich(with_gift(BOB, "iron-will", levels=2), 12), "gift:iron-will")
    assert (bob.grown.gift_levels("iron-will"), steps(bob), reminders(bob)) == (2, [(2, 12)], [])
    assert with_gift(bob, "iron-will", levels=3).grown.gift_levels("iron-will") == 3


def test_a_variable_gift_grows_a_level_at_a_time_from_its_first():
    bob = raised(rich(with_gift(BOB, "wealth", levels=2)), "gift:wealth", "gift:wealth")
    assert (bob.grown.gift_levels("wealth"), steps(bob)) == (3, [(2, 12), (3, 6)])


def test_taking_back_the_first_level_of_a_gift_moves_the_later_ones_down():
    bob = taken_back(raised(rich(BOB, 18), *["gift:wealth"] * 3), 0)
    assert (steps(bob), bob.growth.points) == ([(1, 6), (2, 6)], 6)


def test_a_later_grant_stays_free_when_a_level_lost_to_age_is_taken_back():
    bob = raised(after(older(BOB, 2), do.lower_trait(RIDING)), RIDING, free=True)
    assert steps(taken_back(bob, 0)) == [(Level.GOOD, 0)]


@pytest.mark.parametrize("step", [0, 1])
@pytest.mark.parametrize("later", [Prices(good=3, great=10), Prices(good=0, great=0), Prices()])
def test_the_step_that_stays_keeps_the_price_that_was_paid_for_it(step, later):
    bob = taken_back(ruled(raised(rich(BOB, 6), RIDING, RIDING), prices=later), step)
    assert (steps(bob), bob.growth.points) == ([(Level.GOOD, 2)], 4)


def test_a_level_lost_to_age_is_taken_back_only_after_the_step_that_bought_it_back():
    bob = raised(after(older(BOB, 2), do.lower_trait(RIDING)), RIDING)
    assert refusal(taken_back, bob, 0) == "Riding has been bought back since. Take that step back first."
    assert taken_back(taken_back(bob), 0).growth.points == 2


@pytest.mark.parametrize(
    ("skill", "power", "prices"),
    [("Warding", "Good", [2, 8, 16]), ("Warding", "Great", [2, 4, 16]), ("Meditation", "Fair", [2, 4, 8])],
)
def test_a_deryni_only_step_above_power_costs_double(skill, power, prices):
    adept = rich(fighter("adept", power=power, skills={skill: "Fair"}))
    assert [cost for _, cost in steps(raised(adept, *[f"skill:{skill.lower()}"] * 3))] == prices


def test_the_double_price_follows_power_as_it_now_stands_and_is_never_refunded():
    adept = raised(rich(fighter("adept", power="Fair", skills={"Warding": "Fair"})), "skill:warding")
    adept = raised(raised(adept, "attribute:power", "attribute:power", free=True), "skill:warding")
    assert [cost for _, cost in steps(adept)] == [4, 0, 0, 4]


def test_a_gain_in_an_attribute_that_the_campaign_has_dropped_stays():
    bob = raised(BOB, "attribute:perception", free=True)
    kept = tuple(each for each in bob.rules.attributes if each.id != "perception")
    assert ruled(bob, attributes=kept).grown.level_of("perception") == Level.GOOD


@pytest.mark.parametrize(
    ("list_id", "trait"), [("gifts", "gift:wealth"), ("attributes", "attribute:agility"), ("skills", RIDING)]
)
def test_a_gain_follows_its_trait_to_a_new_name(list_id, trait):
    bob, id = raised(BOB, trait, free=True), trait.partition(":")[2]
    renamed = (replace(each, name="Other") if each.id == id else each for each in getattr(bob.rules, list_id))
    (lineage,) = histories(ruled(bob, **{list_id: tuple(renamed)}).grown)
    assert lineage.entry.name == "Other"


def test_a_renamed_skill_is_found_at_its_grown_level_by_its_new_name():
    renamed = (replace(each, name="Other") if each.id == "riding" else each for each in BOB.rules.skills)
    assert ruled(raised(BOB, RIDING, free=True), skills=tuple(renamed)).grown.level("Other") == Level.GOOD


def test_a_grant_can_be_taken_back_from_under_a_fall_to_terrible():
    bob = raised(fighter("bob", stamina="Terrible", age=39), "attribute:stamina", free=True)
    bob = taken_back(after(older(bob), do.lower_trait("attribute:stamina")), 0)
    assert (bob.grown.stamina, bob.growth.points) == (Level.TERRIBLE, 1)


def test_a_grant_that_the_gm_has_made_again_does_not_hide_a_players_later_one():
    seated = replace(BOB, seat=Seat(table="marches"))
    bob = raised(taken_back(raised(seated, RIDING, free=True)), RIDING, free=True)
    assert len(unseen_gains.unseen(raised(replace(bob, seat=Seat()), RIDING, free=True))) == 1


def test_another_devices_growth_is_news_as_the_events_that_would_have_made_it():
    earlier = raised(rich(older(BOB), 10), RIDING, "gift:wealth")
    later = raised(rich(older(taken_back(earlier), 2), 3), "skill:sword")
    assert later.gains_since(earlier) == [
        Awarded(3),
        state.BirthdayKept(40, True),
        state.BirthdayKept(41, False),
        GainTakenBack(earlier.growth.gains[1], False, 6),
        Gained(later.growth.gains[1], False),
    ]


def test_a_character_with_no_age_has_news_too():
    later = raised(ADEPT, "attribute:power", free=True)
    assert later.gains_since(ADEPT) == [Gained(later.growth.gains[0], True)]
