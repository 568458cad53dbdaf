"""Housekeeping across all tournaments."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.event.cache import forget_events
from tournaments.models import Tournament
from tournaments.models.tournament import new_epoch

KEPT_AFTER_DELETION = timedelta(days=30)


def renew_epochs() -> None:
    """After a restore, no page or poll may trust a revision number it has seen before."""
    Tournament.objects.update(epoch=new_epoch())


def erase_expired() -> None:
    """Erases for good what was deleted more than 30 days ago."""
    with transaction.atomic():
        expired = Tournament.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETION)
        erased, _tables = expired.delete()
    if erased:
        forget_events()
