"""A wrong name or argument fails when its control is drawn."""

import re
from pathlib import Path

import pytest

from secondwind import startup, ui  # noqa: F401 (startup registers the actions)
from secondwind.ui.markup import do, move, show


@pytest.mark.parametrize(
    ("drawing", "complaint"),
    [
        (lambda: move("spend", cost=1, knid="magic"), "spend cannot take knid='magic'"),
        (lambda: move("spend", cost=1, kind="magical"), "spend cannot take kind='magical'"),
        (lambda: move("spend", cost="1"), "spend cannot take cost='1'"),
        (lambda: move("sleep", who="nobody"), "sleep cannot take who='nobody'"),
        (lambda: move("spned"), "spned is not registered"),
        (lambda: do("edit", edit="set_attribute", level="Grate"), "set_attribute cannot take level='Grate'"),
        (lambda: do("amend", amendment="paste", origin="mine"), "paste cannot take origin='mine'"),
        (lambda: do("submit", papers="sheet"), "submit cannot take papers='sheet'"),
        (lambda: do("undo", stay=True), "undo cannot take stay=True"),
        (lambda: do("_save"), "_save is not registered"),
        (lambda: show("roll", triat="skill:bow"), "roll cannot take triat='skill:bow'"),
        (lambda: show("rolls"), "rolls is not registered"),
        (lambda: move("sleep").or_else("stcuk"), "stcuk is not registered"),
    ],
)
def test_a_misfit_is_named(drawing, complaint):
    with pytest.raises(TypeError, match=re.escape(complaint)):
        drawing()


def test_a_move_that_both_games_have_may_suit_either():
    assert [move("correct", pool=pool).arguments["pool"] for pool in ("power", "energy")] == [
        "power",
        "energy",
    ]


def test_a_template_imports_the_macros_that_it_uses():
    """Jinja would let it borrow them from a template that it extends, until that one changed."""
    for path in Path(ui.__file__).parent.rglob("*.html"):
        text = path.read_text("utf-8")
        names = "together|own|wounds|fudge|fight|questions|origins|pinned_rolls|pencil"
        names += "|fatigue|modifiers|rolls|sums|sides|marks|requests|prospects|parts"
        used = set(re.findall(rf"(?<![\w./])({names})\.\w+\(", text))
        assert used == set(re.findall(r"{% import .* as (\w+)", text)), path
