"""Split slots, suggested characters and growth. The budgets are in tests/cases/fudge-build.json."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondwind.files import codec, documents, links, starter
from secondwind.fudge.building.purchase import Pick
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games.plain_fudge.building.build import Purchase
from secondwind.games.plain_fudge.building.suggestion import Concept, suggest
from secondwind.games.plain_fudge.rules import PlainRules
from tests.playing import after, do, refusal
from tests.support import plain

rows = st.sampled_from(sorted(Purchase.CHART))
pick_lists = st.lists(st.sampled_from(SEVEN_LEVELS[1:]), max_size=11)


def filled(row, levels):
    return Purchase(*row, picks=tuple(Pick(str(number), level) for number, level in enumerate(levels)))


def overfilled(row, levels):
    return any(free < 0 for free in filled(row, levels).free_slots.values())


@cache
def can_be_cut(slots, wanted):
    """By trying every split. Both are sorted from the best."""
    if not wanted or not slots or slots[0] < wanted[0]:
        return not wanted
    best, *rest = slots
    halves = tuple(sorted((*rest, best - 1, best - 1), reverse=True))
    return can_be_cut(tuple(rest), wanted[1:]) if best == wanted[0] else can_be_cut(halves, wanted)


@given(rows, pick_lists)
def test_picks_fit_exactly_when_splitting_can_make_their_slots(row, levels):
    slots = tuple(sorted(Counter(Purchase.CHART[row]).elements(), reverse=True))
    assert overfilled(row, levels) != can_be_cut(slots, tuple(sorted(levels, reverse=True)))


@given(rows, st.randoms())
def test_any_free_slot_can_be_filled_or_split_and_no_worth_is_made_or_lost(row, rng):
    def worth(counts):
        return sum(2 ** (level + 3) * count for level, count in counts.items())

    levels = []
    while free := [level for level, count in filled(row, levels).free_slots.items() if count]:
        level = rng.choice(free)
        before = filled(row, levels).free_slots
        splits = filled(row, levels).may_split(level) and rng.random() < 0.7
        levels.append(Level(level - splits))
        after = filled(row, levels).free_slots
        assert after.get(level, 0) == before[level] - 1
        assert not splits or after[level - 1] == 1
        assert not overfilled(row, levels)
        assert worth(Counter(levels)) + worth(filled(row, levels).free_slots) == worth(Purchase.CHART[row])


@pytest.mark.parametrize("method", ["subjective", "objective", "five-point"])
@pytest.mark.parametrize("preset", PlainRules.PRESETS)
def test_every_suggested_character_is_legal_and_travels_whole_in_a_link(preset, method):
    for written in starter.content(f"{preset}-concepts"):
        made = suggest(plain(preset=preset, options={"method": method}), codec.read(written, Concept))
        assert (made.bent_rules(), len(made.skills.learned) >= 4) == ([], True)
        (sent,) = links.read(links.payload_in(links.link(made, "https://example.org/").url)).items
        assert sent.sheet_facts() == made.sheet_facts()
        assert documents.read(documents.write(made)).items[0].rules == made.rules


def test_a_change_of_method_keeps_every_skill():
    made = suggest(
        plain(options={"method": "five-point"}), codec.read(starter.content("fudge-concepts")[0], Concept)
    )
    for method in ("objective", "subjective"):
        options = replace(made.rules.options, method=method)
        changed = replace(made, rules=replace(made.rules, options=options))
        assert changed.skills.skill_levels == made.skills.skill_levels


def test_what_no_list_has_bends_no_rule():
    own = {"gifts": [{"name": "Owns a Mill"}], "faults": [{"name": "Snores"}]}
    aldo = plain(options={"method": "objective"}, skills={"Eel Catching": "Great"}, **own)
    assert (aldo.bent_rules(), aldo.budgets()[0].left) == ([], 30 + 3 * 3 + 2 * 6 - 4)


@pytest.mark.parametrize(
    ("trait", "price"),
    [("skill:sword", 16), ("attribute:brawn", 48), ("power:glamour", 12), ("gift:never-lost", 6)],
)
def test_growth_has_no_doubling_and_reaches_legendary(trait, price):
    aldo = plain(skills={"Sword": "Superb"}, attributes={"brawn": "Superb"})
    assert after(aldo, do.award(50), do.raise_trait(trait)).growth.points == 50 - price


def test_nothing_is_above_legendary():
    aldo = after(plain(skills={"Sword": "Superb"}), do.award(99), do.raise_trait("skill:sword"))
    assert "Legendary" in refusal(after, aldo, do.raise_trait("skill:sword"))
