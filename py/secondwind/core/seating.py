"""Sitting down at a table."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from secondwind.core.character import Character
from secondwind.core.game import Game
from secondwind.core.moment import Moment
from secondwind.core.move import Move
from secondwind.core.table import Table


def seated_at_table(
    game: Game,
    newcomers: Sequence[Character],
    moment: Moment,
    present: Sequence[Character] = (),
    waited: Collection[str] = (),
) -> tuple[Character, ...]:
    """At a table's time, and in the fight of those `present` or out of any.

    A newcomer who is also `present` is another version of someone who sits there. Those who `waited` were
    away from this table, and live through the time that they missed. The others' clocks are just set.
    """
    present = [each.at(moment) for each in present]
    round, seated = max((each.round for each in present), default=0), {each.id for each in present}

    def on_time(each: Character) -> Character:
        return each if each.id in waited else each.at(replace(each.play.moment, clock=moment.clock))

    def in_step(each: Character) -> bool:
        return each.id in seated and each.play.moment == moment and each.fits_round(round)

    arriving = tuple(map(on_time, newcomers))
    if not (who := tuple(each.id for each in arriving if not in_step(each))):
        return arriving
    ids = {each.id for each in arriving}
    table = Table(moment, (*(each for each in present if each.id not in ids), *arriving), frozenset())
    if "rejoin" not in game.moves:
        return tuple(each.at(moment) for each in arriving)
    after = game.make(Move("rejoin", who, {"round": round}), table).table
    return after.characters[-len(arriving) :]
