"""Someone who plays alone: what she meets, what comes first on her tracker, and how a result reads."""

import re

import pytest

from secondwind.ui.render import draw
from tests.support import Tab
from tests.ui.user import User


def primary(user):
    (only,) = (each for each in user.view.all("button") if "primary" in each.classes)
    return only.text


def result(user):
    return user.view.find("footer").find("details")


def meets_no_gms_word(user):
    text = " ".join(each.name for each in (user.view, *user.view.all("a", "button")))
    assert not re.findall(r"(?i)campaign|\btable\b|relay|approv", text)


def test_from_the_first_screen_to_marking_fatigue_she_meets_none_of_the_rest():
    user = User(Tab())
    for name in ("New character", "Start from nothing"):
        meets_no_gms_word(user)
        user.tap(name)
    while onward := list(user.view.find("footer").all("a")):
        meets_no_gms_word(user)
        user.tab.go(address=onward[0].attributes["href"])
    assert user.tap("Spend 1 Stamina") == "Effort: 1 Stamina"
    meets_no_gms_word(user)
    user.tab.go(address="#/")
    meets_no_gms_word(user)


def test_a_suggested_character_is_played_in_three_taps():
    user = User(Tab())
    user.tap("New character", "Knight")
    assert user.tap("Spend 1 Stamina") == "Effort: 1 Stamina"


def test_what_the_moment_asks_is_the_one_primary_action_and_comes_first(adept):
    def asked():
        first = adept.view.find("main").find("button")
        return first.text if first.text == primary(adept) else ""

    assert primary(adept) == "Spend 1 Stamina"
    adept.tap("Start a fight")
    assert asked().startswith("Attack")
    adept.tap("Attack")
    assert primary(adept) == "End round 1"
    adept.tab.play(move="mark_wound", level="hurt")
    assert asked().startswith("Roll the Death Test")
    adept.tap("Fudge Point", "End the fight…", "End with a cost of 4")
    assert asked() == "Stay awake…"
    adept.tap("Pass out")
    assert asked().startswith("Rest until awake")


def test_rest_growth_and_the_log_step_back_in_a_fight(adept):
    adept.tap("Start a fight")
    page = draw(adept.tab.app).page
    assert ("Rest…" in page, 'id="log"' in page, "Growth" in adept.view.find("nav").text) == (False,) * 3
    assert adept.view.find("main").find("a", "Growth")


def test_each_further_defence_in_a_round_is_one_level_worse(adept):
    adept.tap("Start a fight")
    levels = []
    for name in ("Defend", "Defend", "End round", "Defend"):
        adept.tap(name)
        levels += [adept.tab.here.play.log[-1].check.total] if name == "Defend" else []
    assert [each - levels[0] for each in levels] == [0, -1, 0]
    assert len(adept.tab.here.play.log[-1].faces) == 2


def test_every_skill_and_power_that_a_phone_leaves_out_is_rolled_in_two_taps(adept):
    adept.tab.device.wide = False
    learned = {each.skill.name for each in adept.tab.here.grown.learned}
    assert not all(name in adept.view.text for name in learned)
    adept.tap("Another skill")
    names = [each.name for each in adept.view.all("button")]
    assert all({f"Roll {name}", f"Roll and pay for {name}"} & set(names) for name in learned)


def test_spend_warns_of_each_cost_that_would_just_exhaust_her(adept):
    adept.tap("Stamina box 2", "Spend more…")
    efforts = [each.text for each in adept.view.all("button") if each.text.startswith("Effort")]
    assert efforts == ["Effort 1", "Effort 2 exhausts", "Effort 3 1 short", "Effort 4 2 short"]


def test_a_powers_result_names_it_once(adept):
    adept.tap("Use Handfire", "Roll")
    assert result(adept).find("summary").text.endswith("Handfire. 1 Power")


class TestAResult:
    def test_is_the_word_then_the_faces_then_the_outcome_with_the_sum_inside(self, adept):
        adept.tap("Agility")
        adept.type("Difficulty", "Terrible")
        adept.tap("Roll")
        made = adept.tab.here.play.log[-1]
        faces = [each.attributes["data-face"] for each in result(adept).all("i")]
        assert (len(faces), faces.count("+") - faces.count("−")) == (4, made.roll)
        outcome = "Failure" if made.roll == -4 else "Success"
        assert result(adept).find("summary").text == f"{made.throws()[0].word} {outcome} against Terrible"
        assert result(adept).find("p").text.startswith("Fair Agility, dice ")

    def test_needs_no_difficulty(self, adept):
        adept.tap("Agility", "+1 Good")
        assert (result(adept).find("summary").text, result(adept).classes) == ("Good Agility", ["result"])
        assert [each.attributes["data-face"] for each in result(adept).all("i")] == ["+1"]

    def test_against_an_unknown_opponent_has_two_dice(self, adept):
        adept.tap("Agility")
        adept.type("Someone rolls against it", "true")
        adept.tap("Roll")
        assert len(list(result(adept).all("i"))) == 2

    @pytest.mark.parametrize(("tap", "mark"), [("+1 Good", "#i-check"), ("−1 Mediocre", "#i-x")])
    def test_has_a_mark_for_success_and_another_for_failure(self, adept, tap, mark):
        adept.tap("Agility")
        adept.type("Difficulty", "Fair")
        adept.tap(tap)
        assert result(adept).find("use").attributes["href"] == mark


@pytest.mark.parametrize(
    ("rest", "words"), [("stamina-first", "Stamina, or else of Power."), ("each-pool", "and one of Power.")]
)
def test_the_rest_dialog_tells_the_rule_in_force(adept, rest, words):
    adept.tab.write(adept.tab.app.navigation.key, "rules.options.rest", rest)
    adept.tap("Rest…")
    assert words in adept.view.text
