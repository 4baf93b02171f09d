"""Who else changes when a record does."""

from secondwind.app.state import App
from secondwind.files.records import Item, same_rules
from secondwind.rules.character import Character


def with_followers(app: App, item: Item) -> list[Item]:
    """NPCs follow their campaign's rules unasked. A player's character is offered the update."""
    if isinstance(item, Character):
        return [item.fitted_to_sheet()]
    before = app.library.campaign(item.id)
    if before is None or item.rules is before.rules:
        return [item]
    npcs = [each for each in app.library.seated(before) if each.npc]
    return [
        item,
        *(npc.with_rules(item.rules) for npc in npcs if same_rules(npc.rules, before.rules)),
    ]
