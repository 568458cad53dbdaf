"""A player's age, section, national ID, entry fee and note, which version 2 added."""

import json
from pathlib import Path

from tests.tournaments.files.nights import as_json, imported
from tests.tournaments.transfer.test_version1 import holds
from tournaments.actions.setup.next_week import create_from_earlier
from tournaments.models import Player

SAVED = (Path(__file__).parent / "version2" / "entry-details.json").read_bytes()


def test_a_saved_file_opens_whole(db):
    night = imported(SAVED)
    assert holds(json.loads(as_json(night)), json.loads(SAVED))
    assert sorted(night.event.public.age_groups.values()) == [
        ("U8", "U10", "U12", "U14", "U16", "U18", "U20"),
        ("adults",),
    ]


def test_next_year_children_are_older_and_nobody_has_paid(db):
    event = imported(SAVED).event
    day = event.tournament.starts_on or event.tournament.created_at.date()
    later = {"starts_on": day.replace(year=day.year + 1, day=1)}
    link = create_from_earlier(event, later, {}, event.competitors)
    again = Player.objects.filter(entrant__tournament=link.tournament).order_by("pk")
    assert list(again.values_list("age", "paid", "national_id")[:2]) == [
        ("9", "", "990001A"),
        ("adult", "", ""),
    ]
