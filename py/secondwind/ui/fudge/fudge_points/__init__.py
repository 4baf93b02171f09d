"""What a character's Fudge Points can do for a roll, before it and after."""

from collections.abc import Iterable

from secondwind.app.state import Notice
from secondwind.core.table import Table
from secondwind.core.table_view import FeedLine
from secondwind.core.text.formatting import count, signed
from secondwind.files.arguments import Values
from secondwind.fudge import fudge_points
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.content import FudgeRules
from secondwind.mechanics.open_rolls import require_open_roll
from secondwind.ui.markup import Control, move
from secondwind.ui.mechanics.open_rolls import Improvement, just_rolled
from secondwind.ui.view import among

_MOST_OFFERED = 4


class Luck:
    """The field `name` of a form: how many points go on the roll."""

    in_a_round = fudge_points.IN_A_ROUND

    def __init__(self, character: FudgeCharacter, typed: Values, name: str = "luck") -> None:
        self.name, self.held, self.whose = name, max(0, character.play.fudge_points), character.title
        self.id, self.own_level = character.id, character.rules.LUCK.own_level
        self.choices = {str(n): signed(n) if n else "None" for n in range(min(self.held, _MOST_OFFERED) + 1)}
        # The form may have turned to another defender or healer since the points were chosen.
        chosen = typed.get(name) if typed.get(f"{name}_of", self.id) == self.id else None
        self.points = int(among(self.choices, chosen))
        self.too_many = fudge_points.too_many(character, self.points)


def _improvement(rules: FudgeRules, way: str, tap: Control, whose: str = "") -> Improvement:
    label = ("Dice +4" if way == "best" else "+1") + f" for {whose}" * bool(whose)
    return Improvement(label, count(rules.LUCK.afterwards, "Fudge Point"), tap.given(way=way), "clover")


def improvements(
    table: Table[F], characters: Iterable[F], notice: Notice, *, named: bool = False
) -> list[Improvement]:
    """For each who can pay to change the roll in the notice."""
    return [
        _improvement(each.rules, way, move("improve_roll", who=[each.id]), each.title * named)
        for each in characters
        if each.play.fudge_points >= each.rules.LUCK.afterwards and just_rolled(table, each, notice)
        for way in require_open_roll(table, each).ways_to_improve(table, each)
    ]


def improvements_at_the_table(rules: FudgeRules, line: FeedLine) -> list[Improvement]:
    return [_improvement(rules, way, move("improve_at_table", headline=line.open_as)) for way in line.ways]
