from dataclasses import replace
from fractions import Fraction

import icepool
import pytest

from secondwind.core.event import injuries
from secondwind.games.vers.attacks import moves
from secondwind.games.vers.attacks.aiming import Aim
from secondwind.games.vers.attacks.attack import Attack, total_of
from secondwind.games.vers.build import Ability
from secondwind.mechanics.catalogue.amendments import remove_entry, save_entry
from secondwind.mechanics.modifiers import Term
from tests.games.vers.conflict import foe, held, hero, strike
from tests.playing import after, all_after, do, log, refusal, table_after

ANN, BO, ORC = hero(), hero("bo"), foe()
JAB = Ability()


def sums(attacker=ANN, target=ORC, defence="", **aim):
    attack = moves.planned(attacker, target, Aim(**aim), defence)
    return tuple(map(total_of, (attack.attack, attack.defence, attack.damage, attack.resistance)))


def fight(*steps, cast=(ANN, ORC)):
    return all_after(cast, *steps)


@pytest.mark.parametrize("defender_rolls", [False, True])
@pytest.mark.parametrize("lead", range(-9, 10))
def test_the_odds_agree_with_icepool(lead, defender_rolls):
    dice = 3 @ icepool.d6
    margin = dice - (10 - lead) if defender_rolls else (10 + lead) - dice
    least = 1 if defender_rolls else 0
    for damage in range(-8, 11):

        def level(degrees, damage=damage):
            dealt = damage + degrees // 2
            return "miss" if degrees < least else str(sum(dealt >= each for each in (0, 3, 6, 9)))

        expected = margin.map(level)
        attack = Attack(attack=(Term("", lead),), damage=(Term("", damage),), defender_rolls=defender_rolls)
        seen = {}
        for each, chance in attack.outcomes():
            name = str(each.level) if each.hits else "miss"
            seen[name] = seen.get(name, 0) + chance
        assert seen == {name: Fraction(ways, 216) for name, ways in expected.items()}


def test_a_hit_is_told_with_its_sum_and_is_paid_for():
    ann, orc = fight(strike(total=9))
    assert log(ann) == [
        "Ann hits Orc by 3: Wounded: rolled 9 against 12, which is 10 + attack 5 "
        "(Agility +2, Close Combat +3) − defence 3 (Dodge +3). "
        "Damage 6 (Strength +2, Long sword +3, 3 degrees +1) less 3 (Stamina +3) = 3",
        "Long sword: 1 Fatigue (11 left)",
    ]
    assert log(orc)[1:] == ["Now Wounded (lethal)"]
    assert (orc.lethal("wounded"), ann.yet_to_act, orc.yet_to_act) == (1, False, True)


class TestTheSum:
    def test_each_track_has_its_own_attributes(self):
        wit = hero(logic=4, presence=5, charisma=3, skills=[{"name": "Influence", "rank": 2}], intuition=6)
        stoic = foe(resolve=1, composure=7)
        assert sums(wit, stoic, means="focus") == (6 - 2, 8, 4, 1)
        assert sums(wit, stoic, means="morale") == (3 + 2, 8, 5, 7)

    def test_an_ability_brings_its_rank_to_both_and_its_own_size_and_pool(self):
        bolt = {"name": "Bolt", "rank": 2, "track": "focus", "pool": "energy", "size": "complex"}
        mage = hero(abilities=[bolt])
        assert sums(mage, means="ability:bolt") == (1 + 2, 3, 2 + 4, 3)
        mage, _ = fight(strike(aim={"means": "ability:bolt"}), cast=(mage, ORC))
        assert [pool.available for pool in mage.pools] == [12, 9]

    def test_a_weapon_with_no_muscle_adds_no_strength_and_is_dodged_with_the_lesser(self):
        assert sums(hero(weapons=["crossbow"])) == (2 - 2, 1, 5, 3)

    def test_the_best_armour_and_the_best_shield_count_and_only_against_injury(self):
        armoured = foe(armour=["leather", "mail", "buckler", "heater-shield"])
        assert sums(target=armoured)[1::2] == (3 + 3, 3 + 3)
        assert sums(target=armoured, means="focus")[1::2] == (3, 3)

    def test_the_unaware_have_no_defence_but_the_gms_cover(self):
        hurt = foe(armour=["buckler"], play={"conditions": {"shaken": 2}, "attacked": 2})
        assert sums(target=hurt)[1] == 0 == sums(target=foe(agility=9), defence="unaware")[1]
        assert sums(target=hurt, defence="unaware", to_defence=2)[1] == 2

    def test_the_gm_changes_the_attribute_and_adds_to_either_side(self):
        assert sums(attribute="stamina", to_attack=-1, to_defence=2, to_damage=1, size="complex") == (
            5,
            5,
            10,
            3,
        )

    def test_earlier_attacks_of_any_kind_count_until_the_turn_ends(self):
        misses = strike(total=18), strike("bo", total=18, aim={"means": "morale"})
        assert sums(target=fight(*misses, cast=(ANN, BO, ORC))[2])[1] == 1
        assert sums(target=fight(*misses, do.end_turn(), cast=(ANN, BO, ORC))[2])[1] == 3

    @pytest.mark.parametrize(
        ("attacker", "target", "defence", "rolls"),
        [
            (ORC, ANN, "", True),
            (ORC, ANN, "unaware", False),
            (ANN, BO, "", False),
            (ORC, foe("elf"), "", False),
        ],
    )
    def test_only_a_player_who_sees_an_npcs_attack_coming_rolls_to_defend(
        self, attacker, target, defence, rolls
    ):
        assert moves.planned(attacker, target, Aim(), defence).defender_rolls == rolls

    def test_a_renamed_or_deleted_entry_keeps_its_numbers(self):
        rules = save_entry(ANN.rules, "skills", {"name": "Melee"}, "close-combat")
        assert sums(ANN.with_rules(remove_entry(rules, "weapons", "long-sword"))) == sums()


class TestPaying:
    def test_a_push_pays_and_its_condition_comes_after_the_roll(self):
        spent = hero(play={"fatigue": {"spent": 12}})
        assert "takes 1 Fatigue" in refusal(fight, strike(), cast=(spent, ORC))
        ann, orc = fight(strike(push=2), cast=(spent, ORC))
        assert (held(ann), ann.lethal("wounded"), held(orc)) == ({"wounded": 1}, 0, {"grazed": 1})

    def test_a_parry_costs_a_simple_action_and_rules_out_a_breather(self):
        parried = strike("orc", "ann", total=5, defence="parry")
        ann, _ = fight(parried)
        assert (ann.pool("fatigue").available, ann.yet_to_act, sums(ORC, ANN, "parry")[1]) == (11, True, 0)
        assert "has acted" in refusal(fight, parried, do.breather(who="ann"))
        assert "cannot Parry" in refusal(fight, strike("orc", "ann", aim={"means": "focus"}, defence="parry"))

    def test_with_fatigue_off_each_action_past_three_is_at_a_further_three_less(self):
        ann, orc, seen = hero(options={"pools": "energy"}), ORC, []
        for _ in range(5):
            seen.append(sums(ann)[0])
            ann, orc = fight(strike(total=18), cast=(ann, orc))
        assert seen == [5, 5, 5, 2, -1]
        assert sums(after(ann, do.end_turn(), do.act_unpaid()), size="complex")[0] == 2

    @pytest.mark.parametrize(
        ("step", "reason"),
        [
            (strike(target="ann"), "Choose whom"),
            (strike(target="elf"), "has left the table"),
            (strike(aim={"means": "weapon:bow"}), "cannot attack with that"),
            (strike("ann orc"), "one attacker"),
            (strike(aim={"size": "complex"}, with_momentum=True), "only for a Simple Action"),
        ],
    )
    def test_what_makes_no_sense_is_refused(self, step, reason):
        assert reason in refusal(fight, step)


def change(way, who="ann", **more):
    return do.change_roll(way, who=who, **more)


class TestStunts:
    def test_degrees_that_are_spent_no_longer_add_to_the_damage(self):
        _, orc = fight(strike(total=10), change("push"))
        assert (held(orc), orc.play.lethal, injuries(orc.play.log)) == (
            {"grazed": 1},
            {"grazed": 1},
            ["Grazed"],
        )
        assert "cannot be changed in that way" in refusal(
            fight, strike(total=10), change("push"), change("guard")
        )

    def test_halving_the_resistance_can_be_worth_more(self):
        plated = foe(armour=["plate"])
        assert held(fight(strike(total=8), cast=(ANN, plated))[1]) == {}
        assert held(fight(strike(total=8), change("halve"), cast=(ANN, plated))[1]) == {"grazed": 1}

    def test_energy_that_a_withdrawn_focus_hit_took_comes_back_and_no_more(self):
        hit = strike(total=4, aim={"means": "focus", "to_attack": 3, "to_damage": 4})
        _, orc = fight(hit)
        assert (held(orc), orc.pool("energy").available) == ({"flustered": 1}, 10)
        _, orc = fight(hit, do.act(Ability(pool="energy"), who="orc"), change("spot"))
        assert (held(orc), orc.pool("energy").available) == ({"distracted": 1}, 11)

    def test_a_bonus_lasts_through_the_next_turn(self):
        guard = strike(total=8), change("guard")
        dodges = [sums(ORC, fight(*guard, *[do.end_turn()] * turns)[0])[1] for turns in range(3)]
        assert dodges == [5, 5, 3]

    def test_help_and_a_further_attack_are_used_once(self):
        steps = strike(total=6), change("help", ally="bo"), change("again")
        ann, bo, _ = fight(*steps, cast=(ANN, BO, ORC))
        assert (sums(ann)[0], sums(bo)[0]) == (2, 7)
        ann, bo, _ = fight(*steps, strike(total=18), strike("bo", total=18), cast=(ANN, BO, ORC))
        assert (sums(ann)[0], sums(bo)[0], ann.pool("fatigue").available) == (5, 5, 11)
        assert "Choose the ally" in refusal(fight, strike(total=6), change("help", ally="orc"))

    def test_a_miss_buys_the_defenders_stunts_and_not_the_attackers(self):
        ann, orc = fight(strike(total=16), change("counter", "orc"), change("expose", "orc"))
        assert sums(orc, ann)[:2] == (7, 1)
        assert sums(orc, BO)[0] == 5
        assert "in that way" in refusal(fight, strike(total=16), change("push"))
        assert fight(strike("orc", "ann", total=18), cast=(ann, orc))[0].play.effects == ()

    @pytest.mark.parametrize(
        ("way", "needed", "effect"), [("disarm", 11, "disarmed"), ("trip", 12, "tripped")]
    )
    def test_strength_resists_a_disarm_and_dodge_a_trip(self, way, needed, effect):
        orc = foe(play={"conditions": {"shaken": 1}}, stamina=20)
        for roll, holds in ((needed, False), (needed + 1, True)):
            _, after_it = fight(
                strike(total=8), change(way, roll=roll), do.end_turn(), do.end_turn(), cast=(ANN, orc)
            )
            assert bool(after_it.play.effect(effect)) == holds
        assert (
            after(after_it, do.end_effect(effect)).play.effects
            == after(after_it, do.end_fight()).play.effects
            == ()
        )

    def test_the_disarmed_have_no_weapon_and_no_parry(self):
        _, orc = fight(strike(total=8), change("disarm", roll=18))
        assert (sums(orc, ANN)[2], moves.defences(orc, "injury")) == (2, {"": "Dodge"})

    def test_anything_else_that_happens_to_either_closes_the_roll(self):
        assert "no roll" in refusal(fight, strike(total=6), do.suffer("shaken", who="orc"), change("push"))


class TestMomentum:
    def test_a_second_roll_counts_if_it_is_better(self):
        for again, expected in ((9, {"wounded": 1}), (18, {})):
            ann, orc = fight(strike(total=15), change("reroll", roll=again))
            assert (held(orc), ann.momentum, ann.pool("fatigue").available) == (expected, 5, 11)

    def test_a_talent_turns_a_hit_into_a_miss_by_three(self):
        ann, _ = fight(strike("orc", "ann", total=17), change("talent"))
        assert (held(ann), injuries(ann.play.log)) == ({}, [])
        assert log(ann)[-3].startswith("Orc misses Ann by 3")

    def test_it_is_one_a_turn_in_a_fight_and_one_a_roll_outside(self):
        once = strike(total=15), change("talent")
        assert "this Turn already" in refusal(fight, *once, do.act(JAB, with_momentum=True, who="ann"))
        assert fight(*once, do.end_turn(), *once)[0].momentum == 4
        check = do.roll("logic", total=15), do.change_roll("talent")
        assert after(ANN, *check, *check).momentum == 4
        assert "no roll" in refusal(after, ANN, *check, do.change_roll("reroll", roll=3))

    def test_it_pays_for_a_simple_action_and_comes_back_up_to_its_size(self):
        ann = after(hero(play={"fatigue": {"spent": 12}}), do.act(JAB, with_momentum=True))
        assert (ann.momentum, held(ann), after(ann, do.give_momentum()).momentum) == (5, {}, 6)
        assert "no Momentum to get back" in refusal(after, ANN, do.give_momentum())

    @pytest.mark.parametrize(("with_momentum", "target"), [(False, 9), (True, 12)])
    def test_with_fatigue_off_the_action_that_it_pays_for_is_no_extra_one(self, with_momentum, target):
        ann = after(hero(options={"pools": "energy"}), *[do.act_unpaid()] * 3)
        bolt = Ability(pool="energy", attribute="agility")
        ann = after(ann, do.act(bolt, with_momentum=with_momentum, total=10))
        assert [each.target for each in ann.play.log if each.tag == "rolled-3d6"] == [target]

    def test_an_npc_has_none(self):
        assert "has no Momentum" in refusal(after, ORC, do.act(JAB, with_momentum=True))


class TestLevelFour:
    HURT = hero(play={"conditions": {"disabled": 1, "distracted": 2, "shaken": 1}})

    def test_a_success_allows_one_simple_action_which_worsens_the_worst_of_the_other_tracks(self):
        steeled = after(self.HURT, do.roll_discipline(12))
        acted = after(steeled, do.act(JAB))
        assert held(acted) == {"disabled": 1, "distracted": 2, "disheartened": 1}
        for character, action in ((acted, JAB), (steeled, Ability(size="complex"))):
            assert (
                refusal(after, character, do.act(action))
                == "Ann is Disabled, and has one Simple Action a Turn."
            )
        assert (acted.discipline_due, after(acted, do.end_turn()).discipline_due) == (False, True)

    def test_on_a_failure_they_are_out_until_something_brings_them_back(self):
        out = after(self.HURT, do.roll_discipline(13))
        assert (out.status, refusal(after, out, do.act(JAB))) == (
            "Out, Disabled, Distracted, Shaken −1",
            "Ann is out.",
        )
        assert sums(ORC, out)[1] == 0
        assert after(out, do.end_turn()).play.out
        for step in (do.heal("disabled"), do.end_fight(), do.back_in(), do.change_roll("talent")):
            assert not after(out, step).play.out

    def test_nobody_else_is_asked(self):
        assert "no Discipline roll" in refusal(after, ANN, do.roll_discipline(3))


def test_a_lone_player_gives_the_foes_numbers():
    ann = after(ANN, do.roll_attack(their_defence=3, their_resistance=3, total=9))
    assert log(ann)[0].startswith("Hits by 3: damage 3, Wounded: rolled 9 against 12")
    ann = after(ann, do.roll_defence("morale", their_attack=5, their_damage=4, total=12))
    assert (held(ann), ann.play.attacked) == ({"disheartened": 1}, 1)


def test_a_player_on_a_phone_is_asked_and_the_attack_keeps_the_numbers_it_was_paid_with():
    table = replace(table_after([ANN, foe(play={"fatigue": {"spent": 12}})]), asked=frozenset({"ann"}))
    table = strike("orc", "ann", total=None, push=3)(table)
    assert (held(table.seated("ann")), held(table.seated("orc"))) == ({}, {"impaired": 1})
    assert held(do.answer("", roll=9, who="ann")(table).seated("ann")) == {"grazed": 1}
    assert do.end_fight()(table).seated("ann").seat.requests == ()
