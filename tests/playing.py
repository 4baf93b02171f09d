"""Play, told in a line: `after(bob, do.spend(3), do.rest(60))`."""

import pytest

from secondwind.core.announcement import line
from secondwind.core.move import Move
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.files.arguments import user_parameters
from secondwind.games import GAMES


class _Moves:
    """`do.rest(60)` is that move of either game, yet to be made. Everyone makes it, or just `who`."""

    def __getattr__(self, name):
        def step(*arguments, who=None, dice=(), **named):
            def make(table):
                ids = [each.id for each in table.characters] if who is None else who.split()
                game = GAMES[table.characters[0].game]
                given = dict(zip(user_parameters(game.moves[name]), arguments, strict=False), **named)
                return game.make(Move(name, tuple(ids), given, dice), table).table

            return make

        return step


do = _Moves()


def table_after(characters, *steps):
    table = Table(characters[0].play.moment, tuple(characters), frozenset())
    for step in steps:
        table = step(table)
        assert all(each.play.moment == table.moment for each in table.characters), "one table, one time"
    return table


def all_after(characters, *steps):
    return table_after(characters, *steps).characters


def after(character, *steps):
    return all_after([character], *steps)[0]


def log(character):
    return [each.text for each in lines(character)]


def lines(character):
    return [line(character, event) for event in character.play.log]


def said(character):
    return log(character)[-1]


def refusal(function, *arguments, **named):
    """The words of the refusal that the call must end in."""
    with pytest.raises(Refusal) as refused:
        function(*arguments, **named)
    return str(refused.value)
