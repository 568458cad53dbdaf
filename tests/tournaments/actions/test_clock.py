"""A wrong clock erases nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments.actions.upkeep import erase_expired
from tournaments.models import Tournament


@pytest.fixture
def start(monkeypatch, settings, tmp_path):
    """Starts on a day counted from today, and tells whether the tournament is still there."""
    settings.DATA_DIR, today = tmp_path, timezone.now()

    def on(day):
        monkeypatch.setattr(timezone, "now", lambda: today + timedelta(days=day))
        erase_expired()
        return Tournament.objects.exists()

    return on


@pytest.mark.parametrize("record", [None, b"", b"\xff junk"])
def test_an_evening_with_the_clock_40_days_fast_erases_nothing(new_night, start, tmp_path, record):
    night = new_night(4)
    night.post("delete/")
    if record is not None:
        (tmp_path / "clock").write_bytes(record)
    assert all(start(day) for day in (40, 40.01, 40.2))
    assert "Restore it" in night.client.get(f"{night.url}manage/", follow=True).text
    assert start(1)


def test_a_weekly_laptop_erases_within_a_week_of_the_30_days(new_night, start):
    new_night(4).post("delete/")
    assert [start(day) for day in range(7, 43, 7)] == [True] * 5 + [False]


def test_a_clock_that_stays_ahead_for_a_day_is_believed(new_night, start):
    new_night(4).post("delete/")
    assert [start(day) for day in (40, 40.6, 41.1)] == [True, True, False]


def test_deleting_with_a_slow_clock_does_not_shorten_the_30_days(new_night, start):
    night = new_night(4)
    start(-400)
    night.post("delete/")
    assert all(start(day) for day in (0, 0.9, 1.8, 2.7))
