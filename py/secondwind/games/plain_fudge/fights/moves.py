"""The moves of an exchange at a table, and the request that a player meet it."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Self, TypeGuard, cast

from secondwind.core.event import event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME, Count, Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing, names_or_count
from secondwind.fudge.content import Damage
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter, PlainTable
from secondwind.games.plain_fudge.fights import planning
from secondwind.games.plain_fudge.fights.exchange import Kind, Stance
from secondwind.games.plain_fudge.fights.planning import Aim, combat_of, fighters_in, planned
from secondwind.games.plain_fudge.fights.wounding import rolled
from secondwind.mechanics import requests, turns
from secondwind.mechanics.requests import Answer, Choice, Request

# As a player's standing answer, so that her phone is not asked.
AS_USUAL = "usual"


@event("plain-stance-asked")
class StanceAsked(Request):
    """Each who is asked has a copy. The exchange is rolled when the last of them has answered."""

    attacker: Name
    kind: Kind = "exchange"
    attacker_id: Id = ""
    aim: Aim = field(default_factory=Aim)

    def sentence(self) -> str:
        return f"{'An exchange with' if self.kind == 'exchange' else 'Defend against'} {self.attacker}"

    def as_its_player_sees(self) -> Self:
        return replace(self, aim=Aim())

    def choices(self, character: PlainCharacter) -> list[Choice]:
        usual = Choice(AS_USUAL, {"exchange": "Fight", "attack": "Defend", "shot": "Dodge"}[self.kind])
        guard = Choice("defence", "All-out defence", "+2, no attack")
        if self.kind == "exchange":
            return [usual, Choice("attack", "All-out attack", "+1, at a risk"), guard]
        return [usual, guard] if self.kind == "attack" else [usual]

    def totals(self, character: PlainCharacter) -> list[int]:
        return totals()

    def resolve(
        self, table: PlainTable, character: PlainCharacter, answer: Answer
    ) -> tuple[PlainTable, Self]:
        stance = cast("Stance", "" if answer.choice == AS_USUAL else answer.choice)
        aim = _with_choices(self.aim, character.id, stance, answer.roll, answer.luck)
        attacker = table.seated(self.attacker_id)
        others = [each for each in table.bystanders if any(e.id == self.id for e in requests.waiting(each))]
        if not others:
            return rolled(table, planned(table, attacker, aim), aim, answer.dice), self
        _require_possible(table, attacker, aim)
        told = (
            requests.with_requests(
                each, [replace(e, aim=aim) if _is(e, self.id) else e for e in each.seat.requests]
            )
            for each in others
        )
        return _waiting_for(table.with_characters(told), others), self


def _is(request: object, id: str) -> TypeGuard[StanceAsked]:
    return isinstance(request, StanceAsked) and request.id == id


@turns.on_combat_ending.handler
def stop_asking(fighter: PlainCharacter) -> PlainCharacter:
    return requests.without_kind(fighter, StanceAsked)


def _with_choices(aim: Aim, id: str, stance: Stance, roll: int | None, luck: int) -> Aim:
    return replace(
        aim, stances={**aim.stances, id: stance}, rolls={**aim.rolls, id: roll}, luck={**aim.luck, id: luck}
    )


def _require_possible(table: PlainTable, attacker: PlainCharacter, aim: Aim) -> None:
    """Tried with level dice, so that whatever would be refused later is refused now."""
    level = replace(aim, rolls={each.id: aim.rolls.get(each.id) or 0 for each in table.characters})
    rolled(table, planned(table, attacker, aim), level, Dice())


def _waiting_for(table: PlainTable, asked: list[PlainCharacter]) -> PlainTable:
    return table.summed_up(f"The exchange waits for {listing(each.title for each in asked)}")


def to_ask(table: PlainTable, attacker: PlainCharacter, aim: Aim) -> list[PlainCharacter]:
    """Those who roll for themselves, unless the GM has said what they do."""
    return [
        each
        for each in fighters_in(table, attacker, aim)
        if each.id in table.asked
        and each is not attacker
        and not aim.unaware
        and each.kit.defence != AS_USUAL
        if not (aim.stances.get(each.id) or aim.luck.get(each.id)) and aim.rolls.get(each.id) is None
    ]


def _engaged(table: PlainTable, attacker: PlainCharacter, aim: Aim) -> PlainTable:
    """They join the fight, and face each other. An exchange is a go for all who are in it."""
    fight, kind = turns.Fight(table), planning.kind_of(attacker, aim)
    blow = max((combat_of(each).blow for each in fight.fighters.values()), default=0) + 1
    one, *others = (e if e.round else turns.join(e, fight.round) for e in fighters_in(table, attacker, aim))
    done = []
    for fighter, foes in ((one, others), *((each, [one]) for each in others)):
        combat, ids = combat_of(fighter), [each.id for each in foes]
        faced = fight.fighters.get(combat.facing)
        if fighter.id == attacker.id:
            weapon = planning.in_hand(attacker, aim.weapon).id
            fighter = fighter.with_combat(gone=True, facing=aim.target, weapon=weapon, blow=blow)
        elif kind == "exchange" or not faced or faced.down:
            fighter = fighter.with_combat(gone=combat.gone or kind == "exchange", facing=ids[0])
        if kind == "exchange" or (kind == "attack" and fighter.id != attacker.id):
            fighter = fighter.with_combat(met=tuple(dict.fromkeys((*combat.met, *ids))))
        done.append(fighter)
    return table.with_characters(done)


def _fought(table: PlainTable, dice: Dice, aim: Aim, *, at_once: bool = False) -> PlainTable:
    id = table.only_actor("An attack has one attacker.").id
    table = _engaged(table, table.seated(id), aim)
    attacker = table.seated(id)
    if at_once or not (asked := to_ask(table, attacker, aim)):
        return rolled(table, planned(table, attacker, aim), aim, dice)
    _require_possible(table, attacker, aim)
    one, *others = fighters_in(table, attacker, aim)
    request = StanceAsked("", planning.kind_of(attacker, aim), id, aim)
    foes = {each.id: one.title for each in others} | {one.id: names_or_count([each.title for each in others])}
    waiting = (
        requests.ask(table, each, replace(request, attacker=foes[each.id][:LONGEST_NAME])) for each in asked
    )
    return _waiting_for(table.with_characters(waiting), asked)


@move(by="gm")
def strike(
    table: PlainTable,
    dice: Dice,
    target: Id,
    *,
    joining: tuple[Id, ...] = (),
    weapon: Name = "",
    stances: Mapping[str, Stance] | None = None,
    rolls: Mapping[str, int | None] | None = None,
    luck: Mapping[str, Count | None] | None = None,
    bonuses: Mapping[str, Damage | None] | None = None,
    to_damage: Damage = 0,
    difficulty: Level | None = None,
    unaware: bool = False,
    no_graze: bool = False,
    at_once: bool = False,
) -> PlainTable:
    """The selected character attacks: see `Aim`. Nobody's phone is asked if the GM wants it `at_once`."""
    by_id = (stances or {}, rolls or {}, luck or {}, bonuses or {})
    aim = Aim(target, joining, weapon, *by_id, to_damage, difficulty, unaware, no_graze)
    return _fought(table, dice, aim, at_once=at_once)


@move(intent="go")
def attack(
    table: PlainTable,
    dice: Dice,
    target: Id,
    weapon: Name = "",
    *,
    stance: Stance = "",
    roll: int | None = None,
    luck: Count = 0,
) -> PlainTable:
    """As much of `strike` as a player chooses."""
    attacker = table.only_actor("An attack has one attacker.")
    turns.require_combat(attacker)
    if weapon and weapon not in (each.id for each in planning.weapons_at_hand(attacker)):
        raise Refusal(f"{attacker.title} does not carry that weapon.")
    other = table.seated(target)
    aim = Aim(target, planning.usual_joiners(table, attacker, other), weapon, unaware=bool(other.helpless))
    return _fought(table, dice, _with_choices(aim, attacker.id, stance, roll, luck))
