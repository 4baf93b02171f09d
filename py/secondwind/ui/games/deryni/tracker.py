"""What a tracker, a sheet, or a row at the GM's table shows of one character."""

from functools import cached_property, partial
from typing import Literal, NamedTuple

from secondwind.core.announcement import Line, line
from secondwind.core.pins import pinned
from secondwind.core.text.formatting import signed, time_of_day
from secondwind.fudge import content
from secondwind.fudge.content import Kind, Score, Skill
from secondwind.fudge.fatigue import long_term, spending
from secondwind.fudge.fatigue.forecast import minutes_to_fit
from secondwind.fudge.fatigue.state import Condition, LongTermNote, Pool
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.at_hand import AtHand
from secondwind.ui.games.deryni.at_hand import at_hand
from secondwind.ui.games.deryni.previews import Landing, landing_for
from secondwind.ui.games.deryni.wound_summary import Hurts
from secondwind.ui.markup import Control, move


class Box(NamedTuple):
    """`pressed` is "mixed" if the queue will mark it. `brings` is the condition once it is marked."""

    number: int
    pressed: Literal["true", "mixed", "false"]
    tap: Control
    brings: Condition


class Track(NamedTuple):
    """`spoken_for` is what will be marked once the queue is charged."""

    id: str
    pool: Pool
    size: int
    marked: int
    spoken_for: int

    @property
    def boxes(self) -> list[Box]:
        return [self._box(number) for number in range(1, self.size + 1)]

    def _box(self, number: int) -> Box:
        """An empty box spends up to it. The last marked is rubbed out; an earlier one becomes the last."""
        tap = partial(move, pool=self.pool, who=[self.id])
        brings = Condition.of(self.size, number) if self.pool == "stamina" else Condition.NONE
        if number <= self.marked:
            return Box(number, "true", tap("correct", points=min(number, self.marked - 1)), brings)
        if number <= self.spoken_for:
            return Box(number, "mixed", tap("unqueue_from", box=number), brings)
        return Box(number, "false", tap("mark_up_to", box=number), brings)


class Noted(NamedTuple):
    """`gap` is the minutes since the note before, if there is one."""

    pin: str
    note: LongTermNote
    gap: int | None


class Tracker:
    NEWEST_NOTES = 4

    def __init__(self, character: DeryniCharacter) -> None:
        self.character, self.play, self.who = character, character.play, [character.id]
        self.hurts = Hurts(character)
        self.has_a_warning = long_term.warned(character)
        charged, combat = spending.with_queue_charged(character), self.play.combat
        # Where the queued costs will land, and the condition that they will bring if it is a new one.
        self.queued = spending.split_between(character, charged, combat.queued if combat else 0)
        self.then = "" if charged.condition is character.condition else charged.condition.title

    def track(self, pool: Pool) -> Track:
        now, then = self.character, spending.with_queue_charged(self.character)
        return Track(now.id, pool, self._size(pool), spending.marked(now, pool), spending.marked(then, pool))

    def standing(self, pool: Pool) -> str:
        """What is left, what is spent, and what a combat has yet to take."""
        size, spent = self._size(pool), spending.marked(self.character, pool)
        owed = self.queued.stamina if pool == "stamina" else self.queued.power
        return (
            f"{size - spent} of {size} left"
            + f", {spent} spent" * bool(spent)
            + f", {owed} owed" * bool(owed)
        )

    def _size(self, pool: Pool) -> int:
        return self.character.stamina_boxes if pool == "stamina" else self.character.power_pool

    @cached_property
    def notes(self) -> list[Noted]:
        notes = self.play.long_term
        return [
            Noted(pin, note, max(0, note.at - notes[index - 1].at) if index else None)
            for index, (pin, note) in enumerate(pinned(notes))
        ]

    def landing(self, cost: int, kind: Kind) -> Landing:
        return landing_for([self.character], cost, kind)

    @cached_property
    def at_hand(self) -> AtHand:
        return at_hand(self.character)

    @property
    def skills(self) -> list[tuple[str, str, str]]:
        """Each one's name, level and id: the pinned, learned or not, and then the rest of the learned.

        A skill whose roll is a power is among the `powers` instead.
        """
        pinned = self.at_hand.rolls
        first = [(each.title, each.figure, pin) for pin, each in pinned.items() if ":" not in pin]
        others = (
            each
            for each in self.character.grown.learned
            if each.skill.id not in pinned and not self._is_a_power(each.skill)
        )
        return first + [(each.skill.name, str(each.level), each.skill.id) for each in others]

    @property
    def powers(self) -> list[tuple[Score, str]]:
        """Those whose skills are learned, each with its level, and its skill if that has another name."""
        rules, learned = (
            self.character.rules,
            {each.skill.id: each.level for each in self.character.grown.learned},
        )
        known = ((each, rules.skill_behind(each)) for each in content.powers(rules))
        return [
            (power, f"{learned[skill.id]}" + f" {skill.name}" * (skill.slug != power.slug))
            for power, skill in known
            if skill and skill.id in learned and (self.character.power_pool or self._is_a_power(skill))
        ]

    def _is_a_power(self, skill: Skill) -> bool:
        return content.power_behind(self.character.rules, f"skill:{skill.id}") is not None

    @property
    def queue_in_words(self) -> str:
        return self.queued.in_words(beforehand=True)

    @property
    def headline(self) -> tuple[str, str]:
        """What ails the character, and what it all comes to."""
        character = self.character
        if character.helpless:
            aside = "" if self.play.dead else "and dying" if character.dying else "and cannot act"
            return character.helpless, aside
        effect = f"{signed(character.penalty)} to all actions" if character.penalty else "No penalty"
        return "Dying" if character.dying else character.affected_by or character.condition.title, effect

    @cached_property
    def rest_needed(self) -> int:
        return minutes_to_fit(self.character)

    @property
    def once_rested(self) -> str:
        """The penalty that is then left, if any. Rest mends fatigue, and leaves a wound as it is."""
        left = sum(each.value for each in self.character.wound_modifiers + self.character.own_modifiers)
        return signed(left) if left < 0 else ""

    @cached_property
    def last_cause(self) -> Line | None:
        """The newest line that explains the track, with its time of day. Rolls and long-term notes do not."""
        for event in reversed(self.play.log):
            if not event.about:
                when, text = line(self.character, event)
                return Line(time_of_day(event.at.clock) if event.at else when.rpartition(" ")[2], text)
        return None
