"""`play.unsent`: the parts of a character that hold a phone's moves before its table has had them.

It travels in the player's files, so that a move which comes in a file and again in a letter counts once.
"""

from collections.abc import Collection, Iterable

from secondwind.core import ledger, parts
from secondwind.core.character import Character

# Twice what a phone may have waiting, as a move may change two parts.
_MOST_UNSENT = 400


def unsent_parts(character: Character) -> list[tuple[str, str]]:
    """Each as a move's id and a part."""
    return [note.partition(" ")[::2] for note in character.play.unsent]


def with_unsent_parts(character: Character, pairs: Iterable[tuple[str, str]]) -> Character:
    notes = dict.fromkeys(" ".join(pair).rstrip() for pair in pairs)
    return character.with_play(unsent=tuple(notes)[-_MOST_UNSENT:])


def with_unsent_of(result: Character, theirs: Character, taken: Collection[str]) -> Character:
    """After a merge that has `taken` some parts from their copy, with the unsent moves that came along."""
    own = (each for each in unsent_parts(result) if not (each[1] == parts.TRACKS and parts.TRACKS in taken))
    # If their history knows a move's entry, the move has come too, though the entry may be gone.
    brought = (
        (move, part)
        for move, part in unsent_parts(theirs)
        if part in taken or parts.history_key(part, ledger.key_of_move(move)) in theirs.history
    )
    return with_unsent_parts(result, (*own, *brought))
