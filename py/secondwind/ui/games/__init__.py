"""What the shared screens need to know of a game. A game's package here may override any of it."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple

from secondwind.core.table import C
from secondwind.core.table_view import FeedLine
from secondwind.ui.games.pinned_rolls import PinnedRolls, Rollable
from secondwind.ui.lookup import VIEWS, candidates, folders
from secondwind.ui.mechanics.open_rolls import Improvement


class Suggestion(NamedTuple):
    """A kind of character to start from. `arguments` are for the game's edit `suggest`."""

    name: str
    note: str
    arguments: dict[str, object]


class Mark(NamedTuple):
    """A few characters on a tab, and what they mean to someone who hears them."""

    text: str
    meaning: str


class Tracker(Generic[C]):
    """What the macros in a game's pieces.html show of a character. Each mechanic may add to it."""

    def __init__(self, character: C) -> None:
        self.character, self.play, self.who = character, character.play, [character.id]

    @cached_property
    def pinned_rolls(self) -> PinnedRolls:
        return PinnedRolls(self.character, self.rollable)

    def rollable(self, pin: str) -> tuple[str, Rollable] | None:
        """What a pin stands for, under the one pin that it has however it was found."""
        return None


class Paper(Generic[C]):
    """What a game's paper.html prints beyond the character's own fields."""

    # A line of the rules for the foot of the page, and the coat in words if the game has heralds.
    reminder = blazon = ""

    def __init__(self, character: C) -> None:
        self.story = [fact for fact in character.background_facts() if fact.section == "story"]


class GameViews:
    # The builder's steps, the tabs that are the game's own, and the single keys: each with its title.
    STEPS: Mapping[str, str] = {"review": "Review"}
    CHARACTER_TABS: Mapping[str, str] = {}
    TABLE_TABS: Mapping[str, str] = {}
    RULE_TABS: Mapping[str, str] = {}
    SHORTCUTS: Mapping[str, str] = {}
    # The fields of the build that its new.html asks for, with what each starts as.
    FIRST_CHOICES: Mapping[str, str] = {}
    # What the dialog for a new NPC gives as an example.
    FOE_LINE = "Bandit"

    Sheet: type[Paper[Any]] = Paper

    def __init__(self, game: str) -> None:
        self.game = game

    @cached_property
    def Tracker(self) -> type[Any]:
        """Unless the game names its own, the trackers of all its mechanics in one."""
        return type("Tracker", (*filter(None, map(VIEWS.get, candidates(self.game, "tracker"))), Tracker), {})

    def suggestions(self, rules: Any, typed: Mapping[str, Any]) -> Sequence[Suggestion]:
        return ()

    def table_tabs(self, rules: Any) -> Mapping[str, str]:
        """Those of `TABLE_TABS` that these rules have."""
        return self.TABLE_TABS

    def shortcuts(self, rules: Any) -> Mapping[str, str]:
        return self.SHORTCUTS

    def steps_for(self, character: Any, step: str) -> Mapping[str, str]:
        """Those that the builder lists, while it is at that one."""
        return self.STEPS

    def idle_tabs(self, character: Any) -> Collection[str]:
        """Those of `CHARACTER_TABS` that are not listed for now."""
        return self.CHARACTER_TABS if character.DECLARES_FIGHTS and character.round else ()

    def improvements_at_the_table(self, rules: Any, line: FeedLine) -> Sequence[Improvement]:
        """On a phone, for a roll in the table's feed that is still open."""
        return ()

    def tab_marks(self, character: Any) -> Mapping[str, Mark]:
        """By the id of a character's tab."""
        return {}

    def table_tabs_in_use(self, players: Sequence[Any]) -> Collection[str]:
        """The rest of `TABLE_TABS` have nothing to do in them, and are left to the table's menu."""
        return self.TABLE_TABS

    def foe_line(self, rules: Any) -> str:
        return self.FOE_LINE

    def growth_for_the_gm(self, character: Any) -> bool:
        """Whether the character has grown or aged in a way that the GM should notice."""
        return False


# A game's package here enters its own.
GAME_VIEWS: dict[str, GameViews] = {}


def views_of(game: str) -> GameViews:
    folders(game)
    return GAME_VIEWS.get(game) or GAME_VIEWS.setdefault(game, GameViews(game))


def tracker_of(character: Any) -> Any:
    return views_of(character.game).Tracker(character)


def sheet_of(character: Any) -> Paper[Any]:
    return views_of(character.game).Sheet(character)
