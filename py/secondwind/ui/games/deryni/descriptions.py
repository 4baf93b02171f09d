"""What a skill or a fatigue score is for, in one line.

The lines lie outside the starter rules, whose fingerprint links count on, so old campaigns have them too.
"""

from functools import cache

from secondwind.core.record import slug
from secondwind.core.rule_set import Entry
from secondwind.files import starter
from secondwind.fudge.content import Score
from secondwind.games.deryni.catalogue.entries import DeryniSkill


def described(entry: Entry) -> str:
    """Its own note, or else our line. One that was renamed, or made a house rule, may mean something else."""
    if entry.note or entry.origin not in ("starter", "rulebook"):
        return entry.note
    return _lines().get((type(entry), entry.slug), "")


@cache
def _lines() -> dict[tuple[type[Entry], str], str]:
    lists = starter.content("deryni-descriptions")
    kinds: dict[str, type[Entry]] = {"skills": DeryniSkill, "scores": Score}
    return {(kind, slug(name)): line for shelf, kind in kinds.items() for name, line in lists[shelf].items()}
