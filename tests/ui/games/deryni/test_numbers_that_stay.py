"""A number changes only when someone changes it, and one that was meant for somebody goes to nobody else."""

from dataclasses import replace

import pytest

from secondwind.files.records import key_of
from secondwind.fudge.ladder import Level
from secondwind.mechanics.catalogue.amendments import remove_entry
from tests.games.deryni.fighters import fighter
from tests.support import deryni
from tests.ui.games.deryni.test_rules_at_the_table import ADEPT, ANN, QUICK, at_a_table


def magic_of(character):
    skills = {key: each.level for key, each in character.grown.skill_levels.items()}
    return character.power_pool, skills, [each.name for each in character.traits.gifts]


class TestADeletedBlood:
    @pytest.mark.parametrize(
        "deletion",
        [
            {"amendment": "remove_entry", "entry": "full"},
            {"amendment": "paste", "text": "Quarter (Poor)", "replacing": True},
        ],
        ids=["removed", "pasted over"],
    )
    def test_takes_nothing_from_a_player_an_npc_or_a_saved_foe(self, deletion):
        tab = at_a_table(deryni(blood="full")).tab
        key = key_of(tab.here)
        tab.add_npc(line="Witch, full blood")
        tab.save_foe(character=key_of(tab.named("Witch")))
        before = magic_of(tab.named("Bob"))
        assert (before[0], len(before[1]), before[2]) == (8, 4, ["Deryni Full Blood"])
        tab.amend(label="", list_id="bloods", **deletion)
        tab.adopt_rules(keys=[key_of(tab.named("Bob"))], rules=key)
        tab.add_npc(key=key, line="Witch")
        tab = tab.reloaded()
        for character in map(tab.named, ("Bob", "Witch", "Witch 2")):
            assert not character.rules.entry("bloods", "full")
            assert magic_of(character) == before

    def test_keeps_its_skills_in_a_link_and_when_they_leave_the_list(self):
        half = deryni(blood="half")
        rules = remove_entry(remove_entry(half.rules, "bloods", "half"), "groups", "deryni")
        after = half.with_rules(remove_entry(rules, "skills", "truth-reading"))
        assert magic_of(after) == magic_of(replace(after, rules=after.excerpt())) == magic_of(half)


def test_deleted_arms_keep_their_numbers_for_whoever_has_them():
    tab = at_a_table().tab
    tab.amend(amendment="paste", label="", list_id="armour", text="Mail (Superb, 3)")
    tab.add_npc(line="Thug, Club Good, mail\nFencer, Sword Good")

    def arms_of(character):
        equipment = character.equipment
        return equipment.weapon, equipment.skill_with(equipment.weapon), equipment.armour

    before = {name: arms_of(tab.named(name)) for name in ("Thug", "Fencer")}
    assert (before["Thug"][1], before["Thug"][2].stops, before["Fencer"][0].damage) == (Level.GOOD, 3, 1)
    tab.amend(amendment="paste", label="", list_id="weapons", text="Pike (Spear, +2)", replacing=True)
    tab.amend(amendment="remove_entry", label="", list_id="armour", entry="mail")
    for name, arms in before.items():
        npc = tab.reloaded().named(name)
        assert [each.name for each in npc.rules.weapons] == ["Pike"]
        assert arms_of(npc) == arms_of(replace(npc, rules=npc.excerpt())) == arms


def test_what_was_said_of_one_defender_is_not_said_of_the_next():
    knight = fighter("knight", skills={"Dodge": "Great"})
    gm = at_a_table(ANN, replace(knight, build=knight.build.copy_with(armour="mail")), QUICK)
    gm.tap("All fight", "Attack with Quick")
    gm.type("Knight", "knight")
    gm.type("To attack", 1)
    untouched = gm.view.text, dict(gm.view.find("form").entries())
    gm.type("Ann", "ann")
    for label, value in (("Armour", "plate"), ("To defence", 2), ("No defence", "none")):
        gm.type(label, value)
    assert "Plate stops" in gm.view.text
    gm.type("Knight", "knight")
    assert (gm.view.text, dict(gm.view.find("form").entries())) == untouched


def test_a_blow_with_a_power_names_its_cost():
    gm = at_a_table(
        ADEPT, QUICK.copy_with(build=QUICK.build.copy_with(attributes={"agility": Level.TERRIBLE}))
    )
    gm.tap("All fight", "Attack with Adept")
    assert "costs" not in gm.view.text
    gm.type("Skill", "compulsion")
    assert "Then Compulsion costs 3." in gm.view.text
