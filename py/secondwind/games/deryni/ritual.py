"""A ritual, whose cost several casters share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from secondwind.core.event import Event, Summary, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count, Duration, Name
from secondwind.core.refusal import Refusal
from secondwind.fudge.fatigue.spending import pay, with_queue_charged
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.mechanics import requests
from secondwind.mechanics.clock import Meanwhile, idle, pass_time
from secondwind.mechanics.requests import Answer, Choice, Request


@event("ritual-proposed")
class RitualProposed(Request):
    """It names no other caster, as any of them may be a Deryni in secret."""

    TO_A_GROUP = True

    cost: Count
    minutes: Duration = 0
    cause: Name = ""
    joins: bool = False

    def sentence(self) -> str:
        return f"Join {self.cause.strip() or 'a ritual'}, and share its cost of {self.cost}"

    def choices(self, character: DeryniCharacter) -> list[Choice]:
        return [Choice("join", "Join"), Choice("stay-out", "Stay out")]

    def resolve(
        self, table: DeryniTable, character: DeryniCharacter, answer: Answer
    ) -> tuple[DeryniTable, Self]:
        answered = replace(self, joins=answer.choice == "join")
        return table.summed_up(
            f"{character.title} {'joins' if answered.joins else 'stays out of'} the ritual"
        ), answered

    def result(self, character: DeryniCharacter) -> Event:
        return Summary("Joins" if self.joins else "Stays out")

    def score(self, character: DeryniCharacter) -> int:
        return self.joins


@move(by="gm")
def propose_ritual(table: DeryniTable, cost: Count, minutes: Duration = 0, cause: Name = "") -> DeryniTable:
    return requests.ask_the_selected(table, RitualProposed(cost, minutes, cause))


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
    later = later.with_characters(requests.without_kind(each, RitualProposed) for each in later.characters)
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
