"""The choices that make a Deryni character: Fudge's, with a background and Deryni's own purchase chart."""

from typing import ClassVar

from secondwind.core.record import Count, Name, Record, Text, slug
from secondwind.core.refusal import Refusal
from secondwind.fudge.building import purchase
from secondwind.fudge.building.build import FudgeBuild
from secondwind.fudge.building.purchase import MOST_POINTS, SHARED_CHART, Chart
from secondwind.fudge.content import POWER
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.content import HUMAN

BACKGROUND = ("family", "strengths", "weaknesses", "story")

_GREAT, _GOOD, _FAIR, _MEDIOCRE = Level.GREAT, Level.GOOD, Level.FAIR, Level.MEDIOCRE
CHART: Chart = {
    **SHARED_CHART,
    ("broad", 3): {_GOOD: 4, _FAIR: 4, _MEDIOCRE: 1},
    ("broad", 4): {_GREAT: 1, _GOOD: 4, _FAIR: 4, _MEDIOCRE: 4},
}
_REPEATS: Chart = {
    ("repeated", times): {level: slots * times for level, slots in CHART["broad", 1].items()}
    for times in range(2, MOST_POINTS + 1)
}
ADULT_POINTS = 5
# (oldest age, points) for those under 30.
_YOUTH = ((13, 3), (17, 4), (29, ADULT_POINTS))


def points_at(age: int | None) -> int:
    """Character Points. Someone whose age is still blank counts as a young adult."""
    if age is None:
        return ADULT_POINTS
    return next((points for oldest, points in _YOUTH if age <= oldest), ADULT_POINTS + (age - 20) // 10)


class Purchase(purchase.Purchase):
    CHART: ClassVar[Chart] = {**CHART, **_REPEATS}
    MOST_FOCUSED = 1


class Background(Record):
    age: Count | None = None
    blood: Name = HUMAN
    family: Text = ""
    strengths: Text = ""
    weaknesses: Text = ""
    story: Text = ""


class Build(FudgeBuild, Background):
    """If Power is not in `attributes`, it is the blood's."""

    purchases: tuple[Purchase, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        picked = (pick.level for each in self.purchases for pick in each.picks)
        if Level.LEGENDARY in (*self.attributes.values(), *picked):
            raise Refusal("A level is Legendary, and should be from Terrible to Superb.")
        self.normalise("blood", slug(self.blood) or HUMAN)

    @property
    def chosen_power(self) -> Level | None:
        return self.attributes.get(POWER)
