"""A character in any game. Every method has a default, which a mechanic or a game may override."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from secondwind.core.budget import Budget
from secondwind.core.differences import Difference
from secondwind.core.event import Event
from secondwind.core.facts import Fact, by_key
from secondwind.core.history import Versioned
from secondwind.core.moment import Moment
from secondwind.core.record import Count, Id, Name, Record, Text
from secondwind.core.refusal import Refusal
from secondwind.core.remark import Remark
from secondwind.core.review import REVIEW_SUBJECTS, Approval, Review, ReviewSubject
from secondwind.core.rule_set import RuleSet
from secondwind.core.table_view import VisibleWound
from secondwind.core.text.formatting import count

FIT = "Fit"
Fate = Literal["", "knocked-out", "dying", "dead"]
Side = Literal["", "friend", "foe"]


# Metadata for the fields of `Play`, which says how two devices' copies merge. Fields with none explain each
# other, so they merge as one part: the tracks.
OWN_PART = {"own_part": True}


def track(name: str) -> dict[str, str]:
    """For the fields of a track that one device may change while another changes the other tracks."""
    return {"track": name}


def total_of(changes: str) -> dict[str, object]:
    """For a number that merges by the `Change` entries in the field called `changes`."""
    return {**OWN_PART, "changes": changes}


class Play(Record):
    """Each mechanic adds its own fields. `moment` is the table's time when this state was last true."""

    moment: Moment = field(default_factory=Moment)
    log: tuple[Event, ...] = field(default=(), metadata=OWN_PART)
    # A phone's moves that the table has yet to receive. Each is a move's id, a space, and a part it changed.
    unsent: tuple[Name, ...] = ()


class Kit(Record):
    """The player's own notes. They lie outside `Play`, so a file can bring them without its old fatigue."""

    gear: Text = ""
    notes: Text = ""
    # The coat of arms. With none, the character bears the one that its id suggests.
    blazon: Text = ""
    # The skills that the player keeps at hand on the tracker.
    pinned: tuple[Name, ...] = ()
    # The defence that meets every attack, so that the player's phone is not asked.
    defence: Name = ""


class Secrets(Record):
    """What only the GM sees."""

    notes: Text = ""
    # By a gain's id, how many of those gains the GM has seen.
    gains_seen: Mapping[str, Count] = field(default_factory=dict)
    # While an NPC goes by an alias, that is its `name`, so that nothing which is said of it can slip.
    true_name: Name = ""


class Seat(Record):
    """Where a character sits on this device. With no `table`, it is a table of one."""

    table: Id = ""
    away: bool = False
    # An NPC that the players' devices show.
    shown: bool = False
    # An NPC that they never show, even after it has fought one of the party.
    hidden: bool = False
    # Unless the GM says otherwise, a player's character is a friend and an NPC is a foe.
    side: Side = ""
    # What the table has asked of this character. See `mechanics/requests.py`.
    requests: tuple[Event, ...] = ()


class Character(Versioned, kw_only=True):
    # For the chronicle: what a fight is counted in, and whether the game has days.
    ROUND_NAME: ClassVar[str] = "round"
    HAS_DAYS: ClassVar[bool] = False
    # If not, any action may turn out to be the start of a fight.
    DECLARES_FIGHTS: ClassVar[bool] = True
    # The cached properties that no change of play can alter.
    FROM_THE_SHEET: ClassVar[tuple[str, ...]] = ()

    name: Name = ""
    npc: bool = False
    build: Record = field(default_factory=Record)
    play: Play = field(default_factory=Play)
    kit: Kit = field(default_factory=Kit)
    review: Review = field(default_factory=Review)
    gm: Secrets = field(default_factory=Secrets)
    seat: Seat = field(default_factory=Seat)
    rules: RuleSet

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    @property
    def is_foe(self) -> bool:
        return self.seat.side == "foe" if self.seat.side else self.npc

    @property
    def blazon(self) -> str:
        return self.kit.blazon

    @property
    def tagline(self) -> str:
        """A few words for a list of characters."""
        return ""

    @property
    def status(self) -> str:
        """The condition and its penalty. A change in it is announced."""
        return FIT

    @property
    def visible_status(self) -> str:
        """The condition as the other players see it, with no number or secret."""
        return self.status

    @property
    def fit(self) -> bool:
        return self.status == FIT

    @property
    def fate(self) -> Fate:
        return ""

    @property
    def dead(self) -> bool:
        return self.fate == "dead"

    @property
    def dying(self) -> bool:
        return self.fate == "dying"

    @property
    def helpless(self) -> str:
        """Why the character can neither act nor defend, or ""."""
        return ""

    @cached_property
    def down(self) -> bool:
        """Out of the order of a fight. The dying may still be made to act."""
        return bool(self.helpless) or self.dying

    def require_alive(self) -> None:
        if self.dead:
            raise Refusal(f"{self.title} is dead.")

    def require_able(self) -> None:
        if self.helpless:
            raise Refusal(f"{self.title} is {self.helpless.lower()}.")

    @staticmethod
    def time_at(moment: Moment) -> str:
        """As this game counts time."""
        return ""

    @property
    def now(self) -> str:
        return self.time_at(self.play.moment)

    @property
    def round(self) -> int:
        """The round or Turn of the fight that the character is in, or 0."""
        return 0

    @property
    def opponent(self) -> str:
        """The id of whoever the character faces in a fight, or ""."""
        return ""

    def visible_wounds(self) -> tuple[VisibleWound, ...]:
        """Those that a companion could treat."""
        return ()

    def roll_to_improve(self, table: Any) -> Event | None:
        """One that the player knows of, and can still pay to change."""
        return None

    def public_names(self) -> set[str]:
        """Like `RuleSet.public_names`, for the actions on this character's own sheet."""
        return set()

    def as_its_player_sees(self) -> Self:
        """Without the numbers that are the GM's or an NPC's."""
        return self

    def gains_since(self, earlier: Self) -> list[Event]:
        """How the sheet has grown, by hand or on another device."""
        return []

    def background_facts(self) -> list[Fact]:
        return []

    def sheet_facts(self) -> list[Fact]:
        return []

    def play_facts(self) -> list[Fact]:
        return []

    def budgets(self) -> Sequence[Budget]:
        return ()

    def reminders(self) -> list[Remark]:
        unexplained = sum(not self.reason_for(each).strip() for each in self.bent_rules())
        text = f"No reason is given for {count(unexplained, 'bent rule')}."
        return [Remark("no-reason", text, "review")] * bool(unexplained)

    def fitted_to_sheet(self) -> Self:
        """With the play state made to fit a build or rules that have changed."""
        return self

    def after_edit(self, before: Self) -> Self:
        """With all that the change of sheet since `before` does to play."""
        return self.fitted_to_sheet()

    @property
    def takes_awards(self) -> bool:
        """Whether the end of a session offers one."""
        return False

    def growth_facts(self) -> list[Fact]:
        return []

    def growth_reminders(self) -> list[Remark]:
        return []

    def as_new(self) -> Self:
        """With whatever a new character starts play with."""
        return self

    def as_built(self) -> Self:
        """Without what was gained in play."""
        return self

    def bent_rules(self) -> list[Remark]:
        return []

    def reason_for(self, bent: Remark) -> str:
        return ""

    def ids_held(self, list_id: str) -> set[str]:
        """Of that list's entries, those whose change would touch this character more than any other."""
        return set()

    def excerpt(self) -> RuleSet:
        """As little of the rule set as gives this character the same sheet."""
        return self.rules

    def copy_with(self, **changes: Any) -> Self:
        """A copy that has the same sheet keeps what was worked out from it."""
        after, known = super().copy_with(**changes), vars(self)
        if changes.keys() <= {"play", "history", "kit"}:
            vars(after).update({name: known[name] for name in self.FROM_THE_SHEET if name in known})
        return after

    def with_play(self, **changes: Any) -> Self:
        if changes.items() <= vars(self.play).items():
            return self
        return self.copy_with(play=self.play.copy_with(**changes))

    def with_build(self, **changes: Any) -> Self:
        return replace(self, build=replace(self.build, **changes))

    def with_starting_gear(self, gear: str) -> Self:
        """Whatever is written there already is the player's, and stays."""
        return self if self.kit.gear.strip() else replace(self, kit=replace(self.kit, gear=gear))

    def with_rules(self, rules: RuleSet) -> Self:
        return replace(self, rules=rules).fitted_to_sheet()

    def at(self, moment: Moment) -> Self:
        """`moved_to`, if needed: a merge or an Undo can leave someone at another time than the table's."""
        return self if self.play.moment == moment else self.moved_to(moment)

    def fits_round(self, round: int) -> bool:
        """Whether the character can sit at a table in this round without the move `rejoin`."""
        return self.round in (0, round)

    def in_the_round_of(self, other: Self) -> Self:
        """With another copy's round and place in the fight, but with its own unpaid costs."""
        return self

    def moved_to(self, moment: Moment) -> Self:
        """At another table's time, with no time having passed."""
        return self.with_play(moment=moment)

    @property
    def shown_log(self) -> Sequence[Event]:
        return list(filter(self.rules.uses, self.play.log)) if self.rules.switched_off else self.play.log

    def logged(self, event: Event) -> Self:
        """`Game.make` trims the log, once the move's events have been taken from its end."""
        return self.with_play(log=(*self.play.log, event.copy_with(at=self.play.moment)))

    def facts_for_review(self, paper: ReviewSubject) -> dict[str, str]:
        """The facts that the GM approves. Gains are left out, so that growing needs no new approval."""
        if paper == "background":
            return {".name": self.name} | by_key(self.as_built().background_facts())
        return by_key(self.as_built().sheet_facts())

    def changes_since_verdict(self, paper: ReviewSubject) -> list[Difference]:
        return self.review.of(paper).changes_since(self.facts_for_review(paper))

    def approvals(self) -> list[Approval]:
        return [
            Approval(each, self.review.of(each), self.changes_since_verdict(each)) for each in REVIEW_SUBJECTS
        ]
