"""Combat in rounds: who goes in what order, and whose go it is. Nobody is held to that order.

A fight has no record of its own. It is worked out from each fighter's `Combat`, so it works at a table of
one, and it travels, merges and is undone with the characters.
"""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Generic, Self, TypeVar

from secondwind.core.character import Character, Play
from secondwind.core.event import Event, event
from secondwind.core.mechanic import Hook, move
from secondwind.core.record import Count, Duration, Id, Record, Tally
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.core.text.formatting import count, listing
from secondwind.mechanics import clock

on_combat_begun = Hook[()]()
on_combat_ending = Hook[()]()
on_round_ending = Hook[()]()


class Combat(Record):
    """One fighter's part in a combat. Other mechanics add their own fields."""

    round: Tally = 1
    # From 1, once the GM has changed the order.
    place: Count = 0
    # Has had a go in this round.
    gone: bool = False
    # Chose to wait, or came in or got up after this fighter's place in this round had passed.
    late: bool = False

    @property
    def unsettled(self) -> bool:
        """Something is still owed for it, so it must not be dropped without a word."""
        return False

    def in_round(self, round: int) -> Self:
        """As that round begins."""
        return self.copy_with(round=round, gone=False, late=False)

    def caught_up(self, round: int) -> Self:
        """On coming to a table that has reached another round."""
        return self.in_round(round).copy_with(place=0)

    def with_turn_of(self, other: Self) -> Self:
        """The other copy, but for what is this fighter's own doing and not the table's."""
        return other


class TurnsPlay(Play):
    combat: Combat | None = None


class WithTurns(clock.WithClock, kw_only=True):
    play: TurnsPlay = field(default_factory=TurnsPlay)

    @property
    def round(self) -> int:
        return self.play.combat.round if self.play.combat else 0

    @property
    def tests_due(self) -> Sequence[str]:
        """The rolls that the rules wait for, in the order in which they are made."""
        return ()

    @classmethod
    def initiatives(cls, fighters: Mapping[str, Any]) -> Mapping[str, int]:
        """By id. The highest goes first, and a tie goes by seat."""
        return dict.fromkeys(fighters, 0)

    def with_combat(self, **changes: Any) -> Self:
        return self.with_play(combat=require_combat(self).copy_with(**changes))

    def with_go_used(self) -> Self:
        """Outside a combat there are no goes."""
        return self.with_combat(gone=True) if self.play.combat else self

    def in_the_round_of(self, other: Self) -> Self:
        mine, theirs = self.play.combat, other.play.combat
        if mine == theirs or (mine and mine.unsettled and not theirs):
            return self
        return self.with_play(combat=theirs and (mine or type(theirs)()).with_turn_of(theirs))


T = TypeVar("T", bound=WithTurns)


@event("combat-begun", public=True)
class CombatBegun(Event):
    SENTENCE = "The fight begins"


@event("combat-ended", public=True)
class CombatEnded(Event):
    SENTENCE = "The fight ends"


class Fight(Generic[T]):
    """Those at a table who are in combat."""

    def __init__(self, table: Table[T]) -> None:
        self.fighters = {each.id: each for each in table.characters if each.play.combat}
        self.round = max((each.round for each in self.fighters.values()), default=1)

    @cached_property
    def initiatives(self) -> Mapping[str, int]:
        return next((each.initiatives(self.fighters) for each in self.fighters.values()), {})

    @cached_property
    def order(self) -> list[T]:
        """Once the GM has set an order, a newcomer is last."""

        def rank(fighter: T) -> tuple[bool, bool, int, int]:
            combat = require_combat(fighter)
            return combat.late, not combat.place, combat.place, -self.initiatives[fighter.id]

        return sorted(self.fighters.values(), key=rank)

    @cached_property
    def waiting(self) -> list[T]:
        """Those who stand, and have yet to go in this round."""
        return [each for each in self.order if not (each.down or require_combat(each).gone)]

    @property
    def up(self) -> T | None:
        """Whose go it is. None if all who stand have had theirs."""
        return next(iter(self.waiting), None)


def require_combat(character: WithTurns) -> Combat:
    if character.play.combat is None:
        raise Refusal(f"{character.title} is not in a fight.")
    return character.play.combat


def join(character: T, round: int) -> T:
    if character.play.combat:
        raise Refusal(f"{character.title} is in a fight already.")
    combat = character.play.field_type("combat")(round=round)
    return on_combat_begun(character.with_play(combat=combat)).logged(CombatBegun())


def leave(character: T) -> T:
    require_combat(character)
    return on_combat_ending(character.logged(CombatEnded())).with_play(combat=None)


def without_queue_jumping(before: Table[T], after: Table[T]) -> Table[T]:
    """Whoever has come in or got up ahead of the go that is under way has the last one of this round.

    Until someone has had a go, the fight is still being drawn up, and initiative alone decides.
    """
    was = Fight(before)
    begun = was.round > 1 or any(require_combat(each).gone for each in was.fighters.values())
    if not (begun and was.up):
        return after
    queued, now = {each.id for each in was.waiting}, Fight(after)
    ahead = takewhile(lambda each: each.id not in queued, now.waiting)
    return after.with_characters(each.with_combat(late=True) for each in ahead)


def goes_to_come(table: Table[Any]) -> tuple[str, list[str]]:
    """The round in words, and the ids of those who have yet to go. Both are empty outside a fight."""
    if not any(isinstance(each, WithTurns) and each.play.combat for each in table.characters):
        return "", []
    fight = Fight(table)
    return f"Round {fight.round}", [each.id for each in fight.waiting]


def whose_go(table: Table[Any]) -> tuple[str, str]:
    """The round in words and a character's id. Either may be ""."""
    round, ids = goes_to_come(table)
    return round, next(iter(ids), "")


def back_at(table: Table[Any], character: Character) -> Character:
    """After a move at a table of one: at this table's time again, and in its round if the game has turns."""
    character = character.at(table.moment)
    round = max((each.round for each in table.characters if each.id != character.id), default=0)
    if not (round and isinstance(character, WithTurns) and character.play.combat):
        return character
    character = character.with_combat(round=round)
    if table.seated(character.id).round:
        return character
    # One who joins the fight takes nobody's go.
    joined: Table[WithTurns] = without_queue_jumping(table, table.with_characters([character]))
    return joined.seated(character.id)


def _under_way(table: Table[T]) -> Fight[T]:
    if not (fight := Fight(table)).fighters:
        raise Refusal("Nobody is in a fight.")
    return fight


def _announced(table: Table[T], tests: int = 0) -> Table[T]:
    """`tests` is how many fighters have a test due."""
    fight = Fight(table)
    due = f"Tests are due for {count(tests, 'fighter')}. " if tests else ""
    up = f"{fight.up.title} is next" if fight.up else "all have had their go"
    return table.summed_up(f"Round {fight.round}: {due}{up}")


@move(by="player", title="The fight begins")
def start_combat(table: Table[T]) -> Table[T]:
    """They join in the round that any others have reached."""
    round = Fight(table).round

    def joining(each: T) -> T:
        each.require_alive()
        return join(each, round)

    return without_queue_jumping(table, table.each(joining))


@move(by="player", takes_time="minutes", title="The fight ends")
def end_combat(table: Table[T], minutes: Duration = 0) -> Table[T]:
    return clock.advance(table, table.moment.clock + minutes).each(leave)


@move(intent="go", title="No attack")
def pass_go(table: Table[T]) -> Table[T]:
    """The selected have had their go."""
    _under_way(table)

    def done(fighter: T) -> T:
        if require_combat(fighter).gone:
            raise Refusal(f"{fighter.title} has had a go this round.")
        return fighter.with_combat(gone=True)

    return _announced(table.each(done))


@move(intent="go", title="Wait")
def wait_go(table: Table[T]) -> Table[T]:
    """The selected have the last go of this round."""
    _under_way(table)

    def last(fighter: T) -> T:
        if require_combat(fighter).gone or require_combat(fighter).late:
            raise Refusal(f"{fighter.title} cannot wait any longer in this round.")
        return fighter.with_combat(late=True)

    return _announced(table.each(last))


@move(by="player", takes_time=True)
def end_round(table: Table[T], number: Tally) -> Table[T]:
    """For everyone, selected or not: the round is the table's."""
    fight = _under_way(table)
    if number != fight.round:
        raise Refusal(f"It is round {fight.round} now.")
    ended = map(on_round_ending, fight.order)
    fighters = [each.with_play(combat=require_combat(each).in_round(number + 1)) for each in ended]
    return _announced(table.with_characters(fighters), sum(bool(each.tests_due) for each in fighters))


@move(by="gm")
def reorder(table: Table[T], order: tuple[Id, ...] = ()) -> Table[T]:
    """With no order, by initiative again."""
    places = {id: place for place, id in enumerate(order, 1)}
    fighters = _under_way(table).fighters.values()
    after = table.with_characters(
        each.with_combat(place=places.get(each.id, 0), late=False) for each in fighters
    )
    return after.summed_up(f"The order is {listing(each.title for each in Fight(after).order)}")


@move(by="gm")
def rejoin(table: Table[T], round: Tally = 0) -> Table[T]:
    """The app's own move, for those who come to a table whose fight is in this `round`, or which has none.

    Whoever is behind the clock has been waiting. An NPC joins the fight, as does anyone who is in a fight.
    """

    def catch_up(each: T) -> T:
        missed = max(0, table.moment.clock - each.play.moment.clock)
        if each.play.combat and (missed or not round):
            each = leave(each)
        each = clock.idle(each, missed).at(table.moment)
        if combat := each.play.combat:
            return each if combat.round == round else each.with_play(combat=combat.caught_up(round))
        return join(each, round) if round and each.npc and not each.dead else each

    return without_queue_jumping(replace(table, characters=tuple(table.bystanders)), table.each(catch_up))
