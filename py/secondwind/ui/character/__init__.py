"""The screens and dialogs that a character has in any game."""

from dataclasses import fields
from typing import Generic, cast

from secondwind.app.seating import table_at
from secondwind.app.state import App
from secondwind.core.announcement import Line, line
from secondwind.core.character import Character
from secondwind.core.differences import differences
from secondwind.core.facts import by_key
from secondwind.core.remark import Remark
from secondwind.core.table import C, Table
from secondwind.ui.app.roster import RulesChoice
from secondwind.ui.games import tracker_of, views_of
from secondwind.ui.view import Dialog, Page, TableDialog, draws

# What the sheet beside a tracker or the builder leaves out, so that a tap in play does not redraw it.
_NOT_ON_THE_SIDE_SHEET = ("play", "kit", "history", "gm", "review", "seat")


def newest_lines(character: Character, most: int) -> list[Line]:
    return [line(character, each) for each in character.shown_log[: -most - 1 : -1]]


@draws("character/frame")
class CharacterPage(Page, Generic[C]):
    """`campaign` is where the character sits, and `home` the one whose rules it should have."""

    def frame(self, app: App) -> None:
        library, character = app.library, cast("C", app.character(app.navigation.key))
        self.campaign, self.home = library.table_of(character), library.campaign_of(character)
        table = self.campaign.table if self.campaign and not character.seat.away else None
        self.character = character.at(table.moment) if table else character
        self.game, self.at_a_table = views_of(character.game), table is not None
        self.tracker, self.rules_name = tracker_of(self.character), library.rules_name(character)
        # At someone else's table, whose GM has the clock for as long as it is live.
        self.joined = bool(self.shared and self.shared.membership)
        self.on_a_phone = bool(self.shared and (self.joined or self.shared.has_a_device(self.character)))
        self.gms_clock = bool(self.shared and self.shared.gms_clock)
        # What only a laptop shows is not drawn for a phone.
        self.wide = app.device.wide
        self.in_a_fight = character.DECLARES_FIGHTS and bool(character.round)
        idle = self.game.idle_tabs(character) if self.tab == "play" or not self.in_a_fight else ()
        self.tabs = {id: name for id, name in self.tabs.items() if id not in idle or id == self.tab}
        self.has_a_gm = bool(self.campaign or self.joined or character.rules.campaign)
        self.marks = self.game.tab_marks(self.character)
        self.shows_secrets = bool(self.campaign or character.gm.notes)
        reviewing = (self.tab, self.subtab) == ("build", "review")
        self.gm_asks = character.review.asks_for_changes and not self.campaign and not reviewing
        # In play, only what one tap can mend is worth the room.
        notices = {
            "behind": library.out_of_date(character) and not self.joined,
            "ahead": self.tab != "play" and library.ahead(character),
            "excerpt": self.tab != "play" and character.rules.excerpt_of,
        }
        self.rules_notice = next((name for name, holds in notices.items() if holds), "")

    @property
    def table(self) -> Table[C]:
        return table_at(self.app, self.app.navigation.key)[0]

    @property
    def before_sending(self) -> dict[str, list[Remark]]:
        """By paper, the bent rules that still lack a reason."""
        unsettled = any(each.paper == "sheet" and not each.stands for each in self.character.approvals())
        return {
            "sheet": [each for each in self.character.reminders() if each.code == "no-reason" and unsettled]
        }

    @property
    def sheet_inputs(self) -> list[object]:
        character = self.character
        names = (each.name for each in fields(character) if each.name not in _NOT_ON_THE_SIDE_SHEET)
        return [self.rules_name, character.blazon, *(getattr(character, name) for name in names)]

    @property
    def unplayed(self) -> C:
        """With clear tracks, so that a sheet which is seldom redrawn holds nothing stale."""
        return self.character.with_play(**vars(type(self.character.play)()))


@draws("character/builder")
class Builder(CharacterPage[C]):
    def prepare(self) -> None:
        self.steps = self.game.steps_for(self.character, self.subtab)
        steps = list(self.steps)
        self.bent, self.next_step = self.character.bent_rules(), [*steps, ""][steps.index(self.subtab) + 1]


@draws("character/review")
class Review(Builder[Character]):
    def prepare(self) -> None:
        super().prepare()
        self.reminders = self.character.reminders()
        # Someone who plays alone finds the approval under Share.
        self.in_review = self.has_a_gm or any(
            each.verdict.status != "draft" for each in self.character.approvals()
        )


@draws("dialogs/member", "dialogs/alias", "dialogs/why", "fudge/fatigue/dialogs/notes")
class CharacterDialog(TableDialog[Character]):
    def prepare(self) -> None:
        self.character = character = self.actors[0]
        self.tracker = tracker_of(character)
        self.lines = [line(character, each) for each in reversed(character.shown_log)]


@draws("dialogs/adopt")
class Adopt(Dialog):
    def prepare(self, keys: tuple[str, ...], rules: str = "") -> None:
        self.choice = RulesChoice(self.app, rules, self.app.item(self.key).game)
        # For each character, what would change on the sheet and in the rules.
        self.changes = []
        for before in map(self.app.character, keys):
            after = before.with_rules(self.choice.rules)
            in_rules = differences(before.rules.in_words(), after.rules.in_words())
            self.changes.append((before, differences(_facts(before), _facts(after)), in_rules))


def _facts(character: Character) -> dict[str, str]:
    papers = character.facts_for_review("background") | character.facts_for_review("sheet")
    bent = {f"Bent rule: {remark.text}": "" for remark in character.bent_rules()}
    return papers | by_key(character.play_facts()) | bent
