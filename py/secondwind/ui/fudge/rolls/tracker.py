"""What a character can roll, and what a pin stands for: any skill, an Attribute or a power."""

from functools import cached_property
from math import ceil

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.fudge import content, rolls
from secondwind.fudge.character import F
from secondwind.fudge.content import Score, Skill
from secondwind.ui.games import Tracker
from secondwind.ui.games.pinned_rolls import Rollable
from secondwind.ui.lookup import draws
from secondwind.ui.markup import show

# With the Attributes, these fill eight rows of a phone.
_MOST_ON_A_PHONE, _MOST_POWERS, _IN_A_ROW = 14, 6, 3


@draws("fudge/rolls/tracker")
class RollsTracker(Tracker[F]):
    def rollable(self, pin: str) -> tuple[str, Rollable] | None:
        character = self.character
        kind, _, key = pin.partition(":")
        if behind := content.power_behind(character.rules, f"skill:{pin}") if not key else None:
            kind, key = "power", behind.id
        try:
            if kind == "power" and key:
                power, trait = content.power_called(character.rules, key)
                level, tap = rolls.check(character, trait).level, show("roll", power=power.id)
                return f"power:{power.id}", Rollable(
                    power.name, character.rules.word(level), tap, f"costs {power.cost}"
                )
            trait = pin
            if not (kind == "attribute" and key):
                listed = character.rules.skill(pin)
                pin = listed.id if listed else slug(pin)
                trait = f"skill:{pin}"
            check = rolls.check(character, trait)
        except Refusal:
            return None
        return pin, Rollable(check.trait, check.word(check.level), show("roll", trait=trait))

    @property
    def skills(self) -> list[tuple[str, str, str]]:
        """Each one's name, level and id: the pinned, learned or not, and then the rest of the learned.

        A skill whose roll is a power is among the `powers` instead.
        """
        pinned = self.pinned_rolls.rolls
        first = [(each.title, each.figure, pin) for pin, each in pinned.items() if ":" not in pin]
        unpinned = (each for each in self.character.grown.learned if each.skill.id not in pinned)
        others = (each for each in unpinned if not self._is_a_power(each.skill))
        return first + [
            (each.skill.name, self.character.rules.word(each.level), each.skill.id) for each in others
        ]

    @cached_property
    def powers(self) -> list[tuple[Score, str]]:
        """Those whose skills are learned, each with its level."""
        rules, grown = self.character.rules, self.character.grown
        learned = {each.skill.id: each.level for each in grown.learned}
        known = ((each, rules.skill_behind(each)) for each in content.powers(rules))
        return [
            (power, rules.word(learned[skill.id]))
            for power, skill in known
            if skill and skill.id in learned and (grown.power is not None or self._is_a_power(skill))
        ]

    @property
    def best_rolls(self) -> tuple[list[tuple[Score, str]], list[tuple[str, str, str]]]:
        """As many of the `powers` and `skills` as fit a phone."""
        powers = self.powers[:_MOST_POWERS]
        return powers, self.skills[: _MOST_ON_A_PHONE - ceil(len(powers) / _IN_A_ROW) * _IN_A_ROW]

    def _is_a_power(self, skill: Skill) -> bool:
        return content.power_behind(self.character.rules, f"skill:{skill.id}") is not None
