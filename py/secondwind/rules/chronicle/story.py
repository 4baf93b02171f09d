"""Passages in words, by game day."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from secondwind.rules.chronicle.entry import Entry, Share
from secondwind.rules.chronicle.passages import Passage, for_players, passages
from secondwind.rules.events import GROWTH, ROLL, Event
from secondwind.rules.formatting import count, day_hour_minute, listing, number, time_of_day
from secondwind.rules.game import Game
from secondwind.rules.names import folded
from secondwind.rules.wording import sentence

_NAMED_AT_MOST = 8
_SENTENCES_IN_A_HEADLINE = 3


@dataclass(frozen=True)
class Detail:
    """Some lines, under a round's name if they are a fight's."""

    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Told:
    """One passage. `ids` are its entries', and `who` its characters'."""

    ids: tuple[str, ...]
    kind: Literal["move", "fight", "growth", "line"]
    day: str
    time: str
    headline: str
    outcome: str
    details: tuple[Detail, ...]
    who: frozenset[str]
    private: bool

    def mentions(self, words: Iterable[str]) -> bool:
        lines = (line for each in self.details for line in each.lines)
        return mentions("\n".join([self.day, self.headline, self.outcome, *lines]), words)


@dataclass(frozen=True)
class Chapter:
    """The one that is still being played has no `end`."""

    number: int
    end: Entry | None
    told: tuple[Told, ...] = ()

    @property
    def heading(self) -> str:
        title = "So far" if self.end is None else self.end.title.strip()
        return f"Chapter {self.number}" + f": {title}" * bool(title)

    @property
    def recap(self) -> str:
        return self.end.text if self.end else ""

    @property
    def days(self) -> list[tuple[str, list[Told]]]:
        return [(day, list(told)) for day, told in groupby(self.told, key=lambda each: each.day)]


def mentions(text: str, words: Iterable[str]) -> bool:
    """`words` are folded already."""
    plain = folded(text)
    return all(word in plain for word in words)


class Teller:
    """The players are told the gist of an event, since its numbers could give a secret away."""

    def __init__(self, game: Game, *, to_players: bool) -> None:
        self._game, self._to_players = game, to_players

    def tell(self, entries: Iterable[Entry]) -> tuple[Told, ...]:
        found = passages(entries)
        return tuple(map(self._told, for_players(self._game, found) if self._to_players else found))

    def _told(self, passage: Passage) -> Told:
        first, shares = passage.entries[0], passage.shares
        kind: Literal["move", "fight", "growth", "line"] = "growth" if first.of_growth else "move"
        details = [Detail("", tuple(line for each in passage.entries for line in self._lines(each)))]
        if not shares:
            kind, headline, outcome, details = "line", first.text, "", []
        elif passage.fight:
            kind, headline, outcome = "fight", self._of_a_fight(passage), self._aftermath(passage)
            details = [] if first.folded else list(self._rounds(passage))
        elif len(first.shares) > 1:
            headline, outcome = self._of_a_group(first)
            if self._to_players and len(details[0].lines) == 1:
                details = []
        else:
            said = [self._said(event) for share in shares for event in share.events]
            headline, outcome = f"{shares[0].name}: {'. '.join(said[:_SENTENCES_IN_A_HEADLINE])}", ""
            if (more := len(said) - _SENTENCES_IN_A_HEADLINE) > 0:
                outcome, details = f"And {more} more", [Detail("", tuple(said))]
            else:
                details = []
        clock, dated = first.at.clock, self._game.telling.KEEPS_DAYS
        day, time = (f"Day {number(day_hour_minute(clock)[0])}", time_of_day(clock)) if dated else ("", "")
        ids, who = tuple(each.id for each in passage.entries), frozenset(each.id for each in shares)
        return Told(ids, kind, day, time, headline, outcome, tuple(details), who, passage.private)

    def _said(self, event: Event) -> str:
        if not self._to_players:
            return sentence(self._game.id, event)
        if event.MUTUAL:
            return self._game.wording.headline(event)
        outcome = ", passed" if self._game.telling.passes(event) else ", failed"
        return self._gist(event) + outcome * (event.about == ROLL)

    def _gist(self, event: Event) -> str:
        return self._game.telling.gist(event) or sentence(self._game.id, event)

    def _lines(self, entry: Entry) -> Iterator[str]:
        """Those to whom the very same thing happened share a line."""
        yield from dict.fromkeys(
            self._said(each) for share in entry.shares for each in share.events if each.MUTUAL
        )
        alike: dict[str, list[str]] = {}
        for share in entry.shares:
            text = ". ".join(_counted(self._said(each) for each in share.events if not each.MUTUAL))
            alike.setdefault(text, []).append(share.name)
        yield from (f"{_names(names)}: {text}" for text, names in alike.items() if text)

    def _of_a_group(self, entry: Entry) -> tuple[str, str]:
        actors = [each for each in entry.shares if not each.aside] or entry.shares
        lead = actors[0].events[0]
        if lead.MUTUAL:
            return self._game.wording.headline(lead), ""
        what = Counter(self._gist(each.events[0]) for each in actors if each.events).most_common(1)[0][0]
        if lead.about == ROLL and len(actors) > 1:
            sides = {True: list[str](), False: list[str]()}
            for each in actors:
                sides[self._game.telling.passes(each.events[0])].append(each.name)
            named = (
                f"{'Passed' if side else 'Failed'}: {_names(names)}" for side, names in sides.items() if names
            )
            return what, ". ".join(named)
        others = [each for each in actors if lead.about == GROWTH and self._gist(each.events[0]) != what]
        exceptions = ". ".join(f"{each.name}: {self._gist(each.events[0])}" for each in others)
        alike = [each for each in actors if each not in others]
        return f"{what}: {_company(alike, party=entry.party and not others)}", exceptions

    def _of_a_fight(self, passage: Passage) -> str:
        fighters, party = (
            [own[-1] for own in passage.by_character],
            any(each.party for each in passage.entries),
        )
        sides = ([each for each in fighters if each.npc is npc] for npc in (False, True))
        named = (_company(side, party=party and not side[0].npc) for side in sides if side)
        # An NPC may be on either side.
        return f"A fight of {count(passage.rounds, self._game.telling.ROUND)}: {'; '.join(named)}"

    def _aftermath(self, fight: Passage) -> str:
        said = []
        for own in fight.by_character:
            hurts = self._game.telling.hurts([event for share in own for event in share.events])
            if state := ", ".join(filter(None, (*_counted(hurts), own[-1].fate.replace("-", " ")))):
                said.append(f"{own[-1].name}: {state}")
        return ". ".join(said)

    def _rounds(self, passage: Passage) -> Iterator[Detail]:
        for round, entries in groupby(passage.entries, key=lambda each: each.round):
            lines = tuple(line for each in entries for line in self._lines(each))
            yield Detail(f"{self._game.telling.ROUND.capitalize()} {round}", lines)


def _counted(texts: Iterable[str]) -> list[str]:
    return [text + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for text, times in Counter(texts).items()]


def _company(shares: Sequence[Share], *, party: bool) -> str:
    return _names(["the party"] * party + [each.name for each in shares if each.npc or not party])


def _names(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST + 1
    return listing(names if more <= 1 else [*names[: _NAMED_AT_MOST - 1], f"{more} more"])
