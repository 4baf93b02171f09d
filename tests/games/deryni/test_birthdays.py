"""Birthdays kept and taken back, and the levels that are open to pay for them."""

from dataclasses import replace

from secondwind.fudge.ladder import Level
from secondwind.games.deryni.ageing import moves, state
from secondwind.games.deryni.ageing.state import BirthdayKept, BirthdayTakenBack
from tests.games.deryni.fighters import fighter
from tests.games.deryni.growing import older
from tests.logs import events
from tests.playing import after, do, refusal, table_after

BOB = fighter("bob", age=39, skills={"Riding": "Good", "Sword": "Mediocre"})
FORTY = older(BOB)


def rebuilt(character, **changes):
    return replace(character, build=replace(character.build, **changes))


def test_the_fortieth_birthday_says_that_it_takes_a_level():
    bob = older(rebuilt(BOB, age=38), 3)
    assert events(bob, BirthdayKept) == [BirthdayKept(age, age == 40) for age in (39, 40, 41)]


def test_birthdays_are_taken_back_one_at_a_time_with_their_points():
    bob = after(older(BOB, 3), do.take_back_birthday())
    assert (bob.grown.age, bob.growth.points) == (41, 2)
    assert events(bob, BirthdayTakenBack) == [BirthdayTakenBack()]


def test_a_level_stays_owed_when_a_later_birthday_is_taken_back():
    assert state.owed(after(older(FORTY), do.take_back_birthday()).grown) == (1, False)


def test_a_level_paid_for_an_age_that_has_been_changed_since_is_a_reminder_and_no_lock():
    bob = rebuilt(after(FORTY, do.lower_trait("skill:riding")), age=20)
    assert [each.code for each in bob.growth_reminders()] == ["overpaid"]
    assert after(bob, do.take_back_birthday()).grown.age == 20


def test_any_attribute_but_rank_and_any_learned_skill_above_poor_may_pay():
    bob = after(older(FORTY, 5), do.lower_trait("skill:sword"))
    open_to = [each.trait for each in moves.steps_down(bob)]
    assert set(open_to) == {"strength", "agility", "stamina", "perception", "damage-capacity", "riding"}


def test_one_attribute_level_settles_a_birthday_and_so_do_two_skill_levels():
    def settles(character, trait):
        return moves.settles(character, moves.step_down(character, trait))

    assert settles(FORTY, "attribute:agility")
    assert not settles(FORTY, "skill:riding")
    assert settles(after(FORTY, do.lower_trait("skill:riding")), "skill:riding")


def test_a_level_that_another_tab_has_lowered_is_not_lowered_again():
    to_fair = do.lower_trait("skill:riding", Level.FAIR)
    assert refusal(after, after(FORTY, to_fair), to_fair)


def test_age_leaves_no_skill_below_poor_when_the_build_changes_under_it():
    bob = after(FORTY, do.lower_trait("skill:riding"))
    assert rebuilt(bob, purchases=()).grown.level("riding") == Level.POOR


def test_a_year_passes_for_someone_with_no_age():
    ann = after(fighter("ann"), do.pass_year())
    assert (ann.today, ann.growth.birthdays) == (366, ())


def test_a_year_ages_the_living_who_have_an_age_and_names_those_who_have_none():
    dead = after(fighter("cur", age=20), do.rule_on_death(dead=True))
    table = table_after([BOB, fighter("ann"), dead], do.pass_year())
    assert [each.grown.age for each in table.characters] == [40, None, 20]
    assert (list(table.reasons_left_out()), table.selected) == (["ann"], {"ann", "bob", "cur"})


def test_a_year_names_a_bystander_who_could_not_do_what_was_set_meanwhile():
    spent = after(fighter("ann"), do.spend(4))
    table = table_after([BOB, spent], do.pass_year({"ann": "score:march"}, who="bob"))
    assert list(table.reasons_left_out()) == ["ann"]
