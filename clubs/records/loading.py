"""Reading a club's records. A digest comes from memory, from its stored row, or from the games."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache
from django.db.models import F, QuerySet

from clubs.models import Club, Member, StoredDigest
from clubs.records.digest import LAYOUT, Digest, digest_of, first_day
from clubs.records.records import Held, Records
from containers.stamps import current_stamp
from tournaments.event import Event, load_event
from tournaments.event.cache import is_cached_privately
from tournaments.event.rows import consistent_rows
from tournaments.models import Tournament

_MOST_CLUBS = 16


@dataclass
class _Cached:
    lock: Lock = field(default_factory=Lock)
    stamp: str | None = None
    records: Records | None = None
    digests: dict[tuple[int, str, int], Digest] = field(default_factory=dict)  # id, epoch, revision


_clubs = LRUCache[str, _Cached](_MOST_CLUBS)
_clubs_lock = Lock()


def load_records(club: Club) -> Records:
    """As the club is now. Only the club's `pk` and `slug` are read, so a public copy will do."""
    stamp = current_stamp(Club, club.slug)
    with _clubs_lock:
        cached = _clubs.setdefault(club.slug, _Cached())
    if is_cached_privately():  # inside a write, which may yet be rolled back
        cached = _Cached(records=cached.records, digests=cached.digests)
    with cached.lock:
        if cached.records is None or stamp is None or cached.stamp != stamp:
            cached.records, cached.stamp = _read(club.pk, cached), stamp
        return cached.records


def forget_records(**_signal: object) -> None:
    with _clubs_lock:
        _clubs.clear()


def tournaments_of(club_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(tie__club=club_id, deleted_at=None)


def up_to_date() -> QuerySet[StoredDigest]:
    return StoredDigest.objects.filter(revision=F("tournament__revision"), layout=LAYOUT)


def read_event(tournament: Tournament) -> Event:
    """Years of finished tournaments must not push tonight's out of memory."""
    if tournament.finished:
        return Event(consistent_rows(tournament, None))
    return load_event(tournament)


def _read(club_id: int, cached: _Cached) -> Records:
    columns = "pk", "epoch", "revision", "slug", "name", "starts_on", "created_at", "finished"
    rows = list(tournaments_of(club_id).values_list(*columns, "tie__rated"))
    known = {row[0]: cached.digests[row[:3]] for row in rows if row[:3] in cached.digests}
    digests = known | _digests([row[0] for row in rows if row[0] not in known])
    cached.digests = {row[:3]: digests[row[0]] for row in rows if row[0] in digests}
    held = [
        Held(pk, slug, name, first_day(starts_on, created_at), finished, rated, digests[pk])
        for pk, _epoch, _revision, slug, name, starts_on, created_at, finished, rated in rows
        if pk in digests
    ]
    held.sort(key=lambda each: (each.day, each.id))
    starts = dict(Member.objects.filter(club=club_id).values_list("key", "start_rating"))
    value = Club.objects.values_list("starting_rating", flat=True).get(pk=club_id)
    return Records(held, starts, value, cached.records)


def _digests(ids: list[int]) -> dict[int, Digest]:
    stored = up_to_date().filter(tournament__in=ids).values_list("tournament", "text")
    digests = {pk: Digest(text) for pk, text in stored}
    for tournament in Tournament.objects.filter(pk__in=set(ids) - digests.keys()):
        with suppress(Tournament.DoesNotExist):  # erased this moment
            digests[tournament.pk] = digest_of(read_event(tournament))
    return digests
