"""The dialogs of a fight: a blow, and the order of the round."""

from dataclasses import replace
from typing import NamedTuple

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.core.text.names import natural
from secondwind.files.arguments import arguments_for
from secondwind.fudge.attacks import state, striking
from secondwind.fudge.attacks.state import NONE, Aim, initiative_checks
from secondwind.fudge.check import terms
from secondwind.fudge.dice import odds
from secondwind.fudge.ladder import describe
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.mechanics import turns
from secondwind.mechanics.turns import require_combat
from secondwind.ui.games.deryni.luck import Luck
from secondwind.ui.games.deryni.playing import PlayDialog
from secondwind.ui.markup import Control, move
from secondwind.ui.view import among, draws

_FACES = list(odds(DeryniRules.OPPOSED_DICE))[::-1]
_ABOUT_THE_DEFENDER = ("defence", "armour", "to_defence", "their_luck")


class LastDice(NamedTuple):
    """Real dice that complete the blow. `outcome` is known once the other side's are."""

    face: int
    outcome: str
    tap: Control


@draws("games/deryni/dialogs/blow")
class Blow(PlayDialog):
    faces = {"": "App", **{str(face): signed(face) for face in _FACES}}  # noqa: RUF012

    def prepare(self) -> None:
        self.attacker = attacker = self.table.only_actor("A blow has one attacker.")
        fight = turns.Fight(self.table)
        others = {each.id: each for each in self.table.characters if each.id != attacker.id}
        self.targets = sorted(
            others.values(), key=lambda each: (not each.play.combat, each.down, each.npc == attacker.npc)
        )
        self.target = others.get(self.typed.get("target", "")) or striking.likely_target(fight, attacker)
        self.target = self.target or next(iter(self.targets), None)
        self.problem = ""
        if self.target:
            if self.typed.get("defender", self.target.id) != self.target.id:
                self.typed = {key: each for key, each in self.typed.items() if key not in _ABOUT_THE_DEFENDER}
            self._offer_choices(attacker, self.target)
            try:
                self._reckon(attacker, self.target)
            except Refusal as refusal:
                self.problem = str(refusal)

    def _offer_choices(self, attacker: DeryniCharacter, target: DeryniCharacter) -> None:
        """A blank stands for what is proposed."""
        rules, proposed = attacker.rules, target.equipment.defence
        self.defences = {
            "" if key == proposed else key: f"{target.rules.name_in('skills', key)} {level}"
            for key in state.defences(target)
            if not target.helpless and (level := target.grown.level(key)) is not None
        } | {"" if target.helpless else NONE: "No defence"}
        self.defence = among(self.defences, self.typed.get("defence"))
        self.weapons = {"": state.in_hand(attacker).name} | {
            each.id: f"{each.name} {signed(each.damage)}" for each in rules.weapons
        }
        standings = sorted(attacker.grown.standings.values(), key=lambda each: natural(each.skill.name))
        self.skills = {"": "The weapon's"} | {
            each.skill.id: f"{each.skill.name} {each.level}" for each in standings
        }
        self.armours = {"": "As worn", NONE: "None"} | {each.id: each.name for each in target.rules.armour}
        self.names = {None: "Miss"} | {row.id: row.name for row in target.rules.wound_table}
        self.verdicts = {"": "As the dice say"} | {
            level or "miss": name for level, name in self.names.items()
        }
        self.lucks = [Luck(attacker, self.typed), Luck(target, self.typed, "their_luck")]
        self.on_enter = move("strike", target=target.id, defence=self.defence)
        self.overruling = any(
            self.typed.get(key) not in (None, "", "0")
            for key in self.typed.keys()
            - {"target", "defender", "defence", "roll", "luck_of", "their_luck_of"}
        )

    def _reckon(self, attacker: DeryniCharacter, target: DeryniCharacter) -> None:
        given = arguments_for(striking.strike, self.typed | {"target": target.id, "defence": self.defence})
        aim = Aim(**{name: given[name] for name in Aim.__dataclass_fields__ if name in given})
        striking.the_pair(self.table, aim)
        self.blow = blow = striking.planned(attacker, target, aim, *(each.points for each in self.lucks))
        self.power = striking.power_used(attacker, aim)
        self.attack, self.against = terms(blow.attack), terms(blow.defence) if blow.defence else ""
        roll = given.get("roll") if blow.defence else None
        chances = blow.chances(target.rules, roll)
        likeliest = max(chances.values())
        self.chances = [(self.names[level], each, float(each / likeliest)) for level, each in chances.items()]
        self.verdict = self.verdicts[given["verdict"]] if given.get("verdict") else ""

        def last(face: int) -> LastDice:
            fallen = {"roll": roll, "their_roll": face} if blow.defence else {"roll": face}
            known = fallen["roll"] is not None
            outcome = self.names[replace(blow, **fallen).wound(target.rules)] if known else ""
            return LastDice(
                face,
                self.verdict or outcome,
                move("strike", target=target.id, defence=self.defence, **fallen),
            )

        self.last_dice = list(map(last, _FACES))


class Place(NamedTuple):
    fighter: DeryniCharacter
    initiative: str
    earlier: Control | None
    later: Control | None


@draws("games/deryni/dialogs/order")
class Order(PlayDialog):
    def prepare(self) -> None:
        fight = turns.Fight(self.table)
        ids = [each.id for each in fight.order]

        def swap(first: int) -> Control | None:
            if not 0 <= first < len(ids) - 1:
                return None
            order = [*ids[:first], ids[first + 1], ids[first], *ids[first + 2 :]]
            return move("reorder", order=order).keeping_dialog()

        initiatives = initiative_checks(fight.fighters)
        self.places = [
            Place(
                each,
                f"{terms(found)} = {describe(found.total)}" if found.modifiers else terms(found),
                swap(index - 1),
                swap(index),
            )
            for index, each in enumerate(fight.order)
            for found in [initiatives[each.id]]
        ]
        self.reordered = any(require_combat(each).place for each in fight.order)
