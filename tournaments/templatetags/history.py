"""What the desk shows of the history, and of players' reports."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from pairing.scoring import Colour
from tournaments.actions.results.reports import can_be_reported
from tournaments.changes.edits import Edits
from tournaments.changes.log import Reversals, own_last_change
from tournaments.changes.wording import signature
from tournaments.event import Board, Event, Sheet
from tournaments.models import Change, Game, Report
from tournaments.text.results import result_text
from tournaments.web.access import Desk

register = template.Library()
register.filter(can_be_reported)
register.filter(signature)

_RESULT = re.compile(r"[\d½]+–[\d½]+[.,]?")
_by_game: WeakKeyDictionary[Event, Mapping[int, list[Report]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Claim:
    """A reported result, and who says so."""

    text: str
    names: list[str]


@register.filter
def unbroken_results(text: object) -> SafeString:
    """A line must not break at the dash of 0–1."""
    return mark_safe(_RESULT.sub(r'<span class="unbroken">\g<0></span>', escape(text)))


@register.filter
def takes_back(event: Event, revision: str) -> bool:
    return Reversals(event.tournament).takes_back(int(revision))


@register.filter
def last_result(desk: Desk, sheet: Sheet) -> tuple[Change, Board] | None:
    """This desk's latest result, if it stands on a board of the round on screen."""
    change = own_last_change(desk.tournament, desk.actor.who, "result")
    edits = Edits(change.edits if change else [], sheet.event.rows)
    board = next((sheet.event.board(edit.id) for edit in edits if edit.model is Game), None)
    if not (change and board and board.table.sheet is sheet):
        return None
    stands = edits.value(Game, board.game.pk, "result") == board.game.result
    return (change, board) if stands else None


@register.filter
def claims(board: Board) -> dict[str, Claim]:
    """By result code. More than one is a conflict."""
    reports = _reports(board.table.sheet.event).get(board.game.pk)
    if not reports or not can_be_reported(board):
        return {}
    names = defaultdict(list)
    for report in reports:
        player = board.white if report.colour == Colour.WHITE.value else board.black
        names[report.result].append(str(player))
    return {code: Claim(result_text(code), said_by) for code, said_by in names.items()}


@register.filter
def reported_rounds(event: Event) -> list[tuple[Sheet, list[Board]]]:
    """The boards on which a report waits, round by round."""
    games = _reports(event)
    rounds = (
        (sheet, [b for b in sheet.boards if b.game.pk in games and can_be_reported(b)])
        for sheet in (event.published if games else ())
    )
    return [(sheet, boards) for sheet, boards in rounds if boards]


def _reports(event: Event) -> Mapping[int, list[Report]]:
    if event not in _by_game:
        reports = defaultdict(list)
        for _pk, report in sorted(event.rows.of(Report).items()):
            reports[report.game_id].append(report)
        _by_game[event] = dict(reports)
    return _by_game[event]
