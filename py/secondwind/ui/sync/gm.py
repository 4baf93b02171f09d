"""The GM's Players tab, and its dialogs."""

from secondwind.app.seating import table_at
from secondwind.core import parts
from secondwind.core.announcement import line
from secondwind.core.record import Id, Name
from secondwind.core.refusal import Refusal
from secondwind.files.records import key_of
from secondwind.sync.actions.host import TRACKS_FIELD, gm_of
from secondwind.sync.gm import Gm
from secondwind.sync.merging import move_receiver, player_moves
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


class Device:
    """`admit` is set while it asks, and can be admitted as it is."""

    def __init__(self, gm: Gm, member: Member, present: set[str]) -> None:
        self.tag, self.mark = tag_of(member.key), sync_of(gm.app).tables.check_code(gm, member.key)
        self.name, self.connected = gm.name_of(member), member.key in present
        self.held = [each.id for each in member.held if member in gm.waiting]
        asks = member.standing == "asking"
        self.about, self.admit = _request(gm, member) if asks else (_seat(gm, member), None)


def devices(gm: Gm, standing: str) -> list[Device]:
    # By arrival, so that a newcomer moves nobody's Admit from under a finger.
    members = sorted(gm.members_with(standing), key=lambda each: each.since)
    present = sync_of(gm.app).live.present(gm)
    return [Device(gm, each, present) for each in members]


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
        return "Send this phone your changes. It will answer with its character", None
    if known is None:
        return f"Brings {brought.title}: {brought.tagline}", do("admit", device=tag)
    control = show if gm.dispute(member) or gm.others_with(member, member.character) else do
    return f"Plays {known.title}, whom you have too", control("admit", device=tag)


@draws("sync/players")
class Players(CampaignPage):
    def prepare(self) -> None:
        sync = sync_of(self.app)
        side = sync.tables.side(self.campaign.id)
        self.gm = gm = side if isinstance(side, Gm) else None
        if gm:
            self.asking, self.seated = devices(gm, "asking"), devices(gm, "seated")
            self.gone = devices(gm, "left") + [each for each in devices(gm, "removed") if each.held]
        # Until she has chosen, the GM is offered the relay that needs the least trust.
        self.has_a_laptop = bool(sync.live.table_site)
        self.relays = relays.names(gm.host.relays if gm else relays.public())


@draws("sync/dialogs/carrier")
class ChooseRelays(Dialog):
    def prepare(self) -> None:
        sync = sync_of(self.app)
        side = sync.tables.side(self.app.campaign(self.key).id)
        named = {(): "hand", (relays.LAPTOP,): "laptop", relays.public(): "public"}
        chosen = named.get(side.relays, "own") if side else "own"
        self.own_relays = " ".join(side.relays) if side and chosen == "own" else ""
        self.public = relays.names(relays.public())
        self.choices = {"laptop": "This laptop"} if sync.live.table_site or chosen == "laptop" else {}
        self.choices |= {"public": "Public relays", "own": "My own relay", "hand": "Off"}
        self.carrier = among(self.choices, self.typed.get("carrier", chosen))
        self.on_enter = do("choose_carrier", carrier=self.carrier)


@draws("sync/dialogs/remove-device")
class AboutADevice(Dialog):
    def prepare(self, device: Id) -> None:
        self.gm = gm_of(self.app, self.key)
        self.member = self.gm.member(device)
        self.name = self.gm.name_of(self.member)
        self.mark = sync_of(self.app).tables.check_code(self.gm, self.member.key)


@draws("sync/dialogs/admit")
class Admit(AboutADevice):
    def prepare(self, device: Id) -> None:
        super().prepare(device)
        self.others = self.gm.others_with(self.member, self.member.character)
        self.question = None
        if dispute := self.gm.dispute(self.member):
            mine, theirs, advice = dispute
            self.question = Question(
                field=f"take.{TRACKS_FIELD}",
                legend=comparison.title_of(parts.TRACKS),
                choices={"mine": "Keep the table's", "theirs": "Use the phone's"},
                advice=advice,
                chosen=self.typed.get("take", {}).get(TRACKS_FIELD, advice),
                rows=comparison.rows(mine, theirs, parts.TRACKS),
            )


@draws("sync/dialogs/hand-over")
class HandOver(AboutADevice):
    def prepare(self, device: Id) -> None:
        super().prepare(device)
        players = self.app.library.seated(self.gm.campaign, npcs=False)
        self.candidates = [(each, self.gm.others_with(self.member, each.id)) for each in players]


@draws("sync/dialogs/moves")
class Moves(AboutADevice):
    def prepare(self, device: Id, offered: tuple[Name, ...] = ()) -> None:
        super().prepare(device)
        found = self.gm.character_of(self.member)
        held = [each for each in self.member.held if each.id in offered]
        if not (found and held):
            raise Refusal("They have been ruled on.")
        table = table_at(self.app, key_of(found))[0]
        self.character = character = table.seated(found.id)
        self.made_apart = any(each.is_own for each in held)
        advised = [each.id for each in held if each.is_own and not player_moves.takes_time(character, each)]
        ticked = self.typed.get("ticked", ()) if self.typed else advised
        forecast = move_receiver.forecast(table, character, held, ticked)
        self.moves = [(each.id, text, each.id in ticked) for each, text in zip(held, forecast, strict=True)]
        self.lines = [line(character, each) for each in character.play.log[: -_RECENT_LINES - 1 : -1]]
