"""What a player's phone knows of the GM's table. Nothing here is a secret from that player."""

from secondwind.core.event import Event, RollOutcome, Throw
from secondwind.core.record import Id, Name, Record, Text


class VisibleWound(Record):
    ref: Name
    level: Name
    # The ways in which it can be treated now.
    methods: tuple[Name, ...] = ()


class Companion(Record):
    """What anyone at the table can see of another."""

    name: Name
    status: Text = ""
    npc: bool = False
    blazon: Name = ""
    id: Id = ""
    foe: bool = False
    down: bool = False
    wounds: tuple[VisibleWound, ...] = ()


class FeedLine(Event):
    """One entry of the chronicle, in words. With `sides`, it shows as any other roll does."""

    id: Id
    text: Text
    when: Name = ""
    sides: tuple[Throw, ...] = ()
    outcome: RollOutcome = ""
    dice: Name = ""
    sequel: Text = ""
    # The sum, if the roll was the reader's own and holds nobody else's numbers.
    working: Text = ""
    # While the reader can still improve the roll, what the table knows it by.
    open_as: Name = ""
    ways: tuple[Name, ...] = ()
    # The reader's phone made it, and has shown it already.
    made_here: bool = False

    def throws(self) -> list[Throw]:
        return list(self.sides)

    def headline(self) -> str:
        return self.text

    def sentence(self) -> str:
        return self.working

    @property
    def roll_outcome(self) -> RollOutcome:
        return self.outcome


class Recap(Record):
    """Of the last session."""

    id: Id
    title: Name = ""
    text: Text = ""


class TableView(Record):
    # Names the go that is under way, so that a late intent can be told from one in time.
    go: Name = ""
    # Whose go follows: a name, or "you".
    following: Name = ""
    scene: Name = ""
    # The newest first.
    feed: tuple[FeedLine, ...] = ()
    recap: Recap | None = None
