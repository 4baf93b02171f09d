import pytest

from secondwind.fudge.ladder import SEVEN_LEVELS, Level, describe, nearest

WORDS = ["Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb"]


def test_the_ladder_climbs_from_terrible_at_minus_three_to_superb_at_plus_three():
    assert [(str(level), level.value, level.rung) for level in SEVEN_LEVELS] == list(
        zip(WORDS, range(-3, 4), range(1, 8), strict=True)
    )


def test_a_level_is_a_word_in_any_format():
    assert f"{Level.GOOD}|{Level.POOR:>6}" == "Good|  Poor"


@pytest.mark.parametrize(
    ("result", "reading"),
    [(-5, "Terrible −2"), (-4, "Terrible −1"), *enumerate(WORDS, -3), (4, "Superb +1"), (7, "Superb +4")],
)
def test_a_result_off_the_ladder_counts_on_from_its_end(result, reading):
    assert describe(result) == reading


def test_the_nearest_level_stays_on_the_ladder():
    assert [nearest(value) for value in (-9, 1, 9)] == [Level.TERRIBLE, Level.GOOD, Level.SUPERB]
