"""Who is at a table, who is selected, and seating those who arrive."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from secondwind.app.state import App
from secondwind.core.campaign import Campaign, GmTable
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.core.seating import seated_at_table
from secondwind.core.table import Table
from secondwind.core.text.numbering import FreeNames
from secondwind.files.keys import CAMPAIGN
from secondwind.files.records import Item, key_of, same_rules
from secondwind.games import GAMES, TITLES
from secondwind.storage.library import Library


def of_another_game(campaign: Campaign, character: Character) -> str:
    """Why the character cannot be in that campaign, or ""."""
    own, theirs = TITLES[character.game], TITLES[campaign.game]
    return f"{character.title} is a {own} character, and {campaign.title} plays {theirs}." * (own != theirs)


def gm_table(campaign: Campaign) -> GmTable:
    if campaign.table is None:
        raise Refusal("This is a player's copy of the campaign. Its table is on the GM's device.")
    return campaign.table


def table_at(app: App, key: str, who: Collection[str] | None = None) -> tuple[Table[Any], Campaign | None]:
    """For a character's key, that one is selected. For a campaign's, `who` are, or else those ticked."""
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


def following_its_campaign(app: App, item: Item, saved_with: Mapping[str, Item]) -> Item:
    """An NPC that is under its campaign's rules stays so when the two are saved together."""
    if not (isinstance(item, Character) and item.npc):
        return item
    old, new = app.library.campaign(item.seat.table), saved_with.get(CAMPAIGN + item.seat.table)
    return item.with_rules(new.rules) if old and new and same_rules(old.rules, item.rules) else item


def arrive(app: App, items: Iterable[Item], run_elsewhere: Collection[str] = ()) -> list[Item]:
    """Gives each seated character among `items` the clock and round of its table, before they are saved.

    Every way onto a table comes here, Undo too: otherwise a newcomer's forgotten fight would set the round.
    A restored campaign's characters are added at the end if they have to change. `run_elsewhere` are the ids
    of the tables that come from a GM's backup, whose fight may have gone on there.
    """
    arrived = {key_of(each): each for each in items}
    characters = [each for each in arrived.values() if isinstance(each, Character)]
    brought = {each.id: each for each in arrived.values() if isinstance(each, Campaign) and each.table}
    for id in dict.fromkeys((*brought, *(each.seat.table for each in characters))):
        known = app.library.campaign(id)
        campaign = brought.get(id, known)
        if campaign is None or campaign.table is None:
            continue
        own = (each for each in characters if each.seat.table == id and campaign.can_seat(each))
        coming = [each for each in own if not each.seat.away]
        seated = app.library.seated(campaign)
        present = [each for each in seated if not each.seat.away]
        strays = [each for each in present if key_of(each) not in arrived]
        if not (known and known.table):
            coming, present = [*coming, *strays], [*coming, *_not_fighting_alone(strays)]
        elif id in run_elsewhere and (not present or _fought_on(seated, coming)):
            coming, present = [*coming, *(each for each in strays if each.round)], coming
        waited = {each.id for each in seated if each.seat.away}
        after = seated_at_table(GAMES[campaign.game], coming, campaign.table.moment, present, waited)
        arrived |= {key_of(new): new for old, new in zip(coming, after, strict=True) if new is not old}
    return list(arrived.values())


def arrive_with_free_names(app: App, items: Iterable[Item]) -> tuple[list[Item], str]:
    """`arrive`, and then `with_free_names`."""
    arrived = arrive(app, items)
    renamed, said = with_free_names(app.library, arrived)
    return [renamed.get(key_of(each), each) for each in arrived], said


def with_free_names(library: Library, items: Iterable[Item | None]) -> tuple[dict[str, Item], str]:
    """By key, the arriving NPCs whose names were taken at their tables, and sentences that say so."""
    characters = {key_of(each): each for each in items if isinstance(each, Character)}
    npcs = {key: each for key, each in characters.items() if each.npc and _arrives(library, each)}
    changed, said = dict[str, Item](), ""
    for table in filter(None, map(library.campaign, sorted({each.seat.table for each in npcs.values()}))):
        coming = [each for each in npcs.values() if each.seat.table == table.id]
        taken = {each.name for key, each in library.seats(table).items() if key not in characters}
        staying = (each for key, each in characters.items() if key not in npcs)
        taken |= {each.name for each in staying if each.seat.table == table.id}
        free = FreeNames((*taken, *(each.name for each in coming)))
        for npc in coming:
            if npc.name in taken:
                changed[key_of(npc)] = other = replace(npc, name=free.take(npc.title))
                said += f". {npc.title} is now {other.title}"
            taken.add(npc.name)
    return changed, said


def _arrives(library: Library, npc: Character) -> bool:
    """It is new to its table, or its name is."""
    known = library.get(key_of(npc))
    return not (isinstance(known, Character) and (known.seat.table, known.name) == (npc.seat.table, npc.name))


def moved_to_new_round(app: App, items: Mapping[str, Item | None]) -> list[Character]:
    """When Undo or Redo changes a fight's round, those who have joined it since, in that round too."""
    moved: dict[str, Character] = {}
    for old in app.library.characters(items):
        new = items[key_of(old)]
        if not isinstance(new, Character) or new.seat != old.seat or old.seat.away:
            continue
        if new.round and old.round not in (0, new.round):
            moved[old.seat.table] = new
    carried: list[Character] = []
    for campaign in filter(None, map(app.library.campaign, moved)):
        fighter, seated = moved[campaign.id], app.library.seated(campaign)
        others = [each for each in seated if each.round and not each.seat.away and key_of(each) not in items]
        carried += seated_at_table(GAMES[fighter.game], others, fighter.play.moment, [fighter])
    return carried


def _not_fighting_alone(characters: Sequence[Character]) -> list[Character]:
    """While their campaign was deleted each played alone, so only a round that several share is its own."""
    rounds = Counter(each.round for each in characters)
    return [each for each in characters if not each.round or rounds[each.round] > 1 or len(characters) == 1]


def _fought_on(seated: Sequence[Character], coming: Sequence[Character]) -> bool:
    """The merge has put someone who was here in another round. Newcomers are no evidence."""
    rounds = {each.id: each.round for each in seated}
    return any(each.round != rounds.get(each.id, each.round) for each in coming)
