"""The dialogs of a fight: an attack, and initiative."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.core.text.names import natural_key
from secondwind.files.arguments import arguments_for
from secondwind.fudge import rolls
from secondwind.fudge.attacks import moves, state, striking
from secondwind.fudge.attacks.state import NONE, A, Aim, WithAttacks, initiative_checks
from secondwind.fudge.check import terms
from secondwind.fudge.content import power_behind, power_called
from secondwind.fudge.dice import totals
from secondwind.fudge.fudge_points import boosted
from secondwind.fudge.ladder import describe
from secondwind.mechanics import turns
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.rolls.tracker import RollsTracker
from secondwind.ui.fudge.views import FudgeDialog, TargetDialog
from secondwind.ui.games import Tracker
from secondwind.ui.markup import Control, move
from secondwind.ui.mechanics.turns import Order
from secondwind.ui.view import among, draws

_ABOUT_THE_DEFENDER = ("defence", "armour", "to_defence", "their_luck")
_ORDINARY = {"target", "defender", "defence", "roll", "luck_of", "their_luck_of"}


@draws("fudge/attacks/dialogs/attack")
class Attack(FudgeDialog[WithAttacks]):
    def prepare(self) -> None:
        self._faces = totals(self.rules.OPPOSED_DICE)
        self.faces = {"": "App", **{str(face): signed(face) for face in self._faces}}
        self.attacker = attacker = self.table.only_actor("An attack has one attacker.")
        fight = turns.Fight(self.table)
        others = {each.id: each for each in self.table.characters if each.id != attacker.id}
        self.targets = sorted(
            others.values(),
            key=lambda each: (each.down, each.is_foe == attacker.is_foe, not each.play.combat),
        )
        self.target = others.get(self.typed.get("target", "")) or striking.likely_target(fight, attacker)
        self.target = self.target or next(iter(self.targets), None)
        self.problem = ""
        if self.target:
            if self.typed.get("defender", self.target.id) != self.target.id:
                self.typed = {key: each for key, each in self.typed.items() if key not in _ABOUT_THE_DEFENDER}
            self._offer_choices(attacker, self.target)
            try:
                self._preview(attacker, self.target)
            except Refusal as refusal:
                self.problem = str(refusal)

    def _offer_choices(self, attacker: WithAttacks, target: WithAttacks) -> None:
        """A blank stands for what is proposed."""
        rules, proposed = attacker.rules, state.defences(target)[0]
        self.defences = {
            "" if key == proposed else key: f"{target.rules.name_in('skills', key)} {level}"
            for key in state.defences(target)
            if not target.helpless and (level := target.grown.level(key)) is not None
        } | {"" if target.helpless else NONE: "No defence"}
        self.defence = among(self.defences, self.typed.get("defence"))
        self.weapons = {"": state.in_hand(attacker).name} | {
            each.id: f"{each.name} {signed(each.damage)}" for each in rules.weapons
        }
        levels = sorted(attacker.grown.skill_levels.values(), key=lambda each: natural_key(each.skill.name))
        skills = {each.skill.id: f"{each.skill.name} {each.level}" for each in levels}
        self.skills = {"": "The weapon's", **skills}
        self.armours = {"": "As worn", NONE: "None"} | {each.id: each.name for each in target.rules.armour}
        self.names = {None: "Miss"} | {row.id: row.name for row in target.rules.wound_table}
        verdicts = {level or "miss": name for level, name in self.names.items()}
        self.verdicts = {"": "As the dice say", **verdicts}
        self.lucks = [Luck(attacker, self.typed), Luck(target, self.typed, "their_luck")]
        self.on_enter = move("strike", target=target.id, defence=self.defence)
        at_the_table = replace(self.table, asked=self.app.on_phones(self.app.library.table_of(target)))
        said = self.defence or self.lucks[1].points or self.typed.get("verdict")
        self.asks = moves.is_asked(at_the_table, target) and not said
        self.overruling = any(self.typed[key] not in (None, "", "0") for key in self.typed.keys() - _ORDINARY)

    def _preview(self, attacker: WithAttacks, target: WithAttacks) -> None:
        given = arguments_for(moves.strike, self.typed | {"target": target.id, "defence": self.defence})
        aim = Aim(**{name: given[name] for name in Aim.__dataclass_fields__ if name in given})
        striking.attacker_and_target(self.table, aim)
        self.blow = blow = striking.planned(attacker, target, aim, *(each.points for each in self.lucks))
        self.power = striking.power_used(attacker, aim)
        roll = given.get("roll") if blow.defence else None
        chances = blow.chances(target.rules, roll)
        self.chances = [(self.names[level], each) for level, each in chances.items()]
        self.verdict = self.verdicts[given["verdict"]] if given.get("verdict") else ""

        # The real dice that would complete the blow. Their outcome is known once the other side's are.
        self.last_dice: list[tuple[int, str, Control]] = []
        for face in self._faces:
            fallen = {"roll": roll, "their_roll": face} if blow.defence else {"roll": face}
            known = fallen["roll"] is not None
            outcome = self.names[replace(blow, **fallen).wound(target.rules)] if known else ""
            tap = move("strike", target=target.id, defence=self.defence, **fallen)
            self.last_dice.append((face, self.verdict or outcome, tap))


@draws("fudge/attacks/dialogs/my-attack")
class MyAttack(TargetDialog[WithAttacks]):
    """On a phone, which knows nothing of the defence, and so shows no odds."""

    def prepare(self) -> None:
        me = self.actors[0]
        self.choose_foe()
        # By name: what is rolled, and the move. A power is an opposed roll, which gives no wound.
        ways = {
            each.name: (f"skill:{each.rolled_with}", move("attack", weapon=each.id))
            for each in moves.weapons_at_hand(me)
        }
        for power, _ in RollsTracker(me).powers:
            trait = power_called(me.rules, power.id)[1]
            if power_behind(me.rules, trait) == power:
                ways[f"{power.name}, costs {power.cost}"] = trait, move("oppose", trait=trait)
        self.means, self.chosen = {name: name for name in ways}, among(ways, self.typed.get("means"))
        (trait, tap), self.luck = ways[self.chosen], Luck(me, self.typed)
        self.check = boosted(rolls.check(me, trait), self.luck.points)
        self.offer_dice(tap.given(target=self.target), me.rules.OPPOSED_DICE)


@draws("fudge/attacks/tracker")
class AttacksTracker(Tracker[A]):
    @property
    def standing_defences(self) -> dict[str, str]:
        names = {key: self.character.rules.name_in("skills", key) for key in state.defences(self.character)}
        return {"": "Ask me each time", **{key: f"Always {name}" for key, name in sorted(names.items())}}


@draws("fudge/attacks/dialogs/order")
class OrderByInitiative(Order[WithAttacks]):
    def initiatives_in_words(self, fight: turns.Fight[WithAttacks]) -> dict[str, str]:
        return {
            id: f"{terms(check)} = {describe(check.total)}" if check.modifiers else terms(check)
            for id, check in initiative_checks(fight.fighters).items()
        }
