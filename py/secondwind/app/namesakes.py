"""An NPC that comes to a table, or back to it, may find that another has taken its name."""

from collections.abc import Iterable
from dataclasses import replace

from secondwind.core.character import Character
from secondwind.core.text.numbering import FreeNames
from secondwind.files.records import Item, key_of
from secondwind.storage.library import Library


def renamed(library: Library, items: Iterable[Item | None]) -> tuple[dict[str, Item], str]:
    """By key, those that need another name, and sentences to add to what is said."""
    characters = {key_of(each): each for each in items if isinstance(each, Character)}
    npcs = {key: each for key, each in characters.items() if each.npc and _arrives(library, each)}
    changed, said = dict[str, Item](), ""
    for table in filter(None, map(library.campaign, sorted({each.seat.table for each in npcs.values()}))):
        coming = [each for each in npcs.values() if each.seat.table == table.id]
        taken = {each.name for key, each in library.seats(table).items() if key not in characters}
        taken |= {
            each.name for key, each in characters.items() if key not in npcs and each.seat.table == table.id
        }
        free = FreeNames((*taken, *(each.name for each in coming)))
        for npc in coming:
            if npc.name in taken:
                changed[key_of(npc)] = other = replace(npc, name=free.take(npc.title))
                said += f". {npc.title} is now {other.title}"
            taken.add(npc.name)
    return changed, said


def _arrives(library: Library, npc: Character) -> bool:
    """It is new to its table, or its name is."""
    known = library.get(key_of(npc))
    return not (isinstance(known, Character) and (known.seat.table, known.name) == (npc.seat.table, npc.name))
