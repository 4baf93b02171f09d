import pytest

from secondwind.games.vers.play import VersPlay
from tests.playing import after, do, log, refusal, said
from tests.support import vers

INJURY = "grazed", "wounded", "impaired", "disabled"
FOCUS = "distracted", "flustered", "disoriented", "distraught"


@pytest.mark.parametrize("track", [INJURY, FOCUS], ids=["Injury", "Focus"])
def test_seven_light_blows_fill_a_track_from_the_bottom(track):
    blow, ann, penalties = do.suffer(track[0]), vers(), []
    for _ in range(7):
        ann = after(ann, blow)
        penalties.append(ann.penalty)
    assert penalties == [0, 0, 0, -1, -2, -4, -4]
    assert ann.play.conditions == dict(zip(track, (3, 2, 1, 1), strict=True))
    assert refusal(after, ann, blow) == f"There is no room at {track[0].title()} or above."


def test_a_condition_moves_up_and_never_down():
    ann = after(vers(), do.suffer("impaired"), do.suffer("impaired"))
    assert log(ann) == ["Now Impaired", "Now Disabled, as Impaired is full"]
    assert refusal(after, ann, do.suffer("impaired")) == "There is no room at Impaired or above."


@pytest.mark.parametrize(
    ("conditions", "status"),
    [
        ([], "Fit"),
        (["distracted"], "Distracted"),
        (["flustered", "impaired", "grazed", "wounded"], "Impaired, Wounded, Flustered −4"),
    ],
)
def test_the_status_is_the_worst_of_each_track_and_the_whole_penalty(conditions, status):
    assert after(vers(), *map(do.suffer, conditions)).status == status


def test_conditions_are_healed_by_hand_one_at_a_time():
    ann = after(vers(), do.suffer("wounded"), do.suffer("wounded"), do.end_fight(), do.heal("wounded"))
    assert (ann.play.conditions, said(ann)) == ({"wounded": 1}, "Wounded healed")
    assert after(ann, do.heal("wounded")).play.conditions == {}
    assert refusal(after, ann, do.heal("grazed")) == "Ann is not Grazed."


def test_lost_focus_takes_energy_that_healing_does_not_refund():
    assert log(after(vers(), do.suffer("disoriented"), do.heal("disoriented"))) == [
        "Now Disoriented: the Energy pool goes from 12 to 8, with 8 available",
        "Disoriented healed: the Energy pool goes from 8 to 12, with 8 available",
    ]


def test_it_takes_nothing_from_a_pool_that_is_below_the_new_ceiling_already():
    assert after(vers(), do.correct("energy", 5), do.suffer("disoriented")).pool("energy").available == 5


def test_a_campaign_without_energy_hears_nothing_of_it():
    assert said(after(vers(options={"pools": "fatigue"}), do.suffer("flustered"))) == "Now Flustered"


@pytest.mark.parametrize("number", [-1, 3])
def test_a_file_cannot_hold_more_than_the_slots(number):
    assert (
        refusal(VersPlay, conditions={"wounded": number})
        == f"Wounded can be held from 0 to 2 times, not {number}."
    )
