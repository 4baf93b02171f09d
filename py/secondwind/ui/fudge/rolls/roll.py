"""The dialogs that choose and roll a trait, with its chances as the form stands."""

from secondwind.core.record import Name, Text
from secondwind.core.rule_set import Entry
from secondwind.core.text.names import natural_key
from secondwind.fudge import content, fudge_points, rolls
from secondwind.fudge.character import F, FudgeCharacter
from secondwind.fudge.check import LEAST_TO_WIN, Check, win_tie_lose
from secondwind.fudge.content import Skill
from secondwind.fudge.dice import CHECK_DICE, odds
from secondwind.fudge.ladder import Level
from secondwind.ui.fudge.descriptions import described
from secondwind.ui.fudge.fudge_points import Luck
from secondwind.ui.fudge.rolls.tracker import RollsTracker
from secondwind.ui.fudge.views import FudgeDialog, chance_against, level_typed, real_dice
from secondwind.ui.markup import Control, move, show
from secondwind.ui.view import draws
from secondwind.ui.widgets.search import Match, Search, searchable


class CheckDialog(FudgeDialog[F]):
    def offer(self, check: Check, difficulty: Level | None, tap: Control, dice: int = CHECK_DICE) -> None:
        """Enter rolls the app's dice. Each of the `throws` has a tap for real dice that showed it."""
        self.check, self.on_enter, self.chance = check, tap, chance_against(check, difficulty)
        self.throws = [
            (
                roll,
                check.result(roll),
                None if difficulty is None else check.meets(roll, difficulty),
                chance,
                tap.given(roll=roll),
            )
            for roll, chance in reversed(list(odds(dice).items()))
        ]


@draws("fudge/rolls/dialogs/roll")
class Roll(CheckDialog[F]):
    def prepare(self, trait: Text = "", power: Name = "") -> None:
        """A `power` is rolled with its skill, and paid for."""
        self.character = character = self.actors[0]
        self.power = content.power_behind(character.rules, trait)
        power = power or (self.power.id if self.power else "")
        if power:
            self.power, trait = content.power_called(character.rules, power)
        self.opposed, self.luck = "opposed" in self.typed, Luck(character, self.typed)
        self.check = check = fudge_points.boosted(rolls.check(character, trait), self.luck.points)
        skill = character.rules.skill(trait.removeprefix("skill:")) if trait.startswith("skill:") else None
        self.about = described(entry, character.game) if (entry := self.power or skill) else ""
        pin = f"power:{power}" if power else trait.removeprefix("skill:")
        # From the GM's table, the tracker that it would change is out of sight.
        self.pinning = self.item.id == character.id and RollsTracker(character).pinned_rolls.switch(pin)
        against, self.sure = level_typed(self.typed.get("difficulty", "")), None
        self.both_sides = self.opposed and against is not None
        if self.opposed and against is not None:
            self.faces = real_dice(self.rules.OPPOSED_DICE)
            shown = (self.typed.get(side) for side in ("roll", "their_roll"))
            ours, theirs = (int(face) if face else None for face in shown)
            self.least = least = Level[self.typed.get("least", str(LEAST_TO_WIN)).upper()]
            self.margins = check.margins_against(against, ours, theirs, least, dice=self.rules.OPPOSED_DICE)
            self.win, self.tie, self.lose = win_tie_lose(self.margins)
            self.on_enter = move("roll_opposed", opponent=int(against), trait=trait, difficulty=str(least))
        elif self.opposed:
            roll = move("roll_opposed", trait=trait, difficulty=str(LEAST_TO_WIN))
            self.offer(check, None, roll, self.rules.OPPOSED_DICE)
        else:
            roll = move("use_power", power=power) if power else move("roll_check")
            self.offer(check, against, roll)
            if trait.startswith("skill:") and (against is None or check.level >= against):
                self.sure = roll.given(sure=True)


@draws("fudge/rolls/dialogs/any-skill")
class AnySkill(FudgeDialog[FudgeCharacter]):
    def prepare(self) -> None:
        """With no skill of that name, the search itself: anyone may try anything, untrained."""
        skills, text = self.actors[0].grown, self.typed.get("search", "").strip()
        known: dict[str, Skill] = {each.id: each for each in self.actors[0].rules.skills}
        known |= {key: standing.skill for key, standing in skills.skill_levels.items()}

        learned = {each.skill.id for each in skills.learned}

        def trait(skill: Entry) -> str:
            return f"skill:{skill.id if skill.id in known else skill.name}"

        found = [each for each in known.values() if searchable(text) in searchable(each.name)]
        by_name = sorted(found or ([Skill(text)] if text else []), key=lambda each: natural_key(each.name))
        by_name.sort(key=lambda each: each.id not in learned)
        powers = RollsTracker(self.actors[0]).powers
        self.powers = [(each, level) for each, level in powers if searchable(text) in searchable(each.name)]
        allowed = [each for each in by_name if skills.level(each.id) is not None]
        self.search = Search(text, [Match(each, []) for each in allowed])
        others = [each for each in allowed if each.slug not in {power.slug for power, _ in self.powers}]
        self.skills = [(e.name, self.rules.word(skills.level(e.id) or 0), trait(e)) for e in others]
        if obvious := self.search.obvious:
            self.on_enter = show("roll", trait=trait(obvious), who=self.who)
