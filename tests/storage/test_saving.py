"""Nothing is lost to full storage, a cut-off write, a damaged record or a second tab."""

import json
from dataclasses import replace

import pytest

from secondwind.app import dispatch
from secondwind.app.commands import Command
from secondwind.files import documents
from secondwind.files.header import VERSION
from secondwind.files.records import fingerprint, key_of
from secondwind.ui.render import draw
from tests.support import FrailStorage, Tab, example

SMALLEST_QUOTA = 2_600_000


def marked(tab, key):
    return tab.everything[key].play.stamina_marked


def party():
    tab = Tab()
    keys = [tab.example(name) for name in ("knight", "adept", "page")]
    tab.create_campaign(game="deryni")
    for key in keys:
        tab.seat(character=key)
    return tab


def test_every_action_is_stored_at_once():
    tab = Tab()
    key = tab.example()
    tab.play(move="spend", cost=2)
    assert marked(tab.beside(), key) == 2
    assert tab.device.persistent


def test_a_rule_set_is_stored_once_and_goes_with_its_last_user():
    tab = Tab()
    keys = [tab.example("knight"), tab.example("adept")]
    assert len(tab.app.library.keys("rules:")) == 1
    for key in keys:
        tab.delete(key=key)
    tab.empty_deleted()
    assert not any(key.startswith("rules:") for key in tab.shared.texts)
    assert tab.attempt("undo").text == "There is nothing to undo here."


def test_with_storage_full_the_last_good_copy_stays_and_export_works_from_memory():
    tab = Tab()
    key = tab.example()
    good, tab.shared.quota = tab.shared.texts[key], tab.shared.used
    tab.set_field(path=["kit", "notes"], label="Notes", value="n" * 5000)
    assert tab.app.store.unsaved
    assert tab.shared.texts[key] == good
    assert "n" * 5000 in tab.file_of(key)
    assert "n" * 5000 in tab.backup()
    assert tab.retry_saving() == "Still not saved."
    tab.shared.quota = None
    assert tab.retry_saving() == "Everything is saved."
    assert tab.beside().everything[key].kit.notes == "n" * 5000


def test_deleting_makes_room_for_what_is_unsaved():
    tab = party()
    spare = tab.example("spy")
    tab.shared.quota = tab.shared.used
    tab.go(address=f"#/campaign/{tab.named('New campaign').id}")
    tab.set_field(path=["table", "notes"], label="Notes", value="n" * 1500)
    assert tab.app.store.unsaved
    tab.agreeing(tab.delete(key=spare))
    assert not tab.app.store.unsaved
    assert tab.beside().everything == tab.everything


@pytest.mark.slow
def test_500_characters_fit_the_smallest_storage():
    tab = Tab(FrailStorage(SMALLEST_QUOTA))
    key = tab.example("spy")
    for _ in range(40):
        tab.play(move="rest", minutes=60)
    played = tab.app.item(key)
    for number in range(499):
        tab.save("", [replace(played, id=f"spy-{number}")])
    assert not tab.app.store.unsaved
    assert [each.build for each in tab.beside().everything.values()] == [played.build] * 500


DAMAGE = {
    "cut off": lambda text: text[:200],
    "newer": lambda text: text.replace(f'"version":{VERSION}', f'"version":{VERSION + 1}'),
    "build.age": lambda text: text.replace('"age":31', '"age":"?"'),
    "another's name": lambda text: text.replace('"id":"', '"id":"x', 1),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_record_is_set_aside_and_never_overwritten(cause):
    tab = Tab()
    key, other = tab.example(), tab.example("adept")
    file = tab.file_of(key)
    damaged = tab.shared.texts[key] = DAMAGE[cause](tab.shared.texts[key])
    tab = tab.beside()
    (aside,) = tab.app.library.set_aside(thorough=True)
    assert (aside.name, cause in aside.reason) == ("Sir Aldric Thorne", True)
    assert tab.everything[other]

    tab.receive(file)
    assert tab.everything[key].name == "Sir Aldric Thorne"
    (aside,) = tab.app.library.set_aside(thorough=True)
    assert tab.shared.texts[aside.key] == damaged
    tab.download_aside(record=aside.key)
    tab.discard_aside(record=aside.key)
    assert damaged in json.loads(tab.device.given[-1])["records"].values()
    assert not tab.app.library.set_aside(thorough=True)


@pytest.mark.parametrize("own_rules", [False, True])
def test_a_character_opens_though_its_rules_are_damaged(own_rules):
    tab = Tab()
    key = tab.example()
    if own_rules:
        tab.set_field(path=["rules", "options", "rest"], label="Rest", value="each-pool")
    (rules,) = tab.app.library.keys("rules:")
    tab.shared.texts[rules] = "{damaged"
    tab = tab.beside()
    tab.play(key=key, move="spend", cost=1)
    assert tab.beside().everything[key].build == example("knight").build
    assert "{damaged" in tab.shared.texts.values()


@pytest.mark.parametrize("key", ["head", "place", "journal", "pending", "undo:1"])
@pytest.mark.parametrize("text", ["{", "[]", '{"address": 3, "revision": "x"}'])
def test_damaged_bookkeeping_stops_nothing(key, text):
    tab = Tab()
    character = tab.example()
    tab.shared.texts[key] = tab.session.texts[key] = text
    tab = tab.reloaded()
    tab.play(key=character, move="spend", cost=1)
    assert marked(tab.beside(), character) == 1


def test_two_tabs_add_to_each_others_work():
    first = Tab()
    key = first.example()
    second = first.beside()
    for tab in (first, second, first):
        tab.play(key=key, move="spend", cost=1)
    assert marked(second, key) == 3


def test_an_unsaved_change_that_another_tab_overtook_is_set_aside():
    first = Tab()
    key = first.example()
    second = first.beside()
    first.shared.quota = first.shared.used
    first.set_field(path=["kit", "notes"], label="Notes", value="mine" * 500)
    first.shared.quota = None
    second.write(key, "kit.notes", "theirs")
    first.retry_saving()
    assert first.here.kit.notes == "theirs"
    assert "Another tab changed <bdi>Sir Aldric Thorne" in draw(first.app).page
    (aside,) = second.beside().app.library.set_aside()
    assert "mine" * 500 in first.shared.texts[aside.key]
    fresh = Tab()
    fresh.receive(first.backup())
    assert fresh.named("Sir Aldric Thorne (set aside)").kit.notes == "mine" * 500
    first.open_aside(record=aside.key)
    assert (first.here.kit.notes, first.app.library.set_aside()) == ("mine" * 500, [])


def test_an_unexpected_error_changes_nothing_and_says_so_plainly():
    tab = Tab()
    tab.example()
    before = tab.everything
    dispatch.dispatch(tab.app, Command("set_field", {"path": ["no-such-field"], "label": "", "value": 1}))
    assert tab.app.notice.text == dispatch.UNEXPECTED
    assert len(tab.device.errors) == 1
    assert tab.beside().everything == before


def test_the_backup_reminder_waits_for_changes_and_then_keeps_quiet_for_a_week():
    tab = Tab()
    key = tab.example()

    def due_after(changes, days):
        for _ in range(changes):
            tab.play(key=key, move="rest", minutes=1)
        tab.time += days * 86_400
        return tab.app.store.info.backup_due(tab.app.now)

    assert [due_after(20, 30), due_after(5, 0)] == [False, True]
    tab.remind_later()
    assert [due_after(50, 6), due_after(0, 1)] == [False, True]
    tab.backup()
    assert not due_after(3, 30)
    assert tab.beside().app.store.info.changes == 3


def test_a_record_that_cannot_fit_costs_no_log_and_holds_back_no_tap():
    source, tab = Tab(), Tab()
    source.example("adept")
    source.set_field(path=["kit", "notes"], label="Notes", value="n" * 20_000)
    key = tab.example()
    for _ in range(30):
        tab.play(move="rest", minutes=60)
    tab.shared.quota = tab.shared.used + 5000
    tab.receive(source.file_of(source.here))
    tab.play(key=key, move="spend", cost=1)
    (stored,) = tab.beside().everything.values()
    assert (len(stored.play.log), stored.play.stamina_marked) == (31, 1)
    assert list(tab.app.store.unsaved) == [key_of(source.here)]


def test_a_too_new_rule_set_is_never_swept_away():
    tab = Tab()
    spare = tab.example("mage")
    tab.create_campaign(game="deryni")
    key, rules = tab.app.navigation.key, f"rules:{fingerprint(tab.here.rules)}"
    newer = tab.shared.texts[rules] = tab.shared.texts[rules].replace(
        f'"version":{VERSION}', f'"version":{VERSION + 1}'
    )
    tab = tab.beside()
    tab.add_npc(key=key)
    for each in (spare, key, key_of(tab.named("NPC"))):
        tab.delete(key=each)
    assert tab.shared.texts[rules] == newer
    assert [each.key for each in tab.beside().app.library.set_aside(thorough=True)] == [rules]


def test_unknown_fields_in_the_rules_cannot_pass_for_the_records_own():
    tab = Tab()
    data = documents.for_players(example("mage"))
    data["rules"] |= {"version": 2, "format": "theirs", "game": "chess"}
    tab.receive(json.dumps(data))
    assert tab.beside().everything == tab.everything
