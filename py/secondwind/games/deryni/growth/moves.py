"""The moves of growing and ageing."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from secondwind.core.pins import Pin
from secondwind.core.record import Count, Limit, Name, Text
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.growth import ageing, gaining
from secondwind.games.deryni.play.moves import move, pass_days
from secondwind.games.deryni.play.table_time import DeryniTable, Meanwhile

DAYS_IN_A_YEAR = 365


@move
def award(
    table: DeryniTable,
    experience: Annotated[int, Limit(-999, 999)] = 0,
    fudge_points: Count = 0,
    own_experience: Mapping[str, Count | None] | None = None,
    own_fudge_points: Mapping[str, Count | None] | None = None,
    reason: Name = "",
) -> DeryniTable:
    """The two mappings, by character id, replace the first two for those whom they name."""

    def share(each: DeryniCharacter, usual: int, own: Mapping[str, int | None] | None) -> int:
        return usual if (points := (own or {}).get(each.id)) is None else points

    def give(each: DeryniCharacter) -> DeryniCharacter:
        shares = share(each, experience, own_experience), share(each, fudge_points, own_fudge_points)
        return gaining.award(each, *shares, reason.strip()) if any(shares) else each

    return table.each(give)


@move
def raise_trait(table: DeryniTable, trait: Text, to: int | None = None, *, free: bool = False) -> DeryniTable:
    """One that is `free` is the GM's grant."""
    return table.each(lambda each: gaining.rise(each, trait, to, free=free))


@move
def lower_trait(table: DeryniTable, trait: Text, to: int | None = None) -> DeryniTable:
    return table.each(lambda each: ageing.lower(each, trait, to))


@move
def take_back_gain(table: DeryniTable, gain: Pin) -> DeryniTable:
    return table.each(lambda each: gaining.take_back(each, gain))


@move
def birthday(table: DeryniTable) -> DeryniTable:
    return table.each(ageing.birthday)


@move
def take_back_birthday(table: DeryniTable) -> DeryniTable:
    return table.each(ageing.take_back_birthday)


@move
def pass_year(table: DeryniTable, meanwhile: Meanwhile | None = None) -> DeryniTable:
    """Ordinary days, and then a birthday for each of the selected who lives and has an age."""
    later = pass_days(table, DAYS_IN_A_YEAR, meanwhile)
    ageing_ones = [each for each in later.actors if not each.play.dead]
    if not any(each.build.age is not None for each in ageing_ones):
        return later
    older = birthday(replace(later, selected=frozenset(each.id for each in ageing_ones)))
    return replace(older, selected=table.selected, left_out=later.left_out + older.left_out)
