"""The table of one player's games. It is most of their page and seldom changes, so it is cached."""

from collections.abc import Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.display.card import CardRow
from tournaments.event.name_caches import name_cache


class _Cells(NamedTuple):
    round: int
    colour: str  # empty for a round without a game
    opponent: str
    opponent_page: str
    facts: str
    note: str
    score: str


def games_table(rows: Sequence[CardRow], home: str) -> SafeString:
    cells, has_rounds = tuple(map(_cells, rows)), not rows or rows[0].sheet.event.has_rounds
    if not has_rounds:
        cells = tuple(each._replace(round=number) for number, each in enumerate(cells, 1))
    return _rendered(cells, home, has_rounds, get_language())


def _cells(row: CardRow) -> _Cells:
    facts = row.opponent_team or str(row.rating or "")
    opponent = row.opponent, row.opponent_page, facts
    return _Cells(row.sheet.number, row.colour, *opponent, str(row.note), row.score)


@name_cache(2000)
def _rendered(rows: tuple[_Cells, ...], home: str, has_rounds: bool, language: str) -> SafeString:
    context = {"rows": rows, "home": home, "has_rounds": has_rounds}
    return render_to_string("hall/parts/games.html", context)
