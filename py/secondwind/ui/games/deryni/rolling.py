"""The dialogs that choose and roll a trait, with its chances as the form stands."""

from fractions import Fraction
from typing import NamedTuple

from secondwind.core.record import Name, Text
from secondwind.core.rule_set import Entry
from secondwind.core.text.names import natural
from secondwind.fudge import content, fudge_points, rolls
from secondwind.fudge.check import LEAST_TO_WIN, Check, terms
from secondwind.fudge.content import Skill
from secondwind.fudge.dice import odds
from secondwind.fudge.fatigue import stay_awake
from secondwind.fudge.ladder import Level, describe
from secondwind.games.deryni.catalogue.entries import DeryniRules
from secondwind.ui.games.deryni.at_hand import at_hand
from secondwind.ui.games.deryni.descriptions import described
from secondwind.ui.games.deryni.luck import Luck
from secondwind.ui.games.deryni.playing import PlayDialog
from secondwind.ui.games.deryni.previews import typed_landings
from secondwind.ui.markup import Control, move, show
from secondwind.ui.search import Match, Search, searchable
from secondwind.ui.view import draws


class Throw(NamedTuple):
    """One result of 4dF. `tap` is for real dice that showed it."""

    roll: int
    result: str
    meets: bool
    chance: Fraction
    tap: Control


def throws_of(check: Check, difficulty: Level, tap: Control) -> list[Throw]:
    return [
        Throw(roll, describe(check.total + roll), check.meets(roll, difficulty), chance, tap.given(roll=roll))
        for roll, chance in reversed(list(odds().items()))
    ]


@draws("games/deryni/dialogs/roll")
class Roll(PlayDialog):
    def prepare(self, trait: Text = "", power: Name = "") -> None:
        """A `power` is rolled with its skill, and paid for."""
        self.character = character = self.actors[0]
        self.power = content.power_behind(character.rules, trait)
        power = power or (self.power.id if self.power else "")
        if power:
            self.power, trait = content.power_called(character.rules, power)
        self.opposed, self.luck = "opposed" in self.typed, Luck(character, self.typed)
        self.check = check = fudge_points.boosted(rolls.check(character, trait), self.luck.points)
        self.terms, self.total = terms(check), describe(check.total)
        skill = character.rules.skill(trait.removeprefix("skill:")) if trait.startswith("skill:") else None
        self.about = described(entry) if (entry := self.power or skill) else ""
        pin = f"power:{power}" if power else trait.removeprefix("skill:")
        # From the GM's table, the tracker that it would change is out of sight.
        self.pinning = at_hand(character).switch(pin) if self.item.id == character.id else None
        cost = {"cost": self.power.cost, "kind": "magic"} if self.power else {}
        self.foretold = typed_landings([character], cost)
        against = Level[self.typed.get("difficulty", "Fair").upper()]
        if self.opposed:
            self.faces = {"": "The app rolls", "2": "+2", "1": "+1", "0": "0", "-1": "−1", "-2": "−2"}
            shown = [int(face) if (face := self.typed.get(side)) else None for side in ("roll", "their_roll")]
            self.least = Level[self.typed.get("least", str(LEAST_TO_WIN)).upper()]
            self.win, self.tie, self.lose = check.chances_against(
                against, shown[0], shown[1], self.least, dice=DeryniRules.OPPOSED_DICE
            )
            self.margins = check.margins_against(
                against, shown[0], shown[1], self.least, dice=DeryniRules.OPPOSED_DICE
            )
            self.on_enter = move(
                "roll_opposed",
                opponent=int(against),
                trait=trait,
                difficulty=str(self.least),
            )
        else:
            self.on_enter = roll = move("use_power", power=power) if power else move("roll_check")
            self.chance, self.throws = check.chance_to_meet(against), throws_of(check, against, roll)
            self.sure = (
                roll.given(sure=True) if trait.startswith("skill:") and check.level >= against else None
            )


@draws("games/deryni/dialogs/stay-awake")
class StayAwake(PlayDialog):
    def prepare(self) -> None:
        self.character, self.tiring = self.actors[0], "tiring" in self.typed
        self.luck = Luck(self.character, self.typed)
        check, self.difficulty = stay_awake.stay_awake_check(
            self.character, self.luck.points, tiring=self.tiring
        )
        self.terms, self.chance = terms(check), check.chance_to_meet(self.difficulty)
        self.throws = throws_of(check, self.difficulty, move("stay_awake"))
        self.foretold = typed_landings([self.character], {"cost": 1, "kind": "physical"} | self.typed)


@draws("games/deryni/dialogs/any-skill")
class AnySkill(PlayDialog):
    def prepare(self) -> None:
        """With no skill of that name, the search itself: anyone may try anything, untrained."""
        skills, text = self.actors[0].grown, self.typed.get("search", "").strip()
        known: dict[str, Skill] = {each.id: each for each in self.actors[0].rules.skills}
        known |= {key: standing.skill for key, standing in skills.standings.items()}

        def trait(skill: Entry) -> str:
            return f"skill:{skill.id if skill.id in known else skill.name}"

        found = [each for each in known.values() if searchable(text) in searchable(each.name)]
        by_name = sorted(found or ([Skill(text)] if text else []), key=lambda each: natural(each.name))
        self.search = Search(text, [Match(each, []) for each in by_name if skills.level(each.id) is not None])
        self.skills = [
            (each.entry.name, skills.level(each.entry.id), trait(each.entry)) for each in self.search.matches
        ]
        if obvious := self.search.obvious:
            self.on_enter = show("roll", trait=trait(obvious), who=self.who)
