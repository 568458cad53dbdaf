"""Entering a result."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.actions.advancing import follow_winner
from tournaments.actions.forfeits import unplayed_result
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.event import Board
from tournaments.models import Report, Tournament
from tournaments.results import PENDING, result_text


@dataclass(frozen=True)
class Entry:
    """A result, with what the page showed: the game, its players and the value it replaces."""

    game: int
    white: int | None
    black: int | None
    expected: str
    result: str


class BoardChangedError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            _("Not saved: this round was paired again, and those two no longer meet like that.")
        )


class ResultConflictError(RefusedError):
    def __init__(self, board: Board) -> None:
        super().__init__(
            _("Not saved: someone else has changed board %(board)s to “%(result)s”.")
            % {"board": board.label, "result": board.result or _("no result")}
        )


def enter_result(actor: Actor, entry: Entry, *, confirmed: bool = False) -> None:
    """Sending the same result twice is harmless, so a page may always retry."""
    with writing(actor, "result") as write:
        board = write.event.board(entry.game)
        if board is None or (board.game.white_id, board.game.black_id) != (
            entry.white,
            entry.black,
        ):
            raise BoardChangedError
        if board.table.sheet.is_draft:
            raise RefusedError(_("Publish the round before entering its results."))
        if board.game.result == entry.result:
            return
        if board.game.result != entry.expected:
            raise ResultConflictError(board)
        set_result(write, board, entry.result)
        follow_winner(write, board.table, confirmed=confirmed)


def set_result(write: Write, board: Board, result: str) -> None:
    if not (board.white and board.black):
        raise RefusedError(_("This board is empty on one side. Change the line-up first."))
    together = [board]
    if write.tournament.variant == Tournament.Variant.BUGHOUSE:  # one result for both boards
        together = [b for b in board.table.boards if b.game.leg == board.game.leg]
    for each in together:
        code = result if each.game.swapped == board.game.swapped else result[::-1]
        stored = unplayed_result(each) if code == PENDING else code
        write.update(each.game, result=stored, awarded=stored != code)
    games = {each.game.pk for each in together}
    write.delete(r for r in write.event.rows.of(Report).values() if r.game_id in games)
    write.summary = _summary(board, result)


def _summary(board: Board, result: str) -> str:
    if result == PENDING:
        sentence = _("%(round)s, board %(board)s, %(white)s – %(black)s: %(old)s cleared.")
    elif board.result:
        sentence = _("%(round)s, board %(board)s, %(white)s – %(black)s: %(new)s, was %(old)s.")
    else:
        sentence = _("%(round)s, board %(board)s, %(white)s – %(black)s: %(new)s.")
    return sentence % {
        "round": board.table.sheet.title,
        "board": board.label,
        "white": board.white,
        "black": board.black,
        "new": result_text(result),
        "old": board.result,
    }
