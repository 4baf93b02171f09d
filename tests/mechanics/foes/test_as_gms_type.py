"""Lines in the manner of published adventures and a GM's own notes, each of which has two readings."""

import pytest

from tests.mechanics.foes.parsing import band
from tests.mechanics.foes.test_read_or_doubted import read


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Alaric (5)", "Alaric x5"),
        ("Bandits (3), mail", "Bandit x3: Mail"),
        ("2 Guards and 1 Captain, mail", "Guard x2 / Captain: Mail"),
        ("3 Bandits & 2 Guards in mail", "Bandit x3 / Guard x2: Mail"),
        ("Guards x2\nCaptain\nmail", "Guard x2 / Captain: Mail"),
        ("Hugh\nVeteran\nSword Great", "Hugh / Veteran: Sword Great"),
        ("Hugh\nSword Good\nOutlaw\nBow Great", "Hugh: Bow Great, Sword Good | Outlaw"),
        ("Hugh\nMail\nSword", "Hugh / Mail / Sword"),
        ("Mediocre thugs x4", "Mediocre thug x4"),
        ("Goblins 4", "Goblins 4"),
        ("Room 3\n2 guards", "Room 3 / Guard x2"),
        ("Four bandits attack, Sword Fair", "Four bandits attack: Sword Fair"),
        ("300 lb boar", "300 lb boar"),
    ],
)
def test_these_raise_a_doubt(lines, expected):
    assert read(lines) == (expected, True)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Town guard [x4] Spear Fair", "Town guard x4: Spear Fair"),
        ("Hugh\n====\nSword Great\n---\nTom, mail", "Hugh: Sword Great / Tom: Mail"),
        ("Guard x2\nCaptain, mail", "Guard x2 / Captain: Mail"),
        ("Guard x2, leather; Captain x1, mail", "Guard x2: Leather / Captain: Mail"),
        ("Tom the miller", "Tom the miller"),
    ],
)
def test_these_raise_none(lines, expected):
    assert read(lines) == (expected, False)


@pytest.mark.parametrize("line", ["Wolf (3)", "Wolves (3)"])
def test_a_number_in_brackets_counts_a_foe(line):
    wolves = band(line)
    assert (wolves.title, wolves.unread, wolves.doubts) == ("Wolf x3", (), ())


@pytest.mark.parametrize(
    "text",
    ["Guards 2", "mail 3", "Dodge 3", "Momentum 2", "Tier 2", "Armor: Hide 1", "Stamina +1", "Club +1"],
)
def test_a_vers_number_that_may_be_no_rank_changes_nothing(text):
    ogre = band(f"Ogre, {text}", "vers")
    assert (ogre.npc.build, ogre.unread) == (band("Ogre", "vers").npc.build, (text,))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Close Combat 2", "Close Combat"),
        ("Claws 2", "Claws"),
        ("Lurking 2 (Agility)", "Lurking"),
        ("Skills: Stealth 1, Lurking 2", "Lurking"),
        ('"Lurking" 2', "Lurking"),
    ],
)
def test_a_vers_skill_is_the_books_or_the_foes_or_is_said_to_be_one(text, name):
    ogre = band(f"Ogre, {text}", "vers")
    assert (ogre.npc.build.skill(name).rank, ogre.unread, ogre.doubts) == (2, (), ())
