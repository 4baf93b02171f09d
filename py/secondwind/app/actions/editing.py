"""Changing a character's build and notes, or a campaign's rules."""

from dataclasses import replace
from typing import Any

from secondwind.app import paths
from secondwind.app.arguments import Values, call
from secondwind.app.game_calls import amended
from secondwind.app.state import App
from secondwind.app.undo import Keystroke
from secondwind.files import starter
from secondwind.files.records import Item, fingerprint
from secondwind.rules.campaign import Campaign
from secondwind.rules.character import Character
from secondwind.rules.games import GAMES


def set_field(app: App, key: str, path: Any, label: str, value: Any, field: str = "") -> None:
    """`field` names the control that is being typed in, which keeps its text even if it is refused."""
    if field:
        app.place.typed[field] = value
    item = paths.with_value(app.item(key), path, value, label)
    keystroke = Keystroke(key + field, len(value), app.now) if field else None
    app.save(f"Changed “{label}”", _with_followers(app, key, item), keystroke=keystroke)
    app.place.typed.pop(field, None)


def add(app: App, key: str, path: Any, label: str, value: Any) -> None:
    app.save(label, _with_followers(app, key, paths.with_another(app.item(key), path, value)))


def remove(app: App, key: str, path: Any, label: str) -> None:
    app.save(label, _with_followers(app, key, paths.without(app.item(key), path)))


def edit(app: App, key: str, edit: str, label: str, values: Values) -> None:
    """One of the game's own `edits`."""
    character = app.character(key)
    edited = call(GAMES[character.game].edits[edit], character, values).settled()
    known = {bent.key for bent in character.bent_rules()}
    newly_bent = [f"Bent rule: {bent.text}" for bent in edited.bent_rules() if bent.key not in known]
    app.save(". ".join([label, *newly_bent[:1]]), [edited])


def amend(app: App, key: str, amendment: str, label: str, values: Values) -> None:
    """One of the game's own `amendments` to a campaign's catalogues."""
    campaign = app.campaign(key)
    rules = amended(campaign.rules, amendment, values)
    app.save(label, _with_followers(app, key, replace(campaign, rules=rules)))


def adopt_rules(app: App, keys: tuple[str, ...], under: str) -> None:
    """`under` is a game's id, for its starter rules, or a campaign's key."""
    rules = starter.rules(under) if under in GAMES else app.campaign(under).rules
    characters = [app.character(key).under(rules) for key in keys]
    app.save(
        f"Now under the rules of {rules.name}" if under not in GAMES else "Now under the starter rules",
        characters,
    )


def _with_followers(app: App, key: str, item: Item) -> list[Item]:
    """NPCs follow their campaign's rules unasked. A player's character is offered the update."""
    if isinstance(item, Character):
        return [item.settled()]
    before: Campaign = app.campaign(key)
    if item.rules is before.rules:
        return [item]
    npcs = [each for each in app.library.seated(before) if each.npc]
    return [
        item,
        *(npc.under(item.rules) for npc in npcs if fingerprint(npc.rules) == fingerprint(before.rules)),
    ]
