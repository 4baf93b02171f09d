"""What plain Fudge adds to Fudge's notation: `Scale 3`, `minor` and `large shield`."""

from collections.abc import Iterator
from typing import Any, ClassVar, get_args

from secondwind.core.text.formatting import signed
from secondwind.fudge.foes.draft import Draft
from secondwind.fudge.foes.grammar import Grammar, Phrase, number_of
from secondwind.fudge.foes.notation import FudgeNotation
from secondwind.games.plain_fudge.building.build import Scale
from secondwind.games.plain_fudge.character import PlainCharacter
from secondwind.mechanics.foes.clauses import stat_rows

_SCALES = get_args(Scale)[1]


class PlainGrammar(Grammar):
    PHRASE = f"sN|m|[cwo]*a?[bl]?h|{Grammar.PHRASE}"
    STATS_START = f"{Grammar.STATS_START}|sN"
    KEYWORDS = Grammar.KEYWORDS | {
        "s": ("scale",),
        "m": ("minor",),
        "h": ("shield", "shields"),
        "b": ("large", "big", "tower"),
        "l": ("small", "medium"),
    }
    SYNONYMS: ClassVar = Grammar.SYNONYMS | {"skill": {"dodging": "dodge", "brawling": "brawl"}}

    def is_doubtful(self, phrase: Phrase) -> bool:
        if phrase[0].letter == "s":
            return not _SCALES.least <= (number_of(phrase) or 0) <= _SCALES.most
        return super().is_doubtful(phrase)


def _own_fields(phrase: Phrase) -> dict[str, Any]:
    shape = "".join(each.letter for each in phrase)
    if shape.endswith("h"):
        return {"shield": 2 if "b" in shape else 1}
    return {"scale": number_of(phrase)} if shape == "sN" else {"minor": True} if shape == "m" else {}


class PlainDraft(Draft[PlainCharacter]):
    def claims(self, phrase: Phrase) -> Iterator[tuple[str, object]]:
        yield from super().claims(phrase)
        yield from ((f"the {name}", value) for name, value in _own_fields(phrase).items())

    def apply(self, phrase: Phrase) -> None:
        super().apply(phrase)
        self.npc = self.npc.with_build(**_own_fields(phrase))


class PlainNotation(FudgeNotation[PlainCharacter]):
    def as_foe(self, npc: PlainCharacter) -> PlainCharacter:
        build = npc.build
        return super().as_foe(npc).with_build(scale=build.scale, shield=build.shield, minor=build.minor)

    def describe(self, npc: PlainCharacter) -> dict[str, str]:
        build = npc.build
        own = {name: [signed(n)] * bool(n) for name, n in (("Scale", build.scale), ("Shield", build.shield))}
        return super().describe(npc) | stat_rows(**own, Minor=["rolls no dice"] * build.minor)


NOTATION = PlainNotation(PlainGrammar, PlainDraft)
