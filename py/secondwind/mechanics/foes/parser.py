"""Reads typed lines such as `Bandit x3, Sword Fair, leather`.

A band is a number of identical NPCs, and a foe is a saved kind of NPC that a line can ask for by name. Names
and counts are found here, and the game's `Notation` reads the stats.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from secondwind.core.campaign import MOST_AT_ONCE, Foe, PreparedBand
from secondwind.core.character import Character, Secrets
from secondwind.core.foe_notation import Notation
from secondwind.core.record import LONGEST_NAME
from secondwind.core.refusal import Refusal
from secondwind.core.text.numbering import without_number
from secondwind.core.text.numerals import plain
from secondwind.mechanics.foes.clauses import capitalised, clauses, match_key
from secondwind.mechanics.foes.name_and_count import NameAndCount, singular, split_count

LONGEST_LINE = 2000
LONGEST_TEXT = 20_000
_MOST_LINES = 200
_MARKUP = re.compile(r"(?i)^[-=_*|: ]+$|^(?:[-*•>]|#+|\d{1,2}[.)]) |^(?:\*\*)?name ?:(?:\*\*)?|\*\*")
_AFTER_A_NAME = re.compile(r"[,;:|\n]| - |(?<=\w{4})\.(?!\S)|$")
_LABEL = re.compile(r"([^\d,;:\n]+):(.*)")
_BRACKETED = re.compile(r"^\(((?:[^()]|\([^()]*\))*)\)(?=[,;\n]|$)")
_BETWEEN_BANDS = re.compile(r"([,;] ?(?:and )?| and | \+ | & )")
_NEVER_IN_A_NAME = re.compile(r"(?:with|without|wearing|carrying|wielding|armed|has|no) ")
_ODD_IN_A_NAME = re.compile(r"[\d+&/=]| (and|or|plus) |^(?i:no|two|pairs of) | (?!the |of )[a-z]+ [a-z]")


@dataclass(frozen=True)
class ParsedBand:
    """`npc` has no id, number or seat yet."""

    npc: Character
    count: int = 1
    foe: Foe | None = None
    # Whether the line gave a name and nothing more.
    bare: bool = False
    # As in `ParsedStats`.
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    typed: str = ""

    @property
    def title(self) -> str:
        return self.npc.title + f" x{self.count}" * (self.count > 1)

    def prepared(self) -> PreparedBand:
        """It is saved as a build, which names entries by id and so survives their renaming."""
        foe = Foe(self.npc.name, self.typed, self.npc.gm.notes).built_as(self.npc)
        return PreparedBand(foe, self.count, self.unread)


class FoeParser:
    """For one campaign. `blank` is an empty NPC under its rules. If foes share a name, the first is used."""

    def __init__(self, notation: Notation, blank: Character, foes: Sequence[Foe]) -> None:
        self.blank, self.notation = blank, notation
        self._foes = {match_key(each.name): each for each in reversed(foes)}

    def parse(self, text: str, prepared: Sequence[PreparedBand] = ()) -> list[ParsedBand]:
        """A line that was `prepared` before keeps its saved build, and is not read again."""
        if len(text) > LONGEST_TEXT:
            raise Refusal(f"That is too long: {LONGEST_TEXT:,} characters at most can be read at once.")
        if max(map(len, text.splitlines()), default=0) > LONGEST_LINE:
            raise Refusal(f"A line may have {LONGEST_LINE:,} characters at most.")
        _require_at_most(len([*filter(str.strip, text.splitlines())]), _MOST_LINES)
        texts = [kind for block in self._blocks(text) for kind in enumerate(self._split_bands(block))]
        _require_at_most(len(texts))
        known = {_key_without_count(self._split(each.foe.line)): each for each in prepared}
        known |= {each.foe.line: each for each in prepared}
        bands = list[ParsedBand]()
        for at, typed in texts:
            band = self.band_of(known[typed]) if typed in known else self._parse_band(typed, known)
            # As in `2 Guards and 1 Captain, mail`, or a block under two names.
            shared = (at or "\n" in typed) and self._split(typed).rest
            if shared and bands and not self._split(bands[-1].typed).rest:
                doubt = f"Only {band.npc.name} gets what follows the name. {bands[-1].npc.name} does not."
                band = replace(band, doubts=(*band.doubts, doubt))
            bands.append(band)
        _require_at_most(sum(each.count for each in bands))
        return bands

    def band_of(self, prepared: PreparedBand) -> ParsedBand:
        npc = self.npc_of(prepared.foe)
        doubts = (*prepared.doubts, *self.notation.read(npc, "").doubts)
        return ParsedBand(npc, prepared.count, unread=prepared.unread, doubts=doubts, typed=prepared.foe.line)

    def npc_of(self, foe: Foe) -> Character:
        build = foe.build_for(self.blank.game) or self.notation.read(self.blank, foe.line).character.build
        return replace(self.blank, name=foe.name, build=build, gm=Secrets(foe.notes))

    def with_one_more(self, text: str, name: str) -> str:
        """The text with one more of this foe: a higher count on its line, or a new line."""
        lines, foe = [line for line in text.splitlines() if line.strip()], self.foe_named(name)
        if foe is None:
            raise Refusal("That foe is no longer there.")
        for index, line in enumerate(lines):
            head = split_count(plain(line), self.foe_named)
            if not (head.rest or head.unread) and self._foe_meant(head.name) is foe:
                lines[index] = f"{foe.name} x{(head.count or 1) + 1}"
                return "\n".join(lines)
        return "\n".join([*lines, foe.name])

    def foe_from(self, npc: Character) -> Foe:
        """Bandit 2 gives the foe Bandit. What a build cannot hold, such as gear, goes into the notes."""
        story = (each.value for each in npc.background_facts() if each.key.startswith("story."))
        notes = "\n".join(filter(None, map(str.strip, (npc.gm.notes, *story, npc.kit.gear, npc.kit.notes))))
        # A line must be able to call for it, so its name has no comma, count or number.
        name = " ".join(_AFTER_A_NAME.sub(" ", _MARKUP.sub("", plain(npc.title))).split())
        while (stem := without_number(split_count(name, self.foe_named).name)) != name:
            name = stem
        built = self.notation.as_foe(npc)
        return Foe(name or "NPC", self.summary(built), notes).built_as(built)

    def summary(self, npc: Character) -> str:
        return "; ".join(f"{heading}: {text}" for heading, text in self.notation.describe(npc).items())

    def foe_named(self, name: str) -> Foe | None:
        return self._foes.get(match_key(name))

    def _foe_meant(self, name: str) -> Foe | None:
        names = (name, singular(name), re.sub(r"(?i)^(?:an?|the) ", "", name))
        return next(filter(None, map(self.foe_named, names)), None)

    def _understands(self, text: str) -> bool:
        stats = self.notation.read(self.blank, text)
        return not (stats.unread or stats.doubts) and stats.character != self.blank

    def _has_stat_word(self, text: str) -> bool:
        return self.notation.has_stat_word(self.blank, text)

    def _blocks(self, text: str) -> list[str]:
        """One block a line, except that the lines of a pasted stat block are joined."""
        blocks, above, listing, wrapped = list[str](), "", False, False
        for typed in text.splitlines():
            line = _MARKUP.sub("", plain(typed)).strip(" ,;|")
            if blocks and line.isalpha() and self.notation.starts_with_stats(self.blank, f"{line}:"):
                line += ":"
            if line and (listing or wrapped) and not _LABEL.match(line):
                blocks[-1] += f" {line}" if above.endswith(":") else f", {line}"
            elif line and blocks and self._continues(line, above):
                blocks[-1] += f"\n{line}"
                listing = line.endswith(":")
            else:
                blocks, listing = [*blocks, line] if line else blocks, False
            above = line and blocks[-1]
            wrapped = "\n" in above and typed.rstrip().endswith(",")
        return blocks

    def _continues(self, line: str, above: str) -> bool:
        head, label = self._split(line), _LABEL.match(line)
        if self._foe_meant(without_number(head.name)) or head.count is not None or not head.name:
            return not head.name and head.count is None
        if label and above and not _LABEL.match(above):
            return "," not in above.partition("\n")[0] or not self._understands(label[2].partition(",")[0])
        return bool("\n" in above or (above and line.islower())) and self._understands(line)

    def _split_bands(self, block: str) -> Iterator[str]:
        """The text of each band. Most blocks have one, but `Wolf x4, Bear x2` has two."""
        line, newline, below = block.partition("\n")
        first, *others = _BETWEEN_BANDS.split(line)
        for join, piece in zip(others[::2], others[1::2], strict=True):
            if self._starts_a_band(first, join.strip(), piece):
                yield first
                first = piece
            else:
                first += join + piece
        yield first + newline + below

    def _starts_a_band(self, before: str, join: str, piece: str) -> bool:
        """Neither `Hugh, archer` nor `2 guards, 20 gold` has a second band."""
        head = split_count(piece, self.foe_named)
        if not (head.count or self._foe_meant(head.name)) or self._understands(head.name):
            return False
        earlier, head = self._split(before), self._split(piece)
        if self._foe_meant(head.name):
            return bool(head.count or earlier.count or join != "," or self._foe_meant(earlier.name))
        listed = earlier.count and not earlier.rest
        named = join != "," or head.count == 1 or head.name.istitle()
        likely = (listed and named) or (join == ";" and not piece[0].isdecimal())
        return bool(head.name and likely) and not self._has_stat_word(head.name)

    def _split(self, text: str) -> NameAndCount:
        stop = next(_AFTER_A_NAME.finditer(text)).start()
        head = split_count(text[:stop], self.foe_named)
        if self.notation.starts_with_stats(self.blank, text) and not self._foe_meant(head.name):
            return NameAndCount("", rest=text)
        cut = self._end_of_name(head.name)
        rest = f"{head.name[cut:]}{head.rest}{text[stop:]}".strip(" ,;:|.-")
        return replace(head, name=head.name[:cut].strip(), rest=_BRACKETED.sub(r"\1", rest))

    def _end_of_name(self, text: str) -> int:
        """The comma may be missing, as in `Bandit Sword Fair`, `Guard with a spear` or `Guard (mail)`."""
        for gap in () if self._foe_meant(text) else re.finditer(r" (?!\()| ?\(", text[:LONGEST_NAME]):
            name, rest = text[: gap.start()], text[gap.end() :]
            aside = "(" in gap[0] and (self._foe_meant(name) or self._understands(rest.partition(")")[0]))
            if aside or _NEVER_IN_A_NAME.match(rest) or self.notation.starts_with_stats(self.blank, rest):
                return gap.start()
        return len(text)

    def _parse_band(self, typed: str, known: Mapping[str, PreparedBand]) -> ParsedBand:
        head = self._split(typed)
        if head.count is not None and head.count < 1:
            raise Refusal("A count should be 1 or more.")
        count, stem = head.count or 1, head.name if self.foe_named(head.name) else without_number(head.name)
        foe = self._foe_meant(stem)
        if not foe and (same := known.get(_key_without_count(head))):
            # Only the count has changed, and the foe that the band was made from may be gone.
            return replace(self.band_of(same), count=count, typed=typed)
        own = singular(head.name) if count > 1 or re.match("[^(]", head.unread) else head.name
        name = foe.name + head.name[len(stem) :] if foe else capitalised(own)
        if len(name) > LONGEST_NAME:
            raise Refusal(f"A name may have {LONGEST_NAME} characters at most. Put a comma after it.")
        stats = self.notation.read(self.npc_of(foe) if foe else self.blank, head.rest)
        unread = (*filter(None, [head.unread]), *stats.unread)
        notes = "\n".join(filter(None, (foe.notes if foe else "", ", ".join(unread))))
        npc = replace(stats.character, name=name or "NPC", gm=Secrets(notes))
        doubts = (*self._doubts_of(typed, head, stem, foe), *stats.doubts)
        return ParsedBand(npc, count, foe, not (foe or clauses(head.rest)), unread, doubts, typed)

    def _doubts_of(self, typed: str, head: NameAndCount, stem: str, foe: Foe | None) -> Iterator[str]:
        name, plural = head.name, foe and not self.foe_named(stem) and self.foe_named(singular(stem))
        if head.count is None and (head.unread or plural):
            yield "That makes one. For more, give a plain count, such as x4."
        for word in re.findall(r"\n([A-Z]\w+)(?=\n|$)", typed):
            yield f"“{word}” is taken to be about {name}, and not as another NPC."
        if foe:
            return
        if head.count and re.search(rf"\( ?{head.count} ?\)", typed):
            yield f"({head.count}) is taken as a count, and not as an age."
        stretches = (*map(" ".join, pairwise(stem.split())), *stem.split())
        if like := next(filter(None, map(self._foe_meant, stretches)), None):
            yield f"“{name}” is taken as a name, and has nothing of the foe {like.name}."
        elif _ODD_IN_A_NAME.search(name) or typed == f"{name}:" or self._has_stat_word(stem):
            yield f"“{name}” is taken as an NPC's name. If the name ends sooner, put a comma there."


def _key_without_count(head: NameAndCount) -> str:
    """The same for lines that differ only in their count. The newline keeps it apart from typed text."""
    return f"\n{match_key(singular(head.name))} {head.rest}"


def _require_at_most(count: int, most: int = MOST_AT_ONCE) -> None:
    if count > most:
        raise Refusal(f"That is too many: {MOST_AT_ONCE} NPCs at most can be added at once.")
