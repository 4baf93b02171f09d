"""Notes between the GM and her players."""

from dataclasses import replace

from secondwind.app import chronicle_writing
from secondwind.app.actions import action
from secondwind.app.changes import Change, apply_remote
from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.core.record import Id
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import listing
from secondwind.sync.actions.guest import player_at
from secondwind.sync.actions.host import gm_of
from secondwind.sync.protocol.messages import NoteText, Serial
from secondwind.sync.record_store import tag_of

EVERYONE = "everyone"


def _written(text: str) -> str:
    if not text.strip():
        raise Refusal("Write something first.")
    return text.strip()


@action
def send_note(app: App, key: str, device: Id = "", text: NoteText = "") -> None:
    """Like a word that is spoken, it cannot be undone. The GM's chronicle keeps it as a private line."""
    gm, text = gm_of(app, key), _written(text)
    readers = [each for each in gm.members_with("seated") if device in (EVERYONE, tag_of(each.key))]
    if not readers:
        raise Refusal("Choose whom the note is for.")
    whom = EVERYONE if device == EVERYONE else listing(map(gm.title_of, readers))
    line = ChronicleEntry(at=gm_table(gm.campaign).moment, text=f"Note to {whom}: {text}", private=True)
    if device != EVERYONE:
        # That player's notes were in sight as she wrote.
        readers = [
            replace(each, notes_read=max((one.time for one in each.notes), default=0)) for each in readers
        ]
    members = (each.with_note(text, app.milliseconds, from_gm=True) for each in readers)
    lines, writes = (
        chronicle_writing.adding(app, gm.campaign, line),
        gm.records.writes(gm.campaign.id, *members),
    )
    apply_remote(app, Change(f"Sent a note to {whom}", chronicle_changes=lines, extra_writes=writes))


@action
def write_to_gm(app: App, key: str, text: NoteText = "") -> None:
    """To answer is to have read what came before."""
    player = player_at(app, key)
    read = max((each.time for each in player.membership.notes), default=0)
    replace(player, membership=replace(player.membership, notes_read=read)).send_note(_written(text))


@action
def read_notes(app: App, key: str, until: Serial, device: Id = "") -> None:
    """The GM names the `device` that they came from."""
    if device:
        gm = gm_of(app, key)
        gm.store(replace(gm.member(device), notes_read=until))
    else:
        player_at(app, key).store(notes_read=until)
