"""A plain Fudge campaign's switches."""

from typing import Literal

from secondwind.core.record import Count, Name, Record
from secondwind.core.rule_set import Choice, option
from secondwind.fudge.fatigue.state import FatigueOptions

OFF = "off"
# By method, the options that it has a use for.
OF_METHOD = {
    "subjective": (),
    "objective": ("skill_levels", "superb_skills", "great_skills"),
    "five-point": ("points",),
}
OF_BOTH_BUDGETS = ("attribute_levels", "free_gifts", "required_faults")


class GameOptions(Record):
    method: Literal["subjective", "objective", "five-point"] = option(
        "Building",
        "How a character is made: by agreeing it with the GM, by counting levels, or from groups of skills.",
        Choice("subjective", "Subjective", "rulebook"),
        Choice("objective", "Objective", "rulebook"),
        Choice("five-point", "Five-Point", "rulebook"),
    )
    points: Count = option("Points", "What each character spends on skill groups.", number=5)
    skill_levels: Count = option("Free skill levels", "Each raises one skill one step.", number=30)
    superb_skills: Count = option("Skills at the top level", "The most that a new character has.", number=1)
    great_skills: Count = option("Skills one level lower", "The most that a new character has.", number=3)
    attribute_levels: Count | None = option(
        "Free Attribute steps",
        "If blank: 2 in Five-Point, or else half the number of Attributes.",
        number=None,
    )
    free_gifts: Count = option("Free Gifts", "A supernormal power counts as two.", number=2)
    required_faults: Count | None = option(
        "Required Faults", "They pay for nothing. If blank: 2 in Five-Point, or else none.", number=None
    )
    combat: Literal["simultaneous", "alternating"] = option(
        "Fights",
        "Whether one opposed roll settles who wounds whom, or each fighter attacks in turn.",
        Choice("simultaneous", "Simultaneous exchanges", "rulebook"),
        Choice("alternating", "Alternating turns", "rulebook"),
    )
    grazes: Literal["on", "off"] = option(
        "Grazes",
        "Whether a win by 1 gives only a light wound.",
        Choice("on", "On", "rulebook"),
        Choice("off", "Off", "rulebook"),
    )
    fudge_points: Count = option("Fudge Points", "What a new character starts with.", number=1)
    # Each of these is `OFF` or an Attribute's id. `PlainRules` adds those to the choices.
    fatigue: Name = option(
        "Fatigue",
        "Choose an Attribute, and its levels become a track that effort marks and rest clears.",
        Choice(OFF, "Off", "rulebook"),
    )
    power: Name = option(
        "Power pool",
        "Choose an Attribute, and each of its levels gives two points for magic.",
        Choice(OFF, "None", "ruling"),
    )


class Options(FatigueOptions, GameOptions):
    @property
    def unused(self) -> set[str]:
        """The names of those that the others have made idle."""
        every = {*OF_BOTH_BUDGETS, *(name for names in OF_METHOD.values() for name in names)}
        used = OF_METHOD[self.method] + OF_BOTH_BUDGETS * (self.method != "subjective")
        of_fatigue = {"power", *FatigueOptions.__dataclass_fields__} if self.fatigue == OFF else set()
        return every - set(used) | of_fatigue
