"""An imported character or campaign meeting the copy that is already here, part by part."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from secondwind.app.exchange.keeping_both import WRITINGS, with_both
from secondwind.files import codec
from secondwind.files.documents import is_private
from secondwind.files.records import Item, digest, same_rules
from secondwind.rules import parts
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character, Seat
from secondwind.rules.differences import differences
from secondwind.rules.events import Event, Imported, trimmed
from secondwind.rules.facts import by_key
from secondwind.rules.history import Relation, merged, relation
from secondwind.rules.parts import LOG, TRACKS, section_of

Choice = Literal["mine", "theirs", "both"]

_PLAYERS_OWN = ("build", "kit")
_MOST_JOINED_LINES = 100


@dataclass(frozen=True)
class Offer:
    """A part in which the two copies differ."""

    part: str
    relation: Relation
    advice: Choice
    may_keep_both: bool
    # A hash of what is here. A choice that was made about anything else does not count.
    about: str


@dataclass(frozen=True)
class Merge:
    item: Item
    known: Item | None = None
    from_backup: bool = False
    # The known copy's campaign, if its table is run on this device, which makes that copy the record of play.
    my_table: Campaign | None = None

    @cached_property
    def offers(self) -> list[Offer]:
        """Logs are not asked about: they follow the tracks."""
        return [self._offer(part) for part in self._differing if part != LOG]

    @property
    def diverged(self) -> bool:
        return any(offer.relation == "diverged" for offer in self.offers)

    @property
    def someone_else(self) -> bool:
        """Likely two characters that were made from one file."""
        diverged = {section_of(offer.part) for offer in self.offers if offer.relation == "diverged"}
        return self.known is not None and self.known.title != self.item.title and "build" in diverged

    def taking(self, choices: Mapping[str, Choice], revision: int) -> Item:
        """By part. One that is not named goes as advised."""
        result: Any = self.known
        if result is None:
            return self.item
        item: Any = self.item
        chosen = {offer.part: choices.get(offer.part, offer.advice) for offer in self.offers}
        taken = [part for part, choice in chosen.items() if choice != "mine"]
        for part in taken:
            both = self._with_both(result, part) if chosen[part] == "both" else None
            result = both or parts.taking(result, item, part)
        learned = [*taken, *(part for part in self._shared if part not in self._differing)]
        if "rules" in learned:
            result = replace(result, edition=max(item.edition, 0 if "rules" in taken else result.edition))
        if isinstance(result, Character):
            result, log_learned = self._with_its_log(result.fitted_to_sheet(), taken)
            learned += [LOG] * log_learned
        history = dict(result.history)
        for part in learned:
            marks = merged(parts.ancestry(result, part), parts.ancestry(item, part))
            history |= {part: marks} if marks != parts.ancestry(result, part) else {}
        # Anything but a plain step forward is this copy's own decision, which others must see as news.
        decided = [part for part in taken if chosen[part] == "both" or self._ancestral(part) != "newer"]
        stamped: Item = parts.stamped(
            replace(_with_unknown(result, item), history=history), decided, revision
        )
        return stamped

    @cached_property
    def _shared(self) -> list[str]:
        known = parts.parts_of(self.known) if self.known else {}
        return [
            part
            for part in parts.parts_of(self.item)
            if part in known and (self.from_backup or not is_private(part))
        ]

    @cached_property
    def _differing(self) -> list[str]:
        known: Any = self.known
        found = [part for part in parts.differing(known, self.item) if part in self._shared] if known else []
        if TRACKS in found and self._same_tracks(known) and self._ancestral(TRACKS) != "newer":
            # Only the clocks differ, as they do whenever someone has sat down at a table.
            found.remove(TRACKS)
        return found

    def _same_tracks(self, character: Character) -> bool:
        assert isinstance(self.item, Character)
        return TRACKS not in parts.differing(character, self.item.moved_to(character.play.moment))

    def _offer(self, part: str) -> Offer:
        known: Any = self.known
        standing = self._standing(part)
        both = standing == "diverged" and self._with_both(known, part) is not None
        advice: Choice = "theirs" if self._theirs_is_better(part, standing) else "mine"
        about = digest(repr(parts.value_of(known, part)))[:8]
        return Offer(part, standing, "both" if both and part in WRITINGS else advice, both, about)

    def _with_both(self, mine: Any, part: str) -> Any:
        return with_both(mine, self.item, part, theirs_leads=self._theirs_is_better(part, "diverged"))

    def _ancestral(self, part: str) -> Relation:
        assert self.known
        return relation(parts.ancestry(self.known, part), parts.ancestry(self.item, part))

    def _standing(self, part: str) -> Relation:
        """One campaign's rules are ordered by their editions, whoever took them up last."""
        known, item, standing = self.known, self.item, self._ancestral(part)
        assert known
        if part != "rules" or known.rules.campaign != item.rules.campaign or known.edition == item.edition:
            return standing
        if isinstance(item, Campaign) and standing == "diverged":
            return standing
        return "newer" if item.edition > known.edition else "older"

    def _theirs_is_better(self, part: str, standing: Relation) -> bool:
        """Where both have changed a part, something beats nothing, and then its owner's version wins."""
        assert self.known
        at_my_table = self.my_table is not None
        if part == "rules":
            return self._their_rules_are_better(standing)
        if at_my_table and not self.from_backup and part == TRACKS:
            return False
        if standing != "diverged":
            return standing == "newer"
        mine, theirs = (
            parts.value_of(each, part) in ("", (), {}, Seat()) for each in (self.known, self.item)
        )
        if mine or theirs:
            return mine
        return not self.from_backup and at_my_table == (section_of(part) in _PLAYERS_OWN)

    def _their_rules_are_better(self, standing: Relation) -> bool:
        known, item = self.known, self.item
        assert known
        one_campaign = known.rules.campaign == item.rules.campaign
        if one_campaign and item.edition < known.edition:
            return False
        if known.rules.excerpt_of:
            # An excerpt serves only the build that it came with.
            older = (
                self._ancestral(part) == "older" for part in self._differing if section_of(part) == "build"
            )
            return not item.rules.excerpt_of or not any(older)
        if item.rules.excerpt_of:
            return False
        if self.my_table and isinstance(item, Character) and not self.from_backup:
            return same_rules(item.rules, self.my_table.rules) or (
                one_campaign and item.edition > known.edition
            )
        return standing == "newer" or (
            standing == "diverged" and item.edition > known.edition and not self.my_table
        )

    def _with_its_log(self, result: Any, taken: list[str]) -> tuple[Any, bool]:
        """Also whether it has now seen their log. A number that the log would not explain gets a line."""
        known, item = self.known, self.item
        assert isinstance(known, Character)
        assert isinstance(item, Character)
        standing = self._ancestral(LOG)
        follows = bool(item.play.log) and standing != "older" and self._same_tracks(result)
        if follows:
            result = result.playing(
                log=_joined(known.play.log, item.play.log, superseded=standing == "newer")
            )
        if not (follows and standing == "newer") and any(section_of(part) == "play" for part in taken):
            changes = differences(by_key(known.play_facts()), by_key(result.play_facts()))
            if facts := {each.key: each.after or "" for each in changes}:
                result = result.playing(log=trimmed(result.logged(Imported(facts)).play.log))
        return result, follows


def _joined(mine: tuple[Event, ...], theirs: tuple[Event, ...], *, superseded: bool) -> tuple[Event, ...]:
    """Private rolls never left this device, so no newer log has them."""
    if superseded and not any(each.private for each in mine):
        return theirs

    def identity(event: Event) -> str:
        return digest(codec.write(replace(event, private=False), lean=True))

    known = set(map(identity, mine))
    return (*mine, *(each for each in theirs if identity(each) not in known))[-_MOST_JOINED_LINES:]


def _with_unknown(item: Any, other: Any) -> Any:
    """Fields that we do not know have no history, so the file's are added to those that are here."""
    sections = {
        name: replace(mine, unknown={**mine.unknown, **theirs.unknown})
        for name in ("build", "growth", "play", "kit", "review", "gm", "table")
        if (mine := getattr(item, name, None)) and (theirs := getattr(other, name, None)) and theirs.unknown
    }
    return replace(item, **sections, unknown={**item.unknown, **other.unknown})
