"""The timetable, the fee and the sign-up form, which version 2 added."""

import json
from pathlib import Path

from tests.tournaments.files.nights import as_json, imported

SAVED = (Path(__file__).parent / "version2" / "timetable-and-fees.json").read_bytes()


def test_a_saved_file_opens_whole(db):
    again, saved = json.loads(as_json(imported(SAVED))), json.loads(SAVED)
    for part in ("tournament", "entrants", "sign_ups"):
        assert again[part] == saved[part]
