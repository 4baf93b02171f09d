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
from secondwind.sync.protocol.relays import LAPTOP
from secondwind.sync.record_store import tag_of
from secondwind.sync.tables import Side
from secondwind.ui.markup import Control, do, show
from secondwind.ui.mechanics.requests import Question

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


class Status:
    # For the dock: a request to answer, and who has sent a note, with the button that shows it.
    question: Question | None = None
    note: tuple[str, Control] | None = None

    def __init__(self, app: App, live: Live, side: Side) -> None:
        self.word, self.key = live.state(side), key_of(side.campaign)
        self.address = address_of(self.key, "players")
        self.must_update, self.turned_away = live.tables.must_update(side), live.tables.turned_away(side)
        self._failure, self._unsendable = live.failure(side), live.unsendable(side)
        self._no_laptop = self._failure == "unreachable" and side.relays == (LAPTOP,)
        self._explanation = self._failure and _EXPLANATIONS.get(self._failure)
        self.membership = own = side.membership if isinstance(side, Player) else None
        self.gms_clock = bool(own) and self.word == "live"
        self.live_on_offer = bool(own and live.within_reach(own.offered)) and self.word == "apart"
        if isinstance(side, Gm):
            detail, self.trouble = _for_the_gm(live, side, self.word), self._gms_trouble(live, side)
        else:
            detail, self.trouble = _for_a_player(side, self.word), self._players_trouble(app, side)
        if cause := self._cause():
            detail = f"{cause}, {detail}" if own and (own.moves or own.held) else cause
        self.detail, self.has_failed = detail, bool(cause)
        self.gm = gm = side if isinstance(side, Gm) else None
        self._seated = gm.members_with("seated") if gm else []
        self.asking = [gm.name_of(each) for each in gm.members_with("asking")] if gm else []
        self.held = [(gm.name_of(each), tag_of(each.key), each.held) for each in gm.waiting] if gm else []

    def has_a_device(self, character: Character) -> bool:
        return any(each.character == character.id for each in self._seated)

    def _cause(self) -> str:
        if self._failure:
            return "laptop unreachable" if self._no_laptop else _CAUSES[self._failure]
        if self.turned_away:
            return _REJECTIONS[self.turned_away][0]
        return "too much to send" if self._unsendable and self.word != "live" else ""

    def _players_trouble(self, app: App, player: Player) -> Trouble | None:
        if self._explanation:
            return Trouble(f"{self._explanation} Tell the GM.")
        if self.turned_away:
            return Trouble(_REJECTIONS[self.turned_away][1])
        if self._no_laptop and app.navigation.key == self.key:
            advice = "If the GM's laptop has a new address, back up here and import that file there."
            return Trouble(advice, "Back up", do("back_up"))
        if self._no_laptop and player.membership.moves:
            # On plain HTTP there is no offline copy, so the page could not be opened again.
            return Trouble("Keep this page open: it has moves to send.")
        return next(
            (Trouble(f"Your changes have not gone. {why}") for why in self._unsendable.values()), None
        )

    def _gms_trouble(self, live: Live, gm: Gm) -> Trouble | None:
        if self._explanation:
            return Trouble(self._explanation, "Change the relays…", show("carrier", key=self.key))
        if self._no_laptop:
            return Trouble("The laptop's relay is not running. Start it with “secondwind table”.")
        for member in gm.members:
            if why := self._unsendable.get(member.key):
                return Trouble(f"The changes for {gm.name_of(member)} have not gone. {why}")
        if live.has_moved(gm):
            advice = (
                "This laptop has a new address. Each player backs up on the page that is still open, "
                "scans the invitation, and imports that file."
            )
            return Trouble(advice, "Show the invitation…", show("invitation", key=self.key))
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
    if membership.moves:
        return f"{count(len(membership.moves), 'move')} to send"
    return "no new moves" if word == "apart" else "not connected"
