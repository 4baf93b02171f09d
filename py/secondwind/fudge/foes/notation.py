"""Fudge's `Notation`."""

import re
from typing import Generic

from secondwind.core.foe_notation import ParsedStats
from secondwind.core.rule_set import Entry
from secondwind.fudge.attacks.equipment import Equipment
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.traits import HeldTrait
from secondwind.fudge.character import F
from secondwind.fudge.content import POWER
from secondwind.fudge.foes.draft import Draft, pick_of, purchases_of
from secondwind.fudge.foes.grammar import Grammar
from secondwind.fudge.foes.reader import HEADINGS, Reader
from secondwind.fudge.ladder import Level
from secondwind.mechanics.foes.clauses import clauses, stat_rows, words_in


class FudgeNotation(Generic[F]):
    """A game with words of its own gives a `Grammar` that knows them, and a `Draft` that applies them."""

    def __init__(self, grammar: type[Grammar] = Grammar, draft: type[Draft[F]] = Draft) -> None:
        self._new_grammar, self._new_draft = grammar, draft
        self._last_grammar: Grammar | None = None

    def _grammar(self, npc: F) -> Grammar:
        """Cached, as a preview asks at every keystroke."""
        if self._last_grammar is None or self._last_grammar.rules is not npc.rules:
            self._last_grammar = self._new_grammar(npc.rules)
        return self._last_grammar

    def read(self, npc: F, text: str) -> ParsedStats:
        return Reader(self._grammar(npc), self._new_draft(npc), text).read()

    def starts_with_stats(self, npc: F, text: str) -> bool:
        """Such as a heading, a trait with its level, or `in mail`. A Great Bear is none of those."""
        grammar, first = self._grammar(npc), clauses(text, HEADINGS)[:1]
        return any(
            each.heading or re.match(grammar.STATS_START, grammar.shape_of(each.words[:12])) for each in first
        )

    def has_stat_word(self, npc: F, text: str) -> bool:
        return bool(re.search("[AWM]|S[^x]|(?<!x)L", self._grammar(npc).shape_of(words_in(text))))

    def as_foe(self, npc: F) -> F:
        """Gains and a group's defaults become picks. Free skills need none."""
        skills = (each for each in npc.grown.skill_levels.values() if each not in npc.skills.starting)
        return type(npc)(rules=npc.rules).with_build(
            attributes={each.id: level for each, level in _attributes(npc)},
            purchases=purchases_of(npc, [pick_of(npc.rules, each.skill, each.level) for each in skills]),
            gifts=tuple(map(_trait_pick, _gifts(npc))),
            faults=tuple(map(_trait_pick, npc.traits.faults)),
            weapons=npc.build.weapons,
            armour=npc.build.armour,
        )

    def describe(self, npc: F) -> dict[str, str]:
        equipment = Equipment(npc.grown)
        return stat_rows(
            Attributes=(f"{each.name} {level}" for each, level in _attributes(npc)),
            Skills=(f"{each.skill.name} {each.level}" for each in npc.grown.skill_levels.values()),
            Weapons=(each.name for each in equipment.carried),
            Armour=[equipment.armour.name] if equipment.armour else [],
            Gifts=map(_with_levels, _gifts(npc)),
            Faults=map(_with_levels, npc.traits.faults),
        )


def _attributes(npc: F) -> list[tuple[Entry, Level]]:
    """Without those that are Fair by default."""
    chosen = (*npc.build.attributes, POWER)
    return [(each, level) for each, level in npc.grown.attributes if level or each.id in chosen]


def _gifts(npc: F) -> list[HeldTrait]:
    """Without those that the game gives free."""
    free = [each for each in npc.traits.gifts if each.index is None]
    return [each for each in npc.grown.gifts if each not in free]


def _trait_pick(held: HeldTrait) -> TraitPick:
    return TraitPick(held.name, held.levels, held.entry.id if held.entry else "")


def _with_levels(held: HeldTrait) -> str:
    return held.name + f" {held.levels}" * (held.levels > 1 and (held.entry is None or held.entry.variable))
