"""A shared table on the GM's device."""

import hmac
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, cast

from secondwind.app.changes import Change, apply_remote
from secondwind.app.seating import arrive, table_at
from secondwind.app.state import App
from secondwind.core import parts, versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.record import Count
from secondwind.core.refusal import Refusal
from secondwind.files import codec
from secondwind.files.errors import Unreadable
from secondwind.files.keys import CHARACTER
from secondwind.files.records import fingerprint, key_of, same_rules
from secondwind.sync.merging import play_sync, sheet_sync, table_sync
from secondwind.sync.players_view import PlayersView
from secondwind.sync.protocol import offline
from secondwind.sync.protocol.messages import (
    MOST_WRITERS,
    HostEpoch,
    KnownHashes,
    Letter,
    Rejection,
    Update,
    lacks,
)
from secondwind.sync.protocol.packing import room_of
from secondwind.sync.protocol.records import Host, Member, is_small
from secondwind.sync.received_moves import ReceivedMoves, played_by
from secondwind.sync.record_store import RecordStore, record_key, tag_of

MOST_ASKING = 12
MOST_SEATED = 16

_TURNED_AWAY: dict[Rejection, str] = {
    "closed": "It asks to join, and the invitation is closed. Show a new one.",
    "replaced": "It answers an invitation that has been replaced. Show that player the new one.",
    "full": f"{MOST_ASKING} devices are asking to join already. Admit or remove some first.",
}


class TurnedAway(Refusal):
    """The `answer` tells the phone why, and nothing of the table."""

    def __init__(self, why: Rejection, letter: Letter) -> None:
        super().__init__(_TURNED_AWAY[why])
        self.answer = Update(turned_away=why, heard=letter.serial)


@dataclass(frozen=True)
class Gm:
    app: App
    records: RecordStore
    campaign: Campaign
    host: Host

    @property
    def gm_key(self) -> str:
        return self.host.key

    @property
    def room(self) -> str:
        return room_of(self.gm_key)

    @property
    def relays(self) -> tuple[str, ...]:
        return () if self.host.dormant else self.host.relays

    @property
    def members(self) -> list[Member]:
        return self.records.members(self.campaign.id)

    def members_with(self, standing: str) -> list[Member]:
        return [each for each in self.members if each.standing == standing]

    @property
    def waiting(self) -> list[Member]:
        """Those with moves to rule on. A move still waits after its device has gone."""
        members = (each for each in self.members if each.held and each.standing != "asking")
        return [each for each in members if self.character_of(each)]

    @property
    def moves(self) -> ReceivedMoves:
        return ReceivedMoves(self.app, self.records, self.campaign, self.host)

    def box_keys(self, phone: str) -> tuple[bytes, bytes]:
        """This side's secret key and the other's public one, for the messages to and from that phone."""
        return bytes.fromhex(self.host.secret), bytes.fromhex(phone)

    def others_with(self, member: Member, character: str) -> list[Member]:
        """The other devices that play that character."""
        same = (each for each in self.members if each.key != member.key and each.character == character)
        return [each for each in same if character and (each.standing == "seated" or each.returning)]

    def invitation(self, *, whole: bool = False) -> str:
        host = self.host
        return offline.invitation_address(self.campaign, host.key, host.relays, host.invitation, whole=whole)

    def removal(self, members: Collection[Member]) -> list[Host | Member]:
        """The invitation that they hold stops working, or they could ask again at once under a new key."""
        if not members:
            return []
        return [*map(Member.removed, members), replace(self.host, invitation=new_secret(self.app))]

    def member(self, tag: str) -> Member:
        if found := next((each for each in self.members if tag_of(each.key) == tag), None):
            return found
        raise Refusal("That device is no longer known here.")

    def character_of(self, member: Member) -> Character | None:
        return played_by(self.app, self.campaign, member)

    def name_of(self, member: Member, nameless: str = "A player") -> str:
        known = self.character_of(member) if member.standing != "asking" or member.returning else None
        name = known.title if known else str(member.brought.get("name", "")).strip()
        return member.player.strip() or name or nameless

    def title_of(self, member: Member) -> str:
        """In play, a player goes by the character's name."""
        return character.title if (character := self.character_of(member)) else self.name_of(member)

    def store(self, *changed: Host | Member) -> None:
        self.app.library.commit(self.records.writes(self.campaign.id, *changed), sweep=False)

    def take_over(self) -> None:
        """The phones may be ahead of this copy, so each must be admitted again."""
        since = max(self.app.milliseconds, self.host.reign.since + 1)
        host = replace(self.host, reign=HostEpoch(since, self._signature(since)), dormant=False)
        self.store(host, *map(Member.unseated, self.members))

    def require_active(self) -> None:
        if self.host.dormant:
            raise Refusal("Another device may be running this table. First choose to run it from here.")

    def _signature(self, since: int) -> str:
        return hmac.new(bytes.fromhex(self.host.secret), b"reign %d" % since, "sha256").hexdigest()

    def read(self, key: str, letter: Letter, *, live: bool) -> bool:
        """Whether it was news. If it is refused, nothing has changed."""
        self.require_active()
        known = next((each for each in self.members if tag_of(each.key) == tag_of(key)), None)
        if known and (known.key != key or known.standing == "removed"):
            raise Refusal("It is from a device that you have removed.")
        stranger = not known or known.standing == "left"
        if stranger and self.host.closed:
            raise TurnedAway("closed", letter)
        if stranger and not hmac.compare_digest(letter.invitation, self.host.invitation):
            raise TurnedAway("replaced", letter)
        reign = HostEpoch(letter.reign.since, letter.reign.signature)
        if reign.since > self.host.reign.since and reign.signature == self._signature(reign.since):
            self.store(replace(self.host, reign=reign, dormant=True))
            self.app.say("Another device of yours has taken this table over")
            return True
        if known and not table_sync.is_new(known, letter):
            return False
        if letter.leaving:
            if known:
                self._member_left(replace(known, heard=letter.serial))
            return bool(known)
        if stranger and len(self.members_with("asking")) >= MOST_ASKING:
            raise TurnedAway("full", letter)
        member = table_sync.after_letter(known or Member(key=key, since=self.app.milliseconds), letter)
        if len({*member.applied, *letter.made}) > MOST_WRITERS:
            raise Unreadable("It holds more moves than any phone sends.")
        if member.standing == "asking" and not is_small(replace(member, brought={})):
            raise Unreadable("It holds more than any phone sends.")
        brought = self.brought_by(member)
        if member.standing == "seated" and brought:
            if key_of(brought) not in self.app.store.texts:
                self.admit(member)
                return True
            member = replace(member, standing="asking")
        if member.standing == "seated" and self.character_of(member):
            self.moves.make(member, letter, live=live)
        else:
            self.store(member)
        if member.standing == "asking" and (not known or known.standing != "asking"):
            self.app.say(f"{self.name_of(member)} asks to join")
        return True

    def _member_left(self, member: Member) -> None:
        """Nothing is kept of one that was never admitted, or asking and leaving could fill storage."""
        self.app.say(f"{self.name_of(member)} has left the table")
        if member.standing == "asking" and not (member.returning or member.applied):
            self.app.library.commit({record_key(self.campaign.id, member): None}, sweep=False)
        else:
            left = replace(member, standing="left", returning=False, trail=(), holdings=KnownHashes())
            self.store(replace(left, brought={}, made={}, forgotten={}))

    def brought_by(self, member: Member) -> Character | None:
        if not (member.brought and member.character):
            return None
        brought = sheet_sync.read(member.brought, member.character, self.campaign.rules, *play_sync.SECTIONS)
        return play_sync.without_private_rolls(brought).fitted_to_sheet()

    def claimed_by(self, member: Member) -> Character | None:
        """This device's own copy of the character that a phone brings. Not every one can be a player's."""
        known = self.app.library.get(CHARACTER + member.character)
        if not isinstance(known, Character):
            return None
        elsewhere = (table := self.app.library.table_of(known)) and table.id != self.campaign.id
        if known.npc or elsewhere or known.game != self.campaign.game:
            raise Refusal(f"The phone claims {known.title}, who is an NPC here, or in another campaign.")
        return known

    def dispute(self, member: Member) -> tuple[Character, Character, Literal["mine", "theirs"]] | None:
        """If they disagree on the tracks: the table's copy, the phone's, and whose tracks are advised.

        The rest of play and growth merges entry by entry, so the table takes what either copy has.
        """
        known, brought = self.claimed_by(member), self.brought_by(member)
        if not (known and brought):
            return None
        brought = brought.moved_to(known.play.moment)
        known = known.as_its_player_sees()
        if parts.TRACKS not in parts.differing(known, brought):
            return None
        return known, brought, "theirs" if member.returning or not known.play.log else "mine"

    def admit(self, member: Member, removing: Collection[Member] = (), *, their_tracks: bool = False) -> None:
        self._require_a_seat(member)
        brought, known = self.brought_by(member), self.claimed_by(member)
        if member.character and not brought:
            raise Refusal("That phone has yet to send its character. It will with its next changes.")
        as_brought = their_tracks or not known
        seated, items = table_sync.seated(member, member.character, as_brought=as_brought), []
        name = self.name_of(member)
        if brought:
            if known:
                merged, _ = sheet_sync.merge_at_table(known, brought, self._revision)
                unsent_lines = codec.read(member.brought.get("unsent_lines", 0), Count)
                character = play_sync.merge_on_joining(
                    merged, brought, self._revision, unsent_lines, their_tracks=their_tracks
                ).with_rules(self.campaign.rules)
            else:
                character = sheet_sync.unapproved(brought)
            if not self.app.library.table_of(character):
                character = replace(character, seat=Seat(self.campaign.id))
            items = arrive(self.app, [character])
            name = character.title
            if as_brought or not (self.dispute(member) or lacks(member.forgotten, member.made)):
                # The two copies agree, so the phone's later moves need no approval.
                left = play_sync.gm_changes_hash(cast("Character", items[0]))
                seated = replace(seated, token="", left=left)
        writes = self.records.writes(self.campaign.id, seated, *self.removal(removing))
        change = Change(f"{name} joins the table", items, extra_writes=writes, overwriting=True)
        apply_remote(self.app, change)

    def hand_over(self, member: Member, character: Character, removing: Collection[Member] = ()) -> None:
        self._require_a_seat(member)
        if member.held and member.character != character.id:
            raise Refusal("First rule on the moves that wait from that device.")
        # Moves that it has made with some other character are not for this one.
        other = member.character != character.id
        seated = table_sync.seated(member, character.id, as_brought=other)
        self.store(seated, *self.removal(removing))

    def follow_rules(self) -> None:
        """Nobody is asked first, since both copies of a character must play by the same rules."""
        library, rules = self.app.library, self.campaign.rules
        summaries, behind = library.summaries(), {}
        for member in self.members_with("seated"):
            summary = summaries.get(CHARACTER + member.character)
            character = summary and summary.rules != fingerprint(rules) and self.character_of(member)
            if character and not same_rules(character.rules, rules):
                after = character.with_rules(rules)
                behind[after.id] = versioning.bump_changed(character, after, self._revision)
        if behind:
            with suppress(Refusal):
                apply_remote(self.app, Change("", behind.values()))

    def updates(self) -> dict[str, Update]:
        """By each device's key, without their serials."""
        self.require_active()
        table = table_at(self.app, key_of(self.campaign))[0]
        view, present = (
            PlayersView(self.app, self.campaign, table),
            {each.id: each for each in table.characters},
        )
        updates = {}
        for member in (each for each in self.members if each.standing != "left"):
            character = self.character_of(member)
            character = character and present.get(character.id, character)
            update = table_sync.update_for(member, character, self.campaign, view, self.relays)
            updates[member.key] = replace(update, reign=self.host.reign, request=member.request)
        return updates

    @property
    def _revision(self) -> int:
        return self.app.store.info.revision + 1

    def _require_a_seat(self, member: Member) -> None:
        if member.standing in ("removed", "left"):
            raise Refusal("That device is no longer at the table. It can join again from the invitation.")
        if member.standing != "seated" and len(self.members_with("seated")) >= MOST_SEATED:
            raise Refusal(f"A table takes {MOST_SEATED} devices at most. Remove one first.")


def new_secret(app: App) -> str:
    return app.rng.randbytes(16).hex()
