"""The migration from version 1."""

import json
from contextlib import suppress
from functools import reduce
from itertools import count

import pytest

from secondwind.files import documents, stored
from secondwind.files.migrations import version_2
from secondwind.files.migrations.version_1 import NEW_FIELDS
from secondwind.files.records import key_of
from secondwind.games import GAMES
from secondwind.site.schema import character_schema
from tests.files.make_fixtures import FIXTURES, first_browser
from tests.support import PowerCut, Tab


def outdated(tab):
    return [
        key
        for key in tab.app.library.keys("character:", "campaign:", "rules:")
        if not stored.is_current(tab.app.store.texts[key])
    ]


def test_a_start_upgrades_every_record_once():
    tab = first_browser().reloaded()
    assert outdated(tab.beside()) == []
    tab.shared.writes_left = 0
    assert len(tab.beside().everything) == 6


def test_an_upgrade_that_is_cut_off_at_any_write_loses_nothing():
    whole = first_browser().reloaded().everything
    for writes in count():
        old, finished = first_browser(), False
        old.shared.writes_left = writes
        with suppress(PowerCut):
            finished = old.reloaded()
        old.shared.writes_left = None
        tab = old.reloaded()
        assert (tab.everything, outdated(tab)) == (whole, []), writes
        if finished:
            break
    assert writes > 12


@pytest.mark.parametrize("room", [-5000, 0, 60, 150, 300])
def test_an_upgrade_that_is_short_of_room_loses_nothing_and_goes_on_later(room):
    whole, old = first_browser().reloaded().everything, first_browser()
    # As it is once the journal is settled, which would otherwise make room.
    old.shared.texts |= json.loads(old.shared.texts.pop("journal"))
    old.shared.quota = old.shared.used + room
    tab = old.reloaded()
    assert outdated(tab)
    assert (tab.everything, tab.app.store.unsaved) == (whole, [])
    old.shared.quota = None
    assert outdated(old.reloaded()) == []


def test_a_damaged_record_is_left_as_it_is():
    old = first_browser()
    key = "character:7c6582e2e662"
    old.shared.texts[key] = text = old.shared.texts[key].replace('"stamina":3', '"stamina":"much"')
    tab = old.reloaded()
    assert [(each.name, tab.shared.texts[key]) for each in tab.app.library.set_aside()] == [("Ghoul", text)]


def test_its_npcs_follow_the_next_change_of_rules():
    tab = first_browser().reloaded()
    tab.write(key_of(tab.here), "rules.options.rest", "stamina-first")
    assert tab.beside().named("Guide").rules == tab.here.rules


def test_an_upgrade_empties_the_undo_stack():
    """`evening.json` is one tab of release 1: both storages, and what it showed before each step."""
    evening, old = json.loads((FIXTURES / "v1/evening.json").read_bytes()), Tab()
    old.shared.texts, old.session.texts = evening["local"], evening["session"]
    tab = old.reloaded()
    tab.go(address="#/")
    whole = tab.everything
    assert tab.attempt("undo").text == "There is nothing to undo here."
    assert tab.everything == whole


def records_in(schema, definitions, path=""):
    """The names of the fields at each path."""
    for each in (schema, *schema.get("anyOf", ()), schema.get("items", {})):
        if "$ref" in each:
            record = definitions[each["$ref"].rpartition("/")[2]]
            fields = record.get("properties") or definitions["LogLine"]["properties"] | {"event": {}}
            yield path, set(fields)
            for name, field in fields.items():
                yield from records_in(field, definitions, f"{path}.{name}".lstrip("."))


@pytest.mark.parametrize("game", ["deryni", "vers"])
def test_every_field_that_is_new_since_is_claimed(game):
    def fields(schema):
        start = {"$ref": f"{game}.{GAMES[game].character.__name__}"}
        return dict(records_in(start, schema["$defs"]))

    old, new = fields(json.loads((FIXTURES / "v1/schema.json").read_bytes())), fields(character_schema())
    added = {(path, name) for path in old for name in new[path] - old[path]}
    tables = [each.get(owner, {}) for each in (NEW_FIELDS, version_2.NEW_FIELDS) for owner in ("", game)]
    claimed = {(path, name) for each in tables for path, names in each.items() for name in names}
    # Version 1 had no growth, wounds or events, so nothing in them can be in the way.
    claimed = {
        (path, name)
        for path, name in claimed
        if not path.startswith(("growth.", "play.wounds", "build.skills"))
    }
    claimed = {
        (path, name)
        for path, name in claimed
        if not name.endswith(("faces", "momentum", "dropped", "ladder"))
        and (path, name) != ("play.log", "lethal")
    }
    assert added == {each for each in claimed if each[0] != "table"} - {("", "$summary"), ("", "blazon")}


@pytest.mark.parametrize("game", ["deryni", "vers"])
def test_unknown_fields_are_kept_even_if_version_2_has_taken_their_names(game):
    def at(fields, path):
        found = reduce(dict.get, filter(None, path.split(".")), fields)
        return found[0] if isinstance(found, list) else found

    in_no_file = ("table", "gm", "seat")
    fields, added = (
        json.loads((FIXTURES / f"v1/{game}-character.json").read_bytes()),
        {
            path: names
            for path, names in (NEW_FIELDS[""] | NEW_FIELDS[game]).items()
            if path not in in_no_file
        },
    )
    for path, names in added.items():
        at(fields, path).update({name: ["mine"] for name in (*names, "colour")})
    tab = Tab()
    tab.receive(json.dumps(fields))
    written = json.loads(tab.reloaded().file_of(tab.here))
    for path, names in added.items():
        assert [at(written, path)[name] for name in ("colour", *(f"v1_{name}" for name in names))] == [
            ["mine"]
        ] * (len(names) + 1)


def test_its_rolls_at_a_table_become_the_gms_own():
    tab = Tab()
    tab.receive((FIXTURES / "v1/rolls.json").read_bytes())
    seated, alone = tab.named("Sir Aldric Thorne"), tab.named("Wat Fenner")
    assert [(line.about, line.private) for line in seated.play.log] == [("", False), *[("roll", True)] * 2]
    assert [(line.about, line.private) for line in alone.play.log] == [("roll", False)]
    assert [line["text"] for line in json.loads(tab.file_of(seated))["play"]["log"]] == ["Effort: 1 Stamina"]


def test_its_history_still_orders_two_files():
    tab, old = Tab(), (FIXTURES / "v1/deryni-character.json").read_bytes()
    tab.receive(old)
    tab.write(tab.app.navigation.key, "build.story", "Rewritten")
    tab.receive(old)
    assert tab.offers == {"build.story": ("older", "mine")}


WARD = {
    "build": {"abilities": [{"name": "Ward", "sustained": True}]},
    "play": {"sustained": [{"name": "Ward", "cost": 1}]},
}


@pytest.mark.parametrize(
    ("fields", "id_in_version_1"),
    [
        ({"name": "Bob", "game": "deryni", "build": {"age": 30}}, "d42b34f95591fe7f"),
        ({"name": "Ann", "game": "vers", **WARD}, "219720a846bf6844"),
    ],
)
def test_a_file_with_no_id_is_the_same_character_as_ever(fields, id_in_version_1):
    text = json.dumps({"format": "second-wind-character", "version": 1, **fields})
    assert documents.read(text).items[0].id == id_in_version_1
