"""The many ways that keyboards write one number."""

import unicodedata

_MARKS = {
    "-": "\N{MINUS SIGN}\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{EN DASH}\N{EM DASH}\N{FULLWIDTH HYPHEN-MINUS}",
    "+": "\N{FULLWIDTH PLUS SIGN}",
    ".": "\N{ARABIC DECIMAL SEPARATOR}\N{FULLWIDTH FULL STOP}",
    ",": "\N{ARABIC COMMA}\N{FULLWIDTH COMMA}",
    ":": "\N{FULLWIDTH COLON}",
    "/": "\N{FRACTION SLASH}",
    "": "\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}\N{ARABIC LETTER MARK}\N{ZERO WIDTH SPACE}",
}
_PLAIN_MARKS = {ord(variant): plain for plain, variants in _MARKS.items() for variant in variants}


def plain(text: str) -> str:
    """With ASCII digits and signs, and single spaces. NFKC would not do: it turns 1½ into eleven halves."""
    return " ".join("".join(map(_plain_character, text)).translate(_PLAIN_MARKS).split())


def _plain_character(character: str) -> str:
    if unicodedata.decomposition(character).startswith("<fraction>"):
        return f" {unicodedata.normalize('NFKC', character)}"
    return str(unicodedata.decimal(character, character))
