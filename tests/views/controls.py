"""The controls on a drawn screen."""

from html.parser import HTMLParser

from secondwind.files.arguments import from_form


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.controls, self.fields, self.tags, self.ids = [], [], set(), []
        self.words, self._form = [], None
        self.feed(html)

    def handle_data(self, data):
        self.words.append(data)

    def handle_endtag(self, tag):
        self._form = None if tag == "form" else self._form

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self._form = self.getpos() if tag == "form" else self._form
        attributes["form"] = self._form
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
