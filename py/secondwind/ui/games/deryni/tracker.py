"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

import re
from functools import cached_property

from secondwind.campaign.heraldry.blazon import blazon_of
from secondwind.campaign.heraldry.item_coats import coat_of
from secondwind.core.rule_set import Entry
from secondwind.fudge.attacks.state import in_hand
from secondwind.fudge.content import Armour, Weapon
from secondwind.games.deryni.ageing import state
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.fudge.attacks import AttacksTracker
from secondwind.ui.fudge.fighting.tracker import FighterTracker, FudgeSheet
from secondwind.ui.games.deryni.wound_summary import WoundSummary

# Two starter notes end by saying whose number the cost is, which matters only while building. Their words
# are part of a released fingerprint, so they cannot change.
_WHOSE_COST = re.compile(r" The rulebook names it; .*")


class Sheet(FudgeSheet[DeryniCharacter]):
    def __init__(self, character: DeryniCharacter) -> None:
        super().__init__(character)
        self.blazon, self.owed = blazon_of(coat_of(character)), state.owed(character.grown).levels

    @staticmethod
    def meaning_of(entry: Entry | None) -> str:
        return _WHOSE_COST.sub("", entry.note) if entry else ""


class Tracker(FighterTracker[DeryniCharacter], AttacksTracker[DeryniCharacter]):
    @cached_property
    def wounds(self) -> WoundSummary:
        return WoundSummary(self.character)

    @property
    def weapon(self) -> Weapon:
        return in_hand(self.character)

    @staticmethod
    def protection(armour: Armour) -> str:
        return f"stops {armour.stops}, of an attack up to {armour.level}"
