"""Reading a page as a browser does: its links, and what each of its buttons would send."""

import re
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urljoin

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.everywhere.routes import route_of
from tests.tournaments.transfer.files import saved
from tournaments.web import rate_limits

_TOKEN = "csrfmiddlewaretoken"
# For a box that starts empty, so that a form gets past its first check.
_EXAMPLES = {"players": "Quinn Adler 1500\nRosa Lind\nSam Oduya\nTove Holm", "name": "Quinn Adler"}
_EXAMPLES |= {"names": _EXAMPLES["players"], "text": "Lunch is at one."}


@dataclass(frozen=True)
class Submission:
    """A link followed or a form sent. A value in bytes is a file."""

    method: str
    path: str
    fields: tuple[tuple[str, str | bytes], ...] = ()
    controls: tuple[dict, ...] = field(default=(), repr=False)  # the attributes of its boxes
    htmx: bool = False

    @property
    def shape(self):
        """The same for the forms of two boards, or of two players."""
        names = {re.sub(r"\d+", "#", name) for name, _ in self.fields}
        return self.method, route_of(self.path).template, frozenset(names), self.htmx

    @property
    def has_token(self):
        return any(control.get("name") == _TOKEN for control in self.controls)

    def setting(self, name, *values):
        others = [each for each in self.fields if each[0] != name]
        return replace(self, fields=(*others, *((name, value) for value in values)))

    def edits(self):
        """The form with something in it changed, for those that do nothing otherwise."""
        yield self.setting("name", "Another Name")
        for box in self.controls:
            if box.get("type") == "file":
                yield self.setting(box["name"], saved("teams").encode())
                yield self.setting(box["name"], _EXAMPLES["players"].encode())
        for box in [control for control in self.controls if control["tag"] == "select"][:2]:
            yield from (self.setting(box["name"], value) for value in box.get("options", [])[-2:])

    def send(self, client):
        """Leaves the client's cookies as they were, so that one try cannot affect the next."""
        rate_limits.reset()
        cookies, client.cookies = client.cookies, SimpleCookie(client.cookies)
        try:
            return self._request(client, {"HX-Request": "true"} if self.htmx else {})
        finally:
            client.cookies = cookies

    @property
    def address(self):
        query = urlencode(self.fields) if self.method == "GET" else ""
        return f"{self.path}?{query}" if query else self.path

    def _request(self, client, headers):
        if self.method != "POST":
            query = urlencode(self.fields, errors="surrogatepass")
            return client.generic(self.method, self.path, QUERY_STRING=query, headers=headers)
        if not any(isinstance(value, bytes) for _, value in self.fields):
            body = urlencode(self.fields, errors="surrogatepass")
            kind = "application/x-www-form-urlencoded"
            return client.generic("POST", self.path, body, kind, headers=headers)
        data = {}
        for name, value in self.fields:
            file = isinstance(value, bytes)
            part = SimpleUploadedFile("list", value) if file else value.encode(errors="replace")
            data.setdefault(name, []).append(part)
        return client.post(self.path, data, headers=headers)


@dataclass
class _Form:
    attributes: dict
    controls: list = field(default_factory=list)
    buttons: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address = address
        self.links = []
        self.inline_code = []  # what the content policy would refuse to run
        self._forms = []
        self._form = self._box = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = {"tag": tag} | {name: value or "" for name, value in attrs}
        if _is_inline_code(attributes):
            self.inline_code.append(self.get_starttag_text())
        if tag == "a" and "href" in attributes and "hreflang" not in attributes:  # the same page
            self.links.append(urljoin(self.address, attributes["href"]))
        elif tag == "form":
            self._form = _Form(attributes)
            self._forms.append(self._form)
        elif form := self._owner(attributes):
            self._add_control(form, tag, attributes)

    def _owner(self, attributes):
        """A control may name a form other than the one that it stands in."""
        named = (f for f in self._forms if f.attributes.get("id", "") == attributes.get("form"))
        return next(named, self._form)

    def _add_control(self, form, tag, attributes):
        if "hx-post" in attributes:
            form.buttons.append({"formaction": attributes["hx-post"], "htmx": True})
        if tag == "button" and attributes.get("type", "submit") == "submit":
            form.buttons.append(attributes)
        elif tag in ("input", "select", "textarea") and "name" in attributes:
            form.controls.append(attributes)
            self._box = attributes if tag != "input" else None
        elif tag == "option" and self._box:
            self._box.setdefault("options", []).append(attributes.get("value", ""))
            if "selected" in attributes or "value" not in self._box:
                self._box["value"] = attributes.get("value", "")

    def handle_data(self, data):
        if self._box and self._box["tag"] == "textarea":
            self._box["value"] = self._box.get("value", "") + data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("select", "textarea"):
            self._box = None

    def submissions(self):
        for form in self._forms:
            method = form.attributes.get("method", "get").upper()
            filled = _filled(form.controls)
            for button in form.buttons or [{}]:
                action = button.get("formaction") or form.attributes.get("action", "")
                path = re.split("#" if method == "POST" else "[?#]", urljoin(self.address, action))[
                    0
                ]
                pressed = [(button["name"], button.get("value", ""))] if "name" in button else []
                fields = (*filled, *pressed)
                yield Submission(method, path, fields, tuple(form.controls), "htmx" in button)


def _filled(controls):
    """As the page has them, with an example in each empty box and a tick in each empty list."""
    fields = []
    for control in controls:
        name, kind = control["name"], control.get("type")
        if kind == "file" or name == _TOKEN or "disabled" in control:
            continue
        if kind in ("checkbox", "radio"):
            group = [each for each in controls if each["name"] == name]
            ticked = [each for each in group if "checked" in each] or group[1:3]
            if any(control is each for each in ticked):
                fields.append((name, control.get("value", "on")))
        else:
            needed = control.get("options", ["1"])[-1] if "required" in control else ""
            fields.append((name, control.get("value") or _EXAMPLES.get(name, needed)))
    return fields


def _is_inline_code(attributes):
    tag = attributes["tag"]
    script = (
        tag == "script" and "src" not in attributes and "json" not in attributes.get("type", "")
    )
    in_attribute = any(name == "style" or name.startswith(("on", "hx-on")) for name in attributes)
    return script or tag == "style" or in_attribute
