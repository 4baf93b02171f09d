"""From the items in some files to arrivals at this device, and from there to their seats."""

from dataclasses import replace

from secondwind.app import deleted
from secondwind.app.arrivals import Arrival, Offer
from secondwind.app.joining import seated_at, starting_afresh
from secondwind.app.state import App
from secondwind.files import starter
from secondwind.files.records import Item, as_a_copy, fingerprint, key_of, same_rules
from secondwind.rules import parts
from secondwind.rules.campaign import Campaign, GmTable
from secondwind.rules.character import Character


def arrivals(app: App) -> list[Arrival]:
    """Those of the waiting import, against what is here at this moment."""
    delivery = app.delivery
    if delivery.compared is None or delivery.compared[0] != app.ledger.generation:
        found = [_meeting(app, each.item, from_backup=each.from_backup) for each in _each_once(app)]
        delivery.compared = app.ledger.generation, found
    return delivery.compared[1]


def choice_key(index: int, offer: Offer) -> str:
    """What the user's choice about an offer is known by, for as long as the offer stands."""
    return f"{index}-{offer.part}-{offer.about}"


def not_to_revive(app: App) -> set[str]:
    """The keys of what was deleted here, which a saved page brings back only when it is asked to."""
    return deleted.homes(app.ledger.texts) if app.delivery.unasked else set()


def as_delivered(app: App) -> list[Item]:
    """The items with no regard to what is here."""
    return [each.item for each in _each_once(app)]


def _each_once(app: App) -> list[Arrival]:
    found: dict[str, Arrival] = {}
    for parcel in app.delivery.parcels:
        for item in parcel.items:
            item, from_backup = _with_whole_rules(app, replace(item, copy="")), parcel.from_storage
            if twin := found.get(key_of(item)):
                # Two files of one character: the newer of each part, unless that would lose something.
                both = Arrival(item, _able_to_meet(twin.item, item), from_backup)
                if twin.item.game != item.game or both.diverged:
                    item = separate(app, item)
                else:
                    item, from_backup = both.taking({}, 0), from_backup or twin.from_backup
            found[key_of(item)] = Arrival(item, from_backup=from_backup)
    return list(found.values())


def _meeting(app: App, item: Item, *, from_backup: bool) -> Arrival:
    known = app.library.get(key_of(item))
    if known is None:
        return Arrival(item if from_backup else _given_a_seat(app, item), from_backup=from_backup)
    if known.game != item.game:
        return Arrival(separate(app, item), from_backup=from_backup)
    if isinstance(known, Campaign):
        return Arrival(item, _able_to_meet(known, item), from_backup, known if known.table else None)
    assert isinstance(item, Character)
    table = app.library.table_of(known)
    if table:
        item = item.moved_to(known.play.moment)
        if not from_backup and parts.TRACKS in parts.differing(known, item):
            item = starting_afresh(item)
    return Arrival(_dated(app, item), _dated(app, known), from_backup, table)


def _able_to_meet(known: Item, item: Item) -> Item:
    """A player's copy of a campaign takes the GM's table from her backup, and never the reverse."""
    if isinstance(known, Campaign) and isinstance(item, Campaign) and item.table and not known.table:
        return replace(known, table=GmTable())
    return known


def _dated(app: App, character: Character) -> Character:
    """Rules that the campaign has come back to are of its present edition."""
    campaign = app.library.campaign(character.rules.campaign)
    current = (
        campaign and campaign.edition > character.edition and same_rules(campaign.rules, character.rules)
    )
    return replace(character, edition=campaign.edition) if campaign and current else character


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
    """At its own campaign's table if that is run here, or else at the one that was on screen."""
    if isinstance(item, Character):
        for campaign in (app.library.campaign(item.rules.campaign), app.library.get(app.delivery.opened_on)):
            if isinstance(campaign, Campaign) and campaign.can_seat(item):
                return seated_at(item, campaign)
    return item


def _with_whole_rules(app: App, item: Item) -> Item:
    if not (mark := item.rules.excerpt_of) or not isinstance(item, Character):
        return item
    usual = starter.rules(item.game)
    whole = usual if mark == fingerprint(usual) else app.library.rule_set(item.game, mark)
    return replace(item, rules=whole) if whole else item
