"""Telling names, lists of names, titles and sentences apart, by their shape and a few English words."""

import re

from secondwind.mechanics.catalogue.columns import names_in


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PARTICLES = _words("a an and as at by de for from in of on or the to with &")
_NEVER_LAST = _words("a an and of or the &")
_CHATTER = _words("thanks thx cheers lol ok okay hey hi hello please sorry btw haha cool nice hope anyway")
_ABOUT_THE_LIST = _words("these those following below above here here's heres list")
_TALK = _CHATTER | _words(
    "i i'm i'll i've me we you your you're my our they it it's is are was were has have must should "
    "this that that's these those here here's heres following what let also any"
)
_ASIDES = _words(
    "note notes nb ps edit example examples source sources total totals warning tip references categories"
)
IN_ANY_TITLE = _words(
    "a additional all and campaign chart contents custom extra fatigue group homebrew house list lists "
    "master more my name new of other our rule rules sample skill some table the"
)
_BRACKETS = re.compile(r"\([^()]*+\)|\[[^\[\]]*+\]")
_SEPARATOR = re.compile(r"\([^()]*+\)|(:(?!\d\d)| (?:-{1,2}|=|->|→|~) |—|(?<!\d)–|–(?!\d)| -$)")
_ETC = re.compile(
    r"(?:^| )(?:etc|et cetera|&c|and so on|and so forth|and others|and more)$|^others$", re.IGNORECASE
)
_MOST_WORDS = 7


def words_of(text: str) -> list[str]:
    """Outside brackets."""
    return re.findall(r"[^\W_][\w'-]*+", _BRACKETS.sub("", text).replace("’", "'"))


def split(text: str) -> tuple[str, str]:
    """What stands before and after the first colon or dash outside brackets."""
    found = next((each for each in _SEPARATOR.finditer(text) if each[1]), None)
    return (text[: found.start()].strip(), text[found.end() :].strip()) if found else (text, "")


def is_titled(text: str) -> bool:
    """ "Fear of Fire", and not "Fear of fire"."""
    words = words_of(text)
    in_lower_case = (word for word in words if word[0].islower())
    return bool(words) and not words[0][0].islower() and _PARTICLES.issuperset(in_lower_case)


def ends_a_sentence(text: str) -> bool:
    return text.rstrip("\"'”’").endswith((".", "!", "?", "。"))


def dangles(text: str) -> bool:
    """The line cannot have ended here."""
    last = text.rpartition(" ")[2]
    return last in _NEVER_LAST or last.endswith((",", ";", "-")) or text.count("(") > text.count(")")


def is_chatter(text: str) -> bool:
    return text.startswith("@") or not _CHATTER.isdisjoint(words_of(text.lower())[:1])


def is_about_the_list(text: str) -> bool:
    return is_chatter(text) or not _ABOUT_THE_LIST.isdisjoint(words_of(text.lower()))


def is_name(text: str) -> bool:
    words = words_of(text)
    if is_chatter(text) and (len(words) == 1 or not is_titled(text)):
        return False
    if text.lower() in _ASIDES or text.lower() == "see also" or text.endswith(("?", "!")):
        return False
    if is_titled(text):
        return len(words) <= 2 * _MOST_WORDS
    talks = not _TALK.isdisjoint(word.lower() for word in words)
    return not talks and len(words) <= (1 if ends_a_sentence(text) else _MOST_WORDS)


def items(text: str) -> list[str]:
    """The names in a list as a book writes it: "Punting, Eeling, and Fowling, etc."."""
    names = (name.rstrip(".… ") for name in names_in(re.sub(r"[•·]| / ", ",", text)))
    names = (re.sub(r"^(?:and|or|&|[-–]) ", "", _ETC.sub("", name)) for name in names)
    return [name for name in names if name]


def is_list(text: str) -> bool:
    """Names that are all written alike, unlike the clauses of a sentence."""
    names = items(text)
    if text.count(";") > 2:
        return sum(map(is_name, names)) * 2 > len(names)
    if not names or not all(map(is_name, names)):
        return False
    if all(map(is_titled, names)):
        return True
    if len(names) == 1 and ends_a_sentence(text):
        return " " not in names[0]
    brief = all(len(words := words_of(name)) <= 3 and _PARTICLES.isdisjoint(words[:2]) for name in names)
    return brief and len({name[0].islower() for name in names}) == 1


def title_words(text: str) -> list[str]:
    return [word for word in words_of(text.lower()) if not word.isdecimal()]


def without_skills(title: str) -> str:
    """ "2.1 Fenland Skills" is the group Fenland."""
    title = re.sub(r"^\d{1,2}(?:\.\d{1,2})+\.? | \(cont(?:inued|'d|\.)\)$", "", title, flags=re.IGNORECASE)
    name = re.sub(r" (?:skills|skill group|skills group|group)$", "", title, flags=re.IGNORECASE)
    return name.title() if name.isupper() else name
