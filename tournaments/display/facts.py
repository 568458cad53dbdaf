"""What stands beside a name in the standings and the entries: title, rating, club, federation."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from operator import attrgetter
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.display.shared import page_of, per_revision
from tournaments.event import Competitor, Event
from tournaments.models import Player

_AFTER_NAME = ("rating", "club", "federation")
_LONG_WORD, _LONGER_WORD = re.compile(r"[^\s-]{10}"), re.compile(r"[^\s-]{15}")


class Facts(NamedTuple):
    """Each is empty if it is not known."""

    title: str
    rating: str
    club: str
    federation: str

    @property
    def after_name(self) -> str:
        """Such as "2310 · Leeds · ENG"."""
        return " · ".join(filter(None, (self.rating, self.club, self.federation)))


def facts_of(competitor: Competitor) -> Facts:
    """A team has the club and the federation that all its players share."""
    first = competitor.player
    if competitor.boards == 1:
        return Facts(first.title, str(first.rating or ""), first.club, first.federation)
    same_club = all(player.club == first.club for player in competitor.players)
    same_federation = all(player.federation == first.federation for player in competitor.players)
    is_in_name = first.club.casefold() in competitor.name.casefold()
    return Facts(
        "",
        str(competitor.rating or ""),
        first.club if same_club and not is_in_name else "",
        first.federation if same_federation else "",
    )


@per_revision
def facts_known(event: Event) -> set[str]:
    """Those after the name that someone has."""
    having: Iterable[Facts | Player] = event.players.values()
    if event.tournament.for_teams:
        having = list(map(facts_of, event.competitors.values()))
    return {name for name in _AFTER_NAME if any(map(attrgetter(name), having))}


class NameColumn:
    """The names in a table, each with its facts. A wide page sets those out as columns.

    Not a template, which takes several times as long over the hundreds of rows of a large hall.
    """

    def __init__(self, event: Event) -> None:
        self.home = event.tournament.get_absolute_url()
        left, qualifies = pgettext("player has gone", "left"), _("qualifies")
        self._left = f' <span class="badge warning">{escape(left)}</span>'
        letter = pgettext("one letter for “qualifies”", "Q")
        self._qualifies = (
            f' <abbr class="badge" title="{escape(qualifies)}">{escape(letter)}</abbr>'
        )
        # Translators: "Fed." heads a narrow column of federations, such as ENG.
        headings = zip(_AFTER_NAME, (_("Rating"), _("Club or school"), _("Fed.")), strict=True)
        self.headings = {name: text for name, text in headings if name in facts_known(event)}

    def cell(self, competitor: Competitor, *, qualifies: bool = False) -> SafeString:
        name, facts = competitor.name, facts_of(competitor)
        title = f'<b class="title">{escape(facts.title)}</b> ' if facts.title else ""
        link = f'<a href="{self.home}{page_of(competitor)}"{_word_class(name)}>{escape(name)}</a>'
        marks = (self._qualifies if qualifies else "") + (self._left if competitor.has_left else "")
        after = "".join(
            f' <small class="{fact}">{escape(getattr(facts, fact))}</small>'
            for fact in self.headings
        )
        entry = f'<div class="entry"><span>{title}{link}{marks}</span>{after}</div>'
        return SafeString(f'<th scope="row">{entry}</th>')


def _word_class(name: str) -> str:
    """For a name with a word too long for a phone's column."""
    if not _LONG_WORD.search(name):
        return ""
    return ' class="longer-word"' if _LONGER_WORD.search(name) else ' class="long-word"'
