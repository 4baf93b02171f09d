"""What a Deryni sheet says beyond the character's own fields."""

import re

from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core.rule_set import Entry
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.growth.trait_history import histories
from secondwind.fudge.ladder import Level
from secondwind.games.deryni.ageing import state
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.games.paper import Paper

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
