"""Turns docs/rules.md into a template for each game's Rules tab, so that no parser goes to the browser."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from jinja2 import ChoiceLoader, DictLoader
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from secondwind.core.rule_set import RuleSet
from secondwind.files import starter
from secondwind.fudge.ladder import Level
from secondwind.games import GAMES, TITLES
from secondwind.ui.environment import environment
from secondwind.ui.lookup import folders

_FOR_EVERY_GAME = "Every game"
_OPTIONAL = "Fatigue, if it is on"
_LEVEL = re.compile(rf"\b({'|'.join(map(str, Level))})\b")
_NOT_FOR_PLAYERS = "code in files"
_ORIGIN_IN_TEXT = re.compile(r"\((rulebook|ruling|starter)\)")
_ORIGIN_COLUMN = re.compile(r"(rulebook|ruling|starter)(?:; option `(\w+)`)?")
_PLAIN_TAGS = {"paragraph": "p", "list_item": "li", "strong": "b", "em": "i"}


def add_to_templates(root: Path) -> None:
    """Whatever draws or compiles the templates calls this first. `root` is the checkout."""
    assert environment.loader
    source = (root / "docs/rules.md").read_text("utf-8")
    pages = {f"{folders(game)[0]}/reading.html": page(source, game) for game in GAMES}
    environment.loader = ChoiceLoader([environment.loader, DictLoader(pages)])


def page(source: str, game: str) -> str:
    """The blocks `brief` and `sections` of ui/games/rules-text.html. Empty if the game has no chapter."""
    chapters = _under("h2", Node(MarkdownIt("commonmark").enable("table").parse(source)).children)
    if TITLES[game] not in chapters:
        return ""
    sections = _under("h3", chapters[TITLES[game]] + chapters[_FOR_EVERY_GAME])
    brief, writer = sections.pop(""), _Writer(game)
    folded = (
        _shown_if(title, f"<details><summary>{escape(title)}</summary>{writer.html(nodes)}</details>")
        for title, nodes in sections.items()
    )
    return (
        '{% extends "games/rules-text.html" %}'
        "{% set rules = app.item(app.navigation.key).rules %}"
        f"{{% block brief %}}{writer.html(brief)}{{% endblock %}}"
        f"{{% block sections %}}{''.join(folded)}{{% endblock %}}"
    )


def _shown_if(title: str, html: str) -> str:
    return f"{{% if not rules.switched_off %}}{html}{{% endif %}}" if title == _OPTIONAL else html


def _under(heading: str, nodes: Iterable[Node]) -> dict[str, list[Node]]:
    """By title. What comes before the first heading is under ""."""
    found: dict[str, list[Node]] = {"": []}
    title = ""
    for node in nodes:
        if node.type == "heading" and node.tag == heading:
            found[title := _source_of(node)] = []
        else:
            found[title].append(node)
    return found


def _source_of(node: Node) -> str:
    return node.children[0].content


def _origin(name: str) -> str:
    return f'{{{{ pieces.origin("{name}") }}}}'


class _Writer:
    def __init__(self, game: str) -> None:
        rules = starter.rules(game)
        self._options = {name: option.title for name, option, _ in RuleSet.explained_options(rules)}
        self._has_own_words = hasattr(rules, "ladder")

    def _word(self, found: re.Match[str]) -> str:
        return f"{{{{ rules.word({Level[found[1].upper()].value}) }}}}" if self._has_own_words else found[1]

    def html(self, nodes: Iterable[Node]) -> str:
        return "".join(map(self._node, nodes))

    def _node(self, node: Node) -> str:
        match node.type:
            case "text":
                text = escape(node.content, quote=False).replace("{", "&#123;")
                text = _LEVEL.sub(self._word, text)
                return _ORIGIN_IN_TEXT.sub(lambda found: _origin(found[1]), text)
            case "softbreak":
                return " "
            case "table":
                return "".join(self._table(node))
            # An anchor would be taken for one of the app's addresses.
            case "inline" | "link":
                return self.html(node.children)
            case "heading":
                return f"<h3>{self.html(node.children)}</h3>"
            case "bullet_list":
                return f"<ul>{self.html(node.children)}</ul>"
            case kind if tag := _PLAIN_TAGS.get(kind):
                inside = self.html(node.children)
                return inside if node.hidden else f"<{tag}>{inside}</{tag}>"
        raise ValueError(f"docs/rules.md has Markdown that the app cannot show: {node.type}")

    def _table(self, table: Node) -> Iterator[str]:
        """One of rules and their origins becomes a list."""
        head, *rows = (row.children for part in table.children for row in part.children)
        if _source_of(head[0]) == _NOT_FOR_PLAYERS:
            head, *rows = (row[1:] for row in (head, *rows))
        if _source_of(head[-1]) == "origin":
            yield '<ul class="rows plain">'
            for rule, origin in rows:
                yield f"<li><span>{self.html(rule.children)} {self._whose(_source_of(origin))}</span></li>"
            yield "</ul>"
            return
        yield "<table><thead><tr>"
        yield from (f"<th>{self.html(cell.children)}</th>" for cell in head)
        yield "</tr></thead><tbody>"
        for row in rows:
            yield from ("<tr>", *(f"<td>{self.html(cell.children)}</td>" for cell in row), "</tr>")
        yield "</tbody></table>"

    def _whose(self, cell: str) -> str:
        if not (found := _ORIGIN_COLUMN.fullmatch(cell)):
            raise ValueError(f"docs/rules.md gives a rule the origin “{cell}”.")
        origin, option = found.groups()
        note = f" <small>See the option “{escape(self._options[option])}”.</small>" if option else ""
        return _origin(origin) + note
