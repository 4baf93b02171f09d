"""Typed lines as bands of NPCs: `Bandit x3, Sword Fair, leather`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from secondwind.rules.campaign import Foe
from secondwind.rules.character import Character, Secrets
from secondwind.rules.foes.heads import Head, head_of, singular
from secondwind.rules.foes.numbering import without_number
from secondwind.rules.foes.words import capitalised, clauses, spelling
from secondwind.rules.games import GAMES
from secondwind.rules.numerals import plain
from secondwind.rules.record import LONGEST_NAME
from secondwind.rules.refusal import Refusal

MOST_AT_ONCE = 50
LONGEST_LINE = 2000
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_AFTER_A_NAME = re.compile(r"[,;:|]| - |$")
# `Bandit, x3, Sword Fair`, or `Bandit, Sword Fair, leather x3`.
_LATE_COUNT = re.compile(
    r"(?<=[,;] )\d+x(?= ?[,;]|$)|(?<!\w)[x\u00d7] ?\d+$|(?<=[,;]) ?[x\u00d7] ?\d+(?= ?[,;])", re.IGNORECASE
)


@dataclass(frozen=True)
class Band:
    """So many NPCs of one kind. `npc` has no id, number or seat yet."""

    npc: Character
    count: int = 1
    foe: Foe | None = None
    # Whether the line gave a name and nothing more.
    bare: bool = True
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.npc.title + f" x{self.count}" * (self.count > 1)


class Muster:
    """Reads lines for one table. `blank` is an NPC under its rules. Of namesakes, the first foe counts."""

    def __init__(self, blank: Character, foes: Sequence[Foe]) -> None:
        self._blank, self._notation = blank, GAMES[blank.game].notation()
        self._foes = {spelling(each.name): each for each in reversed(foes)}

    def bands(self, text: str) -> list[Band]:
        lines = [line for line in text.splitlines() if line.strip(" \t,;")]
        _require_few(len(lines))
        if max(map(len, lines), default=0) > LONGEST_LINE:
            raise Refusal(f"A line may have {LONGEST_LINE:,} characters at most.")
        heads = self._heads(lines)
        if any(each.count is not None and each.count < 1 for each in heads):
            raise Refusal("A count should be 1 or more.")
        _require_few(sum(each.count or 1 for each in heads))
        return list(map(self._band, heads))

    def with_one_more(self, text: str, name: str) -> str:
        """The lines, with a higher count on this foe's own or else a new one for it."""
        lines, foe = [line for line in text.splitlines() if line.strip()], self.namesake(name)
        if foe is None:
            raise Refusal("That foe is no longer there.")
        for index, line in enumerate(lines):
            head = head_of(plain(line))
            if not head.rest and self._foe(head.name) is foe:
                lines[index] = f"{foe.name} x{(head.count or 1) + 1}"
                return "\n".join(lines)
        return "\n".join([*lines, foe.name])

    def calls_for(self, text: str, foe: Foe) -> bool:
        return any(self._foe(head.name) is foe for head in self._heads(text.splitlines()))

    def foe_like(self, npc: Character) -> Foe:
        """Bandit 2 is a Bandit. What no line can say, such as a story, goes into the notes."""
        story = (each.value for each in npc.background_facts() if each.key.startswith("story."))
        notes = "\n".join(filter(None, map(str.strip, (npc.gm.notes, *story, npc.kit.gear, npc.kit.notes))))
        return Foe(_callable(npc.title), self._notation.write(npc), notes)

    def namesake(self, name: str) -> Foe | None:
        return self._foes.get(spelling(name))

    def _foe(self, name: str) -> Foe | None:
        names = (name, singular(name), re.sub(r"(?i)^(?:an?|the) ", "", name))
        return next(filter(None, map(self.namesake, names)), None)

    def _heads(self, lines: Sequence[str]) -> list[Head]:
        return [head for line in lines for head in self._kinds_in(_BULLET.sub("", plain(line)))]

    def _kinds_in(self, line: str) -> Iterator[Head]:
        """Most lines have one. `Wolf x4, Bear x2` and `3 Bandits and 2 Guards` have more."""
        first, *others = re.split(r"([,;] ?(?:and )?| and | \+ | & )", line)
        for join, piece in zip(others[::2], others[1::2], strict=True):
            if self._is_another_kind(piece, listed=_only_counts(first), apart=";" in join):
                yield self._head(first)
                first = piece
            else:
                first += join + piece
        yield self._head(first)

    def _is_another_kind(self, piece: str, *, listed: bool, apart: bool) -> bool:
        """A foe is. So is a name and a count that follows another such, or that a semicolon sets `apart`."""
        head = head_of(piece)
        plural = singular(head.name) != head.name
        counted = head.count is not None and (plural or not piece.strip()[0].isdecimal())
        likely = self._foe(head.name) is not None or (counted and (listed or (apart and not plural)))
        return bool(head.name) and likely and not self._means_something(head.name)

    def _means_something(self, text: str) -> bool:
        return self._notation.read(self._blank, text).character != self._blank

    def _head(self, line: str) -> Head:
        stop = next(_AFTER_A_NAME.finditer(line)).start()
        head, rest = head_of(line[:stop]), line[stop:]
        name, count = head.name, head.count
        if count is None and (found := _LATE_COUNT.search(rest)):
            count, rest = head_of(found[0]).count, rest[: found.start()] + rest[found.end() :]
        cut = self._end_of_name(name)
        return Head(name[:cut].rstrip(" ([-"), count, f"{name[cut:]} {head.rest}{rest}")

    def _end_of_name(self, text: str) -> int:
        """Where the comma is missing, as in `Bandit Sword Fair` or `Guard with a spear`."""
        if self._foe(text):
            return len(text)
        starts = (word.start for clause in clauses(text[:LONGEST_NAME]) for word in clause)
        return next((at for at in starts if self._notation.opens(self._blank, text[at:])), len(text))

    def _band(self, head: Head) -> Band:
        count, stem = head.count or 1, without_number(head.name)
        foe = self._foe(stem)
        name = (
            foe.name + head.name[len(stem) :]
            if foe
            else capitalised(singular(head.name) if count > 1 else head.name)
        )
        if len(name) > LONGEST_NAME:
            raise Refusal(f"A name may have {LONGEST_NAME} characters at most. Put a comma after it.")
        stock = self._notation.read(self._blank, foe.line if foe else "")
        own = self._notation.read(stock.character, head.rest)
        unread = stock.unread + own.unread
        notes = "\n".join(filter(None, (foe.notes if foe else "", ", ".join(unread))))
        npc = replace(own.character, name=name or "NPC", gm=Secrets(notes))
        return Band(npc, count, foe, not (foe or clauses(head.rest)), unread, stock.doubts + own.doubts)


def _only_counts(text: str) -> bool:
    return head_of(text).count is not None and not {*text} & {*",;:"}


def _require_few(count: int) -> None:
    if count > MOST_AT_ONCE:
        raise Refusal(f"That is too many: {MOST_AT_ONCE} NPCs at most can be added at once.")


def _callable(name: str) -> str:
    """As a line can call for it: with no comma, count or number."""
    name = _BULLET.sub("", " ".join(re.sub("[,;:|]| - ", " ", plain(name)).split()))
    while (head := head_of(name)).count is not None:
        name = f"{head.name}{head.rest}".strip()
    while (stem := without_number(name)) != name:
        name = stem
    return name or "NPC"
