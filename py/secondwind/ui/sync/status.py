"""What every screen of a shared table says about it: a word in the bar, and perhaps a banner."""

from typing import NamedTuple

from secondwind.app.navigation import address_of
from secondwind.app.ports import Failure
from secondwind.app.state import App
from secondwind.core.character import Character
from secondwind.core.text.formatting import count
from secondwind.files.records import key_of
from secondwind.sync.gm import Gm
from secondwind.sync.live import Live
from secondwind.sync.player import Player
from secondwind.sync.protocol.messages import Rejection
from secondwind.sync.protocol.records import Member
from secondwind.sync.protocol.relays import LAPTOP
from secondwind.sync.record_store import tag_of
from secondwind.sync.service import sync_of
from secondwind.sync.tables import Side
from secondwind.ui.markup import Control, do, show

_CAUSES: dict[Failure, str] = {
    "unreachable": "relay unreachable",
    "password": "wrong relay password",
    "refused": "relay refuses to connect",
    "subscription": "relay refuses to subscribe",
    "insecure": "relay blocked by HTTPS",
}
# For the failures that waiting is unlikely to cure.
_EXPLANATIONS: dict[Failure, str] = {
    "password": "The relay does not accept the name and password in its address.",
    "refused": "The relay answers, but turns the connection down.",
    "subscription": "The relay refuses to subscribe this device to the topics under second-wind/.",
    "insecure": "A page that came by HTTPS can reach only a relay whose address begins wss://.",
}
# In the bar, and in a banner.
_REJECTIONS: dict[Rejection, tuple[str, str]] = {
    "closed": ("invitation closed", "The GM has closed this invitation. Ask for a new one."),
    "replaced": ("invitation replaced", "The GM has replaced this invitation. Open the new one."),
    "full": ("too many asking", "Too many devices are asking to join. This one will keep trying."),
}


class Trouble(NamedTuple):
    """Why live play has stopped, and perhaps a button that helps."""

    text: str
    label: str = ""
    control: Control | None = None


def status_of(app: App) -> "Status | None":
    item, sync = app.library.get(app.navigation.key), sync_of(app)
    if not isinstance(item, Character):
        side = item and sync.tables.side(item.id)
    elif table := app.library.table_of(item):
        side = sync.tables.side(table.id)
    else:
        side = sync.player_of(item.id)
    return Status(app, sync.live, side) if side else None


class Status:
    def __init__(self, app: App, live: Live, side: Side) -> None:
        self.word, self.key = live.state(side), key_of(side.campaign)
        self.address = address_of(self.key, "players")
        self.membership = side.membership if isinstance(side, Player) else None
        self.gms_clock = bool(self.membership) and self.word == "live"
        self.dormant = isinstance(side, Gm) and side.host.dormant
        offered = live.within_reach(self.membership.offered) if self.membership else ()
        self.live_on_offer = bool(offered) and self.word == "apart"
        detail = (
            _for_the_gm(live, side, self.word) if isinstance(side, Gm) else _for_a_player(side, self.word)
        )
        if cause := _cause(live, side):
            counting = self.membership and (self.membership.moves or self.membership.held)
            detail = f"{cause}, {detail}" if counting else cause
        self.detail, self.has_failed, self.trouble = detail, bool(cause), _trouble(app, live, side)
        self.turned_away = live.tables.turned_away(side)
        gm = side if isinstance(side, Gm) else None
        self._seated = gm.members_with("seated") if gm else []
        self.asking = [gm.name_of(each) for each in gm.members_with("asking")] if gm else []
        self.held = [_held_moves(gm, each) for each in gm.waiting] if gm else []

    def has_a_device(self, character: Character) -> bool:
        return any(each.character == character.id for each in self._seated)


def _held_moves(gm: Gm, member: Member) -> tuple[str, str, list[str]]:
    return gm.name_of(member), tag_of(member.key), [move.id for move in member.held]


def _cause(live: Live, side: Side) -> str:
    if failure := live.failure(side):
        return (
            "laptop unreachable"
            if failure == "unreachable" and side.relays == (LAPTOP,)
            else _CAUSES[failure]
        )
    if rejection := live.tables.turned_away(side):
        return _REJECTIONS[rejection][0]
    return "too much to send" if live.unsendable(side) and not live.is_live(side) else ""


def _trouble(app: App, live: Live, side: Side) -> Trouble | None:
    failure, key = live.failure(side), key_of(side.campaign)
    no_laptop = failure == "unreachable" and side.relays == (LAPTOP,)
    explanation, unsendable = failure and _EXPLANATIONS.get(failure), live.unsendable(side)
    if isinstance(side, Player):
        if explanation:
            return Trouble(f"{explanation} Tell the GM.")
        if rejection := live.tables.turned_away(side):
            return Trouble(_REJECTIONS[rejection][1])
        if no_laptop and app.navigation.key == key:
            advice = "If the GM's laptop has a new address, back up here and import that file there."
            return Trouble(advice, "Back up", do("back_up"))
        if no_laptop and side.membership.moves:
            # On plain HTTP there is no offline copy, so the page could not be opened again.
            return Trouble("Keep this page open: it has moves to send.")
        return next((Trouble(f"Your letter has not gone. {why}") for why in unsendable.values()), None)
    if explanation:
        return Trouble(explanation, "Change the relays…", show("carrier", key=key))
    if no_laptop:
        return Trouble("The laptop's relay is not running. Start it with “secondwind table”.")
    for member in side.members:
        if why := unsendable.get(member.key):
            return Trouble(f"The update for {side.name_of(member)} has not gone. {why}")
    if live.has_moved(side):
        return Trouble(
            "This laptop has a new address. Each player backs up on the page that is still open, "
            "scans the invitation, and imports that file.",
            "Show the invitation…",
            show("invitation", key=key),
        )
    return None


def _for_the_gm(live: Live, gm: Gm, word: str) -> str:
    seated = {each.key for each in gm.members_with("seated")}
    if word == "waiting":
        return "no player connected" if live.reaches_a_relay(gm) else "connecting"
    return f"{len(seated & live.present(gm))} of {len(seated)} connected" if word == "live" and seated else ""


def _for_a_player(player: Player, word: str) -> str:
    membership = player.membership
    if membership.standing != "seated":
        return "not yet admitted" if membership.standing == "asking" else "removed by the GM"
    if membership.held:
        return f"{count(len(membership.held), 'move')} with the GM"
    if word == "live":
        return membership.round
    return f"{count(len(membership.moves), 'move')} to send" if membership.moves else "not connected"
