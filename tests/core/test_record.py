import pkgutil
from dataclasses import fields, is_dataclass, replace
from importlib import import_module
from inspect import get_annotations, getmembers, isclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

import secondwind
from secondwind.core.record import free_slug, slug
from secondwind.core.rule_set import Entry
from secondwind.files import starter
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import DeryniSkill


@pytest.mark.parametrize("name", ["Truth Reading", " TRUTH-READING ", "truth_reading.", "⚔️ Truth\xa0Reading"])
def test_case_spacing_and_punctuation_do_not_make_another_name(name):
    assert slug(name) == "truth-reading"


def test_an_accent_is_the_same_however_it_was_typed():
    assert slug("E\u0301pe\u0301e") == slug("Épée") == "épée"


def test_words_that_differ_only_in_a_vowel_sign_are_different_names():
    assert [slug(name) for name in ("कला", "किला", "कला, किला")] == ["कला", "किला", "कला-किला"]


def test_a_name_of_symbols_alone_is_kept_as_it_is():
    assert slug(" ??? ") == "???"


@given(st.text(max_size=30))
def test_an_id_survives_being_read_again(name):
    assert slug(slug(name)) == slug(name)


def test_a_taken_id_gets_the_first_free_number():
    taken = ["sword", "sword-2", "sword-3"]
    assert [free_slug("Sword", taken[:n]) for n in range(4)] == [*taken, "sword-4"]


@pytest.mark.parametrize("name", ["a" * 200, "?" * 200])
def test_a_numbered_id_for_the_longest_name_still_fits_in_a_name(name):
    assert len(free_slug(name, {slug(name)})) == 192


def test_an_entry_takes_its_id_from_its_name_unless_it_has_one():
    assert Entry("Long Sword").id == "long-sword"
    assert (Entry("Long Sword", "Sword").id, Entry("Long Sword", "Sword").slug) == ("sword", "long-sword")


def test_every_value_in_the_rules_is_frozen_so_that_undo_can_keep_it():
    modules = [
        import_module(each.name)
        for each in pkgutil.walk_packages(secondwind.__path__, "secondwind.")
        if each.name.split(".")[1] in ("core", "campaign", "mechanics", "fudge", "games")
    ]
    classes = {kind for module in modules for _, kind in getmembers(module, isclass)}
    kinds = list(filter(is_dataclass, classes))
    # A subclass that is not a dataclass itself would drop its own fields without a word.
    plain = [kind for kind in kinds if "__dataclass_params__" not in vars(kind)]
    assert [kind for kind in plain if vars(kind).keys() & {each.name for each in fields(kind)}] == []
    assert [
        each for kind in plain for each in get_annotations(kind).values() if "ClassVar" not in str(each)
    ] == []
    assert len(kinds) > 40
    assert [kind for kind in kinds if not kind.__dataclass_params__.frozen] == []


def test_a_quick_copy_is_the_one_that_replace_makes_and_forgets_what_was_worked_out():
    before = DeryniCharacter(name="Alaric", rules=starter.rules("deryni"))
    assert before.stamina_boxes == 4
    build = replace(before.build, attributes={"stamina": Level.GREAT})
    assert before.copy_with(build=build) == replace(before, build=build)
    assert before.copy_with(build=build).stamina_boxes == 6
    assert DeryniSkill("Riding").copy_with(name="Falconry", id="") == DeryniSkill("Falconry")
    with pytest.raises(AssertionError, match="lacks"):
        before.copy_with(stamina=3)
