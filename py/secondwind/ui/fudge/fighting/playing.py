"""The Play tab and the GM's table."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from secondwind.core.text.formatting import count
from secondwind.fudge.fatigue.state import F
from secondwind.mechanics.turns import Fight
from secondwind.ui.campaign.table import TablePage
from secondwind.ui.character import CharacterPage
from secondwind.ui.fudge.fighting.melee import Melee, Step
from secondwind.ui.fudge.fudge_points import improvements
from secondwind.ui.markup import move
from secondwind.ui.mechanics.open_rolls import Improvement


class Play(CharacterPage[F]):
    def prepare(self) -> None:
        """`ask` is what the moment wants of the player. It goes above all else."""
        self.ask = next((name for name, holds in self.asks().items() if holds), "")
        if self.ask == "go":
            self.up = Fight(self.table).up

    def asks(self) -> dict[str, object]:
        """The most pressing first."""
        character = self.character
        return {"stay-awake": character.about_to_drop, "down": character.down, "go": character.play.combat}

    @property
    def improvements(self) -> list[Improvement]:
        table = self.table
        return improvements(table, table.actors, self.app.notice)


class Table(TablePage[F]):
    MELEE: type[Melee[Any]]

    def prepare(self) -> None:
        super().prepare()
        idle = [each for each in self.table.characters if not (each.play.combat or each.dead)]
        self.tires = not self.campaign.rules.switched_off
        self.idle = [each.id for each in idle]
        self.joining = [id for id in self.idle if id in self.table.selected]
        self.steps = self.melee.steps if self.fighting else [*self.melee.tests_due(""), self._start(idle)]

    def _start(self, idle: list[F]) -> Step:
        """Unless the GM has ticked some NPCs, all who stand are in it."""
        unchosen = not any(each.npc for each in self.actors)
        npcs = [each.id for each in idle if each.npc and unchosen and not each.down]
        detail = f"with {count(len(npcs), 'NPC')}" if npcs else ""
        return Step("Start a fight", detail, move("start_combat", who=self.joining + npcs), "C")

    @cached_property
    def melee(self) -> Melee[F]:
        return self.MELEE(self.table)

    @property
    def in_order(self) -> Sequence[F]:
        return [*self.melee.fight.order, *(each for each in self.table.characters if not each.round)]

    def go_of(self, character: F) -> str:
        return self.melee.go_of(character)

    @property
    def improvements(self) -> list[Improvement]:
        return improvements(self.table, self.table.characters, self.app.notice, named=True)
