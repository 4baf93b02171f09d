"""Marking wounds by hand, and every way in which they go."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.event import ROLL, Event, RollOutcome, event
from secondwind.core.mechanic import move
from secondwind.core.move import Dice
from secondwind.core.record import LONGEST_NAME, Count, Id, Limit, Name, Text
from secondwind.core.refusal import Refusal
from secondwind.core.table import Table
from secondwind.core.text.formatting import count
from secondwind.fudge import fudge_points, rolls
from secondwind.fudge.fighting import Wounded
from secondwind.fudge.ladder import Level
from secondwind.games.plain_fudge.character import PlainCharacter, PlainTable
from secondwind.games.plain_fudge.entries import WoundLevel
from secondwind.games.plain_fudge.wound_track import Wound, healed, lowered
from secondwind.mechanics import clock, turns

MOST_HEALED, DAYS_OF_REST = 3, 7
_TOPIC = "mending"


@event("plain-wound-changed", _TOPIC, public=True)
class WoundChanged(Event):
    """With no `after` it is gone. One that is `withdrawn` came of an exchange that is worked out again."""

    FOR_PLAYERS: ClassVar = {"before": None, "after": None}

    by: Literal["correction", "luck", "withdrawn"]
    before: Name
    after: Name = ""

    @property
    def is_incidental(self) -> bool:
        return self.by == "withdrawn"

    @property
    def injury_withdrawn(self) -> str:
        return self.before if self.by == "withdrawn" else ""

    def sentence(self) -> str:
        cause = {"correction": "Correction", "luck": "By luck", "withdrawn": "Worked out again"}[self.by]
        return f"{cause}: {self.before} is {f'now {self.after}' if self.after else 'gone'}"


@event("plain-healed", _TOPIC, public=True)
class Healed(Event):
    FOR_PLAYERS: ClassVar = {"left": None}

    levels: Count
    left: Text = ""
    by: Literal["word", "roll", "rest"] = "word"

    @property
    def is_incidental(self) -> bool:
        return self.by == "roll"

    def sentence(self) -> str:
        cause = "A week's rest heals" if self.by == "rest" else "Healed"
        return f"{cause} {count(self.levels, 'level')}, leaving {self.left or 'no wound'}"


@event("plain-scratches-gone", _TOPIC, public=True)
class ScratchesGone(Event):
    SENTENCE = "The lightest wounds are seen to"


@event("plain-healing-rolled", ROLL)
class HealingRolled(rolls.Checked):
    FOR_PLAYERS: ClassVar = {"purpose": None}

    patient: Id = ""

    @property
    def levels(self) -> int:
        return max(0, min(MOST_HEALED, self.check.total + self.roll))

    @property
    def roll_outcome(self) -> RollOutcome:
        return "passed" if self.levels else "failed"

    @property
    def is_public(self) -> bool:
        return True

    def public_sentence(self) -> str:
        return self.purpose

    def headline(self) -> str:
        return f"{self.purpose} " + (f"heals {count(self.levels, 'level')}" if self.levels else "fails")

    def can_improve(self, table: Table[Any], character: Any) -> bool:
        hurt = any(
            each.id == self.patient and each.play.wounds and not each.dead for each in table.characters
        )
        return hurt and self.levels < MOST_HEALED

    def improved(self, table: Table[Any], character: Any, way: fudge_points.Way) -> Table[Any]:
        better = replace(self, check=fudge_points.improved(self.check, self.roll, way))
        return _with_healing(super().improved(table, character, way), better, better.levels - self.levels)


def take(character: PlainCharacter, level: WoundLevel, by: str = "") -> PlainCharacter:
    after = character.with_play(wounds=(*character.play.wounds, Wound(level, level)))
    marked = (each.row for each in after.boxes if each.wound == len(character.play.wounds))
    higher = "".join(row.name for row in marked if row.id != level)
    return after.logged(Wounded(character.rules.wound(level).name, by, higher))


@move(by="player")
def mark_wound(character: PlainCharacter, level: WoundLevel) -> PlainCharacter:
    return take(character, level)


def _changed(
    character: PlainCharacter, index: int, level: WoundLevel | None, by: Literal["correction", "luck"]
) -> PlainCharacter:
    held, row = character.play.wounds, character.rules.wound
    new = [held[index].copy_with(level=level)] if level else []
    after = character.with_play(wounds=(*held[:index], *new, *held[index + 1 :]))
    return after.logged(WoundChanged(by, row(held[index].level).name, row(level).name if level else ""))


@move(by="player")
def change_wound(table: PlainTable, wound: EntryRef, level: WoundLevel | None = None) -> PlainTable:
    """A correction. With no level, the wound is gone."""
    after = table.each(lambda e: _changed(e, index_of(e.play.wounds, wound, "wound"), level, "correction"))
    return turns.without_queue_jumping(table, after)


@move(by="player")
def fudge_wound(table: PlainTable, wound: EntryRef) -> PlainTable:
    """A Fudge Point lowers it one level."""

    def lucky(each: PlainCharacter) -> PlainCharacter:
        each.require_alive()
        index = index_of(each.play.wounds, wound, "wound")
        return fudge_points.spend(
            _changed(each, index, lowered(each.play.wounds[index].level), "luck"), 1, "wound"
        )

    return turns.without_queue_jumping(table, table.each(lucky))


def _require_wounded(character: PlainCharacter) -> None:
    character.require_alive()
    if not character.play.wounds:
        raise Refusal(f"{character.title} has no wound.")


def _healed(character: PlainCharacter, levels: int, by: Literal["word", "roll", "rest"]) -> PlainCharacter:
    wounds = healed(character.play.wounds, levels)
    left = ", ".join(character.rules.wound(each.level).name for each in wounds[:20])
    return character.with_play(wounds=wounds).logged(Healed(levels, left, by))


@move(by="player")
def heal(table: PlainTable, levels: Annotated[int, Limit(1, MOST_HEALED)]) -> PlainTable:
    """A healing that was rolled elsewhere, and has had its time."""

    def healing(each: PlainCharacter) -> PlainCharacter:
        _require_wounded(each)
        return _healed(each, levels, "word")

    return turns.without_queue_jumping(table, table.each(healing))


def best_skill(character: PlainCharacter, use: str) -> str:
    """The id of the best that is for dodging or for healing. If the campaign has none, it is untrained."""
    ids = [each.id for each in character.rules.skills if each.use == use]
    return max(ids, key=lambda id: character.grown.level(id) or Level.FAIR, default=use)


def _with_healing(table: PlainTable, made: HealingRolled, levels: int) -> PlainTable:
    after = table.with_characters([_healed(table.seated(made.patient), levels, "roll")]) if levels else table
    return replace(turns.without_queue_jumping(table, after), outcome=made)


@move(by="player")
def roll_healing(
    table: PlainTable, dice: Dice, healer: Id, *, roll: int | None = None, luck: Count = 0
) -> PlainTable:
    """For the selected character."""
    patient, carer = table.only_actor("One character is healed at a time."), table.seated(healer)
    _require_wounded(patient)
    made = rolls.attempt(
        carer, dice, f"skill:{best_skill(carer, 'healing')}", None, roll, luck=luck, sure=False
    )
    purpose = f"{made.check.trait} for {patient.title}"[:LONGEST_NAME]
    rolled = HealingRolled(made.check, made.roll, purpose=purpose, patient=patient.id, faces=made.faces)
    carer = rolls.logged(carer, rolled, luck).with_go_used()
    return _with_healing(table.with_characters([carer]), rolled, rolled.levels)


@move(intent="go", title="Heal")
def heal_companion(
    table: PlainTable, dice: Dice, target: Id, *, roll: int | None = None, luck: Count = 0
) -> PlainTable:
    healer = table.only_actor("One character heals at a time.")
    return roll_healing(table.selecting(target), dice, healer.id, roll=roll, luck=luck)


@move(by="player", takes_time=True, title="A week's rest")
def rest_a_week(table: PlainTable) -> PlainTable:
    """It does nothing for someone near death."""

    def rested(each: PlainCharacter) -> PlainCharacter:
        return _healed(each, 1, "rest") if each.play.wounds and not each.fate else each

    return clock.pass_days(table, DAYS_OF_REST).each(rested)


@turns.on_combat_ending.handler
def without_scratches(character: PlainCharacter) -> PlainCharacter:
    wounds = tuple(each for each in character.play.wounds if each.level != "scratch")
    if character.dead or wounds == character.play.wounds:
        return character
    return character.with_play(wounds=wounds).logged(ScratchesGone())


@move(by="player")
def after_battle(character: PlainCharacter) -> PlainCharacter:
    """For one that the app did not run. The end of a fight does the same."""
    return without_scratches(character)
