"""What a skill or a fatigue score is for, in one line.

The lines lie outside the starter rules, whose fingerprint links count on, so old campaigns have them too.
"""

from secondwind.core.rule_set import Entry
from secondwind.fudge.content import Score, Skill
from secondwind.ui.mechanics.catalogue.entry_wording import starter_lines


def described(entry: Entry, game: str) -> str:
    """Its own note, or else our line. One that was renamed, or made a house rule, may mean something else."""
    if entry.note or entry.origin not in ("starter", "rulebook"):
        return entry.note
    list_id = "skills" if isinstance(entry, Skill) else "scores" if isinstance(entry, Score) else ""
    return starter_lines(game, list_id).get(entry.slug, "")
