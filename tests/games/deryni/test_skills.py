"""Where a skill stands, and when a group's default is earned. Riding is in both Combat and Outdoor."""

import pytest

from secondwind.fudge.building.edits import buy, pick_skill
from secondwind.fudge.ladder import Level
from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry
from tests.games.deryni.building import RULES, bent, bought, focused, general, levels, under
from tests.support import deryni


def test_a_skill_is_its_pick_or_else_its_groups_default_or_else_poor():
    bob = deryni(purchases=[bought("combat", fair="Sword")])
    assert levels(bob, "Sword", "Bow", "Harp", "Yodelling") == ["Fair", "Mediocre", "Poor", "Poor"]


def test_picks_do_not_stack():
    bob = deryni(purchases=[bought("outdoor", fair="Riding"), bought("combat", 2, good="Riding")])
    assert (levels(bob, "Riding"), bob.skills.skill_levels["riding"].source) == (["Good"], "Combat")


def test_no_pick_is_worse_than_being_untrained():
    assert levels(deryni(purchases=[general(terrible="Harp")]), "Harp") == ["Poor"]


def test_a_default_better_than_the_pick_wins_and_the_skill_is_still_a_learned_one():
    bob = under(paste(RULES, "groups", "Combat (Fair)"), deryni(purchases=[bought("combat", mediocre="Bow")]))
    assert [(each.skill.name, each.level, each.source) for each in bob.skills.learned] == [
        ("Bow", Level.FAIR, "Combat default")
    ]


@pytest.mark.parametrize("default", ["Poor", "Terrible"])
def test_a_default_of_poor_or_worse_adds_nothing(default):
    bob = under(paste(RULES, "groups", f"Craft ({default})"), deryni(purchases=[bought("craft")]))
    assert (bob.skills.skill_levels, levels(bob, "Cooking")) == ({}, ["Poor"])


def test_learned_skills_are_listed_best_first_and_then_by_name():
    bob = deryni(purchases=[bought("combat", 3, mediocre="Axe", fair="Sword, Bow", good="Spear")])
    assert [each.skill.name for each in bob.skills.learned] == ["Spear", "Bow", "Sword", "Axe"]


def test_a_human_has_no_level_in_a_deryni_skill_unless_it_is_picked_not_even_by_default():
    bob = deryni(purchases=[bought("deryni", mediocre="Rapport")])
    bob = under(paste(RULES, "groups", "Deryni (Fair)"), bob)
    assert levels(bob, "Scrying", "Rapport", "Meditation") == [None, "Fair", "Fair"]


@pytest.mark.parametrize(
    ("blood", "power", "expected"),
    [
        ("full", "Fair", ["Fair", "Mediocre", "Poor"]),
        ("full", "Great", ["Great", "Good", "Poor"]),
        ("full", "Terrible", ["Poor", "Poor", "Poor"]),
        ("trace", "Superb", ["Superb", "Poor", "Poor"]),
    ],
)
def test_the_bloods_free_skills_follow_power_between_poor_and_superb(blood, power, expected):
    assert levels(deryni(power=power, blood=blood), "Mind Shields", "Handfire", "Scrying") == expected


def test_a_free_skill_is_learned_may_stand_above_power_and_is_not_lowered_by_a_pick():
    bob = deryni(blood="trace")
    assert [(each.level, each.source) for each in bob.skills.learned] == [(Level.MEDIOCRE, "Trace blood")]
    assert bent(bob) == {}
    assert levels(
        deryni(blood="full", purchases=[bought("deryni", mediocre="Mind Shields")]), "Mind Shields"
    ) == ["Fair"]


@pytest.mark.parametrize(
    ("purchases", "as_written", "lenient"),
    [
        ([bought("combat", fair="Riding")], "", ""),
        ([bought("combat", 2, "repeated")], "", ""),
        ([bought("combat"), bought("combat", fair="Bow")], "", ""),
        ([bought("combat"), focused("outdoor", good="Hunting"), general(fair="Harp")], "", ""),
        (
            [focused("combat")],
            "points for fewer but better skills earn no default",
            "points for fewer but better skills earn no default",
        ),
        ([bought("combat"), focused("combat")], "the group also has points for fewer but better skills", ""),
        ([bought("combat"), general(fair="Bow")], "it lists Bow, which was picked through General", ""),
        (
            [bought("combat"), bought("outdoor", fair="Riding")],
            "it lists Riding, which was picked through Outdoor",
            "",
        ),
    ],
)
def test_a_missing_default_says_why(purchases, as_written, lenient):
    for option, reason in (("as-written", as_written), ("lenient", lenient)):
        bob = deryni(purchases=purchases, options={"defaults": option})
        assert bob.skills.defaults["combat"].lost == reason
        assert levels(bob, "Axe") == ["Poor" if reason else "Mediocre"]


def test_a_group_offers_its_own_skills_and_general_offers_each_listed_skill_once():
    bob = deryni(purchases=[bought("combat"), general()])
    own, every = ([skill.id for skill in bob.skills.on_offer(each)] for each in bob.build.purchases)
    assert own == list(RULES.groups[0].skills)
    assert sorted(every) == sorted(skill.id for skill in RULES.skills)


class TestWhenTheCatalogueChanges:
    BOB = pick_skill(buy(deryni(), "broad", 1, "combat"), 0, Level.FAIR, "Sword")

    def test_a_pick_follows_its_skill_to_a_new_name(self):
        bob = under(save_entry(RULES, "skills", {"name": "Fencing"}, "sword"), self.BOB)
        assert ([each.skill.name for each in bob.skills.learned], bent(bob)) == (["Fencing"], {})

    def test_a_pick_whose_skill_is_deleted_stays_as_the_players_own(self):
        bob = under(remove_entry(RULES, "skills", "sword"), self.BOB)
        assert (levels(bob, "Sword"), list(bent(bob))) == (["Fair"], ["skill-unlisted:sword"])

    def test_a_purchase_whose_group_is_deleted_stays_and_still_costs(self):
        bob = under(remove_entry(RULES, "groups", "combat"), self.BOB)
        assert (levels(bob, "Sword", "Bow"), bob.traits.points.terms[1]) == (
            ["Fair", "Poor"],
            ("Combat, many skills", -1),
        )

    def test_a_purchase_follows_its_group_to_a_new_name(self):
        bob = under(save_entry(RULES, "groups", {"name": "Arms"}, "combat"), self.BOB)
        assert (bob.skills.skill_levels["bow"].source, bent(bob)) == ("Arms default", {})

    def test_a_deleted_group_that_was_bought_focused_still_earns_no_default(self):
        bob = under(remove_entry(RULES, "groups", "combat"), deryni(purchases=[focused("combat")]))
        assert bob.skills.defaults["combat"].lost == "points for fewer but better skills earn no default"
