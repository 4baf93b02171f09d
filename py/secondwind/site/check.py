"""`secondwind check FILE`: read a file as the app would, and print what it holds."""

import sys
from pathlib import Path

from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.files import documents, json_text, stat_block
from secondwind.files.records import Item
from secondwind.games import TITLES

UNREADABLE = 2


def check(path: Path) -> int:
    try:
        with path.open("rb") as file:
            contents = documents.read(file.read(json_text.MOST_BYTES + 1))
    except (OSError, Refusal) as error:
        _print(f"{path}: {error.strerror if isinstance(error, OSError) else error}", error=True)
        return UNREADABLE
    _print("\n\n".join(map(_describe, contents.items)))
    for problem in contents.problems:
        _print(f"{path}: {problem}", error=True)
    return UNREADABLE if contents.problems else 0


def _describe(item: Item) -> str:
    if isinstance(item, Character):
        return f"{stat_block.stat_block(item)}\n{stat_block.bent_rules(item)}"
    return stat_block.one_line(f"{item.title} ({TITLES[item.game]} campaign)")


def _print(text: str, *, error: bool = False) -> None:
    """In any terminal's encoding, with a file's control characters made harmless."""
    stream = sys.stderr if error else sys.stdout
    text = stat_block.one_line(text) if error else text
    stream.write(text.encode(stream.encoding, "backslashreplace").decode(stream.encoding) + "\n")
