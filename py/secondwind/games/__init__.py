"""The games on offer. Each is imported when it is first used, so that no player waits for another's."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from secondwind.core.game import Game

TITLES = {"deryni": "FUDGE Deryni", "vers": "VERS", "fudge": "Plain Fudge"}
SOURCES = {
    "deryni": "secondwind.games.deryni:DERYNI",
    "vers": "secondwind.games.vers:VERS",
    "fudge": "secondwind.games.plain_fudge:PLAIN_FUDGE",
}


class Games(Mapping[str, Game]):
    """By id. Looking one up loads it, and `values` loads them all."""

    def __init__(self) -> None:
        self.loaded: dict[str, Game] = {}

    def __getitem__(self, id: str) -> Game:
        if id not in self.loaded:
            self.loaded[id] = resolve_name(SOURCES[id])
        return self.loaded[id]

    def __contains__(self, id: object) -> bool:
        return id in SOURCES

    def __iter__(self) -> Iterator[str]:
        return iter(SOURCES)

    def __len__(self) -> int:
        return len(SOURCES)


GAMES = Games()
