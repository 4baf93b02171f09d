"""How far each number and text may go, and what a file that leaves one out is taken to mean."""

from typing import get_type_hints

import pytest

from secondwind.files import codec
from secondwind.rules import record
from secondwind.rules.character import Seat
from secondwind.rules.deryni.building import build, purchase
from secondwind.rules.deryni.catalogue import amendments, entries
from secondwind.rules.deryni.play import moves, state
from secondwind.rules.fudge.ladder import Level
from secondwind.rules.moment import Moment
from secondwind.rules.vers import build as vers_build
from secondwind.rules.vers import moves as vers_moves
from secondwind.rules.vers import options as vers_options
from secondwind.rules.vers import play as vers_play
from tests.rules.telling import refusal


def kind_of(owner, name):
    return get_type_hints(owner, include_extras=True)[name]


NUMBERS = {
    "a count": (record.Count, 0, 999),
    "the clock": (record.Minutes, 0, 1_000_000_000_000),
    "a span: ten years": (record.Duration, 0, 5_256_000),
    "the Turn": (kind_of(Moment, "turn"), 1, 1_000_000_000),
    "a purchase": (purchase.Points, 1, 20),
    "a Gift's cost": (kind_of(entries.Trait, "levels"), 1, 99),
    "a Gift's levels": (kind_of(build.TraitPick, "levels"), 1, 99),
    "steps from Power": (kind_of(entries.Blood, "skills").__args__[1], -6, 6),
    "a queue": (state.Tally, 0, 1_000_000_000),
    "a modifier": (kind_of(state.Modifier, "value"), -99, 99),
    "a box": (moves.Box, 1, 999),
    "days to pass": (moves.Days, 1, 3650),
    "the day": (kind_of(moves.set_clock, "day"), 1, 1_000_000),
    "the hour": (kind_of(moves.set_clock, "hour"), 0, 23),
    "the minute": (kind_of(moves.set_clock, "minute"), 0, 59),
    "a VERS attribute": (vers_build.Attribute, -99, 99),
    "the smallest pool": (kind_of(vers_options.Options, "minimum_pool"), 0, 99),
    "the surcharge": (kind_of(vers_options.Options, "surcharge"), 0, 1),
    "a Push": (vers_moves.Push, 0, 3),
}


@pytest.mark.parametrize(("kind", "least", "most"), NUMBERS.values(), ids=NUMBERS)
def test_a_number_may_reach_its_limits_and_not_pass_them(kind, least, most):
    assert [codec.read(number, kind) for number in (least, most)] == [least, most]
    for number in (least - 1, most + 1):
        assert f"from {least:,} to {most:,}" in refusal(codec.read, number, kind)


@pytest.mark.parametrize(
    ("kind", "most"),
    [(record.Name, 200), (record.Text, 20_000), (kind_of(amendments.paste, "text"), 1_000_000)],
)
def test_a_text_may_reach_its_limit_and_not_pass_it(kind, most):
    assert len(codec.read("x" * most, kind)) == most
    assert f"{most:,} at most" in refusal(codec.read, "x" * (most + 1), kind)


PICK, TRAIT = purchase.Pick("Bow", Level.FAIR), build.TraitPick("Luck")
# the most that there may be: a value that holds so many
LISTS = {
    100: lambda n: build.Build(purchases=(purchase.Purchase(),) * n),
    200: lambda n: build.Build(gifts=(TRAIT,) * (n - 9), faults=(TRAIT,) * 9),
    1000: lambda n: build.Build(purchases=(purchase.Purchase(picks=(PICK,) * n),)),
    20_000: lambda n: entries.DeryniRules(groups=(entries.Group("All", skills=("bow",) * n),)),
}


@pytest.mark.parametrize("most", LISTS)
def test_a_list_may_reach_its_limit_and_not_pass_it(most):
    LISTS[most](most)
    reason = refusal(LISTS[most], most + 1)
    assert (f"{most:,}" in reason, f"{most + 1:,}" in reason) == (True, True)


# Storage and links leave defaults out, so a changed default would change saved characters.
@pytest.mark.parametrize(
    ("blank", "means"),
    [
        (Moment(), {"clock": 480, "turn": 1}),
        (Seat(), {"table": "", "away": False}),
        (purchase.Purchase(), {"method": "broad", "points": 1}),
        (build.TraitPick("Luck"), {"levels": 1}),
        (entries.Trait("Luck"), {"levels": 1, "variable": False, "needs_blood": False}),
        (state.Activity(), {"cost": 0, "every": 0, "spare": 0}),
        (state.LongTermNote(), {"at": 0, "warning": False, "dismissed": False}),
        (state.DeryniPlay(), {"spare_rest": 0, "dropped_out": 0, "noted": False, "fudge_points": 0}),
        (vers_build.Build(), {"stamina": 0, "resolve": 0}),
        (vers_play.Sustained("Ward"), {"pool": "energy", "cost": 0}),
        (vers_play.PoolState(), {"spent": 0, "pushed": 0, "used_this_turn": 0}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_what_a_field_that_is_left_out_means(blank, means):
    assert {name: getattr(blank, name) for name in means} == means
