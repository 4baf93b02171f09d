"""Deryni's own content."""

from secondwind.mechanics.catalogue import amendments

__all__ = ["amendments"]
