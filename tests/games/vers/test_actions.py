"""Paying for actions: the Turn limit, Pushing and sustaining."""

from dataclasses import replace

import pytest

from secondwind.core.refusal import Refusal
from secondwind.games.vers.actions import OnBreather, TooFewPoints, TooMuchReserved, take_action
from secondwind.games.vers.build import Ability
from secondwind.games.vers.forecast import obstacle, ways
from tests.playing import after, all_after, do, log, refusal, said, table_after
from tests.support import vers

STEP, CHARGE = Ability(), Ability(size="complex")
SHRUG = Ability("Shrug", aspect="trivial")
BOLT = Ability("Bolt", "energy", "complex")
WARD = Ability("Ward", "energy", "complex", sustained=True)
LIGHT = Ability("Light", "energy", sustained=True)
FLAT = {"turn_limit": "flat"}


def down_to(points, pool="fatigue", character=None):
    return after(character or vers(9, 9), do.correct(pool, points))


def numbers(character, name):
    """(available, pushed, reserved)"""
    pool = character.pool(name)
    return pool.available, pool.state.pushed, pool.reserved


class TestTheTurnLimit:
    def test_each_pool_pays_for_its_own_and_has_its_own_limit(self):
        assert log(after(vers(), do.act(CHARGE), do.act(BOLT))) == [
            "Complex Action: 3 Fatigue (9 left)",
            "Bolt: 3 Energy (9 left)",
        ]

    def test_it_refuses_what_does_not_fit_in_this_turn(self):
        ann = after(vers(), do.act(STEP))
        reason = "Complex Action costs 3, and the limit of 3 Fatigue a Turn leaves 2."
        assert refusal(after, ann, do.act(CHARGE)) == reason
        assert numbers(after(ann, do.end_turn(), do.act(CHARGE)), "fatigue") == (9, 0, 0)

    def test_three_simple_actions_fill_a_limit_of_three(self):
        assert refusal(after, vers(), *[do.act(STEP)] * 4).endswith("leaves 0.")

    def test_the_gms_leave_is_logged_when_it_was_needed(self):
        assert log(after(vers(), do.act(CHARGE, allow=True), do.act(STEP, allow=True))) == [
            "Complex Action: 3 Fatigue (9 left)",
            "Simple Action: 1 Fatigue, past the Turn limit with the GM's leave (8 left)",
        ]

    def test_a_trivial_action_fits_past_the_limit_and_from_an_empty_pool(self):
        ann = after(down_to(3, character=vers(1, 1)), do.act(CHARGE, allow=True), do.act(SHRUG))
        assert said(ann) == "Shrug: 0 Fatigue (0 left)"

    def test_under_the_flat_limit_each_point_past_the_third_costs_two(self):
        assert log(after(vers(1, 9, options=FLAT), *map(do.act, (STEP, CHARGE, CHARGE)))) == [
            "Simple Action: 1 Fatigue (19 left)",
            "Complex Action: 4 Fatigue, of which 1 surcharge (15 left)",
            "Complex Action: 6 Fatigue, of which 3 surcharge (9 left)",
        ]

    def test_or_just_itself(self):
        ann = after(vers(options=FLAT | {"surcharge": 0}), do.act(CHARGE), do.act(CHARGE))
        assert numbers(ann, "fatigue") == (6, 0, 0)


class TestPushing:
    @pytest.mark.parametrize(
        ("pool", "points", "condition"),
        [
            *(("fatigue", n, name) for n, name in enumerate(["grazed", "wounded", "impaired"], 1)),
            *(("energy", n, name) for n, name in enumerate(["distracted", "flustered", "disoriented"], 1)),
        ],
    )
    def test_its_price_is_a_condition_of_that_level(self, pool, points, condition):
        ann = after(down_to(0, pool), do.act(Ability(pool=pool), points))
        assert (ann.play.conditions, numbers(ann, pool)) == ({condition: 1}, (0, points - 1, 0))
        assert said(ann).endswith(f", Pushed for {points} and now {condition.title()} (0 left)")

    @pytest.mark.parametrize("points", [3, 4])
    def test_it_is_only_for_what_cannot_be_paid(self, points):
        reason = "Complex Action can be paid for without a Push."
        assert refusal(after, down_to(points), do.act(CHARGE, 1)) == reason

    def test_it_must_be_enough(self):
        assert (
            refusal(after, down_to(1), do.act(CHARGE, 1))
            == "Complex Action takes 3 Fatigue, with only 2 to spend."
        )

    def test_it_needs_a_free_slot_at_its_own_level(self):
        ann = after(down_to(0), do.suffer("impaired"))
        assert refusal(after, ann, do.act(CHARGE, 3)) == "Every Impaired slot is full."

    def test_the_pool_is_spent_before_the_new_push(self):
        assert numbers(after(down_to(2), do.act(CHARGE, 3)), "fatigue") == (0, 2, 0)

    def test_what_is_left_of_a_push_pays_for_the_next_action(self):
        ann = after(down_to(0), do.act(STEP, 2), do.correct("fatigue", 3))
        assert ann.pool("fatigue").in_hand == 4
        assert numbers(after(ann, do.correct("fatigue", 0), do.act(STEP)), "fatigue") == (0, 0, 0)

    def test_a_push_tops_up_the_pool_to_the_price(self):
        assert numbers(after(down_to(1), do.act(Ability(aspect="tiring"), 1)), "fatigue") == (0, 0, 0)
        assert refusal(after, down_to(0), do.act(CHARGE, 2)).endswith("with only 2 to spend.")

    def test_an_earlier_push_is_spent_before_the_pool(self):
        ann = after(down_to(0), do.act(STEP, 3), do.correct("fatigue", 5))
        assert numbers(after(ann, do.act(STEP)), "fatigue") == (5, 1, 0)
        assert numbers(after(ann, do.act(CHARGE)), "fatigue") == (4, 0, 0)

    def test_lost_focus_shrinks_the_pool_only_after_the_action(self):
        ann = after(down_to(1, "energy", vers(-1, 3)), do.act(WARD, 2))
        assert (ann.pool("energy").size, numbers(ann, "energy")) == (2, (0, 0, 3))


class TestWaysOut:
    @pytest.mark.parametrize(
        ("character", "offered"),
        [
            pytest.param(down_to(3), [(0, False)], id="none needed"),
            pytest.param(down_to(2), [(1, False), (2, False), (3, False)], id="any Push"),
            pytest.param(after(down_to(1), do.suffer("impaired")), [(2, False)], id="one with a slot"),
            pytest.param(vers(2, 2), [(0, True)], id="the GM's leave"),
            pytest.param(vers(0, 0), [(3, True)], id="both"),
            pytest.param(after(down_to(0), do.suffer("impaired")), [], id="no way"),
        ],
    )
    def test_a_refused_action_offers_whatever_would_work(self, character, offered):
        assert [(way.push, way.allow) for way in ways(character, CHARGE)] == offered

    def test_no_push_and_no_leave_is_taken_unasked(self):
        assert "the limit of 2" in refusal(take_action, vers(2, 2), CHARGE)
        assert refusal(take_action, down_to(2), CHARGE).endswith("with only 2 to spend.")

    def test_an_obstacle_is_of_a_kind_that_a_screen_can_answer(self):
        resting, _ = all_after([vers(), vers(id="bo")], do.breather(who="ann"))
        assert obstacle(vers(), CHARGE) is None
        assert type(obstacle(vers(2, 2), CHARGE)) is Refusal
        assert type(obstacle(down_to(2), CHARGE)) is TooFewPoints
        assert type(obstacle(resting, SHRUG)) is OnBreather
        assert type(obstacle(vers(0, 1), WARD)) is TooMuchReserved


class TestSustaining:
    WARDED = after(vers(), do.act(WARD))

    def test_it_pays_once_and_what_it_reserves_does_not_come_back(self):
        assert said(self.WARDED) == "Ward: 3 Energy, reserved until released (9 left)"
        later = after(self.WARDED, do.end_turn(), do.breather(), do.refill("energy"))
        assert (numbers(later, "energy"), numbers(later, "fatigue")) == ((9, 0, 3), (12, 0, 0))

    def test_a_surcharge_is_paid_but_not_reserved(self):
        assert numbers(after(vers(options=FLAT), do.act(BOLT), do.act(WARD)), "energy") == (3, 0, 3)

    def test_one_ability_is_sustained_once(self):
        assert refusal(after, self.WARDED, do.end_turn(), do.act(WARD)) == "Ward is sustained already."

    def test_reserves_add_up(self):
        reason = "Veil would bring the Energy reserved to 6, in a pool of 4."
        assert refusal(after, vers(-1, 3), do.act(WARD), do.act(replace(WARD, name="Veil"))) == reason

    def test_the_whole_pool_can_be_reserved_and_no_more_even_by_a_push(self):
        ann = after(vers(-2, 4), do.act(WARD), do.act(LIGHT), do.end_turn())
        reason = "Veil would bring the Energy reserved to 7, in a pool of 4."
        assert refusal(after, ann, do.act(replace(WARD, name="Veil"), 3)) == reason
        assert after(ann, do.act(BOLT, 3)).play.conditions == {"disoriented": 1}

    @pytest.mark.parametrize(
        ("option", "available", "line"),
        [
            ("gradual", 5, "Released Ward: Energy 3 free to come back"),
            ("refund", 8, "Released Ward: Energy +3 at once"),
        ],
    )
    def test_release_raises_the_ceiling_and_refunds_only_by_option(self, option, available, line):
        steps = do.act(LIGHT), do.act(WARD), do.correct("energy", 5), do.release("Ward")
        ann = after(vers(4, 4, options={"release": option}), *steps)
        assert (numbers(ann, "energy"), said(ann)) == ((available, 0, 1), line)

    @pytest.mark.parametrize("name", ["Light", "Zephyr"])
    def test_only_what_is_sustained_can_be_released(self, name):
        assert refusal(after, self.WARDED, do.release(name)) == f"{name} is not being sustained."

    def test_with_more_reserved_than_focus_leaves_no_energy_is_used_until_a_release(self):
        ann = after(vers(-1, 3, options={"release": "refund"}), do.act(WARD), do.suffer("flustered"))
        reason = "3 Energy is reserved, and the pool holds only 2."
        assert refusal(after, ann, do.act(replace(SHRUG, pool="energy"))) == reason
        assert ann.pool("energy").ceiling == 0
        assert numbers(after(ann, do.act(STEP)), "fatigue") == (3, 0, 0)
        assert said(after(ann, do.release("Ward"))) == "Released Ward: Energy +2 at once"

    def test_fatigue_reserved_beyond_a_shrunken_pool_blocks_nothing(self):
        ann = vers(0, 0, play={"sustained": [{"name": "Guard", "pool": "fatigue", "cost": 3}]})
        assert said(after(ann, do.act(SHRUG))) == "Shrug: 0 Fatigue (0 left)"


class TestWhichAbilityIsSustained:
    @staticmethod
    def mage(*names, **more):
        return vers(
            9, 9, abilities=[{"name": name, "pool": "energy", "sustained": True} for name in names], **more
        )

    @staticmethod
    def renamed(character, name):
        first, *others = character.build.abilities
        return replace(
            character, build=replace(character.build, abilities=(replace(first, name=name), *others))
        )

    def test_a_new_name_does_not_make_another_ability(self):
        ann = self.mage("Ward")
        ann = self.renamed(after(ann, do.act(ann.build.abilities[0])), "Aegis")
        assert refusal(after, ann, do.act(ann.build.abilities[0])) == "Aegis is sustained already."
        assert said(after(ann, do.release("Aegis"))) == "Released Aegis: Energy 1 free to come back"

    @pytest.mark.parametrize("name", ["", "Ward"])
    def test_two_of_one_name_are_sustained_and_released_apart(self, name):
        ann = self.mage(name, name)
        first, second = ann.build.abilities
        ann = after(ann, do.act(first), do.act(second))
        assert ann.pool("energy").reserved == 2
        ann = after(ann, do.release(second.title, second.id))
        assert (ann.sustains(first), ann.sustains(second)) == (True, False)

    def test_each_unnamed_action_that_is_typed_in_is_a_new_one(self):
        ann = after(self.mage(""), *[do.act(replace(LIGHT, name=""))] * 2)
        assert (ann.pool("energy").reserved, ann.sustains(ann.build.abilities[0])) == (2, False)

    def test_a_name_that_is_typed_in_is_the_sheets_ability(self):
        ann = after(self.mage("Light"), do.act(replace(LIGHT, name="light")))
        assert refusal(after, ann, do.act(ann.build.abilities[0])) == "Light is sustained already."

    def test_a_name_that_an_ability_has_given_up_is_free(self):
        ann = self.mage("Light")
        ann = self.renamed(after(ann, do.act(ann.build.abilities[0])), "Lamp")
        assert [each.name for each in after(ann, do.act(LIGHT)).sustained] == ["Lamp", "Light"]

    def test_a_file_without_ids_is_matched_by_name_and_then_survives_a_new_one(self):
        abilities = [{"name": "Ward"}, {"name": "Ward", "sustained": True}]
        ann = vers(abilities=abilities, play={"sustained": [{"name": "Ward", "cost": 1}]})
        assert list(map(ann.sustains, ann.build.abilities)) == [False, True]
        ann = self.renamed(self.mage("Ward", play={"sustained": [{"name": "Ward"}]}), "Aegis")
        assert [each.name for each in ann.sustained] == ["Aegis"]

    def test_an_id_that_a_file_repeats_stays_with_the_first(self):
        ann = vers(abilities=[{"name": "A", "id": "b"}, {"name": "B", "id": "b"}, {"name": "B"}])
        assert [each.id for each in ann.build.abilities] == ["b", "b-2", "b-3"]


class TestInAGroup:
    SPENT = all_after([vers(), vers(id="bo")], do.correct("fatigue", 0))

    def test_a_push_is_never_for_everyone(self):
        reason = "A Push is chosen for one character at a time."
        assert refusal(all_after, self.SPENT, do.act(STEP, 1)) == reason

    def test_it_is_for_the_one_it_was_chosen_for_and_the_others_keep_their_own_reasons(self):
        table = table_after([*self.SPENT, vers(id="cy")], do.act(STEP, 1, only="bo"))
        assert [each.status for each in table.characters] == ["Fit", "Grazed", "Fit"]
        assert list(table.left_out.items()) == [
            ("ann", "Simple Action takes 1 Fatigue, with only 0 to spend."),
            ("cy", "Cy has yet to act."),
        ]
