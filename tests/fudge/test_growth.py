"""Experience Points, what they buy, and where a gain counts."""

from dataclasses import replace

import pytest

from secondwind.core.character import Seat
from secondwind.core.entry_refs import refs_of
from secondwind.files import documents, links
from secondwind.files.stat_block import stat_block
from secondwind.fudge import rolls
from secondwind.fudge.attacks import striking
from secondwind.fudge.attacks.state import Aim
from secondwind.fudge.content import Prices
from secondwind.fudge.growth.steps import gifts_that_grow
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.wounds import survival
from secondwind.mechanics.growth import unseen_gains
from secondwind.mechanics.turns import Fight
from tests.games.deryni.building import held
from tests.games.deryni.fighters import BANDIT, KNIGHT, fighter
from tests.games.deryni.growing import raised, reminded, rich, taken_back
from tests.playing import after, all_after, do, refusal, said, table_after
from tests.support import deryni, example, with_a_rulebook

PRICES = {"Poor": 1, "Mediocre": 1, "Fair": 1, "Good": 2, "Great": 4, "Superb": 8}


def rider(level):
    return fighter("bob", skills={"Riding": level})


def rebuilt(character, like):
    return replace(character, build=like.build).fitted_to_sheet()


def priced(character, **prices):
    return replace(character, rules=replace(character.rules, prices=Prices(**prices)))


@pytest.mark.parametrize(("word", "price"), PRICES.items())
def test_each_step_costs_its_price_and_not_a_point_less(word, price):
    to = Level[word.upper()]
    cases = [(deryni(stamina=Level(to - 1)), "attribute:stamina", 3 * price)]
    cases += [(rider(Level(to - 1)), "skill:riding", price)] * (to > Level.POOR)
    for built, trait, cost in cases:
        grown = raised(rich(built, cost), trait)
        assert (rolls.check(grown, trait).level, grown.growth.points) == (to, 0)
        assert f"and Bob has {cost - 1}." in refusal(raised, rich(built, cost - 1), trait)


@pytest.mark.parametrize("free", [False, True])
def test_nothing_rises_past_superb(free):
    for built, trait in ((rider("Superb"), "skill:riding"), (deryni("Superb"), "attribute:stamina")):
        assert "can rise no further" in refusal(raised, rich(built), trait, free=free)


def test_a_skill_rises_from_its_default_or_from_poor():
    knight = raised(rich(example("knight")), "skill:spear", "skill:forgery", "skill:Eel catching")
    learned = {each.skill.name: str(each.level) for each in knight.grown.learned}
    assert [learned[name] for name in ("Spear", "Forgery", "Eel catching")] == [
        "Fair",
        "Mediocre",
        "Mediocre",
    ]


@pytest.mark.parametrize("name", ["Eel catching", "Ælfric's lore", "???", "弓", "a:b", "x" * 400])
def test_a_skill_of_ones_own_rises_twice_and_survives_a_file(name):
    once = raised(rich(deryni()), f"skill:{name}")
    twice = raised(once, f"skill:{once.grown.learned[0].skill.id}")
    (read,) = documents.read(documents.write(twice)).items
    assert [each.level for each in read.grown.learned] == [Level.FAIR]


def test_rank_is_only_granted():
    assert refusal(raised, rich(deryni()), "attribute:rank") == "Rank is the GM's to grant."
    granted = raised(deryni(), "attribute:rank", free=True)
    assert (granted.grown.level_of("rank"), granted.growth.points) == (Level.GOOD, 0)


@pytest.mark.parametrize("free", [False, True])
def test_a_human_gains_no_magic(free):
    human = rich(deryni())
    assert refusal(raised, human, "attribute:power", free=free) == "Bob has no Power."
    assert refusal(raised, human, "skill:scrying", free=free) == "Scrying takes Deryni blood."
    assert not {"attribute:power", "skill:scrying"} & human.traits_to_gain().keys()


def test_a_gift_costs_six_a_level_and_only_a_variable_one_has_more():
    bob = raised(rich(deryni(gifts=held(Wealth=2)), 12), "gift:wealth", "gift:iron-will")
    assert (bob.grown.gift_levels("wealth"), bob.grown.gift_levels("iron-will"), bob.growth.points) == (
        3,
        1,
        0,
    )
    assert gifts_that_grow(bob.grown, "gift") == ["wealth"]
    assert refusal(raised, bob, "gift:iron-will", free=True) == "Bob has Iron Will already."
    assert "Raise the Attribute itself" in refusal(raised, bob, "gift:additional-attribute-level", free=True)


def test_a_gift_that_was_gained_opens_the_one_that_needs_it():
    adept = rich(deryni(power="Fair"))
    assert refusal(raised, adept, "gift:blocker") == "Blocker needs Healer."
    assert raised(adept, "gift:healer", "gift:blocker").grown.gift_levels("blocker") == 1


def test_a_step_that_was_made_elsewhere_is_not_made_twice():
    step = do.raise_trait("skill:riding", 1)
    assert "has changed since" in refusal(after, rich(rider("Fair")), step, step)


def test_a_correction_is_an_entry_of_its_own_and_cannot_take_what_is_spent():
    bob = after(
        rider("Fair"), do.award(3), do.award(-1), do.pass_days(2), do.award(1), do.raise_trait("skill:riding")
    )
    assert [(each.day, each.points) for each in bob.growth.awards] == [(1, 3), (1, -1), (3, 1)]
    assert refusal(after, bob, do.award(-2)) == "Bob has 1 Experience Point."


def test_a_party_is_awarded_at_once_with_a_share_of_ones_own():
    party = all_after([KNIGHT, BANDIT], do.award(2, own_experience={"bandit": 5}))
    assert [each.growth.points for each in party] == [2, 5]


def test_the_campaign_sets_the_prices_and_a_refund_is_what_was_paid():
    bob = priced(rich(rider("Fair")), good=5, attribute=2, gift=7)
    bob = raised(bob, "skill:riding", "attribute:agility", "gift:wealth")
    assert [each.cost for each in bob.growth.gains] == [5, 10, 7]
    cheaper = taken_back(priced(bob), 0)
    assert cheaper.growth.points == 100 - 17
    assert said(cheaper) == "Taken back: Riding from Fair to Good, with 5 Experience Points refunded"


def test_in_debt_only_what_costs_nothing_can_be_had():
    bob = raised(rich(rider("Fair")), "skill:riding").with_growth(awards=())
    assert reminded(bob) == ["2 Experience Points more spent than awarded."]
    assert bob.shortfall(bob.next_step("skill:bow").gain) == 3
    assert raised(priced(bob, mediocre=0), "skill:bow").grown.level("bow") == Level.MEDIOCRE


def test_taking_back_an_earlier_step_leaves_the_later_one_true():
    bob = taken_back(raised(rich(rider("Fair"), 6), "skill:riding", "skill:riding"), 0)
    assert (bob.grown.level("riding"), bob.growth.points, reminded(bob)) == (Level.GOOD, 4, [])
    assert said(taken_back(bob)) == "Taken back: Riding from Fair to Good, with 2 Experience Points refunded"


def test_steps_of_one_day_are_told_together():
    bob = after(raised(rich(rider("Poor")), *["skill:riding"] * 2), do.pass_days(4))
    (riding,) = histories(raised(bob, *["skill:riding"] * 3).grown)
    assert riding.story == "built Poor, raised twice on Day 1, raised 3 times on Day 5"


def test_a_gain_is_taken_back_only_once():
    bob = raised(rich(rider("Fair")), "skill:riding", "skill:riding")
    back = do.take_back_gain(refs_of(bob.growth.gains)[1])
    assert refusal(after, bob, back, back) == "That gain is no longer there."


def test_stamina_and_power_give_their_boxes_at_once_and_take_them_back():
    bob = raised(rich(deryni("Fair", "Fair")), "attribute:stamina", "attribute:power")
    assert (bob.stamina_boxes, bob.power_pool) == (5, 10)
    fewer = taken_back(after(bob, do.spend(5)), 0)
    assert (fewer.stamina_boxes, fewer.play.stamina_marked) == (4, 4)


def test_gains_count_in_a_blow_on_both_sides():
    def blow(knight, bandit):
        planned = striking.planned(knight, bandit, Aim(target="bandit"))
        return planned.attack.total, sum(each.value for each in planned.bonuses), planned.defence.total

    grown = blow(
        raised(rich(KNIGHT), "skill:sword", "attribute:strength"), raised(rich(BANDIT), "skill:dodge")
    )
    assert grown == tuple(each + 1 for each in blow(KNIGHT, BANDIT))


def test_gains_count_in_initiative():
    def initiative(knight):
        table = table_after([knight, BANDIT], do.start_combat())
        return Fight(table).initiatives[table.characters[0].id]

    # A Good swordsman's bonus for skill goes when his Agility draws level, and comes back with a Great Sword.
    nimble = raised(rich(KNIGHT), "attribute:agility")
    assert [initiative(each) for each in (KNIGHT, nimble, raised(nimble, "skill:sword"))] == [1, 1, 2]


@pytest.mark.parametrize(
    ("test", "trait"),
    [
        ("death", "attribute:damage-capacity"),
        ("death", "gift:damage-resistant"),
        ("consciousness", "attribute:stamina"),
    ],
)
def test_gains_count_in_the_two_tests(test, trait):
    hurt = after(rich(KNIGHT), do.mark_wound("critical"))
    assert (
        survival.pending_test(raised(hurt, trait), test).check.total
        == survival.pending_test(hurt, test).check.total + 1
    )


def test_the_stat_block_has_the_level_as_it_stands_and_how_it_came_about():
    text = stat_block(after(rich(rider("Fair"), 3), do.pass_days(39), do.raise_trait("skill:riding")))
    assert "Skills: Riding Good" in text
    assert "Experience Points 1, Riding (built Fair, raised on Day 40)" in text


@pytest.mark.parametrize("long_lists", [False, True])
def test_gains_travel_in_a_file_and_in_a_link(long_lists):
    knight = with_a_rulebook(example("knight")) if long_lists else example("knight")
    knight = raised(rich(knight), "skill:forgery", "attribute:stamina", "gift:wealth", "skill:Eeling")
    (filed,) = documents.read(documents.write(knight)).items
    (linked,) = links.read(links.payload_in(links.link(knight, "").url)).items
    assert bool(linked.rules.excerpt_of) == long_lists
    for each in (filed, linked):
        assert (each.growth, each.sheet_facts()) == (knight.growth, knight.sheet_facts())
        assert each.growth_facts() == knight.growth_facts()


@pytest.mark.parametrize(
    ("built", "now", "follows"),
    [
        ("Poor", "Mediocre", ["Riding is built Poor, so play now makes it Mediocre, and not Good."]),
        ("Fair", "Good", []),
        ("Great", "Superb", ["Riding is built Great, so play now makes it Superb, and not Good."]),
        (
            "Superb",
            "Superb",
            ["Riding is built Superb and stops at Superb: 1 step is kept but cannot count."],
        ),
    ],
)
def test_a_build_changed_under_a_gain_loses_nothing_and_says_what_follows(built, now, follows):
    bob = raised(rich(rider("Fair")), "skill:riding")
    changed = rebuilt(bob, rider(built))
    assert (str(changed.grown.level("riding")), reminded(changed), changed.growth) == (
        now,
        follows,
        bob.growth,
    )
    assert rebuilt(changed, bob).sheet_facts() == bob.sheet_facts()


def test_gains_in_magic_wait_while_the_blood_is_gone():
    adept = raised(rich(deryni(power="Fair")), "attribute:power", "skill:scrying")
    human = rebuilt(adept, deryni())
    assert (human.power_pool, human.grown.level("scrying")) == (0, None)
    assert ["is kept but does not count" in each for each in reminded(human)] == [True, True]
    assert rebuilt(human, adept).power_pool == 10


def test_a_gift_that_the_build_takes_up_is_held_once():
    bob = rebuilt(raised(rich(deryni()), "gift:iron-will"), deryni(gifts=held("Iron Will")))
    assert [(each.name, each.levels) for each in bob.grown.gifts] == [("Iron Will", 1)]
    assert "kept but cannot count" in reminded(bob)[0]


def test_a_gain_outlives_its_entry_in_the_catalogue():
    bob = raised(rich(deryni()), "skill:forgery", "gift:wealth")
    bare = replace(bob, rules=replace(bob.rules, skills=(), groups=(), gifts=()))
    assert bare.sheet_facts() == bob.sheet_facts()
    assert [each.story for each in histories(bare.grown)] == [
        "built Poor, raised on Day 1",
        "gained on Day 1",
    ]


def test_only_a_grant_made_at_the_gms_table_is_no_news_to_her():
    from_the_phone = replace(raised(rider("Poor"), "skill:riding", free=True), seat=Seat("marches"))
    both = raised(from_the_phone, "skill:riding", "attribute:rank", free=True)
    assert [each.name for each in unseen_gains.unseen(both)] == ["Riding"]
    again = raised(rich(unseen_gains.all_seen(both)), "skill:riding")
    assert unseen_gains.unseen(again) == [again.growth.gains[-1]]
