"""Characters, campaigns and rule sets as JSON. A file carries its rules; stored records share them."""

import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from secondwind.campaign.heraldry.item_coats import with_coat_saved
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat
from secondwind.core.game import Game
from secondwind.core.record import Name
from secondwind.core.rule_set import RuleSet
from secondwind.files import codec, scalars, starter
from secondwind.files.errors import Unreadable
from secondwind.files.foes import migrate_foe_lines
from secondwind.files.header import Fields, open_document, with_header
from secondwind.files.migrations import version_1, version_2
from secondwind.games import GAMES

Item = Character | Campaign
ItemT = TypeVar("ItemT", Character, Campaign)
# (game, fingerprint) -> the stored rule set
FindRules = Callable[[str, str], RuleSet]

ITEM_KINDS = ("character", "campaign")
_sorted_json = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def kind_of(item: Item) -> str:
    return "character" if isinstance(item, Character) else "campaign"


def key_of(item: Item) -> str:
    return f"{kind_of(item)}:{item.id}"


def digest(data: object) -> str:
    return hashlib.sha256(_sorted_json(data).encode()).hexdigest()[:16]


def _cached_hash(rules: RuleSet, key: str, **overrides: str) -> str:
    cached: dict[str, str] = vars(rules)
    if key not in cached:
        cached[key] = digest([rules.game, codec.write(rules, lean=True) | overrides])
    return cached[key]


def fingerprint(rules: RuleSet) -> str:
    """A hash of the content."""
    return _cached_hash(rules, "fingerprint")


def fingerprint_without_name(rules: RuleSet) -> str:
    """A hash of all but the name, since a campaign that is renamed plays as it did."""
    return _cached_hash(rules, "substance", name="")


def same_rules(one: RuleSet, other: RuleSet) -> bool:
    return one is other or fingerprint_without_name(one) == fingerprint_without_name(other)


@cache
def _empty_rules(game: str) -> RuleSet:
    return GAMES[game].rule_set()


def write_item(item: Item, rules: object, *, lean: bool) -> Fields:
    """`rules` is what to write for them: their fingerprint, or the rules themselves."""
    fields = codec.write(item.copy_with(rules=_empty_rules(item.game)), lean=lean)
    fields.pop("rules", None)
    name = item.name if isinstance(item, Character) else item.rules.name
    return with_header(
        kind_of(item), {"id": item.id, "name": name, "game": item.game, **fields, "rules": rules}
    )


def write_rules(rules: RuleSet) -> Fields:
    return with_header("rules", {"game": rules.game, "rules": codec.write(rules, lean=True)})


def read_rules(data: object) -> RuleSet:
    _, fields = open_document(data, "rules")
    game = _take_game(fields)
    return codec.read(fields.get("rules"), game.rule_set, ".rules")


def read_item(data: object, find_rules: FindRules | None = None) -> Item:
    kind, fields = open_document(data, *ITEM_KINDS)
    game, written = _take_game(fields), fields.pop("rules", None)
    if isinstance(written, str) and find_rules:
        rules = find_rules(game.id, written)
    else:
        rules = starter.rules(game.id) if written is None else codec.read(written, game.rule_set, ".rules")
    if kind == "character":
        return _with_an_id(replace(codec.read(fields, game.character), rules=rules))
    name = codec.read(fields.pop("name", rules.name) or "", Name, ".name")
    campaign = _with_an_id(replace(codec.read({**fields, "rules": {}}, Campaign), rules=rules))
    campaign = migrate_foe_lines(campaign)
    matches = (rules.campaign, rules.name) == (campaign.id, name)
    return campaign if matches else _named(campaign, campaign.id, name)


def as_a_copy(item: Item, id: str, why: str) -> Item:
    item, name = with_coat_saved(item), f"{item.title[:180]} ({why})"
    if isinstance(item, Character):
        return replace(item, id=id, name=name, seat=Seat())
    return _named(item, id, name)


def _named(campaign: Campaign, id: str, name: str) -> Campaign:
    """A rule set carries its campaign's id and name to every character built under it."""
    return replace(campaign, id=id, rules=replace(campaign.rules, campaign=id, name=name))


def _with_an_id(item: ItemT) -> ItemT:
    """A file with no id gets a hash of its version 1 form, so that every release gives it the same id."""
    if item.id:
        return item
    fields = write_item(item, fingerprint(item.rules), lean=True)
    return replace(item, id=digest(version_1.downgrade(version_2.downgrade(fields))))


def fallback_rules(game: str, lost: str) -> RuleSet:
    """The starter rules in place of the damaged set `lost`, so that its characters still open."""
    rules = starter.rules(game)
    if fingerprint(rules) == lost:
        return rules
    mark = lost if re.fullmatch("[0-9a-f]{16}", lost) else ""
    return replace(rules, name="Starter rules, standing in for damaged ones", excerpt_of=mark)


def _take_game(fields: Fields) -> Game:
    try:
        return GAMES[scalars.one_of(fields.pop("game", None), {id: id for id in GAMES})]
    except Unreadable as error:
        raise Unreadable(f"The field game {error}.") from error
