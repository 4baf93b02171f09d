"""What any screen shows of one character's wounds, and of the tests that they bring."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from secondwind.core.entry_refs import with_refs
from secondwind.core.text.formatting import day_hour_minute, game_time, number
from secondwind.fudge import fudge_points
from secondwind.fudge.check import terms
from secondwind.fudge.dice import odds
from secondwind.fudge.ladder import describe
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundRow
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.wounds import mending, survival, treatment
from secondwind.games.deryni.wounds.state import Test, Wound
from secondwind.ui.markup import Control, move, show

# A button has room for so many marks, or for one fewer and a count of the rest.
_MARKS = 4
_STAKES = {"death": "Failing makes the wound mortal.", "consciousness": "Failing means being knocked out."}


class Mark(NamedTuple):
    letter: str
    kind: str


class WoundLine(NamedTuple):
    """`lower` and `worsen` are the GM's word."""

    name: str
    mark: Mark
    outlook: str
    treat: Control
    lower: Control
    worsen: Control | None
    remove: Control


class DueTest(NamedTuple):
    """`buy` is None for someone with no Fudge Point. `throws` are real dice, and whether each passes."""

    test: Test
    title: str
    terms: str
    stakes: str
    chance: Fraction
    roll: Control
    buy: Control | None
    throws: list[tuple[int, bool]]


class WoundSummary:
    def __init__(self, character: DeryniCharacter) -> None:
        self.character, self.play, self.who = character, character.play, [character.id]

    def count_of(self, row: WoundRow) -> int:
        return sum(each.level == row.id for each in self.play.wounds)

    @property
    def marks(self) -> list[Mark]:
        """The worst first."""
        held = sorted(self.play.wounds, key=lambda each: -WOUND_LEVELS.index(each.level))
        if len(held) <= _MARKS:
            return list(map(self._mark, held))
        return [*map(self._mark, held[: _MARKS - 1]), Mark(f"+{len(held) - _MARKS + 1}", "others")]

    def _mark(self, wound: Wound) -> Mark:
        row = self.character.rules.wound(wound.level)
        return Mark(row.name[:1].upper(), "open" if row.points and not wound.treated else "closed")

    @property
    def in_words(self) -> str:
        return ", ".join(self.character.rules.wound(each.level).name for each in self.play.wounds) or "none"

    @property
    def lines(self) -> list[WoundLine]:
        return [self._line(ref, wound) for ref, wound in with_refs(self.play.wounds)]

    def _line(self, ref: str, wound: Wound) -> WoundLine:
        def change(level: str | None) -> Control:
            return move("change_wound", wound=ref, level=level, who=self.who).keeping_dialog()

        rules, worse = self.character.rules, WOUND_LEVELS[WOUND_LEVELS.index(wound.level) + 1 :]
        plain = treatment.difficulty_of(rules, wound) is None and not treatment.obstacle(
            rules, wound, "first-aid"
        )
        return WoundLine(
            rules.wound(wound.level).name,
            self._mark(wound),
            self._outlook(wound),
            move("treat", wound=ref, method="first-aid", who=self.who).keeping_dialog()
            if plain
            else show("treat", wound=ref, who=self.who),
            change(mending.lighter(wound.level)),
            change(worse[0]) if worse else None,
            change(None),
        )

    def _outlook(self, wound: Wound) -> str:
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
        return self._test(waiting[0]) if waiting else None

    @property
    def open_test(self) -> DueTest | None:
        """The one that is due or, for a table that counts its own rounds, one that there is cause for."""
        if self.due or not self.character.may_test("consciousness"):
            return self.due
        return self._test("consciousness")

    def _test(self, test: Test) -> DueTest:
        trial = survival.pending_test(self.character, test)
        affordable = self.play.fudge_points >= survival.A_TEST
        return DueTest(
            test,
            f"{test.title()} Test",
            f"{terms(trial.check)}, needing {describe(trial.difficulty)}",
            _STAKES[test],
            trial.chance,
            move("roll_test", test=test, who=self.who),
            move("buy_test", test=test, who=self.who) if affordable else None,
            [(roll, trial.thrown(roll).passed) for roll in reversed(list(odds()))],
        )

    @cached_property
    def second_chance(self) -> tuple[int, Control] | None:
        """The price of passing a test that was just failed, if it can be paid."""
        price = survival.A_TEST * fudge_points.AFTERWARDS
        if self.play.fudge_points < price or not survival.just_failed(self.character):
            return None
        return price, move("buy_back_test", who=self.who)
