"""Which of two copies of a part is newer, when they were edited on different devices.

Every copy of a character or campaign has a random id, and each part has a version vector: the last change by
each copy. One counter cannot order two devices' edits, and a list of ancestors would grow with every tap.
"""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, Literal

from secondwind.core.record import Id, Limit, Record

VersionVector = Mapping[str, int]
Relation = Literal["same", "newer", "older", "diverged"]

# Forgetting a copy can turn an answer into "diverged", which asks the user.
MOST_COPIES = 16


class Versioned(Record, kw_only=True):
    """Something that travels between devices, and merges part by part."""

    id: Id = ""
    copy: Id = field(default="", compare=False)
    history: Mapping[str, VersionVector] = field(default_factory=dict)
    # Which of its campaign's rule sets it holds. A later one has a higher number.
    edition: Annotated[int, Limit(0, 10**12)] = 0


def bumped(ancestry: VersionVector, copy: str, revision: int) -> VersionVector:
    others = [(key, value) for key, value in ancestry.items() if key != copy]
    return dict([*others[1 - MOST_COPIES :], (copy, max(revision, ancestry.get(copy, 0) + 1))])


def merged(mine: VersionVector, theirs: VersionVector) -> VersionVector:
    return {copy: max(mine.get(copy, 0), theirs.get(copy, 0)) for copy in {**mine, **theirs}}


def relation(mine: VersionVector, theirs: VersionVector) -> Relation:
    """How `theirs` stands to `mine`, given that their contents differ."""
    ahead = any(change > mine.get(copy, 0) for copy, change in theirs.items())
    behind = any(change > theirs.get(copy, 0) for copy, change in mine.items())
    # Neither ahead nor behind, yet different: someone edited the file by hand.
    if ahead == behind:
        return "diverged"
    return "newer" if ahead else "older"
