"""What the two games share: the table, the log, options, and how a game offers its moves."""

from dataclasses import replace

import pytest

from secondwind.core.campaign import Campaign
from secondwind.core.moment import Moment
from secondwind.core.remark import Remark
from secondwind.core.table import Table
from secondwind.files import starter
from secondwind.games import GAMES
from tests.playing import after, all_after, do, lines, log, refusal, table_after
from tests.support import deryni, vers


def test_a_lone_character_is_a_table_of_one_at_their_own_time():
    bob = after(deryni(), do.wait(60))
    table = Table.of_one(bob)
    assert (table.actors, table.moment) == ([bob], Moment(clock=9 * 60, turn=1))


def test_a_move_is_made_by_the_selected_alone():
    party = all_after([deryni(id=id) for id in ("al", "bob", "cy")], do.spend(1, who="al cy"))
    assert [each.play.stamina_marked for each in party] == [1, 0, 1]


def test_a_move_passes_over_those_who_cannot_make_it():
    sleeper = after(deryni(id="al"), do.spend(4), do.pass_out())
    al, bob = all_after([sleeper, deryni()], do.spend(1))
    assert (al, bob.play.stamina_marked) == (sleeper, 1)


def test_a_move_that_nobody_can_make_is_refused_with_each_ones_reason():
    reasons = refusal(all_after, [deryni(id="al"), deryni()], do.wake())
    assert reasons == "Al is awake already. Bob is awake already."


def test_a_reason_that_names_nobody_is_given_a_name():
    table = table_after([after(deryni(id="al"), do.spend(3)), deryni()], do.delete_note(0))
    assert table.reasons_left_out() == {"bob": "Bob: That long-term note is no longer there."}


def test_a_move_needs_someone_to_make_it():
    assert refusal(after, deryni(), do.spend(1, who="")) == "Select someone first."


def test_each_game_dates_its_log_in_its_own_way():
    assert lines(after(deryni(), do.spend(1))) == [("Day 1, 08:00", "Effort: 1 Stamina")]
    assert lines(after(vers(), do.suffer("grazed"))) == [("Turn 1", "Now Grazed")]


def test_a_log_keeps_its_last_forty_lines():
    bob = after(deryni(), *map(do.wait, range(2, 47)))
    assert log(bob) == [f"Waiting {number} minutes, which is not rest" for number in range(7, 47)]


def test_a_log_line_is_cut_at_300_characters():
    bob = after(deryni(), do.spend(3), do.rule_on_warning(0, "x" * 999))
    assert (len(log(bob)[-1]), len(bob.play.long_term[0].effect)) == (300, 999)


def test_an_event_that_is_not_about_the_tracks_says_so():
    events = after(deryni(), do.spend(3), do.rule_on_warning(0)).play.log
    assert [event.about for event in events] == ["", "long-term", "long-term"]


def test_fit_means_the_same_in_both_games():
    assert [after(deryni(), do.spend(cost)).fit for cost in (1, 2)] == [True, False]
    assert [ann.fit for ann in (vers(), after(vers(), do.suffer("grazed")))] == [True, False]


def test_whatever_has_no_name_still_has_a_title():
    assert [replace(deryni(), name=name).title for name in (" Bob ", " ")] == ["Bob", "Unnamed"]
    campaigns = [Campaign(rules=replace(starter.rules("vers"), name=name)) for name in (" Grit ", " ")]
    assert [(each.title, each.game) for each in campaigns] == [("Grit", "vers"), ("Unnamed campaign", "vers")]


def test_a_game_with_no_building_rules_bends_none_and_shares_its_whole_rule_set():
    ann = vers()
    assert (ann.bent_rules(), ann.reason_for(Remark("any", "", "")), ann.excerpt()) == ([], "", ann.rules)


@pytest.mark.parametrize(
    ("game", "choices"),
    [
        (
            "deryni",
            {
                "defaults": ["as-written", "lenient"],
                "stay_awake": ["unpenalised", "penalised"],
                "rest": ["stamina-first", "each-pool"],
                "significant": ["over-half", "half", "three-quarters"],
                "death_tests": ["as-written", "heroic"],
            },
        ),
        (
            "vers",
            {
                "power_level": [None, *range(11)],
                "pools": ["both", "fatigue", "energy"],
                "minimum_pool": [0],
                "turn_limit": ["attribute", "flat"],
                "surcharge": [1, 0],
                "energy_limit": ["resolve", "stamina"],
                "release": ["gradual", "refund"],
                "rounding": ["down", "up"],
            },
        ),
    ],
)
def test_every_option_is_offered_and_starts_at_its_first_choice(game, choices):
    options = starter.rules(game).explained_options()
    usual = {name: 3 if name == "power_level" else each[0] for name, each in choices.items()}
    assert {name: value for name, _, value in options} == usual
    assert {name: [each.value for each in option.choices] or [0] for name, option, _ in options} == choices


def test_options_are_compared_in_words():
    facts = vers(options={"rounding": "up", "minimum_pool": 4, "surcharge": 0}).rules.facts()
    assert [
        facts[title] for title in ("Half an attribute", "Smallest pool", "Surcharge", "Pools in use")
    ] == [
        "Round up",
        "4",
        "Nothing",
        "Both",
    ]


def test_a_rule_set_in_words_is_its_name_and_its_facts():
    rules = starter.rules("vers")
    assert rules.in_words() == {"Name": "Starter rules", **rules.facts()}


def test_a_game_offers_its_own_public_functions_and_nothing_that_they_import():
    assert set(GAMES["deryni"].amendments) == {"save_entry", "remove_entry", "paste"}
    assert set(GAMES["deryni"].edits) == {
        *("buy", "pick_skill", "take_trait", "set_attribute", "quick_npc", "suggest", "arm")
    }
