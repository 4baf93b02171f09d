"""A character's papers: its name, build, kit and review. Both sides may edit them, so they merge by part."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from secondwind.app.exchange.keeping_both import WRITINGS, with_both
from secondwind.files import codec
from secondwind.files.envelope import Fields
from secondwind.files.records import digest
from secondwind.rules import parts
from secondwind.rules.character import Character
from secondwind.rules.games import GAMES
from secondwind.rules.history import merged, relation
from secondwind.rules.review import Verdict
from secondwind.rules.rule_set import RuleSet

_SECTIONS = ("build", "kit", "review")


class Merged(NamedTuple):
    """If `overwrote`, something that only this side had is gone from it."""

    character: Character
    overwrote: bool


def parts_in(character: Character) -> list[str]:
    return [part for part in parts.parts_of(character) if parts.section_of(part) in _SECTIONS]


def written(character: Character) -> Fields:
    sections = {name: codec.write(getattr(character, name), lean=True) for name in _SECTIONS}
    history = {part: marks for part in parts_in(character) if (marks := parts.ancestry(character, part))}
    return {"name": character.name, **sections, "history": history}


def hash_of(character: Character) -> str:
    return digest(written(character))


def read(fields: Mapping[str, Any], id: str, rules: RuleSet, *others: str) -> Character:
    """With only the papers and these `others` of its fields, so never a seat or the GM's notes."""
    chosen = {name: fields[name] for name in ("name", "history", *_SECTIONS, *others) if name in fields}
    return replace(codec.read(chosen, GAMES[rules.game].character), id=id, rules=rules)


def at_the_table(mine: Character, theirs: Character, revision: int) -> Merged:
    """Only the table settles a part that both have changed, or the two would answer each other for ever."""
    overwrote = False
    for part, standing in _standings(mine, theirs).items():
        if standing == "older":
            continue
        if parts.section_of(part) == "review":
            mine = _with_submission(mine, theirs, part) if standing == "newer" else mine
        elif standing == "diverged":
            both = with_both(mine, theirs, part, theirs_leads=True) if part in WRITINGS else None
            mine, overwrote = both or parts.taking(mine, theirs, part), overwrote or not both
        elif standing == "newer":
            mine = parts.taking(mine, theirs, part)
        mine = _having_learned(mine, theirs, part)
        if standing == "diverged" or parts.value_of(mine, part) != parts.value_of(theirs, part):
            mine = parts.stamped(mine, [part], revision)
    return Merged(mine, overwrote)


def on_the_phone(mine: Character, theirs: Character) -> Character:
    for part, standing in _standings(mine, theirs).items():
        if standing in ("same", "newer"):
            mine = _having_learned(
                parts.taking(mine, theirs, part) if standing == "newer" else mine, theirs, part
            )
    return mine


def unapproved(character: Character) -> Character:
    """A newcomer's, since only the GM approves."""
    review = character.review
    for approval in character.approvals():
        if approval.verdict.status == "approved":
            review = review.with_verdict(approval.paper, Verdict("submitted"))
    return replace(character, review=review)


def _standings(mine: Character, theirs: Character) -> dict[str, str]:
    theirs = replace(theirs, npc=mine.npc)
    return {
        part: "same"
        if parts.value_of(mine, part) == parts.value_of(theirs, part)
        else relation(parts.ancestry(mine, part), parts.ancestry(theirs, part))
        for part in parts_in(mine)
    }


def _with_submission(mine: Character, theirs: Character, part: str) -> Character:
    """A player can submit a paper, or take that back, and change nothing else of a verdict."""
    status = parts.value_of(theirs, part).status
    if status == "approved":
        return mine
    return parts.with_field(mine, part, replace(parts.value_of(mine, part), status=status))


def _having_learned(mine: Character, theirs: Character, part: str) -> Character:
    known = parts.ancestry(mine, part)
    marks = merged(known, parts.ancestry(theirs, part))
    return mine if marks == known else replace(mine, history={**mine.history, part: marks})
