"""Whole evenings of play, made up by Hypothesis."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondwind.core.refusal import Refusal
from secondwind.files import documents
from secondwind.fudge.content import Score
from secondwind.fudge.fatigue.forecast import forecast, minutes_to_fit
from tests.games.deryni.pencil import BOXES, POINTS, SIGNIFICANT, CrossedOut, Pencil, sheet_of
from tests.playing import after, all_after, do, refusal, table_after
from tests.support import deryni

KINDS = ["physical", "magic"]
MINUTES = [0, 1, 29, 30, 59, 60, 61, 150, 420]
# Listed in full, as Hypothesis draws from a list much faster than it builds a step.
ARGUMENTS = {
    "spend": [{"cost": cost, "kind": kind} for cost in (0, 1, 2, 3, 9) for kind in KINDS],
    "timed": [
        {"cost": cost, "every": every, "minutes": minutes, "kind": kind}
        for cost, every in ((1, 60), (1, 90), (2, 60), (0, 60))
        for minutes in MINUTES
        for kind in KINDS
    ],
    "rest": [{"minutes": minutes} for minutes in MINUTES],
    "wait": [{"minutes": minutes} for minutes in MINUTES],
    "sleep_for": [{"minutes": minutes} for minutes in (1, 60, 240, 420, 479)],
    "correct": [{"pool": pool, "points": points} for pool in ("stamina", "power") for points in (0, 1, 2, 9)],
    "delete_note": [{"note": 0}, {"note": 1}],
    "recover": [{"pool": pool, "points": points} for pool in ("stamina", "power") for points in (1, 5)],
    "stay_awake": [
        {"roll": roll, "tiring": tiring, "cost": 2, "kind": "magic"}
        for roll in range(-4, 5)
        for tiring in (False, True)
    ],
    "end_combat": [{"cost": cost, "minutes": minutes} for cost in (0, 1) for minutes in (0, 70)],
    **{name: [{}] for name in ("sleep", "pass_out", "wake", "start_combat", "charge_queued")},
}
WEIGHTS = {"spend": 4, "timed": 4, "rest": 3, "end_combat": 3, "wait": 2, "stay_awake": 2, "pass_out": 2}
WEIGHTS |= {"sleep_for": 3, "correct": 3}


@st.composite
def evenings(draw, length):
    rng = draw(st.randoms(use_true_random=True))
    names = rng.choices(list(ARGUMENTS), [WEIGHTS.get(name, 1) for name in ARGUMENTS], k=length)
    return [(name, rng.choice(ARGUMENTS[name])) for name in names]


options = st.fixed_dictionaries(
    {"rest": st.sampled_from(["stamina-first", "each-pool"]), "significant": st.sampled_from([*SIGNIFICANT])}
)
fresh = st.builds(deryni, st.sampled_from([*BOXES]), st.sampled_from([*POINTS]), options=options)


def move(name, arguments, **more):
    return getattr(do, name)(**arguments, **more)


@st.composite
def weathered(draw):
    """Someone part of the way through an evening, and not in a fight."""
    character = draw(fresh)
    for name, arguments in [*draw(evenings(6)), ("end_combat", {})]:
        with suppress(Refusal):
            character = after(character, move(name, arguments))
    return character


def apart_from_the_log(character):
    return replace(character.play, log=())


@settings(max_examples=200)
@given(fresh, evenings(40))
@pytest.mark.slow
def test_any_evening_goes_as_it_would_on_paper(character, evening):
    options = character.rules.options
    paper = Pencil(character.stamina_boxes, character.power_pool, 0, 0, options.rest, options.significant)
    for name, arguments in evening:
        try:
            getattr(paper, name)(**arguments)
        except CrossedOut:
            refusal(after, character, move(name, arguments))
        else:
            character = after(character, move(name, arguments))
        assert sheet_of(character) == paper.sheet(), (name, arguments)


@given(weathered(), st.sampled_from(["rest", "wait", "sleep_for"]), st.integers(0, 600), st.integers(0, 600))
def test_time_in_two_parts_is_the_same_as_in_one(character, name, first, second):
    step = getattr(do, name)
    in_parts, whole = after(character, step(first), step(second)), after(character, step(first + second))
    assert apart_from_the_log(in_parts) == apart_from_the_log(whole)


@given(weathered())
def test_the_rest_until_fit_is_enough_and_a_minute_less_is_not(character):
    needed = minutes_to_fit(character)
    assert after(character, do.rest(needed)).status == "Fit"
    assert not needed or after(character, do.rest(needed - 1)).status != "Fit"


@given(weathered(), st.sampled_from(ARGUMENTS["timed"]))
def test_a_forecast_is_what_then_happens(character, march):
    score = Score("Activity", cost=march["cost"], kind=march["kind"], every=march["every"])
    foreseen = forecast(character, score, march["minutes"])
    if foreseen.excuse:
        assert refusal(after, character, do.timed(**march)) == foreseen.excuse
        return
    assert sheet_of(foreseen.after) == sheet_of(after(character, do.timed(**march)))
    for clock, condition in foreseen.changes:
        so_far = clock - character.play.moment.clock
        just_before, then = (after(character, do.timed(**march | {"minutes": so_far - n})) for n in (1, 0))
        assert just_before.condition is not then.condition is condition


@given(st.lists(fresh, min_size=3, max_size=3), evenings(25), st.randoms(use_true_random=True))
def test_a_party_keeps_one_clock_that_never_runs_back(party, evening, rng):
    party = [replace(each, id=id) for each, id in zip(party, "abc", strict=True)]
    for name, arguments in evening:
        with suppress(Refusal):
            table = table_after(party, move(name, arguments, who=rng.choice(["a", "b c", "a b c"])))
            assert table.moment.clock >= party[0].play.moment.clock
            party = table.characters
    for each in party:
        assert 0 <= each.play.stamina_marked <= each.stamina_boxes
        assert 0 <= each.play.power_marked <= each.power_pool


@given(weathered(), st.integers(0, 600))
def test_resting_in_company_is_the_same_as_resting_alone(character, minutes):
    friend = deryni(id="friend").moved_to(character.play.moment)
    assert all_after([character, friend], do.rest(minutes))[0] == after(character, do.rest(minutes))


@settings(max_examples=15)
@given(weathered())
def test_any_state_of_play_survives_a_file(character):
    assert documents.read(documents.write(character)).items == (character,)
