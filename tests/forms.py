"""A page's forms, read as a browser reads them."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import resolve


class FormValues(HTMLParser):
    """What a browser would send for a page's fields, if nothing were typed."""

    def __init__(self, html):
        super().__init__()
        self.values, self.names, self.buttons, self.attributes, self._open = {}, [], [], {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.attributes = attrs
        elif tag == "button" or attrs.get("type") == "submit":
            if attrs.get("type") != "button" and not {"disabled", "form"} & set(attrs):
                self.buttons.append(attrs)
        elif tag in ("select", "textarea"):
            self._open = tag, attrs.get("name")
            self.names.append(attrs.get("name"))
        elif tag == "option" and self._open[1] and ("selected" in attrs or self._open[1] not in self.values):
            self.values[self._open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            self.names.append(attrs["name"])
            is_tick = attrs.get("type") in ("checkbox", "radio")
            if attrs.get("type") != "file" and (not is_tick or "checked" in attrs):
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" if is_tick else ""))

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


@dataclass
class Press:
    """One button of one form."""

    page: str
    action: str
    names: list
    values: dict

    @property
    def route(self):
        return resolve(urlsplit(self.action).path).view_name


def presses(page, html):
    for source in re.findall(r"<form\b.*?</form>", html, re.DOTALL):
        form = FormValues(source)
        if form.attributes.get("method") == "post":
            for button in form.buttons:
                action = urljoin(page, button.get("formaction") or form.attributes.get("action") or "")
                pressed = {button["name"]: [button.get("value", "")]} if "name" in button else {}
                yield Press(page, action, form.names, form.values | pressed)
