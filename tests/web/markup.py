"""A page's forms, read from its HTML as a browser with no scripts would read them."""

from html.parser import HTMLParser
from typing import NamedTuple


class Control(NamedTuple):
    form: str
    group: str  # the action whose part of the page it is in
    tag: str
    attrs: dict


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.urls, self.controls, self.options = {}, [], {}
        self.form, self.groups, self.open = "", [""], None
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = attrs.get("id", "")
            self.urls[self.form] = attrs["action"]
        elif tag == "div":
            self.groups.append(attrs["id"] if "data-form" in attrs else self.groups[-1])
        elif tag == "option" and self.open is not None:
            self.options[self.open["name"]].append(attrs["value"])
            if "selected" in attrs or "value" not in self.open:
                self.open["value"] = attrs["value"]
        elif tag in ("input", "select", "textarea", "button") and "name" in attrs:
            self.controls.append(Control(attrs.get("form", self.form), self.groups[-1], tag, attrs))
            if tag in ("select", "textarea"):
                self.open, self.options[attrs["name"]] = attrs, []
            if attrs.get("type") == "radio":
                self.options.setdefault(attrs["name"], []).append(attrs["value"])

    def handle_endtag(self, tag):
        if tag == "div":
            self.groups.pop()
        elif tag in ("select", "textarea"):
            self.open = None

    def handle_data(self, data):
        if self.open is not None and self.lasttag == "textarea":
            self.open["value"] = data.removeprefix("\n")

    @property
    def buttons(self):
        return [c for c in self.controls if c.tag == "button" and "disabled" not in c.attrs]

    def fields(self, group):
        typed = (c for c in self.controls if c.tag != "button" and c.attrs.get("type") != "hidden")
        return [c for c in typed if c.group == group or c.attrs["name"].startswith(f"{group}-")]

    def values(self, form="screen"):
        """What the form would send as it stands."""
        values = {}
        for control in self.controls:
            kind = control.attrs.get("type")
            unticked = kind in ("checkbox", "radio") and "checked" not in control.attrs
            if control.form == form and control.tag != "button" and kind != "file" and not unticked:
                usual = "on" if kind == "checkbox" else ""
                values.setdefault(control.attrs["name"], []).append(
                    control.attrs.get("value", usual)
                )
        return values
