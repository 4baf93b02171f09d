"""Browser storage for the benchmark, made by playing the real app on CPython."""

import time
from dataclasses import dataclass
from itertools import cycle
from string import ascii_uppercase

from secondwind.app.navigation import address_of
from secondwind.files import starter
from tests.campaigning import WEEKS, Group, room_taken
from tests.support import FrailStorage, Tab

PARTY = 12
# The Full Deryni comes first: hers is the longest sheet, and the one that is measured.
EXAMPLES = ("adept", "knight", "page", "spy")
MOVES = ({"move": "spend", "cost": 1}, {"move": "sleep"})


@dataclass(frozen=True)
class Seed:
    local: dict[str, str]
    """It holds the undo steps too, and every new tab takes them up."""
    tracker: str
    builder: str
    table: str

    def storage(self) -> FrailStorage:
        storage = FrailStorage()
        storage.texts = dict(self.local)
        return storage


def today(tab: Tab) -> Tab:
    """By the browser's clock. Old undo steps would all be cleared away by the first tap that is timed."""
    tab.time = int(time.time())
    return tab


def seed(characters: int, actions: int, *, fighting: bool = False) -> Seed:
    """Twelve characters sit at a GM's table. They take half of the actions, which fills their logs."""
    tab = today(Tab())
    tab.create_campaign(game="deryni", name="Gwynedd")
    campaign = tab.app.navigation.key
    keys = [tab.example(EXAMPLES[index % len(EXAMPLES)]) for index in range(characters)]
    party, others = keys[:PARTY], keys[PARTY:]
    tab.adopt_rules(keys=party, rules=campaign)
    for key in party:
        tab.seat(key=campaign, character=key)
    for players in (cycle(others), cycle(party)):
        for _ in range(actions // 2 // len(MOVES)):
            key = next(players)
            for move in MOVES:
                tab.play(key=key, **move)
    if fighting:
        tab.play(key=campaign, move="start_combat")
    addresses = address_of(keys[0]), address_of(keys[0], "build/attributes"), address_of(campaign)
    return Seed(tab.shared.texts, *addresses)


def tab_on(played: Seed) -> Tab:
    """At the table, on a copy of that storage."""
    (tab := today(Tab(played.storage()))).go(address=played.table)
    return tab


def suggested_table(game: str) -> Seed:
    """Twelve characters from the game's concepts in turn. In plain Fudge, they are in a fight."""
    tab, concepts = today(Tab()), cycle(starter.content(f"{game}-concepts"))
    tab.create_campaign(game=game, name="Vael")
    campaign = tab.app.navigation.key
    for letter, concept in zip(ascii_uppercase[:PARTY], concepts, strict=False):
        name = f"{concept['name']} {letter}"
        tab.create(rules=campaign, name=name, edit="suggest", concept=concept.get("build", concept))
    last = tab.app.navigation.key
    if game == "fudge":
        tab.play(key=campaign, move="start_combat")
    return Seed(
        tab.shared.texts, address_of(last), address_of(last, "build/attributes"), address_of(campaign)
    )


@dataclass(frozen=True)
class Years:
    """One group's storage after an evening, a year and three years. `fullest` is the most that it took."""

    new: Seed
    settled: Seed
    old: Seed
    moves: int
    folds: int
    fullest: int
    at_the_end: int

    @property
    def ages(self) -> dict[str, Seed]:
        return {"one evening": self.new, "one year": self.settled, "three years": self.old}


def three_years() -> Years:
    group, seeds, fullest = Group(), [], 0
    today(group.tab)
    for week in range(1, WEEKS + 1):
        fullest = max(fullest, room_taken(group.play(1).tab))
        if week in (1, WEEKS // 3, WEEKS):
            addresses = (
                address_of(group.keys[0]),
                address_of(group.keys[0], "build/attributes"),
                address_of(group.key),
            )
            seeds.append(Seed(dict(group.tab.shared.texts), *addresses))
    return Years(*seeds, group.moves, group.folds, fullest, room_taken(group.tab))
