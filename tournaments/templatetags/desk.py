"""Filters for the arbiter's desk."""

from django import template

from pairing.pairs import Why
from tournaments.actions.entrants.sign_ups import is_taking_sign_ups
from tournaments.actions.rounds.by_hand import fingerprint, opponents_can_change
from tournaments.actions.rounds.seating import has_hand_work
from tournaments.changes.log import own_last_change
from tournaments.display import waiting
from tournaments.display.why import listed
from tournaments.event import Board, Competitor, Event, Sheet
from tournaments.models import Change, SignUp
from tournaments.text.names import fold
from tournaments.text.results import POSTPONED
from tournaments.web.access import Desk

register = template.Library()
register.filter(fingerprint)
register.filter(fold)
register.filter(has_hand_work)
register.filter(is_taking_sign_ups)
register.filter(listed)
register.filter(opponents_can_change)
register.filter(waiting.bye_holder)
register.filter(waiting.is_open)
register.filter(waiting.latecomers)
register.filter(waiting.left_out)
register.filter(waiting.offer_at)
register.filter(waiting.unseated)


@register.filter
def count_here(event: Event) -> int:
    return sum(competitor.is_here for competitor in event.competitors.values())


@register.filter
def count_playing(sheet: Sheet) -> int:
    """Boards in use: a team match has several, and a match of several games one."""
    playing = (board for board in sheet.boards if board.is_playing and not board.follows_partner)
    return len({(board.game.match_id, board.game.board) for board in playing})


@register.filter
def count_postponed(sheet: Sheet) -> int:
    return sum(b.game.result == POSTPONED and not b.follows_partner for b in sheet.boards)


@register.filter
def round_to_go_to(sheet: Sheet) -> Sheet | None:
    """From a finished round, the next one that waits for results."""
    if sheet.is_draft or sheet.unfinished:
        return None
    still_open = [other for other in sheet.event.published if other.unfinished]
    later = [other for other in still_open if other.number > sheet.number]
    return next(iter(later or still_open), None)


@register.filter
def first_to_meet(sheet: Sheet, offers: list[waiting.Offer]) -> Competitor | None:
    """Whom the next latecomer could play: the holder of the bye, or one who came late and waits."""
    return waiting.bye_holder(sheet) or (offers[0].competitor if offers else None)


@register.filter
def last_tap(desk: Desk, kind: str) -> Change | None:
    """This desk's latest change, if it is of that kind."""
    return own_last_change(desk.tournament, desk.actor.who, kind)


@register.filter
def count_sign_ups(event: Event) -> int:
    return len(event.rows.of(SignUp))


@register.filter
def not_kept_apart(sheet: Sheet) -> list[int]:
    """The boards at which the system had to pair two who should not meet."""
    drawn = (table for table in sheet.tables if not table.match.manual)
    return [table.number for table in drawn if [Why.NOT_KEPT_APART.value] in table.match.reasons]


@register.filter
def postponed_before(sheet: Sheet) -> list[Board]:
    """The games of earlier rounds whose results are still to come."""
    boards = waiting.postponed(sheet.event)
    return [board for board in boards if board.table.sheet.number < sheet.number]
