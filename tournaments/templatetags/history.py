"""What the desk shows of the history, and of players' reports."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from tournaments.changes.edits import Edits
from tournaments.changes.log import Reversals, own_last_change
from tournaments.changes.wording import signature
from tournaments.display.reports import can_be_reported, claims, reported_rounds
from tournaments.event import Board, Event, Sheet
from tournaments.models import Change, Game
from tournaments.web.access import Desk

register = template.Library()
register.filter(can_be_reported)
register.filter(claims)
register.filter(reported_rounds)
register.filter(signature)

_RESULT = re.compile(r"[\d½]+–[\d½]+[.,]?")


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
