"""What is offered to someone who cannot take an action."""

from secondwind.games.vers.advice import advice_for
from secondwind.games.vers.build import Ability
from tests.playing import after, do
from tests.support import vers

JAB, LUNGE = Ability("Jab"), Ability("Lunge", size="complex")
BOLT = Ability("Bolt", pool="energy", size="complex")
WARD = Ability("Ward", pool="energy", size="complex", sustained=True)
# With these full, no Push is left to choose.
NO_PUSH = {"grazed": 3, "wounded": 2, "impaired": 1, "distracted": 3, "flustered": 2, "disoriented": 1}


def remedies(character, ability):
    return advice_for(character, ability).remedies


def test_each_push_that_would_cover_the_cost_is_a_way():
    found = advice_for(after(vers(), do.correct("fatigue", 1)), LUNGE)
    assert [(each.push, each.condition.name) for each in found.ways] == [(2, "wounded"), (3, "impaired")]
    assert "Push" in found.hint


def test_past_the_turn_limit_the_gms_leave_is_enough_and_no_push_is_advised():
    found = advice_for(after(vers(), do.act(LUNGE)), JAB)
    assert ([(each.push, each.allow) for each in found.ways], found.hint) == ([(0, True)], "")


def test_with_no_push_left_the_remedy_is_to_wait_even_if_the_turn_limit_is_spent_too():
    ann = after(vers(play={"conditions": NO_PUSH}), do.act(LUNGE), do.correct("fatigue", 0))
    assert remedies(ann, LUNGE) == ("end-turn", "correct")


def test_energy_that_is_cut_off_needs_its_source():
    ann = after(vers(5, 5, play={"conditions": NO_PUSH}), do.correct("energy", 0), do.source(available=False))
    assert remedies(ann, BOLT) == ("source", "correct")


def test_under_a_ceiling_that_is_too_low_neither_waiting_nor_the_source_would_help():
    # A pool of 12, less 8 for Focus and 3 reserved, has a ceiling of 1.
    ann = after(vers(play={"conditions": NO_PUSH}), do.act(WARD))
    assert remedies(after(ann, do.correct("energy", 0)), BOLT) == ("release", "correct")
    assert remedies(after(ann, do.source(available=False)), BOLT) == ("release", "correct")


def test_a_release_is_offered_only_if_the_pool_could_then_sustain_the_ability():
    light = Ability("Light", pool="energy", sustained=True)
    for size, offered in [(2, ()), (3, ("release",)), (4, ("release",))]:
        ann = vers(0, 0, options={"minimum_pool": size})
        ann = after(ann, do.act(light), do.act(Ability("Hum", pool="energy", sustained=True), allow=True))
        assert remedies(ann, WARD) == offered


def test_an_overdrawn_pool_is_answered_by_a_release_whatever_the_action_costs():
    ann = after(vers(0, 3), do.act(WARD), do.suffer("disoriented"))
    assert (ann.pool("energy").size, ann.pool("energy").ceiling) == (2, 0)
    assert remedies(ann, BOLT) == ("release",)


def test_what_is_reserved_does_not_bar_a_push_for_an_instant_action():
    ann = after(vers(0, 2), do.act(WARD, allow=True), do.end_turn())
    assert advice_for(ann, BOLT).ways


def test_someone_disabled_may_still_act_as_that_is_for_the_gm_to_rule_on():
    assert after(vers(), do.suffer("disabled"), do.act(JAB)).play.acted


def test_a_sustained_ability_that_is_typed_in_is_the_saved_one_of_that_name_which_is_idle():
    saved = [{"name": "Hum"}, *[{"name": "Hum", "sustained": True}] * 2]
    ann, hum = vers(abilities=saved), Ability("hum", sustained=True)
    held = after(ann, do.act(hum), do.act(hum)).sustained
    assert [each.id for each in held] == [each.id for each in ann.build.abilities[1:]]


def test_no_more_is_available_than_the_ceiling_even_if_nothing_was_spent():
    assert vers(play={"conditions": {"flustered": 1}}).pool("energy").available == 12 - 2
