"""Who will not be coming: what is booked for the next round, and what players have sent in."""

from __future__ import annotations

from dataclasses import dataclass

from pairing.scoring import LEFT_OUT, Outcome
from tournaments.display.shared import per_revision_and_language
from tournaments.event import Competitor, Event
from tournaments.models import AbsenceRequest


@dataclass(frozen=True)
class WaitingAbsence:
    row: AbsenceRequest
    competitor: Competitor
    label: str
    is_too_late: bool  # they were paired in that round, or have left


def rounds_to_miss(event: Event, competitor: Competitor) -> range:
    """Those for which this player can send "not coming"."""
    phase = event.phase
    closed = event.tournament.finished or competitor.has_left
    if closed or not phase.format.takes_absence_requests(phase.stage):
        return range(0)
    return range(phase.next_number, phase.format.bookable_rounds(phase) + 1)


@per_revision_and_language
def waiting_absences(event: Event) -> list[WaitingAbsence]:
    """By round, then by name."""
    system, found = event.phase.format, []
    if event.tournament.finished or not system.takes_requested_byes:
        return []
    for row in event.rows.of(AbsenceRequest).values():
        competitor, sheet = event.competitors[row.entrant_id], event.sheet(row.round_number)
        place = sheet.place_of(competitor.id) if sheet and not sheet.is_draft else None
        too_late = competitor.has_left or bool(place and place.outcome not in LEFT_OUT)
        found.append(WaitingAbsence(row, competitor, system.bye_label(Outcome(row.kind)), too_late))
    return sorted(found, key=lambda each: (each.row.round_number, each.competitor.sort_name))


def absence_note(event: Event, competitor: Competitor) -> str:
    """What the roll call should know: a tick does not undo an absence that is booked."""
    return _booked_next(event).get(competitor.id, "")


@per_revision_and_language
def _booked_next(event: Event) -> dict[int, str]:
    phase = event.phase
    row = phase.rounds.get(phase.next_number)
    seats = event.seats_by_round.get(row.pk, []) if row else []
    kinds = phase.format.absences.kinds
    return {seat.entrant_id: str(kinds[seat.kind].name) for seat in seats if seat.kind in kinds}
