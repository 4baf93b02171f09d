"""Saying who changed what, when that stands in the way of Undo."""

from typing import TYPE_CHECKING

from secondwind.core.announcement import sentence
from secondwind.core.character import Character
from secondwind.core.event import ROLL
from secondwind.files.records import key_of
from secondwind.storage.undo import Step

if TYPE_CHECKING:
    from secondwind.app.state import App

_SINCE = "has changed the same thing since"


def in_the_way(app: "App", step: Step, changed: list[str]) -> str:
    """`changed` holds the keys of the records that are no longer as the step left them."""
    for later in app.undos.of_every_tab():
        if later.number > step.number and later.changes.keys() & changed:
            return f"Another tab {_SINCE} ({later.label})"
    for character in app.library.characters(changed) if app.library.shared else ():
        if app.shared_tables.player_of(character.id):
            return f"The GM {_SINCE}"
        if said := _by_its_player(
            app, character, in_play="play" in step.changes[key_of(character)].get("back", ())
        ):
            return said
    return f"Another tab{' or device' * bool(app.library.shared)} {_SINCE}"


def _by_its_player(app: "App", character: Character, *, in_play: bool) -> str:
    for member in app.shared_tables.ties.members(character.seat.table):
        if member.character == character.id and member.standing == "seated":
            who, log = member.player or f"The player of {character.title}", list(character.play.log)
            # A move's first line says what was done, and the rest what came of it.
            for move in reversed(member.trail) if in_play else ():
                lines, log = log[len(log) - move.lines :], log[: len(log) - move.lines]
                if first := next((each for each in lines if each.about != ROLL), None):
                    return f"{who} {_SINCE} ({character.title}: {sentence(first)})"
            return f"{who} {_SINCE}"
    return ""
