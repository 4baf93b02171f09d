"""An attack that has been rolled: what it does to both sides, and how it can still be changed."""

from dataclasses import replace
from typing import ClassVar, cast

from secondwind.core.event import ROLL, Event, RollOutcome, Throw, event
from secondwind.core.record import Count, Id, Name
from secondwind.core.text.formatting import number
from secondwind.games.vers import momentum
from secondwind.games.vers.attacks import stunts
from secondwind.games.vers.attacks.attack import Attack, StuntName
from secondwind.games.vers.change_roll import Change, Roll
from secondwind.games.vers.character import VersCharacter, VersTable
from secondwind.games.vers.condition_moves import Suffered, with_change
from secondwind.games.vers.conditions import Condition, ConditionName, Held, first_with_room
from secondwind.mechanics.open_rolls import last_roll


@event("vers-hit", public=True)
class Hit(Suffered):
    INCIDENTAL = True


@event("vers-hit-withdrawn")
class HitWithdrawn(Event):
    INCIDENTAL = True

    condition: ConditionName

    @property
    def injury_withdrawn(self) -> str:
        return self.condition.title()

    def sentence(self) -> str:
        return f"Not {self.condition.title()} after all"


@event("vers-attack-rolled", ROLL, public=True)
class AttackRolled(Roll):
    """One side's roll, where the other is not in the app. That side has no id."""

    attack: Attack
    attacker_id: Id = ""
    target_id: Id = ""
    condition: ConditionName | None = None
    # What a Focus condition took, which would not come back by itself if the hit were changed.
    energy_lost: Count = 0

    @property
    def roller(self) -> str:
        return self.target_id if self.attack.defender_rolls else self.attacker_id

    @property
    def winner(self) -> str:
        return self.attacker_id if self.attack.hits else self.target_id

    @property
    def roll_outcome(self) -> RollOutcome:
        return "passed" if self.attack.degrees >= 0 else "failed"

    def throws(self) -> list[Throw]:
        return [self.attack.as_throw(self.roller)]

    def opening(self) -> str:
        hit, miss = ("Is hit", "Is missed") if self.attack.defender_rolls else ("Hits", "Misses")
        return hit if self.attack.hits else miss

    def headline(self) -> str:
        attack = self.attack
        result = [self.condition.title() if self.condition else "no harm"] * attack.hits
        result[:0] = [f"damage {number(attack.damage_dealt)}"] * (attack.hits and not self.target_id)
        result += stunts.in_words(attack.stunts)
        return f"{self.opening()} by {abs(attack.degrees)}" + f": {', '.join(result)}" * bool(result)

    def sentence(self) -> str:
        return f"{self.headline()}: {self.attack.in_words()}"

    def public_sentence(self) -> str:
        return "A defence" if self.attack.defender_rolls else "An attack"

    def improves(self, earlier: Event) -> bool:
        if not isinstance(earlier, AttackRolled) or earlier.roller != self.roller:
            return False
        new, old = self.attack, earlier.attack
        one_more = bool(new.stunts) and new.copy_with(stunts=new.stunts[:-1]) == old
        return one_more or (new.follows(old) and (new.attack, new.defence) == (old.attack, old.defence))

    def ways_to_improve(self, table: VersTable, character: VersCharacter) -> list[str]:
        ids, attack = {self.attacker_id, self.target_id} - {""}, self.attack
        if [last_roll(each) for each in table.characters if each.id in ids] != [self] * len(ids):
            return []
        may_reroll = character.id == self.roller and momentum.can_spend(character) and not attack.stunts
        bought = attack.open_stunts if character.id == self.winner and not character.play.out else []
        return [*bought, *(attack.momentum_uses if may_reroll else ())]

    def changed(self, table: VersTable, character: VersCharacter, change: Change) -> VersTable:
        attack = self.attack
        if change.way in attack.momentum_uses:
            attack = attack.with_momentum(change.way, change.dice, change.roll)
            after = dealt(table, replace(self, attack=attack))
            return after.with_characters([momentum.spend(after.seated(character.id))])
        other = self.target_id if character.id == self.attacker_id else self.attacker_id
        table, stunt = stunts.perform(table, character, other, cast("StuntName", change.way), change)
        return dealt(table, replace(self, attack=attack.copy_with(stunts=(*attack.stunts, stunt))))


@event("vers-attacked", ROLL, public=True)
class Attacked(AttackRolled):
    MUTUAL = True
    FOR_PLAYERS: ClassVar = {"attacker": None, "target": None}

    attacker: Name = ""
    target: Name = ""

    def opening(self) -> str:
        return f"{self.attacker} {'hits' if self.attack.hits else 'misses'} {self.target}"


def condition_from(attack: Attack, held: Held) -> Condition | None:
    """At a full level it moves up, and with no room there it is dropped."""
    return first_with_room(held, attack.track, attack.level) if attack.level else None


def dealt(table: VersTable, rolled: AttackRolled) -> VersTable:
    """Logs the roll and gives its condition, in place of any that it gave before it was changed."""
    target, lethal = table.seated(rolled.target_id) if rolled.target_id else None, rolled.attack.lethal
    old, unhit = rolled.condition, target
    if target and old:
        energy = replace(target.play.energy, spent=max(0, target.play.energy.spent - rolled.energy_lost))
        unhit = target.with_condition(old, -1, lethal=lethal).with_play(energy=energy).fitted_to_sheet()
    condition = condition_from(rolled.attack, unhit.play.conditions if unhit else {})
    rolled = replace(rolled, condition=(new := condition.name if condition else None))
    if target and unhit and new != old:
        hit = with_change(unhit, 1, Hit(new, lethal=lethal)) if new else unhit
        rolled = replace(rolled, energy_lost=hit.play.energy.spent - unhit.play.energy.spent)
        # The roll goes before what it did.
        target = hit.with_play(log=unhit.play.log).logged(rolled)
        target = target.logged(HitWithdrawn(old)) if old else target
        target = target.logged(hit.play.log[-1]) if new else target
    elif target:
        target = target.logged(rolled)
    attacker = table.seated(rolled.attacker_id).logged(rolled) if rolled.attacker_id else None
    return replace(table.with_characters(filter(None, (attacker, target))), outcome=rolled)
