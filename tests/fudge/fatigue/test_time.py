"""Rest, sleep, marches and forecasts, alone and at a table."""

from dataclasses import replace

import pytest

from secondwind.core.announcement import sentence
from secondwind.core.moment import Moment
from secondwind.core.table import Table
from secondwind.core.text.formatting import DAY, HOUR, time_of_day
from secondwind.fudge.content import Score
from secondwind.fudge.fatigue.forecast import forecast, minutes_to_fit
from secondwind.fudge.fatigue.resting import minutes_to_recover
from secondwind.fudge.fatigue.state import Activity, Condition
from secondwind.fudge.ladder import Level
from secondwind.mechanics import turns
from tests.playing import after, all_after, do, lines, log, refusal, said, table_after
from tests.support import deryni

KNIGHT = deryni("Good", id="knight")
ADEPT = deryni("Mediocre", "Good", id="adept")
PRIEST = deryni("Fair", "Mediocre", id="priest")
PAGE = deryni("Poor", id="page")


def march(hours, **more):
    return do.timed(1, 3 * HOUR, round(hours * HOUR), cause="March", **more)


def boxes(party):
    return [each.play.stamina_marked for each in party]


class TestResting:
    def test_the_log_says_what_came_back_and_what_is_under_way(self):
        adept = after(ADEPT, do.spend(11, "magic"), do.rest(20), do.rest(130))
        assert log(adept)[-2:] == [
            "Rest for 20 minutes: nothing restored (20 minutes towards the next point)",
            "Rest for 2 hours 10 minutes: 1 Stamina and 1 Power restored "
            "(30 minutes towards the next point), now Fit",
        ]

    @pytest.mark.parametrize(
        ("between", "kept"),
        [(do.wait(HOUR), True), (do.spend(0), True), (do.spend(1, "magic"), False), (march(0.1), False)],
        ids=["waiting", "no cost", "a cost", "an activity"],
    )
    def test_spare_minutes_last_until_the_next_exertion(self, between, kept):
        priest = after(PRIEST, do.spend(1), do.rest(59), between, do.rest(1))
        assert priest.play.stamina_marked == (0 if kept else 1)

    def test_an_activity_leaves_no_minute_of_rest_behind(self):
        assert boxes([after(PRIEST, do.spend(1), do.rest(30), march(0.1), do.rest(59))]) == [1]

    @pytest.mark.parametrize(("marked", "until_fit", "until_whole"), [(4, 95, 215), (2, 0, 95)])
    def test_spare_minutes_count_towards_the_rest_still_needed(self, marked, until_fit, until_whole):
        knight = after(KNIGHT, do.spend(marked), do.rest(25))
        assert (minutes_to_fit(knight), minutes_to_recover(knight)) == (until_fit, until_whole)

    def test_odd_minutes_in_a_hand_edited_file_never_make_it_negative(self):
        for odd in ({"spare_rest": 70}, {"minutes_out": 600}):
            assert minutes_to_recover(deryni(play={"stamina_marked": 1} | odd)) == 0

    def test_the_log_counts_the_points_of_each_rest(self):
        assert said(after(KNIGHT, do.spend(2), do.rest(HOUR))) == "Rest for 1 hour: 1 Stamina restored"

    def test_rest_cannot_be_saved_up(self):
        assert boxes([after(KNIGHT, do.rest(59), do.correct("stamina", 1), do.rest(59))]) == [1]

    def test_waiting_restores_nothing_and_says_so(self):
        knight = after(KNIGHT, do.spend(1), do.wait(DAY))
        assert (knight.play.marked, said(knight)) == (1, "Waiting 1 day, which is not rest")

    def test_a_night_takes_eight_hours_and_restores_everything(self):
        adept = after(ADEPT, do.spend(13, "magic"), do.sleep())
        assert adept.now == "Day 1, 16:00"
        assert said(adept) == "A night's sleep: 3 Stamina and 10 Power restored, now Fit"

    def test_passing_days_includes_their_nights(self):
        adept = after(ADEPT, do.spend(13, "magic"), do.pass_days(3))
        assert (adept.now, adept.play.marked, log(adept)[-2]) == ("Day 4, 08:00", 0, "Passing 3 days")

    def test_resting_while_exhausted_is_passing_out(self):
        knight = after(KNIGHT, do.spend(5), do.rest(HOUR))
        assert log(knight)[-2:] == ["Passed out", "Out for 1 hour: 1 Stamina restored"]

    def test_the_log_dates_the_moment_that_a_sleeper_woke(self):
        page = after(PAGE, do.spend(2), do.pass_out(), do.wait(5 * HOUR))
        assert said(page) == "Out for 2 hours: 2 Stamina restored, awake again, now Fit"
        assert (lines(page)[-1].when, page.now) == ("Day 1, 10:00", "Day 1, 13:00")

    def test_a_collapse_slept_off_in_one_go_restores_more_than_its_hours(self):
        assert after(ADEPT, do.spend(13, "magic"), do.pass_out(), do.wait(8 * HOUR)).play.marked == 0

    def test_a_collapse_lasts_eight_hours_in_all(self):
        adept = after(ADEPT, do.spend(13, "magic"), do.pass_out(), do.wait(5 * HOUR), do.rest(3 * HOUR - 1))
        assert (adept.play.marked, adept.status) == (6, "Passed out")
        assert (after(adept, do.wait(1)).play.marked, after(adept, do.wait(1)).status) == (0, "Fit")


class TestSleepInSeveralSpans:
    DRAINED = after(deryni("Fair", "Superb", id="adept"), do.spend(17, "magic"))

    def test_two_watches_are_a_nights_sleep(self):
        def watch(sentry, sleeper):
            return do.timed(1, 4 * HOUR, 4 * HOUR, who=sentry, meanwhile={"adept": "sleep", sleeper: "sleep"})

        party = [self.DRAINED, KNIGHT, PRIEST]
        assert all_after(party, watch("knight", "priest"))[0].play.marked == 13
        adept, *_ = all_after(party, watch("knight", "priest"), watch("priest", "knight"))
        assert (adept.play.marked, said(adept)) == (0, "A night's sleep: 13 Power restored")

    def test_a_minute_short_is_only_rest(self):
        assert after(self.DRAINED, do.sleep_for(240), do.sleep_for(239)).play.marked == 10

    def test_the_night_is_logged_when_its_eighth_hour_ends(self):
        adept = after(self.DRAINED, do.sleep_for(5 * HOUR), do.sleep())
        assert (lines(adept)[-1].when, adept.now) == ("Day 1, 16:00", "Day 1, 21:00")

    @pytest.mark.parametrize(
        ("between", "broken"),
        [
            pytest.param([do.wait(1)], True, id="a wait"),
            pytest.param([do.rest(1)], True, id="sitting up"),
            pytest.param([march(0.1)], True, id="an activity"),
            pytest.param([do.spend(1, "magic")], True, id="a cost"),
            pytest.param([do.start_combat(), do.end_combat()], True, id="a fight"),
            pytest.param([do.recover("power", 1)], False, id="being healed"),
            pytest.param([do.set_clock(2, 3)], False, id="a corrected clock"),
            pytest.param([do.spend(0)], False, id="no cost"),
        ],
    )
    def test_it_must_be_unbroken(self, between, broken):
        adept = after(self.DRAINED, do.sleep_for(240), *between, do.sleep_for(240))
        assert bool(adept.play.marked) == broken

    def test_sitting_does_not_count_towards_it(self):
        assert after(self.DRAINED, do.rest(240), do.sleep_for(240)).play.marked == 9


class TestTimedActivities:
    def test_each_whole_period_is_charged_when_it_ends(self):
        told = [(line.when[-5:], line.text) for line in lines(after(KNIGHT, march(7)))]
        assert told == [
            ("08:00", "March for 7 hours, 1 per 3 hours"),
            ("14:00", "March: 2 Stamina"),
        ]
        assert [after(KNIGHT, march(hours)).play.marked for hours in (2, 3, 5, 6)] == [0, 1, 1, 2]

    @pytest.mark.parametrize(
        ("between", "carried"),
        [
            pytest.param(do.spend(0), True, id="something instant"),
            pytest.param(do.rest(0), True, id="a rest of no length"),
            pytest.param(do.timed(2, HOUR, 0), True, id="another activity of no length"),
            pytest.param(do.timed(1, 3 * HOUR, 1, cause="Riding"), True, id="only another name"),
            pytest.param(do.wait(1), False, id="a wait"),
            pytest.param(do.timed(2, 3 * HOUR, 1), False, id="another cost"),
            pytest.param(do.timed(1, 4 * HOUR, 1), False, id="another period"),
            pytest.param(do.timed(1, 3 * HOUR, 1, kind="magic"), False, id="another kind"),
        ],
    )
    def test_spare_minutes_carry_until_time_passes_in_another_way(self, between, carried):
        assert after(KNIGHT, march(2), between, march(1)).play.stamina_marked == carried

    @pytest.mark.parametrize("every", [2 * HOUR, 4 * HOUR])
    def test_another_activity_starts_from_nothing(self, every):
        assert after(KNIGHT, march(1), do.timed(1, every, every - 1)).play.marked == 0

    def test_short_spells_add_up_to_the_minute(self):
        knight = after(KNIGHT, march(1.5), march(1), march(1))
        assert (lines(knight)[-1].when, knight.play.activity) == (
            "Day 1, 11:00",
            Activity(1, 180, spare=30),
        )

    def test_it_stops_at_exhaustion_and_says_when(self):
        page = after(PAGE, march(7))
        assert (page.now, said(page)) == ("Day 1, 14:00", "Stopped at Day 1, 14:00, 1 hour short")

    @pytest.mark.parametrize(
        ("party", "step", "outcome"),
        [
            ([KNIGHT], march(2), "March for 2 hours: no cost"),
            (
                [PAGE],
                march(6.5),
                "Stopped 30 minutes short, at Day 1, 14:00. March for 6 hours: 2 Stamina, now Exhausted",
            ),
            (
                [PRIEST],
                do.timed(8, HOUR, 2 * HOUR, kind="magic", cause="Ritual"),
                "Ritual for 2 hours: 6 Power, 4 Stamina and 6 more than was left, now Exhausted",
            ),
            ([KNIGHT, PAGE], march(7), "March for 7 hours: Knight and Page"),
            ([KNIGHT, PAGE], march(3, who="knight"), "Knight: March for 3 hours: 1 Stamina"),
        ],
    )
    def test_it_is_summed_up_with_the_stop_first(self, party, step, outcome):
        assert sentence(table_after(party, step).outcome) == outcome

    def test_exhaustion_at_the_last_minute_is_not_stopping_short(self):
        assert said(after(PAGE, march(6))) == "Noted under Long-term fatigue"

    def test_a_free_activity_can_go_on_for_years(self):
        assert after(KNIGHT, do.timed(0, 1, 3650 * DAY)).now == "Day 3651, 08:00"

    def test_it_needs_a_period_and_someone_on_their_feet(self):
        assert "needs a period" in refusal(after, PAGE, do.timed(1, 0, HOUR))
        assert "is Exhausted" in refusal(after, PAGE, do.spend(2), march(1))
        assert "has passed out" in refusal(after, PAGE, do.spend(2), do.pass_out(), march(1))


class TestForecasts:
    MARCH = Score("March", every=3 * HOUR)

    def changes(self, character, hours):
        found = forecast(character, self.MARCH, hours * HOUR).changes
        return [(time_of_day(clock), condition) for clock, condition in found]

    def test_it_names_the_hour_of_each_new_condition(self):
        assert self.changes(KNIGHT, 24) == [
            ("17:00", Condition.TIRED),
            ("20:00", Condition.WEARY),
            ("23:00", Condition.EXHAUSTED),
        ]

    def test_it_counts_the_hours_marched_already(self):
        assert self.changes(after(ADEPT, march(2)), 3) == [("11:00", Condition.TIRED)]

    def test_it_says_why_someone_cannot_come(self):
        page = after(PAGE, do.spend(2))
        foreseen = forecast(page, self.MARCH, HOUR)
        assert (foreseen.after, foreseen.excuse) == (page, "Page is Exhausted and cannot keep at anything.")


class TestAtATable:
    def test_the_clock_moves_once_and_the_others_wait(self):
        knight, page = all_after([KNIGHT, PAGE], do.spend(1), do.rest(HOUR, who="knight"))
        assert (boxes([knight, page]), page.now) == ([0, 1], "Day 1, 09:00")

    def test_a_sentry_tires_while_the_others_sleep(self):
        night = do.sleep({"knight": "score:keeping-watch"}, who="page")
        assert boxes(all_after([KNIGHT, PAGE], do.spend(1), night)) == [3, 0]

    @pytest.mark.parametrize(
        ("pastime", "minutes", "marked"),
        [
            ("wait", 480, 10),
            ("rest", 480, 2),
            ("sleep", 480, 0),
            ("sleep", 479, 3),
            ("sleep", 999, 0),
            ("score:deleted-since", 480, 10),
            ("march", 480, 10),
        ],
    )
    def test_the_others_can_be_given_something_for_the_same_span(self, pastime, minutes, marked):
        drained = after(ADEPT, do.spend(10, "magic"))
        adept, _ = all_after([drained, PAGE], do.wait(minutes, {"adept": pastime}, who="page"))
        assert adept.play.marked == marked

    @pytest.mark.parametrize(("state", "marked"), [(do.spend(0), 2), (do.pass_out(), 1)])
    def test_a_sentry_who_is_past_it_just_waits(self, state, marked):
        watch = do.wait(HOUR, {"page": "score:keeping-watch"}, who="knight")
        assert boxes(all_after([after(PAGE, do.spend(2), state), KNIGHT], watch)) == [marked, 0]

    def test_days_can_pass_while_someone_works_through_them(self):
        days = do.pass_days(1, {"knight": "score:keeping-watch"}, who="page")
        assert boxes(all_after([KNIGHT, PAGE], days)) == [5, 0]

    def test_a_sentry_who_gives_out_does_not_shorten_the_night(self):
        page, _ = all_after([PAGE, KNIGHT], do.sleep({"page": "score:forced-march"}, who="knight"))
        assert (page.now, page.status) == ("Day 1, 16:00", "Exhausted −3")

    def test_the_march_goes_on_without_someone_who_drops_out(self):
        knight, page = all_after([KNIGHT, PAGE], march(9))
        assert (knight.play.marked, page.about_to_drop, page.now) == (3, True, "Day 1, 17:00")

    def test_the_clock_stops_when_the_last_has_dropped_out(self):
        party = all_after(
            [ADEPT, PAGE, KNIGHT], march(24, who="adept page", meanwhile={"knight": "score:march"})
        )
        assert (party[0].now, boxes(party)) == ("Day 1, 17:00", [3, 2, 3])

    def test_passing_out_counts_from_the_moment_of_dropping_out(self):
        _, page = all_after([KNIGHT, PAGE], march(7), do.pass_out())
        assert (page.play.marked, lines(page)[-2].when, page.now) == (1, "Day 1, 14:00", "Day 1, 15:00")

    @pytest.mark.parametrize("hours", [6, 6.5], ids=["at the last minute", "earlier"])
    @pytest.mark.parametrize(
        "between",
        [
            [do.wait(30), do.wait(30, who="knight")],
            [march(1)],
            [do.rest(HOUR, who="knight")],
            [do.start_combat(who="knight"), do.end_combat(1, HOUR, who="knight")],
            [do.wait(HOUR), do.roll_check("skill:bow", Level.FAIR, dice=(0,) * 8)],
        ],
        ids=["waiting", "another march", "the others' rest", "the others' fight", "a roll"],
    )
    def test_and_whatever_time_has_passed_since(self, hours, between):
        _, page = all_after([KNIGHT, PAGE], march(hours), *between, do.pass_out())
        assert (page.play.marked, page.play.minutes_out) == (1, (hours - 5) * HOUR)

    def test_the_last_to_drop_out_is_a_dropout_too(self):
        adept, _ = all_after([ADEPT, PAGE], march(24), do.wait(HOUR), do.pass_out())
        assert adept.play.marked == 2

    def test_a_dropout_saved_with_only_the_minutes_keeps_counting(self):
        page = deryni("Poor", play={"stamina_marked": 2, "dropped_out": 30})
        assert after(page, do.wait(30), do.pass_out()).play.marked == 1

    def test_however_long_the_others_went_on(self):
        _, page = all_after([KNIGHT, PAGE], do.set_clock(1, 0), march(13), do.pass_out())
        assert (page.status, lines(page)[-1].when) == ("Fit", "Day 1, 08:00")

    @pytest.mark.parametrize(
        "between",
        [do.stay_awake(roll=4), do.spend(1)],
        ids=["staying awake", "acting"],
    )
    def test_but_not_for_someone_who_has_been_up_since(self, between):
        _, page = all_after([KNIGHT, PAGE], march(7), between, do.pass_out())
        assert (page.play.marked, page.play.minutes_out, page.play.spare_rest) == (2, 0, 0)

    def test_nor_for_someone_who_was_healed_and_then_marked_again(self):
        healed = [do.recover("stamina", 1), do.correct("stamina", 2, who="page")]
        _, page = all_after([KNIGHT, PAGE], march(7), *healed, do.wait(HOUR), do.pass_out())
        assert page.play.marked == 2

    def test_nor_for_someone_alone_who_chose_to_wait(self):
        assert after(PAGE, march(7), do.wait(HOUR), do.pass_out()).play.marked == 2

    def test_nor_for_someone_who_was_too_tired_to_set_out(self):
        spent = deryni("Poor", id="page", play={"stamina_marked": 2, "moment": {"clock": 8 * HOUR}})
        _, page = all_after([KNIGHT, spent], march(7), do.pass_out())
        assert page.play.marked == 2

    def test_nor_a_second_time(self):
        _, page = all_after([KNIGHT, PAGE], march(6.5), do.pass_out(), do.wake(), do.pass_out())
        assert (page.play.marked, page.play.spare_rest) == (2, 30)

    def test_passing_out_on_the_spot_takes_no_time_however_often(self):
        page = after(PAGE, do.spend(2), do.pass_out(), do.wake(), do.pass_out())
        assert [(line.when, line.text) for line in lines(page)][-1] == ("Day 1, 08:00", "Passed out")

    def test_a_sleeper_who_is_carried_rests_all_the_way(self):
        out = after(PAGE, do.spend(2), do.pass_out())
        assert boxes(all_after([KNIGHT, out], march(3))) == [1, 0]

    def test_correcting_the_clock_passes_no_time(self):
        out = after(PAGE, do.spend(2), do.pass_out())
        _, page = all_after([KNIGHT, out], do.set_clock(4, 21, 5, who="knight"))
        assert (page.now, page.play.marked) == ("Day 4, 21:05", 2)
        assert said(page) == "Clock corrected from Day 1, 08:00"
        assert after(page, do.set_clock(1, 0)).now == "Day 1, 00:00"


class TestComingBack:
    @staticmethod
    def back(character, minutes):
        later = Moment(character.play.moment.clock + minutes)
        return turns.rejoin(replace(Table.of_one(character), moment=later), round=1).characters[0]

    def test_someone_put_away_has_been_waiting(self):
        assert self.back(after(PAGE, do.spend(1)), DAY).play.marked == 1
        assert self.back(after(PAGE, do.spend(2), do.pass_out()), HOUR).play.marked == 1

    def test_their_fight_is_over_if_any_time_has_passed(self):
        fighting = after(KNIGHT, do.start_combat(), do.spend(2))
        assert self.back(fighting, 0) == fighting
        assert self.back(fighting, -HOUR).play.combat == fighting.play.combat
        assert (self.back(fighting, 1).play.combat, self.back(fighting, 1).play.marked) == (None, 2)

    def test_they_take_the_tables_time_even_if_it_was_set_back(self):
        page = self.back(after(PAGE, do.spend(2), do.pass_out()), -HOUR)
        assert (page.now, page.play.marked) == ("Day 1, 07:00", 2)


def test_a_partys_day_and_a_ford_three_days_later():
    def cell(character):
        play = character.play
        notes = "".join("!" if note.warning else "*" for note in play.long_term)
        return f"{play.stamina_marked}+{play.power_marked} {character.status.split()[0]}{notes}"

    ambush = [do.start_combat(), do.spend(3, "magic", who="adept"), do.end_combat(1, 30, {"knight": 2})]
    ritual = do.timed(8, HOUR, HOUR, kind="magic", who="adept priest")
    ford = [do.spend(3, who="knight"), do.spend(2, who="priest"), do.spend(6, "magic", who="adept")]
    party = KNIGHT, ADEPT, PRIEST, PAGE
    for steps, row in [
        ([march(7), do.stay_awake(roll=1)], "2+0 Fit | 2+0 Weary* | 2+0 Tired | 1+0 Passed*"),
        ([do.rest(90)], "1+0 Fit | 1+0 Tired* | 1+0 Fit | 0+0 Fit*"),
        (ambush, "3+0 Tired* | 2+3 Weary* | 2+0 Tired | 1+0 Weary*"),
        ([do.rest(2 * HOUR)], "1+0 Fit* | 0+3 Fit* | 0+0 Fit | 0+0 Fit*"),
        ([ritual], "1+0 Fit* | 1+10 Tired* | 2+6 Tired* | 0+0 Fit*"),
        ([do.wait(2 * HOUR), do.sleep()], "0+0 Fit* | 0+0 Fit* | 0+0 Fit* | 0+0 Fit*"),
        ([do.pass_days(2), *ford], "3+0 Tired*! | 0+6 Fit*! | 2+0 Tired* | 0+0 Fit*"),
    ]:
        party = all_after(party, *steps)
        assert " | ".join(map(cell, party)) == row
    assert party[0].now == "Day 4, 06:00"
