"""Automatic forfeits: where the field is fixed, a leaver's opponents get the point."""

from collections.abc import Iterable, Sequence

from tournaments.actions.rounds.seating import add_legs, tables_of
from tournaments.actions.write import Write
from tournaments.changes.leaving import Forfeits
from tournaments.event import Board, Competitor, Event, Table
from tournaments.text.phrases import Phrase, about_rounds
from tournaments.text.results import PENDING, POSTPONED, forfeit


def award_forfeits(write: Write) -> None:
    """Settles every open game of those who have left."""
    if not write.event.phase.format.forfeits_leavers:
        return
    # A reopened match is left to the organiser: its winner decides who sits in later rounds.
    tables = [t for sheet in write.reread().phase.sheets for t in sheet.tables if not t.is_reopened]
    abandoned = [table for table in tables if _leavers(table) == 1 and not table.finished]
    _settle(write, (board for table in tables for board in table.boards if _is_open(board)))
    if abandoned and write.event.phase.format.needs_winner:
        _advance_opponents(write, abandoned)


def forfeit_reopened_games(write: Write, table: Table) -> None:
    """Forfeits a leaver's games that an edit has made necessary again in a knockout match."""
    if _leavers(table) and (now := write.reread().table(table.match.pk)):
        _settle(write, (board for board in now.boards if board.is_playing))


def resettle_games(write: Write, competitors: Sequence[Competitor], *, back: bool) -> None:
    """Recomputes the automatic forfeits in future games of those who have left or are back."""
    before = write.event.phase
    if not before.format.forfeits_leavers:
        return
    event = write.reread()
    coming = before.format.still_to_come(before)
    if back and before.format.has_schedule:
        coming = [*coming, *before.not_begun]  # their forfeits alone may have finished a round
    for table in _tables_of(event, competitors, {sheet.number for sheet in coming}):
        if before.format.needs_winner and table.has_results and not back:
            continue  # the opponent forfeited before they left
        unplayed = table.unplayed_tiebreak_games
        spare = unplayed if all(game.awarded for game in unplayed) else []
        write.delete(spare)
        _settle(write, (b for b in table.boards if b.game.awarded and b.game not in spare))
    award_forfeits(write)


def reopen_games(write: Write, competitors: Sequence[Competitor]) -> list[Phrase]:
    """For those who are back. Only the rounds that were played without them stay forfeited."""
    phase = write.event.phase
    resettle_games(write, competitors, back=True)
    if not phase.format.has_schedule:
        return []
    tables = _tables_of(write.event, competitors, {sheet.number for sheet in phase.sheets})
    lost = [b for table in tables for b in table.boards if b.game.awarded and b.white and b.black]
    forfeits, event = Forfeits(write.event), write.reread()
    reopened, standing = [], []
    for was in lost:
        board = event.board(was.game.pk) or was
        if board.game.result == was.game.result and not forfeits.was_outstanding(was):
            standing.append(was.table.sheet.number)
            continue
        reopened.append(was.table.sheet.number)
        if forfeits.was_postponed(was) and unplayed_result(board) == PENDING:
            write.update(board.game, result=POSTPONED, awarded=False)
        else:
            _settle(write, [board])
    return about_rounds("games-reopened", reopened) + about_rounds("forfeits-stand", standing)


def unplayed_result(board: Board) -> str:
    """What a board shows while nobody has entered a result for it."""
    gone = board.table.sheet.phase.format.forfeits_leavers
    return forfeit(
        white_there=bool(board.white) and not (gone and board.white_side.competitor.has_left),
        black_there=bool(board.black) and not (gone and board.black_side.competitor.has_left),
    )


def _advance_opponents(write: Write, abandoned: Iterable[Table]) -> None:
    """Where the forfeits only level the score, the leaver forfeits a tie-break game too."""
    event = write.reread()
    for table in filter(None, (event.table(each.match.pk) for each in abandoned)):
        leaver_wins = table.winner is not None and table.winner.competitor.has_left
        if table.verdict.level or (table.verdict.tiebreak and leaver_wins):
            added = [game.pk for game in add_legs(write, table, 1)]
            _settle(write, filter(None, map(write.reread().board, added)))


def _tables_of(event: Event, competitors: Sequence[Competitor], rounds: set[int]) -> list[Table]:
    sheets = (sheet for sheet in event.phase.sheets if sheet.number in rounds)
    return [table for sheet in sheets for table in tables_of(sheet, competitors)]


def _leavers(table: Table) -> int:
    return sum(side.competitor.has_left for side in table.sides)


def _is_open(board: Board) -> bool:
    table = board.table
    if board.game.result == POSTPONED and _leavers(table):
        return not (table.sheet.phase.format.needs_winner and table.finished)
    return board.is_playing


def _settle(write: Write, boards: Iterable[Board]) -> None:
    for board in boards:
        result = unplayed_result(board)
        write.update(board.game, result=result, awarded=result != PENDING)
