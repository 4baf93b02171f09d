"""What the GM's table shows while a fight is on, and the steps that it offers."""

from typing import Generic, NamedTuple

from secondwind.core.table import Table
from secondwind.fudge.character import F
from secondwind.mechanics import turns
from secondwind.ui.games import tracker_of
from secondwind.ui.markup import Control, move, show


class Step(NamedTuple):
    """A button of the GM's, with its shortcut."""

    label: str
    detail: str
    tap: Control | None
    key: str


class Melee(Generic[F]):
    def __init__(self, table: Table[F]) -> None:
        self.table, self.fight = table, turns.Fight(table)
        self.round, self.up = self.fight.round, self.fight.up
        self.following = next(iter(self.fight.waiting[1:]), None)

    def go_of(self, character: F) -> str:
        if not (combat := character.play.combat):
            return ""
        return "down" if character.down else "up" if character is self.up else "gone" if combat.gone else ""

    def tests_due(self, key: str) -> list[Step]:
        """The rolls that come before all else, in a fight or after it. `key` is the first one's shortcut."""
        return []

    def last_attack(self) -> tuple[F, F, Control] | None:
        """Its attacker and target, and the tap that repeats it."""
        raise NotImplementedError

    @property
    def steps(self) -> list[Step]:
        """The one that the moment asks for comes first."""
        up, standing = self.up, {each.is_foe for each in self.fight.order if not each.down}
        attack = [Step("Attack…", tracker_of(up).arms, show("attack", who=[up.id]), "B")] if up else []
        going_on = [*attack, Step("End round", "", move("end_round", number=self.round), "R")]
        if any(tracker_of(each).tires for each in self.fight.order):
            end = Step("End the fight…", "", show("end-combat"), "C")
        else:
            end = Step("End the fight", "", move("end_combat", who=list(self.fight.fighters)), "C")
        return [*self.tests_due("T"), *([*going_on, end] if len(standing) == 2 else [end, *going_on])]

    @property
    def next(self) -> Step:
        return Step("Next", "no attack", move("pass_go", who=[self.up.id]) if self.up else None, "O")

    @property
    def again(self) -> Step:
        last = self.last_attack()
        if not last or last[0].helpless or last[1].down:
            return Step("Again", "the last attack", None, "G")
        return Step("Again", f"{last[0].title} at {last[1].title}", last[2], "G")
