"""A chronicle or a stat block as Markdown. Whatever anyone typed comes out as text, and never as markup."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from secondwind.campaign.chronicle.narration import Chapter, Passage
from secondwind.files.stat_block import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=:]|:(?=//|\w+:)")
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Chats find mentions before they read Markdown, so a backslash stops none. An e-mail address is left whole.
_MENTION = re.compile(r"(?<![^\W_])@(?=\S)|@(?=everyone|here)")
GMS_VERSION = "The GM's version, with its secrets"


def escaped(text: str) -> str:
    plain = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))
    return _MENTION.sub("@\N{ZERO WIDTH SPACE}", plain)


def lines(text: str) -> str:
    return "\n".join(map(escaped, text.split("\n")))


def chronicle(title: str, chapters: Iterable[Chapter], *, in_detail: bool, with_secrets: bool) -> str:
    blocks = [f"# {escaped(title)}", *[f"**{GMS_VERSION}.**"] * with_secrets]
    for chapter in chapters:
        blocks += [f"## {escaped(chapter.heading)}", *_paragraphs(chapter.recap)]
        for day, told in chapter.days:
            blocks += [f"### {day}"] * bool(day)
            for scenes, run in groupby(told, key=lambda each: each.kind == "scene"):
                if scenes:
                    blocks += [
                        f"#### {escaped(each.headline)}" + " *(private)*" * each.withheld for each in run
                    ]
                else:
                    blocks.append(
                        "\n".join(line for each in run for line in _item(each, in_detail=in_detail))
                    )
    return "\n\n".join(blocks) + "\n"


def _paragraphs(text: str, indent: str = "") -> list[str]:
    """Two spaces at its end keep a line's break."""
    plain = "\n".join(map(escaped, text.splitlines()))
    return [each.replace("\n", f"  \n{indent}") for each in re.split(r"\n{2,}", plain.strip()) if each]


def _item(told: Passage, *, in_detail: bool) -> Iterator[str]:
    marks = [f"**{told.time}**"] * bool(told.time) + ["*(private)*"] * told.withheld
    text = "\n\n  ".join(_paragraphs(". ".join(filter(None, (told.headline, told.outcome))), "  "))
    yield " ".join(["-", *marks, text])
    for detail in told.details if in_detail else ():
        yield from [f"  - {detail.heading}"] * bool(detail.heading)
        yield from (f"{'    ' if detail.heading else '  '}- {escaped(line)}" for line in detail.lines)
