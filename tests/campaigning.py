"""Six characters and a GM who meet every week, played through the real app."""

from random import Random

from secondwind.app.chronicle_reading import ChronicleReader
from secondwind.app.seating import table_at
from tests.support import Tab

PARTY = ("adept", "knight", "page", "spy", "knight", "adept")
WEEKS = 3 * 52
# Chromium's and Firefox's localStorage holds so many characters, keys included.
QUOTA = 5 * 2**20
ROUNDS = 4
_FOES = ("Bandit x4, Sword Fair, leather", "Wolf x4", "Guard x3, Spear Good, mail\nSergeant, Sword Good")
_CAUSES = ("Fording a river", "Climbing the wall", "Digging", "Running", "Carrying the wounded")
_TRAITS = ("attribute:perception", "skill:riding", "attribute:agility", "skill:stealth", "skill:etiquette")


def room_taken(tab):
    """As a browser counts it."""
    return sum(len(f"second-wind:{key}{text}") for key, text in tab.shared.texts.items())


class Group:
    def __init__(self, seed=1):
        self.tab, self.rng, self.moves, self.week, self.folds = Tab(), Random(seed), 0, 0, 0
        tab = self.tab
        tab.app.rng.seed(seed)
        self.keys = [tab.example(name) for name in PARTY]
        tab.create_campaign(game="deryni", name="Gwynedd")
        self.key = tab.app.navigation.key
        tab.adopt_rules(keys=self.keys, rules=self.key)
        for key in self.keys:
            tab.seat(character=key)
        tab.go(address=f"#/campaign/{tab.here.id}")
        self.ids = [key.partition(":")[2] for key in self.keys]

    def make(self, move, **arguments):
        """The dice may have made it impossible, and then the table goes on."""
        self.tab.time += 90
        self.moves += self.tab.attempt("play", key=self.key, move=move, **arguments).tone != "refused"

    def words(self, number):
        """Letters at random, so that no packing can flatter the figures."""
        return " ".join("".join(self.rng.choices("etaoinshrdlucmfwyp", k=5)) for _ in range(number))

    @property
    def seated(self):
        return table_at(self.tab.app, self.key)[0].characters

    def play(self, weeks):
        for _ in range(weeks):
            self.week += 1
            self.a_day()
            self.a_fight()
            self.a_day()
            self.make("pass_year" if self.week % 52 == 0 else "pass_days", days=self.rng.randint(3, 30))
            away = [each.id for each in self.tab.app.library.seated(self.tab.app.item(self.key)) if each.npc]
            self.tab.end_session(
                key=self.key,
                experience=3,
                fudge_points=1,
                title=self.words(4),
                recap=self.words(100),
                deleting=away,
            )
            self.with_growth()
            self.fold_if_offered()
            self.tab.time += 7 * 24 * 60 * 60
        return self

    def a_day(self):
        rng = self.rng
        self.make("timed", cost=1, every=180, minutes=60 * rng.randint(3, 7), cause="March")
        self.make("rest", minutes=30 * rng.randint(1, 6))
        self.make("roll_check", trait=rng.choice(_TRAITS), difficulty="Fair", openly=rng.random() < 0.5)
        for _ in range(6):
            self.make("roll_check", who=[rng.choice(self.ids)], trait=rng.choice(_TRAITS), difficulty="Good")
        for _ in range(3):
            self.make("spend", who=[rng.choice(self.ids)], cost=rng.randint(1, 2), cause=rng.choice(_CAUSES))
        for caster in (self.ids[0], self.ids[-1]):
            self.make("use_power", who=[caster], power="truth-reading")
        self.tab.add_line(key=self.key, text=self.words(20), private=rng.random() < 0.3)
        self.make("sleep")

    def a_fight(self):
        self.tab.add_npc(key=self.key, line=self.rng.choice(_FOES))
        everyone = [each.id for each in self.seated]
        foes = [id for id in everyone if id not in self.ids]
        self.make("start_combat", who=everyone)
        for round in range(1, ROUNDS + 1):
            for id in everyone:
                self.make("strike", who=[id], target=self.rng.choice(self.ids if id in foes else foes))
            self.make("end_round", number=round)
            for each in (each for each in self.seated if each.tests_due):
                self.make("roll_tests", who=[each.id])
        self.make("end_combat", who=everyone, cost=1, minutes=5)
        self.tab.put_away(key=self.key, who=foes)
        for each in self.seated:
            for _ in each.play.wounds:
                self.make("change_wound", who=[each.id], wound="0")
            if each.helpless:
                self.make("come_round", who=[each.id])

    def fold_if_offered(self):
        if ChronicleReader(self.tab.app, self.tab.app.item(self.key)).worth_folding:
            self.tab.download_before_folding(key=self.key)
            self.tab.fold(key=self.key)
            self.folds += 1

    def with_growth(self):
        for each in self.seated:
            open_to = [skill for skill in each.rules.skills if not skill.deryni_only]
            self.make("raise_trait", who=[each.id], trait=f"skill:{self.rng.choice(open_to).id}")
