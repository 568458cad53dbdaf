"""Results that nobody enters: where the field is fixed, a leaver's opponents get the point."""

from collections.abc import Iterable

from tournaments.actions.write import Write
from tournaments.event import Board, Competitor
from tournaments.results import PENDING, forfeit


def award_forfeits(write: Write) -> None:
    """Settles every open game of those who have left."""
    if not write.event.phase.format.locks_field:
        return
    phase = write.reread().phase
    _settle(write, (b for sheet in phase.sheets for b in sheet.boards if b.is_playing))


def resettle_games(write: Write, competitor: Competitor) -> None:
    """Judges again the awarded games still to come of someone who has left, or is back."""
    before = write.event.phase
    if not before.format.locks_field:
        return
    coming = {sheet.number for sheet in before.format.still_to_come(before)}
    _settle(
        write,
        (
            board
            for sheet in write.reread().phase.sheets
            for board in sheet.boards
            if sheet.number in coming
            and board.game.awarded
            and competitor.id in [side.competitor.id for side in board.table.sides]
        ),
    )


def unplayed_result(board: Board) -> str:
    """What a board shows while nobody has entered a result for it."""
    gone = board.table.sheet.phase.format.locks_field
    return forfeit(
        white_there=bool(board.white) and not (gone and board.white_side.competitor.has_left),
        black_there=bool(board.black) and not (gone and board.black_side.competitor.has_left),
    )


def _settle(write: Write, boards: Iterable[Board]) -> None:
    for board in boards:
        result = unplayed_result(board)
        write.update(board.game, result=result, awarded=result != PENDING)
