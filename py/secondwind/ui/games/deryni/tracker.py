"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

import re
from functools import cached_property

from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import signed
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.ageing import state
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.attacks import AttacksTracker
from secondwind.ui.fudge.fatigue.tracker import FatigueTracker
from secondwind.ui.fudge.rolls.tracker import RollsTracker
from secondwind.ui.games import Paper
from secondwind.ui.games.deryni.wound_summary import WoundSummary

# Two starter notes end by saying whose number the cost is, which matters only while building. Their words
# are part of a released fingerprint, so they cannot change.
_WHOSE_COST = re.compile(r" The rulebook names it; .*")


class Sheet(Paper[DeryniCharacter]):
    reminder = " · ".join(map(str, Level))
    untrained = UNTRAINED

    def __init__(self, character: DeryniCharacter) -> None:
        super().__init__(character)
        defaults, notes = character.skills.defaults.values(), character.play.long_term
        self.blazon = blazon_of(coat_of(character))
        self.defaults = [each.group for each in defaults if not each.lost and each.group.default > UNTRAINED]
        self.lineages, self.owed = histories(character.grown), state.owed(character.grown).levels
        self.notes = [note for note in notes if note.effect or note is notes[-1]]

    @staticmethod
    def meaning_of(entry: Entry | None) -> str:
        return _WHOSE_COST.sub("", entry.note) if entry else ""


class Tracker(
    FatigueTracker[DeryniCharacter], RollsTracker[DeryniCharacter], AttacksTracker[DeryniCharacter]
):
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

    @property
    def shows_stamina(self) -> bool:
        """At the GM's table, an NPC's track waits until some is spent."""
        track = self.track("stamina")
        return not self.character.npc or bool(track.marked_or_queued)
