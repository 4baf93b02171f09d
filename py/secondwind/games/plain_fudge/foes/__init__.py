"""A plain Fudge NPC on one line."""

from secondwind.core.foe_notation import Notation


def load_notation() -> Notation:
    from secondwind.games.plain_fudge.foes.notation import NOTATION

    return NOTATION
