"""Puts a chronicle's entries into words, for the GM or for the players."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from secondwind.campaign.chronicle.entry import CharacterEvents, ChronicleEntry
from secondwind.campaign.chronicle.grouping import EntryGroup, group_entries
from secondwind.campaign.chronicle.players_version import for_players
from secondwind.core.announcement import sentence
from secondwind.core.event import GROWTH, ROLL, Event, injuries
from secondwind.core.game import Game
from secondwind.core.text.formatting import count, day_hour_minute, listing, number, time_of_day
from secondwind.core.text.names import folded
from secondwind.core.text.numbering import without_number

_NAMED_AT_MOST = 8
_SENTENCES_IN_A_HEADLINE = 3
Kind = Literal["move", "fight", "growth", "line", "scene"]


@dataclass(frozen=True)
class Detail:
    """Some lines, under a round's name if they are a fight's."""

    heading: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Passage:
    """An `EntryGroup` in words. `ids` are its entries' ids, and `who` its characters'."""

    ids: tuple[str, ...]
    kind: Kind
    day: str
    time: str
    headline: str
    outcome: str
    details: tuple[Detail, ...]
    who: frozenset[str]
    # The GM marked it private.
    private: bool
    # In the GM's version: the players see none of it, as it is private or has nothing public.
    withheld: bool = False
    # In the GM's version: the players' headline, if it says less than hers.
    players_read: str = ""
    worded_twice: bool = False
    # The name of the scene that it is in, or begins.
    scene: str = ""

    def mentions(self, words: Iterable[str]) -> bool:
        lines = (line for each in self.details for line in each.lines)
        return mentions("\n".join([self.day, self.scene, self.headline, self.outcome, *lines]), words)


@dataclass(frozen=True)
class Chapter:
    """The one that is still being played has no `end`."""

    number: int
    end: ChronicleEntry | None
    passages: tuple[Passage, ...] = ()

    @property
    def heading(self) -> str:
        title = "So far" if self.end is None else self.end.whole_title.strip()
        return f"Chapter {self.number}" + f": {title}" * bool(title)

    @property
    def recap(self) -> str:
        return self.end.whole_text if self.end else ""

    @property
    def folded(self) -> bool:
        """False again once a backup has restored its moves."""
        moves = (each.kind == "move" or (each.kind == "fight" and each.details) for each in self.passages)
        return bool(self.end and self.end.folded) and not any(moves)

    @property
    def days(self) -> list[tuple[str, list[Passage]]]:
        return [(day, list(each)) for day, each in groupby(self.passages, key=lambda each: each.day)]


def mentions(text: str, words: Iterable[str]) -> bool:
    """`words` must be in lower case and without accents already."""
    plain = folded(text)
    return all(word in plain for word in words)


class Narrator:
    """The players get only an event's summary, since its numbers could give away a secret, such as Power."""

    def __init__(self, game: Game, public_names: Collection[str] = (), *, to_players: bool) -> None:
        self._game, self._public_names, self._to_players = game, public_names, to_players

    def narrate(
        self, entries: Iterable[ChronicleEntry], open_fight: Sequence[ChronicleEntry] = ()
    ) -> tuple[Passage, ...]:
        found = group_entries(self._game, entries, open_fight)
        if self._to_players:
            public = filter(None, map(for_players, found))
            return tuple(_in_scenes(self._worded(self._without_typed_text(each)) for each in public))
        return tuple(_in_scenes(map(self._for_the_gm, found)))

    def _for_the_gm(self, group: EntryGroup) -> Passage:
        passage, public = self._worded(group), for_players(group)
        if group.entries[0].rivals:
            passage = replace(passage, worded_twice=group.entries[0].worded_twice)
        if public is None:
            return replace(passage, withheld=True)
        if group.fight or _first_events(public := self._without_typed_text(public)) == _first_events(group):
            return passage
        theirs = Narrator(self._game, to_players=True)._worded(public)
        return replace(passage, players_read=". ".join(filter(None, (theirs.headline, theirs.outcome))))

    def _without_typed_text(self, group: EntryGroup) -> EntryGroup:
        names = self._public_names
        entries = (each.map_events(lambda event: event.without_typed_text(names)) for each in group.entries)
        return replace(group, entries=tuple(entries))

    def _worded(self, group: EntryGroup) -> Passage:
        first, shares = group.entries[0], group.shares
        kind: Kind = "growth" if first.is_growth else "move"
        details = [Detail("", tuple(line for each in group.entries for line in self.lines(each)))]
        if first.begins_scene:
            kind, headline, outcome, details = "scene", first.whole_title, "", []
        elif not shares:
            kind, headline, outcome, details = "line", first.whole_text, "", []
        elif group.fight:
            kind, headline, outcome = "fight", self._fight_headline(group), self._fight_outcome(group)
            details = [] if first.folded else list(self._rounds(group))
        elif len(first.shares) > 1:
            headline, outcome = self._group_action(first)
            if self._to_players and len(details[0].lines) == 1:
                details = []
        else:
            said = [self._sentence(event) for share in shares for event in share.events]
            headline, outcome = f"{shares[0].name}: {'. '.join(said[:_SENTENCES_IN_A_HEADLINE])}", ""
            if (more := len(said) - _SENTENCES_IN_A_HEADLINE) > 0:
                outcome, details = f"And {more} more", [Detail("", tuple(said))]
            else:
                details = []
        clock, dated = first.at.clock, self._game.character.HAS_DAYS
        day, time = (f"Day {number(day_hour_minute(clock)[0])}", time_of_day(clock)) if dated else ("", "")
        ids, who = tuple(each.id for each in group.privacy_entries), frozenset(each.id for each in shares)
        return Passage(ids, kind, day, time, headline, outcome, tuple(details), who, group.private)

    def _sentence(self, event: Event) -> str:
        if not self._to_players:
            return sentence(event)
        if event.MUTUAL:
            return event.headline()
        return _summary(event) + f", {event.how_it_went}" * (event.about == ROLL)

    def lines(self, entry: ChronicleEntry) -> Iterator[str]:
        """Characters with identical events share a line."""
        yield from dict.fromkeys(
            self._sentence(each) for share in entry.shares for each in share.events if each.MUTUAL
        )
        alike: dict[str, list[str]] = {}
        for share in entry.shares:
            text = ". ".join(_counted(self._sentence(each) for each in share.events if not each.MUTUAL))
            alike.setdefault(text, []).append(share.name)
        yield from (f"{_names(names)}: {text}" for text, names in alike.items() if text)

    def _group_action(self, entry: ChronicleEntry) -> tuple[str, str]:
        """What most of them did, and then how it went or what the rest did."""
        actors = [each for each in entry.shares if each.events and not each.aside] or entry.shares
        if (lead := actors[0].events[0]).MUTUAL:
            return lead.headline(), ""
        by_summary = _grouped_by(actors, lambda events: _summary(events[0].as_it_ended(events[1:])))
        what = max(by_summary, key=lambda summary: len(by_summary[summary]))
        if lead.about == ROLL and len(actors) > 1 and len(by_summary) == 1:
            sides = _grouped_by(actors, lambda events: events[0].how_it_went.capitalize())
            return what, ". ".join(
                f"{side}: {_who(sides[side])}" for side in sorted(sides, key="Passed".__ne__)
            )
        most = _who(by_summary.pop(what), party=entry.party and not by_summary)
        others = [f"{_who(each)}: {summary}" for summary, each in by_summary.items()]
        grown = (
            f"{each.name}: {_summary(event)}"
            for each in actors
            for event in each.events[1:]
            if event.about == GROWTH
        )
        return f"{what}: {most}", ". ".join([*others, *grown])

    def _fight_headline(self, fight: EntryGroup) -> str:
        fighters = sorted((own[-1] for own in fight.by_character), key=lambda each: each.npc)
        who = _who(fighters, party=any(each.party for each in fight.entries))
        return f"A fight of {count(fight.rounds, self._game.character.ROUND_NAME)}: {who}"

    def _fight_outcome(self, fight: EntryGroup) -> str:
        said = []
        for own in fight.by_character:
            wounds = injuries([event for share in own for event in share.events])
            if state := ", ".join(filter(None, (*_counted(wounds), own[-1].fate.replace("-", " ")))):
                said.append(f"{own[-1].name}: {state}")
        return ". ".join(said)

    def _rounds(self, group: EntryGroup) -> Iterator[Detail]:
        for round, entries in groupby(group.entries, key=lambda each: each.round):
            lines = tuple(line for each in entries for line in self.lines(each))
            yield Detail(f"{self._game.character.ROUND_NAME.capitalize()} {round}", lines)


def _in_scenes(passages: Iterable[Passage]) -> Iterator[Passage]:
    scene = ""
    for each in passages:
        scene = each.headline if each.kind == "scene" else scene
        yield replace(each, scene=scene) if scene else each


def _summary(event: Event) -> str:
    return event.public_sentence() or sentence(event)


def _first_events(group: EntryGroup) -> list[Event]:
    """What each actor did first in each move, which is what a headline tells."""
    return [each.events[0] for each in group.shares if each.events and not each.aside]


def _counted(texts: Iterable[str]) -> list[str]:
    return [text + f" \N{MULTIPLICATION SIGN}{times}" * (times > 1) for text, times in Counter(texts).items()]


def _grouped_by(
    shares: Iterable[CharacterEvents], word: Callable[[Sequence[Event]], str]
) -> dict[str, list[CharacterEvents]]:
    """The characters, by the text that `word` gives for their events."""
    found: dict[str, list[CharacterEvents]] = {}
    for share in shares:
        found.setdefault(word(share.events), []).append(share)
    return found


def _who(shares: Sequence[CharacterEvents], *, party: bool = False) -> str:
    """Several NPCs of one kind are counted."""
    npcs = [each.name for each in shares if each.npc]
    kinds = Counter(map(without_number, npcs))
    bands = _counted(without_number(name) if kinds[without_number(name)] > 1 else name for name in npcs)
    return _names((["the party"] if party else [each.name for each in shares if not each.npc]) + bands)


def _names(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST + 1
    return listing(names if more <= 1 else [*names[: _NAMED_AT_MOST - 1], f"{more} more"])
