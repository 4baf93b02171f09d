"""A second telling of the rules of fights and wounds, with plain numbers. It imports nothing from the app.

It counts each wound's minutes upwards, where the app keeps the time at which they began.
"""

from dataclasses import dataclass, field

SCRATCH, HURT, VERY_HURT, CRITICAL, MORTAL = range(5)
DEATH_TEST = {HURT: -1, VERY_HURT: 1, CRITICAL: 3}
PENALTY = (0, -1, -2, -3, -3)
DAYS = (1, 3, 7, 14, None)
DAY = 1440
WEAPONS = {"sword": (1, 2), "mace": (0, 2), "spear": (1, 3), "dagger": (1, 1)}
ARMOUR = {"": None, "leather": (1, 1), "mail": (2, 2), "plate": (3, 2)}


class No(Exception):
    pass


def unless(allowed):
    if not allowed:
        raise No


@dataclass
class Cut:
    level: int
    waits: bool
    treated: bool = False
    minutes: int = 0


@dataclass
class Fighter:
    name: str
    npc: bool
    age: int
    strength: int
    agility: int
    stamina: int
    capacity: int
    resistant: int
    weapon: str
    skill: int
    dodge: int
    shield: int
    first_aid: int
    armour: str
    tired: int
    heroic: bool
    points: int
    cuts: list = field(default_factory=list)
    out_for: int | None = None
    owes_test: bool = False
    went: bool = False
    late: bool = False
    parries: int = 0
    lucky: bool = False
    facing: "Fighter | None" = field(default=None, repr=False)
    paired: "Fighter | None" = field(default=None, repr=False)

    @property
    def penalty(self):
        return self.tired + PENALTY[max((cut.level for cut in self.cuts), default=SCRATCH)]

    @property
    def down(self):
        return self.out_for is not None or any(cut.level == MORTAL for cut in self.cuts)

    @property
    def bleeds(self):
        return any(cut.level > SCRATCH and not cut.treated for cut in self.cuts)

    @property
    def old(self):
        return -sum(self.age >= age for age in (40, 60, 80))

    def wound(self, level):
        self.cuts.append(Cut(level, level in DEATH_TEST and not self.lucky))

    def death_test(self, dice=None, *, in_a_fight):
        """With no dice, a Fudge Point."""
        waiting = [cut for cut in self.cuts if cut.waits]
        unless(waiting and (dice is not None or self.points))
        cut = waiting[0]
        cut.waits = False
        if dice is None:
            self.points -= 1
        elif dice == 4 and in_a_fight:
            self.lucky, self.owes_test = True, False
            for other in waiting:
                other.waits = False
        elif (
            dice != 4
            and self.capacity + self.resistant + self.old + dice < DEATH_TEST[cut.level] - 2 * self.heroic
        ):
            cut.level = MORTAL

    def consciousness_test(self, dice):
        unless(self.bleeds and self.out_for is None)
        self.owes_test = False
        needed = [None, -3, -2, -1, 0, 1, 2, 3, 4][min(8, sum(cut.level for cut in self.cuts))]
        if self.stamina + self.old + dice < needed:
            self.out_for = 0

    def first_aid_from(self, healer, index, dice):
        unless(index < len(self.cuts) and healer.out_for is None)
        cut = self.cuts[index]
        unless(cut.level <= VERY_HURT and not cut.waits and not cut.treated)
        if healer.first_aid + healer.penalty + dice >= (0, 0, 1)[cut.level]:
            cut.level, cut.treated, cut.minutes, self.out_for = cut.level - 1, True, 0, None
            self.cuts = [each for each in self.cuts if each.level >= SCRATCH]
            self.owes_test &= self.bleeds

    def live(self, hours):
        for _ in range(hours):
            for cut in self.cuts:
                cut.minutes += 0 if cut.waits else 60
                if DAYS[cut.level] and cut.minutes == DAYS[cut.level] * DAY:
                    cut.level, cut.minutes = cut.level - 1, 0
            self.cuts = [cut for cut in self.cuts if cut.level >= SCRATCH]
            self.owes_test &= self.bleeds
            if self.out_for is not None:
                self.out_for = self.out_for + 60 if self.out_for + 60 < DAY else None

    def new_round(self):
        self.went, self.parries, self.lucky, self.paired = False, 0, False, self.facing
        self.late = False


def blow(attacker, target, dice, their_dice, *, defended, luck):
    unless(attacker is not target and attacker.out_for is None and luck <= attacker.points)
    attacker.points -= luck
    attack, defence = attacker.skill + attacker.penalty + dice + luck, None
    if defended and target.out_for is None:
        defence = max(target.dodge, target.shield) + target.penalty - target.parries + their_dice
        target.parries += 1
    attacker.went, attacker.facing = True, target
    if target.facing is None or target.facing.down:
        target.facing = attacker
    if attack < -2 or (defence is not None and attack <= defence):
        return
    damage = attack - (-2 if defence is None or defence < -2 else defence)
    damage += attacker.strength + WEAPONS[attacker.weapon][0]
    if (armour := ARMOUR[target.armour]) and not attack > armour[0]:
        damage -= armour[1]
    target.wound(
        MORTAL if damage >= 6 else {2: HURT, 3: VERY_HURT, 4: CRITICAL, 5: CRITICAL}.get(damage, SCRATCH)
    )


def end_round(everyone):
    for each in everyone:
        each.owes_test = each.bleeds and each.out_for is None and not each.lucky
        each.new_round()


def order(everyone):
    def initiative(each):
        rivals = [each.paired] if each.paired else [other for other in everyone if other.npc != each.npc]
        longer = all(WEAPONS[each.weapon][1] > WEAPONS[other.weapon][1] for other in rivals)
        return each.agility + (each.skill > each.agility) + longer

    return sorted(everyone, key=lambda each: (each.late, -initiative(each)))


def first_aid(everyone, patient, healer, index, dice, round):
    """It is the healer's go. A patient who gets up at the head of the queue, in mid-fight, goes last."""

    def queue():
        return [each for each in order(everyone) if not (each.down or each.went)]

    was_down, under_way = patient.down, queue() and (round > 1 or any(each.went for each in everyone))
    patient.first_aid_from(healer, index, dice)
    healer.went = True
    if was_down and under_way and queue() and queue()[0] is patient:
        patient.late = True
