"""No run of awards, gains, birthdays and take-backs reaches the build, its budgets or its approval."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from secondwind.core.entry_refs import refs_of
from secondwind.core.refusal import Refusal
from secondwind.core.review import REVIEW_SUBJECTS
from tests.games.deryni.building import focused, held
from tests.games.deryni.growing import taken_back
from tests.playing import after, do
from tests.support import deryni, example

STEPS = 120
BUILDS = {
    **{name: example(name) for name in ("knight", "adept", "page", "spy")},
    "bent": deryni(
        "Superb",
        "Terrible",
        age=38,
        gifts=held("Blocker", Wealth=3),
        purchases=[focused("combat", superb="Sword, Scrying, Eeling")],
    ),
}


def approved(character):
    review = character.review
    for paper in REVIEW_SUBJECTS:
        review = review.with_verdict(
            paper, review.of(paper).ruled("approved", "", character.facts_for_review(paper))
        )
    return replace(character, review=review)


def judged(character):
    """From a fresh copy, so that nothing worked out earlier is handed on."""
    fresh = replace(character)
    return fresh.build, fresh.traits.budgets, fresh.bent_rules(), fresh.reminders(), fresh.approvals()


def any_step(rng, character, traits):
    trait, gains = rng.choice(traits), refs_of(character.growth.gains)
    steps = {
        "award": do.award(rng.randint(-3, 25)),
        "raise": do.raise_trait(trait),
        "grant": do.raise_trait(trait, free=True),
        "birthday": do.birthday(),
        "year": do.pass_year(),
        "lower": do.lower_trait(trait),
        "take back": do.take_back_gain(rng.choice(gains or ["0"])),
        "take back a birthday": do.take_back_birthday(),
    }
    return rng.choices(list(steps.items()), (2, 4, 2, 4, 1, 4, 2, 1))[0]


@pytest.mark.parametrize("name", BUILDS)
def test_no_growth_changes_a_budget_a_bent_rule_or_an_approval(name):
    made = Counter()
    for seed in range(3):
        rng, built = Random(f"{name}{seed}"), approved(BUILDS[name])
        character, verdict, every = built, judged(built), list(built.traits_to_gain())
        assert all(each.stands for each in built.approvals())
        # Few enough traits for steps to pile up on each.
        traits = [each for each in every if each.startswith("attribute:")] + ["gift:wealth", "gift:healer"]
        traits += [f"skill:{each.skill.id}" for each in built.skills.learned[:4]] + rng.sample(every, 4)
        for _ in range(STEPS):
            kind, step = any_step(rng, character, traits)
            try:
                character = after(character, step)
            except Refusal:
                continue
            made[kind] += 1
            assert judged(character) == verdict
            assert character.growth.points >= 0
        earned = character.growth.awarded + len(character.growth.birthdays)
        while character.growth.gains:
            try:
                character = taken_back(character, rng.randrange(len(character.growth.gains)))
            except Refusal:
                # A level lost to age waits for the later steps, and the last one never does.
                character = taken_back(character)
            assert judged(character) == verdict
        assert (character.growth.points, character.sheet_facts()) == (earned, built.sheet_facts())
    # The page is too young for age to ask anything of him.
    assert len(made) == 8 - (name == "page"), made


def test_the_bent_build_has_rules_and_budgets_that_growth_might_have_mended():
    assert len(BUILDS["bent"].bent_rules()) >= 4
    assert any(each.left < 0 for each in BUILDS["bent"].traits.budgets)
