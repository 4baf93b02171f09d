"""The screens of a shared table. Importing this registers them."""

from secondwind.ui.shared_table import by_hand, gm, player

__all__ = ["by_hand", "gm", "player"]
