"""Passages in words, by game day."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from secondwind.campaign.chronicle.entry import Entry, Share
from secondwind.campaign.chronicle.passages import Passage, for_players, passages
from secondwind.core.announcement import sentence
from secondwind.core.event import GROWTH, ROLL, Event, injuries
from secondwind.core.game import Game
from secondwind.core.text.formatting import count, day_hour_minute, listing, number, time_of_day
from secondwind.core.text.names import folded
from secondwind.core.text.numbering import without_number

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
    # By the GM's choice.
    private: bool
    # In the GM's version: the players get none of it, by her choice or by its nature.
    withheld: bool = False
    # In the GM's version: their headline, if they get less than hers tells.
    players_read: str = ""
    worded_twice: bool = False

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
        title = "So far" if self.end is None else self.end.whole_title.strip()
        return f"Chapter {self.number}" + f": {title}" * bool(title)

    @property
    def recap(self) -> str:
        return self.end.whole_text if self.end else ""

    @property
    def folded(self) -> bool:
        """Until its moves are brought back."""
        moves = (each.kind == "move" or (each.kind == "fight" and each.details) for each in self.told)
        return bool(self.end and self.end.folded) and not any(moves)

    @property
    def days(self) -> list[tuple[str, list[Told]]]:
        return [(day, list(told)) for day, told in groupby(self.told, key=lambda each: each.day)]


def mentions(text: str, words: Iterable[str]) -> bool:
    """`words` are folded already."""
    plain = folded(text)
    return all(word in plain for word in words)


class Teller:
    """The players are told the summary of an event, since its numbers could give a secret away."""

    def __init__(self, game: Game, public_names: Collection[str] = (), *, to_players: bool) -> None:
        self._game, self._public_names, self._to_players = game, public_names, to_players

    def tell(self, entries: Iterable[Entry], going_on: Sequence[Entry] = ()) -> tuple[Told, ...]:
        """`going_on` is the fight that was under way just before the first entry."""
        found = passages(self._game, entries, going_on)
        if self._to_players:
            return tuple(self._told(self._without_typed_text(each)) for each in for_players(found))
        return tuple(map(self._told_to_the_gm, found))

    def _told_to_the_gm(self, passage: Passage) -> Told:
        told, public = self._told(passage), next(for_players([passage]), None)
        if passage.entries[0].rivals:
            told = replace(told, worded_twice=passage.entries[0].worded_twice)
        if public is None:
            return replace(told, withheld=True)
        if passage.fight or _deeds(public := self._without_typed_text(public)) == _deeds(passage):
            return told
        theirs = Teller(self._game, to_players=True)._told(public)
        return replace(told, players_read=". ".join(filter(None, (theirs.headline, theirs.outcome))))

    def _without_typed_text(self, passage: Passage) -> Passage:
        def plain(share: Share) -> Share:
            return share.but(
                events=tuple(each.without_typed_text(self._public_names) for each in share.events)
            )

        entries = (each.but(shares=tuple(map(plain, each.shares))) for each in passage.entries)
        return replace(passage, entries=tuple(entries))

    def _told(self, passage: Passage) -> Told:
        first, shares = passage.entries[0], passage.shares
        kind: Literal["move", "fight", "growth", "line"] = "growth" if first.of_growth else "move"
        details = [Detail("", tuple(line for each in passage.entries for line in self._lines(each)))]
        if not shares:
            kind, headline, outcome, details = "line", first.whole_text, "", []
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
        clock, dated = first.at.clock, self._game.character.HAS_DAYS
        day, time = (f"Day {number(day_hour_minute(clock)[0])}", time_of_day(clock)) if dated else ("", "")
        ids, who = tuple(each.id for each in passage.marked_together), frozenset(each.id for each in shares)
        return Told(ids, kind, day, time, headline, outcome, tuple(details), who, passage.private)

    def _said(self, event: Event) -> str:
        if not self._to_players:
            return sentence(event)
        if event.MUTUAL:
            return event.headline()
        return _summary(event) + f", {event.roll_outcome}" * (event.about == ROLL)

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
        """What most of them did, and then how it went or what the rest did."""
        actors = [each for each in entry.shares if each.events and not each.aside] or entry.shares
        if (lead := actors[0].events[0]).MUTUAL:
            return lead.headline(), ""
        by_summary = _sorted_by(actors, lambda events: _summary(events[0].as_it_ended(events[1:])))
        what = max(by_summary, key=lambda summary: len(by_summary[summary]))
        if lead.about == ROLL and len(actors) > 1 and len(by_summary) == 1:
            sides = _sorted_by(actors, lambda events: events[0].roll_outcome.capitalize())
            return what, ". ".join(
                f"{side}: {_company(sides[side])}" for side in sorted(sides, key="Passed".__ne__)
            )
        most = _company(by_summary.pop(what), party=entry.party and not by_summary)
        others = [f"{_company(each)}: {summary}" for summary, each in by_summary.items()]
        grown = (
            f"{each.name}: {_summary(event)}"
            for each in actors
            for event in each.events[1:]
            if event.about == GROWTH
        )
        return f"{what}: {most}", ". ".join([*others, *grown])

    def _of_a_fight(self, fight: Passage) -> str:
        fighters = sorted((own[-1] for own in fight.by_character), key=lambda each: each.npc)
        company = _company(fighters, party=any(each.party for each in fight.entries))
        return f"A fight of {count(fight.rounds, self._game.character.ROUND_NAME)}: {company}"

    def _aftermath(self, fight: Passage) -> str:
        said = []
        for own in fight.by_character:
            hurts = injuries([event for share in own for event in share.events])
            if state := ", ".join(filter(None, (*_counted(hurts), own[-1].fate.replace("-", " ")))):
                said.append(f"{own[-1].name}: {state}")
        return ". ".join(said)

    def _rounds(self, passage: Passage) -> Iterator[Detail]:
        for round, entries in groupby(passage.entries, key=lambda each: each.round):
            lines = tuple(line for each in entries for line in self._lines(each))
            yield Detail(f"{self._game.character.ROUND_NAME.capitalize()} {round}", lines)


def _summary(event: Event) -> str:
    return event.summary() or sentence(event)


def _deeds(passage: Passage) -> list[Event]:
    """What each actor did first in each move, which is what a headline tells."""
    return [each.events[0] for each in passage.shares if each.events and not each.aside]


def _counted(texts: Iterable[str]) -> list[str]:
    return [text + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for text, times in Counter(texts).items()]


def _sorted_by(shares: Iterable[Share], word: Callable[[Sequence[Event]], str]) -> dict[str, list[Share]]:
    """By what is said of each one's events."""
    found: dict[str, list[Share]] = {}
    for share in shares:
        found.setdefault(word(share.events), []).append(share)
    return found


def _company(shares: Sequence[Share], *, party: bool = False) -> str:
    """Several NPCs of one kind are counted."""
    npcs = [each.name for each in shares if each.npc]
    kinds = Counter(map(without_number, npcs))
    bands = _counted(without_number(name) if kinds[without_number(name)] > 1 else name for name in npcs)
    return _names((["the party"] if party else [each.name for each in shares if not each.npc]) + bands)


def _names(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST + 1
    return listing(names if more <= 1 else [*names[: _NAMED_AT_MOST - 1], f"{more} more"])
