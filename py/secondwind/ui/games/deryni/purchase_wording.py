"""The ways to spend Character Points on skills, by what they give."""

from typing import NamedTuple

from secondwind.core.text.formatting import count
from secondwind.fudge.building.purchase import GIVES, Method
from secondwind.games.deryni.building.build import FOCUSED_LIMIT


class Way(NamedTuple):
    """`help` has the rulebook's own word, which a GM will use."""

    gives: str
    help: str = ""


WAYS: dict[Method, Way] = {
    "broad": Way(GIVES["broad"], "And a little of the rest of the group. The rulebook calls this broad."),
    "focused": Way(
        GIVES["focused"],
        f"The rulebook calls this focused. Over {count(FOCUSED_LIMIT, 'point')} in all bends a rule.",
    ),
    "general": Way(
        GIVES["general"], "From any groups, once for a character. The rulebook calls this General."
    ),
    "repeated": Way(GIVES["repeated"]),
}


def bought(method: Method, points: int) -> str:
    return f"{count(points, 'point')}, {WAYS[method].gives}"
