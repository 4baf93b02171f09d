"""A drawn screen, read and worked as a user would: by the words on it."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from secondwind.files.arguments import from_form
from secondwind.ui.render import draw

_EMPTY = {"input", "br", "hr", "use", "rect", "path", "circle"}


@dataclass
class Node:
    tab: object
    tag: str = ""
    attributes: dict = field(default_factory=dict)
    children: list = field(default_factory=list)
    form: "Node | None" = None

    @property
    def text(self):
        return " ".join(self._raw().split())

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text

    def _raw(self):
        return "".join(each if isinstance(each, str) else each._raw() for each in self.children)

    def all(self, *tags):
        nodes = [each for each in self.children if isinstance(each, Node)]
        return [found for each in nodes for found in [each] * (each.tag in tags) + each.all(*tags)]

    @property
    def buttons(self):
        return [each.name for each in self.all("button")]

    def button(self, start):
        return next(each for each in self.all("button") if each.name.startswith(start))

    def region(self, name):
        return next(
            each for each in self.all("section", "li", "div") if each.attributes.get("aria-label") == name
        )

    def fields(self):
        inputs = (each.attributes for each in self.all("input") if "name" in each.attributes)
        live = (each for each in inputs if each["type"] != "radio" or "checked" in each)
        return from_form((each["name"], each["value"]) for each in live)

    def fill(self, **values):
        """Type into the dialog's form."""
        self.tab.type_in(form=self.fields() | values, keep_dialog=True)
        return screen(self.tab)

    def tap(self, start):
        return self.button(start).work()

    def enter(self):
        return self.all("form")[0].work()

    def work(self):
        command = self.attributes.get("data-do") or self.form.attributes["data-do"]
        self.tab.press(command, self.form.fields() if self.form else {})
        return screen(self.tab)


class _Reader(HTMLParser):
    def __init__(self, tab, html):
        super().__init__()
        self.open = [Node(tab)]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        parent = self.open[-1]
        node = Node(parent.tab, tag, dict(attributes), form=parent.form)
        node.form = node if tag == "form" else node.form
        parent.children.append(node)
        if tag not in _EMPTY:
            self.open.append(node)

    def handle_endtag(self, tag):
        if tag not in _EMPTY:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)


def screen(tab):
    """The open dialog, or else the page."""
    drawing = draw(tab.app)
    assert not tab.device.errors, tab.device.errors
    return _Reader(tab, drawing.dialog or drawing.page).open[0]


def opened(tab, character, page="play"):
    tab.save("", [character])
    tab.go(address=f"#/c/{character.id}/{page}")
    return screen(tab)
