"""Lines as people type them."""

from dataclasses import replace

import pytest

from secondwind.core.campaign import Foe
from secondwind.core.refusal import Refusal
from secondwind.core.text.numbering import FreeNames
from secondwind.files import starter
from secondwind.files.foes import stock_foes
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.content import Armour, Weapon
from secondwind.fudge.ladder import Level
from secondwind.games import GAMES
from secondwind.games.deryni.building.build import Purchase
from tests.mechanics.foes.parsing import band, parser, shown

TIMES = "\N{MULTIPLICATION SIGN}"


@pytest.mark.parametrize(
    "line",
    [
        "Bandit x3, Sword Fair, leather",
        "3 Bandits, Fair Sword, leather armour",
        "3x bandit; sword: fair; Leather Armor",
        "3 x Bandit: Sword (Fair), in leathers",
        f"Bandit {TIMES}3 Sword Fair leather",
        f"Bandit{TIMES}3,Sword=Fair,armour: leather.",
        "Bandit [x3] \N{EN DASH} SWORD FAIR, wearing leather",
        "Bandits (x3), Sword Fair, and leather",
        "three bandits, fair with a sword, leather",
        "- Bandit x3, Sword at Fair, leather",
        "1. Bandit x3 (Sword Fair, leather)",
        "Bandit X \N{ARABIC-INDIC DIGIT THREE}, Sword Fair, leather",
    ],
)
def test_the_same_three_bandits(line):
    bandits = band(line)
    assert (bandits.title, bandits.unread, bandits.doubts) == ("Bandit x3", (), ())
    assert bandits.npc.build.purchases == (Purchase("general", picks=(Pick("Sword", Level.FAIR, "sword"),)),)
    assert (bandits.npc.build.armour, bandits.npc.build.weapons) == ("leather", ())
    assert bandits.npc.skills.level("dodge") == Level.POOR


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sword Fair Dodge Good", "Dodge Good, Sword Fair"),
        ("Fair Sword Good Dodge", "Dodge Good, Sword Fair"),
        ("Good Sword and Shield", "Shield Good, Sword Good"),
        ("Good Sword and Shield Poor", "Sword Good, Shield Poor"),
        ("Sword & Shield Great, chain mail", "Shield Great, Sword Great | Mail"),
        ("with a spear and shield", "Shield Fair, Spear Fair | Spear"),
        ("with a spear Good Dodge", "Dodge Good, Spear Fair | Spear"),
        ("Sword Good, knife", "Sword Good, Dagger Fair | Sword, Dagger"),
        ("Sword Good, only a knife", "Sword Good, Dagger Fair | Dagger"),
        ("Club Good", "Mace Good | Club"),
        ("Bite Great", "Brawling Great | Teeth and claws"),
        ("Str Good, damage capacity great, rank: noble", "Rank Great, Strength Good, Damage Capacity Great"),
        ("Power Poor", "Trace | Power Poor | Mind Shields Mediocre"),
        (
            "trace of blood, truth reading good",
            "Trace | Power Poor | Truth-Reading Good, Mind Shields Mediocre",
        ),
        ("aged 61", "61"),
        ("52 years old", "52"),
        ("Damage Resistant, Patron 2, lame", "Damage Resistant, Patron 2 | Lame"),
        ("Gift: night eyes 2, Fault: Drunkard", "Night eyes 2 | Drunkard"),
        ("“Bear baiting” Good", "Bear baiting Good"),
    ],
)
def test_what_a_deryni_line_can_say(text, expected):
    guard = band(f"Guard, {text}")
    assert (shown(guard.npc), guard.unread, guard.doubts) == (expected, (), ())


@pytest.mark.parametrize(
    ("text", "expected", "unread"),
    [
        ("Sword Fair sneaky leather", "", ["Sword Fair sneaky leather"]),
        ("Sword Fair, leather, sneaky", "Sword Fair | Leather", ["sneaky"]),
        ("Sword Poor, Sword Good", "Sword Poor", ["Sword Good"]),
        ("hates the law, fair hair", "", ["hates the law", "fair hair"]),
        ("no shield, without mail", "", ["no shield", "without mail"]),
        ("a rusty dagger", "", ["a rusty dagger"]),
        ("Sword 2, Axe very good, Strength", "", ["Sword 2", "Axe very good", "Strength"]),
        ("age 4000, 3 scars", "", ["age 4000", "3 scars"]),
    ],
)
def test_what_is_not_understood_is_named_and_kept(text, expected, unread):
    guard = band(f"Guard, {text}")
    assert (shown(guard.npc), list(guard.unread)) == (expected, unread)
    assert guard.npc.gm.notes == ", ".join(unread)


def test_an_unlisted_skill_is_kept_but_doubted():
    guard = band("Guard, Swrod Good")
    assert shown(guard.npc) == "Swrod Good"
    assert guard.doubts[0].endswith("Did you mean Sword?")


@pytest.mark.parametrize(
    ("lines", "titles"),
    [
        ("Great Bear\nPoor Tom\nHugh the Good", ["Great Bear", "Poor Tom", "Hugh the Good"]),
        ("Three Fingers Jack\nRex 3\nThomas x2", ["Three Fingers Jack", "Rex 3", "Thomas x2"]),
        ("Guard with a spear\nMan in Black\nHugh Sword Good", ["Guard", "Man in Black", "Hugh"]),
        ("2 thieves\n2 spies\n2 witches\n2 MEN", ["Thief x2", "Spy x2", "Witch x2", "MAN x2"]),
        ("2 men-at-arms and 3 guards of the gate", ["Man-at-arms x2", "Guard of the gate x3"]),
        ("Wolf x4, Bear, 2 archers", ["Wolf x4", "Bear", "Archer x2"]),
        ("Thug x2, Axe Fair; Guard x2, Spear Good", ["Thug x2", "Guard x2"]),
        ("Thug x2, Axe Fair, 2 daggers", ["Thug x2"]),
        ("\n \nSword Fair\n,", ["NPC"]),
    ],
)
def test_who_and_how_many(lines, titles):
    assert [each.title for each in parser().parse(lines)] == titles


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("Rat x51", "50 NPCs at most"),
        ("Rat x" + "9" * 1500, "50 NPCs at most"),
        ("Rat x30\nBat x30", "50 NPCs at most"),
        ("Rat\n" * 5000, "50 NPCs at most"),
        ("Rat x0", "1 or more"),
        ("Rat x-2", "1 or more"),
        ("R" * 201, "200 characters"),
        ("Rat, mail\n" * 10 + ("Gear: " + "mail " * 300 + "\n") * 70, "20,000 characters"),
        ("Rat, " + "Sword Fair " * 200, "2,000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_limits_are_stated(lines, why):
    with pytest.raises(Refusal, match=why):
        parser().parse(lines)


def test_a_campaigns_own_lists_are_used():
    rules = starter.rules("deryni")
    rules = replace(rules, weapons=(Weapon("Pike", skill="spear"),), armour=(Armour("Jack", "leather"),))
    guard = band("Guard, pike, jack, mail", rules=rules)
    assert (guard.npc.build.weapons, guard.npc.build.armour, guard.unread) == (
        ("pike",),
        "leather",
        ("mail",),
    )


def test_a_line_is_laid_over_a_foe():
    soldier = band("2 men-at-arms, Axe Good, no armour, limps").npc
    assert shown(soldier) == "Axe Good, Riding Fair, Shield Fair, Sword Fair | Sword, Axe"
    assert soldier.gm.notes.endswith("holds the line.\nlimps")
    assert band("Man-at-arms, unarmed").npc.build.weapons == ("bare-hands",)


def test_a_saved_foe_goes_before_a_starter_one():
    assert shown(band("wolves x2", foes=(Foe("Wolf", "Dodge Superb"),)).npc) == "Dodge Superb"


@pytest.mark.parametrize("game", GAMES)
def test_every_stock_foe_is_understood_whole(game):
    for foe in stock_foes(game):
        made = band(foe.name, game)
        assert (made.foe, made.unread, made.doubts, made.npc.gm.notes) == (foe, (), (), foe.notes)
        typed = band(f"Someone, {foe.line}", game)
        assert (typed.npc.build, typed.unread, typed.doubts) == (foe.build_for(game), (), ())


@pytest.mark.parametrize(
    ("line", "expected", "unread"),
    [
        ("Ghoul x2, Stamina 3, Agility 1, Claws 2", "Agility 1, Stamina 3 | Claws 2", []),
        (
            "2 ghouls sta 3, agility: \N{MINUS SIGN}1, claws +2, smelly",
            "Agility −1, Stamina 3 | Claws 2",
            ["smelly"],
        ),
        ("Ghoul (x2), Stamina (3), Claws 2 (Agility)", "Stamina 3 | Claws 2 (Agility)", []),
        ("Ghoul x2; Stamina 3; Wail (complex, energy)", "Stamina 3 | Wail (3 Energy)", []),
        ("Ghoul x2, Stamina 3, age 40, Claws x2", "Stamina 3", ["age 40", "Claws x2"]),
        ("Ghoul x2, Stamina 3, Resolve 100, full of energy", "Stamina 3", ["Resolve 100", "full of energy"]),
    ],
)
def test_what_a_vers_line_can_say(line, expected, unread):
    ghouls = band(line, "vers")
    assert (ghouls.title, list(ghouls.unread)) == ("Ghoul x2", unread)
    assert shown(ghouls.npc) == f"{expected} | Fatigue 6, Energy 6"


def test_a_misspelt_vers_attribute_is_doubted():
    ghoul = band("Ghoul, Stamna 3", "vers")
    assert (ghoul.npc.build.skills, ghoul.unread) == ((), ("Stamna 3",))
    assert ghoul.doubts == ("If “Stamna” is a skill, put its name in quotes or after “Skills:”.",)


def test_numbers_go_on_from_the_highest():
    names = FreeNames(["Bandit 3", "Guard", "Agent 47"])
    wanted = ("Bandit", "Bandit", "Bandit 2", "Guard", "Agent 47", "Wolf")
    assert list(map(names.take, wanted)) == [
        "Bandit 4",
        "Bandit 5",
        "Bandit 2",
        "Guard 2",
        "Agent 48",
        "Wolf",
    ]
