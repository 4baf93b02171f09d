"""On a joined phone only moves may change a character's play or growth.

Only moves reach the GM's table, so its next update would remove any other change.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from secondwind.app.state import App
from secondwind.core import parts
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files.keys import CHARACTER
from secondwind.files.records import Item
from secondwind.sync.merging import phone_sync, play_sync
from secondwind.sync.player import Player

_ADVICE = "Make the change on the tracker, give the GM the file, or leave the table first."


def allowed_changes(
    app: App, players: Iterable[Player], changes: Mapping[str, Item | None]
) -> tuple[dict[str, Item | None], str]:
    """A backup holds much besides, so it is taken without that character's play, and not refused."""
    allowed, caveat = dict(changes), ""
    from_a_backup = app.pending_import.is_a_backup and app.navigation.route.screen == "import"
    for player in players:
        key = CHARACTER + player.membership.character
        if not isinstance(new := changes.get(key), Character) or player.membership.ended:
            continue
        reason = f"{new.title} is at a GM's table, where play and growth change only by moves"
        old = player.character
        if old is None or old.game != new.game:
            # It was deleted here, and may come back as it was.
            if not (from_a_backup or phone_sync.matches_last_sync(player.membership, new)):
                raise Refusal(f"{reason}. {_ADVICE}")
            continue
        # An edit of the sheet may drop marks that no longer fit, here as it will at the table.
        kept, new = (each.after_edit(old) for each in (_with_play_of(old, new), new))
        if set(parts.differing(kept, new)) & set(play_sync.parts_in(new)) - {parts.LOG}:
            if not from_a_backup:
                raise Refusal(f"{reason}. {_ADVICE}")
            allowed[key], caveat = kept, f"{caveat}. {reason}, so those stay as they were"
    return allowed, caveat


def _with_play_of(old: Character, new: Character) -> Character:
    history = {
        part: marks
        for source, of_play in ((new, False), (old, True))
        for part, marks in source.history.items()
        if (parts.section_of(part) in play_sync.SECTIONS) == of_play
    }
    return replace(play_sync.with_play_of(old, new), history=history)
