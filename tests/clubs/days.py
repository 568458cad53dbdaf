"""Another day, for a club's pages and for all that is written."""

from datetime import datetime, time

from django.utils import timezone


def set_day(monkeypatch, day):
    """The clock runs on from noon."""
    ahead = datetime.combine(day, time(12)) - timezone.make_naive(datetime.now().astimezone())

    class Shifted(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + ahead

    # Not `timezone.now`, which the columns hold as their default.
    monkeypatch.setattr(timezone, "datetime", Shifted)
