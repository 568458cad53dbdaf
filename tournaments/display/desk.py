"""Counts and notices for the organiser's desk."""

from pairing.pairs import Why
from tournaments.display import waiting
from tournaments.event import Board, Event, Sheet
from tournaments.models import SignUp
from tournaments.text.results import POSTPONED


def count_here(event: Event) -> int:
    return sum(competitor.is_here for competitor in event.competitors.values())


def count_sign_ups(event: Event) -> int:
    return len(event.rows.of(SignUp))


def count_playing(sheet: Sheet) -> int:
    """Boards in use: a team match has several, and a match of several games one."""
    playing = (board for board in sheet.boards if board.is_playing and not board.follows_partner)
    return len({(board.game.match_id, board.game.board) for board in playing})


def has_any_result(event: Event) -> bool:
    return any(sheet.has_results for sheet in event.published)


def sheet_to_print(event: Event, shown: Sheet | None) -> Sheet | None:
    """The round on screen if it is published, or else the current one."""
    return shown if shown and not shown.is_draft else event.current


def is_waiting_for_results(sheet: Sheet) -> bool:
    return sheet.phase.flow.holds_up_next_step(sheet)


def count_postponed(sheet: Sheet) -> int:
    return sum(b.game.result == POSTPONED and not b.follows_partner for b in sheet.boards)


def round_to_go_to(sheet: Sheet) -> Sheet | None:
    """From a finished round, the next one that waits for results."""
    if sheet.is_draft or sheet.unfinished:
        return None
    still_open = [
        other for other in sheet.phase.flow.shown(sheet.event.published) if other.unfinished
    ]
    later = [other for other in still_open if other.number > sheet.number]
    return next(iter(later or still_open), None)


def not_kept_apart(sheet: Sheet) -> list[int]:
    """The boards at which the system had to pair two who should not meet."""
    drawn = (table for table in sheet.tables if not table.match.manual)
    return [table.number for table in drawn if [Why.NOT_KEPT_APART.value] in table.match.reasons]


def postponed_before(sheet: Sheet) -> list[Board]:
    """The games of earlier rounds whose results are still to come."""
    boards = waiting.postponed(sheet.event)
    return [board for board in boards if board.table.sheet.number < sheet.number]
