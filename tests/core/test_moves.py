"""Moves are plain data: the same moves on the same table always give the same table."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from types import NoneType, SimpleNamespace
from typing import Annotated, ClassVar, Literal, get_args, get_origin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondwind.core.announcement import announcement, sentence
from secondwind.core.event import KINDS, Event
from secondwind.core.move import Move
from secondwind.core.record import Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.files import codec, documents, moves
from secondwind.files.arguments import user_parameters
from secondwind.fudge.ladder import SEVEN_LEVELS, Level
from secondwind.games import GAMES
from secondwind.games.vers.attacks.aiming import Aim
from secondwind.games.vers.build import Ability
from secondwind.mechanics import requests
from tests.playing import log, refusal
from tests.support import deryni, plain, vers

DISABLED = {"conditions": {"disabled": 1, "distracted": 1}}
TIRING = {"fatigue": "vigour", "power": "will"}
PARTIES = {
    "deryni": (
        deryni(
            "Fair",
            "Fair",
            id="al",
            age=44,
            play={"fudge_points": 14, "wounds": [{"level": "critical", "untested": True}]},
        ),
        deryni("Poor", id="bo", age=39),
        deryni("Great", "Poor", id="cy", play={"fudge_points": 14, "wounds": [{"level": "hurt"}]}),
    ),
    "vers": (
        vers(id="al", options={"power_level": 9, "pools": "energy"}, strength=4, weapons=["axe"]),
        vers(1, 0, id="bo", options={"power_level": 3}),
        replace(vers(2, 4, id="cy", options={"turn_limit": "flat"}, play=DISABLED), npc=True),
    ),
    "fudge": (
        plain(
            "al", options=TIRING, attributes={"will": "Good"}, weapons=["sword"], play={"fudge_points": 40}
        ),
        plain(
            "bo", options=TIRING | {"combat": "alternating"}, attributes={"vigour": "Poor"}, weapons=["bow"]
        ),
        plain(
            "cy",
            options=TIRING,
            npc=True,
            skills={"Brawling": "Good"},
            play={"wounds": [{"level": "hurt"}, {}]},
        ),
    ),
}
FROM_NO_MOVE = {"", "imported", "rank-changed", "roll-undone"}
ASKING = ("strike", "attack", "oppose", "call_roll", "propose_ritual")
SPECIAL = {
    "joining": [(), ("cy",)],
    "stances": [None, {"al": "attack", "cy": "defence"}],
    "rolls": [None, {"al": 3}],
    "bonuses": [None, {"bo": -2}],
    "aim": [None, Aim("focus"), Aim("morale", "complex")],
    "means": ["", "morale"],
    "totals": [None, {"al injury": 3}],
    "total": [None, None, 4, 17],
    "trait": ["skill:sword", "attribute:stamina"],
    "gain": ["0"],
    "to": [None],
    "experience": [-1, 9, 9],
    "own_experience": [None, {"al": 2, "bo": None}],
    "own_fudge_points": [None, {"bo": 1}],
    "note": ["0", "1"],
    "title": ["Ward"],
    "index": [0],
    "name": ["Ward"],
    "id": [""],
    "only": [""],
    "minutes": [30, 60, 500],
    "every": [20, 60],
    "meanwhile": [None, {"bo": "rest", "cy": "sleep"}],
    "costs": [None, {"al": 2, "bo": None}],
    "target": ["al", "bo", "cy"],
    "healer": ["al", "cy"],
    "wound": ["0"],
    "weapon": ["", "spear"],
    "skill": ["", "sword"],
    "defence": ["", "-"],
    "armour": ["", "mail"],
    "luck": [0, 0, 1],
    "their_luck": [0, 0, 1],
    "by": [-1, 3, 9],
    "number": [1, 1, 2],
    "order": [(), ("cy", "al")],
    "power": ["", "compulsion"],
    "shares": [None, {"al": 1}],
    "watches": [{"1": "cy"}, {"1": "bo", "2": "al"}],
    "score": ["", "keeping-watch"],
    "ability": [Ability(), Ability("Ward", "energy", sustained=True), Ability(size="complex")],
}


def values_of(kind):
    origin, inner = get_origin(kind), get_args(kind)
    if origin is Annotated and inner[0] is int:
        return [number for number in range(-1, 4) if inner[1].least <= number <= inner[1].most]
    if NoneType in inner:
        return [None, None, *values_of(inner[0])]
    plain = {int: [-1, 0, 2], bool: [False, True], Level: list(SEVEN_LEVELS)}
    return list(inner) if origin is Literal else plain.get(kind, ["", "Fording"])


def any_move(game, rng, table):
    """Moves that must name a request or a roll are given one that is there."""
    waiting = [(one.id, each.id) for one in table.characters for each in requests.waiting(one)]
    if waiting and rng.random() < 0.5:
        who, request = rng.choice(waiting)
        return Move(rng.choice(["answer"] * 3 + ["withdraw"]), (who,), {"request": request})
    for one in table.characters:
        roll = one.roll_to_improve(table)
        ways = roll.ways_to_improve(table, one) if roll else ()
        if ways and game.id != "vers" and rng.random() < 0.1:
            return Move("improve_at_table", (one.id,), {"headline": roll.headline(), "way": rng.choice(ways)})
        if ways and game.id == "vers" and rng.random() < 0.4:
            way = {"way": rng.choice(ways), "ally": rng.choice(["al", "bo", "cy"])}
            name, more = rng.choice([("change_roll", {}), ("change_at_table", {"headline": roll.headline()})])
            return Move(name, (one.id,), way | more)
    name = rng.choice(list(game.moves))
    asked = user_parameters(game.moves[name]).items()
    special = SPECIAL | ({"hour": ["dawn", "7 pm"]} if name == "sleep_until" else {})
    special |= {"defence": ["", "", "parry"], "weapon": ["lethal"]} if game.id == "vers" else {}
    if game.id == "fudge":
        special |= {
            "power": ["", "a-small-spell"],
            "trait": ["skill:sword", "attribute:brawn"],
            "weapon": [""],
            "defence": [0, 1],
        }
        special |= {"luck": [None, {"al": 1}]} if name == "strike" else {}
    arguments = {key: rng.choice(special.get(key) or values_of(each.annotation)) for key, each in asked}
    return Move(
        name,
        tuple(rng.sample(["al", "bo", "cy"], rng.choice([1, 1, 3]))),
        arguments,
        private=rng.random() < 0.5,
        id=f"{rng.getrandbits(32):x}" if name in ASKING else "",
    )


def start(game):
    return Table(PARTIES[game.id][0].play.moment, PARTIES[game.id], frozenset(), asked=frozenset({"bo"}))


def played(game, rng, length):
    """The result of each move that was not refused."""
    table, results = start(game), []
    for _ in range(length):
        with suppress(Refusal):
            results.append(game.make(any_move(game, rng, table), table, rng))
            table = results[-1].table
    return results


def through_json(value):
    return json.loads(json.dumps(value))


def sent(table):
    """As another device would have it."""
    characters = (
        codec.read(through_json(codec.write(each.play, lean=True)), type(each.play))
        for each in table.characters
    )
    both = zip(table.characters, characters, strict=True)
    return Table(
        table.moment,
        tuple(each.with_play(**vars(play)) for each, play in both),
        frozenset(),
        asked=table.asked,
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=12)
@given(seed=st.integers())
def test_the_same_moves_on_the_same_table_give_the_same_table(game, seed):
    table = start(game)
    for first in played(game, Random(seed), 40):
        again = game.make(moves.read(game, through_json(moves.write(first.move))), sent(table))
        assert (again.table, again.events) == (first.table, first.events)
        assert announcement(game, again) == announcement(game, first)
        table = again.table


@cache
def long_evenings():
    """Played until every event has come up, so that a new move, which changes the draws, breaks nothing."""
    results = []
    for seed in range(200):
        for game in GAMES.values():
            results += [(game, each) for each in played(game, Random(seed), 8 * len(game.moves))]
        if seed >= 11 and events_not_in(results) == FROM_NO_MOVE:
            break
    return results


def events_not_in(results):
    logged = (each for _, result in results for news in result.events.values() for each in news)
    asked = (each for _, result in results for one in result.table.characters for each in one.seat.requests)
    return KINDS.keys() - {each.tag for each in (*logged, *asked)}


def test_those_evenings_hold_every_move_and_every_event_and_each_has_its_words():
    assert {(game.id, result.move.name) for game, result in long_evenings()} == {
        (id, name) for id, game in GAMES.items() for name in game.moves
    }
    events = [
        (game, each) for game, result in long_evenings() for news in result.events.values() for each in news
    ]
    assert not [event for game, event in events if "newer Second Wind" in sentence(event)]
    assert events_not_in(long_evenings()) == FROM_NO_MOVE, "Give its move likely arguments in SPECIAL."


def test_an_event_keeps_typed_text_from_the_players_unless_it_says_otherwise():
    class Prayed(Event):
        FOR_PLAYERS: ClassVar = {"reason": "Piety", "altar": None}

        saint: Name
        words: Text
        reason: Name
        altar: Name

    prayed = Prayed("Camber", "Hide my blood", "Fear", "High")
    assert prayed.without_typed_text([]) == Prayed("something", "something", "Piety", "High")
    assert Prayed("", "", "", "").without_typed_text([]) == Prayed("", "", "Piety", "")
    assert prayed.without_typed_text(["Camber"]).saint == "Camber"


ROLL = Move("roll_check", ("al",), {"trait": "skill:sword", "difficulty": Level.FAIR})
DERYNI = GAMES["deryni"]


def test_a_move_comes_back_with_its_dice():
    result = DERYNI.make(ROLL, start(DERYNI), Random(3))
    assert (len(result.move.dice), sum(result.move.dice)) == (4, result.events["al"][0].roll)


def test_a_blank_in_a_written_move_was_meant_and_one_in_a_form_was_not():
    def pray(table, saint: str = "Camber", hours: int | None = 1):
        return table

    game, blanks = SimpleNamespace(moves={"pray": pray}), {"saint": "", "hours": None}
    assert moves.read(game, through_json(moves.write(Move("pray", ("al",), blanks)))).arguments == blanks
    assert moves.from_form(game, "pray", ["al"], blanks).arguments == {}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [1, 1, 1]}, "That move does not carry all of its dice."),
        ({"dice": [1, 1, 1, 6]}, "No such die shows 6."),
        ({"move": "fly"}, "FUDGE Deryni has no move called “fly”."),
        ({"arguments": {"triat": "skill:bow"}}, "The move roll_check takes no “triat”."),
        ({"arguments": {"trait": "skill:bow", "difficulty": 2}}, "Difficulty is “2”, and should be a level"),
        ({"who": "al"}, "The field move.who is “al”, and should be a list"),
    ],
)
def test_a_bad_move_is_refused(change, reason):
    assert refusal(
        lambda: DERYNI.make(moves.read(DERYNI, moves.write(ROLL) | change), start(DERYNI))
    ).startswith(reason)


def test_only_the_rolls_of_a_private_move_are_private():
    exhausted = deryni(id="al", play={"stamina_marked": 4})
    move = Move("stay_awake", ("al",), dice=(-1,) * 4, private=True)
    assert [each.private for each in DERYNI.make(move, Table.of_one(exhausted)).events["al"]] == [True, False]


def test_an_event_from_a_later_release_is_kept_as_it_came():
    event = {"event": "cursed", "at": {"clock": 600}, "by": ["a hag"], "text": 7}
    bob = deryni(play={"log": [event]})
    assert log(bob) == ["Something that only a newer Second Wind can show"]
    assert json.loads(documents.write_line(bob))["play"]["log"] == [event]
