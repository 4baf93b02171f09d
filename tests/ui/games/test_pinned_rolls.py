"""What a player keeps on the tracker: pinned rolls, and Gifts and Faults."""

from dataclasses import replace

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from secondwind.ui.render import draw
from tests.support import Tab, deryni, vers
from tests.ui.user import User

SKILLS = [
    {"name": "Blades", "rank": 2, "attribute": "agility", "id": "b1"},
    {"name": "Lore", "rank": 1, "id": "l1"},
]


def example(name):
    tab = Tab()
    tab.example(name)
    return User(tab)


def playing(character):
    tab = Tab()
    tab.save("Made", [character])
    tab.go(address=address_of(key_of(character), "play"))
    return User(tab)


def pinned(player):
    buttons = player.view.find("footer").all("button")
    return [each.name for each in buttons if each.attributes.get("class") == "pinned"]


def first_skill(player):
    return player.view.find("ul", "Skills").find("button").name


class TestDeryni:
    def test_a_pinned_skill_comes_first_and_rolls_in_two_taps(self):
        knight = example("knight")
        assert knight.tap("Etiquette", "Pin to tracker") == "Pinned Etiquette to the foot of the tracker"
        knight.tap("Close")
        assert first_skill(knight).startswith("Etiquette")
        assert pinned(knight) == [f"Roll {first_skill(knight)}"]
        assert "Etiquette" in knight.tap("Roll Etiquette", "Roll")

    def test_with_none_pinned_the_dock_has_no_row_for_them(self):
        assert 'id="thumb"' not in draw(example("knight").tab.app).page

    @pytest.mark.parametrize("name", ["Forgery", "Eel Catching"])
    def test_an_untrained_skill_can_be_pinned_whether_or_not_it_is_listed(self, name):
        knight = example("knight")
        knight.tap("Another skill…")
        knight.type("Search", name)
        knight.tap(name, "Pin to tracker", "Close")
        assert (pinned(knight), first_skill(knight)) == ([f"Roll {name} Poor"], f"{name} Poor")
        assert knight.tap(f"Roll {name}", "Unpin") == f"Unpinned {name}"
        assert knight.tab.here.kit.pinned == ()

    def test_a_pinned_power_is_paid_for(self):
        adept = example("adept")
        adept.tap("Perception", "Pin to tracker", "Close", "Use Truth-Reading", "Pin to tracker", "Close")
        assert [name.split()[1] for name in pinned(adept)] == ["Perception", "Truth-Reading"]
        adept.tap("Roll Truth-Reading", "Roll")
        assert adept.tab.here.play.power_marked > 0

    def test_undo_takes_back_a_pin_after_a_reload(self):
        knight = example("knight")
        knight.tap("Sword", "Pin to tracker", "Close")
        knight = User(knight.tab.reloaded())
        knight.tap("Undo")
        assert pinned(knight) == []
        knight.tap("Redo")
        assert len(pinned(knight)) == 1

    def test_two_tabs_that_pin_one_skill_pin_it_once(self):
        knight = example("knight")
        knight.tap("Sword")
        other = User(knight.tab.beside())
        stale = other.view.find("button", "Pin to tracker")
        knight.tap("Pin to tracker")
        other.press(stale)
        assert other.tab.here.kit.pinned == ("sword",)

    def test_a_pin_follows_a_gain(self):
        player = playing(deryni())
        player.tab.pin_roll(roll="sword", name="Sword", pinned=True)
        assert pinned(player) == ["Roll Sword Poor"]
        player.tab.play(move="raise_trait", trait="skill:sword", free=True)
        assert pinned(player) == ["Roll Sword Mediocre"]

    def test_what_cannot_be_rolled_waits_out_of_sight(self):
        player = playing(deryni(power="Good"))
        for roll in ("attribute:power", "scrying", "power:gone", "attribute:gone"):
            player.tab.pin_roll(roll=roll, name=roll, pinned=True)
        before = pinned(player)
        player.tab.write(player.tab.app.navigation.key, "build.blood", "human")
        assert (len(before), pinned(player)) == (2, [])
        player.tab.write(player.tab.app.navigation.key, "build.blood", "full")
        assert pinned(player) == before

    def test_the_gms_table_offers_no_pin(self):
        gm = example("knight")
        key = gm.tab.app.navigation.key
        gm.tab.create_campaign(game="deryni", name="Marches")
        gm.tab.seat(character=key)
        gm.tab.show(dialog="roll", args={"trait": "skill:sword", "who": [gm.tab.app.item(key).id]})
        assert "Roll Sword" in gm.view.text
        assert "Pin" not in gm.view.text


class TestVers:
    def test_a_pinned_skill_comes_first_and_outlives_a_change_of_name(self):
        player = playing(vers(skills=SKILLS))
        player.tap("Roll Lore", "Pin to tracker", "Close")
        assert (pinned(player), first_skill(player)) == (["Roll Lore rank 1"], "Roll Lore 1")
        renamed = [SKILLS[0], SKILLS[1] | {"name": "Old Lore"}]
        player.tab.save("Renamed", [with_skills(player.tab.here, renamed)])
        assert pinned(player) == ["Roll Old Lore rank 1"]
        player.tab.save("Removed", [with_skills(player.tab.here, SKILLS[:1])])
        assert pinned(player) == []

    def test_an_attribute_can_be_pinned_but_not_a_roll_of_nothing(self):
        player = playing(vers())
        player.tap("Roll Stamina", "Pin to tracker", "Close")
        assert pinned(player) == ["Roll Stamina rank 3"]
        player.tap("Roll…")
        assert "Pin" not in player.view.text


def with_skills(character, skills):
    return replace(character, build=vers(skills=skills).build)


class TestGiftsAndFaults:
    def test_each_says_what_it_does_and_whose_it_is(self):
        player = playing(deryni(gifts=[{"name": "Luck of the Fens", "levels": 2}], faults=[{"name": "Lame"}]))
        player.tab.play(move="raise_trait", trait="gift:patron", free=True)
        assert [each.text for each in player.view.find("details", "Gifts and Faults").all("details")] == [
            "Luck of the Fens Gift, 2 levels The GM says what it does.",
            "Patron Gift A great lord or prelate looks after your interests. made up for this app",
            "Lame Fault A bad leg slows you. from the rulebook",
        ]

    def test_they_lie_outside_what_a_tap_draws(self):
        drawing = draw(example("knight").tab.app)
        assert "Fine Warhorse" in drawing.regions["of-gifts-and-faults"]
        assert "Fine Warhorse" not in drawing.frame

    def test_with_none_there_is_no_heading(self):
        assert "Gifts and Faults" not in playing(deryni()).view.text
