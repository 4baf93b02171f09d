import json
from dataclasses import replace
from pathlib import Path

import pytest

from secondwind.files import documents
from secondwind.files.stat_block import stat_block
from secondwind.games.vers.build import Ability
from secondwind.games.vers.content import Prices
from secondwind.mechanics.catalogue.amendments import paste, save_entry
from tests.playing import after, do, log, refusal
from tests.support import vers


def built(level=3, **build):
    return vers(options={"power_level": level}, **build)


def test_a_bent_rule_gives_its_arithmetic_and_wants_a_reason():
    parry = {"name": "Parry", "rank": 3, "attribute": "agility"}
    ann = built(agility=4, skills=[parry], abilities=[{"name": "Bolt", "rank": 4, "points": 8}])
    assert [each.text for each in ann.bent_rules()] == [
        "General points: 8 spent with 7 to spend, 1 too many.",
        "Parry 3 and Agility 4: 7, where the limit is 6.",
        "Bolt has rank 4, where the limit is 3.",
    ]
    explained = ann.with_build(reasons={"pair-limit:parry": "A duellist."})
    assert explained.reminders()[-1].text == "No reason is given for 2 bent rules."
    assert replace(ann, npc=True).bent_rules() == built(None, agility=40).bent_rules() == []


def test_the_stat_block_has_all_that_is_derived():
    ann = built(
        agility=2, size=1, skills=[{"name": "Athletics", "rank": 2}], weapons=["bow"], talent="Running"
    )
    for line in (
        "Derived: Dodge 2, Discipline 3, Movement 10",
        "Momentum 6 of 6, Weapons Bow",
        "Talent: Running",
    ):
        assert line in stat_block(ann)


def test_characters_of_earlier_releases_have_no_power_level_and_bend_nothing():
    files = (Path(__file__).parents[2] / "files/fixtures").glob("v[12]/**/*.json")
    texts = [text for each in files if b'"second-wind-character"' in (text := each.read_bytes())[:60]]
    texts = [each for each in texts if json.loads(each)["game"] == "vers"]
    by_hand = {"format": "second-wind-character", "version": 2, "game": "vers", "build": {"stamina": 30}}
    assert len(texts) > 1
    for text in (*texts, json.dumps(by_hand).encode()):
        (character,) = documents.read(text).items
        assert (character.power_level, character.bent_rules(), character.momentum) == (None, [], 0)


@pytest.mark.parametrize(
    ("kind", "prices"), [("skill", [1, 1, 1, 2, 3, 4, 10, 12]), ("attribute", [3, 3, 3, 6, 9, 12, 30, 36])]
)
def test_the_price_of_each_rank(kind, prices):
    assert [Prices().of(kind, rank) for rank in range(-1, 7)] == prices


def test_general_points_that_are_left_are_the_first_character_points():
    ann = built(advantages=[{"name": "Lucky", "points": 3}])
    assert (
        refusal(after, ann, do.raise_trait("attribute:stamina"))
        == "Stamina costs 12 Character Points, and Ann has 4."
    )
    ann = after(ann, do.raise_trait("attribute:logic"))
    assert (ann.grown.logic, ann.build.logic, ann.points_to_spend) == (1, 0, 1)
    greedy = ann.with_build(advantages=(replace(ann.build.advantages[0], points=7),))
    assert [each.text for each in greedy.growth_reminders()] == [
        "3 Character Points more spent than awarded."
    ]


def test_gains_count_in_play_and_change_no_budget_or_approval():
    ann = built(0)
    steps = do.raise_trait("attribute:stamina"), *[do.raise_trait("skill:Athletics")] * 2
    grown = after(ann, do.award(20, reason="The bridge"), *steps)
    assert (grown.pool("fatigue").available, grown.grown.movement, grown.points_to_spend) == (14, 7, 5)
    assert (grown.facts_for_review("sheet"), grown.bent_rules()) == (
        ann.facts_for_review("sheet"),
        ann.bent_rules(),
    )
    back = after(grown, do.take_back_gain("1"))
    assert log(back)[-1] == "Taken back: Athletics from rank 1 to 2, with 2 Character Points refunded"


def test_an_advantage_or_an_ability_costs_what_is_typed():
    bolt = Ability("Bolt", "energy", track="injury")
    ann = after(
        built(), do.gain_advantage("Lucky", 2), do.gain_ability(bolt, 3), do.gain_ability(Ability("bolt"), 1)
    )
    assert [(each.rank, each.track) for each in ann.grown.abilities] == [(2, "injury")]
    assert ann.points_to_spend == 1
    assert "already" in refusal(after, ann, do.gain_advantage("lucky", 0))
    assert "costs 2" in refusal(after, ann, do.gain_advantage("Tall", 2))
    assert after(ann, do.take_back_gain("1"), do.take_back_gain("1")).grown.abilities == ()


def test_a_listed_skill_follows_its_entry():
    ann = after(built(), do.raise_trait("skill:pilot"))
    rules = save_entry(ann.rules, "skills", {"name": "Sailing", "attribute": "Logic"}, "pilot")
    assert [(each.title, each.rating) for each in ann.with_rules(rules).grown.skills] == [
        ("Sailing", "1 (Logic)")
    ]


def test_each_lists_example_can_be_pasted():
    rules = built().rules
    for id, each in rules.LISTS.items():
        rules = paste(rules, id, each.example)
    assert (rules.skills[-1].attribute, rules.weapons[-1].damage, rules.armour[-1].stops) == ("agility", 4, 2)
