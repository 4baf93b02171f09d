"""On a joined phone only moves reach the table, so nothing else may change a character's play or growth."""

from collections.abc import Mapping
from dataclasses import replace

from secondwind.app.shared_table.merging import played
from secondwind.app.state import App
from secondwind.files.records import Item
from secondwind.rules import parts
from secondwind.rules.character import Character
from secondwind.rules.refusal import Refusal


def guarded(app: App, changes: Mapping[str, Item | None]) -> tuple[dict[str, Item | None], str]:
    """A backup holds much besides, so it is taken without that character's play, and not refused."""
    allowed, caveat = dict(changes), ""
    for key, new in changes.items():
        player = app.player_of(key)
        old = player and player.character
        if not (player and old and isinstance(new, Character) and new.game == old.game):
            continue
        # An edit of the sheet may drop marks that no longer fit, here as it will at the table.
        kept = _with_play_of(old, new).fitted_to_sheet()
        if not set(parts.differing(kept, new)) & set(played.parts_in(new)) - {parts.LOG}:
            continue
        reason = f"{old.title} is at a GM's table, where play and growth change only by moves"
        if not (app.pending_import.is_a_backup and app.navigation.route.screen == "import"):
            raise Refusal(
                f"{reason}. Make the change on the tracker, give the GM the file, or leave the table first."
            )
        allowed[key], caveat = kept, f"{caveat}. {reason}, so those stay as they were"
    return allowed, caveat


def _with_play_of(old: Character, new: Character) -> Character:
    for part in played.parts_in(old):
        new = parts.taking(new, old, part)
    history = {
        part: marks
        for source, of_play in ((new, False), (old, True))
        for part, marks in source.history.items()
        if (parts.section_of(part) in played.SECTIONS) == of_play
    }
    return replace(new, history=history)
