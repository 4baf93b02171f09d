"""At a limit everything still works, and one step past it is refused and changes nothing."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import Annotated, get_args, get_origin

import pytest

from secondwind.core.character import Seat
from secondwind.files import documents
from secondwind.files.arguments import user_parameters
from secondwind.files.records import key_of
from secondwind.games import GAMES
from secondwind.site.schema import character_schema
from secondwind.ui.render import draw
from tests.playing import refusal
from tests.support import Tab, deryni, plain, vers

DEFINITIONS = character_schema()["$defs"]
WARD = {"name": "Ward", "sustained": True}
CHARACTERS = {
    "deryni": deryni(
        "Fair",
        "Fair",
        age=30,
        purchases=[
            {
                "group": "combat",
                "method": "repeated",
                "points": 2,
                "picks": [{"name": "Sword", "level": "Fair"}],
            }
        ],
        gifts=[{"name": "Luck"}],
        play={"modifiers": [{}], "long_term": [{}], "combat": {}, "activity": {}, "before_note": {}},
    ),
    "vers": vers(abilities=[WARD], play={"sustained": [{"name": "Ward", "cost": 1}]}),
    "fudge": plain(skills={"Sword": "Good"}, powers=[{"name": "Luck"}], play={"combat": {}, "wounds": [{}]}),
}


def edges(value, schema, path=()):
    """For each number and text in a file: its path, a value at its limit, and one past it."""
    if "$ref" in schema:
        schema = DEFINITIONS[schema["$ref"].rpartition("/")[2]]
    schema = schema.get("anyOf", [schema])[0]
    if "$ref" in schema:
        yield from edges(value, schema, path)
    elif "properties" in schema and value:
        for name in sorted(value.keys() & schema["properties"].keys() - {"rules"}):
            yield from edges(value[name], schema["properties"][name], (*path, name))
    elif "items" in schema and value:
        yield from edges(value[0], schema["items"], (*path, 0))
    elif "maximum" in schema:
        yield from (
            (path, schema[end], schema[end] + step) for end, step in (("minimum", -1), ("maximum", 1))
        )
    elif "maxLength" in schema:
        yield path, "x" * schema["maxLength"], "x" * (schema["maxLength"] + 1)


def with_value(fields, path, value):
    fields = deepcopy(fields)
    reduce(getitem, path[:-1], fields)[path[-1]] = value
    return json.dumps(fields)


def works_everywhere(tab, key, *tabs):
    for name in tabs:
        tab.go(address=f"#/c/{tab.app.item(key).id}/{name}")
        assert "cannot be shown" not in draw(tab.app).title
    assert not tab.device.errors
    stored = tab.app.item(key)
    history = {part: marks for part, marks in stored.history.items() if part != "seat"}
    assert documents.read(tab.file_of(key)).items == (replace(stored, seat=Seat(), history=history),)
    assert tab.reloaded().app.item(key) == tab.app.item(key)


@pytest.mark.parametrize("game", GAMES)
def test_every_field_of_a_file(game):
    fields = json.loads(documents.write(CHARACTERS[game]))
    del fields["rules"]
    found = list(edges(fields, DEFINITIONS[f"{game}.{GAMES[game].character.__name__}"]))
    assert len(found) > 30
    for path, at_the_limit, past_it in found:
        tab = Tab()
        # No one way of buying takes both the fewest points and the most.
        if path[-1] == "points" and "purchases" in path:
            fields["build"]["purchases"][0]["method"] = "broad" if at_the_limit == 1 else "repeated"
        tab.receive(with_value(fields, path, at_the_limit))
        assert not tab.app.pending_import.unread, path
        works_everywhere(tab, key_of(tab.here), "play", "sheet")
        assert path[-1] in refusal(documents.read, with_value(fields, path, past_it))


def bounded_arguments():
    """A move that several games share is tried in the first."""
    for move, (game, name) in {
        m: (g, n) for g in [*GAMES.values()][::-1] for n, m in g.moves.items()
    }.items():
        for argument, parameter in user_parameters(move).items():
            if get_origin(parameter.annotation) is Annotated and get_args(parameter.annotation)[0] is int:
                yield pytest.param(
                    game.id, name, argument, get_args(parameter.annotation)[1], id=f"{name} {argument}"
                )


USUAL = {
    "cost": 1,
    "every": 60,
    "minutes": 60,
    "day": 1,
    "hour": 1,
    "box": 1,
    "points": 1,
    "value": 1,
    "index": 0,
}
USUAL |= {"title": "Modifier", "active": False, "ability": {}}
USUAL |= {"difficulty": "Fair", "opponent": 0, "method": "surgery", "condition": "grazed", "track": "injury"}


@pytest.mark.parametrize(("game", "move", "argument", "limit"), list(bounded_arguments()))
def test_every_number_of_a_move(game, move, argument, limit):
    tab = Tab()
    fighting = {"combat": {}} if move in ("end_combat", "unqueue_from") else {}
    character = {
        "deryni": deryni(play={"modifiers": [{}], **fighting}),
        "vers": vers(),
        "fudge": plain(play={"wounds": [{}], **fighting}),
    }[game]
    tab.save("", [character])
    given = USUAL | {
        "key": (key := key_of(character)),
        "move": move,
        "pool": "stamina" if game == "deryni" else "energy",
    }
    for number in (limit.least - 1, limit.most + 1):
        assert "should be from" in tab.attempt("play", **given | {argument: number}).text
        assert tab.app.item(key) == character
    for number in (limit.least, limit.most):
        assert "should be" not in tab.attempt("play", **given | {argument: number}).text
        works_everywhere(tab, key, "play")


def picks(number):
    return [{"name": f"Skill {each}", "level": "Fair"} for each in range(number)]


@pytest.mark.parametrize(
    ("nearly_full", "one_more"),
    [
        (deryni(purchases=[{}] * 99), {"edit": "buy", "method": "general", "points": 1}),
        (deryni(gifts=[{"name": "Luck"}] * 199), {"edit": "take_trait", "list_id": "faults", "name": "Lame"}),
        (
            deryni(purchases=[{"picks": picks(999)}, {}]),
            {"edit": "pick_skill", "level": "Fair", "skill": "Bow"},
        ),
        (vers(abilities=[{}] * 199), {"edit": "add_ability"}),
    ],
    ids=["purchases", "Gifts and Faults", "skills", "abilities"],
)
def test_a_list_takes_as_many_as_the_docs_say_and_no_more(nearly_full, one_more):
    tab, key = Tab(), key_of(nearly_full)
    tab.save("", [nearly_full])
    where = [{"purchase": number} if one_more["edit"] == "pick_skill" else {} for number in (0, 1)]
    tab.edit(key=key, label="", **one_more, **where[0])
    full = tab.app.item(key)
    works_everywhere(tab, key, "sheet")
    assert tab.attempt("edit", key=key, label="", **one_more, **where[1]).tone == "refused"
    assert tab.beside().app.item(key) == full != nearly_full


def test_a_rule_set_lists_as_many_skills_as_the_docs_say_and_no_more():
    def listing(number):
        groups = [
            {"name": name, "skills": ["bow"] * size}
            for name, size in zip("ABC", (9000, 9000, number - 18_000), strict=True)
        ]
        return json.dumps(
            {"format": "second-wind-campaign", "version": 2, "game": "deryni", "rules": {"groups": groups}}
        )

    assert len(documents.read(listing(20_000)).items[0].rules.groups) == 3
    assert "20,001" in refusal(documents.read, listing(20_001))


def test_a_paste_takes_as_much_text_as_the_docs_say_and_no_more():
    tab = Tab()
    tab.create_campaign(game="deryni")
    paste = {"amendment": "paste", "list_id": "skills", "label": "Pasted"}
    assert "at most" in tab.attempt("amend", **paste, text="Punting".ljust(1_000_001)).text
    tab.amend(**paste, text="Punting".ljust(1_000_000))
    assert tab.here.rules.skill("punting")
