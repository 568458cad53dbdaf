"""The "not coming" that wait for a club's organiser."""

from clubs.models import Club
from tournaments.event import Event, load_event
from tournaments.models import AbsenceRequest, Tournament


def with_absence_requests(club: Club) -> list[Event]:
    running = Tournament.objects.filter(tie__club=club.pk, finished=False, deleted_at=None)
    asked = running.filter(pk__in=AbsenceRequest.objects.values("entrant__tournament"))
    return [load_event(tournament) for tournament in asked.order_by("pk")]
