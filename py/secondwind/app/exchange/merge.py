"""Merging an imported character or campaign with the stored copy, part by part."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from secondwind.app.exchange.part_merge import (
    USUAL_CHOICE,
    Choice,
    LedgerMerge,
    PartMerge,
    Standing,
    TracksMerge,
    part_merge,
)
from secondwind.app.exchange.unsent import with_unsent_of
from secondwind.core import parts, versioning
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.differences import differences
from secondwind.core.event import Event, Imported, trimmed
from secondwind.core.facts import by_key
from secondwind.core.history import Relation, merged, relation
from secondwind.core.parts import LOG, TRACKS, section_of
from secondwind.core.tracks import CLOCK, same_tracks
from secondwind.files import codec
from secondwind.files.documents import is_private
from secondwind.files.records import Item, digest, same_rules

_PLAYERS_OWN = ("build", "kit")
_MOST_JOINED_LINES = 100
_COMPARED_LINES = 5

_Log = tuple[Event, ...]


@dataclass(frozen=True)
class Offer:
    """A part in which the two copies differ. The user is asked only if it has diverged."""

    part: str
    relation: Standing
    advice: Choice
    may_keep_both: bool
    # A hash of the stored value, so that a choice lapses when that changes.
    about: str


@dataclass(frozen=True)
class Merge:
    item: Item
    known: Item | None = None
    from_backup: bool = False
    # The stored copy's campaign, if this device is its GM's. The stored play state then has priority.
    my_table: Campaign | None = None

    @cached_property
    def offers(self) -> list[Offer]:
        return [self._offer(each) for each in self._parts.values() if each.standing != "same"]

    @property
    def diverged(self) -> bool:
        return any(offer.relation == "diverged" for offer in self.offers)

    @property
    def someone_else(self) -> bool:
        """Likely two characters that were made from one file."""
        diverged = (each for each in self.offers if self._by_version(each.part) == "diverged")
        in_build = any(section_of(each.part) == "build" for each in diverged)
        return self.known is not None and self.known.title != self.item.title and in_build

    def with_choice(self, part: str, choice: Choice) -> Any:
        """The stored copy, with that choice made in one part."""
        return self._parts[part].applied(self.known, choice, 0)

    def result(self, choices: Mapping[str, Choice], revision: int) -> Item:
        """The merged item. `choices` are by part, and a part with none goes as advised."""
        if self.known is None:
            return self.item
        result: Any = self.known
        chosen = self._chosen(choices)
        for part, each in self._parts.items():
            result = each.applied(result, chosen.get(part, "mine"), revision)
        changed = parts.differing(self.known, result)
        taken = [part for part in chosen if chosen[part] != "mine" or part in changed]
        alike = [part for part in self._mergeable if part not in chosen and part != LOG]
        result = versioning.merge_versions(result, self.item, alike)
        result = replace(_with_unknown(result, self.item), edition=self._edition(result))
        if isinstance(result, Character) and isinstance(self.item, Character):
            result = self._with_its_log(with_unsent_of(result, self.item, taken).fitted_to_sheet(), taken)
        return cast("Item", result)

    def rejected_version(self, choices: Mapping[str, Choice], result: Item) -> Item | None:
        """The version not chosen: `result`, with the file's side of each question answered "mine"."""
        chosen = self._chosen(choices)
        asked = (each.part for each in self.offers if each.relation == "diverged")
        lost = {part for part in asked if chosen[part] == "mine"}
        other: Any = result
        for part in lost:
            other = parts.with_part_of(other, self.with_choice(part, "theirs"), part)
        return other if lost else None

    def _chosen(self, choices: Mapping[str, Choice]) -> dict[str, Choice]:
        return {offer.part: choices.get(offer.part, offer.advice) for offer in self.offers}

    @cached_property
    def _mergeable(self) -> list[str]:
        known = parts.parts_of(self.known) if self.known else {}
        in_both = [part for part in parts.parts_of(self.item) if part in known]
        return [part for part in in_both if self.from_backup or not is_private(part)]

    @cached_property
    def _differing(self) -> list[str]:
        known: Any = self.known
        differing = parts.differing(known, self.item) if known else []
        return [part for part in differing if part in self._mergeable]

    @cached_property
    def _parts(self) -> dict[str, PartMerge]:
        """Logs are not among them: they follow the tracks."""
        return {part: self._part(part) for part in self._differing if part != LOG}

    def _part(self, part: str) -> PartMerge:
        known: Any = self.known
        item: Any = self.item
        from_a_player = self.my_table and not self.from_backup
        if part == TRACKS and same_tracks(known.as_its_player_sees() if from_a_player else known, item):
            # Only the clocks or rounds differ, as they do whenever someone has sat down at a table.
            versions = (
                merged(versioning.version_of(each, TRACKS), versioning.version_of(each, CLOCK))
                for each in (known, item)
            )
            behind: Standing = "same" if known.round == item.round else "older"
            order = relation(*versions)
            further = self.from_backup and order == "diverged" and item.round > known.round > 0
            return PartMerge(known, item, part, "newer" if order == "newer" or further else behind)
        if part == "table.moment" and self._by_version(part) == "diverged":
            mine, theirs = ((each.table.moment.clock, each.table.moment.turn) for each in (known, item))
            return PartMerge(known, item, part, "newer" if theirs > mine else "older")
        if part == "rules" and not self._edits_rules:
            return PartMerge(known, item, part, self._standing_of_the_rules())
        return TracksMerge(known, item, part) if part == TRACKS else part_merge(known, item, part)

    @property
    def _edits_rules(self) -> bool:
        """A GM's own rules merge entry by entry. Anyone else takes an edition whole."""
        gm_copy = isinstance(self.known, Campaign) and self.my_table is not None
        return gm_copy and not (self.item.rules.excerpt_of or (self.known and self.known.rules.excerpt_of))

    def _offer(self, merge: PartMerge) -> Offer:
        part, both = merge.part, merge.may_keep_both
        advice = "both" if both else USUAL_CHOICE.get(merge.standing)
        if part == "rules" and not isinstance(merge, LedgerMerge):
            advice = "theirs" if self._their_rules_are_better(merge.standing) else "mine"
        advice = advice or ("theirs" if self._theirs_is_better(part) else "mine")
        return Offer(part, merge.standing, advice, both, digest(repr(parts.value_of(merge.mine, part)))[:8])

    def _by_version(self, part: str) -> Relation:
        assert self.known
        return relation(versioning.version_of(self.known, part), versioning.version_of(self.item, part))

    def _standing_of_the_rules(self) -> Relation:
        """One campaign's rules are ordered by their editions, whoever took them up last."""
        known, item = self.known, self.item
        assert known
        if known.rules.campaign != item.rules.campaign or known.edition == item.edition:
            return self._by_version("rules")
        return "newer" if item.edition > known.edition else "older"

    def _edition(self, result: Item) -> int:
        known, item = self.known, self.item
        assert known
        latest, as_theirs = max(known.edition, item.edition), same_rules(result.rules, item.rules)
        if "rules" not in self._differing:
            return latest
        if not self._edits_rules:
            return result.edition
        # Players may hold either edition, so the merged rules must be later than both.
        if as_theirs and item.edition > known.edition:
            return item.edition
        return latest + (not (same_rules(result.rules, known.rules) and known.edition > item.edition))

    def _theirs_is_better(self, part: str) -> bool:
        """Where both have changed a part, something beats nothing, and then its owner's version wins."""
        assert self.known
        if part == TRACKS and (logs := [parts.value_of(each, LOG) for each in (self.known, self.item)])[1]:
            # An undone move raises the version but leaves no line, so logs show who really did something.
            ahead, behind = _continues(*logs), _continues(*reversed(logs))
            if ahead != behind:
                return ahead
        mine, theirs = (parts.value_of(each, part) in ("", Seat()) for each in (self.known, self.item))
        if mine or theirs:
            return mine
        return not self.from_backup and (self.my_table is not None) == (section_of(part) in _PLAYERS_OWN)

    def _their_rules_are_better(self, standing: Standing) -> bool:
        known, item = self.known, self.item
        assert known
        one_campaign, later = known.rules.campaign == item.rules.campaign, item.edition > known.edition
        if one_campaign and item.edition < known.edition:
            return False
        if known.rules.excerpt_of:
            # An excerpt serves only the build that it came with.
            of_the_build = (part for part in self._differing if section_of(part) == "build")
            return not item.rules.excerpt_of or "older" not in map(self._by_version, of_the_build)
        if item.rules.excerpt_of:
            return False
        if self.my_table and isinstance(item, Character) and not self.from_backup:
            return same_rules(item.rules, self.my_table.rules) or (one_campaign and later)
        return standing == "newer" or (standing == "diverged" and later and not self.my_table)

    def _with_its_log(self, result: Any, taken: list[str]) -> Any:
        """Takes the file's log along with its tracks. Any other change to play gets a line of its own."""
        known, item = self.known, self.item
        assert isinstance(known, Character)
        assert isinstance(item, Character)
        standing = self._by_version(LOG)
        follows = bool(item.play.log) and standing != "older" and same_tracks(result, item)
        if follows:
            log = _joined_logs(known.play.log, item.play.log, superseded=standing == "newer")
            result = result.with_play(log=log)
        if not (follows and standing == "newer") and any(section_of(part) == "play" for part in taken):
            changes = differences(by_key(known.play_facts()), by_key(result.play_facts()))
            if facts := {each.key: each.after or "" for each in changes}:
                result = result.with_play(log=trimmed(result.logged(Imported(facts)).play.log))
        return versioning.merge_versions(result, item, [LOG] * follows)


def _joined_logs(mine: _Log, theirs: _Log, *, superseded: bool) -> _Log:
    """Private rolls never left this device, so no newer log has them."""
    if superseded and not any(each.private for each in mine):
        return theirs
    known = set(map(_identity, mine))
    return (*mine, *(each for each in theirs if _identity(each) not in known))[-_MOST_JOINED_LINES:]


def _continues(earlier: _Log, later: _Log) -> bool:
    """Whether `later` has `earlier` and more. Only a few lines are compared, as a log drops its oldest."""
    last, lines = (list(map(_identity, each)) for each in (earlier[-_COMPARED_LINES:], later))
    return any(lines[start : start + len(last)] == last for start in range(len(lines) - len(last)))


def _identity(event: Event) -> str:
    return digest(codec.write(replace(event, private=False), lean=True))


def _with_unknown(item: Any, other: Any) -> Any:
    """Fields that we do not know have no history, so the file's are added to those that are here."""
    sections = {
        name: replace(mine, unknown={**mine.unknown, **theirs.unknown})
        for name in ("build", "growth", "play", "kit", "review", "gm", "table")
        if (mine := getattr(item, name, None)) and (theirs := getattr(other, name, None)) and theirs.unknown
    }
    return replace(item, **sections, unknown={**item.unknown, **other.unknown})
