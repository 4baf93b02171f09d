"""The dialogs in which the GM and a player pass notes."""

from secondwind.core.record import Id
from secondwind.sync.actions.guest import player_at
from secondwind.sync.actions.host import gm_of
from secondwind.sync.actions.notes import EVERYONE
from secondwind.sync.protocol.messages import LONGEST_NOTE, Note
from secondwind.sync.record_store import tag_of
from secondwind.ui.view import Dialog, among, draws


class Notes(Dialog):
    limit = f"{LONGEST_NOTE} characters at most."


@draws("sync/dialogs/notes-with-gm")
class NotesWithGm(Notes):
    def prepare(self) -> None:
        player = player_at(self.app, self.key)
        unsent = (Note(0, each.note) for each in player.membership.on_the_way if each.note)
        self.notes, self.unread = [*player.membership.notes, *unsent], player.unread_notes


@draws("sync/dialogs/notes-with-players")
class NotesWithPlayers(Notes):
    def prepare(self, reader: Id = "") -> None:
        gm = gm_of(self.app, self.key)
        seated = {tag_of(each.key): each for each in sorted(gm.members_with("seated"), key=gm.title_of)}
        self.readers = {tag: gm.title_of(each) for tag, each in seated.items()} | {EVERYONE: "Everyone"}
        # Nobody is chosen at first, so that a secret is not sent to the wrong phone by default.
        self.device = among(["", *self.readers], self.typed.get("device", reader))
        member = seated.get(self.device)
        self.notes, self.unread = (member.notes, member.unread_notes) if member else ((), [])
