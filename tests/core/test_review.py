from dataclasses import replace

import pytest

from secondwind.core.differences import Difference, differences
from secondwind.core.facts import Fact, by_key
from secondwind.core.review import REVIEW_SUBJECTS, Review, Verdict, without_hash
from secondwind.fudge.building.edits import set_attribute, take_trait
from secondwind.fudge.ladder import Level
from tests.playing import after, do
from tests.support import deryni


def approved(character):
    verdicts = {
        paper: Verdict().ruled("approved", "", character.facts_for_review(paper)) for paper in REVIEW_SUBJECTS
    }
    return replace(character, review=Review(**verdicts))


def retold(character, story):
    return replace(character, build=replace(character.build, story=story))


def test_the_background_and_the_sheet_are_judged_apart():
    for paper, other in (REVIEW_SUBJECTS, reversed(REVIEW_SUBJECTS)):
        review = Review().with_verdict(paper, Verdict().submitted())
        assert (review.of(paper).status, review.of(other).status) == ("submitted", "draft")
        assert getattr(review, paper).status == "submitted"


def test_a_revision_is_submitted_with_the_gms_words_and_what_she_saw():
    asked = Verdict().ruled("changes-requested", "Too young", {"Age": "9"})
    assert asked.submitted() == Verdict("submitted", "Too young", {"Age": "9"})


def test_nothing_has_changed_before_there_is_a_verdict():
    assert deryni().changes_since_verdict("sheet") == []


def test_a_build_changed_after_approval_stays_approved_and_says_what_changed():
    bob = take_trait(set_attribute(approved(deryni()), "stamina", Level.GOOD), "faults", "Lame")
    assert bob.review.sheet.status == "approved"
    assert bob.changes_since_verdict("sheet") == [
        Difference("attributes:Stamina", "Fair", "Good"),
        Difference("faults:Lame", None, ""),
    ]
    assert bob.changes_since_verdict("background") == []


def test_a_new_name_is_a_change_to_the_background():
    robert = replace(approved(deryni()), name="Robert")
    assert robert.changes_since_verdict("background") == [Difference(".name", "Bob", "Robert")]


def test_marking_fatigue_is_no_change():
    bob = after(approved(deryni()), do.spend(3))
    assert [bob.changes_since_verdict(paper) for paper in REVIEW_SUBJECTS] == [[], []]


def test_a_change_at_the_end_of_a_long_story_is_noticed_though_only_its_opening_is_kept():
    story = "Born at sea. " * 500
    bob = approved(deryni(story=story))
    (change,) = retold(bob, story + "Drowned.").changes_since_verdict("background")
    assert bob.changes_since_verdict("background") == []
    assert len(change.before) < 80
    assert without_hash(change.before) == without_hash(change.after) == story[:60] + "…"


def test_sixty_characters_are_quoted_whole():
    seen = Verdict().ruled("approved", "", {"fits": "x" * 60, "cut": "x" * 61}).seen
    assert [without_hash(text) for text in seen.values()] == ["x" * 60, "x" * 60 + "…"]


def test_facts_with_one_key_do_not_hide_each_other():
    facts = [Fact("gifts:Patron", "1"), Fact("faults:Patron"), Fact("gifts:Patron", "2")]
    assert by_key(facts) == {"gifts:Patron": "1; 2", "faults:Patron": ""}


def test_differences_name_what_went_changed_and_came():
    assert differences({"a": "1", "b": "1", "c": "1"}, {"b": "2", "c": "1", "d": "1"}) == [
        Difference("a", "1", None),
        Difference("b", "1", "2"),
        Difference("d", None, "1"),
    ]


@pytest.mark.parametrize(
    ("label", "before", "after", "kind", "shown"),
    [
        ("gifts:Patron", "(2 levels)", "", "changed", ("(2 levels)", "(1 level)")),
        ("faults:Lame", "", "; ", "changed", ("(1 level)", "(1 level); (1 level)")),
        ("gifts:Patron", "", None, "removed", ("", "")),
        ("gifts:Patron", None, "(2 levels)", "added", ("", "(2 levels)")),
        ("Rowing", "Groups: Outdoor", "", "loses", ("Groups: Outdoor", "")),
        ("Rowing", "", "Groups: Outdoor", "gains", ("", "Groups: Outdoor")),
    ],
)
def test_only_what_is_gone_is_removed(label, before, after, kind, shown):
    change = Difference(label, before, after)
    assert (change.kind, change.shown) == (kind, shown)


def test_two_long_texts_are_shown_where_they_differ():
    filler = "Born at sea. " * 500
    assert Difference(
        "Notes", f"{filler}Owes 5 marks. {filler}", f"{filler}Owes 50 marks. {filler}"
    ).shown == (
        "…at sea. Born at sea. Owes 5 marks. Born at sea. Born at…",
        "…at sea. Born at sea. Owes 50 marks. Born at sea. Born at…",
    )


@pytest.mark.parametrize("filler", ["Born at sea. " * 500, "a" * 5000], ids=["words", "one word"])
def test_the_first_and_the_last_difference_both_show_in_a_short_excerpt(filler):
    before, after = Difference("Notes", f"{filler}<{filler}>{filler}", f"{filler}[{filler}]{filler}").shown
    assert set("<>") <= set(before)
    assert set("[]") <= set(after)
    assert len(before) == len(after) < 320


@pytest.mark.parametrize(
    ("ending", "passage"),
    [
        ("He fled. He hid. He drowned!", "…Born at sea. He fled. He hid. He drowned!"),
        ("He fought. He hid.", "…Born at sea. Born at sea. He fought. He hid."),
        ("He hid.", "…Born at sea. Born at sea. He hid."),
    ],
)
def test_a_verdict_finds_where_a_long_story_has_changed(ending, passage):
    opening = "Born at sea. " * 500
    bob = approved(deryni(story=opening + "He fled. He hid."))
    (change,) = retold(bob, opening + ending).changes_since_verdict("background")
    assert change.passage == passage
