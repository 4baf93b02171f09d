"""A sheet's own modifiers, such as a wound, which count in every roll."""

from dataclasses import replace

from secondwind.rules.deryni.character import DeryniCharacter
from secondwind.rules.deryni.play.state import Modifier
from secondwind.rules.formatting import signed
from secondwind.rules.refusal import Refusal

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
    return _holding(character, (*character.play.modifiers, modifier), f"Modifier added: {_worded(modifier)}")


def change(character: DeryniCharacter, index: int, title: str, name: str, value: int) -> DeryniCharacter:
    old = find(character, index, title)
    new = replace(old, name=name, value=value)
    return _replacing(character, index, (new,), f"Modifier changed: {_worded(old)} to {_worded(new)}")


def switch(character: DeryniCharacter, index: int, title: str, *, active: bool) -> DeryniCharacter:
    new = replace(find(character, index, title), active=active)
    text = f"{_worded(new)} {'counts again' if active else 'no longer counts'}"
    return _replacing(character, index, (new,), text)


def remove(character: DeryniCharacter, index: int, title: str) -> DeryniCharacter:
    return _replacing(character, index, (), f"Modifier removed: {_worded(find(character, index, title))}")


def _worded(modifier: Modifier) -> str:
    return f"{modifier.title} {signed(modifier.value)}"


def _replacing(
    character: DeryniCharacter, index: int, new: tuple[Modifier, ...], text: str
) -> DeryniCharacter:
    held = character.play.modifiers
    return _holding(character, held[:index] + new + held[index + 1 :], text)


def _holding(character: DeryniCharacter, held: tuple[Modifier, ...], text: str) -> DeryniCharacter:
    after = character.playing(modifiers=held)
    if after.penalty != character.penalty:
        text += f", now {signed(after.penalty)} in all" if after.penalty else ", now no penalty"
    return after.logged(text)
