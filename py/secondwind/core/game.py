"""A game, and the one way that a move is made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from types import ModuleType
from typing import Any

from secondwind.core import mechanic, parts
from secondwind.core.character import Character
from secondwind.core.event import ROLL, Event, trimmed
from secondwind.core.foe_notation import Notation
from secondwind.core.move import Dice, Move, Result
from secondwind.core.refusal import Refusal
from secondwind.core.registry import parameters
from secondwind.core.rule_set import RuleSet
from secondwind.core.table import Table
from secondwind.core.text.formatting import listing


class Game:
    """A kind of character, and the mechanics that play it.

    `load_notation` imports the reader of typed foes, which is too large to load at every start.
    """

    def __init__(
        self,
        character: type[Character],
        mechanics: Sequence[ModuleType],
        load_notation: Callable[[], Notation] | None = None,
    ) -> None:
        self.character, self.mechanics = character, mechanics
        self.load_notation = load_notation
        self.rule_set: type[RuleSet] = character.field_type("rules")
        self.id = self.rule_set.game
        self.moves, self.edits, self.amendments = map(self._by_name, ("move", "edit", "amendment"))
        for handler in mechanic.marked_in(mechanics, "hook"):
            vars(handler)["hook"].handlers.setdefault(self.id, []).append(handler)

    def _by_name(self, mark: str) -> dict[str, Callable[..., Any]]:
        found: dict[str, Callable[..., Any]] = {}
        for function in mechanic.marked_in(self.mechanics, mark):
            replaces = getattr(vars(function)[mark], "replaces", False)
            assert replaces or function.__name__ not in found, f"There are two of {function.__name__}."
            found[function.__name__] = function
        return found

    def make(self, move: Move, table: Table[Any], rng: Random | None = None) -> Result:
        """Without `rng`, the move and the table alone decide the result."""
        before = Table(
            table.moment, table.characters, frozenset(move.who), asked=table.asked, move_id=move.id
        )
        function, dice = self.moves[move.name], Dice(move.dice, rng)
        if without := [each.title for each in before.actors if not each.rules.uses(function)]:
            raise Refusal(f"That is switched off in the rules of {listing(without)}.")
        names = [each.name for each in parameters(function)]
        arguments = {**move.arguments, **({"dice": dice} if "dice" in names else {})}
        if names[0] == "character":
            after = before.each(lambda each: function(each, **arguments))
        else:
            after = function(before, **arguments)
        events, logged = {}, []
        for old, new in zip(before.characters, after.characters, strict=True):
            if added := new.play.log[len(old.play.log) :]:
                events[new.id] = tuple(map(_private_if_a_roll, added)) if move.private else added
                new = parts.with_move_id(old, new, move.id) if move.id else new
                logged.append(new.with_play(log=trimmed(old.play.log + events[new.id])))
        return Result(replace(move, dice=tuple(dice.rolled)), before, after.with_characters(logged), events)

    def as_made_by_a_player(self, move: Move, *, intent: bool = False) -> Move | None:
        """None unless she may make it in that way: on her own phone, or as an `intent` at the table."""
        declared = self.declared(move)
        if not (declared.intent if intent else declared.by == "player") or move.arguments.get(
            declared.gm_only
        ):
            return None
        return replace(move, arguments={**move.arguments, **declared.on_a_phone})

    def takes_time(self, move: Move) -> bool:
        when = self.declared(move).takes_time
        return when if isinstance(when, bool) else bool(move.arguments.get(when))

    def title_of(self, move: Move) -> str:
        cause = str(move.arguments.get("cause", ""))
        return self.declared(move).title or cause or move.name.replace("_", " ").capitalize()

    def declared(self, move: Move) -> mechanic.move:
        declared: mechanic.move = vars(self.moves[move.name])["move"]
        return declared


def _private_if_a_roll(event: Event) -> Event:
    return replace(event, private=True) if event.about == ROLL else event
