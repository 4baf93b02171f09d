"""Undo's steps are small, outlive their tab, and give way to anything that the user has made."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from secondwind.app.navigation import address_of
from secondwind.app.seating import table_at
from secondwind.files import stored
from secondwind.files.records import key_of
from secondwind.fudge.attacks.striking import likely_target
from secondwind.mechanics.turns import Fight
from secondwind.storage import patches, undo_stack
from secondwind.ui.render import draw
from tests.chronicled import markdown
from tests.party import Party
from tests.support import PowerCut, Tab, deryni


def any_json(rng, depth=0):
    size = rng.randrange(5)
    match rng.randrange(3) if depth < 3 else 0:
        case 0:
            return rng.choice([None, 0, 2, "set", "remove"])
        case 1:
            return [any_json(rng, depth + 2) for _ in range(2 * size)]
    return {key: any_json(rng, depth + 1) for key in rng.sample("abcde", size)}


def test_a_patch_makes_one_value_of_any_other_and_keeps_the_order_of_keys():
    rng = Random(1)
    for _ in range(3000):
        start, end = {"a": any_json(rng)}, {"a": any_json(rng)}
        patch = json.loads(json.dumps(patches.diff(start, end)))
        assert json.dumps(patches.apply(patch, start)) == json.dumps(end), (start, end)


def test_a_patch_of_a_full_log_holds_only_the_line_that_fell_off():
    old = list(range(40))
    assert patches.diff({"log": [*old[1:], 40]}, {"log": old}) == {
        "log": ["splice", [[40, 40, [0]], [1, 0, []]]]
    }


def reordered(record):
    """As a release whose classes list their fields the other way round would have written it."""
    return record | {name: dict(reversed(record[name].items())) for name in ("play", "build")}


def test_a_step_does_not_depend_on_the_order_of_a_records_fields():
    steps = []
    for rewrite in (dict, reordered):
        tab = Tab()
        key = tab.example("adept")
        untouched = tab.here.play
        tab.play(move="spend", cost=2, kind="magic")
        tab.shared.texts[key] = stored.to_text(rewrite(json.loads(tab.shared.texts[key])))
        tab = tab.reloaded()
        tab.play(move="sleep")
        steps.append(tab.app.undos.newest().changes[key])
        tab.shared.texts[key] = stored.to_text(rewrite(json.loads(tab.shared.texts[key])))
        tab = tab.reloaded()
        tab.undo()
        tab.undo()
        assert tab.here.play == untouched
    assert steps[0] == steps[1]


def test_undo_puts_a_removed_key_back_in_its_place_in_a_users_mapping():
    tab, reasons = Tab(), {"c": "third", "a": "first", "b": "second"}
    tab.example()
    for each in (reasons, {"c": "third", "b": "second"}):
        tab.save("", [replace(tab.here, build=replace(tab.here.build, reasons=each))])
    tab.undo()
    assert list(tab.here.build.reasons) == list(reasons)


def plays(tab):
    return {key: each.play for key, each in tab.everything.items() if key.startswith("character:")}


def fighting(tab):
    """Each fighter strikes in turn, and each test that falls due is rolled."""
    rng = Random(1)
    yield {"move": "start_combat", "who": [each.id for each in tab.app.library.seated(tab.here)]}
    while True:
        fight = Fight(table_at(tab.app, key_of(tab.here))[0])
        if hurt := next((each for each in fight.order if each.tests_due), None):
            yield {"move": "roll_test", "who": [hurt.id], "test": hurt.tests_due[0], "roll": 2}
        elif fight.up:
            target, roll = likely_target(fight, fight.up).id, rng.choice([0, 1, 2, 2])
            yield {"move": "strike", "who": [fight.up.id], "target": target, "roll": roll, "their_roll": -1}
        else:
            yield {"move": "end_round", "number": fight.round}


@pytest.mark.slow
def test_a_hundred_steps_of_a_fight_with_twelve_outlive_the_tab():
    tab = Tab()
    key = tab.example()
    for _ in range(40):
        tab.play(move="rest", minutes=1)
    veteran = tab.here
    tab.delete(key=key)
    tab.create_campaign(game="deryni", name="The Marches")
    party = [
        replace(veteran, id=f"p{n}", name=f"Knight {n}", npc=n > 5, rules=tab.here.rules) for n in range(12)
    ]
    tab.save("", party)
    for each in party:
        tab.seat(character=key_of(each))
    before = plays(tab), markdown(tab)
    for_all = [
        {"move": "start_combat"},
        {"move": "spend", "cost": 1},
        {"move": "roll_check", "trait": "skill:sword", "difficulty": "Good"},
        {"move": "end_combat"},
        {"move": "sleep"},
    ]
    used, made = tab.shared.used_by_steps, Counter()
    for move in for_all * 2:
        tab.play(who=[each.id for each in party], **move)
    # A hundred of these, which are the largest, would fit too.
    assert 10 * (tab.shared.used_by_steps - used) < undo_stack.MOST_TEXT
    for move in islice(fighting(tab), undo_stack.MOST_STEPS - 11):
        tab.play(**move)
        made[move["move"]] += 1
    tab.play(move="end_combat", who=[each.id for each in party], cost=1)
    assert made >= Counter(strike=30, roll_test=30, end_round=3)
    assert sum(len(each.wounds) for each in plays(tab).values()) >= 12
    later = tab.beside()
    for _ in range(undo_stack.MOST_STEPS):
        later.undo()
    assert (plays(later), markdown(later)) == before


def test_a_change_of_rules_holds_only_what_changed_and_is_undone_once_the_old_rules_are_gone():
    tab = Tab()
    tab.create_campaign(game="deryni", name="F")
    rules, used = tab.here.rules, tab.shared.used_by_steps
    for name in ("Fe", "F", "Fo", "Fox"):
        tab.set_field(path=["rules", "name"], label="Name", value=name, field="name")
    tab.write(tab.app.navigation.key, "rules.options.rest", "each-pool")
    assert tab.shared.used_by_steps - used < 2000
    assert len(tab.app.library.keys("rules:")) == 1
    later = tab.beside()
    later.undo()
    later.undo()
    assert later.here.rules == rules


def test_undo_and_redo_outlive_a_closed_tab():
    tab = Tab()
    tab.example()
    for cost in (1, 2):
        tab.play(move="spend", cost=cost)
    tab.beside().undo()
    assert tab.beside().here.play.stamina_marked == 1
    tab.beside().redo()
    assert tab.beside().here.play.stamina_marked == 3


def test_a_step_that_two_tabs_have_is_undone_once():
    first = Tab()
    first.example()
    for cost in (1, 2):
        first.play(move="spend", cost=cost)
    second = first.beside()
    assert second.undo().startswith("Undone: Effort: 2 Stamina")
    assert first.undo() == "Undone: Effort: 1 Stamina"
    assert second.attempt("undo").text == "There is nothing to undo here."


def test_a_blocked_undo_names_the_other_tabs_step_and_works_once_that_is_undone():
    first = Tab()
    first.example()
    first.play(move="spend", cost=1)
    second = first.beside()
    second.play(move="spend", cost=2)
    assert "(Effort: 2 Stamina" in first.attempt("undo").text
    second.undo()
    first.undo()
    assert first.here.play.stamina_marked == 0


def test_a_blocked_undo_names_the_player_and_the_move():
    party = Party(live=True)
    phone = party.joins("knight", player="Ann")
    party.gm.go(address=address_of(party.key))
    party.gm.play(move="spend", cost=1)
    party.settle()
    phone.move("spend", cost=2)
    party.settle()
    said = party.gm.attempt("undo").text
    assert said.startswith("Ann has changed the same thing since (Sir Aldric Thorne: Effort: 2 Stamina")


def test_steps_give_way_before_recently_deleted_and_still_serve_their_tab():
    tab = Tab()
    tab.delete(key=tab.example("spy"))
    key = tab.example()
    tab.play(move="spend", cost=1)
    room = tab.shared.used_by_steps
    tab.shared.quota = tab.shared.used + room
    tab.write(key, "kit.notes", "n" * (room - 500))
    assert (tab.app.store.unsaved, len(tab.app.library.keys("deleted:"))) == ([], 1)
    tab = tab.reloaded()
    tab.undo()
    tab.undo()
    assert tab.here.play.stamina_marked == 0


def test_no_backup_or_saved_page_holds_a_step():
    tab = Tab()
    tab.delete(key=tab.example("spy"))
    tab.example()
    tab.save_page(with_data=True)
    assert "Osric" in "".join(text for key, text in tab.shared.texts.items() if key.startswith("undo:"))
    for text in (tab.device.given[-1], tab.backup()):
        assert ("Aldric" in text, "Osric" in text) == (True, False)


@pytest.mark.parametrize("damage", ["{", "[]", '{"label":"","changes":{"a":1}}', '{"label":"","changes":[]}'])
def test_a_damaged_step_is_dropped(damage):
    tab = Tab()
    tab.example()
    tab.play(move="spend", cost=1)
    tab.shared.texts[f"undo:{tab.app.undos.newest().number}"] = damage
    assert tab.beside().attempt("undo").text == "There is nothing to undo here."


@pytest.mark.parametrize("cut_off", ["spending", "undoing"])
def test_after_a_power_cut_no_step_is_taken_back_twice(cut_off):
    for writes in count():
        tab, finished = Tab(), False
        tab.save("", [deryni("Superb")])
        tab.go(address="#/c/bob")
        tab.play(move="spend", cost=1)
        tab.play(move="spend", cost=2)
        tab.shared.writes_left = writes
        with suppress(PowerCut):
            finished = tab.undo() if cut_off == "undoing" else tab.play(move="spend", cost=1)
        tab.shared.writes_left = None
        later = tab.beside()
        marks = [later.here.play.stamina_marked]
        for _ in range(4):
            later.attempt("undo")
            marks.append(later.here.play.stamina_marked)
        assert set(marks) <= {0, 1, 3, 4}, writes
        assert marks == sorted(marks, reverse=True), writes
        if finished:
            break
    assert marks[-1] == 0


def test_quick_taps_on_undo_and_redo_all_count():
    tab = Tab()
    tab.example()
    tab.play(move="spend", cost=1)
    tab.play(move="spend", cost=1)
    tab.undo()
    buttons = [each.partition(">")[0] for each in draw(tab.app).page.split("<button")]
    assert ["data-repeats" in each for each in buttons if 'id="undo"' in each or 'id="redo"' in each] == [
        True
    ] * 2


def test_storage_holds_only_ascii_and_files_stay_readable():
    tab, words = Tab(), "“Rhémuth” 🐉 \\u00e9"
    tab.create_campaign(game="deryni", name=words)
    tab.add_npc(name=words)
    tab.add_line(text=words)
    tab.delete(key=key_of(tab.app.library.seated(tab.here)[0]))
    assert all(text.isascii() for text in tab.shared.texts.values())
    backup, other = tab.backup(), Tab()
    assert backup.count("“Rhémuth” 🐉") >= 3
    other.receive(backup)
    assert other.beside().named(words).rules == tab.here.rules
    assert all(text.isascii() for text in other.shared.texts.values())
    assert other.app.library.chronicles.pages(tab.here.id) == tab.app.library.chronicles.pages(tab.here.id)


def test_steps_give_way_to_a_half_typed_form():
    tab = Tab()
    tab.example()
    for _ in range(5):
        tab.play(move="rest", minutes=1)
    tab.shared.quota = tab.shared.used + tab.shared.used_by_steps
    tab.type_in(form={"text": "n" * 1000})
    assert tab.beside().app.navigation.typed == {"text": "n" * 1000}


def test_unsaved_work_that_another_tab_overtakes_keeps_the_marks_of_both():
    first = Tab()
    key = first.example()
    second = first.beside()
    first.shared.quota = first.shared.used
    first.write(key, "kit.notes", "mine" * 500)
    first.remove(path=["build", "gifts", 0], label="")
    first.shared.quota = None
    second.remove(key=key, path=["build", "purchases", 0], label="")
    marks = first.here.history.keys() | second.here.history.keys()
    assert sum("/" in name for name in marks) == 2
    first.retry_saving()
    assert first.beside().everything[key].history.keys() == marks


def test_undoing_an_import_unlearns_the_marks_on_its_entries():
    tab, other = Tab(), Tab()
    key = tab.example()
    other.receive(tab.file_of(key))
    other.remove(key=key, path=["build", "gifts", 0], label="")
    before = tab.here
    tab.save("Imported", [other.everything[key]], imported=True)
    assert any("/" in name for name in tab.everything[key].history)
    tab.go(address="#/")
    tab.beside().undo()
    assert tab.everything[key] == before


def test_undo_never_makes_public_a_line_that_another_tab_has_made_private():
    tab = Tab()
    tab.create_campaign(game="deryni")
    tab.add_line(text="The guide is true.")
    (id,) = tab.app.library.chronicles.words(tab.here.id)
    tab.change_line(entry=id, text="The guide is false.")
    tab.beside().mark_private(entries=[id], private=True)
    assert tab.attempt("undo").tone == "refused"
    assert '"private":true' in tab.app.library.chronicles.entry(tab.here.id, id)
