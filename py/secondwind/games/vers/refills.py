"""Setting a pool by hand, and switching the Power Source that Energy comes back from."""

from secondwind.core.event import Event, event
from secondwind.core.mechanic import move
from secondwind.core.record import Count
from secondwind.games.vers.build import PoolName
from secondwind.games.vers.character import VersCharacter


@event("refilled")
class Refilled(Event):
    LABEL = "Refill"

    pool: PoolName
    before: int
    after: int

    def sentence(self) -> str:
        return f"{self.LABEL}: {self.pool.title()} from {self.before} to {self.after}"


@event("pool-corrected")
class PoolCorrected(Refilled):
    LABEL = "Correction"


@event("source-switched")
class SourceSwitched(Event):
    available: bool

    def sentence(self) -> str:
        return f"The Power Source is {'available' if self.available else 'out of reach'}"


@move(by="player")
def refill(character: VersCharacter, pool: PoolName) -> VersCharacter:
    held = character.pool(pool)
    return character.with_points(pool, held.ceiling).logged(Refilled(pool, held.available, held.ceiling))


@move(by="player")
def source(character: VersCharacter, *, available: bool) -> VersCharacter:
    return character.with_play(source_available=available).logged(SourceSwitched(available))


@move(by="player")
def correct(character: VersCharacter, pool: PoolName, points: Count) -> VersCharacter:
    """It is never refused, though it stops at the pool's ceiling."""
    after = character.with_points(pool, points)
    return after.logged(PoolCorrected(pool, character.pool(pool).available, after.pool(pool).available))
