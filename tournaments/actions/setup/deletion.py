"""Deleting a tournament, and then restoring or erasing it."""

from django.utils import timezone

from tournaments.actions import upkeep
from tournaments.actions.write import Actor, writing
from tournaments.models import Tournament
from tournaments.text.phrases import Phrase


def delete(actor: Actor) -> None:
    """A second click must not start the 30 days afresh."""
    with writing(actor, "delete", even_if_finished=True, even_if_deleted=True) as write:
        if not write.tournament.deleted_at:
            # A clock that has fallen behind must not shorten the 30 days.
            last = write.tournament.changes.order_by("-revision").values_list("at", flat=True)[:1]
            write.update(write.tournament, deleted_at=max([timezone.now(), *last]))
            write.undoable = False  # it is restored instead
            write.summary = Phrase("deleted")


def restore(actor: Actor) -> None:
    with writing(actor, "restore", even_if_finished=True, even_if_deleted=True) as write:
        if write.tournament.deleted_at:
            write.update(write.tournament, deleted_at=None)
            write.undoable = False
            write.summary = Phrase("restored")


def erase(actor: Actor) -> bool:
    """Erases it only if it is deleted. No Change is made, as the history is erased too."""
    return upkeep.erase(Tournament.objects.filter(pk=actor.tournament.pk).exclude(deleted_at=None))
