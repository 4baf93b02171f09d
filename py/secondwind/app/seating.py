"""Who is at the table that a screen or a move is about, and who is selected."""

from collections.abc import Collection
from typing import Any

from secondwind.app.state import App
from secondwind.rules.campaign import Campaign, GmTable
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal
from secondwind.rules.table import Table


def gm_table(campaign: Campaign) -> GmTable:
    if campaign.table is None:
        raise Refusal("This is a player's copy of the campaign. Its table is on the GM's device.")
    return campaign.table


def table_at(app: App, key: str, who: Collection[str] | None = None) -> tuple[Table[Any], Campaign | None]:
    """A character's table with that one selected, or a campaign's with `who`, or with None the ticked."""
    item = app.item(key)
    if isinstance(item, Character):
        campaign, who = None if item.seat.away else app.library.table_of(item), [item.id]
        if campaign is None:
            return Table.of_one(item), None
    else:
        campaign = item
    moment = gm_table(campaign).moment
    present = [each.at(moment) for each in app.library.seated(campaign) if not each.seat.away]
    ticked = app.navigation.selections.get(campaign.id, [each.id for each in present if not each.npc])
    return Table(moment, tuple(present), frozenset(ticked if who is None else who)), campaign
