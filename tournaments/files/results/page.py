"""`results.html`: one file that needs no server, no network and no script."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.display.prize_giving import PrizeGiving
from tournaments.event import Event

_STYLESHEETS = ("chesshost.css", "results.css")
_COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^\s+", re.DOTALL | re.MULTILINE)
_LINE_BREAKS = re.compile(r"\n[ \n]+")
_TAG = re.compile(r"<[a-z][^>]*>")
_ATTRIBUTE = re.compile(r'\s+([\w-]+)(?:="[^"]*")?')
# Markup that a large event repeats thousands of times. static/results.css styles the short forms.
_REPEATED = [
    (re.compile(pattern), shorter)
    for pattern, shorter in (
        (r"<a>([^<]*)</a></td>", r"\1</td>"),
        (r'<td class="number tiebreak">', "<td class=t>"),
        (r'<i class="disc (w|b)\w+" role="img" aria-label=', r"<i class=\1 role=img title="),
        (r" <small></small>", ""),
    )
]


def tournament_page(event: Event) -> str:
    tournament = event.tournament
    days = tournament.starts_on, tournament.ends_on
    return results_page(tournament.name, days, [("", event)])


def results_page(
    name: str,
    days: tuple[date | None, date | None],
    sections: Sequence[tuple[str, Event]],
    prizes_across: PrizeGiving | None = None,
    schools: object = None,
) -> str:
    """Each section is a public event under its heading. A tournament alone has no heading.

    `schools` is an event's table of them, for its own template.
    """
    context = {
        "name": name,
        "days": days,
        "sections": sections,
        "styles": _styles(),
        "prizes_across": prizes_across,
        "schools": schools,
    }
    return render_to_string("results/page.html", context)


def without_links(html: str) -> SafeString:
    """Part of a public page, without what would lead back to the server or repeat an id.

    `html` is a rendered template, in which all text is escaped: every "<" opens one of our tags.
    """
    html = _TAG.sub(lambda tag: _ATTRIBUTE.sub(_unless_a_link, tag[0]), html)
    return SafeString(_shortened(_LINE_BREAKS.sub("\n", html)))


def _shortened(html: str) -> str:
    for pattern, shorter in _REPEATED:
        html = pattern.sub(shorter, html)
    return html


def _unless_a_link(attribute: re.Match[str]) -> str:
    is_link = attribute[1] in ("href", "id") or attribute[0].endswith('tabindex="-1"')
    return "" if is_link or attribute[1].startswith("data-") else attribute[0]


@cache
def _styles() -> SafeString:
    sheets = (Path(str(finders.find(name))).read_text(encoding="utf-8") for name in _STYLESHEETS)
    return SafeString(_COMMENT_OR_INDENT.sub("", "".join(sheets)))
