"""Lines that could be read in two ways, and what a saved foe's line says."""

from dataclasses import replace

import pytest

from secondwind.core.campaign import Foe
from secondwind.core.text.numbering import FreeNames
from secondwind.files import starter
from secondwind.fudge.content import Armour, Weapon
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.content import DeryniTrait
from secondwind.games.vers.build import Source
from tests.mechanics.foes.parsing import band, parser, shown
from tests.playing import refusal

RULES = starter.rules("deryni")


def titles(lines, game="deryni", **table):
    return [each.title for each in parser(game, **table).parse(lines)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Rat x1\nRat x49", ["Rat", "Rat x49"]),
        ("Rat\nRat x49", ["Rat", "Rat x49"]),
        ("Giles\nold Tom\nWolf 2", ["Giles", "old Tom", "Wolf 2"]),
        ("one guard\nOne Eye\ntwo toes jack", ["Guard", "One Eye", "Two toes jack"]),
        ("Hugh aged 52\nIron Age Man", ["Hugh", "Iron Age Man"]),
        ("Thug, Giles x2", ["Thug"]),
        ("Thug x2, Axe Fair; 2 scars", ["Thug x2"]),
        ("Thug x2, Dagger x2", ["Thug x2"]),
    ],
)
def test_who_and_how_many(lines, expected):
    assert titles(lines) == expected


@pytest.mark.parametrize("lines", ["Rat\nRat x0", "Rat\nRat x50", "Rat\nRat, " + "mail " * 400], ids=len)
def test_a_limit_holds_on_any_line(lines):
    assert refusal(titles, lines)


def test_a_foes_name_is_kept_whole_and_spelt_as_it_was_saved():
    assert titles("good sword tom", foes=(Foe("Good Sword Tom"),)) == ["Good Sword Tom"]


@pytest.mark.parametrize("name", ["Wolf (2)", "Wolf 2", "Wolf (other version)"])
def test_a_second_version_of_a_foe_is_called_by_its_own_name(name):
    foes = (Foe(name, "Dodge Superb"),)
    for line, count in ((name, 1), (f"{name} x3", 3)):
        found = band(line, foes=foes)
        assert (found.foe, found.count, found.unread, found.doubts) == (foes[0], count, (), ())


def test_only_a_name_that_is_no_foes_and_has_nothing_after_it_is_bare():
    assert [band(line).bare for line in ("Giles", "Giles, mail", "Wolf")] == [True, False, False]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("", "Wolf"),
        ("Bear\n\nWolf", "Bear\nWolf x2"),
        ("2 wolves", "Wolf x3"),
        ("Wolf x2, mail", "Wolf x2, mail\nWolf"),
    ],
)
def test_one_more_of_a_foe_raises_the_count_only_of_a_line_that_changes_nothing(before, expected):
    assert parser().with_one_more(before, "Wolf") == expected


def test_a_number_follows_the_highest_in_whatever_order_they_came():
    assert FreeNames(["Bandit 5", "Bandit 2"]).take("Bandit") == "Bandit 6"


@pytest.mark.parametrize(
    ("text", "expected", "unread"),
    [
        ("with a spear Good", "", ["with a spear Good"]),
        ("Sword Fair Bullying Good", "", ["Sword Fair Bullying Good"]),
        ("mail and Bullying Good", "", ["mail and Bullying Good"]),
        ("Bullying Good Gloating Fair", "", ["Bullying Good Gloating Fair"]),
        ("Tall tale telling Good", "Tall tale telling Good", []),
        ("his mother was once fair", "", ["his mother was once fair"]),
        ("smells not good", "", ["smells not good"]),
        ("has long fair hair", "", ["has long fair hair"]),
        ("long fair hair", "", ["long fair hair"]),
        ("Good Sword and mail", "Sword Good | Mail", []),
        ("Sword Good and Dodge Fair", "Sword Good, Dodge Fair", []),
        ("Keen Eyes 2", "", ["Keen Eyes 2"]),
        ("Patron 1", "Patron", []),
        ("Gift: night eyes", "Night eyes", []),
        ("Gift: keen eyes mail", "", ["Gift: keen eyes mail"]),
        ("Gift: “Night eyes” mail", "", ["Gift: “Night eyes” mail"]),
        ("Gift", "", ["Gift"]),
        ("Gift: 2", "", ["Gift: 2"]),
        ("Good", "", ["Good"]),
        ("Patron 500", "", ["Patron 500"]),
        ("Good Sword and Shield and Dodge", "Dodge Good, Shield Good, Sword Good", []),
        ("Sword Good Shield", "Sword Good, Shield Fair", []),
        ("in Sword", "", ["in Sword"]),
        ("mail, unarmoured", "Mail", ["unarmoured"]),
        ("mail 52 years old", "52 | Mail", []),
        ("human, Power Good", "", ["Power Good"]),
    ],
)
def test_a_deryni_line_is_read_in_the_likelier_way(text, expected, unread):
    guard = band(f"Guard, {text}")
    assert (shown(guard.npc), list(guard.unread)) == (expected, unread)


def test_a_blood_that_is_named_stays_whatever_the_power():
    for text in ("half-blooded, Power Great", "Power Great, half blood"):
        build = band(f"Guard, {text}").npc.build
        assert (build.blood, build.attributes["power"]) == ("half", Level.GREAT)


def test_a_foe_that_is_gone_cannot_be_added_to():
    assert refusal(parser().with_one_more, "Wolf", "Dragon")


def test_wearing_picks_the_armour_of_two_namesakes():
    rules = replace(RULES, weapons=(Weapon("Jack"),), armour=(Armour("Jack"),))
    worn, carried = (band(f"Guard, {text}", rules=rules).npc.build for text in ("wearing jack", "jack"))
    assert (worn.armour, worn.weapons, carried.armour, carried.weapons) == ("jack", (), "", ("jack",))


def test_a_gift_of_two_levels_comes_whole():
    rules = replace(RULES, gifts=(DeryniTrait("Giant", levels=2),))
    assert band("Guard, giant", rules=rules).npc.build.gifts[0].levels == 2


def test_a_weapon_whose_skill_is_unlisted_is_rated_all_the_same():
    rules = replace(RULES, weapons=(Weapon("Flail", skill="flail"),))
    assert shown(band("Guard, Flail Good", rules=rules).npc) == "Flail Good | Flail"


def ghoul(text):
    found = band(f"Ghoul, {text}", "vers")
    assert not found.unread
    return found.npc.build


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("source Grave +1", Source("Grave", 1)),
        ("power source Grave +2 at dusk", Source("Grave", 2, "At dusk")),
        ("source Grave", Source("Grave")),
        ("source +1", Source("", 1)),
    ],
)
def test_a_power_source_has_a_name_a_bonus_and_a_time(text, source):
    assert ghoul(text).source == source


def test_an_ability_names_what_it_rolls_and_brings_that_skill():
    build = ghoul("Rend (Simple Instant rolls Strength + Claws), Wail (Complex, Energy Sustained rolls Howl)")
    assert [(each.pool, each.sustained, each.attribute, each.skill) for each in build.abilities] == [
        ("fatigue", False, "strength", "claws"),
        ("energy", True, "", "howl"),
    ]
    assert [(each.name, each.rank) for each in build.skills] == [("Claws", 0), ("Howl", 0)]


@pytest.mark.parametrize(
    ("text", "skills", "agility"),
    [
        ("Claws: 2", [("Claws", 2, "")], 0),
        ("Claws 2, Agility 1", [("Claws", 2, "")], 1),
        ("Claws 2 (Agility), Bite 1", [("Claws", 2, "agility"), ("Bite", 1, "")], 0),
        ("Claws 0, Bite 10", [("Claws", 0, ""), ("Bite", 10, "")], 0),
        ("Skills: Tall tale telling 1", [("Tall tale telling", 1, "")], 0),
        ("“Age” 40", [("Age", 40, "")], 0),
    ],
)
def test_a_rank_goes_with_the_name_before_it(text, skills, agility):
    build = ghoul(text)
    assert ([(each.name, each.rank, each.attribute) for each in build.skills], build.agility) == (
        skills,
        agility,
    )


def test_a_vers_name_ends_only_at_an_attribute_with_its_rank():
    assert titles("Dark Presence\nLogic Engine\nUnit 7\nGhoul Stamina 3", "vers") == [
        "Dark Presence",
        "Logic Engine",
        "Unit 7",
        "Ghoul",
    ]


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("deryni", 'age 52, Strength Good, Sword Fair, "Bear baiting" Good, wearing Mail, Gift: Patron 2'),
        ("deryni", "Full blood, Power Good"),
        (
            "vers",
            'Stamina 3, Claws 2 (Agility), "Stamna" 1, "Age" 40, Wail (Complex Energy), source Grave +1',
        ),
        ("vers", "Rend (Simple Fatigue rolls Strength)"),
    ],
)
def test_a_saved_foe_has_its_build_and_says_it_in_words(game, line):
    npc = band(f"Giles 2, {line}", game).npc
    saved = parser(game).foe_from(npc)
    again = band("Giles", game, foes=(saved,)).npc
    assert (saved.name, saved.notes, shown(again)) == ("Giles", "", shown(npc))
    assert all(words in saved.line for words in shown(npc).split(" | "))


@pytest.mark.parametrize("text", ["Complex", "Claws 2 Complex"])
def test_an_ability_needs_a_name_with_no_rank_in_it(text):
    assert band(f"Ghoul, {text}", "vers").npc.build.abilities == ()
