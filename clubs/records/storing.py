"""Storing digests, so that a process that has just started need not read every tournament.

They are derived, and are used only while their revision is the tournament's. So they are written
after a write has been committed, take no lock, and may be missing without harm. Only one that needs
no reading of games is carried over within the write.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.signals import post_save

from clubs.models import ClubChange, StoredDigest
from clubs.records.digest import LAYOUT, digest_of, with_new_key
from clubs.records.loading import forget_records, read_event, tournaments_of, up_to_date
from containers.in_each import is_label
from tournaments.actions import bulk
from tournaments.actions.upkeep import caches_cleared
from tournaments.actions.write import AFTER_EVERY_ACTION, Write
from tournaments.models import Change, Tournament

_MOST_RENEWED = 10  # with each write, of those that an earlier release stored


def register() -> None:
    post_save.connect(_after_club_change, sender=ClubChange)
    AFTER_EVERY_ACTION.append(_after_every_action)
    caches_cleared.connect(forget_records)


def _after_club_change(instance: ClubChange, **_signal: object) -> None:
    if instance.parts:
        _carry_over(instance.parts)
    _on_commit(partial(store_digests, instance.container_id))


def _carry_over(parts: Sequence[Sequence[int]]) -> None:
    """A new name, key or link in hundreds of tournaments must not have them all read again."""
    one_behind = StoredDigest.objects.filter(
        tournament__in=[pk for pk, _revision in parts], revision=F("tournament__revision") - 1
    )
    latest = Change.objects.filter(
        tournament__in=one_behind.values("tournament"), revision=F("tournament__revision")
    )
    edits = dict(latest.values_list("tournament", "edits"))
    for row in one_behind:
        own = edits.get(row.tournament_id)
        text = row.text if own is not None and all(map(is_label, own)) else None
        for edit in own or ():
            if text and "member_key" in edit["after"]:
                text = with_new_key(text, edit["before"]["member_key"], edit["after"]["member_key"])
        if text:
            bulk.update(row, {"revision": row.revision + 1, "text": text})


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
