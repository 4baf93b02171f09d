"""An encounter of version 2 brings what it did, or says that it may not.

`release-2.json` holds a backup that release 2 made for each game, and the NPCs that its lines gave then.
"""

import pytest

from secondwind.core.campaign import Encounter
from secondwind.files.migrations import foe_lines
from tests.mechanics.foes.parsing import parser


def upgraded(lines, game="deryni"):
    return foe_lines.encounter(parser(game), Encounter("Ford", lines)).bands


@pytest.mark.parametrize(
    "lines",
    [
        *("2 Guards and 1 Captain, mail", "6 spearmen, 2 archers, 1 knight", "a dozen monks", "10 ft troll"),
        *("Hugh\nSword Good", "Wolves x3-5", "Robber knight without armour", "2 wolves. Good Sword"),
        *("Hugh, only a dagger and Dodge Great", "Bandit, Good - dagger bow", "Guard, Good: Sword, Shield"),
    ],
)
def test_a_line_that_release_2_read_otherwise_is_pointed_out(lines):
    assert all("may have read its line differently" in "".join(each.doubts) for each in upgraded(lines))


@pytest.mark.parametrize(
    ("lines", "name", "count"),
    [
        ("Bandit (3) Sword Good", "Bandit", 3),
        ("Guards (4), mail", "Guard", 4),
        ("Guard, Sword Good (2)", "Guard", 1),
    ],
)
def test_a_number_in_brackets_is_a_count_where_it_was_one(lines, name, count):
    assert [(each.foe.name, each.count) for each in upgraded(lines)] == [(name, count)]


def test_a_vers_skill_that_no_list_has_is_kept():
    (ghoul,) = upgraded("Ghoul, Sword 3, Stamina 2", "vers")
    assert (
        ghoul.foe.build_for("vers").skill("Sword").rank,
        ghoul.foe.build_for("vers").stamina,
        ghoul.unread,
    ) == (3, 2, ())
