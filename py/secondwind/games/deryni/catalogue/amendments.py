"""Another path to the amendments."""

from secondwind.mechanics.catalogue.amendments import paste, remove_entry, save_entry

__all__ = ["paste", "remove_entry", "save_entry"]
