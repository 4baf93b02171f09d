"""Deryni fatigue as a player would keep it on paper: a point and a minute at a time.

It shares no code with the app, and is slow and plain on purpose, so that it can be checked by eye.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

BOXES = {"Terrible": 1, "Poor": 2, "Mediocre": 3, "Fair": 4, "Good": 5, "Great": 6, "Superb": 7}
POINTS = {None: 0, "Terrible": 2, "Poor": 4, "Mediocre": 6, "Fair": 8, "Good": 10, "Great": 12, "Superb": 14}
PENALTIES = {"Fit": 0, "Tired": -1, "Weary": -3, "Exhausted": -3}
SIGNIFICANT = {
    "over-half": lambda share: share > Fraction(1, 2),
    "half": lambda share: share >= Fraction(1, 2),
    "three-quarters": lambda share: share >= Fraction(3, 4),
}


class CrossedOut(Exception):
    """The rules do not allow it."""


def only_if(allowed):
    if not allowed:
        raise CrossedOut


@dataclass
class Pencil:
    boxes: int
    points: int
    stamina: int = 0
    power: int = 0
    resting: str = "stamina-first"
    significant: str = "over-half"
    clock: int = 8 * 60
    out_for: int | None = None
    rested: int = 0
    asleep_for: int = 0
    doing: tuple = ()
    done: int = 0
    queue: list | None = None
    noted: bool = False
    notes: list = field(default_factory=list)
    # The marks before the charge that made the last note, until any point is regained.
    smudge: tuple = ()

    @property
    def condition(self):
        labels = (["Fit"] * 4 + ["Tired", "Weary", "Exhausted"])[-self.boxes :]
        return labels[self.stamina - 1] if self.stamina else "Fit"

    @property
    def awake(self):
        return self.out_for is None

    @property
    def dropping(self):
        return self.awake and self.condition == "Exhausted"

    @property
    def deeply_spent(self):
        shares = Fraction(self.stamina, self.boxes), Fraction(self.power, self.points or 1)
        return any(map(SIGNIFICANT[self.significant], shares))

    def spend(self, cost, kind):
        only_if(self.awake)
        if self.queue is None:
            self.charge(cost, kind)
        else:
            self.queue.append((cost, kind))

    def charge(self, cost, kind):
        before = self.stamina, self.power
        for _ in range(cost):
            self.rested = self.asleep_for = 0
            if kind == "magic" and self.power < self.points:
                self.power += 1
            elif self.stamina < self.boxes:
                self.stamina += 1
        if cost and not self.noted and self.deeply_spent:
            self.notes.append(self.clock)
            self.noted, self.smudge = True, before

    def write(self, stamina, power):
        self.stamina, self.power = stamina, power
        if not self.stamina and not self.power:
            self.out_for, self.rested, self.asleep_for, self.noted, self.smudge = None, 0, 0, False, ()

    def rub_out(self, stamina, power):
        left = max(0, self.stamina - stamina), max(0, self.power - power)
        if left != (self.stamina, self.power):
            self.smudge = ()
        self.write(*left)

    def correct(self, pool, points):
        smudge, lowered = self.smudge, points < getattr(self, pool)
        marks = {"stamina": self.stamina, "power": self.power, pool: points}
        self.write(min(marks["stamina"], self.boxes), min(marks["power"], self.points))
        as_before = smudge and self.stamina <= smudge[0] and self.power <= smudge[1]
        if smudge and lowered and (as_before or not self.deeply_spent):
            self.notes.pop()
            self.noted, self.smudge = False, ()

    def delete_note(self, note):
        only_if(note < len(self.notes))
        del self.notes[note]
        if note == len(self.notes):
            self.noted, self.smudge = self.noted and self.deeply_spent, ()

    def recover(self, pool, points):
        self.rub_out(*((points, 0) if pool == "stamina" else (0, points)))

    def minute(self, *, at_rest, asleep=False):
        self.clock, self.doing = self.clock + 1, ()
        self.asleep_for = self.asleep_for + 1 if asleep and (self.stamina or self.power) else 0
        if not self.awake:
            self.out_for += 1
        if (at_rest or not self.awake) and (self.stamina or self.power):
            self.rested += 1
        if self.rested == 60:
            self.rested = 0
            self.rub_out(1, 1 if self.resting == "each-pool" or not self.stamina else 0)
        if 8 * 60 in (self.out_for, self.asleep_for):
            self.rub_out(self.stamina, self.power)

    def wait(self, minutes):
        only_if(self.queue is None)
        for _ in range(minutes):
            self.minute(at_rest=False)

    def rest(self, minutes, *, asleep=False):
        only_if(self.queue is None)
        if self.dropping:
            self.pass_out()
        for _ in range(minutes):
            self.minute(at_rest=True, asleep=asleep)

    def sleep(self):
        self.sleep_for(8 * 60)

    def sleep_for(self, minutes):
        self.rest(minutes, asleep=True)

    def timed(self, cost, every, minutes, kind):
        only_if(self.queue is None and self.awake and not self.dropping)
        self.rested = 0
        for _ in range(minutes):
            self.done = self.done + 1 if self.doing == (cost, every, kind) else 1
            self.clock, self.doing, self.asleep_for = self.clock + 1, (cost, every, kind), 0
            if self.done == every:
                self.done = 0
                self.charge(cost, kind)
            if self.dropping:
                break

    def pass_out(self):
        only_if(self.dropping)
        self.out_for = 0

    def wake(self):
        only_if(not self.awake)
        self.out_for, self.asleep_for = None, 0

    def stay_awake(self, roll, tiring, cost, kind):
        only_if(self.dropping)
        level = self.boxes - BOXES["Fair"]
        succeeds = level + roll >= (2 if tiring else 1)
        if succeeds:
            self.asleep_for = 0
        if succeeds and tiring:
            self.spend(cost, kind)
        if tiring or not succeeds:
            self.out_for = 0

    def start_combat(self):
        only_if(self.queue is None)
        self.queue, self.asleep_for = [], 0

    def charge_queued(self):
        only_if(self.queue is not None)
        for kind in ("magic", "physical"):
            self.charge(sum(cost for cost, each in self.queue if each == kind), kind)
        self.queue = []

    def end_combat(self, cost, minutes):
        only_if(self.queue is not None)
        for _ in range(minutes):
            self.minute(at_rest=False)
        self.charge_queued()
        self.charge(cost, "physical")
        self.queue = None

    def sheet(self):
        queued = None if self.queue is None else sum(cost for cost, _ in self.queue)
        marks = self.stamina, self.power, self.condition, PENALTIES[self.condition]
        gaps = [None, *(later - earlier for earlier, later in pairwise(self.notes))]
        notes = [
            (at, gap is not None and gap < 7 * 24 * 60) for at, gap in zip(self.notes, gaps, strict=False)
        ]
        return *marks, self.awake, queued, self.clock, notes


def sheet_of(character):
    """The app's character, in the shape of `Pencil.sheet`."""
    play, condition = character.play, character.condition
    marks = play.stamina_marked, play.power_marked, condition.title, condition.penalty
    notes = [(note.at, note.warning) for note in play.long_term]
    return *marks, play.awake, play.combat and play.combat.queued, play.moment.clock, notes
