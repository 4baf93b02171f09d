"""One part of two copies of a character or campaign, and what each choice makes of it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from secondwind.core import ledger, parts, tracks, versioning
from secondwind.core.history import Relation, relation
from secondwind.core.ledger import Entries
from secondwind.core.parts import layout_of
from secondwind.core.tracks import CLOCK, MAIN_TRACK
from secondwind.storage import keep_both

Choice = Literal["mine", "theirs", "both"]
# Their copy, compared with mine. "combined" takes something from each. "diverged" needs a choice.
Standing = Literal["same", "newer", "older", "combined", "diverged"]

USUAL_CHOICE: dict[Standing, Choice] = {
    "same": "mine",
    "older": "mine",
    "newer": "theirs",
    "combined": "both",
}


@dataclass(frozen=True)
class PartMerge:
    """A part that is taken whole."""

    mine: Any
    theirs: Any
    part: str
    # Given if something other than their versions orders the copies.
    order: Standing | None = None

    @cached_property
    def standing(self) -> Standing:
        same = parts.value_of(self.mine, self.part) == parts.value_of(self.theirs, self.part)
        return self.order or ("same" if same else self._by_version(self.part))

    def _by_version(self, name: str) -> Relation:
        return relation(versioning.version_of(self.mine, name), versioning.version_of(self.theirs, name))

    @property
    def may_keep_both(self) -> bool:
        return self.standing == "diverged" and keep_both.fits(self.mine, self.theirs, self.part)

    def applied(self, result: Any, choice: Choice, revision: int) -> Any:
        """`result` is my copy, in which other parts may have been merged already.

        Any choice but the usual one is an edit by this copy, and gets a new version so that it spreads.
        """
        usual = USUAL_CHOICE.get(self.standing)
        if choice == "mine" and usual not in ("mine", None):
            return result
        result = versioning.merge_versions(result, self.theirs, [self.part])
        result, decided = self._merged(result, choice)
        return versioning.bump(result, decided + [self.part] * (choice != usual), revision)

    def _merged(self, result: Any, choice: Choice) -> tuple[Any, list[str]]:
        """The merged item, and the history keys of the entries that the choice has decided."""
        if choice == "both" and self.may_keep_both:
            # Sorted, so that two devices whose files cross come to the same text.
            texts = sorted(parts.value_of(each, self.part) for each in (self.mine, self.theirs))
            return parts.with_field(result, self.part, keep_both.both_texts(*texts)), []
        return (result if choice == "mine" else parts.with_part_of(result, self.theirs, self.part)), []


@dataclass(frozen=True)
class LedgerMerge(PartMerge):
    """A part that merges entry by entry. Where some entries clash, a choice is about those alone."""

    @cached_property
    def _copies(self) -> tuple[ledger.Copy, ledger.Copy]:
        return versioning.ledger_of(self.mine, self.part), versioning.ledger_of(self.theirs, self.part)

    @cached_property
    def _union(self) -> ledger.Union:
        return ledger.union(*self._copies)

    @cached_property
    def standing(self) -> Standing:
        if self._union.clashes:
            return "diverged"
        as_mine, as_theirs = (self._union.agreed == each.entries for each in self._copies)
        return ("same" if as_theirs else "older") if as_mine else "newer" if as_theirs else "combined"

    @cached_property
    def _both(self) -> Entries | None:
        return keep_both.both_entries(self.part, self._union)

    @property
    def may_keep_both(self) -> bool:
        return self.standing == "diverged" and self._both is not None

    def _merged(self, result: Any, choice: Choice) -> tuple[Any, list[str]]:
        (agreed, clashes, duplicates), (mine, theirs) = self._union, (each.entries for each in self._copies)
        if not clashes:
            entries = theirs if choice == "theirs" else agreed
        elif choice == "both" and self._both:
            entries = self._both
        else:
            sides = (each.mine if choice == "mine" else each.theirs for each in clashes)
            entries = agreed | {key: each for side in sides for key, each in side.items()}
        decided = [*duplicates, *(key for clash in clashes for side in clash for key in side)]
        decided += (key for key in entries | agreed if entries.get(key) != agreed.get(key))
        entries = ledger.in_order(entries, mine, theirs)
        if list(entries.items()) != list(mine.items()):
            result = parts.with_entries(result, self.part, entries)
        return result, [parts.history_key(self.part, key) for key in decided]


@dataclass(frozen=True)
class TracksMerge(PartMerge):
    """A wound from the GM, and a player's own wound or spent Power, all count."""

    @cached_property
    def _tracks(self) -> dict[str, Relation]:
        """Those that differ."""
        return {
            name: relation(self.mine.history.get(name, {}), self.theirs.history.get(name, {}))
            for name in tracks.differing_tracks(self.mine, self.theirs)
        }

    @cached_property
    def _unions(self) -> dict[str, ledger.Union]:
        """For each track in which both copies have changed only the ledger, with no clash."""
        found = {}
        for track, field in layout_of(self.mine).track_ledgers.items():
            if self._tracks.get(track) != "diverged":
                continue
            listed = self.mine.with_play(**{field: getattr(self.theirs.play, field)})
            mine, theirs = tracks.ledger_in(self.mine, track), tracks.ledger_in(self.theirs, track)
            # An entry with no move's id cannot be recognised once it has changed.
            known = all(map(ledger.is_by_move, mine.entries.keys() ^ theirs.entries.keys()))
            if known and tracks.with_tracks_of(listed, self.theirs, [track]) is listed:
                found[track] = ledger.union(mine, theirs)
        return {track: union for track, union in found.items() if not union.clashes}

    @cached_property
    def standing(self) -> Standing:
        whole = super().standing
        in_question = {name for name, each in self._tracks.items() if each == "diverged"}
        settled = self._tracks and in_question <= self._unions.keys()
        return "combined" if whole == "diverged" and settled else whole

    def _merged(self, result: Any, choice: Choice) -> tuple[Any, list[str]]:
        mine, theirs = self.mine, self.theirs
        if choice != "both" or self.standing != "combined":
            differing = [*tracks.changed_tracks(mine, theirs), *tracks.changed_tracks(theirs, mine)]
            decided = [] if choice == USUAL_CHOICE.get(self.standing) else differing
            return super()._merged(result, choice)[0], decided
        newer = [name for name, each in self._tracks.items() if each == "newer"]
        layout = layout_of(mine)
        both = tracks.with_tracks_of(theirs if MAIN_TRACK in newer else mine, mine, layout.tracks)
        both = tracks.with_tracks_of(both, theirs, set(newer) - {MAIN_TRACK})
        decided = []
        for track, union in self._unions.items():
            orders = (tracks.ledger_in(each, track).entries for each in (mine, theirs))
            entries = ledger.in_order(union.agreed, *orders)
            both = both.with_play(**{layout.track_ledgers[track]: tuple(entries.values())})
            decided += [parts.history_key(track, key) for key in union.duplicates]
        timed = theirs if self._by_version(CLOCK) == "newer" else mine
        both = both.in_the_round_of(timed).with_play(moment=timed.play.moment)
        return parts.with_part_of(result, both, self.part), decided


def part_merge(mine: Any, theirs: Any, part: str) -> PartMerge:
    return (LedgerMerge if parts.is_ledger(mine, part) else PartMerge)(mine, theirs, part)
