"""What the Deryni tracker and its dialogs say, and what their controls do."""

import pytest

from secondwind.app.navigation import address_of
from secondwind.files.records import key_of
from tests.playing import lines


def seated(user):
    key = user.tab.app.navigation.key
    user.tab.create_campaign(game="deryni", name="Marches")
    user.tab.seat(character=key)
    user.tab.go(address=address_of(user.tab.app.navigation.key, "table"))
    return user


def pressed(user, pool):
    return [box.attributes["aria-pressed"] for box in user.view.find("div", f"{pool}, ").all("button")]


class TestBoxes:
    @pytest.mark.parametrize(("box", "marked"), [(1, 1), (2, 2), (3, 2), (4, 4)])
    def test_with_three_marked_a_tap_goes_to_that_box_but_rubs_out_the_third(self, adept, box, marked):
        said = adept.tap("Stamina box 3", f"Stamina box {box}")
        assert adept.tab.here.play.stamina_marked == marked
        assert said.startswith("Effort" if box > 3 else "Correction")

    def test_a_mistaken_tap_that_is_rubbed_out_leaves_no_note(self, adept):
        adept.tap("Stamina box 3", "Stamina box 3")
        assert adept.tab.here.play.long_term == ()

    def test_a_note_can_be_deleted(self, adept):
        adept.tap("Stamina box 3", "Sleep", "Stamina box 3", "Delete the note of Day 1, 08:00")
        assert [note.warning for note in adept.tab.here.play.long_term] == [False]
        assert "A warning waits" not in adept.view.text

    def test_the_sheet_shows_what_is_marked(self, adept):
        adept.tap("Stamina box 2", "Power point 3")
        adept.tab.go(address=address_of(adept.tab.app.navigation.key, "sheet"))
        tracks = [adept.view.find("ol", name) for name in ("4 boxes, 2 marked", "10 points, 3 marked")]
        assert [[box.attributes["class"] for box in each.all("span")].count("marked") for each in tracks] == [
            2,
            3,
        ]
        assert "Now: Tired −1" in adept.view.text


class TestInCombat:
    @pytest.fixture(autouse=True)
    def all_power_queued(self, adept):
        adept.tap("Start a fight", "Power point 10")

    def test_a_cost_is_shown_landing_after_what_is_queued(self, adept):
        assert adept.view.find("button", "Spend 1 Power").text == "Spend 1 Power from Stamina"
        adept.tap("Spend more…")
        assert adept.view.find("button", "Magic 6").text == "Magic 6 2 short"

    def test_queued_magic_that_overflows_shows_on_the_stamina_track(self, adept):
        adept.tap("Spend more…", "Magic 2")
        assert pressed(adept, "Stamina") == ["mixed", "mixed", "false", "false"]
        adept.tap("Stamina box 2")
        assert adept.tab.here.play.combat.magic == 11

    def test_exhaustion_is_announced_beforehand(self, adept):
        assert adept.tap("Spend more…", "Magic 6").endswith("when the fight ends, then Exhausted")
        assert "10 Power, 4 Stamina and 2 more than is left. Then Exhausted." in adept.view.text
        adept.tap("End the fight…")
        assert "16 to pay, 2 short. Ends Exhausted −3." in adept.view.text
        adept.tap("End with a cost of 0", "Sleep")
        seated(adept).tap("Start a fight")
        adept.tab.play(move="spend", cost=16, kind="magic")
        assert "16 to pay, then Exhausted" in adept.view.text

    def test_each_cost_of_the_fighting_says_what_it_brings(self, adept):
        adept.tap("End the fight…")
        assert (
            "Tired −1 if it costs 2, Weary −3 if it costs 3, Exhausted −3 if it costs 4." in adept.view.text
        )
        assert adept.view.find("button", "End with a cost of 4").name.endswith("exhausts Lady Isaude Verrin")

    def test_enter_ends_it_at_the_usual_cost(self, adept):
        adept.tap("End the fight…")
        adept.type("Minutes that it took", 30)
        assert adept.enter("Minutes that it took").startswith("The fight ends: 10 Power and 1 Stamina")
        assert adept.tab.here.now == "Day 1, 08:30"


class TestMagicThatWillNotFit:
    def test_in_a_rituals_forecast(self, adept):
        adept.tap("March…")
        adept.type("Activity", "ritual")
        adept.type("Hours", 3)
        forecast = adept.view.find("section", "Forecast").text
        assert "It stops 1 hour short, at Day 1, 10:00." in forecast
        assert "Exhausted at 10:00. 2 short." in forecast

    def test_in_a_last_effort(self, adept):
        adept.tap("Power point 9", "Stamina box 4", "Stay awake…")
        adept.type("The action is tiring or stressful", "true")
        adept.type("Kind", "magic")
        adept.type("Its cost", 3)
        assert "1 Power and 2 more than is left" in adept.view.text


class TestModifiers:
    @pytest.fixture(autouse=True)
    def wounded(self, adept):
        adept.tap("Add a modifier")
        adept.type("Modifier", "Wound")
        adept.type("Value", -2)
        adept.enter("Value")

    def test_the_headline_counts_them_and_explains_itself(self, adept):
        assert adept.view.find("button", "Wound −").text == "Wound −2 to all actions Why?"
        adept.tap("Stamina box 2", "Tired, Wound −3 to all actions")
        assert [row.text for row in adept.view.all("tr")] == ["Tired −1", "Wound −2", "In all −3"]
        assert "Back to −2 after 1 hour of rest." in adept.view.text

    def test_the_gms_row_counts_them(self, adept):
        row = seated(adept).view.find("li", "Lady Isaude Verrin").text
        assert ("−2 (Wound)" in row, "Fit" in row) == (True, False)

    def test_typing_a_name_is_one_line_of_the_log(self, adept):
        adept.tap("Change Wound")
        for text in ("C", "Cu", "Cut"):
            adept.type("Modifier", text)
        adept.tap("Save")
        assert [line.text for line in lines(adept.tab.here)][1:] == ["Modifier changed: Wound −2 to Cut −2"]

    def test_a_cleared_value_is_refused_and_leaves_no_draft_on_another(self, adept):
        adept.tab.play(move="add_modifier", name="Drunk", value=-1)
        adept.tap("Change Wound")
        adept.type("Value", "")
        assert adept.tap("Save").startswith("Value is empty")
        adept.tap("Close", "Remove Wound", "Change Drunk")
        assert [dict(adept.view.entries())[name] for name in ("name", "value")] == ["Drunk", "-1"]

    def test_one_can_be_kept_without_counting(self, adept):
        adept.tap("Counts: Wound")
        assert adept.view.find("button", "Fit").text == "Fit No penalty Why?"


class TestRolling:
    def test_opposed_odds_follow_the_dice_that_are_entered(self, adept):
        adept.tap("Stamina Fair")
        adept.type("Someone rolls against it", "true")
        adept.type("Opponent's level", "Fair")
        assert "win 38.3%" in adept.view.text
        adept.type("Your two dice", 2)
        assert "win 88.9%, tie 11.1%, lose 0%" in adept.view.text

    def test_someone_who_has_passed_out_is_offered_no_dice(self, adept):
        adept.tap("Stamina box 4", "Pass out", "Stamina Fair")
        assert [button.name for button in adept.view.all("button")] == ["Close", "Wake at the GM's word"]

    @pytest.mark.parametrize(
        ("search", "title"),
        [("law", "Roll Law"), (" CANON l", "Roll Canon Law"), ("épée", "Roll Épée"), ("ing", "Roll another")],
    )
    def test_enter_takes_the_exact_or_only_match(self, adept, search, title):
        adept.tap("Another skill…")
        adept.type("Search", search)
        adept.enter("Search")
        assert adept.view.find("h2").text.startswith(title)

    @pytest.mark.parametrize(("search", "name"), [("héraldry", "Heraldry"), ("canon-law", "Canon Law")])
    def test_the_search_ignores_accents_and_punctuation(self, adept, search, name):
        adept.tap("Another skill…")
        adept.type("Search", search)
        assert adept.view.find("ul").text.startswith(name)


class TestTime:
    @pytest.mark.parametrize(
        ("label", "text", "now"),
        [("Hours", 2, "Day 1, 10:00"), ("Days", 2, "Day 3, 08:00"), ("Hour", 21, "Day 1, 21:00")],
    )
    def test_enter_presses_the_button_beside_the_field(self, adept, label, text, now):
        adept.tap("Pass time…")
        adept.type(label, text)
        adept.enter(label)
        assert adept.tab.here.now == now

    def test_days_pass_with_what_the_others_do_meanwhile(self, adept):
        seated(adept).tab.add_npc(name="Sentry")
        adept.tap("Pass time…")
        adept.type("Sentry", "score:keeping-watch")
        adept.type("Days", 1)
        adept.tap("Pass days")
        assert adept.tab.named("Sentry").play.stamina_marked == 4

    def test_another_rate_with_no_duration_lasts_one_period(self, adept):
        adept.tap("March…")
        adept.type("Activity", "")
        adept.type("Per so many hours", 3)
        assert "3 hours, unless you say otherwise." in adept.view.text
        assert adept.tap("Go") == "Activity for 3 hours: 1 Stamina"

    def test_the_rest_dialog_takes_a_sleep_of_any_length(self, adept):
        adept.tab.play(move="spend", cost=12, kind="magic")
        for _ in range(2):
            adept.tap("Rest…")
            adept.type("Hours", 4)
            said = adept.tap("Sleep")
        assert said == "A night's sleep: 8 Power restored"

    @pytest.mark.parametrize("text", ["", " ", "0"])
    @pytest.mark.parametrize(
        ("dialog", "button"), [("Rest…", "Rest"), ("Rest…", "Sleep"), ("Pass time…", "Wait")]
    )
    def test_no_time_at_all_is_refused_and_passes_nobody_out(self, adept, dialog, button, text):
        adept.tap("Stamina box 4", dialog)
        before = adept.tab.here
        adept.type("Hours", text)
        adept.tap(button)
        assert (adept.tab.app.notice.tone, adept.tab.here) == ("refused", before)


def test_each_long_term_effect_has_its_own_tick(adept):
    for effect in ("", "A cough", "Fading Power"):
        adept.tap("Stamina box 3", "Sleep")
        if effect:
            adept.tap("Give an effect…")
            adept.type("Effect", effect)
            adept.enter("Effect")
    adept.tab.go(address=address_of(key_of(adept.tab.here), "share"))
    box = adept.view.find("label", "Long-term effect: A cough").find("input")
    adept.type("Long-term effect: A cough", box.attributes["value"])
    assert adept.view.find("pre", "What the other").text.endswith("Deryni) In play: Long-term effect A cough")
