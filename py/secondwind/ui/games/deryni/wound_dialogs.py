"""The dialogs in which wounds are marked, tested and treated."""

from secondwind.core.entry_refs import EntryRef
from secondwind.core.refusal import Refusal
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.check import Check, terms
from secondwind.fudge.ladder import Level, describe
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.wounds import mending, state, treatment
from secondwind.games.deryni.wounds.state import Method
from secondwind.ui.fudge.fatigue.previews import preview_costs
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.rolls.roll import throws_of
from secondwind.ui.fudge.views import FudgeDialog
from secondwind.ui.games.deryni.wound_summary import WoundSummary
from secondwind.ui.markup import move
from secondwind.ui.view import among, draws


@draws("games/deryni/dialogs/wounds")
class Wounds(FudgeDialog[DeryniCharacter]):
    def prepare(self) -> None:
        self.character = self.actors[0]
        self.summary = WoundSummary(self.character)


@draws("games/deryni/dialogs/treat")
class Treat(FudgeDialog[DeryniCharacter]):
    def prepare(self, wound: EntryRef) -> None:
        self.patient = patient = self.actors[0]
        rules, held = patient.rules, patient.play.wounds[mending.index_at(patient, wound)]
        obstacles = {each: treatment.obstacle(rules, held, each) for each in state.METHODS}
        self.name, self.obstacle = (
            rules.wound(held.level).name,
            obstacles["surgery"] or obstacles["first-aid"],
        )
        self.methods = {each: title for each, title in state.METHODS.items() if not obstacles[each]}
        self.method = method = among(self.methods, self.typed.get("method"))
        usual = treatment.difficulty_of(rules, held) or Level.FAIR
        self.difficulty = among(
            (usual, *Level), Level.__members__.get(self.typed.get("difficulty", "").upper())
        )

        able = [(each, check) for each in self.table.characters if (check := self._check(each, method))]
        able.sort(key=lambda each: (each[0].npc != patient.npc, -each[1].total, each[0].id == patient.id))
        self.healers = {each.id: f"{each.title}: {describe(check.total)}" for each, check in able}
        self.healers[""] = "Someone else"
        self.healer = chosen = among(self.healers, self.typed.get("healer"))
        self.on_enter = self.succeed = move("treat", method=method, healer=chosen)
        if chosen:
            self._prepare_roll(*next(each for each in able if each[0].id == chosen))

    def _check(self, healer: DeryniCharacter, method: Method) -> Check | None:
        try:
            return None if healer.helpless else rolls.check(healer, treatment.trait_for(healer.rules, method))
        except Refusal:
            return None

    def _prepare_roll(self, healer: DeryniCharacter, check: Check) -> None:
        self.luck = Luck(healer, self.typed)
        check = fudge_points.boosted(check, self.luck.points)
        self.terms, self.chance = terms(check), check.chance_to_meet(self.difficulty)
        self.on_enter = roll = move("roll_treatment", method=self.method, healer=healer.id)
        self.throws = throws_of(check, self.difficulty, roll)
        self.sure = roll.given(sure=True) if check.level >= self.difficulty else None
        self.own_level = check.level
        power = treatment.healing_power(healer.rules) if self.method == "healing" else None
        self.cost_previews = preview_costs([healer], {"cost": power.cost, "kind": "magic"}) if power else []
