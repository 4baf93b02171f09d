"""What a tracker, a sheet, or a row at the GM's table shows of one fighter."""

from typing import Any, TypeVar

from secondwind.core.rule_set import Entry
from secondwind.core.text.formatting import signed
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.content import POWER, STAMINA, Armour, Weapon
from secondwind.fudge.fatigue.state import WithFatigue
from secondwind.fudge.growth.trait_history import histories
from secondwind.ui.fudge.fatigue.tracker import FatigueTracker
from secondwind.ui.fudge.rolls.tracker import RollsTracker
from secondwind.ui.games import Paper

W = TypeVar("W", bound=WithFatigue)
# A button has room for so many marks, or for one fewer and a count of the rest.
_MARKS = 4


def brief_marks(marks: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each is a wound's letter, and the style that it is drawn in."""
    return (
        marks if len(marks) <= _MARKS else [*marks[: _MARKS - 1], (f"+{len(marks) - _MARKS + 1}", "others")]
    )


class FudgeSheet(Paper[W]):
    def __init__(self, character: W) -> None:
        super().__init__(character)
        rules, notes = character.rules, character.play.long_term
        self.reminder, self.untrained = " · ".join(rules.levels.values()), rules.word(UNTRAINED)
        self.defaults = [each for each in character.skills.groups_with_defaults if each.default > UNTRAINED]
        # Any other numbers, to stand under the Attributes.
        self.figures: list[tuple[str, str]] = []
        self.lineages, self.owed = histories(character.grown), 0
        self.notes = [note for note in notes if note.effect or note is notes[-1]]

    @staticmethod
    def meaning_of(entry: Entry | None) -> str:
        return entry.note if entry else ""


class FighterTracker(FatigueTracker[W], RollsTracker[W]):
    """A game adds its `wounds`, for the macros in its wounds.html."""

    def __init__(self, character: W) -> None:
        super().__init__(character)
        self.tires = not character.rules.switched_off
        self.has_a_warning &= self.tires

    @property
    def weapon(self) -> Weapon:
        """The one in hand."""
        raise NotImplementedError

    @property
    def arms(self) -> str:
        character: Any = self.character
        weapon, equipment = self.weapon, character.equipment
        armour = [equipment.armour.name] if equipment.armour else []
        return ", ".join([f"{weapon.name} {character.rules.word(equipment.skill_with(weapon))}", *armour])

    @staticmethod
    def protection(armour: Armour) -> str:
        return f"stops {armour.stops}"

    def attribute_behind(self, pool: str) -> str:
        """Such as "Good Stamina"."""
        rules = self.character.rules
        key = rules.attribute_for(STAMINA if pool == "stamina" else POWER)
        return f"{rules.word(self.character.grown.level_of(key))} {rules.name_in('attributes', key)}"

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
        return self.tires and (not self.character.npc or bool(self.track("stamina").marked_or_queued))
