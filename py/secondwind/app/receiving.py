"""From the items in some files to arrivals at this device, and from there to their seats."""

from collections.abc import Iterable
from dataclasses import replace

from secondwind.app.arrivals import Arrival
from secondwind.app.state import App
from secondwind.files import starter
from secondwind.files.documents import Parcel
from secondwind.files.records import Item, as_a_copy, fingerprint, key_of
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character, Seat


def arrivals_in(app: App, parcels: Iterable[Parcel]) -> list[Arrival]:
    found: dict[str, Arrival] = {}
    for parcel in parcels:
        for item in parcel.items:
            item = _with_whole_rules(app, replace(item, copy=""))
            if twin := found.get(key_of(item)):
                # Two files of one character: the newer of each part, unless that would lose something.
                both = Arrival(item, twin.item, parcel.from_storage)
                apart = twin.item.game != item.game or both.diverged
                item = separate(app, item) if apart else both.taking(both.advised)
            arrival = meeting(app, item, from_backup=parcel.from_storage)
            found[key_of(arrival.item)] = arrival
    return list(found.values())


def meeting(app: App, item: Item, *, from_backup: bool) -> Arrival:
    known = app.library.get(key_of(item))
    if known is None:
        return Arrival(item if from_backup else _given_a_seat(app, item), from_backup=from_backup)
    if known.game != item.game:
        return Arrival(separate(app, item), from_backup=from_backup)
    if isinstance(known, Campaign):
        return Arrival(item, known, from_backup, at_my_table=known.table is not None)
    if isinstance(item, Character) and not item.play.log and not from_backup:
        # A link carries no log, which is no reason to lose this one.
        item = item.playing(log=known.play.log)
    return Arrival(item, known, from_backup, at_my_table=app.library.table_of(known) is not None)


def separate(app: App, item: Item) -> Item:
    return _given_a_seat(app, as_a_copy(item, app.new_id(), "imported"))


def settled_in(app: App, items: list[Item]) -> list[Item]:
    """Campaigns first, and each seated character at its table's time."""
    campaigns = [each for each in items if isinstance(each, Campaign)]
    tables = {each.id: each.table for each in (*app.library.campaigns(), *campaigns)}

    def on_time(character: Character) -> Character:
        table = None if character.seat.away else tables.get(character.seat.table)
        return character.moved_to(table.moment) if table else character

    return [*campaigns, *(on_time(each.settled()) for each in items if isinstance(each, Character))]


def _given_a_seat(app: App, item: Item) -> Item:
    """At its own campaign's table if that is run here, or else at the one on screen."""
    if isinstance(item, Character):
        for campaign in (app.library.campaign(item.rules.campaign), app.library.get(app.place.key)):
            if isinstance(campaign, Campaign) and campaign.can_seat(item):
                return replace(item, seat=Seat(campaign.id))
    return item


def _with_whole_rules(app: App, item: Item) -> Item:
    mark, usual = item.rules.excerpt_of, starter.rules(item.game)
    whole = usual if mark == fingerprint(usual) else app.library.rule_set(item.game, mark)
    return replace(item, rules=whole) if whole and isinstance(item, Character) else item
