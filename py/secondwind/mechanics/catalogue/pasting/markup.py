"""Taking off what a book, a wiki or a chat puts around the words.

Every repeat that could be retried is bounded, so that a long line costs no more than its length.
"""

import html
import re
import unicodedata
from functools import cache

from secondwind.mechanics.catalogue.pasting.lines import Line

# Word's bullets arrive as private-use characters.
_SYMBOL = "[\u2022\u2023\u2043\u00b7\u25a0-\u25ff\ue000-\uf8ff]"
_EMOJI = (
    "(?:[\u2190-\u21ff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\u200d]|:[a-z_]{3,40}:)"
)
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufe0f\ufeff\x00-\x08]")
_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|today|yesterday|\w{3,9} \d{1,2}(?:, \d{4})?|\w{3,6}day)"
_WHEN = rf"(?:{_DATE},? (?:at )?)?{_TIME}(?:, {_DATE})?"
# A chat's "> ", or its "[10:42] Ann: ".
QUOTED = re.compile(rf"(?i)^(?:(?: ?>)++|(?:\[{_WHEN}\]|{_WHEN} -) (?:<[^>]{{1,40}}>|[^:]{{1,40}}:)) ?")
_BULLET = re.compile(
    rf"(?P<emoji>{_EMOJI}++ *)|(?P<number>(?:\(?(?:\d{{1,4}}|[a-z])[.)]\s++|\d\u20e3\s*+))"
    rf"|(?P<mark>(?:[-–—+]|\*{{1,4}})\s++(?:\[[ xX]\] )?|[-–—](?=[^\W\d])|o\t|{_SYMBOL}\s*+)"
)
_BULLET_DEPTH = {"emoji": 1, "number": 2, "mark": 3}
_HEADING = re.compile(r"(#{1,6})(?!\d) ?(.+?)(?: #{1,6})?|(={1,6}) ?([^=]+)={1,6}")
_BOLD = re.compile(r"(\*\*|__|''')(?=\S)(.{1,200}?)\1")
_INLINE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<ref[^<>]{0,200}/>|<(ref|sup)\b[^<>]{0,200}>[^<]{0,500}</\1>|~~[^~]{1,500}~~", ""),
        (r"<br ?/?>", "\n"),
        (r"</?(?:b|i|u|em|strong|small|span|code|nowiki)\b[^<>]{0,200}>|\{\{[^{}]{0,200}\}\}", ""),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{1,200})\]\]", r"\1"),
        (r"!?\[([^\[\]]{1,200})\]\((?:[^\s()]|\([^\s()]{0,99}\)){1,500}(?: \"[^\"]{0,99}\")?\)", r"\1"),
        (r"\[https?://\S{1,500} ([^\[\]]{1,200})\]", r"\1"),
        (
            r"(?<=\S)\[(?:\d{1,3}|[a-z])\]| ?\[(?:\^\w{1,20}|note \d{1,3}|citation needed|edit[^\]]{0,20})\]",
            "",
        ),
        (r"(?<=\S) ?[†‡]|(?<=[^\W\d]{3}|..[.)])[¹²³⁰⁴-⁹]{1,3}| ?\(edited\)$", ""),
        (r"(\*\*|__|'''|''|`)(?=\S)(.{1,500}?)\1", r"\2"),
        (r"(?<![\w*\\])([*_])(\w[^*_]{0,500})(?<![\s\\])\1(?!\w)", r"\2"),
        (r"\\([*_|#.\[\]()-])", r"\1"),
    )
]
_MARKED = re.compile(r"[<~{\[†‡¹²³⁰⁴-⁹*_`\\]|''|\(edited")
_LAST_EMOJI = re.compile(rf"(?: ?{_EMOJI}){{1,8}}$")
_QUOTES = re.compile(r"[\"“„«‘]([^\"“”„«»‘]*)[\"”“»’]")
PAGE_NUMBER, PAGE_HEADING, PAGE_FOOTER = OF_A_PAGE = "A page number", "A page's heading", "A page's footer"
LAYOUT, CHAT_STAMP, FOOTNOTE = "Layout", "A chat's name and time", "A footnote"
_CHAPTER = r"chapter (?:\d{1,2}|[ivx]{1,5}|one|two|three|four|five|six|seven|eight|nine|ten)\b"
BOLD_HEADING = 7
PagePatterns = list[tuple[str, re.Pattern[str]]]


def visible(text: str) -> str:
    """Without the characters that cannot be seen, and with ordinary spaces and letters."""
    text = _SPACE.sub(" ", _UNSEEN.sub("", text)).replace("\u2011", "-").replace("\u2010", "-")
    text = re.sub("[\ufb00-\ufb06：，（）]", lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


@cache
def page_patterns(book: str, star: str) -> PagePatterns:
    """Patterns for what belongs to the page and not to the list, given the game's own two."""
    patterns = (
        (LAYOUT, r"[\W_]++|(?:```|~~~)\w*|sep=.|\{\|.*|\|-[^|]*|\[\[(?:category|file):.*|__\w+__"),
        (PAGE_NUMBER, r"\W{0,4}(?:(?:page|pg?\.?) ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?\W{0,4}"),
        (PAGE_HEADING, rf"(?:\d{{1,4}}\W{{1,6}})?(?:{_CHAPTER}.{{0,60}}|{book}(?:\W.{{0,40}})?)"),
        (PAGE_HEADING, r"[^\t|,;:(]{1,60} \|? ?(?<!see )(?<!on )page \d{1,4}(?: of \d{1,4})?"),
        (PAGE_FOOTER, r"(?:©|copyright [©(\d]).*|https?://\S+|\(?continued(?: (?:on|from) .{0,30})?\W{0,4}"),
        (CHAT_STAMP, rf"(?:[^:\t|]{{1,40}}(?:[—–-] |\[| ))?{_WHEN}\]?:?"),
        (FOOTNOTE, r"(?:\[\^?\d{1,3}\]:?|[†‡^↑¹²³]|\* ?=) ?\S.*"),
        (FOOTNOTE, rf"\\?\* ?(?:{star}[ -]only|only (?:for )?{star}|this|these|marks|denotes|also)\b.*"),
        (FOOTNOTE, r"\\?\* ?(?:indicates|appears|skills? (?:marked|appears?|that|in|is|are))\b.*"),
    )
    return [(what, re.compile(pattern, re.IGNORECASE)) for what, pattern in patterns]


def unbulleted(line: str) -> str:
    text = line.lstrip()
    return text[found.end() :] if (found := _BULLET.match(text)) else text


def depth_of(line: str) -> tuple[int, int]:
    text = line.lstrip()
    indent, found = len(line.removesuffix(text).expandtabs(4)), _BULLET.match(text)
    return indent, _BULLET_DEPTH[str(found.lastgroup)] + found[0].count("**") if found else 0


def unmarked(number: int, raw: str) -> Line:
    line, text = Line(number, raw.strip()), unbulleted(raw.rstrip())
    indent, bullet = depth_of(raw.rstrip())
    if found := _HEADING.fullmatch(text):
        text, line.heading = unbulleted(found[2] or found[4]), len(found[1] or found[3])
    elif bold := _BOLD.match(text):
        rest = text[bold.end() :].strip()
        line.heading = BOLD_HEADING if not rest.strip(":") and bullet < _BULLET_DEPTH["mark"] else 0
        if rest[:1].isalnum() and not bold[2].endswith(":"):
            text = f"{bold[2].rstrip('.')}: {rest}"
    text = plain(text).replace("\n", " ")
    # A wiki's bullets need no space, and its definitions start with ";" and ":".
    bare = text.lstrip("*;: ")
    if bare != text and text[0] != ";":
        bullet = _BULLET_DEPTH["mark"] + text.startswith("**")
    line.text, line.depth = plain(_LAST_EMOJI.sub("", unbulleted(bare))), (indent, bullet)
    return line


def plain(text: str) -> str:
    """Without emphasis, links, footnote marks, or quotation marks around the whole."""
    if _MARKED.search(text):
        for pattern, replacement in _INLINE:
            text = pattern.sub(replacement, text)
    text = re.sub(r"&#?\w{2,8};", lambda found: visible(html.unescape(found[0])), text).strip()
    found = _QUOTES.fullmatch(text)
    return found[1].strip() if found else text
