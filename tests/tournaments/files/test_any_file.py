"""However a file is changed, it is refused cleanly or makes a tournament that works."""

import random
from contextlib import suppress
from itertools import islice

import pytest

from tests.tournaments.changes.random_night import RandomOrganiser
from tests.tournaments.files.mutation import mutated_json, mutated_trf, refused_or_working
from tests.tournaments.files.nights import actor, as_json, as_trf, imported
from tests.tournaments.transfer.files import FOLDER, saved
from tournaments.actions.write import RefusedError
from tournaments.event import Event
from tournaments.files import BadFileError, parts, read_file, write_json

pytestmark = pytest.mark.slow

FILES = [saved(path.stem) for path in sorted(FOLDER.glob("*.json"))]


def reports():
    return [part.text() for text in FILES for part in parts(Event(read_file(text.encode()).rows))]


def mutants(kind, count, seed):
    lots = random.Random(seed)
    mutated, files = (mutated_json, FILES) if kind == "json" else (mutated_trf, reports())
    return [mutated(lots.choice(files), lots) for _ in range(count)]


@pytest.mark.parametrize("kind", ["json", "trf"])
def test_what_is_read_can_be_ranked_and_written(kind):
    read = 0
    for text in mutants(kind, 100, seed=1):
        try:
            event = Event(read_file(text.encode()).rows)
        except BadFileError:
            continue
        read += 1
        assert all(len(g.lines) <= len(g.seeds) for p in event.phases for g in p.groups)
        assert all(part.text().startswith("012 ") for part in parts(event))
        assert write_json(Event(read_file(write_json(event).encode()).rows)) == write_json(event)
    assert 10 < read < 90


@pytest.mark.parametrize("kind", ["json", "trf"])
def test_what_is_imported_shows_every_page_and_plays_on(db, kind):
    working = (text for text in mutants(kind, 40, seed=2) if refused_or_working(text))
    assert len(list(islice(working, 2))) == 2


@pytest.mark.parametrize("name", ["dutch", "knockout", "team-swiss", "playoff"])
def test_whatever_an_organiser_does_the_files_can_be_read_back(db, name):
    night, lots = imported(saved(name)), random.Random(name)
    for _ in range(4):
        for _ in range(8):
            with suppress(RefusedError):
                RandomOrganiser(actor(night), night.event, lots).act()
        assert write_json(Event(read_file(as_json(night).encode()).rows)) == as_json(night)
        for text in as_trf(night):
            assert parts(Event(read_file(text.encode()).rows))[0].text() == text
    assert as_json(night) != saved(name)
