"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

from functools import cached_property
from itertools import groupby

from secondwind.core.entry_refs import refs_of
from secondwind.core.text.formatting import signed
from secondwind.fudge.building.skills import UNTRAINED
from secondwind.fudge.content import Weapon
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.games.plain_fudge.entries import WoundLevel, WoundRow
from secondwind.games.plain_fudge.fights.planning import in_hand
from secondwind.games.plain_fudge.wound_track import lowered
from secondwind.ui.fudge.fighting.tracker import FighterTracker, FudgeSheet, brief_marks
from secondwind.ui.markup import Control, move


class WoundSummary:
    def __init__(self, character: PlainCharacter) -> None:
        self.character, self.play, self.who = character, character.play, [character.id]

    @property
    def in_words(self) -> str:
        return ", ".join(self.character.rules.wound(each.level).name for each in self.play.wounds) or "none"

    @property
    def marks(self) -> list[tuple[str, str]]:
        """The highest box first."""
        marked = (box.row for box in reversed(self.character.boxes) if box.wound is not None)
        return brief_marks(
            [(row.name[:1].upper(), "closed" if row.id == "scratch" else "open") for row in marked]
        )

    @property
    def track(self) -> list[tuple[WoundRow, list[tuple[bool, Control]]]]:
        """Each level's boxes: whether one is marked, and its tap, which marks it or rubs its wound out."""
        refs = refs_of(self.play.wounds)

        def box(row: WoundRow, wound: int | None) -> tuple[bool, Control]:
            tap = (
                move("mark_wound", level=row.id) if wound is None else move("change_wound", wound=refs[wound])
            )
            return wound is not None, tap.given(who=self.who).keeping_dialog()

        levels = groupby(self.character.boxes, key=lambda each: each.row)
        return [(row, [box(*each) for each in boxes]) for row, boxes in levels]

    @property
    def listed(self) -> list[tuple[str, str, str, WoundLevel | None]]:
        """Each wound's ref and name, a note if it is not in a box of its level, and the level below it."""
        rules, boxes = self.character.rules, {each.wound: each.row for each in self.character.boxes}
        found = []
        for index, (ref, wound) in enumerate(zip(refs_of(self.play.wounds), self.play.wounds, strict=True)):
            row = boxes.get(index)
            note = "No box is left for it." if not row else f"It marks {row.name}." * (row.id != wound.level)
            found.append((ref, rules.wound(wound.level).name, note, lowered(wound.level)))
        return found


class Tracker(FighterTracker[PlainCharacter]):
    @cached_property
    def wounds(self) -> WoundSummary:
        return WoundSummary(self.character)

    @property
    def weapon(self) -> Weapon:
        return in_hand(self.character)


class Sheet(FudgeSheet[PlainCharacter]):
    def __init__(self, character: PlainCharacter) -> None:
        super().__init__(character)
        figures = {"Scale": character.build.scale, "Shield": character.build.shield}
        self.figures = [(name, signed(value)) for name, value in figures.items() if value]
        rules, learned = character.rules, character.grown.skill_levels
        others = (each for each in rules.skills if each.id not in learned and each.default != UNTRAINED)
        if odd := ", ".join(f"{each.name} {rules.word(each.default)}" for each in others):
            self.untrained += f", but {odd}"
