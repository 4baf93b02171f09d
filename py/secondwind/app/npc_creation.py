"""The NPCs that typed lines would bring to a table. The preview and the action share this code."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from secondwind.app.seating import gm_table
from secondwind.app.state import App
from secondwind.core.campaign import Campaign, Encounter
from secondwind.core.character import Character
from secondwind.core.entry_refs import EntryRef, index_of
from secondwind.core.refusal import Refusal
from secondwind.core.rule_set import RuleSet
from secondwind.core.text.formatting import listing
from secondwind.core.text.numbering import FreeNames
from secondwind.files.arguments import Values, call
from secondwind.files.foes import foe_parser
from secondwind.games import GAMES

if TYPE_CHECKING:
    from secondwind.mechanics.foes.parser import FoeParser, ParsedBand

_NAMED_AT_MOST = 3
_QUOTED_AT_MOST = 5
_LONGEST_QUOTE = 40


@dataclass(frozen=True)
class Arrival:
    """A band, and the name that each of its NPCs would have."""

    band: "ParsedBand"
    names: Sequence[str]

    @property
    def title(self) -> str:
        few = len(self.names) <= _NAMED_AT_MOST
        return ", ".join(self.names) if few else f"{self.names[0]} to {self.names[-1]}"


def blank(rules: RuleSet, **fields: object) -> Character:
    kind: Any = GAMES[rules.game].character
    character: Character = kind(rules=rules, **fields)
    return character.as_new()


def foe_parser_for(campaign: Campaign) -> "FoeParser":
    return foe_parser(campaign, gm_table(campaign).foes)


def encounter_at(campaign: Campaign, ref: EntryRef | None) -> Encounter | None:
    """None also if another tab has removed it. What is being typed for it then makes a new one."""
    prepared = gm_table(campaign).encounters
    try:
        return None if ref is None else prepared[index_of(prepared, ref)]
    except Refusal:
        return None


def takes_quick_fields(bands: Sequence["ParsedBand"]) -> bool:
    """The dialog's few fields are for lines that give nothing but names."""
    return all(each.bare for each in bands)


def arrivals(app: App, campaign: Campaign, lines: str, quick: Values | None = None) -> list[Arrival]:
    """`quick` holds the arguments of the game's `quick_npc`."""
    bands = foe_parser_for(campaign).parse(lines)
    if quick is not None and takes_quick_fields(bands):
        bands = [replace(each, npc=quickly_made(each.npc, quick)) for each in bands]
    return numbered(app, campaign, bands)


def numbered(app: App, campaign: Campaign, bands: Sequence["ParsedBand"]) -> list[Arrival]:
    names = free_names(app, campaign)
    return [Arrival(band, [names.take(band.npc.name) for _ in range(band.count)]) for band in bands]


def quickly_made(npc: Character, values: Values) -> Character:
    build: Callable[..., Character] | None = GAMES[npc.game].edits.get("quick_npc")
    return call(build, npc, values) if build else npc


def npcs_in(arriving: Sequence[Arrival]) -> Iterator[Character]:
    return (replace(each.band.npc, name=name) for each in arriving for name in each.names)


def news_of(arriving: Sequence[Arrival]) -> str:
    """Who came, and whatever the reader could not be sure of."""
    who = [name for each in arriving for name in (each.names if len(arriving) == 1 else [each.band.title])]
    news = arriving[0].title if len(arriving) == 1 and len(who) > _NAMED_AT_MOST else listing(who)
    unread = list(dict.fromkeys(text for each in arriving for text in each.band.unread))
    if unread:
        quotes = [f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”" for text in unread]
        more = len(quotes) - _QUOTED_AT_MOST
        named = [*quotes[:_QUOTED_AT_MOST], f"{more} more"] if more > 0 else quotes
        news += f". Not understood, and kept in the GM's notes: {listing(named)}"
    doubts = list(dict.fromkeys(text for each in arriving for text in each.band.doubts))
    return f"{news}. {' '.join(doubts[:_QUOTED_AT_MOST])}".removesuffix(".") if doubts else news


def free_names(app: App, table: Campaign | None = None) -> FreeNames:
    """At one table, or else anywhere."""
    here = app.library.seats(table) if table else app.library.summaries()
    return FreeNames(each.name for each in here.values())
