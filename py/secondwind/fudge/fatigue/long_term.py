"""Long-term fatigue: notes of deep exertion, and warnings when they come too often."""

from dataclasses import replace

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Text
from secondwind.core.text.formatting import DAY, duration, game_time
from secondwind.fudge.fatigue.state import F, LongTermNote, Marks, WithFatigue

WEEK = 7 * DAY
# Beyond this many, the oldest note that carries no ruling makes room.
MOST_NOTES = 100
# The note holds the whole effect, and the log only its opening.
_EFFECT_LOGGED = 300
_TOPIC = "long-term"


@event("note-made", _TOPIC)
class NoteMade(Event):
    """It is a warning if it has a `gap`: the minutes since the last note."""

    INCIDENTAL = True

    gap: int | None = None

    def sentence(self) -> str:
        if self.gap is None:
            return "Noted under Long-term fatigue"
        return f"Long-term warning: {duration(self.gap)} after the last note"


@event("note-withdrawn", _TOPIC)
class NoteWithdrawn(Event):
    SENTENCE = "Long-term note withdrawn"


@event("note-deleted", _TOPIC)
class NoteDeleted(Event):
    made: int
    lifted_a_warning: bool = False

    def sentence(self) -> str:
        lifted = ", so the next is no warning" * self.lifted_a_warning
        return f"Long-term note of {game_time(self.made)} deleted{lifted}"


@event("warning-ruled", _TOPIC)
class WarningRuled(Event):
    effect: Text = ""

    def sentence(self) -> str:
        return f"Long-term effect: {self.effect}" if self.effect else "Long-term warning dismissed"


def significant(character: WithFatigue) -> bool:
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


def has_open_warning(character: WithFatigue) -> bool:
    """A warning of the past week waits for the GM. An older one stays among the notes, to be ruled on."""
    now = character.play.moment.clock
    return any(note.open and now - note.at < WEEK for note in character.play.long_term)


def with_note_if_due(before: F, character: F, cause: str) -> F:
    """A character who has just been charged, with a note if one is due."""
    play = character.play
    if play.noted or not significant(character):
        return character
    gap = play.moment.clock - play.long_term[-1].at if play.long_term else WEEK
    notes = [*play.long_term, LongTermNote(play.moment.clock, cause, warning=gap < WEEK)]
    if len(notes) > MOST_NOTES:
        notes.remove(next((note for note in notes[:-1] if not note.effect), notes[0]))
    made = NoteMade(gap if gap < WEEK else None)
    marks = Marks(before.play.stamina_marked, before.play.power_marked)
    return character.with_play(long_term=tuple(notes), noted=True, before_note=marks).logged(made)


def corrected(before: F, after: F) -> F:
    """`after` a correction, without the newest note if its cause was taken back. The GM's effect keeps it."""
    marks, play = before.play.before_note, after.play
    if marks is None or play.marked >= before.play.marked or not play.long_term or play.long_term[-1].effect:
        return after
    charge_undone = play.stamina_marked <= marks.stamina and play.power_marked <= marks.power
    if significant(after) and not charge_undone:
        return after
    withdrawn = after.with_play(long_term=play.long_term[:-1], noted=False, before_note=None)
    return withdrawn.logged(NoteWithdrawn())


def note_at(character: WithFatigue, note: EntryRef) -> LongTermNote:
    return character.play.long_term[_index(character, note)]


def _index(character: WithFatigue, note: EntryRef) -> int:
    return index_of(character.play.long_term, note, "long-term note")


@move(by="gm")
def rule_on_warning(character: F, note: EntryRef, effect: Text = "") -> F:
    """Give a warning the GM's effect or, with none, dismiss it."""
    notes, index, effect = list(character.play.long_term), _index(character, note), effect.strip()
    notes[index] = replace(notes[index], effect=effect, dismissed=not effect)
    return character.with_play(long_term=tuple(notes)).logged(WarningRuled(effect[:_EFFECT_LOGGED]))


@move(by="gm")
def delete_note(character: F, note: EntryRef) -> F:
    """The next note is then a warning only if it lies within a week of the one before this."""
    index = _index(character, note)
    deleted = NoteDeleted(character.play.long_term[index].at)
    earlier, later = character.play.long_term[:index], character.play.long_term[index + 1 :]
    if not later:
        # Someone still deep in that exertion would otherwise get the note back with the next cost.
        still_deep = character.play.noted and significant(character)
        character = character.with_play(noted=still_deep, before_note=None)
    elif later[0].warning and not (earlier and later[0].at - earlier[-1].at < WEEK):
        later = (replace(later[0], warning=False, dismissed=False), *later[1:])
        deleted = replace(deleted, lifted_a_warning=True)
    return character.with_play(long_term=earlier + later).logged(deleted)
