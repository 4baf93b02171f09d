"""Blows, rounds and initiative."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import icepool
import pytest

from secondwind.fudge.attacks.blow import Blow
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.arms import ARMOUR, WOUND_LEVELS
from secondwind.mechanics.modifiers import Term
from secondwind.mechanics.turns import Fight
from tests.games.deryni.fighters import BANDIT, KNIGHT, PRIEST, due, fighter, wounds
from tests.playing import after, all_after, do, log, refusal, table_after

TWO_DICE = 2 @ icepool.Die([-1, 0, 1])
PARTY = [KNIGHT, PRIEST, BANDIT]


def hit(target, roll, their_roll=0, *, by="knight", **more):
    return do.strike(target, roll=roll, their_roll=their_roll, who=by, **more)


def fight(*steps, party=PARTY):
    return table_after(party, do.start_combat(), *steps)


def rolled(character):
    return next(line for line in reversed(log(character)) if " hits " in line or " misses " in line)


@pytest.mark.parametrize("armour", [None, *ARMOUR], ids=lambda each: each.name if each else "none")
def test_the_odds_of_each_wound_agree_with_icepool(armour):
    for attack, defence, bonus in product(range(-5, 4, 2), (None, -4, -2, 0, 3), (-2, 1)):

        def outcome(mine, theirs, bonus=bonus):
            if mine < -2 or mine <= theirs:
                return -1
            damage = mine - max(theirs, -2) + bonus - (armour.stops if armour and mine <= armour.level else 0)
            return sum(damage >= least for least in (2, 3, 4, 6))

        expected = icepool.map(outcome, TWO_DICE + attack, -99 if defence is None else TWO_DICE + defence)
        fair = Check("", Level.FAIR)
        against = None if defence is None else fair.plus("", defence)
        chances = Blow(fair.plus("", attack), against, (Term("", bonus),), armour).chances(KNIGHT.rules)
        assert list(chances) == [None, *WOUND_LEVELS]
        assert list(chances.values()) == [
            Fraction(expected.quantity(each), expected.denominator()) for each in range(-1, 5)
        ]


def test_the_odds_follow_dice_that_have_fallen():
    blow = Blow(Check("", Level.FAIR), Check("", Level.FAIR))
    assert blow.chances(KNIGHT.rules, roll=2)[None] == Fraction(1, 9)
    assert blow.chances(KNIGHT.rules, roll=2, their_roll=-2)["critical"] == 1


def test_the_blows_of_the_second_evening_show_their_sums():
    knight, priest, bandit = fight(
        hit("knight", 2, -1, by="bandit"), hit("priest", -1, by="bandit", defence="-"), hit("bandit", 1, 1)
    ).characters
    assert [line for line in log(bandit) if " hits " in line] == [
        "Bandit hits Knight (Scratch): Fair Sword, dice +2 = Great; against Good Shield, dice −1 = Fair. "
        "Won by 2, Sword +1, Mail −2 = damage 1",
        "Bandit hits Priest (Hurt): Fair Sword, dice −1 = Mediocre; against no defence. "
        "Won by 1, Sword +1 = damage 2",
        "Knight hits Bandit (Critical): Good Sword, dice +1 = Great; against Poor Dodge, dice +1 = Mediocre. "
        "Won by 3, Sword +1, past the Leather = damage 4",
    ]
    assert [each.status for each in (knight, priest, bandit)] == ["Fit", "Hurt −1", "Critical −3"]


def test_the_sum_says_when_a_defence_counts_as_poor():
    assert "= Terrible, which counts as Poor. Won by 3," in rolled(fight(hit("bandit", 0, -1)).characters[0])


def test_each_further_defence_in_a_round_takes_one_more():
    miss = hit("knight", -2, 2, by="bandit")
    undefended = hit("knight", -2, by="bandit", defence="-", to_attack=-1)
    assert "Good Shield, Further defence −2," in rolled(fight(miss, undefended, miss, miss).characters[0])
    assert "Good Shield, dice" in rolled(fight(miss, miss, do.end_round(1), miss).characters[0])


@pytest.mark.parametrize(
    ("choice", "said"),
    [
        ({"weapon": "mace"}, "Poor Mace, dice +2"),
        ({"weapon": "mace", "skill": "sword"}, "Won by 5, past the Leather"),
        ({"defence": "sword"}, "against Fair Sword"),
        ({"armour": "plate"}, "Plate −2"),
        ({"armour": "-"}, "Sword +1 = damage 6"),
        (
            {"to_attack": -1, "to_defence": 2, "to_damage": 1},
            "GM +2, dice 0 = Fair. Won by 2, Sword +1, GM +1",
        ),
        ({"verdict": "miss"}, "Knight misses Bandit"),
        ({"verdict": "hurt"}, "damage 6. The GM rules otherwise"),
    ],
)
def test_any_step_can_be_overruled(choice, said):
    assert said in rolled(fight(hit("bandit", 2, **choice)).characters[2])


@pytest.mark.parametrize(
    ("skills", "carried", "weapon"),
    [
        ({}, [], "Bare hands"),
        ({"Bow": "Good", "Dagger": "Fair"}, [], "Bow"),
        ({"Bow": "Good", "Dagger": "Fair"}, ["axe", "dagger"], "Dagger"),
        ({"Brawling": "Fair"}, [], "Bare hands"),
        ({"Flail": "Good"}, ["flail", "axe"], "Flail"),
    ],
)
def test_the_weapon_proposed_is_the_best_used(skills, carried, weapon):
    assert fighter("al", skills=skills, weapons=carried).equipment.weapon.name == weapon


def test_a_weapon_stays_in_hand():
    assert "Poor Spear" in rolled(fight(hit("bandit", -2, weapon="spear"), hit("bandit", -2)).characters[0])


@pytest.mark.parametrize(
    "play", [{"knocked_out": 0}, {"dead": True}, {"minutes_out": 0, "stamina_marked": 4}]
)
def test_the_helpless_neither_attack_nor_defend(play):
    party = [KNIGHT, fighter("al", play=play)]
    assert "against no defence" in rolled(fight(hit("al", 0, defence="dodge"), party=party).characters[0])
    assert refusal(fight, hit("knight", 0, by="al"), party=party).startswith("Al ")


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (hit("knight", 0), "Choose whom Knight attacks."),
        (hit("nobody", 0), "Someone who was chosen for that has left the table."),
        (hit("bandit", 0, by="knight priest"), "An attack has one attacker."),
        (hit("bandit", 3), "2 Fudge dice cannot show +3."),
        (hit("bandit", 0, their_luck=1), "Bandit has 0 Fudge Points."),
        (do.end_round(2), "It is round 1 now."),
    ],
)
def test_what_makes_no_sense_is_refused(step, reason):
    assert refusal(fight, step) == reason


def test_a_bystander_who_is_struck_joins_in_the_present_round():
    steps = do.start_combat(who="knight"), do.end_round(1), hit("bandit", 0)
    assert [each.play.combat and each.play.combat.round for each in all_after(PARTY, *steps)] == [2, None, 2]


def test_a_campaigns_own_table_decides_the_wound():
    rows = tuple(replace(each, damage=each.damage + 2, name=f"{each.name}!") for each in BANDIT.rules.wounds)
    tough = replace(BANDIT, rules=replace(BANDIT.rules, wounds=rows))
    assert fight(hit("bandit", 1, 1), party=[KNIGHT, tough]).characters[1].status == "Hurt! −1"


class TestRounds:
    SPEAR = fighter("spear", npc=True, weapons=["spear"])

    def order(self, *steps, party=PARTY):
        found = Fight(fight(*steps, party=party))
        return [(each.id, found.initiatives[each.id]) for each in found.order]

    def test_initiative_counts_agility_skill_and_the_longer_weapon(self):
        quick = fighter("quick", attributes={"agility": "Superb"}, skills={"Dagger": "Superb"})
        assert self.order(party=[PRIEST, self.SPEAR, KNIGHT, quick]) == [
            *(("quick", 3), ("spear", 1), ("knight", 1), ("priest", 0))
        ]

    def test_a_pair_counts_from_the_round_after_its_blow(self):
        blow = hit("priest", -2, 2, by="bandit")
        assert dict(self.order(blow))["bandit"] == 0
        assert dict(self.order(blow, do.end_round(1)))["bandit"] == 1

    def test_the_gms_order_holds_until_it_is_given_up(self):
        mine = do.reorder(("bandit", "priest")), do.end_round(1)
        assert [id for id, _ in self.order(*mine)] == ["bandit", "priest", "knight"]
        assert [id for id, _ in self.order(*mine, do.reorder())] == ["knight", "priest", "bandit"]

    def test_the_go_passes_over_those_who_have_gone_and_those_who_are_down(self):
        assert Fight(fight()).up.id == "knight"
        assert Fight(fight(hit("knight", -2, by="priest"), do.pass_go(who="knight"))).up.id == "bandit"
        done = hit("bandit", 2, -2), do.pass_go(who="priest")
        assert (Fight(fight(*done)).up, Fight(fight(*done, do.end_round(1))).up.id) == (None, "knight")

    def test_its_end_brings_one_test_however_many_were_skipped(self):
        steps = do.mark_wound("hurt"), do.buy_test("death"), do.end_round(1), do.end_round(2)
        assert due(after(KNIGHT, do.start_combat(), *steps[:2])) == []
        assert due(after(KNIGHT, do.start_combat(), *steps)) == ["consciousness"]

    def test_an_npc_who_arrives_joins_and_a_player_does_not(self):
        steps = do.start_combat(who="knight"), do.end_round(1), do.rejoin(2, who="priest bandit")
        assert [each.play.combat and each.play.combat.round for each in all_after(PARTY, *steps)] == [
            2,
            None,
            2,
        ]


class TestAfterthoughts:
    def test_two_points_add_one_to_the_attack(self):
        knight, _, bandit = fight(hit("bandit", 0, 2), do.improve_roll(who="knight")).characters
        assert (wounds(bandit), knight.play.fudge_points, bandit.play.combat.defences) == (
            ["very-hurt"],
            3,
            1,
        )

    def test_none_are_taken_for_a_blow_that_could_be_no_worse(self):
        assert "has no roll" in refusal(fight, hit("bandit", 2, -2), do.improve_roll(who="knight"))

    def test_two_points_may_turn_a_blow_aside(self):
        steps = (
            do.mark_wound("scratch", who="priest"),
            hit("priest", 0, 1, by="bandit"),
            do.improve_roll(who="priest"),
        )
        priest = fight(*steps).characters[1]
        assert (wounds(priest), due(priest), priest.play.fudge_points) == (["scratch"], [], 3)

    @pytest.mark.parametrize(
        "since",
        [do.roll_test("death", 0, who="bandit"), do.mark_wound("hurt", who="bandit"), do.end_combat()],
    )
    def test_not_once_something_else_has_happened(self, since):
        reason = refusal(fight, hit("bandit", 1, 1), since, do.improve_roll(who="knight"))
        assert reason == "Knight has no roll that can still be changed."
