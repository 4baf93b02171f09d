"""A Fudge game reads typed foes with nothing of its own but its lists."""

import subprocess
import sys
from dataclasses import field

from secondwind.fudge.building.build import FudgeBuild
from secondwind.fudge.building.purchase import Purchase
from secondwind.fudge.content import Armour, Skill, Trait, Weapon
from secondwind.fudge.foes.notation import FudgeNotation
from secondwind.fudge.ladder import Level
from secondwind.mechanics.foes.parser import FoeParser
from tests.games.toy import ToyCharacter, ToyRules


class GeneralPoint(Purchase):
    CHART = {("general", 1): {Level.FAIR: 3}}  # noqa: RUF012


class SpacerBuild(FudgeBuild):
    purchases: tuple[GeneralPoint, ...] = ()


class Spacer(ToyCharacter, kw_only=True):
    build: SpacerBuild = field(default_factory=SpacerBuild)


RULES = ToyRules(
    skills=(Skill("Shooting"),),
    gifts=(Trait("Night Eyes"),),
    weapons=(Weapon("Blaster", skill="shooting"),),
    armour=(Armour("Vest"),),
)
PARSER = FoeParser(FudgeNotation(), Spacer(rules=RULES, npc=True), ())
PIRATES = "3 Pirates, Nerve Good, Blaster Great, in a vest, Night Eyes"


def test_a_line_is_read_by_the_lists_of_its_game():
    (band,) = PARSER.parse(PIRATES)
    assert (band.title, band.unread, band.doubts) == ("Pirate x3", (), ())
    assert PARSER.summary(band.npc) == (
        "Attributes: Nerve Good; Skills: Shooting Great; Weapons: Blaster; Armour: Vest; Gifts: Night Eyes"
    )


def test_an_npc_is_saved_as_a_foe_that_a_line_can_ask_for():
    (band,) = PARSER.parse(PIRATES)
    (again,) = FoeParser(FudgeNotation(), PARSER.blank, [PARSER.foe_from(band.npc)]).parse("Pirate x2")
    assert (again.count, again.npc.build) == (2, band.npc.build)


def test_the_words_that_deryni_adds_mean_nothing():
    for words in ("aged 40", "full Deryni"):
        (band,) = PARSER.parse(f"Pirate, {words}")
        assert (band.unread, band.npc.build) == ((words,), SpacerBuild())


def test_no_reader_is_loaded_with_the_games():
    code = "import sys, secondwind.games as g; list(g.GAMES.values()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "secondwind.games.deryni.foes" in loaded
    assert [name for name in loaded if ".foes." in name] == []
