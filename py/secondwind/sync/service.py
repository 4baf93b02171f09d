"""One tab's shared tables, behind the port that the app knows them by (`app.ports.Sync`)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from secondwind.app.navigation import address_of
from secondwind.app.ports import Attention
from secondwind.app.state import App
from secondwind.core.announcement import sentence
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.event import ROLL
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import count, run_together
from secondwind.files import links
from secondwind.files.errors import Unreadable
from secondwind.files.records import Item, key_of
from secondwind.storage.undo_step import Step
from secondwind.sync import edit_guard
from secondwind.sync.gm import Gm
from secondwind.sync.live import Live
from secondwind.sync.merging import phone_sync
from secondwind.sync.player import Player
from secondwind.sync.protocol import offline
from secondwind.sync.record_store import tag_of
from secondwind.sync.tables import Delivery, SharedTables


class SyncService:
    def __init__(self, app: App) -> None:
        self._app, self.tables = app, SharedTables(app)

    @cached_property
    def live(self) -> Live:
        return Live(self._app, self.tables)

    def is_shared(self, campaign_id: str) -> bool:
        return self.tables.side(campaign_id) is not None

    def is_live(self, campaign_id: str) -> bool:
        side = self.tables.side(campaign_id)
        return side is not None and self.live.state(side) == "live"

    def on_phones(self, campaign_id: str) -> frozenset[str]:
        side = self.tables.side(campaign_id)
        if not isinstance(side, Gm):
            return frozenset()
        present = self.live.present(side)
        return frozenset(each.character for each in side.members_with("seated") if each.key in present)

    def attention(self) -> Attention:
        """A table that is played by hand may have moved on long ago."""
        players = [each for each in self.tables.sides() if isinstance(each, Player) and each.relays]
        needs = filter(None, (each.needed_for for each in players))
        return Attention(next(needs, ""), any(each.membership.round for each in players))

    def player_of(self, character_id: str) -> Player | None:
        for id in self._app.library.shared:
            membership = self.tables.records.membership(id)
            if membership and membership.character == character_id and not membership.ended:
                side = self.tables.side(id)
                if isinstance(side, Player) and side.character:
                    return side
        return None

    def allowed_changes(self, changes: Mapping[str, Item | None]) -> tuple[dict[str, Item | None], str]:
        players = (each for each in self.tables.sides() if isinstance(each, Player))
        return edit_guard.allowed_changes(self._app, players, changes)

    def follow_rules(self) -> None:
        for side in self.tables.sides():
            if isinstance(side, Gm):
                side.follow_rules()

    def may_undo(self, step: Step) -> bool:
        return all(each.may_undo(step) for each in filter(None, map(self._app.player_of, step.changes)))

    def undo_writes(self, sent: Sequence[Any], *, undoing: bool) -> dict[str, str]:
        if isinstance(side := self.tables.side(sent[0]), Gm):
            return side.moves.undo_writes(side.member(tag_of(sent[1])), sent[2:], undoing=undoing)
        records, writes = self.tables.records, dict[str, str]()
        for id in self._app.library.shared:
            if (own := records.membership(id)) and own.standing == "left":
                writes |= records.writes(id, phone_sync.after_undo_while_away(own, sent[1], undoing=undoing))
        return writes

    def other_editor(self, character: Character) -> tuple[str, str]:
        if self.player_of(character.id):
            return "The GM", ""
        for member in self.tables.records.members(character.seat.table):
            if member.character == character.id and member.standing == "seated":
                who, log = member.player or f"The player of {character.title}", list(character.play.log)
                # A move's first line says what was done, and the rest what came of it.
                for move in reversed(member.trail):
                    lines, log = log[len(log) - move.lines :], log[: len(log) - move.lines]
                    if first := next((each for each in lines if each.about != ROLL), None):
                        return who, sentence(first)
                return who, ""
        return "", ""

    def bring(self, campaign: Campaign, character: Character) -> dict[str, str]:
        side = self.tables.side(campaign.id)
        if isinstance(side, Player) and not side.membership.character:
            return side.writes(replace(side.membership, character=character.id))
        return {}

    def receive(self, address: str) -> None:
        """An invitation is shown first. A letter or an update is authenticated, so it needs no preview."""
        pieces = self.tables.pieces
        if (payload := links.payload_in(address, links.JOIN)) is not None:
            offline.invitation_in(payload)
            self._app.navigation.go(links.JOIN + payload)
        elif (whole := pieces.add(address.partition(links.POST)[2])) is None:
            self._app.say(f"That is {len(pieces.found)} of {count(pieces.wanted, 'code')}")
        else:
            self._report(self.tables.deliver(offline.packet_in(whole)))

    def receive_files(self, files: Sequence[tuple[str, str]]) -> list[str]:
        problems, news = [], []
        for name, address in files:
            try:
                if not any(route in address for route in links.TABLE_ROUTES):
                    raise Unreadable("The field link is not one of a table's.")
                self.receive(address)
                news.append(self._app.notice.text)
            except Refusal as refusal:
                problems.append(f"{name}: {refusal}")
        self._app.say(run_together(dict.fromkeys(news)))
        return problems

    def _report(self, delivery: Delivery) -> None:
        """Says what came, and opens the screen where it shows."""
        app, side = self._app, self.tables.side(delivery.side.campaign.id)
        assert side
        key = key_of(side.campaign)
        if not (app.notice.text and delivery.news):
            app.say(_receipt(side, delivery))
        if isinstance(side, Player) and side.membership.in_step and side.character:
            app.navigation.go(address_of(key_of(side.character)))
        elif isinstance(side, Player) or app.navigation.key != key:
            app.navigation.go(address_of(key, "players"))

    def restore_records(
        self, held: Mapping[str, str], campaigns: Iterable[str], *, replacing: bool
    ) -> dict[str, str]:
        return self.tables.records.restore(held, campaigns, replacing=replacing)


def _receipt(side: Gm | Player, delivery: Delivery) -> str:
    if isinstance(side, Gm):
        names = (side.name_of(each, "a player") for each in side.members if each.key == delivery.key)
        verb = "Read the changes" if delivery.news else "The table has had those changes"
        return f"{verb} from {next(names, 'a player')}"
    if not delivery.news:
        return "This device has had those changes, or later ones"
    if side.membership.standing == "asking":
        return "The GM has yet to admit this device. Send your changes, and then scan the GM's"
    return "Up to date with the table"


def sync_of(app: App) -> SyncService:
    """For the shared table's own actions and views, which need more than the port."""
    assert isinstance(app.sync, SyncService)
    return app.sync
