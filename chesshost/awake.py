"""Keeping a laptop from sleeping while a round is being played."""

from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from threading import Event, Thread

from django.db import Error, connection
from django.utils import timezone

from tournaments.models import Change, Round, Tournament

_CHECK_SECONDS = 20.0
_ABANDONED_AFTER = timedelta(hours=6)  # longer than a classical game


def round_is_on() -> bool:
    """From the first published round to the finish: phones need the laptop between rounds too."""
    playing = Tournament.objects.filter(
        finished=False, deleted_at=None, stages__rounds__state=Round.State.PUBLISHED
    )
    recent = Change.objects.filter(at__gt=timezone.now() - _ABANDONED_AFTER)
    return recent.filter(tournament__in=playing).exists()


def keep_awake(every: float = _CHECK_SECONDS) -> Callable[[], None]:
    """Works in a thread. Returns a function to stop it."""
    stop = Event()

    def work() -> None:
        with ExitStack() as hold, closing(connection):
            held = False
            while not stop.wait(every):
                with suppress(Error):  # Requests report a failing database.
                    wanted = round_is_on()
                    if wanted and not held:
                        from wakepy import keep  # Here, to keep it out of the time to start.

                        # The screen stays on too: it may be feeding the projector.
                        hold.enter_context(keep.presenting(on_fail="pass"))
                    elif not wanted:
                        hold.close()
                    held = wanted

    def end() -> None:
        stop.set()
        thread.join()

    thread = Thread(target=work, name="awake", daemon=True)
    thread.start()
    return end
