from html.parser import HTMLParser


class FormValues(HTMLParser):
    """What a browser would send for a page's fields, if nothing were typed."""

    def __init__(self, html):
        super().__init__()
        self.values, self._open = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self._open = tag, attrs["name"]
        elif tag == "option" and ("selected" in attrs or self._open[1] not in self.values):
            self.values[self._open[1]] = [attrs["value"]]
        elif tag == "input" and "name" in attrs and (attrs["type"] != "checkbox" or "checked" in attrs):
            default = "on" if attrs["type"] == "checkbox" else ""
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", default))

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None
