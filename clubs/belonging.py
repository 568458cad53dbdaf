"""Which tournaments are a club's."""

from datetime import date

from django.db.models import Max, QuerySet
from django.utils import timezone

from clubs.models import Club, Tie
from tournaments.models import Tournament


def club_of(tournament: Tournament) -> Club | None:
    return Club.objects.filter(ties__tournament=tournament.pk, deleted_at=None).first()


def ties_of(club: Club) -> list[Tie]:
    """With their tournaments, latest first. Deleted ones are left out."""
    ties = Tie.objects.filter(club=club.pk, tournament__deleted_at=None)
    found = ties.select_related("tournament")
    return sorted(found, key=lambda tie: (day_of(tie.tournament), tie.tournament_id), reverse=True)


def unfinished(club: Club) -> QuerySet[Tournament]:
    """The one that was last worked on comes first."""
    held = Tournament.objects.filter(tie__club=club.pk, deleted_at=None, finished=False)
    return held.annotate(used=Max("changes__pk")).order_by("-used")


def day_of(tournament: Tournament) -> date:
    return tournament.starts_on or timezone.localdate(tournament.created_at)
