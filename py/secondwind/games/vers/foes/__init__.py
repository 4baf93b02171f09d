"""A VERS NPC on one line."""

from secondwind.core.foe_notation import Notation


def load_notation() -> Notation:
    from secondwind.games.vers.foes import notation

    return notation
