"""A typed foe is read rightly, or raises a doubt and gets nothing that was not asked for."""

import pytest

from tests.mechanics.foes.parsing import band, parser, shown

BRIGAND = "Axe Fair, Stealth Fair, Dodge Mediocre | Axe | Leather"
KNIGHT = (
    "Rank Good, Strength Good, Stamina Good, Damage Capacity Good | Sword Great, Riding Good, Shield Good"
)
DASH = "\N{EN DASH}"


def read(lines, game="deryni"):
    """Who came with what, and whether the GM is told of any doubt."""
    bands = parser(game).parse(lines)
    came = [f"{each.title}: {shown(each.npc).partition('Fatigue 0')[0]}".strip(" :|") for each in bands]
    return " / ".join(came), any(each.unread or each.doubts for each in bands)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            "Sir Hugh\nAttributes: Strength Good\nSkills: Sword Great, Riding Good\nGifts: Keen Eyes\n"
            "Gear: sword, mail",
            "Sir Hugh: Strength Good | Sword Great, Riding Good | Sword | Mail | Keen Eyes",
        ),
        (
            "Name: Hugh\nAge: 45\nStrength: Good\nSword: Great\nArmour: mail\nFaults: none",
            "Hugh: 45 | Strength Good | Sword Great | Mail",
        ),
        ("Hugh\nAttributes\nStrength Good\nSkills\nSword Good", "Hugh: Strength Good | Sword Good"),
        ("**Hugh**\n**Skills:** Sword Good", "Hugh: Sword Good"),
        ("Hugh\n- Sword Good\n- leather\n\nTom\n- Axe Fair", "Hugh: Sword Good | Leather / Tom: Axe Fair"),
        ("Hugh\nSkills:\nSword Good\nRiding\nGifts:\nKeen Eyes", "Hugh: Sword Good, Riding Fair | Keen Eyes"),
        ("Guard: Sword Good\nSergeant: Sword Great", "Guard: Sword Good / Sergeant: Sword Great"),
        (
            "Guard, Good: Sword, Shield, Riding; Fair: Dodge",
            "Guard: Riding Good, Shield Good, Sword Good, Dodge Fair",
        ),
        ("Robber knight without armour", f"Robber knight: {KNIGHT} | Sword"),
        ("a dozen monks", "Monk x12"),
        ("Guard (spear, mail)", "Guard: Spear Fair | Spear | Mail"),
        ("Guard, spear, Dodge Good", "Guard: Dodge Good, Spear Fair | Spear"),
        ("Guard. Sword Good. Mail.", "Guard: Sword Good | Mail"),
        ("Guard | Sword Good | mail", "Guard: Sword Good | Mail"),
        ("Hugh (the miller), Club Fair", "Hugh (the miller): Mace Fair | Club"),
        ("Outlaw\nHealer\nServant", "Outlaw / Healer / Servant"),
    ],
)
def test_these_are_read_rightly(lines, expected):
    assert read(lines) == (expected, False)


def test_a_dozen_archers_are_twelve_of_the_stock_foe():
    archers = band("a dozen archers")
    assert (archers.title, archers.npc.build, archers.doubts) == ("Archer x12", band("Archer").npc.build, ())


@pytest.mark.parametrize(
    ("amount", "many", "one"),
    [
        ("3-4", "Brigands", "Brigand"),
        ("1d4+1", "Wolves", "Wolf"),
        ("2d6", "goblins", "Goblin"),
        ("two or three", "brigands", "Brigand"),
        ("half a dozen", "guards", "Guard"),
        ("a pack of", "wolves", "Wolf"),
        ("twenty", "archers", "Archer"),
    ],
)
def test_a_count_that_is_no_plain_number_makes_one_and_says_so(amount, many, one):
    found = band(f"{amount} {many}")
    assert (found.title, found.npc.build, found.unread) == (one, band(one).npc.build, (amount,))
    assert found.doubts == ("That makes one. For more, give a plain count, such as x4.",)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Guard, Sword, Shield, Riding: Good", "Guard: Riding Good"),
        ("Guard, Good Sword, Shield, Riding", "Guard: Sword Good"),
        ("Guard, Sword, Shield, Riding (all Good)", "Guard"),
        ("Sir Alaric (28), Sword Great", "Sir Alaric: Sword Great"),
        ("2 Guards, 1 Captain with a sword and mail", "Guard x2 / Captain: Sword Fair | Sword | Mail"),
        ("Young Tom (8)", "Young Tom"),
        ("Sir Hugh, 45, Sword Good", "Sir Hugh: Sword Good"),
        ("Brigands", f"Brigand: {BRIGAND}"),
        ("Brigands (3-4)", f"Brigand: {BRIGAND}"),
        ("Knight, great axe, mail", "Knight: Mail"),
        ("Guard with a great sword and good armour", "Guard"),
        ("Guard, Gifts: Night Vision and Damage Resistant", "Guard: Night Vision, Damage Resistant"),
        ("Thief, Hide Great", "Thief: Hide Great"),
        (
            "Brigands x3 (Sword Good), leader (Sword Great)",
            "Brigand x3: Sword Good, Axe Fair, Stealth Fair, Dodge Mediocre | Axe, Sword | Leather",
        ),
        ("Guard x2, captain, Sword Great, mail", "Guard x2"),
        ("Guard x3 + captain", "Guard x3"),
        ("2 guards, 20 gold", "Guard x2"),
        ("Hugh, archer, Sword Good", "Hugh"),
        ("Guard, mail, leather", "Guard: Mail"),
        ("Hugh\nGear: sword, harp, mail", "Hugh: Sword Fair | Sword | Mail"),
        ("Hugh\nSkills: Sword Good\nNotes: hates elves, mail", "Hugh: Sword Good"),
        ("Hugh\nLoot: sword", "Hugh"),
        ("Hugh\nGear: mail,\nrope, torch", "Hugh: Mail"),
        ("Knight (Sword Great) and squire (Sword Fair)", "Knight"),
        ("Sergeant (mail) & 4 guards (leather)", "Sergeant"),
        ("Ambush:\n3 guards", "Ambush / Guard x3"),
    ],
)
def test_these_raise_a_doubt_and_give_only_what_is_certain(lines, expected):
    assert read(lines) == (expected, True)


@pytest.mark.parametrize(
    "text",
    [
        *("carries the mail", "keys on a chain", "Sword Legendary", "Strength Fair to Great"),
        *("sword or axe", "mail or leather", "no sword, shield or mail", "sells swords, axes, mail"),
        *("Sword Good (Great when mounted)", "Sword Good+1", "Sword Good?", "Sword Fair/Good"),
        *("Sword Fair-Good", "Sword Good vs. Deryni", "afraid of swords", "lost his sword", "plate of food"),
        *("half plate", "half with bows", "full mail", "riding leathers", "superb sword", "good bow"),
        *("servant, Dodge Poor", "one with a crossbow", "horse (Strength Great)", "two-handed sword"),
        *("2 daggers", "dagger x2", "poor, fair, good", "Stamina Good and Strength", "Sword, Good"),
    ],
)
def test_these_words_change_nothing_and_are_kept_whole(text):
    guard = band(f"Guard, {text}")
    assert (guard.title, shown(guard.npc), guard.npc.gm.notes) == ("Guard", "", text)
    assert ", ".join(guard.unread) == text


@pytest.mark.parametrize(
    "name",
    [
        *("Sword Legendary", "Hide Great", "Guard Sword Legendary", "Guard in rusty mail", "Guard and dog"),
        *("Wolf pack", "Brigand x2-3", "Brigand x1d4", "12 year old boy", "A horde of goblins"),
        *("Captain and 3 guards", "He is a tall man who hates the king"),
    ],
)
def test_a_name_that_may_say_more_is_doubted(name):
    assert read(name) == (name, True)


@pytest.mark.parametrize(
    ("lines", "expected", "doubted"),
    [
        ("Ghoul, Claws (Agility) 2", "Ghoul: Claws 2 (Agility)", False),
        (f"Ghoul, Agility {DASH}1", "Ghoul: Agility −1", False),
        ("Ghoul\nAttributes: Str 2\nSkills: Claws 2", "Ghoul: Strength 2 | Claws 2", False),
        ("Ghoul\nSkills: Claws 2\nHP: 8\nGear: rope 2", "Ghoul: Claws 2", True),
        ("Ghoul x2, Claws 1, leader (Claws 3)", "Ghoul x2: Claws 1", True),
        ("Ghoul x2, 3 Stamina", "Ghoul x2", True),
        ("Ghoul, Armor 2, Move 6, Claws 2", "Ghoul: Claws 2", True),
        ("Ghoul Claws 2", "Ghoul Claws 2", True),
    ],
)
def test_vers_lines(lines, expected, doubted):
    assert read(lines, "vers") == (expected, doubted)


@pytest.mark.parametrize(
    "text",
    [
        *(f"Agility{DASH}1", "Agility - 1", "Fatigue 6, HP 8", "Max Fatigue 6", "Stamina 2-3", "Claws 1d6"),
        *("Claws 2.5", "Stamina 2 or 3", "STR 2 DEX 1", "Stamina Good", "appears on turn 3", "Bite 2 damage"),
        *("Stamina 3 (4 when fed)", "Wail (Simple or Complex)", "Wail (Simple Complex)", "source of trouble"),
    ],
)
def test_these_vers_words_change_nothing(text):
    ghoul = band(f"Ghoul, {text}", "vers")
    assert ghoul.npc.build == band("Ghoul", "vers").npc.build
    assert ", ".join(ghoul.unread) == text.replace(DASH, "-")
