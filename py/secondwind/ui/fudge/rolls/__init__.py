"""Rolling a trait, alone or together."""

from secondwind.ui.fudge.rolls import best, roll, tracker

__all__ = ["best", "roll", "tracker"]
