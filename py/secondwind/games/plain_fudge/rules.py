"""A plain Fudge campaign's rule set. Nearly all of the game is the GM's content."""

from collections.abc import Mapping
from dataclasses import field, replace
from functools import cached_property
from typing import ClassVar, Literal

from secondwind.core.rule_set import Choice, Option, find
from secondwind.fudge import fatigue
from secondwind.fudge.content import DAMAGE_CAPACITY, POWER, STAMINA, STRENGTH, Score, Trait
from secondwind.fudge.content import Skill as AnySkill
from secondwind.fudge.fatigue.state import FatigueRules
from secondwind.fudge.ladder import Ladder, Level
from secondwind.games.plain_fudge import entries
from secondwind.games.plain_fudge.entries import WOUND_LEVELS, WOUNDS, LadderWords, WoundRow
from secondwind.games.plain_fudge.lists import lists_for
from secondwind.games.plain_fudge.options import OFF, Options
from secondwind.mechanics.catalogue.lists import AnyList


class PlainRules(FatigueRules):
    game = "fudge"
    TOP_LEVEL, GIFT_KINDS = Level.LEGENDARY, ("gift", "power")
    OTHER_CONTENT: ClassVar = {"ladder": "Ladder", "prices": "Prices"}
    PRESETS: ClassVar = {
        "fudge": ("Fantasy", "Swords, wilds and a little magic. Five-Point building."),
        "fudge-modern": ("Modern", "Cities, cars and guns. Objective building."),
        "fudge-bare": ("Bare", "Three Attributes and a few skills, to make your own."),
    }

    preset: Literal["fudge", "fudge-modern", "fudge-bare"] = "fudge-bare"
    options: Options = field(default_factory=Options)
    ladder: LadderWords = field(default_factory=LadderWords)
    attributes: tuple[entries.Attribute, ...] = ()
    skills: tuple[entries.Skill, ...] = ()
    powers: tuple[Trait, ...] = ()
    weapons: tuple[entries.Weapon, ...] = ()
    wounds: tuple[WoundRow, ...] = WOUNDS
    prices: entries.Prices = field(default_factory=entries.Prices)
    former: entries.Former = field(default_factory=entries.Former)

    @property
    def starter_name(self) -> str:
        return self.preset

    @cached_property
    def words(self) -> Ladder:
        return self.ladder.as_ladder()

    @property
    def has_fatigue(self) -> bool:
        return self.options.fatigue != OFF

    @property
    def switched_off(self) -> tuple[str, ...]:
        return () if self.has_fatigue else (fatigue.__name__,)

    @property
    def lists(self) -> Mapping[str, AnyList]:
        return lists_for(self.words, fatigue=self.has_fatigue)

    @cached_property
    def _roles(self) -> dict[str, str]:
        options = self.options
        power = find(self.attributes, options.power) if options.power != OFF else None
        return {
            STRENGTH: next((each.id for each in self.attributes if each.strength), ""),
            DAMAGE_CAPACITY: next((each.id for each in self.attributes if each.damage_capacity), ""),
            **({STAMINA: options.fatigue, POWER: power.id if power else ""} if self.has_fatigue else {}),
        }

    def attribute_for(self, role: str) -> str:
        return self._roles.get(role, "")

    def required_ids(self, list_id: str) -> tuple[str, ...]:
        """Marks would be dropped with the Attribute that their track stands on."""
        pools = filter(None, map(self.attribute_for, (STAMINA, POWER)))
        return tuple(pools) if list_id == "attributes" else WOUND_LEVELS if list_id == "wounds" else ()

    def skill_behind(self, score: Score) -> AnySkill | None:
        return super().skill_behind(score) if self.attribute_for(POWER) else None

    def wound(self, level: str) -> WoundRow:
        """A file that was edited by hand may lack the row."""
        return next(each for each in (*self.wounds, *WOUNDS) if each.id == level)

    @cached_property
    def wound_table(self) -> tuple[WoundRow, ...]:
        return tuple(map(self.wound, WOUND_LEVELS))

    def explained_options(self) -> list[tuple[str, Option, str | int | None]]:
        def with_attributes(name: str, option: Option) -> Option:
            own = (Choice(each.id, each.name, "ruling") for each in self.attributes)
            return (
                replace(option, choices=(*option.choices, *own)) if name in ("fatigue", "power") else option
            )

        unused = self.options.unused
        every = super().explained_options()
        return [
            (name, with_attributes(name, each), value) for name, each, value in every if name not in unused
        ]

    def ladder_rows(self) -> list[tuple[str, str]]:
        """Each level's field, and its word."""
        return [(level.name.lower(), getattr(self.ladder, level.name.lower())) for level in Level]

    def facts(self) -> Mapping[str, str]:
        return {"Ladder": ", ".join(map(self.word, Level)), **super().facts()}
