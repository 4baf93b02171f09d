"""The dialogs of an exchange: at the GM's table, on a lone tracker, and on a phone."""

from dataclasses import replace
from typing import cast

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.files.arguments import arguments_for
from secondwind.fudge.dice import CHECK_DICE
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter, TypedFoe
from secondwind.games.plain_fudge.fights import alone, moves, planning
from secondwind.games.plain_fudge.fights.exchange import Exchange, Kind, Stance
from secondwind.games.plain_fudge.fights.odds import chances
from secondwind.games.plain_fudge.fights.planning import Aim
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.views import FudgeDialog, TargetDialog, real_dice
from secondwind.ui.markup import move
from secondwind.ui.view import among, draws

_STANCES = {"": "As usual", "attack": "All-out attack", "defence": "All-out defence"}
_SELDOM = ("to_damage", "difficulty", "no_graze", "luck", "bonuses")


class ExchangeDialog(FudgeDialog[PlainCharacter]):
    dice = real_dice()

    def offer_weapons(self, fighter: PlainCharacter) -> None:
        at_hand = planning.weapons_at_hand(fighter)
        self.weapons = {each.id: f"{each.name} {signed(each.damage)}" for each in at_hand}
        self.weapon = among(self.weapons, self.typed.get("weapon"))

    def stances(self, kind: Kind, *, attacks: bool) -> dict[str, str]:
        """Empty if there is no choice."""
        barred = "" if kind == "exchange" else "defence" if attacks else "attack"
        return (
            {}
            if kind == "shot"
            else {key: text for key, text in _STANCES.items() if not key or key != barred}
        )

    def show_odds(self, exchange: Exchange, aim: Aim) -> None:
        """`self.odds` has a title and the chances, for each way in which a wound can go."""
        (one, *others), table = exchange.sides, self.actors[0].rules.wound_table
        names, (dealt, taken) = ("None", *(row.name for row in table)), chances(exchange, table, aim.rolls)
        self.exchange = exchange
        self.odds = {f"{one.name} deals": list(zip(names, dealt, strict=True))}
        if exchange.kind == "exchange":
            self.odds[f"{one.name} takes" + ", at worst" * (len(others) > 1)] = list(
                zip(names, taken, strict=True)
            )


@draws("games/plain_fudge/dialogs/attack")
class Attack(ExchangeDialog):
    def prepare(self) -> None:
        self.attacker = attacker = self.table.only_actor("An attack has one attacker.")
        self.targets = sorted(
            self.table.bystanders,
            key=lambda each: (each.down, each.is_foe == attacker.is_foe, not each.play.combat),
        )
        faced = (each for each in self.targets if each.id == attacker.opponent and not each.down)
        typed = (each for each in self.targets if each.id == self.typed.get("target"))
        self.target, self.problem = next(iter((*typed, *faced, *self.targets)), None), ""
        if self.target:
            self.offer_weapons(attacker)
            try:
                self._preview(attacker, self.target)
            except Refusal as refusal:
                self.problem = str(refusal)

    def _preview(self, attacker: PlainCharacter, target: PlainCharacter) -> None:
        # Who joins in, and whether the target is aware, were chosen for the last target.
        is_same = self.typed.get("defender") == target.id
        self.unaware = bool(target.helpless or (is_same and self.typed.get("unaware")))
        usual = planning.usual_joiners(self.table, attacker, target)
        self.joining = [
            each for each in (self.typed.get("joining", []) if is_same else usual) if each != target.id
        ]
        chosen = {
            "target": target.id,
            "joining": self.joining,
            "unaware": self.unaware,
            "weapon": self.weapon,
        }
        self.kind = planning.kind_of(attacker, Aim(weapon=self.weapon, unaware=self.unaware))
        able = (each for each in self.targets if each is not target and not each.helpless)
        self.may_join = [
            each for each in able if self.kind == "exchange" and bool(each.round) >= bool(attacker.round)
        ]
        fighters = (attacker, target, *(each for each in self.may_join if each.id in self.joining))
        self.on_enter, self.in_it = move("strike", **chosen), {each.id: each.title for each in fighters}
        self.overruling = any(
            any(value.values()) if isinstance(value := self.typed.get(key), dict) else value
            for key in _SELDOM
        )
        given = arguments_for(moves.strike, self.typed | chosen)
        aim = Aim(**{name: given[name] for name in Aim.__dataclass_fields__ if name in given})
        self.show_odds(planning.planned(self.table, attacker, aim), aim)
        on_phones = self.app.on_phones(self.app.library.table_of(target))
        self.asked = moves.to_ask(replace(self.table, asked=on_phones), attacker, aim)

    def points_of(self, id: str) -> dict[str, str]:
        """Empty for someone with no Fudge Points."""
        luck = Luck(self.table.seated(id), {})
        return {"" if key == "0" else key: text for key, text in luck.choices.items()} if luck.held else {}


@draws("games/plain_fudge/dialogs/fight-alone")
class FightAlone(ExchangeDialog):
    def prepare(self, *, defends: bool = False) -> None:
        self.character = me = self.actors[0]
        self.offer_weapons(me)
        self.defends, self.foe, self.luck = defends, planning.combat_of(me).foe, Luck(me, self.typed)
        self.kind: Kind = "attack" if defends else planning.kind_of(me, Aim(weapon=self.weapon))
        self.on_enter, self.problem = move("fight_alone", defends=defends, weapon=self.weapon), ""
        try:
            given = arguments_for(alone.fight_alone, self.typed)
        except Refusal as refusal:
            given, self.problem = {}, str(refusal)
        if self.typed:
            self.foe = TypedFoe(
                **{name: given[name] for name in TypedFoe.__dataclass_fields__ if name in given}
            )
        dice = given.get("roll"), given.get("their_roll") if self.foe.how_many == 1 else None
        aim = alone.aim_alone(me, self.weapon, given.get("stance", ""), *dice, self.luck.points)
        self.show_odds(alone.planned_alone(me, self.foe, aim, defends=defends), aim)
        self.check = self.exchange.sides[defends].check


@draws("games/plain_fudge/dialogs/my-attack")
class MyAttack(ExchangeDialog, TargetDialog[PlainCharacter]):
    """On a phone, which knows nothing of the foe's numbers. Its odds are against an ordinary fighter."""

    def prepare(self) -> None:
        me = self.actors[0]
        self.choose_foe()
        self.offer_weapons(me)
        self.kind, self.luck = planning.kind_of(me, Aim(weapon=self.weapon)), Luck(me, self.typed)
        stance = among(self.stances(self.kind, attacks=True) or [""], self.typed.get("stance"))
        aim = alone.aim_alone(me, self.weapon, cast("Stance", stance), None, None, self.luck.points)
        self.show_odds(alone.planned_alone(me, TypedFoe(Level.FAIR), aim, defends=False), aim)
        self.offer_dice(move("attack", target=self.target, weapon=self.weapon), CHECK_DICE)
