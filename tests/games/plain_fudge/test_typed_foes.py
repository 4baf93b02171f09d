"""What a line can say of a plain Fudge foe."""

import pytest

from secondwind.files import starter
from secondwind.games.plain_fudge.rules import PlainRules
from tests.support import Tab


def typed(line, game="fudge", **ladder):
    tab = Tab()
    tab.create_campaign(game=game)
    for level, word in ladder.items():
        tab.write(tab.app.navigation.key, f"rules.ladder.{level}", word)
    tab.add_npc(line=line)
    return tab.app.library.seated(tab.here)[0]


@pytest.mark.parametrize(
    ("line", "own"),
    [
        ("Troll, Scale 3", (3, 0, False)),
        ("Troll, scale +3, large shield", (3, 2, False)),
        ("Imp, Scale -4, minor, with a shield", (-4, 1, True)),
    ],
)
def test_scale_shield_and_minor(line, own):
    build = typed(line).build
    assert (build.scale, build.shield, build.minor) == own


@pytest.mark.parametrize(
    "line",
    ["Thug, Sword Very Able, Brawn Meh", "Thug, very able Sword, meh brawn"],
)
def test_the_gms_own_ladder_words(line):
    thug = typed(line, great="Very Able", good="Able", mediocre="Meh")
    assert (thug.grown.level("sword"), thug.grown.level_of("brawn"), thug.tagline) == (
        2,
        -1,
        "Very Able Sword",
    )


def test_a_usual_word_that_the_gm_has_moved_means_her_level():
    assert typed("Thug, Sword Good", fair="Good", good="Fine").grown.level("sword") == 0


def test_a_supernormal_power():
    assert [each.name for each in typed("Witch, Glamour, Knife Good").traits.powers] == ["Glamour"]


@pytest.mark.parametrize("preset", PlainRules.PRESETS)
def test_each_stock_foe_is_what_its_line_says(preset):
    for foe in starter.content(f"{preset}-foes"):
        assert typed(foe["name"], preset).build == typed(f"Other, {foe['line']}", preset).build


def test_armour_in_either_spelling():
    assert typed("Thug, light armor", "fudge-bare").build.armour == "light-armour"
