"""What is typed: how it is read, when it counts, and what is said when it will not do."""

import pytest

from secondwind.core.record import Count, Duration
from secondwind.files import codec, starter
from secondwind.files.arguments import BadFormField, call, read
from secondwind.files.errors import Unreadable
from secondwind.ui.markup import field_id
from secondwind.ui.render import draw
from tests.support import Tab


@pytest.fixture
def tab():
    tab = Tab()
    tab.example("knight")
    return tab


def type_age(tab, *texts):
    for text in texts:
        field = field_id(tab.here.id, ["build", "age"])
        change = {"key": tab.app.navigation.key, "path": ["build", "age"], "label": "Age", "field": field}
        tab.type_number(change=change | {"value": text}, keep_dialog=True)


@pytest.mark.parametrize(
    ("typed", "minutes"), [({"hours": "1,5"}, 90), ({"hours": "1:30"}, 90), ({"minutes": "45"}, 45)]
)
def test_a_rest_lasts_as_long_as_was_typed(tab, typed, minutes):
    before = tab.here.play.moment.clock
    tab.play(move="rest", minutes=typed)
    assert tab.here.play.moment.clock - before == minutes


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" ", "is empty, and should be a length of time, such as 1:30 or 45 min"),
        ("-2", "is “-2”, and should be a length of time, with no minus"),
        ("0", "is “0”, and should be at least 1 minute"),
        ("9999 days", "is “9999 days”, and should be at most 3650 days"),
    ],
)
def test_a_bad_duration_changes_nothing_and_is_named_by_its_label(tab, text, complaint):
    before = tab.everything
    notice = tab.attempt(
        "play", move="rest", minutes={"hours": text}, field_labels={"minutes.hours": "Hours"}
    )
    assert (notice.text, tab.everything) == (f"Hours {complaint}.", before)


def test_an_optional_duration_left_blank_takes_its_default():
    def lasting(_, minutes: Duration = 7, pause: Duration | None = None):
        return minutes, pause

    assert call(lasting, None, {"minutes": {"minutes": " "}, "pause": {"hours": ""}}) == (7, None)
    assert call(lasting, None, {"minutes": {"minutes": "0"}, "pause": {"hours": "½"}}) == (0, 30)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+2", 2),
        ("\N{MINUS SIGN}2", -2),
        ("\N{EN DASH} 2", -2),
        (" 3 ", 3),
        ("03", 3),
        ("2,0", 2),
        ("١٢", 12),
    ],
)
def test_whole_numbers_as_people_type_them(text, number):
    assert read(text, int, "value") == number


@pytest.mark.parametrize("text", ["1,5", "1.5", "1,000", "1 5", "1:30", "1e2", "2²", "1½", "--2", "1_0", ""])
def test_what_is_no_whole_number_is_never_made_into_one(text):
    with pytest.raises(BadFormField, match=r"^Cost is .*, and should be a whole number\.$"):
        read(text, Count, "cost")


def test_a_message_names_the_label_and_never_an_id(tab):
    tab.play(move="start_combat")
    costs, label = {tab.here.id: "x"}, {f"costs.{tab.here.id}": "Own cost for Aldric"}
    assert tab.attempt("play", move="end_combat", costs=costs).text.startswith("Costs is “x”")
    notice = tab.attempt("play", move="end_combat", costs=costs, field_labels=label)
    assert notice.text.startswith("Own cost for Aldric is “x”")


def test_a_path_is_shown_for_a_file_but_not_for_typing():
    rules = starter.rules("deryni")
    written = codec.write(rules)
    written["gifts"][9]["levels"] = 5000
    with pytest.raises(Unreadable, match=r"^The field gifts\[9\]\.levels is “5000”"):
        codec.read(written, type(rules))
    with pytest.raises(BadFormField, match=r"^Levels is “5000”"):
        read(written, type(rules), "rules")


def test_a_number_counts_only_once_it_is_finished(tab):
    before = tab.everything
    type_age(tab, "5", "52")
    tab.catch_up(keep_dialog=True)
    assert tab.everything == before
    tab.finish_typing()
    assert tab.here.build.age == 52
    tab.undo()
    assert tab.here.build.age == before[tab.app.navigation.key].build.age


def test_an_unfinished_number_is_drawn_and_outlives_a_crash(tab):
    tab.go(address=tab.app.navigation.address.replace("play", "build/background"))
    type_age(tab, "52")
    again = tab.reloaded()
    assert 'value="52"' in draw(again.app).page
    again.take_embedded(keep_dialog=True)
    assert again.here.build.age == 52


def test_another_action_finishes_the_number_and_then_runs(tab):
    type_age(tab, "52")
    tab.play(move="spend", cost=1)
    assert (tab.here.build.age, tab.here.play.stamina_marked) == (52, 1)


def test_leaving_a_bad_number_says_that_it_was_not_taken(tab):
    type_age(tab, "5,2")
    assert tab.attempt("go", address="#/").text == "Age is “5,2”, and should be a whole number."


def leave_with(tab, dialog, form, how, /, **values):
    tab.show(dialog=dialog)
    tab.type_in(form=form, keep_dialog=True)
    getattr(tab, how)(**values)


@pytest.mark.parametrize(
    ("how", "values"),
    [("dismiss", {}), ("go", {"address": "#/"}), ("show", {"dialog": "save-page", "interrupting": True})],
)
def test_a_dialog_left_by_accident_keeps_even_a_short_text(tab, how, values):
    form, address = {"minutes": {"hours": "3"}}, tab.app.navigation.address
    leave_with(tab, "rest", form, how, **values)
    tab.go(address=address)
    tab.show(dialog="rest")
    assert tab.app.navigation.dialog_typed == form


def test_a_short_draft_does_not_push_out_a_long_one(tab):
    long = {"row": {"description": "a great many words " * 5}}
    leave_with(tab, "spend", long, "close")
    leave_with(tab, "rest", {"minutes": {"hours": "3"}}, "dismiss")
    tab.show(dialog="spend")
    assert tab.app.navigation.dialog_typed == long


def test_the_close_button_gives_up_a_short_text(tab):
    leave_with(tab, "rest", {"minutes": {"hours": "3"}}, "close")
    tab.show(dialog="rest")
    assert not tab.app.navigation.dialog_typed


def test_a_draft_is_not_offered_for_another_character(tab):
    leave_with(tab, "rest", {"minutes": {"hours": "3"}}, "dismiss")
    tab.example("page")
    tab.show(dialog="rest")
    assert not tab.app.navigation.dialog_typed
