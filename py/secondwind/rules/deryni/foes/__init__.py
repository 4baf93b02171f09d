"""A Deryni NPC on one line."""

from secondwind.rules.foes.notation import Notation


def load_notation() -> Notation:
    from secondwind.rules.deryni.foes import notation

    return notation
