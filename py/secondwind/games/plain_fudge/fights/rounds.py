"""How a plain Fudge fight begins and ends."""

from collections.abc import Mapping

from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import Count, Duration
from secondwind.core.text.formatting import listing
from secondwind.fudge import rolls
from secondwind.fudge.fatigue import combat_costs
from secondwind.games.plain_fudge.character import PlainCharacter, PlainTable
from secondwind.mechanics import turns

# An initiative is one roll in its tens, and in its units a second one, which breaks a tie.
_TENS = 10


@move(by="player", replaces=True, title="The fight begins")
def start_combat(table: PlainTable, dice: Dice) -> PlainTable:
    """In alternating turns, each who joins rolls for a place."""
    after = turns.start_combat(table)
    rolling = [
        e for e in after.actors if e.rules.options.combat == "alternating" and e.id not in after.left_out
    ]
    placed = after.with_characters(
        each.with_combat(
            initiative=_TENS * rolls.throw(dice, None)[0] + rolls.throw(dice, None)[0], late=False
        )
        for each in rolling
    )
    order = [each.title for each in turns.Fight(placed).order]
    if not (rolling and order[1:]):
        return placed
    return turns.without_queue_jumping(table, placed).summed_up(
        f"The fight begins. The order is {listing(order)}"
    )


def initiative_roll(fighter: PlainCharacter) -> int:
    return round(fighter.play.combat.initiative / _TENS) if fighter.play.combat else 0


@move(by="player", takes_time="minutes", replaces=True, title="The fight ends")
def end_combat(
    table: PlainTable, cost: Count = 0, minutes: Duration = 0, costs: Mapping[str, Count | None] | None = None
) -> PlainTable:
    """The costs are fatigue's."""
    if not any(each.rules.has_fatigue for each in table.actors):
        return turns.end_combat(table, minutes)
    untired = {each.id: 0 for each in table.actors if not each.rules.has_fatigue}
    return combat_costs.end_combat(table, cost, minutes, {**(costs or {}), **untired})


@turns.on_combat_ending.handler
def keep_what_is_owed(fighter: PlainCharacter) -> PlainCharacter:
    """If fatigue was switched off in mid-fight, the costs so far are marked when it is on again."""
    play, combat = fighter.play, fighter.play.combat
    if fighter.rules.has_fatigue or not combat:
        return fighter
    owed = {"stamina_over": play.stamina_over + combat.physical, "power_over": play.power_over + combat.magic}
    return fighter.with_play(**{name: min(points, 999) for name, points in owed.items()})
