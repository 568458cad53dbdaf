"""Someone using the generators with no JavaScript: forms are sent as the page has them."""

from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup
from django.test import Client

from tournaments.tools.links import unpack

NAMES = ["Ana", "Ben", "Cho", "Dev", "Eva", "Fay", "Gus", "Hal", "Ivo"]


class Visitor:
    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)

    def open(self, address):
        return self._arrive(address, self.client.get(address, follow=True))

    def start(self, tool, players, **fields):
        """`players` is a number, or the lines to type."""
        lines = NAMES[:players] if isinstance(players, int) else players
        self.open(f"/tools/{tool}/")
        return self.press(".primary", players="\n".join(lines), **fields)

    def press(self, selector, **fields):
        button = self.page.select_one(f"form button{selector}")
        form = button.find_parent("form")
        data = {}
        for control in [*form.select("input[name], textarea, select"), button]:
            unticked = (
                control.get("type") in ("radio", "checkbox") and "checked" not in control.attrs
            )
            if control.get("name") and not unticked:
                data.setdefault(control["name"], []).append(_value(control))
        address = form.get("action", self.address)
        return self._arrive(address, self.client.post(address, data | fields, follow=True))

    def follow(self, text):
        return self.open(next(a for a in self.page.select("a") if text in a.text)["href"])

    def texts(self, selector):
        return [" ".join(found.text.split()) for found in self.page.select(selector)]

    @property
    def draw(self):
        return unpack(parse_qs(urlsplit(self.address).query)["s"][0])

    def _arrive(self, address, response):
        self.address = response.redirect_chain[-1][0] if response.redirect_chain else address
        self.response = response
        self.page = BeautifulSoup(response.content, "html.parser")
        return self


def _value(control):
    if control.name == "select":
        return (control.select_one("[selected]") or control.option)["value"]
    if control.name == "textarea":
        return control.text.removeprefix("\n")
    return control.get("value", "on" if control.get("type") == "checkbox" else "")
