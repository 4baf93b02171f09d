"""Choosing a coat of arms."""

from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.state import App
from secondwind.campaign.heraldry.blazon import blazon_of, parse_blazon
from secondwind.campaign.heraldry.default_coat import default_coat
from secondwind.campaign.heraldry.item_coats import coat_noun, has_unreadable_blazon, with_blazon
from secondwind.core.campaign import Campaign
from secondwind.core.record import Name
from secondwind.core.refusal import Refusal
from secondwind.files.records import Item


def may_choose(item: Item) -> bool:
    return not isinstance(item, Campaign) or item.table is not None


def label_for(item: Item) -> str:
    return f"{item.title} has a new {coat_noun(item.game).lower()}"


@action
def choose_coat(app: App, key: str, blazon: Name = "") -> None:
    """With no blazon, it is the suggested one again."""
    item = app.item(key)
    if not may_choose(item):
        raise Refusal("That is for the campaign's GM to choose.")
    if blazon and not parse_blazon(blazon):
        raise Refusal("That blazon cannot be drawn here.")
    if blazon != item.blazon:
        chosen = with_blazon(item, blazon)
        save(app, Change(label_for(item), [chosen], overwriting=has_unreadable_blazon(item)))


@action
def another_coat(app: App, key: str) -> None:
    choose_coat(app, key, blazon_of(default_coat(app.new_id())))
