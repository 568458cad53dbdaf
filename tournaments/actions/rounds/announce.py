"""What the organiser tells the whole hall: an announcement, and the time left in the round."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.actions.write import Actor, RefusedError, Write, writing
from tournaments.text.phrases import Phrase


def announce(actor: Actor, text: str) -> None:
    """An empty text takes the announcement down."""
    with writing(actor, "announce", even_if_finished=True) as write:
        write.update(write.tournament, announcement=text)
        write.summary = Phrase("announced", text=text) if text else Phrase("announcement-removed")


def start_timer(actor: Actor, minutes: int) -> None:
    with writing(actor, "timer") as write:
        _require_free_timer(write)
        # Whole seconds, as the pages count them.
        now = timezone.now().replace(microsecond=0)
        write.update(write.tournament, timer_ends_at=now + timedelta(minutes=minutes))
        write.summary = Phrase("timer-started", minutes=minutes)


def stop_timer(actor: Actor) -> None:
    with writing(actor, "timer", even_if_finished=True) as write:
        _require_free_timer(write)
        write.update(write.tournament, timer_ends_at=None)
        write.summary = Phrase("timer-stopped")


def _require_free_timer(write: Write) -> None:
    if not write.event.phase.flow.has_free_timer:
        raise RefusedError(
            _("An arena’s timer shows its end. Change “No new games after” instead.")
        )
