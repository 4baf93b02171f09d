"""A character as plain text, for chat and for the command line."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

from secondwind.core.character import Character
from secondwind.core.facts import Fact
from secondwind.games import TITLES


@dataclass(frozen=True, kw_only=True)
class RevealableFact(Fact):
    """A fact that a player may choose to reveal. `tick` is its checkbox's value, unique in the character."""

    tick: str
    caption: str


def facts(character: Character) -> list[RevealableFact]:
    kit = {"story.gear": character.kit.gear, "story.notes": character.kit.notes}
    carried = [Fact(key, text) for key, text in kit.items() if text.strip()]
    sheet = [*character.background_facts(), *character.sheet_facts(), *character.growth_facts()]
    every = [*sheet, *character.play_facts(), *carried]
    return list(_with_unique_ticks(sorted(every, key=lambda fact: fact.section == "story")))


def _with_unique_ticks(facts: list[Fact]) -> Iterator[RevealableFact]:
    """Facts with one label are told apart by a hash, as an index could shift and reveal another secret."""
    labels, repeats = Counter(fact.full_label for fact in facts), Counter[Fact]()
    for fact in facts:
        tick, caption = fact.key, fact.label
        if labels[fact.full_label] > 1:
            repeats[fact] += 1
            tick = f"{repeats[fact]} {sha256(ascii(fact).encode()).hexdigest()[:16]}"
            caption = f"{fact.label}: {fact.value}" if fact.value else fact.label
            caption += f" ({repeats[fact]})" if repeats[fact] > 1 else ""
        yield RevealableFact(fact.key, fact.value, tick=tick, caption=caption)


def stat_block(character: Character, only: Collection[str] | None = None) -> str:
    """With `only`, the name and just the facts with those ticks: no other word may hint at a secret."""
    shown = [fact for fact in facts(character) if only is None or fact.tick in only]
    lines = [f"{character.title} ({TITLES[character.game]})"]
    for (section, heading), group in groupby(shown, key=lambda fact: (fact.section, fact.heading)):
        if section == "story":
            lines += [f"{fact.label}: {fact.value}" for fact in group]
        else:
            lines.append(f"{heading}: " + ", ".join(f"{fact.label} {fact.value}".strip() for fact in group))
    return "\n".join(map(one_line, lines))


def bent_rules(character: Character) -> str:
    lines = [
        f"- {bent.text}" + (f" Reason: {reason}" if (reason := character.reason_for(bent).strip()) else "")
        for bent in character.bent_rules()
    ]
    return "\n".join(map(one_line, ["Bent rules:", *lines] if lines else ["Bent rules: none"]))


def one_line(text: str) -> str:
    """A name with a line break or a terminal's escape code must not pass for anything but a name."""
    visible = "".join(" " if char < " " or "\x7f" <= char <= "\x9f" else char for char in text)
    return " ".join(visible.split()).encode("utf-8", "replace").decode()
