"""Rounds: who goes in what order, and whose go it is. Nothing here holds anyone to that order."""

from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from secondwind.core.refusal import Refusal
from secondwind.fudge.check import Check, Term
from secondwind.games.deryni.catalogue.arms import Weapon
from secondwind.games.deryni.catalogue.entries import AGILITY
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import survival
from secondwind.games.deryni.fighting.combat import require_combat
from secondwind.games.deryni.fighting.equipment import DODGE, SHIELD
from secondwind.games.deryni.fighting.events import GoBegun, Reordered
from secondwind.games.deryni.play.table_time import DeryniTable


def in_hand(character: DeryniCharacter) -> Weapon:
    """The weapon of the last blow, if there was one."""
    combat, equipment = character.play.combat, character.equipment
    chosen = combat and combat.aim and combat.aim.weapon
    return equipment.weapon_called(chosen) if chosen else equipment.weapon


def defences(character: DeryniCharacter) -> list[str]:
    """The skills that could meet a blow, with the one that is proposed first."""
    weapon = in_hand(character)
    parry = [weapon.rolled_with] if weapon.parries else []
    return list(dict.fromkeys((character.equipment.defence, SHIELD, DODGE, *parry)))


class Fight:
    """Those at a table who are in combat. The two sides are the players' characters and the NPCs."""

    def __init__(self, table: DeryniTable) -> None:
        self.fighters = {each.id: each for each in table.characters if each.play.combat}
        self.round = max((require_combat(each).round for each in self.fighters.values()), default=1)

    def initiative(self, fighter: DeryniCharacter) -> Check:
        agility, weapon = fighter.grown.level_of(AGILITY), in_hand(fighter)
        # Until blows pair them off, a weapon must be the longer whomever it meets.
        other = self.fighters.get(require_combat(fighter).paired)
        to_beat = in_hand(other).reach if other else self._longest.get(not fighter.npc, weapon.reach)
        earned = {
            "Skill above Agility": fighter.equipment.skill_with(weapon) > agility,
            "Longer weapon": weapon.reach > to_beat,
        }
        terms = tuple(Term(name, 1) for name, holds in earned.items() if holds)
        return Check(fighter.rules.name_in("attributes", AGILITY), agility, terms)

    @cached_property
    def _longest(self) -> dict[bool, int]:
        """The reach of each side, by whether it is the NPCs'."""
        reaches = sorted((each.npc, in_hand(each).reach) for each in self.fighters.values())
        return dict(reaches)

    @cached_property
    def order(self) -> list[DeryniCharacter]:
        """A tie goes by seat. Once the GM has set an order, a newcomer is last."""

        def rank(fighter: DeryniCharacter) -> tuple[bool, bool, int, int]:
            combat = require_combat(fighter)
            return combat.late, not combat.place, combat.place, -self.initiative(fighter).total

        return sorted(self.fighters.values(), key=rank)

    @cached_property
    def waiting(self) -> list[DeryniCharacter]:
        """Those who stand, and have yet to go in this round."""
        return [each for each in self.order if not (each.down or require_combat(each).gone)]

    @property
    def up(self) -> DeryniCharacter | None:
        """Whose go it is. None if all who stand have had theirs."""
        return next(iter(self.waiting), None)

    @property
    def last_striker(self) -> DeryniCharacter | None:
        strikers = (each for each in self.fighters.values() if require_combat(each).aim)
        return max(strikers, key=lambda each: require_combat(each).blow, default=None)

    def likely_target(self, attacker: DeryniCharacter) -> DeryniCharacter | None:
        """Whom they face, or else the first who stands, on the other side if there is one."""
        facing = attacker.play.combat.facing if attacker.play.combat else ""
        others = (each for each in self.order if each.id != attacker.id)
        return min(
            others, key=lambda each: (each.down, each.id != facing, each.npc == attacker.npc), default=None
        )


def _under_way(table: DeryniTable) -> Fight:
    if not (fight := Fight(table)).fighters:
        raise Refusal("Nobody is in combat.")
    return fight


def _announced(table: DeryniTable, tests: int = 0) -> DeryniTable:
    fight = Fight(table)
    return replace(table, outcome=GoBegun(fight.round, fight.up.title if fight.up else "", tests))


def keeping_the_go(before: DeryniTable, after: DeryniTable) -> DeryniTable:
    """Whoever has come in or got up ahead of the go that is under way has the last one of this round.

    Until someone has had a go, the fight is still being drawn up, and initiative alone decides.
    """
    was = Fight(before)
    begun = was.round > 1 or any(require_combat(each).gone for each in was.fighters.values())
    if not (begun and was.up):
        return after
    queued, now = {each.id for each in was.waiting}, Fight(after)
    ahead = takewhile(lambda each: each.id not in queued, now.waiting)
    return after.with_characters(each.in_combat(late=True) for each in ahead)


def pass_go(table: DeryniTable) -> DeryniTable:
    """The selected have had their go."""
    _under_way(table)

    def done(fighter: DeryniCharacter) -> DeryniCharacter:
        if require_combat(fighter).gone:
            raise Refusal(f"{fighter.title} has had a go this round.")
        return fighter.in_combat(gone=True)

    return _announced(table.each(done))


def _beginning(fighter: DeryniCharacter, round: int) -> DeryniCharacter:
    facing = require_combat(fighter).facing
    return fighter.in_combat(
        round=round, paired=facing, gone=False, late=False, defences=0, fudge_spent=0, charmed=False
    )


def caught_up(fighter: DeryniCharacter, round: int) -> DeryniCharacter:
    """Nothing of another round counts in this one, and no blow of it is the table's latest."""
    return fighter if fighter.round == round else _beginning(fighter, round).in_combat(blow=0, place=0)


def end_round(table: DeryniTable, number: int) -> DeryniTable:
    fight = _under_way(table)
    if number != fight.round:
        raise Refusal(f"It is round {fight.round} now.")

    fighters = [_beginning(survival.at_a_rounds_end(each), number + 1) for each in fight.order]
    return _announced(table.with_characters(fighters), sum(bool(survival.due(each)) for each in fighters))


def reorder(table: DeryniTable, ids: tuple[str, ...]) -> DeryniTable:
    """With no ids, by initiative again."""
    places = {id: place for place, id in enumerate(ids, 1)}
    fighters = _under_way(table).fighters.values()
    after = table.with_characters(
        each.in_combat(place=places.get(each.id, 0), late=False) for each in fighters
    )
    return replace(after, outcome=Reordered(tuple(each.title for each in Fight(after).order)))
