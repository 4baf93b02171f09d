"""Making, copying and deleting characters."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from secondwind.app import npc_creation, paths
from secondwind.app.actions import action
from secondwind.app.changes import Change, save
from secondwind.app.navigation import HOME, address_of
from secondwind.app.npc_creation import blank, free_names
from secondwind.app.seating import arrive, gm_table
from secondwind.app.state import App
from secondwind.campaign.heraldry.item_coats import with_coat_saved
from secondwind.core.campaign import Campaign
from secondwind.core.character import Character, Seat, Side
from secondwind.core.record import Name, Text
from secondwind.core.review import Review
from secondwind.files import documents, starter
from secondwind.files.arguments import Values, call
from secondwind.files.records import key_of
from secondwind.games import GAMES


@action
def create(app: App, rules: str, values: Values, name: Name = "", edit: str = "", build: Any = None) -> None:
    """`rules` is the name of some starter rules, or a campaign's key.

    `build` holds some first choices. `edit` makes a whole character, which is ready to play.
    """
    campaign = None if starter.is_name(rules) else app.campaign(rules)
    rule_set = campaign.rules if campaign else starter.rules(rules)
    character = blank(rule_set, id=app.new_id(), name=name.strip())
    for field, value in (build or {}).items():
        character = paths.with_value(character, ["build", field], value, field)
    if edit:
        character = call(GAMES[character.game].edits[edit], character, values)
    label = f"Made {name.strip() or 'a new character'}" + ". Change anything under Build" * bool(edit)
    brought = app.sync.bring(campaign, character) if campaign and campaign.id in app.library.shared else {}
    if campaign and campaign.can_seat(character):
        character = replace(character, seat=Seat(campaign.id))
    save(app, Change(label, arrive(app, [character]), extra_writes=brought))
    app.navigation.go(address_of(key_of(character), "play" if edit else "build"))


@action
def add_npc(
    app: App, key: str, values: Values, line: Text = "", name: Name = "", *, friend: bool = False
) -> None:
    """Everyone in the typed `line`, or else one NPC whose `name` is taken to the letter."""
    campaign = app.campaign(key)
    side: Side = "friend" if friend else ""
    if line and (arriving := npc_creation.arrivals(app, campaign, line, values)):
        seat_npcs(
            app, campaign, npc_creation.npcs_in(arriving), f"Added {npc_creation.news_of(arriving)}", side
        )
        return
    npc = blank(campaign.rules, name=free_names(app, campaign).take(name.strip() or "NPC"), npc=True)
    seat_npcs(app, campaign, [npc_creation.quickly_made(npc, values)], f"Added {npc.title}", side)


def seat_npcs(app: App, campaign: Campaign, npcs: Iterable[Character], label: str, side: Side = "") -> None:
    """Every new NPC comes to a table this way, and all of these in one step."""
    gm_table(campaign)
    seated = [replace(each, id=app.new_id(), seat=Seat(campaign.id, side=side)) for each in npcs]
    save(app, Change(label, arrive(app, seated)))


@action
def open_example(app: App, file: str) -> None:
    (item,) = documents.read(next(each for each in starter.examples() if each.file == file).data()).items
    assert isinstance(item, Character)
    name = free_names(app).take(item.title)
    example = replace(with_coat_saved(item), id=app.new_id(), name=name, history={})
    save(app, Change(f"Added {example.title}, an example that is yours to change", [example]))
    app.navigation.go(address_of(key_of(example), "play"))


@action
def duplicate(app: App, key: str) -> None:
    """Another NPC of the same kind comes fresh. A copy of anyone else is exact, and has no seat."""
    original = app.character(key)
    table = app.library.table_of(original) if original.npc else None
    name = free_names(app, table).take(original.title)
    copy = replace(original, copy="", history={}, name=name, seat=Seat(), review=Review())
    if table:
        seat_npcs(
            app, table, [replace(copy, play=type(copy.play)())], f"Added {copy.title}", original.seat.side
        )
    else:
        save(app, Change(f"Added {copy.title}", [replace(with_coat_saved(copy), id=app.new_id())]))


@action
def delete(app: App, key: str) -> None:
    """A campaign's characters and NPCs stay, each as a table of one."""
    item = app.item(key)
    label = f"Deleted {item.title}" + " (campaign)" * isinstance(item, Campaign)
    save(app, Change(label, deleted_keys=[key]))
    if app.navigation.key == key:
        app.navigation.go(HOME)
