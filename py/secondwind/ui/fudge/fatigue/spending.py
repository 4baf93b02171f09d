"""The dialogs in which Stamina and Power are spent or recovered, and the GM's long-term tab."""

from dataclasses import replace
from itertools import pairwise

from secondwind.core.character import FIT
from secondwind.core.entry_refs import EntryRef
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import duration, game_time, listing
from secondwind.files.arguments import arguments_for
from secondwind.fudge import content
from secondwind.fudge.content import Kind
from secondwind.fudge.fatigue import long_term, stay_awake
from secondwind.fudge.fatigue.combat_costs import end_combat
from secondwind.fudge.fatigue.forecast import would_exhaust
from secondwind.fudge.fatigue.state import WithFatigue
from secondwind.ui.campaign import SeatedPage
from secondwind.ui.fudge.fatigue.previews import KINDS, CostPreview, CostSplit, preview_costs, split_cost
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.rolls.roll import CheckDialog, Roll
from secondwind.ui.fudge.views import FudgeDialog, TargetDialog
from secondwind.ui.markup import move
from secondwind.ui.view import draws


@draws("fudge/fatigue/dialogs/recover")
class Recover(FudgeDialog[WithFatigue]):
    def prepare(self) -> None:
        casting = any(each.power_pool for each in self.actors)
        self.pools = {"stamina": "Stamina"} | ({"power": "Power"} if casting else {})


@draws("fudge/fatigue/dialogs/spend")
class Spend(FudgeDialog[WithFatigue]):
    kinds = KINDS

    def prepare(self) -> None:
        self.casting = casting = any(each.power_pool for each in self.actors)
        self.costs = {"physical": range(1, 5), "magic": range(1, 9)} if casting else {"physical": range(1, 9)}
        alone = len(self.actors) == 1
        self.out = [
            each for each in self.actors if each.dead or not each.play.awake or (each.helpless and not alone)
        ]
        self.cost_previews = preview_costs(self.actors, self.typed)
        player = self.app.player_of(self.key)
        gms_clock = player and player.is_live
        scores = sorted(self.rules.scores, key=lambda each: each.every)
        self.scores = [each for each in scores if each.kind in self.costs and not (each.every and gms_clock)]
        # A group's rolls would not fit the bar.
        self.powers = {each.id for each in content.powers(self.rules)} if alone else set()

    def cost_split(self, cost: int, kind: Kind) -> CostSplit:
        return split_cost(self.actors, cost, kind)

    def exhausts(self, cost: int, kind: Kind) -> bool:
        return any(would_exhaust(each, cost, kind) for each in self.actors)


@draws("fudge/fatigue/dialogs/effect")
class Effect(FudgeDialog[WithFatigue]):
    def prepare(self, note: EntryRef) -> None:
        self.effect = long_term.note_at(self.actors[0], note).effect
        self.editing(effect=self.effect)


@draws("fudge/fatigue/dialogs/end-combat")
class EndCombat(FudgeDialog[WithFatigue]):
    COSTS, USUAL_COST = range(6), 1

    def prepare(self) -> None:
        # Everyone who is fighting, whoever is ticked: someone left in a combat would stop the clock.
        among = self.table.characters if self.who is None else self.actors
        self.fighters = [each for each in among if each.play.combat]
        self.several, everyone = len(self.fighters) > 1, [each.id for each in self.fighters]
        self.leaving = self.typed.get("leaving", []) if self.typed and self.several else everyone
        self._table, self.problem = replace(self.table, selected=frozenset(self.leaving)), ""
        self.own: dict[str, int] = {}
        self.lasted = ""
        try:
            ends = [self.after("end_combat", self.typed | {"cost": cost}, self._table) for cost in self.COSTS]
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

    def prospects(self, fighter: WithFatigue) -> list[tuple[int | None, WithFatigue]]:
        """Each new state that they may end in, with the least cost that gives it, or None if all costs do."""
        ends = [each for ended in self._ends for each in ended if each.id == fighter.id]
        if len({each.status for each in ends}) == 1:
            return [(None, ends[0])]
        steps = enumerate(pairwise([fighter, *ends]))
        return [(cost, end) for cost, (last, end) in steps if end.status != last.status]


@draws("fudge/fatigue/dialogs/stay-awake")
class StayAwake(CheckDialog[WithFatigue]):
    kinds = KINDS

    def prepare(self) -> None:
        self.character = character = self.actors[0]
        self.tiring, self.luck = "tiring" in self.typed, Luck(character, self.typed)
        check, self.difficulty = stay_awake.stay_awake_check(character, self.luck.points, tiring=self.tiring)
        self.offer(check, self.difficulty, move("stay_awake"))
        self.cost_previews = preview_costs([character], {"cost": 1, "kind": "physical"} | self.typed)


@draws("fudge/fatigue/dialogs/roll")
class RollAndPay(Roll[WithFatigue]):
    @property
    def cost_previews(self) -> list[CostPreview]:
        cost = {"cost": self.power.cost, "kind": "magic"} if self.power else {}
        return preview_costs([self.character], cost)


@draws("fudge/fatigue/campaign/long-term")
class LongTerm(SeatedPage[WithFatigue]):
    @property
    def characters(self) -> list[WithFatigue]:
        return [each for each in self.table.characters if each.play.long_term or not each.npc]


@draws("fudge/fatigue/dialogs/restore")
class Restore(TargetDialog[WithFatigue]):
    def prepare(self) -> None:
        self.choose_target(lambda each: (each.foe, each.status == FIT))
        self.on_enter = move("restore_companion")
