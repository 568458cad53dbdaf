"""Files and databases of format version 1 open whole, whatever has changed since."""

import json

import pytest

from tests.tournaments.files.nights import as_json, imported, visit_every_page
from tests.tournaments.transfer.files import FOLDER, document, saved
from tests.tournaments.transfer.histories import opened

NAMES = sorted(path.stem for path in FOLDER.glob("*.json"))


def holds(now, then):
    """Later versions may add keys. Nothing else may differ."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then.keys() - {"version"})
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_file_opens_whole(db, name):
    assert holds(json.loads(as_json(imported(saved(name)))), document(name))


@pytest.mark.parametrize("name", ["teams", "playoff"])
@pytest.mark.slow
def test_a_saved_file_shows_every_page(db, name):
    visited = visit_every_page(imported(saved(name)))
    assert {"manage/", "standings/", "manage/rating-report/"} <= visited.keys()


def test_a_saved_file_still_means_the_same(db):
    night = imported(saved("dutch"))
    assert (night.points()["Cleo Marsh"], night.points()["Ana Ruiz"]) == (2.5, 1.5)
    assert [board.result for board in night.event.current.boards] == ["1–0", "½–½", "", "", ""]
    assert night.competitor("Kira Novak").has_left
    assert night.event.phase.groups[0].history.players[0].virtual_points == (10, 10, 5)


def test_a_database_opens_whole(tmp_path):
    site = opened(FOLDER / "database.sql", tmp_path)
    assert len(site.run("links").splitlines()) == len(NAMES)
    found = site.python(
        "import json\n"
        "from tournaments.event import load_event\n"
        "from tournaments.files import write_json\n"
        "everything = Tournament.objects.order_by('name')\n"
        "print(json.dumps([json.loads(write_json(load_event(t))) for t in everything]))"
    )
    then = sorted(map(document, NAMES), key=lambda each: each["tournament"]["name"])
    assert holds(json.loads(found), then)
    stages = [stage for each in then for stage in each["stages"]]
    assert len({stage["system"] for stage in stages}) == 6
    assert len(stages) > len(then)
    assert any(each["tournament"]["boards_in_a_match"] > 1 for each in then)
