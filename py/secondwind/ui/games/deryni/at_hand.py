"""What a Deryni character's pins stand for: any skill, an Attribute or a power."""

from functools import partial

from secondwind.core.record import slug
from secondwind.core.refusal import Refusal
from secondwind.fudge import content, rolls
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.ui.at_hand import AtHand, Rollable
from secondwind.ui.markup import show


def at_hand(character: DeryniCharacter) -> AtHand:
    return AtHand(character, partial(_rollable, character))


def _rollable(character: DeryniCharacter, pin: str) -> tuple[str, Rollable] | None:
    kind, _, key = pin.partition(":")
    if behind := content.power_behind(character.rules, f"skill:{pin}") if not key else None:
        kind, key = "power", behind.id
    try:
        if kind == "power" and key:
            power, trait = content.power_called(character.rules, key)
            level, tap = rolls.check(character, trait).level, show("roll", power=power.id)
            return f"power:{power.id}", Rollable(power.name, str(level), tap, f"costs {power.cost}")
        trait = pin
        if not (kind == "attribute" and key):
            listed = character.rules.skill(pin)
            pin = listed.id if listed else slug(pin)
            trait = f"skill:{pin}"
        check = rolls.check(character, trait)
    except Refusal:
        return None
    return pin, Rollable(check.trait, str(check.level), show("roll", trait=trait))
