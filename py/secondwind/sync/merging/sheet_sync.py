"""Syncing a character's sheet: its name, build, kit and review. Both edit it, so it merges by part."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from secondwind.app.exchange.part_merge import USUAL_CHOICE, PartMerge, part_merge
from secondwind.core import parts, versioning
from secondwind.core.character import Character
from secondwind.core.review import Verdict
from secondwind.core.rule_set import RuleSet
from secondwind.files import codec
from secondwind.files.header import Fields
from secondwind.files.records import digest
from secondwind.games import GAMES

_SECTIONS = ("build", "kit", "review")


def parts_in(character: Character) -> list[str]:
    return [part for part in parts.parts_of(character) if parts.section_of(part) in _SECTIONS]


def to_fields(character: Character) -> Fields:
    sections = {name: codec.write(getattr(character, name), lean=True) for name in _SECTIONS}
    history = versioning.versions_of(character, parts_in(character))
    return {"name": character.name, **sections, "history": history}


def hash_of(character: Character) -> str:
    return digest(to_fields(character))


def read(fields: Mapping[str, Any], id: str, rules: RuleSet, *others: str) -> Character:
    """Reads only the sheet and the `others` named, so a message can never set a seat or the GM's notes."""
    chosen = {name: fields[name] for name in ("name", "history", *_SECTIONS, *others) if name in fields}
    if others and isinstance(marks := fields.get("marks"), dict) and isinstance(chosen.get("history"), dict):
        chosen["history"] = chosen["history"] | marks
    return replace(codec.read(chosen, GAMES[rules.game].character), id=id, rules=rules)


def merge_at_table(mine: Character, theirs: Character, revision: int) -> tuple[Character, bool]:
    """The merged character, and whether it has lost something that only this side had.

    Only the table settles a part that both have changed, or each would answer the other for ever.
    """
    overwrote = False
    for each in _merges(mine, theirs):
        if parts.section_of(each.part) != "review":
            choice = USUAL_CHOICE.get(each.standing) or ("both" if each.may_keep_both else "theirs")
            overwrote |= each.standing == "diverged" and choice == "theirs"
            mine = each.applied(mine, choice, revision)
        elif each.standing != "older":
            mine = _with_submission(mine, theirs, each.part) if each.standing == "newer" else mine
            mine = versioning.merge_versions(mine, theirs, [each.part])
            if parts.value_of(mine, each.part) != parts.value_of(theirs, each.part):
                mine = versioning.bump(mine, [each.part], revision)
    return mine, overwrote


def merge_on_phone(mine: Character, theirs: Character) -> Character:
    for each in _merges(mine, theirs):
        if each.standing in ("same", "newer"):
            if parts.value_of(mine, each.part) != parts.value_of(each.theirs, each.part):
                mine = parts.with_part_of(mine, each.theirs, each.part)
            mine = versioning.merge_versions(mine, theirs, [each.part])
    return mine


def unapproved(character: Character) -> Character:
    """For a new character, as only the GM approves."""
    review = character.review
    for approval in character.approvals():
        if approval.verdict.status == "approved":
            review = review.with_verdict(approval.paper, Verdict("submitted"))
    return replace(character, review=review)


def _merges(mine: Character, theirs: Character) -> list[PartMerge]:
    theirs = replace(theirs, npc=mine.npc)
    return [part_merge(mine, theirs, part) for part in parts_in(mine)]


def _with_submission(mine: Character, theirs: Character, part: str) -> Character:
    """A player can submit a paper, or take that back, and change nothing else of a verdict."""
    status = parts.value_of(theirs, part).status
    if status == "approved":
        return mine
    return parts.with_field(mine, part, replace(parts.value_of(mine, part), status=status))
