"""What Deryni adds to Fudge's notation: blood, rank and age."""

from collections.abc import Iterator, Mapping, Sequence

from secondwind.core.rule_set import Entry, find
from secondwind.fudge.content import POWER
from secondwind.fudge.foes.draft import Draft
from secondwind.fudge.foes.grammar import Grammar, Phrase, number_of
from secondwind.fudge.foes.notation import FudgeNotation
from secondwind.games.deryni.building.quick_npc import blood_nearest
from secondwind.games.deryni.character import DeryniCharacter
from secondwind.games.deryni.content import HUMAN, RANK, Blood, DeryniRules, Rank
from secondwind.mechanics.foes.clauses import stat_rows

_OLDEST = 999
_BLOOD_AFFIXES = "{}blood {}blooded {}ofblood blood{} {}deryni {}bloodderyni {}bloodedderyni"


class DeryniGrammar(Grammar):
    rules: DeryniRules

    PHRASE = f"{Grammar.PHRASE}|yNz*|Nz+"
    STATS_START = f"{Grammar.STATS_START}|yN"
    KEYWORDS = Grammar.KEYWORDS | {"y": ("age", "aged"), "z": ("years", "old", "yearsold")}
    SYNONYMS = Grammar.SYNONYMS | {"blood": {"full": "deryni"}}
    AFFIXES = Grammar.AFFIXES | {"blood": _BLOOD_AFFIXES, "rank": "rank{}"}

    def own_lists(self) -> Mapping[str, Sequence[Entry]]:
        return {"blood": self.rules.bloods, "rank": self.rules.ranks}

    def is_doubtful(self, phrase: Phrase) -> bool:
        """A lone `servant` or `half` may be about someone else."""
        first = phrase[0]
        if first.letter == "G":
            vague = first.kind == "rank" or first.words[0].key in ("half", "full", "trace")
            return vague and len(first.words) == 1
        age = _age_in(phrase)
        return super().is_doubtful(phrase) if age is None else not 0 <= age <= _OLDEST


class DeryniDraft(Draft[DeryniCharacter]):
    def claims(self, phrase: Phrase) -> Iterator[tuple[str, object]]:
        yield from super().claims(phrase)
        if any(each.kind and each.meanings[each.kind].id == HUMAN for each in phrase):
            yield POWER, None

    def apply(self, phrase: Phrase) -> None:
        super().apply(phrase)
        if (age := _age_in(phrase)) is not None:
            self.npc = self.npc.with_build(age=age)

    def add(self, kind: str, entry: Entry, levels: int = 1) -> None:
        if isinstance(entry, Blood):
            self.npc = self.npc.with_build(blood=entry.id)
            if entry.power is None:
                self.attributes.pop(POWER, None)
        elif isinstance(entry, Rank):
            self.attributes[RANK] = entry.level
        else:
            super().add(kind, entry, levels)

    def finished(self) -> DeryniCharacter:
        """Power needs Deryni blood, so a human who is given Power gets the blood nearest to it."""
        npc = super().finished()
        blood = find(npc.rules.bloods, npc.build.blood)
        if POWER in self.attributes and (npc.build.blood == HUMAN or (blood and blood.power is None)):
            return npc.with_build(blood=blood_nearest(npc.rules, self.attributes[POWER]).id)
        return npc


class DeryniNotation(FudgeNotation[DeryniCharacter]):
    def as_foe(self, npc: DeryniCharacter) -> DeryniCharacter:
        age = None if npc.build.age is None else npc.grown.age
        return super().as_foe(npc).with_build(age=age, blood=npc.build.blood)

    def describe(self, npc: DeryniCharacter) -> dict[str, str]:
        blood = [npc.traits.blood.name] * (npc.build.blood != HUMAN)
        age = [str(npc.grown.age)] * (npc.build.age is not None)
        return stat_rows(Blood=blood, Age=age) | super().describe(npc)


def _age_in(phrase: Phrase) -> int | None:
    """`aged 40` or `40 years old`."""
    return number_of(phrase) if phrase[0].letter in "yN" else None


NOTATION = DeryniNotation(DeryniGrammar, DeryniDraft)
