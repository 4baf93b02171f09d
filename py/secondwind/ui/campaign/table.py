"""The GM's table: who is on which side, and what has just happened."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from secondwind.app.chronicle_reading import current_scene, newest
from secondwind.campaign.chronicle.entry import ChronicleEntry
from secondwind.campaign.chronicle.feed import FeedItem, feed_item, time_of
from secondwind.core.character import Character
from secondwind.core.table import C
from secondwind.core.text.formatting import names_or_count
from secondwind.core.text.numbering import without_number
from secondwind.files.records import key_of
from secondwind.games import GAMES
from secondwind.ui.campaign import SeatedPage
from secondwind.ui.view import draws

_SMALLEST_BAND = 3
_IN_THE_FEED = 8
FRIENDS, FOES, NOT_FIGHTING, FALLEN = SIDES = "Friends", "Foes", "Not fighting", "Fallen"


class Band(NamedTuple):
    """NPCs who share a row. Anyone with a row of their own is a band of one, with no `name`."""

    name: str
    members: list[Character]

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.members]


@draws("campaign/table")
class TablePage(SeatedPage[C]):
    def prepare(self) -> None:
        super().prepare()
        self.away = [each for each in self.app.library.seated(self.campaign) if each.seat.away]
        self.away_keys = list(map(key_of, self.away))
        self.may_put_away = bool(self.actors) and all(each.npc for each in self.actors)
        self.wide, wanted = self.app.device.wide, self.app.navigation.beside
        self.beside = next((each for each in self.table.characters if self.wide and each.id == wanted), None)
        self.unfolded, self.scene = (
            tuple(self.app.navigation.unfolded),
            current_scene(self.app, self.campaign),
        )
        declared = GAMES[self.campaign.game].character.DECLARES_FIGHTS
        self.fighting = declared and any(each.round for each in self.table.characters)

    def opened(self, character: C) -> bool | None:
        """Whether they are open beside the list, or None if there is no room for that."""
        return character.id == self.app.navigation.beside if self.wide else None

    @property
    def in_order(self) -> Sequence[C]:
        return self.table.characters

    def go_of(self, character: C) -> str:
        """In a fight: "up", "gone", "down", or "" for one whose go is still to come."""
        return ""

    @property
    def ticked(self) -> str:
        ids = {each.id for each in self.actors}
        sets = (
            name
            for name, members, _ in self.selections()
            if set(members) == ids and (ids or name == "Nobody")
        )
        return next(sets, "") or names_or_count([each.title for each in self.actors])

    @cached_property
    def sides(self) -> dict[str, list[Band]]:
        """Friends and foes are always there, for the buttons in their headings."""
        kinds = Counter(without_number(each.title) for each in self.table.characters if each.npc)
        found: dict[str, dict[str, list[Character]]] = {side: {} for side in SIDES}
        for each in sorted(self.in_order, key=lambda each: self.fighting and each.down):
            side, kind = self._side_of(each), without_number(each.title)
            alike = kind if each.npc and kinds[kind] >= _SMALLEST_BAND else each.id
            found[side].setdefault(FALLEN if side == FALLEN else alike, []).append(each)
        return {
            side: [
                Band(name if len(members) > 1 or side == FALLEN else "", members)
                for name, members in bands.items()
            ]
            for side, bands in found.items()
            if bands or side in (FRIENDS, FOES)
        }

    def _side_of(self, character: Character) -> str:
        """A player's character who is down needs tests and treatment, so keeps a row among the friends."""
        if character.npc and character.down:
            return FALLEN
        if self.fighting and not character.round:
            return NOT_FIGHTING
        return FOES if character.is_foe else FRIENDS

    @property
    def feed(self) -> list[tuple[ChronicleEntry, str]]:
        """Each with its time, unless the one above has the same."""
        latest = list(
            takewhile(lambda each: not each.begins_scene, newest(self.app, self.campaign, _IN_THE_FEED))
        )
        times = [time_of(GAMES[self.campaign.game], each) for each in latest]
        return [
            (entry, when * (when != above))
            for entry, when, above in zip(latest, times, ["", *times], strict=False)
        ]

    def told(self, entry: ChronicleEntry) -> FeedItem:
        return feed_item(GAMES[self.campaign.game], entry)
