"""Offering to change the roll that is on screen."""

from typing import Any, NamedTuple

from secondwind.app.state import Notice
from secondwind.core.character import Character
from secondwind.core.table import Table
from secondwind.mechanics.open_rolls import open_roll
from secondwind.ui.markup import Control


class Improvement(NamedTuple):
    """A button beside a roll's result."""

    label: str
    detail: str
    tap: Control
    icon: str = ""


def just_rolled(table: Table[Any], character: Character, notice: Notice) -> bool:
    """Whether the character can change the roll in the notice. An older roll would be mistaken for it."""
    roll, news = open_roll(table, character), notice.news
    return bool(
        roll and news and news.roller in ("", character.title) and roll.sentence() == news.roll.sentence()
    )
