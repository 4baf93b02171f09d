import pytest

from secondwind.campaign.heraldry.coat import CHARGES, DESIGNS, Coat
from secondwind.games import GAMES
from secondwind.ui.campaign.heraldry.emblem import drawn
from secondwind.ui.campaign.heraldry.outlines import clipped
from secondwind.ui.campaign.heraldry.words import in_plain_words
from secondwind.ui.environment import template
from secondwind.ui.games import views_of
from tests.support import example


@pytest.mark.parametrize("game", GAMES)
def test_each_design_and_charge_has_its_own_small_picture_with_no_id(game):
    coats = [Coat("azure", design, "or", charge) for design in DESIGNS for charge in CHARGES]
    pictures = {drawn(coat, game) for coat in coats}
    assert len(pictures) == len(coats)
    assert all(each.count("<path") <= 5 and len(each) < 4000 and " id=" not in each for each in pictures)


@pytest.mark.parametrize(("design", "number"), DESIGNS.items())
def test_as_many_charges_are_drawn_as_are_blazoned(design, number):
    curves = [
        drawn(Coat("azure", design, "or", each), "deryni").count("C") for each in ("crescent", "mullet")
    ]
    assert curves == [4 * number, 0]


def test_a_shape_is_cut_to_its_frame():
    square = [0, 4, 4 + 4j, 4j]
    assert set(clipped([2 + 2j, 6 + 2j, 6 + 6j, 2 + 6j], square)) == {2 + 2j, 4 + 2j, 4 + 4j, 2 + 4j}


@pytest.mark.parametrize(
    ("coat", "words"),
    [
        (("azure", "fess", "or", "wolf's head", "argent"), "Blue, with a gold band and three white wolves"),
        (("or", "saltire", "sable"), "Gold, with a black diagonal cross"),
        (("vert", "per pale", "or", "mullet"), "Green and gold, split down, with two stars"),
    ],
)
def test_plain_words(coat, words):
    assert in_plain_words(Coat(*coat)) == words


@pytest.mark.parametrize("name", ["adept", "mage"])
def test_the_sheet_can_lie_beside_any_screen(name):
    character = example(name)
    tracker = views_of(character.game).Tracker(character)
    html = template("character/the-sheet").render(character=character, tracker=tracker, rules_name="")
    assert character.title in html
    assert "<button" not in html
    assert " id=" not in html
