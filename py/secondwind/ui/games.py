"""What the shared screens ask of each game's views package."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from secondwind.ui.paper import Paper


class Suggestion(NamedTuple):
    """A kind of character to start from. `arguments` are for the game's edit `suggest`."""

    name: str
    note: str
    arguments: dict[str, object]


class Mark(NamedTuple):
    """A few characters on a tab, and what they mean to someone who hears them."""

    text: str
    meaning: str


class GameViews(Protocol):
    # The builder's steps, the tabs that are the game's own, and the single keys: each with its title.
    STEPS: Mapping[str, str]
    CHARACTER_TABS: Mapping[str, str]
    TABLE_TABS: Mapping[str, str]
    RULE_TABS: Mapping[str, str]
    SHORTCUTS: Mapping[str, str]
    # Whether a build can bend rules. The player's reasons are then in `build.reasons`.
    BENDS: bool
    # The fields of the build that its new.html asks for, with what each starts as.
    FIRST_CHOICES: Mapping[str, str]

    @property
    def Tracker(self) -> Callable[[Any], object]:
        """From a character, what the macros `row`, `member` and `working` of its pieces.html take."""

    @property
    def Sheet(self) -> Callable[[Any], Paper[Any]]:
        """From a character, what its paper.html takes."""

    def suggestions(self, typed: Mapping[str, Any]) -> Sequence[Suggestion]: ...

    def tab_marks(self, character: Any) -> Mapping[str, Mark]:
        """By the id of a character's tab."""

    def growth_for_the_gm(self, character: Any) -> bool:
        """Whether the character has grown or aged in a way that the GM should notice."""


def views_of(game: str) -> GameViews:
    """Imported when first needed, as most people play one game."""
    if game == "deryni":
        from secondwind.ui import deryni

        return deryni
    from secondwind.ui import vers

    return vers


def sheet_of(character: Any) -> Paper[Any]:
    return views_of(character.game).Sheet(character)
