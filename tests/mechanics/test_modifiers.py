import pytest

from secondwind.mechanics.modifiers import MOST_MODIFIERS
from tests.playing import after, do, log, refusal
from tests.support import deryni

WOUNDED = after(deryni(), do.add_modifier(-2, " Wound "))


@pytest.mark.parametrize(
    ("steps", "status", "fit"),
    [
        ([], "−2 (Wound)", False),
        ([do.spend(2)], "−3 (Tired, Wound)", False),
        ([do.add_modifier(-1, "Wound")], "−3 (Wound)", False),
        ([do.add_modifier(2)], "0 (Wound, Modifier)", False),
        ([do.change_modifier(0, "Wound", 1, "Blessed")], "+1 (Blessed)", True),
        ([do.change_modifier(0, "Wound", 0, "Wound")], "Fit", True),
        ([do.switch_modifier(0, "Wound", active=False)], "Fit", True),
        ([do.spend(4), do.pass_out()], "Passed out", False),
    ],
)
def test_the_status_is_one_penalty_and_what_it_comes_from(steps, status, fit):
    bob = after(WOUNDED, *steps)
    assert (bob.status, bob.fit) == (status, fit)


def test_every_change_is_logged_with_what_it_all_comes_to():
    bob = after(
        WOUNDED,
        do.change_modifier(0, "Wound", -1, "Cut"),
        do.spend(2),
        do.switch_modifier(0, "Cut", active=False),
        do.switch_modifier(0, "Cut", active=True),
        do.rest(60),
        do.remove_modifier(0, "Cut"),
    )
    assert log(bob) == [
        "Modifier added: Wound −2, now −2 in all",
        "Modifier changed: Wound −2 to Cut −1, now −1 in all",
        "Effort: 2 Stamina, now Tired (−2 in all)",
        "Cut −1 no longer counts, now −1 in all",
        "Cut −1 counts again, now −2 in all",
        "Rest for 1 hour: 1 Stamina restored, now Fit (−1 in all)",
        "Modifier removed: Cut −1, now no penalty",
    ]


@pytest.mark.parametrize("step", [do.remove_modifier(0, "Wound"), do.change_modifier(1, "Drunk", -3)])
def test_a_change_never_reaches_a_modifier_that_slid_into_its_place(step):
    bob = after(WOUNDED, do.add_modifier(-1, "Drunk"), do.remove_modifier(0, "Wound"))
    assert refusal(after, bob, step) == "That modifier is no longer there."


def test_there_is_a_limit():
    bob = deryni(play={"modifiers": [{}] * MOST_MODIFIERS})
    assert refusal(after, bob, do.add_modifier(1)) == "Bob can have 100 modifiers at most."
