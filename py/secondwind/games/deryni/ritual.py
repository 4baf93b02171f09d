"""A ritual, whose cost several casters share."""

from collections.abc import Mapping, Sequence

from secondwind.core.mechanic import move
from secondwind.core.record import Count, Duration, Name
from secondwind.core.refusal import Refusal
from secondwind.fudge.fatigue.spending import pay, with_queue_charged
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.mechanics.clock import Meanwhile, idle, pass_time


@move(by="player", takes_time="minutes")
def ritual(
    table: DeryniTable,
    cost: Count,
    minutes: Duration = 0,
    cause: Name = "",
    shares: Mapping[str, Count | None] | None = None,
    meanwhile: Meanwhile | None = None,
) -> DeryniTable:
    """The selected share `cost` once its `minutes` have passed. `shares`, by id, are any agreed on."""
    for caster in table.actors:
        caster.require_able()
    owed = shares_of(table.actors, cost, shares or {}) if table.actors else {}
    later = pass_time(table, idle, minutes, meanwhile) if minutes else table
    return later.each(
        lambda each: pay(each, owed[each.id], "magic", cause.strip() or "Ritual").with_go_used()
    )


def shares_of(
    casters: Sequence[DeryniCharacter], cost: int, agreed: Mapping[str, int | None]
) -> dict[str, int]:
    """By id. What is not `agreed` is dealt out evenly, first to those with the most left to give."""
    found = {each.id: agreed.get(each.id) or 0 for each in casters}
    room = {each.id: _room(each) for each in casters if agreed.get(each.id) is None}
    left = cost - sum(found.values())
    if left < 0 or (left and not room):
        raise Refusal(f"The shares come to {cost - left}, and the ritual costs {cost}.")
    for _ in range(left):
        found[min(room, key=lambda id: (found[id] >= room[id], found[id], -room[id]))] += 1
    return found


def _room(caster: DeryniCharacter) -> int:
    everything = caster.power_pool + caster.stamina_boxes
    return everything - with_queue_charged(caster).play.marked
