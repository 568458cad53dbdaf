"""The table of one player's games. It is most of their page and seldom changes, so it is cached."""

from collections.abc import Iterable
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.display.card import CardRow
from tournaments.event.name_caches import name_cache


class _Row(NamedTuple):
    round: int
    colour: str  # empty for a round without a game
    opponent: str
    opponent_page: str
    facts: str
    note: str
    score: str


def games_table(turns: Iterable[CardRow], home: str) -> SafeString:
    return _rendered(tuple(map(_row, turns)), home, get_language())


def _row(turn: CardRow) -> _Row:
    facts = turn.opponent_team or str(turn.rating or "")
    opponent = turn.opponent, turn.opponent_page, facts
    return _Row(turn.sheet.number, turn.colour, *opponent, str(turn.note), turn.score)


@name_cache(2000)
def _rendered(rows: tuple[_Row, ...], home: str, language: str) -> SafeString:
    return render_to_string("hall/parts/games.html", {"rows": rows, "home": home})
