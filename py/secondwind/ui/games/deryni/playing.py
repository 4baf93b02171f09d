"""The Play tab and the GM's table."""

from collections.abc import Sequence
from functools import cached_property

from secondwind.core.text.formatting import count
from secondwind.fudge.attacks import striking
from secondwind.fudge.fatigue.long_term import has_open_warning
from secondwind.games.deryni import item_points
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.mechanics.turns import Fight
from secondwind.ui.campaign.table import TablePage
from secondwind.ui.character import CharacterPage
from secondwind.ui.fudge.fudge_points import improvements
from secondwind.ui.fudge.rolls.best import LevelsGrid
from secondwind.ui.games.deryni.melee import Melee, Step, tests_due
from secondwind.ui.games.deryni.wound_dialogs import treatable
from secondwind.ui.markup import move
from secondwind.ui.mechanics.open_rolls import Improvement
from secondwind.ui.view import draws


def table_tabs_in_use(players: Sequence[DeryniCharacter]) -> list[str]:
    return ["long-term"] * any(map(has_open_warning, players))


@draws("games/deryni/play")
class Play(CharacterPage[DeryniCharacter]):
    item_price = item_points.AN_ITEM_POINT

    def prepare(self) -> None:
        """`ask` is what the moment wants of the player. It goes above all else."""
        character, wounds = self.character, self.tracker.wounds
        asks = {
            "test": wounds.due,
            "stay-awake": character.about_to_drop,
            "down": character.down or wounds.second_chance,
            "go": character.play.combat,
        }
        self.ask = next((name for name, holds in asks.items() if holds), "")
        if self.ask == "go":
            self.attack, self.defence = striking.usual_attack(character), striking.usual_defence(character)
            self.up = Fight(self.table).up

    @property
    def treatable(self) -> bool:
        player = self.app.player_of(self.app.navigation.key)
        return bool(player and treatable(self.character, player.companions))

    @property
    def improvements(self) -> list[Improvement]:
        table = self.table
        return improvements(table, table.actors, self.app.notice)


@draws("games/deryni/campaign/table")
class Table(TablePage[DeryniCharacter]):
    def prepare(self) -> None:
        super().prepare()
        idle = [each for each in self.table.characters if not (each.play.combat or each.play.dead)]
        self.idle = [each.id for each in idle]
        self.joining = [id for id in self.idle if id in self.table.selected]
        self.steps = self.melee.steps if self.fighting else [*tests_due(self.table, ""), self._start(idle)]

    def _start(self, idle: list[DeryniCharacter]) -> Step:
        """Unless the GM has ticked some NPCs, all who stand are in it."""
        unchosen = not any(each.npc for each in self.actors)
        npcs = [each.id for each in idle if each.npc and unchosen and not each.down]
        detail = f"with {count(len(npcs), 'NPC')}" if npcs else ""
        return Step("Start a fight", detail, move("start_combat", who=self.joining + npcs), "C")

    @cached_property
    def melee(self) -> Melee:
        return Melee(self.table)

    @property
    def in_order(self) -> Sequence[DeryniCharacter]:
        return [*self.melee.fight.order, *(each for each in self.table.characters if not each.round)]

    def go_of(self, character: DeryniCharacter) -> str:
        return self.melee.go_of(character)

    @property
    def improvements(self) -> list[Improvement]:
        return improvements(self.table, self.table.characters, self.app.notice, named=True)


@draws("games/deryni/campaign/best")
class WhoIsBest(LevelsGrid):
    legend = "Each level counts fatigue, wounds and modifiers."
