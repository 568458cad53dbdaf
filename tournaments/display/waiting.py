"""Who is in the hall without a game, and who was paired and did not come."""

from __future__ import annotations

from dataclasses import dataclass

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.display.shared import per_revision
from tournaments.event import Board, Competitor, Event, Phase, Sheet, Side, SittingOut, Table
from tournaments.models import Game
from tournaments.text.results import POSTPONED

_MOST_PARTNERS = 3


@dataclass(frozen=True)
class Offer:
    """Someone without a game, and those whom they could play now."""

    competitor: Competitor
    partners: list[tuple[Competitor, Side | SittingOut | None]]  # each with their place

    def __str__(self) -> str:
        return self.competitor.name


def can_seat_more(sheet: Sheet) -> bool:
    """Whether people can still be seated in it: only in the latest round of a Swiss."""
    phase = sheet.event.phase
    latest = sheet.phase is phase and sheet is phase.sheets[-1]
    return latest and phase.format.allows_free_pairing and not sheet.event.tournament.finished


def without_a_place(sheet: Sheet) -> list[Competitor]:
    """Those who are here, and neither were paired nor asked for a bye. House players too."""
    if not can_seat_more(sheet):
        return []
    everyone = sheet.event.competitors.values()
    return [c for c in everyone if c.is_here and _missed(sheet.places.get(c.id))]


def unseated(draft: Sheet) -> list[Competitor]:
    """Those who have no seat yet in a draft that is being made by hand."""
    if not (draft.is_draft and can_seat_more(draft)):
        return []
    present = (g.competitors[p.number] for g in draft.phase.groups for p in g.history.present)
    return [competitor for competitor in present if competitor.id not in draft.places]


def stranded_at(table: Table) -> Competitor | None:
    """Whoever won this table by forfeit, and is still here."""
    winner = table.winner
    if winner and winner.outcome is Outcome.FORFEIT_WIN and winner.competitor.is_here:
        return winner.competitor
    return None


def absent_from(table: Table) -> list[Competitor]:
    """Whoever forfeited this table or its last game, and is still marked as here."""
    return [s.competitor for s in table.sides if _seems_gone(s) and s.competitor.is_here]


def bye_holder(sheet: Sheet) -> Competitor | None:
    """Whoever has the allocated bye, and is still here."""
    bye = next(iter(sheet.byes), None)
    allocated = bye and bye.outcome is Outcome.ALLOCATED_BYE
    return bye.competitor if bye and allocated and bye.competitor.is_here else None


def free_to_play(sheet: Sheet) -> list[Competitor]:
    """All who could start a game in a published round, in the order that they are offered."""
    if sheet.is_draft or not can_seat_more(sheet):
        return []
    stranded = filter(None, map(stranded_at, sheet.tables))
    byes = (b.competitor for b in sheet.byes if b.outcome is Outcome.ALLOCATED_BYE)
    idle = sorted(without_a_place(sheet), key=lambda competitor: competitor.entrant.house)
    return [*stranded, *(competitor for competitor in byes if competitor.is_here), *idle]


def latecomers(sheet: Sheet) -> list[Offer]:
    """An offer for each who came after the round was published, while it is being played."""
    if sheet.is_draft or not sheet.unfinished:
        return []
    late = [c for c in without_a_place(sheet) if not c.entrant.house]
    free = free_to_play(sheet) if late else []
    offers = []
    for competitor in late:
        free.remove(competitor)  # so that two latecomers are offered to each other once
        offers.append(_offer(sheet, competitor, free))
    return offers


def first_to_meet(sheet: Sheet, offers: list[Offer]) -> Competitor | None:
    """Whom the next latecomer could play: the holder of the bye, or one who waits for a game."""
    return bye_holder(sheet) or (offers[0].competitor if offers else None)


def place_of(sheet: Sheet, competitor: Competitor) -> Side | SittingOut | None:
    return sheet.places.get(competitor.id)


def offer_at(table: Table) -> Offer | None:
    """Another game for the player at this table whose opponent did not come."""
    stranded = stranded_at(table)
    free = free_to_play(table.sheet) if stranded else []
    return _offer(table.sheet, stranded, free) if stranded and len(free) > 1 else None


def no_shows(phase: Phase) -> list[Competitor]:
    """Those who forfeited their last game in a Swiss, and would be paired in the next round."""
    if not phase.published or phase.format.forfeits_leavers:
        return []
    places = phase.published[-1].shown.places
    present = (g.competitors[p.number] for g in phase.groups for p in g.history.present)
    return [c for c in present if c.id in places and _seems_gone(places[c.id])]


def no_shows_now(event: Event) -> list[Competitor]:
    """Those marked as here who did not come to the latest round of a Swiss."""
    if not (event.current and event.phase.format.allows_free_pairing):
        return []
    places = event.current.places.values()
    return [p.competitor for p in places if did_not_come(p) and p.competitor.is_here]


def forfeited_by(sheet: Sheet, competitor: Competitor) -> Side | None:
    """Their side of the table that they lost by forfeit, if they could still be given a game."""
    place = sheet.place_of(competitor.id)
    in_time = competitor.is_here and can_seat_more(sheet)
    return place if in_time and isinstance(place, Side) and did_not_come(place) else None


def partners_for(no_show: Side) -> list[Competitor]:
    """Whom a no-show who has turned up could play, their own opponent first."""
    free = free_to_play(no_show.table.sheet)
    return sorted(free, key=lambda c: c is not no_show.opponent.competitor)[:_MOST_PARTNERS]


def left_out(sheet: Sheet) -> list[Competitor]:
    """Those left out of the latest round as not here, who may still arrive."""
    if not can_seat_more(sheet) or not (sheet.is_draft or sheet.unfinished):
        return []
    away = (c for c in sheet.event.alphabetical if not c.is_here and not c.has_left)
    return [competitor for competitor in away if competitor.id not in sheet.places]


@per_revision
def postponed(event: Event) -> list[Board]:
    """The games whose results are still to come."""
    games = (pk for pk, game in event.rows.of(Game).items() if game.result == POSTPONED)
    boards = filter(None, map(event.board, sorted(games)))
    return [board for board in boards if not board.follows_partner]


def _offer(sheet: Sheet, competitor: Competitor, free: list[Competitor]) -> Offer:
    others = [other for other in free if other is not competitor][:_MOST_PARTNERS]
    return Offer(competitor, [(other, sheet.places.get(other.id)) for other in others])


def _missed(place: Side | SittingOut | None) -> bool:
    """Whether they missed the pairing: no seat, or a bye given after it (`manual`)."""
    if place is None:
        return True
    return place.outcome in LEFT_OUT and place.seat.manual and not did_not_come(place)


def did_not_come(place: Side | SittingOut) -> bool:
    """Someone whose opponent was given another game keeps a zero-point bye, not the forfeit."""
    unpaired = place.outcome is Outcome.ZERO_BYE and place.seat.manual
    return unpaired or place.outcome is Outcome.FORFEIT_LOSS


def _seems_gone(place: Side | SittingOut) -> bool:
    """In a double round the second game tells: whoever forfeits only the first has come late."""
    if isinstance(place, Side) and place.table.sheet.phase.format.games_per_opponent > 1:
        last = place.table.match_games[-1]
        return (last.first if place.is_first else last.second) is Outcome.FORFEIT_LOSS
    return did_not_come(place)
