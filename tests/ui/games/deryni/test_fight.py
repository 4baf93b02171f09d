"""What the screens of a fight say, and what their controls do."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.arguments import from_form
from secondwind.files.records import key_of
from secondwind.fudge.attacks.state import Aim
from tests.games.deryni.fighters import BANDIT, KNIGHT, PRIEST, fighter, wounds
from tests.playing import log
from tests.support import Tab, deryni
from tests.ui.user import User

ADEPT = fighter("adept", power="Good", stamina="Mediocre", points=3, skills={"Compulsion": "Good"})


def alone(character):
    tab = Tab()
    tab.save("", [character])
    tab.go(address=address_of(key_of(character), "play"))
    return User(tab)


@pytest.fixture
def gm():
    tab = Tab()
    tab.create_campaign(game="deryni", name="The Ford")
    campaign = tab.here
    for each in (KNIGHT, PRIEST, ADEPT, BANDIT, replace(BANDIT, id="second", name="Bandit 2")):
        tab.save("", [each.with_rules(campaign.rules)])
        tab.seat(character=key_of(each))
    tab.go(address=address_of(key_of(campaign), "table"))
    return User(tab)


def row(gm, name):
    return next(each for each in gm.view.all("li") if each.attributes.get("aria-label") == name)


def side(gm, name="Friends"):
    return [each.name for each in gm.view.find("ul", name).all("li")]


def chances(gm):
    return [each.text for each in gm.view.find("ol", "Chances").all("li")]


def choose(user, name, value):
    form = dict(user.view.find("form").entries())
    user.tab.type_in(form=form | {name: value}, keep_dialog=True)


def strike(gm, attacker, target, **dice):
    gm.tab.play(move="strike", who=[attacker], target=target, **dice)


class TestBlow:
    @pytest.fixture(autouse=True)
    def fighting(self, gm):
        gm.tap("All fight")

    def test_it_proposes_target_weapon_and_defence_and_gives_the_odds(self, gm):
        gm.tap("Attack…")
        assert "Good Sword against Poor Dodge" in gm.view.text
        assert dict(gm.view.find("form").entries())["target"] == "bandit"
        assert chances(gm) == [
            *("6.2% Miss", "16% Scratch", "22.2% Hurt", "24.7% Very Hurt", "23.5% Critical", "7.4% Mortal")
        ]

    def test_the_odds_and_the_defenders_dice_follow_the_attackers(self, gm):
        gm.tap("Attack with Knight")
        choose(gm, "roll", "1")
        assert chances(gm)[0] == "0% Miss"
        assert gm.tap("+1 Critical").startswith("Knight hits Bandit (Critical): Good Sword, dice +1 = Great")
        latest = gm.view.find("ol", "Latest").find("li").text
        assert "Great against Mediocre Knight hits Bandit (Critical)" in latest
        assert "Won by 3, Sword +1, past the Leather = damage 4" in latest

    def test_the_proposed_defence_follows_a_change_of_target(self, gm):
        gm.tap("Attack with Bandit")
        choose(gm, "target", "knight")
        assert "against Good Shield" in gm.view.text
        choose(gm, "target", "priest")
        assert "against Poor Dodge" in gm.view.text

    def test_a_mistyped_number_is_named_and_strikes_nobody(self, gm):
        gm.tap("Attack with Knight")
        gm.type("To damage", "lots")
        assert "should be a whole number" in gm.view.text
        assert "should be a whole number" in gm.enter("To damage")
        assert wounds(gm.tab.named("Bandit")) == []

    def test_one_undo_takes_it_all_back(self, gm):
        before = {key: each.play for key, each in gm.tab.everything.items() if key.startswith("character")}
        strike(gm, "knight", "bandit", roll=1, their_roll=1, luck=1)
        gm.tap("Undo")
        assert {key: gm.tab.everything[key].play for key in before} == before

    def test_again_repeats_the_choices_and_not_the_dice_or_the_fudge_points(self, gm):
        strike(gm, "knight", "second", roll=-2, their_roll=2, weapon="mace", to_attack=-1, luck=1)
        assert ": Poor Mace, GM −1, dice" in gm.tap("Again")
        assert (gm.tab.named("Knight").play.fudge_points, gm.tab.named("Bandit 2").play.combat.defences) == (
            4,
            2,
        )

    def test_again_passes_over_a_field_that_only_a_later_release_knows(self, gm):
        aim = Aim("bandit", unknown={"feint": True})
        gm.tab.save("", [gm.tab.named("Knight").with_combat(aim=aim)])
        assert gm.tap("Again").startswith("Knight ")

    def test_a_player_is_offered_the_afterthought_and_an_npc_with_no_points_is_not(self, gm):
        gm.tab.play(move="use_power", who=["adept"], power="compulsion", roll=-4)
        assert gm.view.find("button", "+1 for").text == "+1 for Adept 2 Fudge Points"
        strike(gm, "bandit", "priest", roll=0, their_roll=1)
        assert [each.name for each in gm.view.find("footer").all("button")][:-1] == [
            "+1 for Priest 2 Fudge Points"
        ]
        assert gm.tap("+1 for Priest").startswith("Bandit misses Priest")

    def test_the_foes_dice_stay_out_of_the_players_file(self, gm):
        strike(gm, "bandit", "priest", roll=0, their_roll=1)
        phone = Tab()
        phone.receive(gm.tab.file_of(gm.tab.named("Priest")))
        assert (phone.here.status, log(phone.here)[-1]) == ("Hurt −1", "Wounded by Bandit: Hurt")
        assert not any("dice" in line for line in log(phone.here))

    def test_it_outlasts_a_reload_and_a_target_who_leaves_in_another_tab(self, gm):
        gm.tap("Attack with Knight")
        choose(gm, "target", "second")
        again = User(gm.tab.reloaded())
        assert dict(again.view.find("form").entries())["target"] == "second"
        gm.tab.beside().delete(key="character:second")
        assert again.tap("Roll") == "Someone who was chosen for that has left the table."


class TestTable:
    def test_a_fight_takes_the_ticked_and_every_npc(self, gm):
        gm.tap("Select Priest", "Start a fight")
        assert (side(gm), side(gm, "Foes")) == (["Knight", "Adept"], ["Bandit", "Bandit 2"])
        assert side(gm, "Not fighting") == ["Priest"]

    def test_if_some_npcs_are_ticked_the_others_stay_out_and_can_join(self, gm):
        gm.tap("Select Bandit 2", "Start a fight")
        assert (side(gm, "Foes"), side(gm, "Not fighting")) == (["Bandit 2"], ["Bandit"])
        gm.tap("All fight")
        assert side(gm, "Foes") == ["Bandit", "Bandit 2"]

    def test_the_gm_reorders(self, gm):
        gm.tap("Start a fight", "Order…")
        assert "Fair Agility, Skill above Agility +1 = Good" in gm.view.text
        gm.tap("Later: Knight", "Close")
        assert (side(gm), gm.view.find("h2", "Round").text) == (
            ["Adept", "Knight", "Priest"],
            "Round 1: Adept",
        )

    def test_a_due_test_shows_its_odds_and_a_players_fudge_point(self, gm):
        gm.tab.play(move="mark_wound", level="hurt", who=["priest", "bandit"])
        assert "Death Test 61.7% to pass Fudge Point 5 held" in row(gm, "Priest").text
        assert ("81.5% to pass" in row(gm, "Bandit").text, "Fudge" in row(gm, "Bandit").text) == (True, False)

    def test_the_npcs_tests_leave_the_players_theirs(self, gm):
        gm.tap("All fight")
        gm.tab.play(move="mark_wound", level="hurt", who=["priest", "bandit", "second"])
        gm.tap("End round", "Roll the tests")
        assert [bool(gm.tab.named(name).tests_due) for name in ("Priest", "Bandit", "Bandit 2")] == [
            True,
            False,
            False,
        ]

    def test_only_fallen_npcs_leave(self, gm):
        gm.tap("All fight")
        gm.tab.play(move="mark_wound", level="mortal", who=["priest", "second"])
        assert gm.tap("Put away the fallen") == "Put away Bandit 2"

    def test_foes_who_arrive_join_in_and_the_fallen_bring_no_fight_back(self, gm):
        gm.tap("All fight", "End round")
        gm.tab.add_npc(line="Wolf x2")
        assert [gm.tab.named(name).play.combat.round for name in ("Wolf", "Wolf 2")] == [2, 2]
        gm.tab.play(move="mark_wound", level="mortal", who=["second"])
        gm.tap("Put away the fallen", "End the fight…", "End with a cost of 0", "Bring back Bandit 2")
        assert gm.tab.named("Bandit 2").play.combat is None

    def test_the_best_healer_is_proposed(self, gm):
        gm.tab.play(move="mark_wound", level="very-hurt", who=["knight"])
        gm.tap("Wounds of Knight", "Passed", "Wounds of Knight", "Treat Very Hurt")
        assert (
            dict(gm.view.find("form").entries()).items() >= {"healer": "priest", "difficulty": "Good"}.items()
        )
        assert gm.tap("0 Good").endswith("Knight: First Aid: Very Hurt is now Hurt")

    def test_a_ritual_is_forecast_as_it_will_land(self, gm):
        gm.tap("Spend…")
        assert "ritual" not in gm.view.text
        gm.tab.show(dialog="ritual")
        gm.tab.type_in(form={"cost": "12", "casters": ["adept"]}, keep_dialog=True)
        assert "Pays 12: 10 Power and 2 Stamina. Ends Weary −3." in gm.view.text
        assert "Ritual: 10 Power and 2 Stamina, now Weary" in gm.tap("Cast it")

    def test_each_watch_that_is_filled_offers_another(self, gm):
        gm.tab.play(move="set_clock", day=1, hour=22)
        gm.tap("Rest…", "Until…")
        gm.tab.type_in(form={"hour": "dawn", "watches": {"1": "knight", "2": "priest"}}, keep_dialog=True)
        labels = [each.text for each in gm.view.all("label")]
        assert labels[1:4] == ["Watch 1, from 22:00", "Watch 2, from 02:00", "Watch 3"]


class TestAPlayersFile:
    def sent_back(self, gm, name, *taps, days=0):
        phone = Tab()
        phone.receive(gm.tab.file_of(gm.tab.named(name)))
        phone.go(address=address_of(key_of(phone.here), "play"))
        User(phone).tap(*taps)
        if days:
            gm.tab.play(move="pass_days", days=days)
        gm.tab.receive(phone.file_of(phone.here))

    def test_brings_a_fudge_point_with_the_test_that_it_passed(self, gm):
        gm.tab.play(move="mark_wound", level="hurt", who=["priest"])
        self.sent_back(gm, "Priest", "Fudge Point")
        assert gm.tab.offers == {"play.tracks": ("newer", "theirs"), "play.fudge_points": ("newer", "theirs")}

    def test_takes_back_no_days_of_mending(self, gm):
        gm.tab.play(move="mark_wound", level="hurt", who=["knight"])
        gm.tap("Wounds of Knight", "Passed")
        self.sent_back(gm, "Knight", "Spend 1 Stamina", days=2)
        gm.tab.finish_import()
        play = gm.tab.named("Knight").play
        assert (play.stamina_marked, play.moment.clock - play.wounds[0].since) == (1, 2 * 24 * 60)

    @pytest.mark.parametrize(
        ("here", "there", "round"), [(["All fight"], "End round 1", 1), ([], "Start a fight", None)]
    )
    def test_brings_neither_its_round_nor_its_combat_to_the_table(self, gm, here, there, round):
        for tap in here:
            gm.tap(tap)
        self.sent_back(gm, "Knight", "Wounds:", "Mark Scratch", there)
        form = gm.view.find("form")
        gm.tab.press(form.attributes["data-do"], from_form((name, "theirs") for name, _ in form.entries()))
        knight = gm.tab.named("Knight")
        assert (wounds(knight), knight.play.combat and knight.play.combat.round) == (["scratch"], round)


class TestAlone:
    def test_a_player_marks_tests_and_mends(self):
        player = alone(PRIEST)
        player.tap("Wounds: none", "Mark Very Hurt")
        assert player.view.find("button", "Very Hurt").text == "Very Hurt −2 to all actions Why?"
        assert "Death Test. Failing makes the wound mortal." in player.view.text
        player.tap("Own dice…")
        assert "Death Test: Fair Damage Capacity, Age −1, needing Good." in player.view.text
        player.tap("+1 fails")
        assert player.view.find("button", "Dying").text == "Dying −3 to all actions Why?"
        player.tap("Pass after all", "Wounds")
        assert "Whole again on Day 12." in player.view.text
        player.tap("Treat Very Hurt", "It succeeded", "Wounds")
        assert "Treated. Mends to Scratch on Day 4, 08:00." in player.view.text

    def test_the_headline_explains_itself(self):
        player = alone(
            fighter("al", play={"stamina_marked": 2, "wounds": [{"level": "hurt"}, {"level": "critical"}]})
        )
        player.tap("Tired, Critical −4 to all actions")
        assert [each.text for each in player.view.all("tr")] == ["Tired −1", "Critical −3", "In all −4"]
        assert "Back to −3 after 1 hour of rest." in player.view.text

    def test_the_dead_are_promised_nothing(self):
        player = alone(fighter("al", play={"dead": True, "wounds": [{"level": "hurt", "untested": True}]}))
        player.tap("Wounds")
        assert player.view.find("li").text == "Hurt"

    def test_a_level_that_must_fail_is_not_on_offer(self):
        player = alone(ADEPT)
        player.tap("Use Compulsion")
        assert "Take Good" in player.view.text
        player.type("Difficulty", "Great")
        assert "Take Good" not in player.view.text

    def test_a_round_ends_in_its_test(self):
        player = alone(fighter("al", play={"wounds": [{"level": "hurt"}]}))
        player.tap("Start a fight", "End round 1")
        assert "Consciousness Test. Failing means being knocked out." in player.view.text

    def test_a_power_says_what_it_is_for_and_what_it_costs(self):
        player = alone(ADEPT)
        player.tap("Use Compulsion")
        assert "Then it costs 3 Power." in player.view.text
        player.type("Difficulty", "Fair")
        choose(player, "luck", "3")
        assert "That is over 2 in one round." in player.view.text
        assert player.tap("−4 Fair").startswith("Compulsion succeeds against Fair: Good Compulsion, Fudge +3")
        assert (player.tab.here.play.power_marked, player.tab.here.play.fudge_points) == (3, 0)

    def test_arms_are_chosen_and_reach_the_sheet_without_unsettling_an_approval(self):
        player = alone(PRIEST)
        player.tab.give_verdict(character=key_of(PRIEST), papers=["sheet"], status="approved")
        player.tap("Weapons…")
        player.tab.type_in(form={"weapons": ["mace"], "armour": "leather"}, keep_dialog=True)
        player.tap("Save")
        player.tab.go(address=address_of(key_of(PRIEST), "sheet"))
        assert "Mace. Poor, damage 0. Leather. It stops 1, of an attack up to Good." in player.view.text
        assert player.tab.here.changes_since_verdict("sheet") == []


def test_the_bar_offers_luck_after_a_failure_to_stay_awake():
    player = alone(deryni(play={"fudge_points": 2}))
    player.tap("Stamina box 4", "Stay awake…", "0 Fair")
    assert player.tap("+1").startswith("Stays awake for one action")


@pytest.mark.parametrize(("weapon", "parries"), [("sword", True), ("bow", False), ("crossbow", False)])
def test_a_weapon_that_is_shot_is_no_defence(weapon, parries):
    tab = Tab()
    tab.create_campaign(game="deryni", name="Marches")
    tab.add_npc(line=f"Thug\nGuard, {weapon} Good")
    tab.show(dialog="attack", args={"who": [tab.named("Thug").id]})
    assert (weapon.title() in User(tab).view.find("fieldset", "Defence").text) is parries
