"""What attacks leave on a fighter: whom they face, and what they last struck with."""

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, ClassVar, Self, TypeVar

from secondwind.core.event import Event, RollOutcome, Throw
from secondwind.core.record import Id, Name, Record, Tally
from secondwind.fudge.attacks.blow import Blow, blow_in_words
from secondwind.fudge.character import FudgePlay
from secondwind.fudge.check import Check, throw_of
from secondwind.fudge.content import AGILITY, Damage, Weapon
from secondwind.fudge.equipment import DODGE, SHIELD
from secondwind.fudge.fighting import WithEquipment
from secondwind.fudge.fudge_points import FudgePointsCombat, boosted
from secondwind.mechanics.modifiers import Term

# In an `Aim`, for no defence or no armour.
NONE = "-"


class Aim(Record):
    """What the GM chose for a blow. A blank is whatever the rules propose. The three bonuses are the GM's."""

    target: Id = ""
    weapon: Name = ""
    skill: Name = ""
    defence: Name = ""
    armour: Name = ""
    to_attack: Damage = 0
    to_defence: Damage = 0
    to_damage: Damage = 0


class AttacksCombat(FudgePointsCombat):
    # The other of the pair as this round began, and as the last blow left it.
    paired: Id = ""
    facing: Id = ""
    # This fighter's last blow, and its number among all of the combat's.
    aim: Aim | None = None
    blow: Tally = 0
    # Made in this round.
    defences: Tally = 0

    def in_round(self, round: int) -> Self:
        return super().in_round(round).copy_with(paired=self.facing, defences=0)

    def caught_up(self, round: int) -> Self:
        """A blow at another table is never this one's latest."""
        return super().caught_up(round).copy_with(blow=0)


class AttacksPlay(FudgePlay):
    combat: AttacksCombat | None = None


class Attack(Event):
    """It is in the logs of both. A miss has no `wound`, and one that was `overruled` is not the sum's."""

    FOR_PLAYERS: ClassVar = {"attacker": None, "target": None, "wound": None}

    MUTUAL = True

    attacker: Name
    target: Name
    attacker_id: Id
    target_id: Id
    blow: Blow
    wound: Name = ""
    overruled: bool = False

    @property
    def roll_outcome(self) -> RollOutcome:
        return "passed" if self.wound else "failed"

    def throws(self) -> list[Throw]:
        blow = self.blow
        found = [throw_of(blow.attack, blow.roll, blow.faces, self.attacker_id)]
        if blow.defence:
            found.append(throw_of(blow.defence, blow.their_roll, blow.their_faces, self.target_id))
        return found

    @property
    def is_public(self) -> bool:
        return not any(each and each.arcane for each in (self.blow.attack, self.blow.defence))

    def headline(self) -> str:
        if self.wound:
            return f"{self.attacker} hits {self.target} ({self.wound})"
        return f"{self.attacker} misses {self.target}"

    def sentence(self) -> str:
        ruled = " The GM rules otherwise." * self.overruled
        return f"{self.headline()}: {blow_in_words(self.blow)}.{ruled}".removesuffix(".")

    def improves(self, earlier: Event) -> bool:
        if not isinstance(earlier, Attack):
            return False
        blow = earlier.blow
        better = (
            replace(blow, attack=boosted(blow.attack, 1)),
            blow.defence and replace(blow, defence=boosted(blow.defence, 1)),
        )
        same_pair = (self.attacker_id, self.target_id) == (earlier.attacker_id, earlier.target_id)
        return same_pair and self.blow in better


class WithAttacks(WithEquipment, kw_only=True):
    play: AttacksPlay = field(default_factory=AttacksPlay)

    @property
    def aim(self) -> Aim | None:
        """Of the last blow in this combat."""
        return self.play.combat.aim if self.play.combat else None

    @property
    def opponent(self) -> str:
        return self.play.combat.facing if self.play.combat else ""

    @classmethod
    def initiatives(cls, fighters: Mapping[str, Any]) -> Mapping[str, int]:
        return {id: check.total for id, check in initiative_checks(fighters).items()}

    def after_edit(self, before: Self) -> Self:
        return super(WithAttacks, self.rearmed(before)).after_edit(before)

    def rearmed(self, before: Self) -> Self:
        """If the weapons have changed, that of the last blow does not stay in hand."""
        if self.aim and self.build.weapons != before.build.weapons:
            return self.with_combat(aim=replace(self.aim, weapon="", skill=""))
        return self

    def as_its_player_sees(self) -> Self:
        """Of the last blow's aim, only the weapon is the player's own."""
        seen = super().as_its_player_sees()
        return seen.with_combat(aim=Aim(weapon=self.aim.weapon)) if self.aim else seen


A = TypeVar("A", bound=WithAttacks)


def in_hand(character: WithAttacks, chosen: str = "") -> Weapon:
    """The weapon that is `chosen`, or else that of the last blow, if there was one."""
    key = chosen or (character.aim.weapon if character.aim else "")
    return character.equipment.weapon_called(key) if key else character.equipment.weapon


def defences(character: WithAttacks) -> list[str]:
    """The skills that could meet a blow. First is the player's standing choice, or else the usual one."""
    weapon = in_hand(character)
    parry = [weapon.rolled_with] if weapon.parries else []
    possible = dict.fromkeys((character.equipment.defence, SHIELD, DODGE, *parry))
    return sorted(possible, key=lambda each: each != character.kit.defence)


def initiative_checks(fighters: Mapping[str, WithAttacks]) -> dict[str, Check]:
    """By id."""
    longest = dict(sorted((each.is_foe, in_hand(each).reach) for each in fighters.values()))

    def initiative(fighter: WithAttacks) -> Check:
        agility, weapon = fighter.grown.level_of(AGILITY), in_hand(fighter)
        # Until blows pair them off, a weapon must be the longer whomever it meets.
        other = fighters.get(fighter.play.combat.paired if fighter.play.combat else "")
        to_beat = in_hand(other).reach if other else longest.get(not fighter.is_foe, weapon.reach)
        earned = {
            "Skill above Agility": fighter.equipment.skill_with(weapon) > agility,
            "Longer weapon": weapon.reach > to_beat,
        }
        terms = tuple(Term(name, 1) for name, holds in earned.items() if holds)
        return Check(fighter.rules.name_in("attributes", AGILITY), agility, terms)

    return {id: initiative(each) for id, each in fighters.items()}
