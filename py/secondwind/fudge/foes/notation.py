"""Fudge's `Notation`."""

import re
from typing import Generic

from secondwind.core.foe_notation import ParsedStats
from secondwind.core.rule_set import Entry
from secondwind.fudge.building.build import TraitPick
from secondwind.fudge.building.traits import HeldTrait
from secondwind.fudge.character import F
from secondwind.fudge.equipment import Equipment
from secondwind.fudge.foes.draft import Draft, pick_of
from secondwind.fudge.foes.grammar import Grammar
from secondwind.fudge.foes.reader import Reader, clauses_in
from secondwind.fudge.ladder import Level
from secondwind.mechanics.foes.clauses import stat_rows, words_in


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
        grammar = self._grammar(npc)
        first = clauses_in(grammar, text)[:1]
        return any(
            each.heading or re.match(grammar.STATS_START, grammar.shape_of(each.words[:12])) for each in first
        )

    def has_stat_word(self, npc: F, text: str) -> bool:
        return bool(re.search("[AWM]|S[^x]|(?<!x)L", self._grammar(npc).shape_of(words_in(text))))

    def as_foe(self, npc: F) -> F:
        """Gains and a group's defaults become picks. Free skills need none."""
        skills = (each for each in npc.grown.skill_levels.values() if each not in npc.skills.starting)
        picks = [pick_of(npc.rules, each.skill, each.level) for each in skills]
        return type(npc)(rules=npc.rules, build=type(npc.build)().with_only_skills(picks)).with_build(
            attributes={each.id: level for each, level in _attributes(npc)},
            **{list_id: tuple(map(_trait_pick, held)) for list_id, held in _held(npc).items()},
            weapons=npc.build.weapons,
            armour=npc.build.armour,
        )

    def describe(self, npc: F) -> dict[str, str]:
        equipment, word = Equipment(npc.grown), npc.rules.word
        return stat_rows(
            Attributes=(f"{each.name} {word(level)}" for each, level in _attributes(npc)),
            Skills=(f"{each.skill.name} {word(each.level)}" for each in npc.grown.skill_levels.values()),
            Weapons=(each.name for each in equipment.carried),
            Armour=[equipment.armour.name] if equipment.armour else [],
            **{list_id.title(): map(_with_levels, held) for list_id, held in _held(npc).items()},
        )


def _attributes(npc: F) -> list[tuple[Entry, Level]]:
    """Without those that are Fair by default."""
    chosen = (*npc.build.attributes, npc.rules.ARCANE_ATTRIBUTE)
    return [(each, level) for each, level in npc.grown.attributes if level or each.id in chosen]


def _held(npc: F) -> dict[str, list[HeldTrait]]:
    """By list. Without the Gifts that the game gives free."""
    free = [each for each in npc.traits.gifts if each.index is None]
    return {key: [each for each in held if each not in free] for key, held in npc.held_traits().items()}


def _trait_pick(held: HeldTrait) -> TraitPick:
    return TraitPick(held.name, held.levels, held.entry.id if held.entry else "")


def _with_levels(held: HeldTrait) -> str:
    return held.name + f" {held.levels}" * (held.levels > 1 and (held.entry is None or held.entry.variable))
