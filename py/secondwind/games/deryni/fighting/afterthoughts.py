"""Fudge Points spent on a roll after the dice have fallen."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.games.deryni import events as e
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.fighting import striking, treatment
from secondwind.games.deryni.fighting.events import Struck, TreatmentRolled, Wounded
from secondwind.games.deryni.play import checks, fudge_points
from secondwind.games.deryni.play.table_time import DeryniTable

Roll = e.Checked | e.Contested | Struck
# What may follow a roll in the log without putting it in the past.
_BY_THE_WAY = (e.FudgePointsSpent, e.FudgePointsChanged, e.Charged, e.Queued, e.NoteMade)


def open_roll(table: DeryniTable, character: DeryniCharacter) -> Roll | None:
    """The character's last roll, if +1 on it can still matter."""
    match roll := _last_roll(character):
        case Struck():
            both = [
                _last_roll(each) for each in table.characters if each.id in (roll.attacker_id, roll.target_id)
            ]
            attacking, wound = character.id == roll.attacker_id, roll.blow.wound(character.rules)
            could_gain = wound != "mortal" if attacking else roll.blow.defence and wound
            return roll if could_gain and not roll.overruled and both == [roll, roll] else None
        case e.Checked():
            return None if roll.succeeds or roll.sure else roll
    return roll


def _last_roll(character: DeryniCharacter) -> Roll | None:
    """Passing out ends any but the roll that caused it, unless the sleep began before that."""
    now, passed_out = character.play.moment, False
    for event in reversed(character.play.log):
        if isinstance(event, e.PassedOut) and event.at == now:
            passed_out = True
        elif not (isinstance(event, _BY_THE_WAY) or (isinstance(event, Wounded) and event.by)):
            stands = event.at == now and (isinstance(event, e.FoughtSleep) or not passed_out)
            return event if isinstance(event, Roll) and stands else None
    return None


def improve(table: DeryniTable, character: DeryniCharacter) -> DeryniTable:
    roll = open_roll(table, character)
    if roll is None:
        raise Refusal(f"{character.title} has no roll that can still be changed.")
    if isinstance(roll, Struck):
        return striking.improve(table, character, roll)
    better = replace(roll, check=fudge_points.boosted(roll.check, 1), private=False)
    character = fudge_points.spend(character.logged(better), fudge_points.AFTERWARDS, "roll")
    if isinstance(better, e.FoughtSleep) and better.succeeds:
        character = checks.stayed_awake(character, better)
    table = table.with_characters([character])
    return treatment.following(table, better) if isinstance(better, TreatmentRolled) else table
