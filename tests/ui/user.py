"""A person at a `Tab`, with no browser, who finds buttons and fields by their words."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from secondwind.files.arguments import from_form
from secondwind.ui.render import draw

_EMPTY = {"input", "br", "hr"}


@dataclass
class Element:
    tag: str
    attributes: dict
    parent: "Element | None" = field(default=None, repr=False)
    children: list = field(default_factory=list)

    @property
    def text(self):
        return " ".join("".join(self._texts()).split())

    def _texts(self):
        for child in self.children:
            yield from [child] if isinstance(child, str) else child._texts()

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text

    @property
    def classes(self):
        return self.attributes.get("class", "").split()

    def all(self, *tags):
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] * (child.tag in tags)
                yield from child.all(*tags)

    def find(self, tag, start=""):
        found = next((each for each in self.all(tag) if each.name.startswith(start)), None)
        assert found, f"No {tag} begins with {start!r}: {[each.name for each in self.all(tag)]}"
        return found

    @property
    def form(self):
        return self if self.tag == "form" else self.parent and self.parent.form

    def entries(self):
        for each in self.all("input", "select", "textarea"):
            given = each.attributes
            if each.tag == "textarea":
                yield from (
                    [(given["name"], "".join(each.children).removeprefix("\n"))] if "name" in given else ()
                )
            elif each.tag == "select":
                options = [option.attributes for option in each.all("option")]
                yield given["name"], next((one for one in options if "selected" in one), options[0])["value"]
            elif given["type"] not in ("checkbox", "radio") or "checked" in given:
                yield given["name"], given["value"]


class _Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self.open = Element("", {})
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes), self.open)
        self.open.children.append(element)
        if tag not in _EMPTY:
            self.open = element

    def handle_endtag(self, tag):
        assert tag == self.open.tag
        self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


class User:
    def __init__(self, tab):
        self.tab = tab

    @property
    def view(self):
        """The open dialog, or else the page."""
        drawing = draw(self.tab.app)
        assert not self.tab.device.errors, self.tab.device.errors
        return _Parser(drawing.dialog or drawing.page).root

    def _field(self, label):
        view = self.view
        found = next((each for each in view.all("label") if each.text == label), None)
        assert found, f"No label is {label!r}: {[each.text for each in view.all('label')]}"
        id = found.attributes.get("for")
        fields = view.all("input", "select", "textarea")
        return next(each for each in fields if each.attributes.get("id") == id) if id else found.find("input")

    def type(self, label, text):
        """A select takes its option's value, and a checkbox is ticked by its own."""
        field = self._field(label)
        name = field.attributes["name"]
        entries = [entry for entry in field.form.entries() if entry[0] != name]
        self.tab.type_in(form=from_form([*entries, (name, str(text))]), keep_dialog=True)

    def enter(self, label):
        form = self._field(label).form
        return self._run(form) if "data-do" in form.attributes else ""

    def tap(self, *names):
        return [self.press(self.view.find("button", name)) for name in names][-1]

    def press(self, button):
        return self._run(button if "data-do" in button.attributes else button.form)

    def _run(self, control):
        form = from_form(control.form.entries()) if control.form else {}
        return self.tab.press(control.attributes["data-do"], form).text
