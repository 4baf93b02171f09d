"""Making, copying and deleting characters."""

import re
from dataclasses import replace
from itertools import count
from typing import Any

from secondwind.app import paths
from secondwind.app.actions import action
from secondwind.app.navigation import HOME, address_of
from secondwind.app.state import App
from secondwind.files import documents, starter
from secondwind.files.arguments import Values, call
from secondwind.files.records import key_of, kind_of
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character, Seat
from secondwind.rules.games import GAMES
from secondwind.rules.record import Name
from secondwind.rules.review import Review
from secondwind.rules.rule_set import RuleSet
from secondwind.rules.seating import seated_at


@action
def create(app: App, rules: str, values: Values, name: Name = "", edit: str = "", build: Any = None) -> None:
    """`rules` is a game's id, for its starter rules, or a campaign's key.

    `build` holds some first choices. `edit` makes a whole character, which opens on its sheet.
    """
    campaign = None if rules in GAMES else app.campaign(rules)
    character = _blank(app, campaign.rules if campaign else starter.rules(rules), name.strip())
    for field, value in (build or {}).items():
        character = paths.with_value(character, ["build", field], value, field)
    if edit:
        character = call(GAMES[character.game].edits[edit], character, values)
    label = f"Made {name.strip() or 'a new character'}" + ". Change anything under Build" * bool(edit)
    app.save(label, [seated_at(character, campaign)])
    app.navigation.go(address_of(key_of(character), "sheet" if edit else "build"))


@action
def add_npc(app: App, key: str, values: Values, name: Name = "") -> None:
    campaign = app.campaign(key)
    npc = replace(_blank(app, campaign.rules, _unused(app, name.strip() or "NPC", campaign)), npc=True)
    npc = call(GAMES[npc.game].edits["quick_npc"], npc, values)
    app.save(f"Added {npc.title}", [seated_at(npc, campaign)])


@action
def open_example(app: App, file: str) -> None:
    (item,) = documents.read(next(each for each in starter.examples() if each.file == file).data()).items
    assert isinstance(item, Character)
    example = replace(item, id=app.new_id(), name=_unused(app, item.title), history={})
    app.save(f"Added {example.title}, an example that is yours to change", [example])
    app.navigation.go(address_of(key_of(example), "play"))


@action
def duplicate(app: App, key: str) -> None:
    """Another NPC of the same kind comes fresh. A copy of anyone else is exact, and has no seat."""
    original = app.character(key)
    table = app.library.table_of(original) if original.npc else None
    name = _unused(app, original.title, table)
    copy = replace(original, id=app.new_id(), copy="", history={}, name=name, seat=Seat(), review=Review())
    if table:
        copy = seated_at(replace(copy, play=type(copy.play)()), table)
    app.save(f"Added {copy.title}", [copy])


@action
def delete(app: App, key: str) -> None:
    """A campaign's characters and NPCs stay, each as a table of one."""
    item = app.item(key)
    app.save(f"Deleted {item.title}" + " (campaign)" * (kind_of(item) == "campaign"), deleting=[key])
    if app.navigation.key == key:
        app.navigation.go(HOME)


def _blank(app: App, rules: RuleSet, name: str) -> Character:
    kind: Any = GAMES[rules.game].character
    character: Character = kind(id=app.new_id(), name=name, rules=rules)
    return character


def _unused(app: App, name: str, table: Campaign | None = None) -> str:
    """The name itself if it is free, else with the next number: Bandit, Bandit 2, Bandit 3."""
    taken = {each.name for each in (app.library.seats(table) if table else app.library.summaries()).values()}
    if name not in taken:
        return name
    stem = re.sub(r" \d{1,6}$", "", name)[:190]
    return next(numbered for number in count(2) if (numbered := f"{stem} {number}") not in taken)
