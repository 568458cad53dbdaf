"""The organiser's table of players: the columns in use, in some order, searched and in pages.

It shows private columns, so it is never for the public event.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.display.fees import has_paid, notes_of, owes, takes_fees
from tournaments.event import Competitor, Event
from tournaments.models import Player, Round
from tournaments.text.localised import name_order
from tournaments.text.names import fold

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

PAGE_SIZE = 200
_LONGEST_SEARCH = 100
_MOST_COLUMNS_BESIDE_A_FORM = 4
_DIGITS = re.compile(r"([0-9]+)")


@dataclass(frozen=True)
class Badge:
    text: str
    warns: bool = False


@dataclass(frozen=True, eq=False)
class ListedEntrant:
    """An entrant of a tournament, which may be a section."""

    event: Event
    competitor: Competitor
    pays: bool  # whether the tournament takes fees
    booked: str  # their next bye, in words
    section: str = ""
    warning: str = ""

    @property
    def is_team(self) -> bool:
        return self.event.tournament.for_teams

    @cached_property
    def order(self) -> str:
        return name_order(self.competitor.name, self.competitor.sort_name)

    @property
    def notes(self) -> list[str]:
        return notes_of(self.competitor)

    @cached_property
    def badges(self) -> list[Badge]:
        competitor, entrant, badges = self.competitor, self.competitor.entrant, []
        if not competitor.is_here:
            away, _button = self.event.phase.flow.away_words()
            badges.append(Badge(_("Left early") if competitor.has_left else away, warns=True))
        if self.warning:
            badges.append(Badge(self.warning, warns=True))
        if self.booked:
            badges.append(Badge(self.booked))
        if entrant.house:
            badges.append(Badge(_("House player")))
        if entrant.fixed_board:
            badges.append(Badge(_("Board %(board)s") % {"board": entrant.fixed_board}))
        return badges


def entries_of(
    event: Event, competitors: Iterable[Competitor], section: str = ""
) -> list[ListedEntrant]:
    pays, booked = takes_fees(event), _next_byes(event)
    return [
        ListedEntrant(event, each, pays, booked.get(each.id, ""), section) for each in competitors
    ]


def _next_byes(event: Event) -> dict[int, str]:
    phase, byes = event.phase, {}
    coming = [row for row in phase.rounds.values() if row.state != Round.State.PUBLISHED]
    for row in reversed(coming):
        for seat in event.seats_by_round.get(row.pk, []):
            if not seat.match_id and Outcome(seat.kind) in LEFT_OUT:
                about = {"number": row.number, "bye": phase.format.bye_label(Outcome(seat.kind))}
                byes[seat.entrant_id] = _("Round %(number)d: %(bye)s") % about
    return byes


@dataclass(frozen=True)
class Column:
    key: str  # in `?sort=`; also the field that edits it, if there is one
    label: StrOrPromise
    text: Callable[[ListedEntrant], str]
    rank: Callable[[ListedEntrant], Any] | None = None  # if its text does not give the order
    style: str = ""  # classes of its cells
    highest_first: bool = False


def _of_individual(column: str) -> Callable[[ListedEntrant], str]:
    return lambda entry: "" if entry.is_team else getattr(entry.competitor.player, column)


def _listed(texts: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, texts)))


def _of_players(column: str) -> Callable[[ListedEntrant], str]:
    return lambda entry: _listed(getattr(player, column) for player in entry.competitor.players)


def _tag(entry: ListedEntrant) -> str:
    """A list without tags has its sections as tags, which one column says already."""
    return _listed(p.tag for p in entry.competitor.players if p.tag != p.section)


def _age(entry: ListedEntrant) -> str:
    age = _of_individual("age")(entry)
    return _("adult") if age == Player.ADULT else age


def _sex(entry: ListedEntrant) -> str:
    sex = _of_individual("sex")(entry)
    return sex and str(Player.Sex(sex).label)


def _fee(entry: ListedEntrant) -> str:
    if not entry.pays:
        return ""
    if has_paid(entry.competitor):
        return _("Paid")
    return _("Not paid") if owes(entry.competitor) else _("No fee")


_born, _title = _of_individual("birth_date"), _of_individual("title")
_NAME = Column("name", gettext_lazy("Name"), lambda e: e.competitor.name, lambda e: e.order)
_COLUMNS = (
    Column("section", gettext_lazy("Section"), lambda e: e.section or _of_players("section")(e)),
    Column(
        "title",
        pgettext_lazy("chess title, such as GM", "Title"),
        _title,
        lambda e: Player.TITLES.index(_title(e)),
    ),
    Column(
        "rating",
        gettext_lazy("Rating"),
        lambda entry: str(entry.competitor.rating or ""),
        style="number",
        highest_first=True,
    ),
    Column("club", gettext_lazy("Club or school"), _of_players("club"), style="long"),
    Column("tag", gettext_lazy("Tag"), _tag, style="long"),
    Column("federation", gettext_lazy("Federation"), _of_individual("federation")),
    Column(
        "birth_date",
        pgettext_lazy("heading: year of birth", "Born"),
        lambda entry: _born(entry)[:4],
        _born,
    ),
    Column("age", gettext_lazy("Age"), _age, style="minor"),
    Column("sex", gettext_lazy("Sex"), _sex, style="minor"),
    Column("fide_id", gettext_lazy("FIDE ID"), _of_individual("fide_id"), style="minor"),
    Column(
        "national_id", gettext_lazy("National ID"), _of_individual("national_id"), style="minor"
    ),
    Column("paid", gettext_lazy("Fee"), _fee),
    Column("status", gettext_lazy("Status"), lambda e: _listed(each.text for each in e.badges)),
)


@dataclass(frozen=True)
class Listing:
    """What the address asks for. Every link and form of the table carries it on."""

    find: str = ""
    sort: str = ""  # a column's key, after a minus for the reverse order
    page: int = 1

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> Listing:
        sort, page = query.get("sort", ""), query.get("page", "")
        is_known = sort.removeprefix("-") in {column.key for column in (_NAME, *_COLUMNS)}
        return cls(
            query.get("find", "").strip()[:_LONGEST_SEARCH],
            sort if is_known else "",
            int(page) if re.fullmatch(r"[1-9][0-9]{0,3}", page) else 1,
        )

    def __str__(self) -> str:
        """The end of an address."""
        asked = {"find": self.find, "sort": self.sort, "page": self.page > 1 and self.page}
        query = urlencode({name: value for name, value in asked.items() if value})
        return query and f"?{query}"


@dataclass(frozen=True)
class Heading:
    column: Column
    order: str  # as `aria-sort`; empty unless the table is sorted by it
    listing: Listing  # after a click on it


@dataclass(frozen=True)
class Row:
    entry: ListedEntrant
    cells: list[tuple[Column, str]]


class PlayerTable:
    def __init__(self, entries: Sequence[ListedEntrant], listing: Listing) -> None:
        self.entries = entries
        self.columns = [column for column in _COLUMNS if self._is_in_use(column)]
        # The status comes and goes during play, which must not rearrange the page.
        details = sum(column.key != "status" for column in self.columns)
        self.is_wide = details > _MOST_COLUMNS_BESIDE_A_FORM
        by_key = {column.key: column for column in self.columns}
        self._sorted_by = by_key.get(listing.sort.removeprefix("-"), _NAME)
        self._is_reversed = listing.sort == f"-{self._sorted_by.key}"
        self.found = self._in_order(self._matching(listing.find))
        self.page = Paginator(self.found, PAGE_SIZE).get_page(listing.page)
        self.listing = replace(listing, page=self.page.number)

    def _is_in_use(self, column: Column) -> bool:
        if column.key == "section":  # one that everyone is in says nothing
            return len(set(map(column.text, self.entries))) > 1
        return any(map(column.text, self.entries))

    def _matching(self, typed: str) -> list[ListedEntrant]:
        """Each word is part of a name, or begins a word of another column."""
        words, folded = fold(typed).split(), cache(fold)

        def matches(entry: ListedEntrant) -> bool:
            roster = entry.competitor.players if entry.is_team else ()
            names = " ".join([entry.competitor.sort_name, *(fold(p.name) for p in roster)])
            missing = [word for word in words if word not in names]
            others = "".join(f" {folded(c.text(entry))}" for c in self.columns if missing)
            return all(f" {word}" in others for word in missing)

        return [entry for entry in self.entries if not words or matches(entry)]

    def _in_order(self, entries: Iterable[ListedEntrant]) -> list[ListedEntrant]:
        """Equals stand by name. Empty cells come last, whichever the direction."""
        column, naturally = self._sorted_by, cache(_naturally)
        by_name = sorted(entries, key=lambda entry: entry.order)
        filled = [entry for entry in by_name if column.text(entry)]
        rank = column.rank or (lambda entry: naturally(column.text(entry)))
        filled.sort(key=rank, reverse=self._is_reversed)
        return filled + [entry for entry in by_name if not column.text(entry)]

    @property
    def headings(self) -> list[Heading]:
        headings = []
        for column in (_NAME, *self.columns):
            order, reverse = "", column.highest_first
            if column is self._sorted_by:
                order = "descending" if self._is_reversed else "ascending"
                reverse = not self._is_reversed
            listing = Listing(self.listing.find, "-" * reverse + column.key)
            headings.append(Heading(column, order, listing))
        return headings

    def rows(self, including: ListedEntrant | None = None) -> list[Row]:
        """The row that is being edited is shown even if it belongs on another page by now."""
        entries = list(self.page)
        if including and including not in entries:
            entries.insert(0, including)
        return [Row(each, [(c, c.text(each)) for c in self.columns]) for each in entries]

    @property
    def previous(self) -> Listing:
        return replace(self.listing, page=self.page.number - 1)

    @property
    def next(self) -> Listing:
        return replace(self.listing, page=self.page.number + 1)

    @property
    def everyone(self) -> Listing:
        return Listing(sort=self.listing.sort)


def _naturally(text: str) -> list[str | int]:
    """U8 comes before U10."""
    return [
        int(part) if at % 2 else part for at, part in enumerate(_DIGITS.split(name_order(text)))
    ]
