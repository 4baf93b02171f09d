"""A campaign's wound table as a whole: the damage that gives each row, and whose each number is."""

from collections.abc import Sequence

from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import Origin
from secondwind.core.text.formatting import number
from secondwind.games.deryni.catalogue.arms import WOUND_LEVELS, WOUNDS, WoundRow

FIVE_ROWS = "The wound table has five rows. They can be renamed and changed, but not added or deleted."
MORTAL = WOUND_LEVELS[-1]
# Whoever has a Mortal wound is dying already, and past First Aid and Surgery.
NOT_FOR_MORTAL = ("death_test", "treatment")

_AS_SHIPPED = {row.id: row for row in WOUNDS}
_STAND_INS = ("points", "penalty", "treatment")
_RULINGS = (("hurt", "days"), (MORTAL, "death_test"))


def band(table: Sequence[WoundRow], row: WoundRow) -> str:
    """The damage that gives this wound and no worse one, in words. Blank if none does."""
    at = table.index(row)
    if not (worse := table[at + 1 :]):
        return f"{number(row.damage)} or more"
    most = min(each.damage for each in worse) - 1
    if at == 0:
        return f"{number(most)} or less"
    if most <= row.damage:
        return number(most) if most == row.damage else ""
    return f"{number(row.damage)} to {number(most)}"


def out_of_reach(table: Sequence[WoundRow]) -> dict[str, str]:
    """By id, why no blow gives a wound. That is allowed, or the rows could not be changed one at a time."""
    return {
        row.id: f"No blow gives {row.name}, as {worse.name} starts at {number(worse.damage)} damage."
        for at, row in enumerate(table)
        if not band(table, row)
        for worse in [min(table[at + 1 :], key=lambda each: each.damage)]
    }


def origin_of(table: Sequence[WoundRow], row: WoundRow, field: str) -> Origin:
    """One row holds the rulebook's numbers beside ours, so its own origin would not tell."""
    shipped = _AS_SHIPPED[row.id]
    if field == "damage":
        return "rulebook" if band(table, row) == band(WOUNDS, shipped) else "campaign"
    if getattr(row, field) != getattr(shipped, field):
        return "campaign"
    if (row.id, field) in _RULINGS:
        return "ruling"
    return "starter" if field in _STAND_INS and (row.id, field) != (MORTAL, "treatment") else "rulebook"


def own_note(row: WoundRow) -> str:
    """The note that a row ships with only says whose its numbers are, and is untrue once they change."""
    return "" if row.note == _AS_SHIPPED[row.id].note else row.note


def require_a_row(row: WoundRow) -> None:
    if row.id not in WOUND_LEVELS:
        raise Refusal(f"No wound is called “{row.name}”. {FIVE_ROWS}")
    if row.id == MORTAL and any(getattr(row, field) is not None for field in NOT_FOR_MORTAL):
        raise Refusal(f"{row.name} means dying, so it has neither a Death Test nor a treatment.")
