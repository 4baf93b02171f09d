"""VERS's `Notation`."""

from secondwind.core.foe_notation import ParsedStats
from secondwind.core.text.formatting import number, signed
from secondwind.games.vers.build import ATTRIBUTES
from secondwind.games.vers.character import VersCharacter
from secondwind.games.vers.foes import reader
from secondwind.mechanics.foes.clauses import clauses, stat_rows, words_in


def read(npc: VersCharacter, text: str) -> ParsedStats:
    return reader.Reader(npc, text).read()


def starts_with_stats(npc: VersCharacter, text: str) -> bool:
    """A heading, or an attribute and its rank. A skill cannot be told from a name."""
    first = clauses(text, reader.HEADINGS)[:1]
    return any(each.heading or reader.shape_of(each.words).startswith("AN") for each in first)


def has_stat_word(npc: VersCharacter, text: str) -> bool:
    return bool({"A", "K"} & {*reader.shape_of(words_in(text))})


def as_foe(npc: VersCharacter) -> VersCharacter:
    return npc.with_build(story="")


def describe(npc: VersCharacter) -> dict[str, str]:
    build, source = npc.build, npc.build.source
    return stat_rows(
        Attributes=(f"{name.title()} {number(build.rank(name))}" for name in ATTRIBUTES if build.rank(name)),
        Skills=(f"{each.title} {each.rating}" for each in build.skills),
        Abilities=(f"{each.title} ({each.cost} {each.pool.title()})" for each in build.abilities),
        Source=filter(None, (source.name, signed(source.bonus) if source.bonus else "", source.replenishes)),
        Pools=(f"{pool.title} {pool.whole}" for pool in npc.pools),
    )
