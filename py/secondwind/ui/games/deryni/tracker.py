"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

from functools import cached_property

from secondwind.core.announcement import Line, line
from secondwind.core.text.formatting import signed, time_of_day
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.fatigue.tracker import FatigueTracker
from secondwind.ui.fudge.rolls.tracker import RollsTracker
from secondwind.ui.games.deryni.wound_summary import WoundSummary


class Tracker(FatigueTracker[DeryniCharacter], RollsTracker[DeryniCharacter]):
    @cached_property
    def wounds(self) -> WoundSummary:
        return WoundSummary(self.character)

    @property
    def headline(self) -> tuple[str, str]:
        """What ails the character, and what it all comes to."""
        character = self.character
        if character.helpless:
            aside = "" if character.dead else "and dying" if character.dying else "and cannot act"
            return character.helpless, aside
        effect = f"{signed(character.penalty)} to all actions" if character.penalty else "No penalty"
        return "Dying" if character.dying else character.affected_by or character.condition.title, effect

    @cached_property
    def last_cause(self) -> Line | None:
        """The newest line that explains the track, with its time of day. Rolls and long-term notes do not."""
        for event in reversed(self.character.play.log):
            if not event.about:
                when, text = line(self.character, event)
                return Line(time_of_day(event.at.clock) if event.at else when.rpartition(" ")[2], text)
        return None
