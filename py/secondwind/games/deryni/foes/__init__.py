"""A Deryni NPC on one line."""

from secondwind.core.foe_notation import Notation


def load_notation() -> Notation:
    from secondwind.games.deryni.foes.notation import NOTATION

    return NOTATION
