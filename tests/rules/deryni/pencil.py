"""Deryni fatigue as a player would keep it on paper: a point and a minute at a time.

It shares no code with the app, and is slow and plain on purpose, so that it can be checked by eye.
"""

from dataclasses import dataclass, field
from fractions import Fraction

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
    doing: tuple = ()
    done: int = 0
    queue: list | None = None
    noted: bool = False
    notes: list = field(default_factory=list)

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

    def spend(self, cost, kind):
        only_if(self.awake)
        if self.queue is None:
            self.charge(cost, kind)
        else:
            self.queue.append((cost, kind))

    def charge(self, cost, kind):
        for _ in range(cost):
            self.rested = 0
            if kind == "magic" and self.power < self.points:
                self.power += 1
            elif self.stamina < self.boxes:
                self.stamina += 1
        shares = Fraction(self.stamina, self.boxes), Fraction(self.power, self.points or 1)
        if cost and not self.noted and any(map(SIGNIFICANT[self.significant], shares)):
            too_soon = bool(self.notes) and self.clock - self.notes[-1][0] < 7 * 24 * 60
            self.notes.append((self.clock, too_soon))
            self.noted = True

    def rub_out(self, stamina, power):
        self.stamina, self.power = max(0, self.stamina - stamina), max(0, self.power - power)
        if not self.stamina and not self.power:
            self.out_for, self.rested, self.noted = None, 0, False

    def recover(self, pool, points):
        self.rub_out(*((points, 0) if pool == "stamina" else (0, points)))

    def minute(self, *, at_rest):
        self.clock, self.doing = self.clock + 1, ()
        if not self.awake:
            self.out_for += 1
        if (at_rest or not self.awake) and (self.stamina or self.power):
            self.rested += 1
        if self.rested == 60:
            self.rested = 0
            self.rub_out(1, 1 if self.resting == "each-pool" or not self.stamina else 0)
        if self.out_for == 8 * 60:
            self.rub_out(self.stamina, self.power)

    def wait(self, minutes):
        only_if(self.queue is None)
        for _ in range(minutes):
            self.minute(at_rest=False)

    def rest(self, minutes):
        only_if(self.queue is None)
        if self.dropping:
            self.pass_out()
        for _ in range(minutes):
            self.minute(at_rest=True)

    def sleep(self):
        self.wait(8 * 60)
        self.rub_out(self.stamina, self.power)

    def timed(self, cost, every, minutes, kind):
        only_if(self.queue is None and self.awake and not self.dropping)
        self.rested = 0
        for _ in range(minutes):
            self.done = self.done + 1 if self.doing == (cost, every, kind) else 1
            self.clock, self.doing = self.clock + 1, (cost, every, kind)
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
        self.out_for = None

    def stay_awake(self, roll, tiring, cost, kind):
        only_if(self.dropping)
        level = self.boxes - BOXES["Fair"]
        succeeds = level + roll >= (2 if tiring else 1)
        if succeeds and tiring:
            self.spend(cost, kind)
        if tiring or not succeeds:
            self.out_for = 0

    def start_combat(self):
        only_if(self.queue is None)
        self.queue = []

    def charge_queued(self):
        only_if(self.queue is not None)
        while self.queue:
            self.charge(*self.queue.pop(0))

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
        return *marks, self.awake, queued, self.clock, self.notes


def sheet_of(character):
    """The app's character, in the shape of `Pencil.sheet`."""
    play, condition = character.play, character.condition
    marks = play.stamina_marked, play.power_marked, condition.title, condition.penalty
    notes = [(note.at, note.warning) for note in play.long_term]
    return *marks, play.awake, play.combat and play.combat.queued, play.moment.clock, notes
