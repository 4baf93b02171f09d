"""Turns the foes and encounters that version 2 stored as typed lines into builds.

Version 2's parser picked the words that it knew out of any clause, and today's is stricter. So that the GM's
NPCs keep their weapons and levels, the clauses that today's parser rejects are searched in the old way, once.
That is not exact, so she is asked to check all but the simplest lines.
"""

import re
import zlib
from dataclasses import replace

from secondwind.core.campaign import Encounter, Foe, PreparedBand
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import BY_WORD
from secondwind.games.vers.build import ATTRIBUTES
from secondwind.mechanics.foes.parser import FoeParser, ParsedBand

_LEVEL = "|".join(BY_WORD)
_LATE_COUNT = re.compile(r"(?i)(?<!\w)[x\u00d7] ?(\d\d?)(?= ?[,;]|$)")
_COUNT_IN_BRACKETS = re.compile(r"^([^,;:(]*)\( ?(\d\d?) ?\)")
# Both parsers agree on such a line, if today's reports no doubt and finds one kind of foe.
_SIMPLE_LINE = re.compile(
    r"(?i)(?!.* (?:and|-) |[^,]*\b(?:dozen|with|without|no|has|armed|carrying|wearing|wielding)\b)"
    r"[\w' -]+(?:, [\w' +-]+(?: \([a-z +]+\))?)*"
)
_REWRITES = (
    (rf"(?i)(?:^|(?<=and ))({_LEVEL}) (?=\w)", r"\1 at "),
    (rf"(?i)^(?!{_LEVEL})(\w+)$", r"rank \1"),
    (r"^(\w+)$", r"\1 blood"),
    (rf"(?i)^(?:with|carrying) (?:an? )?(\w+) ({_LEVEL})$", r"\1 \2 and with \1"),
    (r"(?i)\bchain\b(?! ?mail)", "chainmail"),
    (r"(?i)(?<!thick )\bhide\b", "thickhide"),
    # In VERS, a rank could come first, brackets could be left out, and any name was a skill.
    (rf"(?i)^(-?\d\d?) ({'|'.join(ATTRIBUTES)})$", r"\2 \1"),
    (r"^(.+ -?\d\d?) (\w+)$", r"\1 (\2)"),
    (r"^([^\W\d][^\d\"():]*) (-?\d|10)\b(?= \(\w+\)$|$)", r'"\1" \2'),
)
_DENIAL = re.compile(r"\b(?:no|not|without|never)\b.*", re.IGNORECASE)
_MISRATED = re.compile(rf"\d|(?:\w+ )?(?:{_LEVEL})$", re.IGNORECASE)
_LONGEST_PHRASE = 6


def foe(parser: FoeParser, old: Foe) -> Foe:
    reading = parser.notation.read(parser.blank, old.line)
    npc, unread = _apply_loosely(parser, reading.character, reading.unread)
    return old.copy_with(notes="\n".join(filter(None, (old.notes, ", ".join(unread))))).built_as(npc)


def encounter(parser: FoeParser, old: Encounter) -> Encounter:
    """Lines that cannot be parsed stay as they are, for the GM to correct in the encounter's dialog."""
    old = old.copy_with(id=old.id or f"{zlib.crc32(ascii(old.name).encode()):08x}")
    try:
        return old.copy_with(
            bands=tuple(_prepared(parser, each, old.lines) for each in parser.parse(old.lines))
        )
    except Refusal:
        return old


def _prepared(parser: FoeParser, band: ParsedBand, lines: str) -> PreparedBand:
    prepared = _parsed_as_version_2(parser, band).prepared()
    alone = band.typed in map(str.strip, lines.splitlines())
    if alone and _SIMPLE_LINE.fullmatch(band.typed) and not (band.unread or band.doubts):
        return prepared
    doubt = f"Check {prepared.foe.name}: an earlier release may have read its line differently."
    return prepared.copy_with(doubts=(doubt,))


def _parsed_as_version_2(parser: FoeParser, band: ParsedBand) -> ParsedBand:
    typed = band.typed
    if band.unread:
        # A level or a rank could stand after a comma.
        name, comma, rest = typed.partition(",")
        rest = re.sub(rf"(?i)(?<=[a-z]), ?(?=(?:{_LEVEL}|[-+]?\d\d?) ?(?:[,;]|$))", " ", rest)
        corrected = _COUNT_IN_BRACKETS.sub(r"\1 x\2 ", name) + comma + rest
        # So could the count, which then went with the name.
        if band.count == 1 and (late := _LATE_COUNT.search(corrected)):
            corrected = f"x{late[1]} {corrected[: late.start()]}{corrected[late.end() :]}"
        band = parser.parse(corrected)[0]
    npc, unread = _apply_loosely(parser, band.npc, band.unread)
    notes = "\n".join(filter(None, (band.foe.notes if band.foe else "", ", ".join(unread))))
    return replace(band, npc=replace(npc, gm=npc.gm.copy_with(notes=notes)), unread=unread, typed=typed)


def _apply_loosely(
    parser: FoeParser, npc: Character, clauses: tuple[str, ...]
) -> tuple[Character, tuple[str, ...]]:
    """Applies what it can of the clauses. Returns the NPC, and those that are still not understood."""
    unread = []
    for clause in clauses:
        spellings = (clause, *(re.sub(old, new, clause) for old, new in _REWRITES))
        whole = next((each for each in spellings if not parser.notation.read(npc, each).unread), None)
        for phrase in [whole] if whole else _phrases(parser, _DENIAL.sub("", clause).split()):
            npc = parser.notation.read(npc, phrase).character
        unread += [] if whole else [clause]
    return npc, tuple(unread)


def _phrases(parser: FoeParser, words: list[str]) -> list[str]:
    """The longest phrases that parse, from the left. A single word counts only as a weapon or armour."""
    found, start = [], 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            reading = parser.notation.read(parser.blank, phrase := " ".join(words[start:end]))
            arms = {"Weapons", "Armour"} & parser.notation.describe(reading.character).keys()
            rated = end - start > 1 and not (reading.doubts and phrase[0].islower())
            if not reading.unread and (rated or (arms and not _MISRATED.match(" ".join(words[end:])))):
                found.append(phrase)
                break
        start = end
    return found
