"""What any screen shows of one character's wounds, and of the tests that they bring."""

from functools import cached_property

from secondwind.core.text.formatting import day_hour_minute, game_time, number
from secondwind.fudge.check import terms
from secondwind.fudge.dice import totals
from secondwind.fudge.ladder import describe
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundRow
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.wounds import mending, survival, treatment
from secondwind.games.deryni.wounds.state import Test, Wound, obstacle
from secondwind.ui.fudge.fighting.tracker import brief_marks
from secondwind.ui.markup import Control, move, show

_STAKES = {"death": "Failing makes the wound mortal.", "consciousness": "Failing means being knocked out."}


class DueTest:
    def __init__(self, character: DeryniCharacter, test: Test) -> None:
        self._trial = trial = survival.pending_test(character, test)
        self.test, self.title, self.stakes = test, f"{test.title()} Test", _STAKES[test]
        self.terms, self.chance = f"{terms(trial.check)}, needing {describe(trial.difficulty)}", trial.chance
        due = test in character.tests_due
        self.roll = move("roll_test", test=test, who=[character.id], due=due)
        affordable = character.play.fudge_points >= survival.A_TEST
        self.buy = move("buy_test", test=test, who=[character.id], due=due) if affordable else None

    def throws(self) -> list[tuple[int, bool]]:
        """What real dice can show, and whether each passes."""
        return [(roll, self._trial.thrown(roll).passed) for roll in totals()]


class WoundSummary:
    def __init__(self, character: DeryniCharacter) -> None:
        self.character, self.play, self.who = character, character.play, [character.id]

    def count_of(self, row: WoundRow) -> int:
        return sum(each.level == row.id for each in self.play.wounds)

    @property
    def marks(self) -> list[tuple[str, str]]:
        """The worst first."""
        held = sorted(self.play.wounds, key=lambda each: -WOUND_LEVELS.index(each.level))
        return brief_marks(list(map(self.mark, held)))

    def mark(self, wound: Wound) -> tuple[str, str]:
        """Its letter, and the style that it is drawn in."""
        row = self.character.rules.wound(wound.level)
        return row.name[:1].upper(), "open" if row.points and not wound.treated else "closed"

    @property
    def in_words(self) -> str:
        return ", ".join(self.character.rules.wound(each.level).name for each in self.play.wounds) or "none"

    def treating(self, ref: str, wound: Wound) -> Control:
        """First aid that needs no roll needs no dialog."""
        rules = self.character.rules
        needs_a_roll = treatment.difficulty_of(rules, wound) is not None
        if not needs_a_roll and not obstacle(rules, wound, "first-aid"):
            return move("treat", wound=ref, method="first-aid", who=self.who).keeping_dialog()
        return show("treat", wound=ref, who=self.who)

    def rulings(self, ref: str, wound: Wound) -> tuple[Control, Control | None, Control]:
        """The GM's taps that lower it, worsen it and remove it."""

        def change(level: str | None) -> Control:
            return move("change_wound", wound=ref, level=level, who=self.who).keeping_dialog()

        worse = WOUND_LEVELS[WOUND_LEVELS.index(wound.level) + 1 :]
        return change(mending.lighter(wound.level)), change(worse[0]) if worse else None, change(None)

    def outlook(self, wound: Wound) -> str:
        rules, lighter = self.character.rules, mending.lighter(wound.level)
        if self.play.dead:
            return ""
        if wound.untested:
            return "Roll its Death Test first."
        if (due := mending.mends_at(rules, wound)) is None:
            return "Time will not mend it."
        then = f"Mends to {rules.wound(lighter).name}" if lighter else "Gone"
        return f"{'Treated' if wound.treated else 'Can be treated'}. {then} on {game_time(due)}."

    @property
    def whole_again(self) -> str:
        clock = mending.whole_at(self.character)
        return "" if clock is None else f"Whole again on Day {number(day_hour_minute(clock)[0])}."

    @cached_property
    def due(self) -> DueTest | None:
        """The next one."""
        waiting = self.character.tests_due if self.play.wounds else []
        return DueTest(self.character, waiting[0]) if waiting else None

    @property
    def open_test(self) -> DueTest | None:
        """The one that is due or, for a table that counts its own rounds, one that there is cause for."""
        if self.due or not self.character.may_test("consciousness"):
            return self.due
        return DueTest(self.character, "consciousness")

    @cached_property
    def second_chance(self) -> tuple[int, Control] | None:
        """The price of passing a test that was just failed, if it can be paid."""
        price = survival.A_TEST * self.character.rules.LUCK.afterwards
        if self.play.fudge_points < price or not survival.just_failed(self.character):
            return None
        return price, move("buy_back_test", who=self.who)
