"""The GM: inviting the party, admitting devices, and ruling on moves that were made apart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.seating import gm_table, table_at
from secondwind.app.state import App
from secondwind.core import parts
from secondwind.core.record import Id, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, listing
from secondwind.sync.gm import Gm, new_secret
from secondwind.sync.protocol import relays
from secondwind.sync.protocol.records import Host, Member
from secondwind.sync.service import sync_of

Carrier = Literal["hand", "laptop", "public", "own"]
TRACKS_FIELD = parts.TRACKS.replace(".", "-")


def gm_of(app: App, key: str) -> Gm:
    if isinstance(side := sync_of(app).tables.side(app.campaign(key).id), Gm):
        return side
    raise Refusal("Invite the party first.")


@action
def choose_carrier(app: App, key: str, carrier: Carrier, own: Text = "") -> None:
    """The first time, it makes the table's keys and shows the invitation."""
    campaign, tables = app.campaign(key), sync_of(app).tables
    gm_table(campaign)
    chosen = {"hand": (), "laptop": (relays.LAPTOP,), "public": relays.public()}.get(carrier)
    if chosen is None:
        chosen = relays.typed(own, "" if app.device.is_saved_page else app.device.site_url)
    host = known = tables.records.host(campaign.id)
    if host is None:
        secret, public = tables.new_keys()
        host = Host(secret=secret, key=public, invitation=new_secret(app))
    app.library.commit(tables.records.writes(campaign.id, replace(host, relays=chosen)), sweep=False)
    if known is None or (chosen and chosen != known.relays):
        app.navigation.open("invitation", {})
    else:
        app.say("Live is on." if chosen else "Live is off. Nothing leaves this device unless you send it.")


@action
def close_invitation(app: App, key: str) -> None:
    gm = gm_of(app, key)
    gm.store(replace(gm.host, closed=True))
    app.say("The invitation is closed. No new device can ask to join")


@action
def replace_invitation(app: App, key: str) -> None:
    """Whoever came by an open one and has yet to be admitted is turned away, which frees their places."""
    gm = gm_of(app, key)
    strangers = (each for each in gm.members_with("asking") if not (each.returning or each.held))
    asking = [] if gm.host.closed else list(strangers)
    gm.store(*map(Member.removed, asking), replace(gm.host, invitation=new_secret(app), closed=False))
    app.navigation.open("invitation", {})
    turned_away = f", and {count(len(asking), 'device')} that asked by it must ask again" if asking else ""
    app.say(f"This is a new invitation. The last no longer works{turned_away}")


@action
def take_over(app: App, key: str) -> None:
    gm = gm_of(app, key)
    if not gm.host.dormant:
        raise Refusal("This device runs the table already.")
    gm.take_over()
    app.say("This device runs the table. Each phone will ask to be admitted again")


@action
def admit(
    app: App,
    key: str,
    device: Id,
    take: Mapping[str, Literal["mine", "theirs"]] | None = None,
    *,
    alone: bool = False,
) -> None:
    """`take` is by part of play. If the device is to be `alone` with its character, any other is removed."""
    gm = gm_of(app, key)
    member = gm.member(device)
    if member.standing == "seated":
        raise Refusal(f"{gm.name_of(member)} is at the table already.")
    dispute = gm.dispute(member)
    choice = dispute and (take or {}).get(TRACKS_FIELD, dispute[2])
    removing = gm.others_with(member, member.character) if alone else ()
    gm.admit(member, removing, their_tracks=choice == "theirs")


@action
def hand_over(app: App, key: str, device: Id, character: str = "", *, alone: bool = False) -> None:
    gm = gm_of(app, key)
    if not character:
        raise Refusal("Choose a character first.")
    member, handed = gm.member(device), app.character(character)
    if handed.npc or handed.seat.table != gm.campaign.id:
        raise Refusal(f"{handed.title} is not a player's character at this table.")
    gm.hand_over(member, handed, gm.others_with(member, handed.id) if alone else ())
    app.say(f"{handed.title} goes to {gm.name_of(member) if member.player else 'that device'}")


@action
def remove_device(app: App, key: str, device: Id) -> None:
    gm = gm_of(app, key)
    member = gm.member(device)
    name = gm.name_of(member)
    gm.store(*gm.removal([member]))
    app.say(f"Removed the device of {name}. It learns nothing more, and its invitation no longer works")


@action
def settle_moves(
    app: App, key: str, device: Id, offered: tuple[Name, ...], ticked: tuple[Name, ...] = ()
) -> None:
    gm = gm_of(app, key)
    gm.moves.settle(gm.member(device), offered, ticked)


@action
def take_back_move(app: App, key: str, device: Id, id: Name) -> None:
    gm = gm_of(app, key)
    gm.moves.take_back(gm.member(device), id)


@action
def roll_for_npcs(app: App, key: str, *, herself: bool) -> None:
    gm = gm_of(app, key)
    gm.store(replace(gm.host, rolls_for_npcs=herself))
    app.say(f"When a phone attacks an NPC, {'you are asked for' if herself else 'the app rolls'} the defence")


@action
def show_npcs(app: App, key: str, who: tuple[Id, ...] | None = None, *, shown: bool) -> None:
    npcs = [each for each in table_at(app, key, who)[0].actors if each.npc]
    if not npcs:
        raise Refusal("Tick some NPCs first.")
    label = f"The players {'now' if shown else 'no longer'} see {listing(each.title for each in npcs)}"
    changed = [replace(each, seat=replace(each.seat, shown=shown, hidden=not shown)) for each in npcs]
    save(app, Change(label, changed))
