"""Long-term fatigue: notes of deep exertion, and warnings when they come too often."""

from dataclasses import replace

from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play import LongTermNote
from secondwind.rules.refusal import Refusal
from secondwind.rules.words import DAY, duration

WEEK = 7 * DAY
# Beyond this many, the oldest note that carries no ruling makes room.
MOST_NOTES = 100


def significant(character: DeryniCharacter) -> bool:
    def enough(marked: int, size: int) -> bool:
        match character.rules.options.significant:
            case "over-half":
                return 2 * marked > size
            case "half":
                return 2 * marked >= size
            case "three-quarters":
                return 4 * marked >= 3 * size

    play = character.play
    pools = ((play.stamina_marked, character.stamina_boxes), (play.power_marked, character.power_pool))
    return any(enough(marked, size) for marked, size in pools if size)


def noted(character: DeryniCharacter, cause: str) -> DeryniCharacter:
    """A character who has just been charged, with a note if one is due."""
    play = character.play
    if play.noted or not significant(character):
        return character
    gap = play.moment.clock - play.long_term[-1].at if play.long_term else WEEK
    notes = [*play.long_term, LongTermNote(play.moment.clock, cause, warning=gap < WEEK)]
    if len(notes) > MOST_NOTES:
        notes.remove(next((note for note in notes[:-1] if not note.effect), notes[0]))
    text = f"Long-term warning: {duration(gap)} after the last note" if gap < WEEK else "Long-term note made"
    return character.playing(long_term=tuple(notes), noted=True).logged(text, "long-term")


def rule_on(character: DeryniCharacter, index: int, effect: str) -> DeryniCharacter:
    """Give a warning the GM's effect or, with none, dismiss it."""
    notes, effect = list(character.play.long_term), effect.strip()
    if index >= len(notes):
        raise Refusal("That long-term note is no longer there.")
    notes[index] = replace(notes[index], effect=effect, dismissed=not effect)
    text = f"Long-term effect: {effect}" if effect else "Long-term warning dismissed"
    return character.playing(long_term=tuple(notes)).logged(text, "long-term")
