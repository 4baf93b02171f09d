"""A roll's arithmetic in words."""

from secondwind.core.text.formatting import signed
from secondwind.fudge.check import Check
from secondwind.fudge.ladder import describe


def terms(check: Check) -> str:
    modifiers = (f"{each.name} {signed(each.value)}" for each in check.modifiers)
    return ", ".join([f"{check.level} {check.trait}", *modifiers])


def thrown(check: Check, roll: int) -> str:
    return f"{terms(check)}, dice {signed(roll)} = {describe(check.total + roll)}"
