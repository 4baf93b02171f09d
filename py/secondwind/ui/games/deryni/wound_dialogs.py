"""The dialogs in which a wound is treated."""

from collections.abc import Iterable
from typing import cast

from secondwind.core.entry_refs import EntryRef
from secondwind.core.refusal import Refusal
from secondwind.core.table_view import Companion, VisibleWound
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.check import Check
from secondwind.fudge.dice import CHECK_DICE
from secondwind.fudge.ladder import Level, describe
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundLevel
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.wounds import mending, state, treatment
from secondwind.games.deryni.wounds.state import Method
from secondwind.ui.fudge.fatigue.previews import preview_costs
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.rolls.roll import CheckDialog
from secondwind.ui.fudge.views import TargetDialog, chance_against
from secondwind.ui.markup import move
from secondwind.ui.view import among, draws


def _check(healer: DeryniCharacter, method: Method) -> Check | None:
    try:
        return None if healer.helpless else rolls.check(healer, treatment.trait_for(healer.rules, method))
    except Refusal:
        return None


def treatable(
    healer: DeryniCharacter, companions: Iterable[Companion]
) -> list[tuple[Companion, VisibleWound, dict[Method, Check]]]:
    """The wounds that this healer has a way to treat, the worst first."""
    wounds = [(each, wound) for each in companions for wound in each.wounds if wound.level in WOUND_LEVELS]
    checks = {each: check for each in state.METHODS if wounds and (check := _check(healer, each))}
    found = [
        (each, wound, {way: checks[way] for way in checks if way in wound.methods}) for each, wound in wounds
    ]
    return sorted((each for each in found if each[2]), key=lambda each: -WOUND_LEVELS.index(each[1].level))


@draws("games/deryni/dialogs/treat")
class Treat(CheckDialog[DeryniCharacter]):
    def prepare(self, wound: EntryRef) -> None:
        self.patient = patient = self.actors[0]
        rules, held = patient.rules, patient.play.wounds[mending.index_at(patient, wound)]
        obstacles = {each: state.obstacle(rules, held, each) for each in state.METHODS}
        self.name = rules.wound(held.level).name
        self.obstacle = obstacles["surgery"] or obstacles["first-aid"]
        self.methods = {each: title for each, title in state.METHODS.items() if not obstacles[each]}
        self.method = method = among(self.methods, self.typed.get("method"))
        usual = treatment.difficulty_of(rules, held) or Level.FAIR
        typed = Level.__members__.get(self.typed.get("difficulty", "").upper())
        self.difficulty = usual if typed is None else typed

        able = [(each, check) for each in self.table.characters if (check := _check(each, method))]
        able.sort(
            key=lambda each: (each[0].is_foe != patient.is_foe, -each[1].total, each[0].id == patient.id)
        )
        self.healers = {each.id: f"{each.title}: {describe(check.total)}" for each, check in able}
        self.healers[""] = "Someone else"
        self.healer = chosen = among(self.healers, self.typed.get("healer"))
        self.on_enter = self.succeed = move("treat", method=method, healer=chosen)
        if chosen:
            self._prepare_roll(*next(each for each in able if each[0].id == chosen))

    def _prepare_roll(self, healer: DeryniCharacter, check: Check) -> None:
        self.luck = Luck(healer, self.typed)
        roll = move("roll_treatment", method=self.method, healer=healer.id)
        self.offer(fudge_points.boosted(check, self.luck.points), self.difficulty, roll)
        self.sure = self.check.level >= self.difficulty and roll.given(sure=True)
        power = treatment.healing_power(healer.rules) if self.method == "healing" else None
        self.cost_previews = preview_costs([healer], {"cost": power.cost, "kind": "magic"}) if power else []


@draws("games/deryni/dialogs/treat-companion")
class TreatCompanion(TargetDialog[DeryniCharacter]):
    def prepare(self) -> None:
        self.choose_target(lambda each: ())
        me, rules = self.character, self.character.rules
        found = {f"{each[0].id} {each[1].ref}": each for each in treatable(me, self.others.values())}
        if not found:
            raise Refusal("Nobody has a wound that you can treat.")
        self.wounds = {
            key: f"{one.name}: {rules.wound(cast('WoundLevel', wound.level)).name}"
            for key, (one, wound, _) in found.items()
        }
        self.which = among(found, self.typed.get("which"))
        patient, wound, checks = found[self.which]
        self.methods = {way: f"{state.METHODS[way]} {describe(each.total)}" for way, each in checks.items()}
        self.method = method = among(checks, self.typed.get("method"))
        self.power = treatment.healing_power(rules) if method == "healing" else None
        self.luck = Luck(me, self.typed)
        self.difficulty = treatment.difficulty_of(rules, state.Wound(cast("WoundLevel", wound.level)))
        self.chance = chance_against(fudge_points.boosted(checks[method], self.luck.points), self.difficulty)
        self.offer_dice(
            move("treat_companion", target=patient.id, wound=wound.ref, method=method), CHECK_DICE
        )
