"""The builder's steps and dialogs, in any Fudge game."""

from secondwind.ui.fudge.building import buying, picking, steps

__all__ = ["buying", "picking", "steps"]
