"""The controls on a drawn screen."""

from functools import lru_cache
from html.parser import HTMLParser

from secondwind.files.arguments import from_form


class _Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.words, self._form = [], [], None
        self.feed(html)

    def handle_data(self, data):
        self.words.append(data)

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form

    def handle_starttag(self, tag, attributes):
        self._form = self.getpos() if tag == "form" else self._form
        self.elements.append((tag, (*attributes, ("form", self._form))))


# A screen is read again for each of its controls, and parsing takes longer than drawing.
_parsed = lru_cache(maxsize=32)(_Parsed)


class Controls:
    def __init__(self, html):
        self.controls, self.fields, self.tags, self.ids = [], [], set(), []
        self.words = list(_parsed(html).words)
        for tag, attributes in _parsed(html).elements:
            self._add(tag, dict(attributes))

    def _add(self, tag, attributes):
        self.tags.add(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        if tag == "option":
            self.select["options"].append(attributes["value"])
            if "selected" in attributes or "value" not in self.select:
                self.select["value"] = attributes["value"]
        if tag == "select":
            self.select = attributes | {"options": []}
            attributes = self.select
        if (
            "disabled" not in attributes
            and {"data-do", "data-set", "href", "name"} & attributes.keys()
            and tag != "use"
        ):
            self.controls.append(attributes)
        if "name" in attributes and "data-set" not in attributes:
            self.fields.append(attributes)

    def form(self, control=None):
        """What the control's form holds, or else the first form."""
        live = (
            each
            for each in self.fields_beside(control or self.fields[0])
            if each.get("type") not in ("checkbox", "radio") or "checked" in each
        )
        return from_form((each["name"], each.get("value", "")) for each in live)

    def fields_beside(self, control):
        return [each for each in self.fields if each["form"] == control["form"]]
