import pytest

from secondwind.app.navigation import address_of
from secondwind.storage import undo_stack
from secondwind.ui.dock import Dock
from secondwind.ui.render import draw
from tests.support import Tab, deryni


def content(tab):
    return {
        key: (each.name, each.build, each.play, each.rules, each.seat)
        if hasattr(each, "play")
        else (each.rules, each.table)
        for key, each in tab.everything.items()
    }


def test_everything_can_be_undone_and_redone_across_reloads():
    tab = Tab()
    states = [content(tab)]

    def did(_):
        states.append(content(tab))

    did(key := tab.example("adept"))
    did(tab.edit(edit="set_attribute", attribute="stamina", level="Poor", label=""))
    did(tab.create_campaign(game="deryni"))
    did(tab.seat(character=key))
    did(tab.add_npc(name="Guide"))
    did(tab.amend(amendment="remove_entry", list_id="groups", entry="combat", label=""))
    did(tab.adopt_rules(keys=[key], rules=tab.app.navigation.key))
    did(tab.play(move="timed", cost=1, every=60, minutes=120))
    did(tab.delete())
    did(tab.delete(key=key))
    for state in states[-2::-1]:
        tab = tab.reloaded()
        tab.go(address="#/")
        tab.undo()
        assert content(tab) == state
    assert tab.attempt("undo").text == "There is nothing to undo here."
    for state in states[1:]:
        tab = tab.reloaded()
        tab.redo()
        assert content(tab) == state


def test_a_new_action_ends_redo():
    tab = Tab()
    tab.example()
    tab.play(move="spend", cost=1)
    tab.undo()
    tab.play(move="sleep")
    assert tab.attempt("redo").text == "There is nothing to redo here."


def test_typing_in_one_field_is_one_step():
    tab = Tab()
    tab.create(rules="deryni")
    for field, text in (("name", "B"), ("name", "Bo"), ("name", "Bob"), ("story", "O"), ("story", "Once")):
        path = [field] if field == "name" else ["build", field]
        tab.set_field(path=path, label=field, value=text, field=field)
    tab.undo()
    assert (tab.here.name, tab.here.build.story) == ("Bob", "")
    tab.undo()
    assert tab.here.name == ""


def test_refused_typing_stays_in_its_field_and_out_of_the_character():
    tab = Tab()
    tab.example()
    notice = tab.attempt("set_field", path=["build", "age"], label="Age", value="3100", field="age")
    assert notice.text == "Age is “3100”, and should be from 0 to 999."
    assert (tab.here.build.age, tab.reloaded().app.navigation.typed) == (31, {"age": "3100"})


def test_undo_leaves_another_tabs_work_on_other_parts():
    first = Tab()
    key = first.example()
    first.play(move="spend", cost=2)
    first.beside().set_field(key=key, path=["name"], label="Name", value="Aldric the Bold")
    first.undo()
    assert (first.here.name, first.here.play.stamina_marked) == ("Aldric the Bold", 0)


def test_undo_declines_if_another_tab_has_changed_the_same_part():
    first = Tab()
    key = first.example()
    first.play(move="spend", cost=2)
    first.beside().play(key=key, move="spend", cost=1)
    for address in (first.app.navigation.address, "#/"):
        first.go(address=address)
        assert "Another tab" in first.attempt("undo").text
        assert first.everything[key].play.stamina_marked == 3


def test_the_history_is_bounded_in_steps_and_in_size():
    tab = Tab()
    tab.example()
    for _ in range(undo_stack.MOST_STEPS + 20):
        tab.play(move="rest", minutes=1)
    assert sum(key.startswith("undo:") for key in tab.shared.texts) == undo_stack.MOST_STEPS
    for number in range(70):
        tab.set_field(path=["kit", "notes"], label="Notes", value=str(number % 10) * 20_000)
    assert tab.shared.used_by_steps < undo_stack.MOST_TEXT * 1.01


def test_undo_works_with_no_room_for_its_history():
    tab = Tab()
    tab.example()
    tab.session.quota, tab.shared.quota = 0, tab.shared.used + 250
    tab.play(move="spend", cost=2)
    assert not tab.app.store.unsaved
    tab.undo()
    assert tab.here.play.stamina_marked == 0


def test_undo_on_a_characters_screen_leaves_every_other_character_alone():
    tab = Tab()
    knight, adept = tab.example(), tab.example("adept")
    tab.play(move="spend", cost=1)
    tab.play(key=knight, move="spend", cost=2)
    tab.undo()
    assert [tab.everything[key].play.stamina_marked for key in (knight, adept)] == [2, 0]


def test_a_group_step_waits_for_a_later_one_that_is_out_of_sight():
    tab = Tab()
    knight, adept = tab.example(), tab.example("adept")
    tab.create_campaign(game="deryni")
    for key in (knight, adept):
        tab.seat(character=key)
    tab.play(move="spend", cost=1)
    tab.play(key=adept, move="spend", cost=1)
    tab.go(address=address_of(knight))
    assert tab.attempt("undo").text.startswith("First undo this")
    tab.go(address="#/")
    tab.undo()
    tab.undo()
    assert [tab.everything[key].play.stamina_marked for key in (knight, adept)] == [0, 0]


@pytest.mark.parametrize("what_comes_between", ["a wipe", "a pause", "a reload"])
def test_overtyped_text_can_be_had_back(what_comes_between):
    tab, story = Tab(), "Once upon a time, in a kingdom by the sea"
    tab.create(rules="deryni")
    tab.set_field(path=["build", "story"], label="Story", value=story, field="story")
    tab.time += 60 * (what_comes_between == "a pause")
    tab = tab.reloaded() if what_comes_between == "a reload" else tab
    typed = "x" if what_comes_between == "a wipe" else story[:-3]
    tab.set_field(path=["build", "story"], label="Story", value=typed, field="story")
    tab.undo()
    assert tab.here.build.story == story


def test_one_id_inside_another_is_not_the_same_character():
    tab = Tab()
    for id in ("bob", "bob2"):
        tab.save("", [deryni(id=id)])
        tab.play(key=f"character:{id}", move="spend", cost=1)
    tab.go(address="#/c/bob")
    tab.undo()
    assert [each.play.stamina_marked for each in tab.everything.values()] == [0, 1]


@pytest.mark.parametrize("tab_of_the_character", ["play", "build", "sheet", "share", "rules"])
def test_no_screen_of_a_character_undoes_its_making(tab_of_the_character):
    tab = Tab()
    tab.example("adept")
    tab.play(move="spend", cost=1)
    key = tab.example()
    tab.go(address=address_of(key, tab_of_the_character))
    before = tab.everything
    assert tab.attempt("undo").text == "There is nothing to undo here."
    assert tab.everything == before


def test_a_screen_that_shows_nobody_undoes_nothing():
    tab = Tab()
    tab.example()
    for address in ("#/c/nobody", "#/about", "#/data"):
        tab.go(address=address)
        assert tab.attempt("undo").tone == "refused"


def test_play_and_build_each_undo_their_own():
    tab = Tab()
    key = tab.example()
    tab.play(move="spend", cost=1)
    tab.go(address=address_of(key, "build/attributes"))
    tab.edit(edit="set_attribute", attribute="agility", level="Superb", label="")
    tab.go(address=address_of(key, "play"))
    tab.undo()
    assert tab.attempt("undo").tone == "refused"
    assert (tab.here.play.stamina_marked, str(tab.here.build.attributes["agility"])) == (0, "Superb")
    tab.go(address=address_of(key, "build/skills"))
    tab.undo()
    assert str(tab.here.build.attributes["agility"]) == "Mediocre"


def test_undo_says_whom_and_what_it_will_change():
    tab = Tab()
    key = tab.example()
    tab.go(address="#/")
    assert Dock(tab.app).undo == "Undo removes Sir Aldric Thorne"
    tab.play(key=key, move="spend", cost=1)
    assert Dock(tab.app).undo == "Undo changes Sir Aldric Thorne"
    tab.go(address=address_of(key))
    assert ">Undo for Sir Aldric Thorne: Effort: 1 Stamina<" in draw(tab.app).page
    tab.undo()
    assert Dock(tab.app).redo == "Redo for Sir Aldric Thorne: Effort: 1 Stamina"


def test_gear_is_taken_back_after_another_tab_has_written_notes():
    tab = Tab()
    key = tab.example()
    gear = tab.here.kit.gear
    tab.write(key, "kit.gear", "A lamp")
    tab.beside().write(key, "kit.notes", "Owes the miller")
    tab.undo()
    assert (tab.here.kit.gear, tab.here.kit.notes) == (gear, "Owes the miller")


def test_a_change_that_a_reload_lost_is_not_blamed_on_another_tab():
    tab = Tab()
    key = tab.example()
    tab.shared.quota = tab.shared.used
    tab.write(key, "kit.notes", "n" * 5000)
    assert tab.reloaded().attempt("undo").text.startswith("That was never saved")


def test_a_build_that_rubs_out_marks_says_so_and_undo_brings_them_back():
    tab = Tab()
    key = tab.example("adept")
    tab.play(move="spend", cost=3, kind="magic")
    assert "3 marked no longer fit" in tab.write(key, "build.blood", "human")
    tab.undo()
    assert tab.here.play.power_marked == 3


@pytest.mark.parametrize("name", ["adept", "knight", "page", "spy"])
def test_a_step_is_the_same_whether_or_not_the_tab_wrote_what_it_starts_from(name):
    steps = []
    for reloaded in (False, True):
        tab = Tab()
        key = tab.example(name)
        tab.play(key=key, move="spend", cost=1)
        tab = tab.reloaded() if reloaded else tab
        tab.play(key=key, move="sleep")
        (change,) = tab.app.undos.newest().changes.values()
        steps.append((change["back"]["play"], change["was"], change["left"]))
    assert steps[0] == steps[1]
