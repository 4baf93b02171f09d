import icepool
import pytest

from secondwind.fudge.check import Check, terms, win_tie_lose
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.fudge.rolls import check
from secondwind.mechanics.modifiers import Term
from tests.playing import after, do, log, refusal, said
from tests.support import deryni

FUDGE_DIE = icepool.Die([-1, 0, 1])
SWORD = [{"group": "combat", "points": 2, "picks": [{"name": "Sword", "level": "Good"}]}]
WOUNDS = [{"name": "Hurt"}, {"name": "Blessed", "value": 3, "active": False}, {"value": 2}]
BOB = deryni(purchases=SWORD)
EXHAUSTED = after(deryni("Good", "Fair"), do.spend(5))


# The dice that a move carries.
PLUSES = (1, 1, 1, 1)


@pytest.mark.parametrize("level", SEVEN_LEVELS)
def test_the_chance_to_meet_a_difficulty_agrees_with_icepool(level):
    attempt, result = Check("Sword", level, (Term("Weary", -3), Term("Aim", 1))), level - 2 + 4 @ FUDGE_DIE
    assert [attempt.chance_to_meet(each) for each in SEVEN_LEVELS] == [
        result.probability(">=", each) for each in SEVEN_LEVELS
    ]


@pytest.mark.parametrize("level", SEVEN_LEVELS)
def test_the_chances_of_two_dice_against_two_agree_with_icepool(level):
    for opponent in range(-5, 6):
        mine, theirs = level - 1 + 2 @ FUDGE_DIE, opponent + 2 @ FUDGE_DIE
        outcome = icepool.map(
            lambda a, b: "tie" if a == b else "neither" if max(a, b) < -2 else "win" if a > b else "lose",
            mine,
            theirs,
        )
        chances = win_tie_lose(Check("Sword", level, (Term("Tired", -1),)).margins_against(opponent, dice=2))
        assert chances == tuple(outcome.probability(each) for each in ("win", "tie", "lose"))


@pytest.mark.parametrize(
    ("trait", "reading"),
    [
        ("attribute:stamina", "Fair Stamina"),
        ("skill:sword", "Good Sword"),
        ("skill:bow", "Mediocre Bow"),
        ("skill:first-aid", "Poor First Aid"),
        ("skill:stamina", "Poor Stamina"),
    ],
)
def test_any_attribute_or_skill_can_be_rolled(trait, reading):
    assert terms(check(BOB, trait)) == reading


def test_a_players_own_skill_is_rolled_under_its_own_name():
    bob = deryni(purchases=[{"method": "general", "picks": [{"name": "Cat's cradle", "level": "Fair"}]}])
    assert terms(check(bob, "skill:cat-s-cradle")) == "Fair Cat's cradle"


def test_a_human_has_no_power_and_no_deryni_skill_to_roll():
    assert refusal(check, BOB, "attribute:power") == "Bob has no Power to roll."
    assert refusal(check, BOB, "skill:scrying") == "Bob has no Scrying to roll."


def test_fatigue_and_the_active_modifiers_count():
    attempt = check(after(deryni(purchases=SWORD, play={"modifiers": WOUNDS}), do.spend(3)), "skill:sword")
    assert (terms(attempt), attempt.total) == ("Good Sword, Weary −3, Hurt −1, Modifier +2", -1)


@pytest.mark.parametrize(
    ("roll", "line"),
    [
        (-4, "Failure against Great: Good Sword, dice −4 = Terrible"),
        (0, "Failure against Great: Good Sword, dice 0 = Good"),
        (1, "Success against Great: Good Sword, dice +1 = Great"),
        (4, "Success against Great: Good Sword, dice +4 = Superb +2"),
        (None, "Success against Great: Good Sword, dice +4 = Superb +2"),
    ],
)
def test_meeting_the_difficulty_succeeds(roll, line):
    assert said(after(BOB, do.roll_check("skill:sword", Level.GREAT, roll, dice=PLUSES))) == line


@pytest.mark.parametrize(
    ("mine", "theirs", "line"),
    [
        (2, -2, "Wins by 3: Good Sword, dice +2 = Superb; against Great, dice −2 = Fair"),
        (1, -1, "Wins by 1: Good Sword, dice +1 = Great; against Great, dice −1 = Good"),
        (1, 0, "A tie: Good Sword, dice +1 = Great; against Great, dice 0 = Great"),
        (None, None, "Loses by 1: Good Sword, dice +2 = Superb; against Great, dice +2 = Superb +1"),
    ],
)
def test_each_side_of_an_opposed_roll_has_two_dice(mine, theirs, line):
    assert (
        said(after(BOB, do.roll_opposed("skill:sword", 2, roll=mine, their_roll=theirs, dice=PLUSES))) == line
    )


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (do.roll_check("skill:bow", Level.FAIR, -5), "4 Fudge dice cannot show −5."),
        (do.stay_awake(roll=5), "4 Fudge dice cannot show +5."),
        (do.roll_opposed("skill:bow", 0, roll=3, their_roll=0), "2 Fudge dice cannot show +3."),
        (do.roll_opposed("skill:bow", 0, roll=0, their_roll=-3), "2 Fudge dice cannot show −3."),
    ],
)
def test_real_dice_must_show_something_possible(step, reason):
    assert refusal(after, EXHAUSTED, step) == reason


@pytest.mark.parametrize("mine", [None, -2, 0, 1])
@pytest.mark.parametrize("theirs", [None, -1, 0, 2])
def test_the_chances_with_dice_already_thrown_agree_with_icepool(mine, theirs):
    own, other = (2 @ FUDGE_DIE if shown is None else icepool.Die([shown]) for shown in (mine, theirs))
    chances = win_tie_lose(Check("Sword", Level.GOOD, ()).margins_against(0, mine, theirs, dice=2))
    assert chances == tuple((1 + own - other).probability(sign, 0) for sign in (">", "==", "<"))


@pytest.mark.parametrize(
    "step",
    [do.roll_check("skill:bow", Level.FAIR, dice=PLUSES), do.roll_opposed("skill:bow", 0, dice=PLUSES)],
)
def test_someone_who_has_passed_out_cannot_roll(step):
    assert "Bob has passed out" in refusal(after, EXHAUSTED, do.pass_out(), step)


def test_rolls_never_push_a_fatigue_line_out_of_the_log():
    bob = after(BOB, do.spend(1), *[do.roll_check("skill:bow", Level.FAIR, dice=PLUSES)] * 50)
    assert [event.about for event in bob.play.log] == ["", *["roll"] * 20]


class TestStayingAwake:
    def test_a_quiet_action_needs_good_and_costs_nothing(self):
        bob = after(EXHAUSTED, do.stay_awake(roll=0, cost=3, kind="magic"))
        assert said(bob) == "Stays awake for one action: Good Stamina, dice 0 = Good, needing Good"
        assert (bob.about_to_drop, bob.play.power_marked) == (True, 0)

    def test_failing_is_passing_out_before_the_action(self):
        bob = after(EXHAUSTED, do.stay_awake(roll=0, tiring=True, cost=3, kind="magic"))
        assert log(bob)[-2:] == [
            "Fails to stay awake: Good Stamina, dice 0 = Good, needing Great",
            "Passed out",
        ]

    def test_a_tiring_action_is_paid_for_and_is_the_last(self):
        bob = after(EXHAUSTED, do.stay_awake(tiring=True, cost=3, kind="magic", dice=PLUSES))
        assert log(bob)[-2:] == ["A last effort: 3 Power", "Passed out"]

    def test_a_stressful_action_may_be_free_and_is_still_the_last(self):
        before, last = log(after(EXHAUSTED, do.stay_awake(roll=1, tiring=True)))[-2:]
        assert (before.startswith("Stays awake"), last) == (True, "Passed out")

    @pytest.mark.parametrize(
        ("option", "working"),
        [
            ("unpenalised", "Fair Stamina, Hurt −1, dice +2 = Good"),
            ("penalised", "Fair Stamina, Exhausted −3, Hurt −1, dice +2 = Poor"),
        ],
    )
    def test_modifiers_always_count_and_the_penalty_only_by_option(self, option, working):
        hurt = deryni(options={"stay_awake": option}, play={"modifiers": WOUNDS[:1], "stamina_marked": 4})
        assert working in log(after(hurt, do.stay_awake(roll=2)))[0]
