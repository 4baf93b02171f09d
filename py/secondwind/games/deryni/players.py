"""Deryni at a shared table, as `Players` describes it."""

from dataclasses import replace
from itertools import takewhile

from secondwind.core.move import Move
from secondwind.games.deryni.building.arming import arm
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import CombatBegun
from secondwind.games.deryni.fighting import rounds
from secondwind.games.deryni.fighting.events import Struck
from secondwind.games.deryni.fighting.state import Aim
from secondwind.games.deryni.fighting.wording import headline
from secondwind.games.deryni.play.fudge_points import boosted
from secondwind.games.deryni.play.table_time import DeryniTable

_BLOWS_TOLD = 3
_OF_TIME = {"rest", "sleep", "sleep_for", "sleep_until", "wait", "timed", "pass_days", "end_round"}
_OWN = {
    *("spend", "mark_up_to", "unqueue_from", "correct", "recover", "pass_out", "wake", "stay_awake"),
    *("roll_check", "roll_opposed", "use_power", "ritual", "improve_roll"),
    *("start_combat", "charge_queued", "end_combat", "pass_go"),
    *("mark_wound", "change_wound", "roll_test", "settle_test", "buy_test", "buy_back_test", "come_round"),
    *("treat", "roll_treatment", "add_modifier", "change_modifier", "switch_modifier", "remove_modifier"),
    *("change_fudge_points", "buy_item_point", "use_item_point"),
    *("raise_trait", "lower_trait", "take_back_gain"),
}


def as_a_players(move: Move) -> Move | None:
    return move if move.name in _OWN | _OF_TIME and not move.arguments.get("free") else None


def takes_time(move: Move) -> bool:
    return move.name in _OF_TIME or bool(move.arguments.get("minutes"))


def back_at(table: DeryniTable, character: DeryniCharacter) -> DeryniCharacter:
    others = tuple(each for each in table.characters if each.id != character.id)
    fight, character = (
        rounds.Fight(DeryniTable(table.moment, others, frozenset())),
        character.at(table.moment),
    )
    if not (fight.fighters and character.play.combat):
        return character
    character = character.in_combat(round=fight.round)
    if table.seated(character.id).play.combat:
        return character
    # One who joins the fight takes nobody's go.
    return rounds.keeping_the_go(table, table.with_characters([character])).seated(character.id)


def after_editing(before: DeryniCharacter, after: DeryniCharacter) -> DeryniCharacter:
    as_armed = replace(after, build=replace(after.build, weapons=before.build.weapons))
    return arm(as_armed, after.build.weapons, after.build.armour).fitted_to_sheet()


def for_its_player(character: DeryniCharacter) -> DeryniCharacter:
    """Of the last blow's aim, only the weapon is the player's own."""
    combat = character.play.combat
    return character.in_combat(aim=Aim(weapon=combat.aim.weapon)) if combat and combat.aim else character


def outward(character: DeryniCharacter) -> str:
    """No number, and no modifier, whose name may be a secret."""
    if character.down:
        return "Dying" if character.dying else character.helpless
    signs = [each.name for each in character.fatigue_modifiers + character.wound_modifiers]
    return ", ".join(signs) or character.condition.title


def has_met_the_party(table: DeryniTable, npc: DeryniCharacter) -> bool:
    facing = npc.play.combat.facing if npc.play.combat else ""
    return any(each.id == facing and not each.npc for each in table.characters)


def whose_go(table: DeryniTable) -> tuple[str, str]:
    fight = rounds.Fight(table)
    return (f"Round {fight.round}", fight.up.id if fight.up else "") if fight.fighters else ("", "")


def latest_blows(character: DeryniCharacter) -> tuple[str, ...]:
    log = reversed(character.play.log) if character.play.combat else ()
    fight = takewhile(lambda each: not isinstance(each, CombatBegun), log)
    blows = [each for each in fight if isinstance(each, Struck)]
    standing = (each for at, each in enumerate(blows) if not (at and _improves(blows[at - 1], each)))
    return tuple(map(headline, standing))[:_BLOWS_TOLD]


def _improves(later: Struck, earlier: Struck) -> bool:
    """It is the same blow, worked out again with a Fudge Point."""
    blow = earlier.blow
    better = (
        replace(blow, attack=boosted(blow.attack, 1)),
        blow.defence and replace(blow, defence=boosted(blow.defence, 1)),
    )
    same_pair = (later.attacker_id, later.target_id) == (earlier.attacker_id, earlier.target_id)
    return same_pair and later.blow in better
