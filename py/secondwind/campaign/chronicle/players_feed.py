"""The table's feed as one player reads it: the players' chronicle, and her own rolls."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.campaign.chronicle.feed import time_of
from secondwind.campaign.chronicle.grouping import group_entries
from secondwind.campaign.chronicle.narration import Narrator
from secondwind.campaign.chronicle.players_version import Known, met_npcs, public_entry
from secondwind.core.event import Event, RollOutcome
from secondwind.core.game import Game
from secondwind.core.record import LONGEST_NAME
from secondwind.core.table_view import FeedLine

# A phone's update must stay small. The GM's chronicle has the whole of a long line.
_LONGEST_LINE = 400
_LOOKED_AT = 40
# For the one who was attacked or opposed.
_REVERSED: dict[RollOutcome, RollOutcome] = {"passed": "failed", "failed": "passed"}

_MOST_REMEMBERED = 200
# By an entry's id, what its public line was made from, and the line. Every tap would word them all again.
_worded: dict[str, tuple[object, FeedLine | None]] = {}


class PlayersFeed:
    """`seen` are the NPCs whom the phones list, and `hidden` the ids of those whom the GM keeps from them."""

    def __init__(
        self,
        game: Game,
        newest: Iterable[ChronicleEntry],
        public_names: Collection[str],
        seen: Known,
        hidden: Collection[str],
    ) -> None:
        self._game, self._public_names = game, public_names
        self._narrator = Narrator(game, to_players=True)
        # Each with the NPCs whom it may name, or None if it is private. The newest is first.
        self._entries: list[tuple[ChronicleEntry, Known | None]] = []
        entries = list(_latest(newest))
        since = next((each.id for each in entries if each.begins_scene or each.ends_chapter), "")
        for group in group_entries(game, reversed(entries)):
            known = {*seen, *((id, name) for id, name in met_npcs(group) if id not in hidden)}
            self._entries += [
                (each, None if group.private else known) for each in group.entries if each.id > since
            ]
        self._entries.sort(key=lambda each: each[0].id, reverse=True)

    def lines(self, reader: str, open_roll: Event | None = None) -> Iterator[FeedLine]:
        """`open_roll` is one that the character `reader` can still improve."""
        # By character, the roll of theirs that came next.
        later: dict[str, Event] = {}
        for entry, known in self._entries:
            rolls = {share.id: each for share in entry.shares for each in share.events if each.throws()}
            improved = rolls and all(id in later and later[id].improves(each) for id, each in rolls.items())
            later |= rolls
            if improved:
                continue
            own = roll if (roll := rolls.get(reader)) and not roll.is_secret else None
            line = None if known is None else self._public_line(entry, known)
            if own and not (line and line.sides):
                share = next(replace(each, events=(own,)) for each in entry.shares if each.id == reader)
                line = self._line(replace(entry, shares=(share,)), entry)
            if line and own:
                is_open = open_roll and replace(own, at=open_roll.at) == open_roll
                open_as, open_roll = (own.headline()[:LONGEST_NAME], None) if is_open else ("", open_roll)
                if own.throws()[-1].whose == reader != own.throws()[0].whose:
                    line = replace(line, outcome=_REVERSED.get(own.roll_outcome, own.roll_outcome))
                line = replace(line, working="" if own.private else own.sentence(), open_as=open_as)
            if line:
                yield line

    def _public_line(self, entry: ChronicleEntry, known: Known) -> FeedLine | None:
        inputs = entry, known, self._public_names
        if entry.id not in _worded or _worded[entry.id][0] != inputs:
            if len(_worded) > _MOST_REMEMBERED:
                _worded.clear()
            _worded[entry.id] = inputs, self._line(public_entry(entry, known))
        return _worded[entry.id][1]

    def _line(self, entry: ChronicleEntry, whole: ChronicleEntry | None = None) -> FeedLine | None:
        """`whole` is the entry that it was cut from, if it has lost some of those who rolled."""
        entry = entry.map_events(lambda each: each.without_typed_text(self._public_names))
        when = time_of(self._game, entry)
        rolls = [(share, each) for share in entry.shares for each in share.events if each.throws()]
        if not rolls or (len(rolls) > 1 and not rolls[0][1].MUTUAL):
            text = entry.whole_text or self._told(entry)
            return FeedLine(entry.id, text[:_LONGEST_LINE], when) if text else None
        share, roll = rolls[0]
        # The word is said aloud, but with the dice it would give an NPC's level away.
        npcs = {each.id for each in (whole or entry).shares if each.npc}
        sides = (
            replace(each, whose="", faces=() if (each.whose or share.id) in npcs else each.faces)
            for each in roll.throws()
        )
        rest = (
            replace(
                one, events=tuple(each for each in one.events if not (each.throws() or each.is_incidental))
            )
            for one in entry.shares
        )
        text = self._told(replace(entry, shares=(replace(share, events=(roll,)),)))
        sequel = self._told(replace(entry, shares=tuple(rest)))
        # A foe's hit is no success to the players.
        outcome = "" if roll.throws()[0].whose in npcs else roll.roll_outcome
        return FeedLine(entry.id, text, when, tuple(sides), outcome, roll.dice_used, sequel)

    def _told(self, entry: ChronicleEntry) -> str:
        return ". ".join(self._narrator.lines(entry))[:_LONGEST_LINE]


def _latest(newest: Iterable[ChronicleEntry]) -> Iterator[ChronicleEntry]:
    """With all of any fight among them, since its start may have made it private."""
    for number, entry in enumerate(newest):
        in_a_fight = (entry.round and not entry.ends_fight) or entry.is_growth or not entry.shares
        if number >= _LOOKED_AT and not in_a_fight:
            return
        yield entry
