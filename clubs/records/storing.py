"""Storing digests, so that a process that has just started need not read every tournament.

They are derived, and are used only while their revision is the tournament's. So they are written
after a write has been committed, take no lock, and may be missing without harm.
"""

from collections.abc import Callable, Iterable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_save

from clubs.models import ClubChange, StoredDigest
from clubs.records.digest import LAYOUT, digest_of
from clubs.records.loading import forget_records, read_event, tournaments_of, up_to_date
from tournaments.actions.upkeep import caches_cleared
from tournaments.actions.write import AFTER_EVERY_ACTION, Write
from tournaments.models import Tournament

_MOST_RENEWED = 10  # with each write, of those that an earlier release stored


def register() -> None:
    post_save.connect(_after_club_change, sender=ClubChange)
    AFTER_EVERY_ACTION.append(_after_every_action)
    caches_cleared.connect(forget_records)


def _after_club_change(instance: ClubChange, **_signal: object) -> None:
    _on_commit(partial(store_digests, instance.container_id))


def _after_every_action(write: Write) -> None:
    """Only once it is finished, so that entering a result costs nothing more."""
    if write.tournament.finished:
        tied = Tournament.objects.filter(pk=write.tournament.pk, tie__isnull=False, deleted_at=None)
        _on_commit(partial(_store, tied))


def store_digests(club_id: int) -> None:
    tournaments, stored = tournaments_of(club_id), up_to_date()
    _store(tournaments.exclude(pk__in=stored.values("tournament")))
    older = stored.exclude(build=settings.BUILD).values("tournament")
    _store(tournaments.filter(pk__in=older).order_by("-pk")[:_MOST_RENEWED])


def _on_commit(store: Callable[[], None]) -> None:
    # A failure must not make a saved change look refused. Django logs it, by a function's name.
    transaction.on_commit(lambda: store(), robust=True)


def _store(tournaments: Iterable[Tournament]) -> None:
    for tournament in tournaments:
        event = read_event(tournament)
        row = StoredDigest(
            tournament_id=tournament.pk,
            revision=event.tournament.revision,
            layout=LAYOUT,
            build=settings.BUILD,
            text=digest_of(event).text,
        )
        StoredDigest.objects.bulk_create(
            [row],
            update_conflicts=True,
            unique_fields=["tournament"],
            update_fields=["revision", "layout", "build", "text"],
        )
