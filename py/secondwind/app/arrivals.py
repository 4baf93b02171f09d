"""An imported character or campaign meeting the copy that is already here, part by part."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from secondwind.files.documents import PRIVATE
from secondwind.files.records import Item
from secondwind.rules.campaign import GmTable
from secondwind.rules.character import Character
from secondwind.rules.history import Relation, merged, relation
from secondwind.rules.sheet import Difference, by_key, differences
from secondwind.rules.words import game_time

_PLAYERS_OWN = ("build", "kit")


@dataclass(frozen=True)
class Offer:
    """A part in which the two copies differ. `advised` is whether to take it, unless told otherwise."""

    part: str
    relation: Relation
    advised: bool
    differences: list[Difference]


@dataclass(frozen=True)
class Arrival:
    item: Item
    known: Item | None = None
    from_backup: bool = False
    # The known copy is at a table that is run on this device, which makes it the record of play.
    at_my_table: bool = False

    @cached_property
    def offers(self) -> list[Offer]:
        known: Any = self.known
        if known is None:
            return []
        parts = (part for part in known.parts if self.from_backup or part not in PRIVATE)
        return [self._offer(known, part) for part in parts if known.differs(self.item, part)]

    @property
    def advised(self) -> list[str]:
        return [offer.part for offer in self.offers if offer.advised]

    @property
    def diverged(self) -> bool:
        return any(offer.relation == "diverged" for offer in self.offers)

    @property
    def someone_else(self) -> bool:
        """Likely two characters that were made from one file."""
        renamed = self.known is not None and self.known.title != self.item.title
        return renamed and any((each.part, each.relation) == ("build", "diverged") for each in self.offers)

    def _offer(self, known: Item, part: str) -> Offer:
        standing = relation(known.history.get(part, {}), self.item.history.get(part, {}))
        changes = differences(_in_words(known, part), _in_words(self.item, part))
        return Offer(part, standing, self._advice(part, standing), changes)

    def _advice(self, part: str, standing: Relation) -> bool:
        """Where both sides have changed a part, its owner's version is advised."""
        if self.from_backup:
            return standing == "newer"
        if part == "play":
            return standing == "newer" and not self.at_my_table
        if (
            part == "rules"
            and isinstance(self.item, Character)
            and (self.at_my_table or self.item.rules.excerpt_of)
        ):
            return False
        if standing == "diverged":
            return self.at_my_table if part in _PLAYERS_OWN else not self.at_my_table
        return standing == "newer"

    def taking(self, parts: Collection[str]) -> Item:
        result: Any = self.known
        if result is None:
            return self.item
        relations = {offer.part: offer.relation for offer in self.offers}
        history = dict(result.history)
        for part, theirs in self.item.history.items():
            if part in parts or (part not in relations and part in result.parts):
                history[part] = merged(history.get(part, {}), theirs)
        for part in relations.keys() & parts:
            result = result.taking(self.item, part)
        taken: Item = replace(result, history=history, unknown={**result.unknown, **self.item.unknown})
        return taken.settled() if isinstance(taken, Character) else taken


def _in_words(item: Item, part: str) -> dict[str, str]:
    if part == "rules":
        return item.rules.in_words()
    if not isinstance(item, Character):
        table = item.table or GmTable()
        return {"Clock": game_time(table.moment.clock), "Turn": str(table.moment.turn), "Notes": table.notes}
    match part:
        case "build":
            reasons = {
                f"Bent rule: {bent.text}": item.reason_for(bent) or "no reason given"
                for bent in item.bent_rules()
            }
            return item.paper("background") | item.paper("sheet") | reasons
        case "play":
            return {"Time": item.now, **by_key(item.play_facts())}
        case "kit":
            return {"Gear": item.kit.gear, "Notes": item.kit.notes}
        case "review.background" | "review.sheet":
            verdict = attrgetter(part)(item)
            return {"Status": verdict.status.replace("-", " "), "The GM's words": verdict.words}
    return {"GM's notes": item.gm.notes}
