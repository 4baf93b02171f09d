"""Rolling an exchange, and what it leaves on those who were in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from secondwind.core.event import ROLL, Event, RollOutcome, Throw, event
from secondwind.core.move import Dice
from secondwind.core.record import Name
from secondwind.core.text.formatting import listing
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.check import Check, throw_of
from secondwind.fudge.fudge_points import Way
from secondwind.fudge.improve_roll import Roll
from secondwind.games.plain_fudge.character import PlainCharacter, PlainTable
from secondwind.games.plain_fudge.fights.exchange import Exchange, Side, in_words
from secondwind.games.plain_fudge.fights.planning import Aim, combat_of
from secondwind.games.plain_fudge.healing import WoundChanged, take
from secondwind.mechanics.open_rolls import last_roll


@event("plain-exchanged", ROLL, public=True)
class Exchanged(Roll):
    """It is in the logs of all who took part. `wounds` names that of each hit, or is blank for no harm."""

    MUTUAL: ClassVar = True

    exchange: Exchange
    wounds: tuple[Name, ...] = ()

    def throws(self) -> list[Throw]:
        checks = ((each, self.exchange.check_of(each)) for each in self.exchange.sides if each.check)
        return [
            Throw(check.result(), whose=side.id)
            if side.minor
            else throw_of(check, side.roll, side.faces, side.id)
            for side, check in checks
        ]

    @property
    def roll_outcome(self) -> RollOutcome:
        if not (hits := self.exchange.hits()):
            return "tied" if self.exchange.kind == "exchange" else "failed"
        return "passed" if hits[0].by is self.exchange.sides[0] else "failed"

    def headline(self) -> str:
        (one, *others), hits = self.exchange.sides, zip(self.exchange.hits(), self.wounds, strict=False)
        told = [
            f"{hit.by.name} {'grazes' if hit.graze else 'hits'} {hit.on.name} ({wound or 'no harm'})"
            for hit, wound in hits
        ]
        foes = listing(each.name for each in others)
        if told or self.exchange.kind != "exchange":
            return listing(told) or f"{one.name} misses {foes}"
        return f"No blow lands between {one.name} and {foes}"

    def sentence(self) -> str:
        return f"{self.headline()}: {in_words(self.exchange)}"

    def _side_of(self, character: PlainCharacter) -> Side:
        return next(each for each in self.exchange.sides if each.id == character.id)

    def thrown_by(self, character: PlainCharacter) -> tuple[Check, int]:
        side = self._side_of(character)
        assert side.check
        return side.check, side.roll

    def can_improve(self, table: PlainTable, character: PlainCharacter) -> bool:
        """Not once anyone who was in it has done something else."""
        ids = [each.id for each in self.exchange.sides if each.id]
        latest = [last_roll(each) for each in table.characters if each.id in ids]
        in_danger = (
            self.exchange.kind == "exchange" or self.exchange.sides[0].id == character.id or any(self.wounds)
        )
        return latest == [self] * len(ids) and in_danger and self._side_of(character).rolls

    def improved(self, table: PlainTable, character: PlainCharacter, way: Way) -> PlainTable:
        own, check = self._side_of(character), fudge_points.improved(*self.thrown_by(character), way)
        sides = tuple(each.copy_with(check=check) if each is own else each for each in self.exchange.sides)
        after = dealt(table, replace(self.exchange, sides=sides), self)
        price = character.rules.LUCK.afterwards
        return after.with_characters([fudge_points.spend(after.seated(character.id), price, "roll")])

    def improves(self, earlier: Event) -> bool:
        if not isinstance(earlier, Exchanged) or len(earlier.exchange.sides) != len(self.exchange.sides):
            return False
        changed = [
            (new, old)
            for new, old in zip(self.exchange.sides, earlier.exchange.sides, strict=True)
            if new != old
        ]
        return len(changed) == 1 and all(
            new.copy_with(check=old.check) == old and fudge_points.is_improved(new.check, old.check, old.roll)
            for new, old in changed
            if new.check and old.check
        )

    def wounds_of(self, id: str) -> list[str]:
        hits = zip(self.exchange.hits(), self.wounds, strict=False)
        return [wound for hit, wound in hits if wound and hit.on.id == id]


def rolled(table: PlainTable, exchange: Exchange, aim: Aim, dice: Dice) -> PlainTable:
    sides = []
    for side in exchange.sides:
        roll, faces = rolls.throw(dice, aim.rolls.get(side.id)) if side.rolls else (0, ())
        sides.append(side.copy_with(roll=roll, faces=faces))
    after, paid = dealt(table, replace(exchange, sides=tuple(sides))), []
    for side in (each for each in exchange.sides if each.id and each.check):
        fighter = fudge_points.spend(after.seated(side.id), aim.luck.get(side.id) or 0, "roll")
        paid.append(after_its_turn(fighter, exchange, side))
    return after.with_characters(paid)


def after_its_turn(fighter: PlainCharacter, exchange: Exchange, side: Side) -> PlainCharacter:
    """What going all out costs, where only one side strikes."""
    combat = combat_of(fighter)
    if exchange.kind == "exchange" or not fighter.round:
        return fighter
    if side is exchange.sides[0]:
        all_out = side.stance == "attack" and fighter.rules.options.combat == "alternating"
        return fighter.with_combat(exposed=combat.exposed or all_out, guarding=False)
    if side.stance == "defence" and not combat.guarding:
        return fighter.with_combat(exposed=False, guarding=True, gone=True, forfeit=combat.gone)
    return fighter.with_combat(exposed=False)


def dealt(table: PlainTable, exchange: Exchange, in_place_of: Exchanged | None = None) -> PlainTable:
    """A side with no id is a foe who is not in the app."""
    fighters = {each.id: table.seated(each.id) for each in exchange.sides if each.id}
    hits, rules = exchange.hits(), next(iter(fighters.values())).rules
    rows = [fighters[hit.on.id].rules if hit.on.id else rules for hit in hits]
    levels = [hit.wound(each.wound_table) for hit, each in zip(hits, rows, strict=True)]
    names = (each.wound(level).name if level else "" for level, each in zip(levels, rows, strict=True))
    # It holds the numbers of all sides, so at a table it is in no player's file.
    made = Exchanged(exchange, tuple(names), private=len(fighters) > 1)
    done = []
    for id, before in fighters.items():
        fighter = _without(before, in_place_of.wounds_of(id) if in_place_of else ()).logged(made)
        for hit, level in zip(hits, levels, strict=True):
            fighter = take(fighter, level, hit.by.name) if level and hit.on.id == id else fighter
        done.append(_with_the_same_moves(before, fighter) if in_place_of else fighter)
    return replace(table.with_characters(done), outcome=made)


def _without(fighter: PlainCharacter, newest: Sequence[str]) -> PlainCharacter:
    for name in newest:
        fighter = fighter.with_play(wounds=fighter.play.wounds[:-1]).logged(WoundChanged("withdrawn", name))
    return fighter


def _with_the_same_moves(before: PlainCharacter, after: PlainCharacter) -> PlainCharacter:
    """A wound that takes the place of a withdrawn one is that wound changed, to a device that has both."""
    old, new = before.play.wounds, after.play.wounds
    changed = (each.copy_with(move=was.move) for each, was in zip(new, old, strict=False))
    return after.with_play(wounds=(*changed, *new[len(old) :]))
