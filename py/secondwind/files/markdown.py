"""A chronicle as Markdown. Whatever anyone typed comes out as text, and never as markup."""

import re
from collections.abc import Iterable, Iterator

from secondwind.files.stat_block import one_line
from secondwind.rules.chronicle.story import Chapter, Told

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=:]|:(?=//|\w+:)")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def chronicle(title: str, chapters: Iterable[Chapter], *, in_detail: bool) -> str:
    blocks = [f"# {escaped(title)}"]
    for chapter in chapters:
        blocks += [f"## {escaped(chapter.heading)}", *_paragraphs(chapter.recap)]
        for day, told in chapter.days:
            blocks += [f"### {day}"] * bool(day)
            blocks.append("\n".join(line for each in told for line in _item(each, in_detail=in_detail)))
    return "\n\n".join(blocks) + "\n"


def _paragraphs(text: str, indent: str = "") -> list[str]:
    """Two spaces at its end keep a line's break."""
    lines = "\n".join(map(escaped, text.splitlines()))
    return [each.replace("\n", f"  \n{indent}") for each in re.split(r"\n{2,}", lines.strip()) if each]


def _item(told: Told, *, in_detail: bool) -> Iterator[str]:
    marks = [f"**{told.time}**"] * bool(told.time) + ["*(private)*"] * told.private
    text = "\n\n  ".join(_paragraphs(". ".join(filter(None, (told.headline, told.outcome))), "  "))
    yield " ".join(["-", *marks, text])
    for detail in told.details if in_detail else ():
        yield from [f"  - {detail.heading}"] * bool(detail.heading)
        yield from (f"{'    ' if detail.heading else '  '}- {escaped(line)}" for line in detail.lines)
