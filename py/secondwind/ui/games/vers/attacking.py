"""The dialogs of an attack and of a defence, with the odds and the cost as the form stands."""

from fractions import Fraction
from typing import Any

from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import signed
from secondwind.files import codec
from secondwind.files.arguments import arguments_for, read
from secondwind.games.vers import forecast, momentum
from secondwind.games.vers.attacks import aiming, moves
from secondwind.games.vers.attacks.aiming import Aim
from secondwind.games.vers.attacks.attack import Attack, sum_in_words
from secondwind.games.vers.attacks.hits import condition_from
from secondwind.games.vers.build import Ability
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.conditions import TRACKS, Held
from secondwind.ui.games.vers import choices
from secondwind.ui.markup import Control, move
from secondwind.ui.targets import TargetDialog
from secondwind.ui.view import TableDialog, among, draws

_MISS, _NO_HARM = "Miss", "No harm"
_ELSEWHERE = "-"
_WAIVED = "waived"
_RARE = ("skill", "attribute", "lethal", "to_attack", "to_defence", "to_damage")


class Prospect:
    """What an attack may come to, and a tap for each total of real dice.

    `held` is the target's conditions, or None if the other side's numbers are not known here.
    """

    def __init__(self, attack: Attack, held: Held | None, tap: Control) -> None:
        self.attack, self.known = attack, held is not None
        self.sums = {
            name: sum_in_words(getattr(attack, name))
            for name in ("attack", "defence", "damage", "resistance")
        }
        chances = dict.fromkeys((_MISS, _NO_HARM, *(each.title for each in TRACKS[attack.track])), Fraction())
        self.totals, self.chance = [], Fraction()
        for each, chance in attack.outcomes():
            condition = condition_from(each, held or {})
            outcome = condition.title if condition else _NO_HARM if each.hits else _MISS
            chances[outcome] += chance
            self.chance += chance * (each.degrees >= 0)
            self.totals.append(
                (
                    each.total,
                    outcome * self.known,
                    self.known and each.degrees >= 0,
                    tap.given(total=each.total),
                )
            )
        self.chances = list(chances.items())


def _payments(
    character: VersCharacter, action: Ability, *, by_the_gm: bool
) -> dict[str, tuple[str, dict[str, Any]]]:
    """Each way to pay, with its words and the move's arguments. The usual one is first."""
    pool, found = character.pool(action.pool), dict[str, tuple[str, dict[str, Any]]]()
    price = f"{pool.price(action.cost)} {pool.title}" if pool.in_use else f"A {action.size.title()} Action"
    for way in forecast.ways(character, action):
        words = f"Push for {way.push}, and be {way.condition.title}" if way.condition else price
        found[f"push-{way.push}"] = (
            words + ", with the GM's leave" * way.allow,
            {"push": way.push, "allow": way.allow},
        )
    if action.cost and momentum.pays_for(character, action):
        found["momentum"] = "1 Momentum", {"with_momentum": True}
    if by_the_gm and action.cost and not (character.play.breather or character.play.out):
        found[_WAIVED] = "Nothing, at the GM's word", {"allow": True}
    return found


@draws("games/vers/dialogs/attack")
class AttackDialog(TargetDialog[VersCharacter]):
    """The GM's table knows both sides, and a phone only its own. A lone player types the foe's."""

    def prepare(self, means: str = "") -> None:
        me, self.on_a_phone = self.actors[0], bool(self.app.player_of(self.key))
        self.choose_target(lambda each: (each.down, each.foe == me.is_foe))
        foes = [id for id, each in self.others.items() if each.foe != me.is_foe and not each.down]
        likely = [me.opponent] * (me.opponent in foes) + foes
        if self.on_a_phone or not self.targets:
            self.targets[_ELSEWHERE] = "Someone else"
            likely.append(_ELSEWHERE)
        self.target = among([*likely, *self.targets], self.typed.get("target"))
        self.elsewhere = self.target == _ELSEWHERE
        self.defender = None if self.on_a_phone or self.elsewhere else self.table.seated(self.target)
        every = aiming.means_of(me)
        self.means = {
            key: each.title
            + (f" {signed(each.damage)}" if each.damage else "")
            + f" ({each.track.title()})" * (each.track != "injury")
            for key, each in every.items()
        }
        self.chosen = among([aiming.chosen(me, Aim())[0], *every], self.typed.get("means", means))
        self.used = used = every[self.chosen]
        self.sizes = {} if used.action.id else {"simple": "Simple", "complex": "Complex: +4 damage"}
        self.skills = {"": "As usual"} | {
            each.id: f"{each.title} {signed(each.rank)}" for each in me.grown.skills
        }
        self.attributes = choices.attribute_choices("", me.grown) | {"": "As usual"}
        self.defences = (
            {**moves.defences(self.defender, used.track), "unaware": "Unaware"} if self.defender else {}
        )
        self.defence: Any = among(self.defences or [""], self.typed.get("defence"))
        self.overruling = any(self.typed.get(each) not in (None, "", "0") for each in _RARE)
        self.prospect: Prospect | None = None
        self.problem, self.payments, self.asks = "", dict[str, str](), False
        try:
            self._preview(me)
        except Refusal as refusal:
            self.problem = str(refusal)

    def _preview(self, me: VersCharacter) -> None:
        given = {key: self.typed[key] for key in ("size", *_RARE) if str(self.typed.get(key, "")).strip()}
        aim = read(given | {"means": self.chosen}, Aim, "attack")
        action = aiming.action_for(me, aim)
        self.obstacle = forecast.obstacle(me, action)
        payments = _payments(me, action, by_the_gm=not self.on_a_phone)
        if not payments:
            raise forecast.obstacle(me, action, allow=True) or Refusal("It cannot be paid for.")
        self.payments = {key: words for key, (words, _) in payments.items()}
        self.payment = among(payments, self.typed.get("payment"))
        paying = payments[self.payment][1]
        aim = aim.copy_with(trivial=self.payment == _WAIVED)
        previewed = aim.copy_with(trivial=self.payment in (_WAIVED, "momentum"))
        written, held = codec.write(aim, lean=True), None
        if self.defender:
            attack, held = (
                moves.planned(me, self.defender, previewed, self.defence),
                self.defender.play.conditions,
            )
            tap = move("strike", target=self.target, aim=written, defence=self.defence, **paying)
            on_phones = self.app.on_phones(self.app.library.table_of(me))
            self.asks = attack.defender_rolls and self.target in on_phones and not self.defence
        elif self.elsewhere:
            numbers = arguments_for(moves.roll_attack, self.typed)
            theirs = (numbers.get(each, 0) for each in ("their_defence", "their_resistance"))
            attack, held = moves.against_numbers(me, previewed, *theirs), {}
            tap = move("roll_attack", aim=written, **paying)
        else:
            attack = aiming.aimed(me, previewed, self.target)
            tap = move("attack", target=self.target, means=self.chosen, size=aim.size, **paying)
        self.on_enter, self.prospect = tap, Prospect(attack, held, tap)


@draws("games/vers/dialogs/defend")
class Defend(TableDialog[VersCharacter]):
    weapons = (
        ("lethal", "Lethal"),
        ("not-lethal", "Not lethal"),
        ("no-muscle", "Lethal, and needs no muscle"),
    )

    def prepare(self) -> None:
        me, self.tracks = self.actors[0], choices.TRACK_TITLES
        self.track = among(self.tracks, self.typed.get("track"))
        self.defences = moves.defences(me, self.track)
        self.defence = among(self.defences, self.typed.get("defence"))
        self.prospect, self.problem = None, ""
        try:
            given = arguments_for(
                moves.roll_defence, self.typed | {"track": self.track, "defence": self.defence}
            )
        except Refusal as refusal:
            self.problem = str(refusal)
            return
        self.on_enter = tap = move("roll_defence", track=self.track, defence=self.defence, openly=True)
        self.prospect = Prospect(moves.from_numbers(me, **given), me.play.conditions, tap)
