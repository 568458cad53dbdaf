"""What every kind of installation must serve, from files that are not Python code."""

import re

from django.utils import translation

from tests.chesshost.processes import ROOT
from tests.chesshost.remote import Remote
from tests.languages import TRANSLATED

_DAYS = {
    "de": "Sonntag, 1. März 2026",
    "es": "domingo, 1 de marzo de 2026",
    "fr": "dimanche 1 mars 2026",
    "nl": "zondag 1 maart 2026",
}


def translated(english, code):
    with translation.override(code):
        words = translation.gettext(english)
    assert words != english
    return words


def check_static_files(server):
    files = re.findall(r'"(/static/[^"]+)"', server.get("/").body.decode())
    assert any("htmx" in file for file in files)
    assert {server.get(file).status for file in files} == {200}


def check_manual(server):
    assert b"A single night" in server.get("/help/").body
    assert {server.get(f"/help/{page.stem}/").status for page in ROOT.glob("docs/*.md")} == {200}
    picture = "screenshots/desk.png"
    assert server.get(f"/help/{picture}").body == (ROOT / "docs" / picture).read_bytes()


def check_languages(server):
    """The words come from our catalogues, and the date from Babel's data."""
    slug = Remote(server).create(4, later="", starts_on="2026-03-01").slug
    for code in TRANSLATED:
        page = server.get(f"/t/{slug}/", Accept_Language=code).body.decode()
        assert translated("No pairings yet.", code) in page
        assert _DAYS[code] in page
