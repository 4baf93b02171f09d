"""A file gives the same character however it was saved or typed, or else a message that names the cause."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondwind.core.campaign import Campaign, GmTable
from secondwind.core.character import Seat, Secrets
from secondwind.files import documents, json_text, starter
from secondwind.files.errors import Unreadable
from secondwind.files.header import VERSION
from tests.support import Tab, example

EXAMPLES = [each.file.removesuffix(".json") for each in starter.examples()]
SPY = example("spy")
TEXT = documents.write(SPY)


def read(data):
    (item,) = documents.read(data).items
    return item


def edited(change, text=TEXT):
    data = json.loads(text)
    change(data)
    return json.dumps(data)


def everywhere(value, change):
    if isinstance(value, dict):
        return change({key: everywhere(each, change) for key, each in value.items()})
    return [everywhere(each, change) for each in value] if isinstance(value, list) else change(value)


def respelt(change):
    return json.dumps(everywhere(json.loads(TEXT), change))


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_exactly_what_the_app_would_write(name):
    (listed,) = (each for each in starter.examples() if each.file == f"{name}.json")
    character = example(name)
    assert documents.write(character).encode() == listed.data()
    assert (character.name, character.game) == (listed.name, listed.game)
    assert character.rules == starter.rules(listed.game)
    assert bool(character.bent_rules()) == (name == "spy")


def test_a_file_is_readable_and_spells_levels_as_words():
    data = json.loads(TEXT)
    assert list(data)[:4] == ["format", "version", "id", "name"]
    assert data["build"]["attributes"]["perception"] == "Good"


SAME = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "pasted with its mark": "\ufeff" + TEXT,
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian, no mark": TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "in a code fence from a chat": f"```json\n{TEXT}```\n",
    "blank lines round it": f"\n\n  {TEXT}\n\n",
    "keys reversed": respelt(lambda each: dict(reversed(each.items())) if isinstance(each, dict) else each),
    "levels in any case": respelt(
        lambda each: f" {each.upper()} " if each in ("Good", "Fair", "Great") else each
    ),
    "numbers as text": respelt(lambda each: str(each) if type(each) is int else each),
    "numbers as floats": respelt(lambda each: float(each) if type(each) is int else each),
    "a line pasted twice": TEXT.replace('"age": 42', '"age": 42, "age": 42'),
    "a capital in a key": TEXT.replace('"age":', '"Age":'),
    "optional fields missing": edited(
        lambda data: [data.pop(key) for key in ("review", "history", "npc", "rules")]
    ),
    "optional fields null": edited(lambda data: data.update(review=None, npc=None)),
}


@pytest.mark.parametrize("way", SAME)
def test_a_file_as_people_save_it_gives_the_same_character(way):
    assert read(SAME[way]) == SPY


REFUSED = {
    "It is empty": b"",
    "It is not JSON": b"name,age\nOsric,42",
    "not UTF-8 or UTF-16": TEXT.replace("Osric", "Osrïc").encode("cp1252"),
    "cut off": TEXT[: len(TEXT) // 2],
    "a comma too many": TEXT.replace(f'"version": {VERSION},', '"version": [1,\n],'),
    "broken at line 3": TEXT.replace(f'"version": {VERSION},', '"version": 2,,'),
    "not Second Wind's": '{"name": "Osric", "level": 3}',
    "newer Second Wind": edited(lambda data: data.update(version=VERSION + 1)),
    "first version is 1": edited(lambda data: data.update(version=0)),
    "field format is": edited(lambda data: data.update(format="second-wind-poem")),
    "field game is “chess”": edited(lambda data: data.update(game="chess")),
    "build.age is “old”, and should be a whole number": edited(lambda data: data["build"].update(age="old")),
    "build.age is “1000”, and should be from 0 to 999": edited(lambda data: data["build"].update(age=1000)),
    "build.attributes.strength is “2”": edited(lambda data: data["build"]["attributes"].update(strength=2)),
    r"purchases\[0\].picks\[0\].level is missing": edited(
        lambda d: d["build"]["purchases"][0]["picks"][0].pop("level")
    ),
    "no focused purchase of 3 points": edited(lambda data: data["build"]["purchases"][0].update(points=3)),
    "build.gifts is “Patron”, and should be a list": edited(
        lambda data: data["build"].update(gifts="Patron")
    ),
    "build is a list": edited(lambda data: data.update(build=[])),
    "“age” is given twice": TEXT.replace('"age": 42', '"age": 42, "age": 43'),
    "field id is": edited(lambda data: data.update(id="../x")),
    "name is 201 characters long": edited(lambda data: data.update(name="x" * 201)),
    "has 10,001 entries": edited(lambda data: data["build"].update(gifts=[{"name": "x"}] * 10_001)),
    "100 purchases at most": edited(lambda data: data["build"].update(purchases=[{}] * 101)),
    "1,000 picked skills at most": edited(
        lambda data: data["build"].update(purchases=[{"picks": [{"name": "x", "level": "Fair"}] * 1001}])
    ),
    "200 Gifts and Faults at most": edited(lambda data: data["build"].update(gifts=[{"name": "x"}] * 200)),
    "may list 20,000": edited(
        lambda data: data["rules"].update(groups=[{"name": "x", "skills": ["y"] * 5000}] * 5)
    ),
    "over 20 MB": b" " * 20_000_001,
    "nested over 32": "[" * 100_000,
    "brackets and commas": "[" + "0," * 100_001 + "0]",
    "over 100,000 brackets": json.dumps(["a, b"] * 50_001),
    "field build.age is a number of over 30 digits": TEXT.replace('"age": 42', '"age": ' + "9" * 100_000),
    "field build.age is “NaN”, which is not a usable": TEXT.replace('"age": 42', '"age": NaN'),
    "field build.age is “1e999”": TEXT.replace('"age": 42', '"age": 1e999'),
    r"field portrait.size\[1\] is “-Infinity”": edited(
        lambda data: data.update(portrait={"size": [1, float("-inf"), float("nan")]})
    ),
    "It holds “NaN”": "NaN",
    "“” is given twice": TEXT.replace('"age": 42', '"age": 42, "": 1, "": 2'),
    "field records is missing": '{"format": "second-wind-backup", "version": 1}',
    "40,000 at most": json.dumps(
        {"format": "second-wind-backup", "version": 1, "records": dict.fromkeys(range(40_001))}
    ),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_cannot_be_read_says_why(message):
    with pytest.raises(Unreadable, match=message):
        documents.read(REFUSED[message])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_off(encoding):
    whole = documents.write(replace(example("mage"), name="Téodric 🎲")).rstrip().encode(encoding)
    for length in range(8, len(whole)):
        with pytest.raises(Unreadable, match="cut off"):
            documents.read(whole[:length])


def test_unknown_fields_are_kept_at_every_depth_through_play():
    def add(data):
        data["portrait"] = {"url": "x", "size": [1, 2.5]}
        data["build"]["purchases"][0]["picks"][0]["teacher"] = "Abbot"
        data["play"]["mood"] = None
        data["rules"]["skills"][0]["page"] = 12

    tab = Tab()
    tab.receive(edited(add))
    tab.play(move="spend", cost=1)
    data = json.loads(tab.reloaded().file_of(SPY))
    assert data["portrait"] == {"url": "x", "size": [1, 2.5]}
    assert data["build"]["purchases"][0]["picks"][0]["teacher"] == "Abbot"
    assert data["play"]["mood"] is None
    assert data["rules"]["skills"][0]["page"] == 12


def test_a_players_file_holds_nothing_of_the_gms():
    character = replace(SPY, gm=Secrets("a traitor"), seat=Seat("table"), history={"gm": {"laptop": 1}})
    campaign = Campaign(id="c", rules=SPY.rules, table=GmTable(notes="a traitor"))
    for item in (character, campaign):
        data = json.loads(documents.write(item))
        assert "a traitor" not in json.dumps(data)
        assert not {"gm", "seat", "table"} & {*data, *data["history"]}


def test_a_file_with_no_id_is_the_same_character_each_time():
    text = edited(lambda data: data.pop("id"))
    assert read(text).id == read(text).id != ""


@given(st.text(st.characters(), max_size=50) | st.just("\ud83c half an emoji"))
def test_any_text_round_trips(text):
    character = replace(SPY, name=text, build=replace(SPY.build, story=text))
    assert read(documents.write(character).encode()) == character


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Sir Aldric", "Sir-Aldric-second-wind.json"),
        ("../../etc/<b>:\0x", "etc-b-x-second-wind.json"),
        ("ליאור\u202egpj.exe", "ליאור-gpj-exe-second-wind.json"),
        ("🎲", "unnamed-second-wind.json"),
    ],
)
def test_a_file_name_is_safe_anywhere(title, name):
    assert documents.file_name(title) == name


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["Good", "1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)


def slots(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value[:3]):
        yield value, key
        if isinstance(each, dict | list):
            yield from slots(each)


@settings(max_examples=250)
@given(st.sampled_from(["spy", "mage"]), st.randoms(use_true_random=True), JSON)
@pytest.mark.slow
def test_any_value_in_any_field_gives_a_usable_character_or_our_own_error(name, rng, value):
    data = documents.for_players(example(name))
    holder, key = rng.choice(list(slots(data)))
    holder[key] = value
    tab = Tab()
    tab.receive(json.dumps(data))
    assert len(tab.everything) + len(tab.app.pending_import.unread) == 1
    for item in tab.everything.values():
        assert item.sheet_facts()
        assert tab.beside().named(item.title) == item


@given(st.binary(max_size=40) | JSON.map(json_text.write))
def test_any_other_input_gives_our_own_error(data):
    with pytest.raises(Unreadable):
        documents.read(data)
