"""The GM's Players tab, and its dialogs."""

from typing import NamedTuple

from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.core.announcement import line
from secondwind.core.character import Character
from secondwind.core.record import Id, Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.files.records import key_of
from secondwind.sync.actions.host import gm_of, others_with
from secondwind.sync.gm import Gm
from secondwind.sync.merging import player_moves, table_sync
from secondwind.sync.protocol import relays
from secondwind.sync.protocol.records import Member
from secondwind.sync.record_store import tag_of
from secondwind.sync.service import sync_of
from secondwind.ui.app import comparison
from secondwind.ui.app.importing import Question
from secondwind.ui.campaign import CampaignPage
from secondwind.ui.markup import Control, do, show
from secondwind.ui.view import Dialog, among, draws

_RECENT_LINES = 6


def check_code(gm: Gm, member: Member) -> str:
    return sync_of(gm.app).tables.check_code(gm.host.secret, member.key)


def relay_names(chosen: tuple[str, ...]) -> str:
    return listing(map(relays.name_of, chosen))


class Device(NamedTuple):
    """`admit` is set while it asks, and can be admitted as it is."""

    tag: str
    mark: str
    name: str
    about: str
    connected: bool
    held: list[str]
    admit: Control | None = None


def devices(app: App, gm: Gm, standing: str) -> list[Device]:
    present = sync_of(app).live.present(gm)

    def device(member: Member) -> Device:
        tag = tag_of(member.key)
        about, admit = _request(gm, member) if standing == "asking" else (_seat(gm, member), None)
        held = [each.id for each in member.held if member in gm.waiting]
        return Device(
            tag, check_code(gm, member), gm.name_of(member), about, member.key in present, held, admit
        )

    # By arrival, so that a newcomer moves nobody's Admit from under a finger.
    return [device(each) for each in sorted(gm.members_with(standing), key=lambda each: each.since)]


def _seat(gm: Gm, member: Member) -> str:
    if member.standing != "seated":
        return "Has left the table" if member.standing == "left" else "Removed"
    if character := gm.character_of(member):
        return f"Plays {character.title}" if member.player else ""
    return "Its character is no longer at the table" if member.character else "Has no character yet"


def _request(gm: Gm, member: Member) -> tuple[str, Control | None]:
    tag = tag_of(member.key)
    if not member.character:
        return "Has no character yet", do("admit", device=tag)
    try:
        known, brought = gm.claimed_by(member), gm.brought_by(member)
    except Refusal as refusal:
        return str(refusal), None
    if brought is None:
        return "Send this phone an update. It will answer with its character", None
    if known is None:
        return f"Brings {brought.title}: {brought.tagline}", do("admit", device=tag)
    if any(gm.differences(member)) or others_with(gm, member, member.character):
        return f"Plays {known.title}, whom you have too", show("admit", device=tag)
    return f"Plays {known.title}, whom you have too", do("admit", device=tag)


class RelayChoices:
    """The choices for live play. `usual` is the one that needs the least trust."""

    def __init__(self, app: App, chosen: tuple[str, ...] = ()) -> None:
        self.table_site = app.device.wire.table_site if app.device.wire else ""
        self.usual, self.public = "laptop" if self.table_site else "public", relay_names(relays.public())
        named = {(): "hand", (relays.LAPTOP,): "laptop", relays.public(): "public"}
        self.chosen = named.get(chosen, "own")
        self.own = " ".join(chosen) if self.chosen == "own" else ""


@draws("sync/players")
class Players(CampaignPage):
    def prepare(self) -> None:
        app, side = self.app, sync_of(self.app).tables.side(self.campaign.id)
        self.gm = gm = side if isinstance(side, Gm) else None
        self.relay_choices = RelayChoices(app, gm.host.relays if gm else ())
        if gm:
            self.asking, self.seated = devices(app, gm, "asking"), devices(app, gm, "seated")
            self.gone = devices(app, gm, "left") + [each for each in devices(app, gm, "removed") if each.held]
            self.relays = relay_names(gm.host.relays)


@draws("sync/dialogs/carrier")
class ChooseRelays(Dialog):
    def prepare(self) -> None:
        side = sync_of(self.app).tables.side(self.app.campaign(self.key).id)
        self.relay_choices = relay_choices = RelayChoices(self.app, side.relays if side else ())
        self.choices = (
            {"laptop": "This laptop"} if relay_choices.table_site or relay_choices.chosen == "laptop" else {}
        )
        self.choices |= {"public": "Public relays", "own": "My own relay", "hand": "Off"}
        self.carrier = among(self.choices, self.typed.get("carrier", relay_choices.chosen if side else "own"))
        self.on_enter = do("choose_carrier", carrier=self.carrier)


@draws("sync/dialogs/remove-device")
class AboutADevice(Dialog):
    def prepare(self, device: Id) -> None:
        self.gm = gm_of(self.app, self.key)
        self.member = self.gm.member(device)
        self.name, self.mark = self.gm.name_of(self.member), check_code(self.gm, self.member)


@draws("sync/dialogs/admit")
class Admit(AboutADevice):
    def prepare(self, device: Id) -> None:
        super().prepare(device)
        self.others = len(others_with(self.gm, self.member, self.member.character))
        self.differences = [self._question(*each) for each in self.gm.differences(self.member)]

    def _question(self, part: str, mine: Character, theirs: Character, advised: bool) -> Question:
        name = part.replace(".", "-")
        return Question(
            field=f"take.{name}",
            legend=comparison.title_of(part),
            choices={"mine": "Keep the table's", "theirs": "Use the phone's"},
            advice="theirs" if advised else "mine",
            chosen=self.typed.get("take", {}).get(name, "theirs" if advised else "mine"),
            rows=comparison.rows(mine, theirs, part),
        )


@draws("sync/dialogs/hand-over")
class HandOver(AboutADevice):
    def prepare(self, device: Id) -> None:
        super().prepare(device)
        players = self.app.library.seated(self.gm.campaign, npcs=False)
        self.candidates = [
            (each, key_of(each), len(others_with(self.gm, self.member, each.id))) for each in players
        ]


@draws("sync/dialogs/moves")
class Moves(AboutADevice):
    def prepare(self, device: Id, offered: tuple[Name, ...] = ()) -> None:
        super().prepare(device)
        found = self.gm.character_of(self.member)
        held = [each for each in self.member.held if each.id in offered]
        if not (found and held):
            raise Refusal("They have been ruled on.")
        self.character = character = table_at(self.app, key_of(found))[0].seated(found.id)
        advised = [each.id for each in held if not player_moves.takes_time(character, each)]
        ticked = self.typed.get("ticked", ()) if self.typed else advised
        forecast = table_sync.forecast(character, held, ticked)
        self.moves = [(each.id, text, each.id in ticked) for each, text in zip(held, forecast, strict=True)]
        self.lines = [line(character, each) for each in character.play.log[: -_RECENT_LINES - 1 : -1]]
