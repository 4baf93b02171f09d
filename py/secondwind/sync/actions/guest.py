"""A player: joining a table, agreeing to its relays, and leaving."""

from dataclasses import replace

from secondwind.app.actions import action
from secondwind.app.changes import Change, apply_remote
from secondwind.app.navigation import address_of
from secondwind.app.seating import of_another_game
from secondwind.app.state import App
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.record import Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count
from secondwind.files.records import key_of
from secondwind.sync.actions.offline_exchange import send_by_hand
from secondwind.sync.player import Player, may_bring
from secondwind.sync.protocol import offline
from secondwind.sync.protocol.messages import MOST_RELAYS, Letter
from secondwind.sync.protocol.records import Membership
from secondwind.sync.record_store import record_key
from secondwind.sync.service import sync_of

# In place of a character's key.
NEW, HANDED = "new", "handed"


def player_at(app: App, key: str) -> Player:
    if isinstance(side := sync_of(app).tables.side(app.campaign(key).id), Player):
        return side
    raise Refusal("This device has not joined that table.")


def campaign_after_joining(app: App, invited: Campaign, gm: str) -> Campaign:
    """`gm` is the invitation's key. Anyone who knows a campaign's id can make an invitation that has it."""
    known, membership = app.library.campaign(invited.id), sync_of(app).tables.records.membership(invited.id)
    if known and membership and membership.gm != gm and not membership.ended:
        raise Refusal(
            f"This invitation is not from the GM whose table of {known.title} you have joined. "
            "If your GM has really begun anew on another device, leave that table first."
        )
    if known and known.table:
        raise Refusal("This is the invitation to a table that you run here. It is for the players' devices.")
    if known and known.game != invited.game:
        raise Refusal("A campaign of another game has the same id here.")
    return known if known and (known.edition >= invited.edition or invited.rules.excerpt_of) else invited


@action
def join(app: App, character: str = "", player: Name = "", *, live: bool) -> None:
    """It is the invitation on screen. `character` is a key, NEW or HANDED."""
    tables = sync_of(app).tables
    invitation, invited = offline.invitation_in(app.navigation.route.id)
    campaign, offered = campaign_after_joining(app, invited, invitation.key), invitation.relays[:MOST_RELAYS]
    if not character:
        raise Refusal("First choose whom you will play.")
    own = None if character in (NEW, HANDED) else app.character(character)
    if own and not may_bring(app, own, campaign):
        raise Refusal(of_another_game(campaign, own) or f"{own.title} is at another table.")
    known = tables.records.membership(campaign.id)
    known, id = known if known and known.gm == invitation.key else None, own.id if own else ""
    if known and not known.ended:
        membership = known if character == HANDED else _with_another(known, own)
    elif known and known.standing == "left" and (id == known.character or not (known.moves or known.held)):
        membership = _asking(known, id)
    else:
        secret, public = tables.new_keys()
        membership = Membership(
            secret=secret, key=public, gm=invitation.key, writer=app.new_id(), character=id
        )
    membership = replace(
        membership,
        player=player.strip() or membership.player,
        invitation=invitation.secret,
        offered=offered,
        agreed=offered if live else (),
    )
    label = f"{'Asked to join' if membership.standing == 'asking' else 'At the table of'} {campaign.title}"
    apply_remote(app, Change(label, [campaign], extra_writes=tables.records.writes(campaign.id, membership)))
    app.navigation.go(address_of(key_of(own)) if own and live else address_of(key_of(campaign), "players"))
    if character == NEW:
        app.navigation.open("new", {"rules": key_of(campaign)})
    elif not live:
        send_by_hand(app, key_of(campaign))


def _with_another(known: Membership, own: Character | None) -> Membership:
    """The same device asks for a seat again, unless it has that one."""
    id = own.id if own else ""
    if id == known.character and (known.in_step or known.standing == "asking"):
        return known
    if waiting := (len(known.moves) + len(known.held)) * (id != known.character):
        raise Refusal(
            f"The table has yet to rule on {count(waiting, 'move')} from this device. "
            "Send your changes and scan the GM's first, or leave the table."
        )
    return _asking(known, id)


def _asking(known: Membership, id: str) -> Membership:
    asking = replace(known, standing="asking", character=id, in_step=False, request=known.request + 1)
    return replace(asking, trail=(), not_taken="")


@action
def agree_to_relays(app: App, key: str, relays: tuple[Name, ...]) -> None:
    """Those that were on screen, since an update may have brought others."""
    player_at(app, key).store(agreed=relays)
    app.say("Live is on." if relays else "Live is off. Nothing leaves this device unless you send it.")


@action
def fetch_character(app: App, key: str) -> None:
    """Asks the table for a character that was deleted here."""
    player_at(app, key).store(character="", in_step=False)
    app.say("It will come with the GM's next changes, once the table has had yours.")


@action
def dismiss_declined(app: App, key: str, number: int) -> None:
    player = player_at(app, key)
    player.store(unread=player.membership.unread[number:])


@action
def dismiss_recap(app: App, key: str, recap: Id) -> None:
    player_at(app, key).store(recap_read=recap)


@action
def leave_table(app: App, key: str) -> None:
    """The keys stay, so that the GM knows the device if it comes back."""
    player = player_at(app, key)
    if player.membership.standing == "removed":
        app.library.commit({record_key(player.campaign.id, player.membership): None})
    else:
        sync_of(app).live.leave_table(player, Letter(invitation=player.membership.invitation, leaving=True))
        player.store(player.membership.without_the_table(), standing="left", unread=())
    app.say(f"Left the table of {player.campaign.title}")
    app.navigation.go(address_of(key_of(player.character or player.campaign)))
