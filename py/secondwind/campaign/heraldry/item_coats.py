"""The coat of a character or a campaign."""

from functools import lru_cache

from secondwind.campaign.heraldry.blazon import blazon_of, parse_blazon
from secondwind.campaign.heraldry.coat import Coat
from secondwind.campaign.heraldry.default_coat import default_coat
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character
from secondwind.core.parts import Item, with_field


@lru_cache(maxsize=256)
def coat_or_default(blazon: str, id: str) -> Coat:
    """A blazon that cannot be parsed stays stored as it is, and the default coat is shown for it."""
    return parse_blazon(blazon) or default_coat(id)


def coat_of(item: Character | Campaign) -> Coat:
    return coat_or_default(item.blazon, item.id)


def has_unreadable_blazon(item: Character | Campaign) -> bool:
    """It may come from a later release, or from a file that was edited by hand."""
    return bool(item.blazon.strip()) and parse_blazon(item.blazon) is None


def with_blazon(item: Item, blazon: str) -> Item:
    return with_field(item, "kit.blazon" if isinstance(item, Character) else "blazon", blazon)


def with_coat_saved(item: Item) -> Item:
    """Call it before giving an item a new id, which would change its default coat."""
    return item if item.blazon else with_blazon(item, blazon_of(coat_of(item)))


def coat_noun(game: str) -> str:
    return "Emblem" if game != "deryni" else "Coat of arms"
