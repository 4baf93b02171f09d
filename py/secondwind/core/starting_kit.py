"""The gear that comes with a suggested character, in any game."""

from dataclasses import replace

from secondwind.core.table import C


def with_starting_gear(character: C, gear: str) -> C:
    """Whatever is written there already is the player's, and stays."""
    if character.kit.gear.strip():
        return character
    return replace(character, kit=replace(character.kit, gear=gear))
