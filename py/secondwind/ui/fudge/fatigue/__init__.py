"""Spending, resting and what they would do."""

from secondwind.ui.fudge.fatigue import spending, time, tracker

__all__ = ["spending", "time", "tracker"]
