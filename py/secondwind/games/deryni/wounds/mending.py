"""Taking wounds, changing them, and their mending as the clock moves."""

from dataclasses import replace
from typing import ClassVar, Literal

from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.core.text.formatting import DAY
from secondwind.fudge.attacks.striking import on_hit_withdrawn
from secondwind.fudge.fighting import Wounded
from secondwind.games.deryni.arms import WOUND_LEVELS, WoundLevel
from secondwind.games.deryni.character import DeryniCharacter, DeryniTable
from secondwind.games.deryni.content import DeryniRules
from secondwind.games.deryni.wounds.state import METHODS, Method, Wound
from secondwind.mechanics.clock import on_time_passed
from secondwind.mechanics.turns import without_queue_jumping

_MENDING = "mending"
_CHANGED_BY = {"time": "Mending", "word": "At the GM's word"}


@event("wound-changed", _MENDING)
class WoundChanged(Event):
    """With no `after` it is gone."""

    FOR_PLAYERS: ClassVar = {"before": None, "after": None}

    by: Literal["first-aid", "surgery", "healing", "time", "word", "luck"]
    before: Name
    after: Name = ""

    @property
    def is_public(self) -> bool:
        return self.by != "healing"

    @property
    def injury_withdrawn(self) -> str:
        return self.before if self.by == "luck" else ""

    def sentence(self) -> str:
        if self.by == "luck":
            return f"The attack is worked out again, in place of its first result, {self.before}"
        by = (METHODS | _CHANGED_BY)[self.by]
        return f"{by}: {self.before} is {f'now {self.after}' if self.after else 'gone'}"


@event("came-round", _MENDING, public=True)
class CameRound(Event):
    SENTENCE = "Comes round"


def lighter(level: WoundLevel) -> WoundLevel | None:
    """One level down. A Scratch goes."""
    return (None, *WOUND_LEVELS)[WOUND_LEVELS.index(level)]


def index_at(character: DeryniCharacter, ref: EntryRef) -> int:
    return index_of(character.play.wounds, ref, "wound")


def with_wound(character: DeryniCharacter, index: int, wound: Wound | None) -> DeryniCharacter:
    """Replaces, adds or removes a wound. With no untreated wound left, no Consciousness Test is due."""
    held = character.play.wounds
    after = character.with_play(wounds=(*held[:index], *filter(None, [wound]), *held[index + 1 :]))
    return after.with_play(reeling=False) if after.play.reeling and not after.bleeding else after


def take(character: DeryniCharacter, level: WoundLevel, by: str = "") -> DeryniCharacter:
    rules, play = character.rules, character.play
    wound = Wound(level, play.moment.clock, untested=_has_a_test(rules, level), first=level)
    return with_wound(character, len(play.wounds), wound).logged(Wounded(rules.wound(level).name, by))


def _has_a_test(rules: DeryniRules, level: WoundLevel) -> bool:
    return level != "mortal" and rules.wound(level).death_test is not None


def change(
    character: DeryniCharacter, index: int, level: WoundLevel | None, by: Method | Literal["word"]
) -> DeryniCharacter:
    """Its days start again. Lowering it ends a waiting test, and raising it brings the new level's."""
    rules, old = character.rules, character.play.wounds[index]
    if level == old.level:
        raise Refusal(f"That wound is {rules.wound(level).name} already.")
    new = level and replace(
        old,
        level=level,
        since=character.play.moment.clock,
        treated=old.treated or by in ("first-aid", "surgery"),
        untested=WOUND_LEVELS.index(level) > WOUND_LEVELS.index(old.level) and _has_a_test(rules, level),
        was=None,
    )
    return with_wound(character, index, new).logged(_changed(rules, by, old, new))


def _changed(
    rules: DeryniRules, by: Method | Literal["time", "word"], old: Wound, new: Wound | None
) -> WoundChanged:
    return WoundChanged(by, rules.wound(old.level).name, rules.wound(new.level).name if new else "")


def mends_at(rules: DeryniRules, wound: Wound) -> int | None:
    """The clock at which it drops a level, if time alone will do that."""
    days = rules.wound(wound.level).days
    return wound.since + days * DAY if days and not wound.untested else None


def _left_at(rules: DeryniRules, wound: Wound, clock: float) -> tuple[Wound | None, int]:
    """What is left of it by then, and when it last dropped a level."""
    while (due := mends_at(rules, wound)) is not None and due <= clock:
        if (level := lighter(wound.level)) is None:
            return None, due
        wound = replace(wound, level=level, since=due, was=None)
    return wound, wound.since


def whole_at(character: DeryniCharacter) -> int | None:
    """The clock at which the last wound is gone, if time alone will see to them all."""
    ends = [_left_at(character.rules, each, float("inf")) for each in character.play.wounds]
    if not ends or character.play.dead or any(left for left, _ in ends):
        return None
    return max(clock for _, clock in ends)


@on_time_passed.handler
def mended(character: DeryniCharacter, minutes: int) -> DeryniCharacter:
    """A wound stores when its healing began, so healing up to the same time twice is harmless."""
    play, rules = character.play, character.rules
    if play.dead:
        return character
    index = 0
    for old in play.wounds:
        new, _ = _left_at(rules, old, play.moment.clock)
        if new is not old:
            character = with_wound(character, index, new).logged(_changed(rules, "time", old, new))
        index += new is not None
    a_day_later = play.knocked_out is not None and play.moment.clock >= play.knocked_out + DAY
    return awakened(character) if a_day_later else character


@on_hit_withdrawn.handler
def without_newest(character: DeryniCharacter, name: str) -> DeryniCharacter:
    return with_wound(character, len(character.play.wounds) - 1, None).logged(WoundChanged("luck", name))


def awakened(character: DeryniCharacter) -> DeryniCharacter:
    if character.play.knocked_out is None:
        raise Refusal(f"{character.title} is not knocked out.")
    return character.with_play(knocked_out=None).logged(CameRound())


@move(by="player")
def come_round(table: DeryniTable) -> DeryniTable:
    return without_queue_jumping(table, table.each(awakened))
