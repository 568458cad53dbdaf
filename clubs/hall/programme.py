"""What is on at a club now, what comes next, and what goes on from week to week."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from django.db.models import Max
from django.utils import timezone

from clubs.models import Club
from clubs.records import Held
from tournaments.formats import FORMATS
from tournaments.models import Change, Game, Round, Stage
from tournaments.text.results import PENDING

_MOST_LISTED = 12
_PLAY = ("draw", "publish", "result")  # the kinds of Change that show a tournament being played
_PAIRED_AHEAD = timedelta(days=6)
_LONGEST_BREAK = timedelta(days=90)  # after that, one that was never finished is in the archive


@dataclass(frozen=True)
class Programme:
    now: list[Held]
    coming: list[Held]  # soonest first
    under_way: list[Held]  # between two of their days of play


def programme(tournaments: Sequence[Held], today: date) -> Programme:
    """`tournaments` are oldest first."""
    unfinished = [held for held in tournaments if not held.finished]
    playing = _being_played([held.id for held in unfinished], today)
    now = [
        held
        for held in reversed(tournaments)
        if held.id in playing or today in (held.day, held.last_day)
    ]
    now.sort(key=lambda held: held.finished)
    waiting = [held for held in unfinished if held not in now and not held.is_complete]
    coming = [held for held in waiting if held.day > today]
    under_way = [h for h in waiting if h.day < today and h.last_day >= today - _LONGEST_BREAK]
    return Programme(now[:_MOST_LISTED], coming[:_MOST_LISTED], under_way[::-1][:_MOST_LISTED])


def _being_played(ids: Collection[int], today: date) -> set[int]:
    """Those played today, and those played lately whose games still wait for a result."""
    since = timezone.make_aware(datetime.combine(today - _PAIRED_AHEAD, time.min))
    changes = Change.objects.filter(tournament__in=ids, kind__in=_PLAY, at__gte=since)
    latest = dict(changes.order_by().values_list("tournament").annotate(Max("at")))
    found = {pk for pk, at in latest.items() if timezone.localdate(at) == today}
    pending = Game.objects.filter(
        match__round__stage__tournament__in=latest.keys() - found,
        match__round__state=Round.State.PUBLISHED,
        result=PENDING,
    )
    return found | set(pending.values_list("match__round__stage__tournament", flat=True))


def next_night(club: Club, earliest: date) -> date | None:
    if club.next_date and club.next_date >= earliest:
        return club.next_date
    if club.weekday is None:
        return None
    return earliest + timedelta(days=(club.weekday - earliest.weekday()) % 7)


def taking_absences(tournaments: Sequence[Held]) -> list[Held]:
    """Those to which a player can send "not coming"."""
    stages = Stage.objects.filter(tournament__in=[h.id for h in tournaments if not h.finished])
    ids = {s.tournament_id for s in stages if FORMATS[s.system].takes_absence_requests(s)}
    return [held for held in tournaments if held.id in ids]
