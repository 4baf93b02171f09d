"""A sheet's own modifiers, such as a wound, which count in every roll."""

from dataclasses import replace

from secondwind.core.refusal import Refusal
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.events import ModifierChanged, ModifierSwitched
from secondwind.games.deryni.play.state import Modifier

MOST_MODIFIERS = 100


def find(character: DeryniCharacter, index: int, title: str) -> Modifier:
    """`title` makes sure that it is the one that was meant, should the list have changed meanwhile."""
    held = character.play.modifiers
    if index >= len(held) or held[index].title != title:
        raise Refusal("That modifier is no longer there.")
    return held[index]


def add(character: DeryniCharacter, modifier: Modifier) -> DeryniCharacter:
    if len(character.play.modifiers) >= MOST_MODIFIERS:
        raise Refusal(f"{character.title} can have {MOST_MODIFIERS} modifiers at most.")
    return _holding(character, len(character.play.modifiers), modifier, ModifierChanged(after=modifier))


def change(character: DeryniCharacter, index: int, title: str, name: str, value: int) -> DeryniCharacter:
    old = find(character, index, title)
    new = replace(old, name=name, value=value)
    return _holding(character, index, new, ModifierChanged(old, new))


def switch(character: DeryniCharacter, index: int, title: str, *, active: bool) -> DeryniCharacter:
    new = replace(find(character, index, title), active=active)
    return _holding(character, index, new, ModifierSwitched(new))


def remove(character: DeryniCharacter, index: int, title: str) -> DeryniCharacter:
    return _holding(character, index, None, ModifierChanged(before=find(character, index, title)))


def _holding(
    character: DeryniCharacter, index: int, new: Modifier | None, event: ModifierChanged | ModifierSwitched
) -> DeryniCharacter:
    held = character.play.modifiers
    after = character.playing(modifiers=(*held[:index], *filter(None, [new]), *held[index + 1 :]))
    return after.logged(replace(event, penalty=None if after.penalty == character.penalty else after.penalty))
