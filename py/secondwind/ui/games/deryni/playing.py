"""The screens of Deryni play, and its dialogs that take no time and roll no dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import cast

from secondwind.app.seating import table_at
from secondwind.core.pins import Pin
from secondwind.core.record import Count, Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import duration, game_time, listing
from secondwind.files.arguments import arguments_for
from secondwind.fudge import content
from secondwind.fudge.content import Kind
from secondwind.fudge.fatigue import long_term
from secondwind.fudge.fatigue.combat_costs import end_combat
from secondwind.fudge.ladder import LEVELS
from secondwind.games.deryni import item_points
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.mechanics import modifiers
from secondwind.mechanics.modifiers import Modifier
from secondwind.ui.campaign import TablePage
from secondwind.ui.character import CharacterPage
from secondwind.ui.games.deryni.luck import Afterthought, afterthoughts
from secondwind.ui.games.deryni.melee import Melee
from secondwind.ui.games.deryni.previews import Landing, landing_for, previewed, typed_landings
from secondwind.ui.games.deryni.tracker import Tracker
from secondwind.ui.markup import move
from secondwind.ui.view import TableDialog, draws

KINDS: dict[Kind, str] = {"physical": "Effort", "magic": "Magic"}


@draws("games/deryni/play")
class Play(CharacterPage[DeryniCharacter]):
    item_price = item_points.AN_ITEM_POINT

    @property
    def afterthoughts(self) -> list[Afterthought]:
        table = table_at(self.app, self.app.navigation.key)[0]
        return afterthoughts(table, table.actors, self.app.notice)


@draws("games/deryni/campaign/table", "games/deryni/campaign/long-term")
class Table(TablePage[DeryniCharacter]):
    def prepare(self) -> None:
        super().prepare()
        self.fighting = any(each.play.combat for each in self.table.characters)
        self.joining = [each.id for each in self.actors if not (each.play.combat or each.play.dead)]
        self.noted = (Tracker(each) for each in self.table.characters if each.play.long_term or not each.npc)
        idle = [each.id for each in self.table.characters if not (each.play.combat or each.play.dead)]
        self.all_in = idle if idle != self.joining else []
        self.fallen = [each.id for each in self.table.characters if each.npc and each.down]

    @cached_property
    def melee(self) -> Melee:
        return Melee(self.table)

    @property
    def listed(self) -> Sequence[DeryniCharacter]:
        return [each for each in self.table.characters if not each.play.combat]

    @property
    def afterthoughts(self) -> list[Afterthought]:
        return afterthoughts(self.table, self.table.characters, self.app.notice)


@draws("games/deryni/dialogs/budgets")
class PlayDialog(TableDialog[DeryniCharacter]):
    levels, kinds = LEVELS, KINDS

    @property
    def rules(self) -> DeryniRules:
        return cast("DeryniRules", self.item.rules)


@draws("games/deryni/dialogs/recover")
class Recover(PlayDialog):
    def prepare(self) -> None:
        casting = any(each.power_pool for each in self.actors)
        self.pools = {"stamina": "Stamina"} | ({"power": "Power"} if casting else {})


@draws("games/deryni/dialogs/spend")
class Spend(PlayDialog):
    def prepare(self) -> None:
        casting = any(each.power_pool for each in self.actors)
        self.costs = {"physical": range(1, 5), "magic": range(1, 9)} if casting else {"physical": range(1, 9)}
        alone = len(self.actors) == 1
        self.out = [
            each
            for each in self.actors
            if each.play.dead or not each.play.awake or (each.helpless and not alone)
        ]
        self.foretold = typed_landings(self.actors, self.typed)
        player = self.app.player_of(self.key)
        gms_clock = player and self.app.live.is_live(player)
        scores = (
            each for each in self.rules.scores if each.kind in self.costs and not (each.every and gms_clock)
        )
        self.scores = sorted(scores, key=lambda each: each.every)
        self.casting = casting
        # A group's rolls would not fit the bar.
        self.powers = {each.id for each in content.powers(self.rules)} if alone else set()

    def landing(self, cost: int, kind: Kind) -> Landing:
        return landing_for(self.actors, cost, kind)


@draws("games/deryni/dialogs/modifier")
class ChangeModifier(PlayDialog):
    def prepare(self, index: Count | None = None, title: Name = "") -> None:
        self.new = index is None
        self.held = Modifier() if index is None else modifiers.modifier_at(self.actors[0], index, title)
        self.on_enter = move("add_modifier" if self.new else "change_modifier")
        self.editing(name=self.held.name, value=self.held.value)


@draws("games/deryni/dialogs/effect")
class Effect(PlayDialog):
    def prepare(self, note: Pin) -> None:
        self.effect = long_term.note_at(self.actors[0], note).effect
        self.editing(effect=self.effect)


@draws("games/deryni/dialogs/end-combat")
class EndCombat(PlayDialog):
    COSTS, USUAL_COST = range(6), 1

    def prepare(self) -> None:
        # Everyone who is fighting, whoever is ticked: someone left in a combat would stop the clock.
        among = self.table.characters if self.who is None else self.actors
        self.fighters = [Tracker(each) for each in among if each.play.combat]
        self.several, everyone = len(self.fighters) > 1, [each.character.id for each in self.fighters]
        self.leaving = self.typed.get("leaving", []) if self.typed and self.several else everyone
        self._table, self.problem = replace(self.table, selected=frozenset(self.leaving)), ""
        self.own: dict[str, int] = {}
        self.lasted = ""
        try:
            ends = [previewed(self._table, "end_combat", self.typed | {"cost": cost}) for cost in self.COSTS]
        except Refusal as refusal:
            ends, self.problem = [], str(refusal)
        else:
            costs = arguments_for(end_combat, self.typed).get("costs") or {}
            self.own = {id: costs[id] for id in self.leaving if costs.get(id) is not None}
            if minutes := ends[0].moment.clock - self.table.moment.clock:
                self.lasted = f"The clock moves {duration(minutes)}, to {game_time(ends[0].moment.clock)}."
        self._ends = [each.actors for each in ends]
        self.own_costs = listing(
            f"{each.title} pays {self.own[each.id]}" for each in self._table.actors if each.id in self.own
        )
        # No button may name a cost that nobody would pay.
        self.all_own = bool(self.own) and len(self.own) == len(self._table.actors)

    def exhausts(self, cost: int) -> str:
        """The names of those whom this cost would leave newly Exhausted."""
        pairs = zip(self._table.actors, self._ends[cost], strict=True) if self._ends else ()
        return listing(new.title for old, new in pairs if new.about_to_drop and not old.about_to_drop)

    def prospects(self, fighter: DeryniCharacter) -> list[tuple[int | None, DeryniCharacter]]:
        """Each new state that they may end in, with the least cost that gives it, or None if all costs do."""
        ends = [each for ended in self._ends for each in ended if each.id == fighter.id]
        if len({each.status for each in ends}) == 1:
            return [(None, ends[0])]
        steps = enumerate(pairwise([fighter, *ends]))
        return [(cost, end) for cost, (last, end) in steps if end.status != last.status]
