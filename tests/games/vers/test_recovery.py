import pytest

from secondwind.games.vers.conditions import TRACKS
from tests.games.vers.conflict import held, hero
from tests.playing import after, all_after, do, refusal, table_after


def hurt(id="ann", skills=(), **conditions):
    return hero(id, play={"conditions": conditions}, skills=list(skills), composure=3)


@pytest.mark.parametrize("track", TRACKS)
@pytest.mark.parametrize(("level", "needs"), [(1, 12), (2, 11), (3, 9), (4, 7)])
def test_the_worst_level_alone_sets_the_number(track, level, needs):
    others = {each[1].name: 2 for name, each in TRACKS.items() if name != track}
    patient = hurt(**others, **{TRACKS[track][level - 1].name: 1})
    assert held(after(patient, do.recover(track, needs))) == others
    assert held(after(patient, do.recover(track, needs + 1))) == held(patient)


def test_each_three_degrees_remove_the_next_worst():
    patient = hurt(impaired=1, wounded=2, grazed=1)
    left = [sum(held(after(patient, do.recover("injury", total))).values()) for total in range(3, 13)]
    assert left == [1, 2, 2, 2, 3, 3, 3, 4, 4, 4]


def test_a_lethal_injury_is_the_last_of_its_level_to_go():
    patient = after(hurt(wounded=2), do.mark_lethal("wounded", 1))
    assert [after(patient, *[do.heal("wounded")] * n).play.lethal for n in (1, 2)] == [{"wounded": 1}, {}]
    assert "has 2 such" in refusal(after, patient, do.mark_lethal("wounded", 3))


def test_quick_recovery_clears_level_one_of_every_track():
    assert held(after(hurt(grazed=3, distracted=1, unnerved=2, shaken=1), do.quick_recovery())) == {
        "shaken": 1
    }


class TestANight:
    HEALER = hurt("bo", [{"name": "First Aid", "rank": 3}])
    MONK = hurt(skills=[{"name": "Meditation", "rank": 1}], wounded=1, flustered=1)

    def night(self, **totals):
        shown = {f"ann {key.replace('_', '-')}": total for key, total in totals.items()}
        return table_after([self.MONK, self.HEALER], do.night("bo", shown))

    def test_first_aid_helps_only_an_injury(self):
        table = self.night(first_aid=9, meditation=18, injury=13, focus=12)
        assert table.outcome.sentence() == "A night's rest. Ann: recovers from Wounded; still Flustered"

    def test_meditation_helps_every_track_and_does_not_add_to_first_aid(self):
        assert held(self.night(first_aid=9, meditation=8, injury=14, focus=13).seated("ann")) == {
            "wounded": 1
        }

    def test_help_that_fails_does_no_harm(self):
        assert held(self.night(first_aid=18, meditation=18, injury=11, focus=11).seated("ann")) == {}

    def test_it_ends_a_fight(self):
        ann, _ = all_after([hurt(), self.HEALER], do.end_turn(), do.night())
        assert ann.round == 0


def test_momentum_buys_a_roll_or_with_a_talent_removes_the_worst():
    patient = hurt(shaken=1, unnerved=1)
    for step in (do.recover("morale", 11, with_momentum=True), do.shake_off("morale")):
        assert (held(after(patient, step)), after(patient, step).momentum) == ({"unnerved": 1}, 5)
    assert refusal(after, patient, do.shake_off("focus")) == "Ann has no Focus condition."
