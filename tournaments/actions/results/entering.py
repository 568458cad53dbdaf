"""Entering a result."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.actions.results.forfeits import unplayed_result
from tournaments.actions.results.later_rounds import update_later_rounds
from tournaments.actions.rounds import arena
from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.changes.log import last_to_set_result
from tournaments.changes.wording import signature
from tournaments.event import Board, Event, Sheet
from tournaments.models import Change, Report
from tournaments.text.phrases import Phrase, sentences
from tournaments.text.results import PENDING, POSTPONED


@dataclass(frozen=True)
class SubmittedResult:
    """A result, with what the page showed: the game, its players and the value it replaces."""

    game: int
    white: int | None
    black: int | None
    expected: str
    result: str
    overrules: bool = False  # its sender has been asked, and wants another desk's result replaced
    from_old_link: bool = False  # it waited on a device whose link has since been replaced


class BoardChangedError(RefusedError):
    def __init__(self, event: Event) -> None:
        super().__init__(str(event.words.game_is_gone))


class ResultConflictError(RefusedError):
    def __init__(self, board: Board) -> None:
        change = last_to_set_result(board.table.sheet.event.tournament, board.game.pk)
        sentence = _("Not saved: someone else has changed board %(board)s to “%(result)s”.")
        if change:
            sentence = _("Not saved: board %(board)s was changed to “%(result)s” (%(who)s).")
        super().__init__(
            sentence
            % {
                "board": board.label,
                "result": board.result or _("no result"),
                "who": signature(change) if change else "",
            }
        )


class OtherDesksResultError(RefusedError):
    def __init__(self, board: Board) -> None:
        super().__init__(
            _("Not saved yet: board %(board)s has a result already.") % {"board": board.label}
        )


class OldLinkError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            _("Not saved yet: this was entered here with an earlier link, and never arrived.")
        )


class CorrectionError(RefusedError):
    """Play has gone on since this result, so its effects are shown for confirmation first."""

    def __init__(self, board: Board, after: Event) -> None:
        self.sheet = board.table.sheet
        self.is_last_round = self.sheet.shown is self.sheet.event.published[-1]
        super().__init__(
            _("Correct this result?") if self.is_last_round else _("Correct this earlier result?")
        )
        self.after = after


def enter_result(
    actor: Actor, entry: SubmittedResult, *, confirmed: bool = False, by_helper: bool = False
) -> None:
    """Sending the same result twice is harmless, so a page may always retry."""
    with writing(actor, "result") as write:
        board = write.event.board(entry.game)
        if board is None or (by_helper and board.table.sheet.is_draft):
            raise BoardChangedError(write.event)  # to a helper, a draft's game does not exist
        if (board.game.white_id, board.game.black_id) != (entry.white, entry.black):
            raise BoardChangedError(write.event)
        if board.table.sheet.is_draft:
            raise RefusedError(_("Publish the round before entering its results."))
        if board.game.result == entry.result:
            return
        if entry.from_old_link:
            raise OldLinkError
        if board.game.result != entry.expected:
            raise ResultConflictError(board)
        set_result(write, board, entry.result)
        if said := arena.after_result(write, board, entry.result):
            write.summary = sentences(write.summary, *said)
        # Only the organiser may confirm a change to later rounds.
        update_later_rounds(write, board.table, confirmed=confirmed and not by_helper)
        if not confirmed and _is_correction(board):
            raise CorrectionError(board, write.reread())
        # Last, so that nobody is asked twice: the questions above also say whose result it is.
        if not (confirmed or entry.overrules) and entry_of_other_desk(board, actor):
            raise OtherDesksResultError(board)


def entry_of_other_desk(board: Board, actor: Actor) -> Change | None:
    """The change that gave the board its result, if another desk made it."""
    if board.game.result in (PENDING, POSTPONED):
        return None
    change = last_to_set_result(board.table.sheet.event.tournament, board.game.pk)
    return change if change and not actor.made(change) else None


def round_to_pair_again(corrected: Sheet, after: Event) -> Sheet | None:
    """The Swiss round under way, if it was paired from the wrong result and has none of its own."""
    phase = after.phase
    if phase.stage.pk != corrected.phase.stage.pk or not phase.format.explains_pairings:
        return None
    *earlier, last = phase.flow.shown(phase.sheets)
    if last.number <= corrected.number or last.has_results or any(s.unfinished for s in earlier):
        return None
    return last


def _is_correction(board: Board) -> bool:
    """Whether it replaces a result after later rounds have begun, or the last one has ended."""
    if not board.game.entered or board.game.result == POSTPONED:
        return False
    return board.table.sheet.phase.flow.has_gone_on_from(board.table)


def set_result(write: Write, board: Board, result: str) -> None:
    if not (board.white and board.black):
        raise RefusedError(_("This board is empty on one side. Change the line-up first."))
    together = [board]
    if write.tournament.is_bughouse:  # one result for both boards
        together = [b for b in board.table.boards if b.game.leg == board.game.leg]
    for each in together:
        code = result if each.game.swapped == board.game.swapped else result[::-1]
        stored = unplayed_result(each) if code == PENDING else code
        write.update(each.game, result=stored, awarded=stored != code)
    games = {each.game.pk for each in together}
    write.delete(r for r in write.event.rows.of(Report).values() if r.game_id in games)
    write.summary = _summary(board, result)


def _summary(board: Board, result: str) -> Phrase:
    key = "result-changed" if board.result else "result-entered"
    return Phrase(
        "result-cleared" if result == PENDING else key,
        round=board.table.sheet.title_phrase,
        board=board.label,
        white=board.white,
        black=board.black,
        new=Phrase("result", code=result),
        old=Phrase("result", code=board.game.result),
    )
