"""The results that players have reported, and that wait to be accepted."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from pairing.scoring import Colour
from tournaments.display.shared import per_revision
from tournaments.event import Board, Event, Sheet
from tournaments.models import Report
from tournaments.text.results import POSTPONED, result_text


@dataclass(frozen=True)
class Claim:
    """A reported result, and who reported it."""

    text: str
    names: list[str]


def can_be_reported(board: Board) -> bool:
    waiting = board.is_playing or board.game.result == POSTPONED
    seated = bool(board.white and board.black) and not board.table.sheet.is_draft
    return waiting and seated and not board.follows_partner


def claims(board: Board) -> dict[str, Claim]:
    """By result code. More than one is a conflict."""
    reports = _by_game(board.table.sheet.event).get(board.game.pk)
    if not reports or not can_be_reported(board):
        return {}
    names = defaultdict(list)
    # An undo can bring back a report that its sender has corrected since.
    latest = {report.colour: report for report in reports}
    for report in filter(None, (latest.get(colour.value) for colour in Colour)):
        player = board.white if report.colour == Colour.WHITE.value else board.black
        names[report.result].append(str(player))
    return {code: Claim(result_text(code), said_by) for code, said_by in names.items()}


def reported_rounds(event: Event) -> list[tuple[Sheet, list[Board]]]:
    """The boards on which a report waits, round by round."""
    games = _by_game(event)
    rounds = (
        (sheet, [b for b in sheet.boards if b.game.pk in games and can_be_reported(b)])
        for sheet in (event.shown_sheets if games else ())
    )
    return [(sheet, boards) for sheet, boards in rounds if boards]


@per_revision
def _by_game(event: Event) -> Mapping[int, list[Report]]:
    reports = defaultdict(list)
    for _pk, report in sorted(event.rows.of(Report).items()):
        reports[report.game_id].append(report)
    return dict(reports)
