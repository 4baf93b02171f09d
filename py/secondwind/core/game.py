"""What a game's rules package hands to the rest of the app, and the one way that a move is made."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from inspect import signature
from random import Random
from typing import Any, Literal, Protocol

from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.foe_notation import Notation
from secondwind.core.move import Dice, Move, Result
from secondwind.core.rule_set import RuleSet
from secondwind.core.table import Table


class Wording(Protocol):
    """A game's `wording` module. Each function gives "" for what it has nothing to say about."""

    def sentence(self, event: Event) -> str: ...

    def headline(self, event: Event) -> str:
        """The opening of a roll's sentence, which is shown large."""

    def title(self, move: Move) -> str:
        """For a move whose name would not do."""


class Telling(Protocol):
    """A game's `telling` module, for the chronicle."""

    # What a fight is counted in.
    ROUND: str
    KEEPS_DAYS: bool
    # Otherwise any action may be the start of one.
    DECLARES_FIGHTS: bool

    def is_public(self, event: Event) -> bool:
        """The whole party may know its gist."""

    def gist(self, event: Event) -> str:
        """What was done, without anyone's own numbers. "" if its sentence will do."""

    def deed(self, events: Sequence[Event]) -> Event:
        """The one that stands for a character's part in a move."""

    def outcome(self, roll: Event) -> Literal["passed", "failed", "tied"]: ...

    def tells_of_a_hurt(self, event: Event) -> bool:
        """`hurts` has a use for it."""

    def hurts(self, events: Sequence[Event]) -> list[str]:
        """What one character's events in a fight came to."""

    def public_names(self, rules: Any, characters: Iterable[Any]) -> frozenset[str]:
        """The names of actions that come from a list or a sheet, and were not typed for the occasion."""

    def without_own_words(self, event: Event, public_names: Collection[str]) -> Event:
        """Without any cause or reason that was typed, as that may say anything."""


class Players(Protocol):
    """A game's `players` module: what a player may do at a shared table, and what the party may know."""

    def as_a_players(self, move: Move) -> Move | None:
        """None if it is the GM's to make. A new move is hers until it is listed."""

    def takes_time(self, move: Move) -> bool:
        """It would move the clock, the round or the Turn."""

    def back_at(self, table: Table[Any], character: Any) -> Character:
        """After a move at a table of one, at this table's time and round again."""

    def outward(self, character: Any) -> str:
        """The condition as anyone can see it."""

    def for_its_player(self, character: Any) -> Character:
        """Without the numbers that are the GM's or an NPC's."""

    def after_editing(self, before: Any, after: Any) -> Character:
        """`after`, with what the change of its sheet does to play."""

    def has_met_the_party(self, table: Table[Any], npc: Any) -> bool: ...

    def whose_go(self, table: Table[Any]) -> tuple[str, str]:
        """The round in words and a character's id, or "" for either."""

    def latest_blows(self, character: Any) -> tuple[str, ...]:
        """Given and taken in this fight, the newest first. Only results: the dice and sums are the GM's."""


@dataclass(frozen=True)
class Game:
    """Functions are called by name. Their annotations say how the user's input is read."""

    title: str
    character: type[Character]
    rule_set: type[RuleSet]
    wording: Wording
    telling: Telling
    # (table, ...) -> table. One with a parameter `dice` is given them. The app itself makes `rejoin`.
    moves: Mapping[str, Callable[..., Table[Any]]]
    # (character, ...) -> character: building that is more than setting one field. One with a parameter `rng`
    # is given it. The app itself calls `quick_npc`.
    edits: Mapping[str, Callable[..., Character]]
    # Imports it, so that its tables stay out of the start-up snapshot.
    notation: Callable[[], Notation]
    # Likewise.
    players: Callable[[], Players]
    # (rule set, ...) -> rule set: the same, for a campaign's catalogues.
    amendments: Mapping[str, Callable[..., RuleSet]] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.rule_set.game

    def make(self, move: Move, table: Table[Any], rng: Random | None = None) -> Result:
        """Without `rng`, the move and the table alone decide the result."""
        before = Table(table.moment, table.characters, frozenset(move.who))
        function, dice = self.moves[move.name], Dice(move.dice, rng)
        after = function(before, **move.arguments, **({"dice": dice} if _rolls(function) else {}))
        events, logged = {}, []
        for old, new in zip(before.characters, after.characters, strict=True):
            if news := new.play.log[len(old.play.log) :]:
                events[new.id] = tuple(map(_in_private, news)) if move.private else news
                new = new.entered(old, move.id) if move.id else new
                logged.append(new.playing(log=trimmed(old.play.log + events[new.id])))
        return Result(replace(move, dice=tuple(dice.rolled)), before, after.with_characters(logged), events)


@cache
def _rolls(function: Callable[..., object]) -> bool:
    return "dice" in signature(function).parameters


def _in_private(event: Event) -> Event:
    return replace(event, private=True) if event.about == ROLL else event
