"""Players kept apart from a later round on, which only an imported TRF sets."""

import json
from pathlib import Path

from tests.tournaments.files.nights import as_json, imported
from tests.tournaments.transfer.test_version1 import holds
from tournaments.models import KeepApart

SAVED = (Path(__file__).parent / "version2" / "kept-apart-later.json").read_bytes()


def test_a_saved_file_opens_whole(db):
    assert holds(json.loads(as_json(imported(SAVED))), json.loads(SAVED))
    assert list(KeepApart.objects.values_list("first_round", "last_round")) == [(3, 4)]
