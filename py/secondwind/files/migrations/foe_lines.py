"""Version 2's lines as data.

Its reader picked what it knew out of any clause, and the GM saved what its preview showed. So what today's
reader leaves unread is picked over in the same way, once, and her NPCs keep their arms and levels. That is
not exact, so she is asked to check any line but the plainest.
"""

import re
import zlib
from dataclasses import replace

from secondwind.core.campaign import Encounter, Foe, PreparedBand
from secondwind.core.character import Character
from secondwind.core.refusal import Refusal
from secondwind.fudge.ladder import BY_WORD
from secondwind.games.vers.build import ATTRIBUTES
from secondwind.mechanics.foes.bands import Band, Muster

_LEVEL = "|".join(BY_WORD)
_LATE_COUNT = re.compile(r"(?i)(?<!\w)[x\u00d7] ?(\d\d?)(?= ?[,;]|$)")
_COUNT_IN_BRACKETS = re.compile(r"^([^,;:(]*)\( ?(\d\d?) ?\)")
# Both readers make the same of such a line, if today's has no doubt of it and finds one kind.
_PLAIN = re.compile(
    r"(?i)(?!.* (?:and|-) |[^,]*\b(?:dozen|with|without|no|has|armed|carrying|wearing|wielding)\b)"
    r"[\w' -]+(?:, [\w' +-]+(?: \([a-z +]+\))?)*"
)
_RESPELT = (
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


def foe(muster: Muster, old: Foe) -> Foe:
    reading = muster.notation.read(muster.blank, old.line)
    npc, unread = _picked_over(muster, reading.character, reading.unread)
    return old.but(notes="\n".join(filter(None, (old.notes, ", ".join(unread))))).built_as(npc)


def encounter(muster: Muster, old: Encounter) -> Encounter:
    """Lines that are refused stay as they are, to be mended in the encounter's dialog."""
    old = old.but(id=old.id or f"{zlib.crc32(ascii(old.name).encode()):08x}")
    try:
        return old.but(bands=tuple(_prepared(muster, each, old.lines) for each in muster.bands(old.lines)))
    except Refusal:
        return old


def _prepared(muster: Muster, band: Band, lines: str) -> PreparedBand:
    prepared = _as_it_was(muster, band).prepared()
    alone = band.typed in map(str.strip, lines.splitlines())
    if alone and _PLAIN.fullmatch(band.typed) and not (band.unread or band.doubts):
        return prepared
    doubt = f"Check {prepared.foe.name}: an earlier release may have read its line differently."
    return prepared.but(doubts=(doubt,))


def _as_it_was(muster: Muster, band: Band) -> Band:
    typed = band.typed
    if band.unread:
        # A level or a rank could stand after a comma.
        name, comma, rest = typed.partition(",")
        rest = re.sub(rf"(?i)(?<=[a-z]), ?(?=(?:{_LEVEL}|[-+]?\d\d?) ?(?:[,;]|$))", " ", rest)
        mended = _COUNT_IN_BRACKETS.sub(r"\1 x\2 ", name) + comma + rest
        # So could the count, which then went with the name.
        if band.count == 1 and (late := _LATE_COUNT.search(mended)):
            mended = f"x{late[1]} {mended[: late.start()]}{mended[late.end() :]}"
        band = muster.bands(mended)[0]
    npc, unread = _picked_over(muster, band.npc, band.unread)
    notes = "\n".join(filter(None, (band.foe.notes if band.foe else "", ", ".join(unread))))
    return replace(band, npc=replace(npc, gm=npc.gm.but(notes=notes)), unread=unread, typed=typed)


def _picked_over(
    muster: Muster, npc: Character, clauses: tuple[str, ...]
) -> tuple[Character, tuple[str, ...]]:
    """Also gives the clauses that are still not understood whole."""
    unread = []
    for clause in clauses:
        spellings = (clause, *(re.sub(old, new, clause) for old, new in _RESPELT))
        whole = next((each for each in spellings if not muster.notation.read(npc, each).unread), None)
        for phrase in [whole] if whole else _phrases(muster, _DENIAL.sub("", clause).split()):
            npc = muster.notation.read(npc, phrase).character
        unread += [] if whole else [clause]
    return npc, tuple(unread)


def _phrases(muster: Muster, words: list[str]) -> list[str]:
    """The longest that are understood, from the left. Among strange words, a lone one counts only as arms."""
    found, start = [], 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST_PHRASE), start, -1):
            reading = muster.notation.read(muster.blank, phrase := " ".join(words[start:end]))
            arms = {"Weapons", "Armour"} & muster.notation.shown(reading.character).keys()
            rated = end - start > 1 and not (reading.doubts and phrase[0].islower())
            if not reading.unread and (rated or (arms and not _MISRATED.match(" ".join(words[end:])))):
                found.append(phrase)
                break
        start = end
    return found
