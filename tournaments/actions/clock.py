"""The time by which things are erased for good. A laptop's clock may be weeks out."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from tournaments.models import Change, Tournament

BACKUPS_KEPT = timedelta(days=30)  # at most, of those that ChessHost makes by itself
_DAY = timedelta(days=1)


def trusted_now() -> datetime:
    """Now, or for a day after the clock has jumped ahead by over a day, the time before the jump.

    A wrong clock and a laptop that was switched off look the same, so both delay erasing.
    """
    now = timezone.now()
    record: Path = settings.DATA_DIR / "clock"
    try:
        seen, before_jump, after_jump = map(datetime.fromisoformat, record.read_text().split())
    except (OSError, ValueError):
        seen = before_jump = after_jump = _last_activity() or now
    if now - seen > _DAY:
        before_jump, after_jump = seen, now
    with suppress(OSError):  # On a read-only disk the jump stays in doubt.
        record.write_text(" ".join(time.isoformat() for time in (now, before_jump, after_jump)))
    return min(now, before_jump) if before_jump < after_jump and now < after_jump + _DAY else now


def _last_activity() -> datetime | None:
    times = [
        Tournament.objects.aggregate(last=Max("created_at"))["last"],
        Change.objects.aggregate(last=Max("at"))["last"],
    ]
    return max(filter(None, times), default=None)
