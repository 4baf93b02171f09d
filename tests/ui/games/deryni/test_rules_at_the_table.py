"""Rules that a screen could get round or misreport: powers, goes, the fallen, and the end of a combat."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.fudge.ladder import Level
from secondwind.mechanics.catalogue.amendments import paste, remove_entry
from secondwind.mechanics.turns import Fight
from tests.games.deryni.fighters import fighter
from tests.playing import after, all_after, do, lines, log, refusal, said, table_after
from tests.support import Tab, deryni, vers
from tests.ui.user import User

SKILLS = {"Compulsion": "Good", "Warding": "Fair", "Meditation": "Fair"}
ADEPT = fighter("adept", power="Good", skills=SKILLS, points=2)
ANN, BOB = fighter("ann", attributes={"agility": "Good"}, points=2), fighter("bob", points=2)
QUICK = fighter("quick", npc=True, attributes={"agility": "Superb"})


def alone(character, tab_name="play"):
    tab = Tab()
    tab.save("", [character])
    tab.go(address=address_of(key_of(character), tab_name))
    return User(tab)


def at_a_table(*characters):
    tab = Tab()
    tab.create_campaign(game="deryni", name="The Ford")
    campaign = tab.here
    for each in characters:
        tab.save("", [each.with_rules(campaign.rules)])
        tab.seat(character=key_of(each))
    tab.go(address=address_of(key_of(campaign), "table"))
    return User(tab)


def whose_go(gm):
    return next(each.name for each in gm.view.all("li") if each.attributes.get("aria-current"))


class TestAPower:
    def test_has_one_button_on_the_tracker(self):
        names = [each.name for each in alone(ADEPT).view.all("button")]
        assert [each for each in names if "Compulsion" in each] == ["Use Compulsion Good costs 3"]
        assert [each for each in names if "ward" in each.lower()] == ["Use Setting wards Fair costs 3"]

    @pytest.mark.parametrize("opposed", [False, True])
    def test_is_paid_for_when_its_skill_is_tapped(self, opposed):
        user = alone(ADEPT)
        user.tap("Another skill…", "Use Compulsion")
        if opposed:
            user.type("Someone rolls against it", "true")
        assert "Then it costs 3 Power." in user.view.text
        user.tap("Roll")
        assert user.tab.here.play.power_marked == 3

    def test_is_paid_for_when_its_skill_was_pinned(self):
        user = alone(replace(ADEPT, kit=replace(ADEPT.kit, pinned=("compulsion",))))
        user.tap("Roll Compulsion", "Roll")
        assert user.tab.here.play.power_marked == 3
        user.tap("Use Compulsion", "Unpin")
        assert user.tab.here.kit.pinned == ()

    @pytest.mark.parametrize(("skill", "cost"), [("compulsion", 3), ("warding", 3), ("meditation", 0)])
    def test_is_paid_for_by_each_of_a_group(self, skill, cost):
        roll = do.roll_check(f"skill:{skill}", Level.FAIR, dice=(0,) * 8)
        both = all_after([ADEPT, replace(ADEPT, id="twin")], roll)
        assert [each.play.power_marked for each in both] == [cost, cost]

    @pytest.mark.parametrize(
        "use",
        [
            do.use_power("compulsion", roll=0, who="adept"),
            do.roll_opposed("skill:compulsion", 0, roll=0, their_roll=0, who="adept"),
            do.spend(3, "magic", "Compulsion", who="adept"),
            do.ritual(3, who="adept"),
        ],
    )
    def test_ends_the_casters_go(self, use):
        assert Fight(table_after([ADEPT, BOB], do.start_combat())).up.id == "adept"
        assert Fight(table_after([ADEPT, BOB], do.start_combat(), use)).up.id == "bob"


class TestAnOpposedRoll:
    @pytest.mark.parametrize(
        ("roll", "opponent", "more", "told"),
        [
            (-1, -4, {}, "Neither side reaches Poor"),
            (-2, -3, {}, "Neither side reaches Poor"),
            (0, -3, {}, "Wins by 1"),
            (-1, -2, {}, "Loses by 1"),
            (2, -1, {"difficulty": Level.GOOD}, "Neither side reaches Good"),
        ],
    )
    def test_is_won_only_by_meeting_the_difficulty(self, roll, opponent, more, told):
        contest = do.roll_opposed("skill:riding", opponent, roll=roll, their_roll=0, **more)
        assert said(after(BOB, contest)).startswith(f"{told}: Poor Riding")

    def test_takes_its_difficulty_from_the_dialog(self):
        user = alone(BOB)
        user.tap("Strength")
        user.type("Someone rolls against it", "true")
        user.type("Opponent's level", "Fair")
        for label, value in [("Your two dice", 1), ("Their two dice", 0), ("The winner must reach", "Great")]:
            user.type(label, value)
        assert "neither 100%" in user.view.find("button", "Roll").text
        assert user.tap("Roll").startswith("Neither side reaches Great")


@pytest.mark.parametrize(("skill", "target"), [("sword", 13), ("bow", 10), ("untrained", 10), ("", 12)])
def test_a_vers_skill_with_no_ranks_is_at_minus_two(skill, target):
    user = alone(vers(agility=2, skills=[{"name": "Sword", "rank": 1}, {"name": "Bow", "rank": 0}]))
    user.tab.show(dialog="roll-3d6", args={"attribute": "agility"})
    user.type("Skill", skill)
    assert f"against {target} " in user.tap("Roll")


class TestGoes:
    def test_someone_brought_back_a_round_later_has_not_gone(self):
        gm = at_a_table(ANN, BOB)
        gm.tap("Start a fight")
        gm.tab.play(move="pass_go", who=["bob"])
        gm.tab.put_away(who=["bob"])
        gm.tab.play(move="end_round", number=1)
        gm.tab.bring_back(characters=[key_of(BOB)])
        gm.tab.play(move="pass_go", who=["ann"])
        assert whose_go(gm) == "Bob"

    def test_a_quicker_latecomer_goes_last_and_then_by_initiative(self):
        gm = at_a_table(ANN, BOB)
        gm.tap("Start a fight")
        gm.tab.play(move="pass_go", who=["ann"])
        gm.tab.add_npc(line="Wolf, Agility Superb")
        assert whose_go(gm) == "Bob"
        gm.tab.play(move="pass_go", who=["bob"])
        assert whose_go(gm) == "Wolf"
        gm.tab.play(move="end_round", number=1)
        assert whose_go(gm) == "Wolf"

    def test_until_someone_has_gone_initiative_alone_decides(self):
        table = table_after([ANN, QUICK], do.start_combat(who="ann"), do.start_combat(who="quick"))
        assert Fight(table).up.id == "quick"

    def test_someone_who_comes_round_takes_no_go_from_another(self):
        felled = QUICK.with_play(knocked_out=QUICK.play.moment.clock)
        steps = do.start_combat(), do.pass_go(who="ann"), do.come_round(who="quick")
        assert [each.id for each in Fight(table_after([ANN, BOB, felled], *steps)).waiting] == [
            "bob",
            "quick",
        ]


class TestTheFallen:
    DEAD = after(BOB, do.spend(2), do.rule_on_death(dead=True))
    FELLED = after(BOB, do.spend(2)).with_play(knocked_out=BOB.play.moment.clock)

    @pytest.mark.parametrize(
        "step",
        [
            *(do.sleep(), do.rest(120), do.pass_days(2), do.wait(60), do.sleep_until("dawn")),
            *(do.spend(1), do.recover("stamina", 1), do.timed(1, 60, 60), do.start_combat()),
        ],
    )
    def test_the_dead_do_nothing_with_the_party(self, step):
        _, dead = all_after([ANN, self.DEAD], step)
        assert dead.at(self.DEAD.play.moment).play.copy_with(long_term=()) == self.DEAD.play.copy_with(
            long_term=()
        )

    def test_someone_who_died_passed_out_does_not_sleep_it_off(self):
        dead = after(BOB, do.spend(4), do.pass_out(), do.rule_on_death(dead=True), do.wait(600))
        assert dead.play.stamina_marked == 4

    def test_the_knocked_out_do_not_sprint_with_the_party(self):
        assert [each.play.marked for each in all_after([ANN, self.FELLED], do.spend(1))] == [1, 2]

    @pytest.mark.parametrize(("fallen", "why"), [(DEAD, "Dead"), (FELLED, "Knocked out")])
    def test_a_forecast_gives_the_true_reason(self, fallen, why):
        gm = at_a_table(ANN, fallen)
        gm.tap("March…")
        assert gm.view.find("li", "Bob").text == f"Bob {why}, so sits this out."


def test_a_long_term_warning_is_flagged_for_a_week():
    user = alone(after(BOB, do.spend(3), do.sleep(), do.spend(3), do.pass_days(6)))
    assert "Worn out twice in a week" in user.view.text
    user.tab.play(move="pass_days", days=1)
    assert "Worn out twice in a week" not in user.view.text
    assert user.view.find("button", "Give an effect…")


def test_a_replaced_attribute_list_keeps_those_that_a_fight_uses():
    rules = paste(BOB.rules, "attributes", "Wits\nCharm", replacing=True)
    used = {"Rank", "Strength", "Agility", "Stamina", "Damage Capacity"}
    assert {each.name for each in rules.attributes} == {*used, "Power", "Wits", "Charm"}
    stored = BOB.with_rules(replace(rules, attributes=rules.attributes[-2:]))
    assert {each.name for each, _ in stored.grown.attributes} == {*used, "Wits", "Charm"}


def test_power_outlasts_a_deleted_blood():
    half = after(deryni(blood="half"), do.spend(2, "magic"))
    half = half.with_rules(remove_entry(half.rules, "bloods", "half"))
    assert (half.power_pool, half.play.power_marked, half.bent_rules()) == (6, 2, [])


def test_a_fudge_point_chosen_for_one_defender_is_not_spent_by_the_next():
    gm = at_a_table(ANN, BOB, QUICK)
    gm.tap("All fight", "Attack with Quick")
    gm.type("Ann", "ann")
    form = dict(gm.view.find("form").entries())
    gm.tab.type_in(form=form | {"their_luck": "1"}, keep_dialog=True)
    assert "Fudge +1" in gm.view.text
    gm.type("Bob", "bob")
    gm.tap("Roll")
    assert [gm.tab.named(name).play.fudge_points for name in ("Ann", "Bob")] == [2, 2]


class TestEndingACombat:
    @pytest.fixture
    def gm(self):
        gm = at_a_table(ANN, after(BOB, do.mark_wound("hurt")))
        gm.tap("Start a fight", "End the fight…")
        return gm

    def test_the_minutes_are_shown_and_never_guessed(self, gm):
        gm.type("Minutes that it took", "1:30")
        assert "should be in whole minutes, or 1h30 if it means hours" in gm.tap("End with a cost of 0")
        gm.type("Minutes that it took", "1h30")
        assert "The clock moves 1 hour 30 minutes, to Day 1, 09:30." in gm.view.text

    def test_no_button_names_a_cost_that_nobody_would_pay(self, gm):
        gm.type("Own cost for Ann", 3)
        assert "cost the others? Ann pays 3." in gm.view.text
        gm.type("Own cost for Bob", 0)
        assert not [each for each in gm.view.all("button") if each.name.startswith("End with")]
        gm.tap("End it Ann pays 3 and Bob pays 0")
        assert [gm.tab.named(name).play.marked for name in ("Ann", "Bob")] == [3, 0]

    def test_the_hurt_do_not_end_fit(self):
        user = alone(after(ADEPT, do.mark_wound("hurt")))
        user.tab.show(dialog="ritual")
        assert "Ends Hurt −1." in user.view.text


def test_a_march_is_logged_with_its_whole_cost():
    assert log(after(deryni("Good"), do.timed(1, 180, 540, cause="March")))[:2] == [
        "March for 9 hours, 1 per 3 hours",
        "March: 3 Stamina, now Tired",
    ]


class TestAPoolLoweredAndRaised:
    @staticmethod
    def set(user, path, *values):
        return [user.tab.write(key_of(user.tab.here), path, each) for each in values]

    def test_human_and_then_full_refills_no_power(self):
        user = alone(after(ADEPT, do.spend(7, "magic")), "build")
        before, (human, full) = user.tab.here.play, self.set(user, "build.blood", "human", "full")
        assert user.tab.reloaded().here.play.copy_with(log=()) == before.copy_with(log=())
        assert ".." not in human
        assert full.endswith("7 marked fit again")

    def test_stamina_is_capped_while_it_is_low_and_no_longer(self):
        user, marked = alone(after(BOB, do.spend(3)), "build"), []
        for level in ("Terrible", "Poor", "Superb"):
            user.tab.edit(edit="set_attribute", attribute="stamina", level=level, label="Stamina")
            marked.append(user.tab.here.play.stamina_marked)
        assert marked == [1, 2, 3]

    @pytest.mark.parametrize(("rest", "left"), [(do.sleep(), 0), (do.rest(120), 5), (do.wait(600), 7)])
    def test_rest_in_between_counts(self, rest, left):
        spent = after(ADEPT, do.spend(7, "magic"))
        human = replace(spent, build=replace(spent.build, blood="human")).fitted_to_sheet()
        assert replace(after(human, rest), build=spent.build).fitted_to_sheet().play.power_marked == left

    def test_a_vers_pool_is_not_refilled(self):
        user = alone(after(vers(), do.correct("fatigue", 2), do.correct("energy", 5)), "build")
        self.set(user, "build.stamina", "-3", "3")
        assert [pool.available for pool in user.tab.here.pools] == [2, 5]


class TestPointsThatTwoDevicesSpent:
    OVERSPENT = BOB.with_play(fudge_points=-2, item_points=-2)

    def test_they_are_shown_and_a_roll_without_any_is_made(self):
        user = alone(self.OVERSPENT)
        assert user.view.text.count("2 too many spent.") == 2
        user.tap("Strength", "Roll")
        assert user.tap("Raise Fudge Points") == "Fudge Points: from −2 to −1"
        assert user.tab.reloaded().here.play.fudge_points == -1

    def test_no_more_can_be_spent(self):
        assert refusal(after, self.OVERSPENT, do.change_fudge_points(-1)) == "Bob has 0 Fudge Points."
        assert after(self.OVERSPENT.with_play(fudge_points=5), do.buy_item_point()).play.item_points == -1


class TestWords:
    def test_a_status_counts_its_conditions(self):
        ann = after(vers(), *map(do.suffer, ("wounded", "wounded", "flustered")))
        assert ann.status == "Wounded \N{MULTIPLICATION SIGN}2, Flustered −3"

    def test_the_end_of_a_turn_names_it_once(self):
        assert " ".join(lines(after(vers(), do.end_turn()))[-1]).count("Turn 1") == 1

    def test_overspent_points_are_too_many(self):
        user = alone(deryni(age=10, purchases=[{"group": "combat", "points": 4}]), "build/skills")
        user.tab.show(dialog="buy")
        assert user.view.find("h2").text.endswith("1 point too many")

    @pytest.mark.parametrize(("roll", "kind"), [(-4, "result failed"), (3, "result passed")])
    def test_a_failed_test_is_not_headed_like_a_passed_one(self, roll, kind):
        user = alone(after(BOB, do.mark_wound("hurt")))
        user.tab.play(move="roll_test", test="death", roll=roll)
        heading = next(each for each in user.view.find("footer").all("details") if "Death Test" in each.text)
        assert heading.attributes["class"] == kind
