"""The histories in kept databases still read, and still undo.

`version1_history` was written by the release of version 1, playing the nights of `make_version2`.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.tournaments.transfer.histories import (
    assert_desks_are_told_apart,
    export,
    exports,
    opened,
    parameters_by_key,
    read_and_undone,
    run,
)
from tests.tournaments.transfer.test_version1 import holds

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.mark.parametrize("folder", ["version1", "version1_history"])
def test_version_1_reads_as_it_was_written_and_undoes(tmp_path, folder):
    dump = HERE / folder / "database.sql"
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        written = database.execute("SELECT kind, who, summary FROM tournaments_change").fetchall()

    nights = read_and_undone(dump, tmp_path)

    changes = [change for night in nights.values() for change in night["changes"]]
    assert sorted((kind, author, said) for kind, _who, author, said in changes) == sorted(written)
    for night in nights.values():
        assert len(night["undone"]) == night["undoable"] > 0
        assert night["undone"][0] == f"Undone: {night['changes'][-1][3]}"
    if folder == "version1_history":
        assert len({kind for kind, _who, _summary in written}) >= 20
        assert_desks_are_told_apart(nights["Desks"])


def test_version_2_reads_and_undoes(tmp_path):
    nights = read_and_undone(HERE / "version2" / "database.sql", tmp_path)

    assert nights.keys() == {"Swiss", "Teams", "Playoff", "Desks"}
    assert all(len(night["undone"]) == night["undoable"] > 0 for night in nights.values())
    assert_desks_are_told_apart(nights["Desks"])
    said = [change[3] for change in nights["Desks"]["changes"]]
    assert said[:3] == ["The tournament is created.", "Round 1 is paired.", "Round 1 is published."]
    assert said[-2:] == ['Announced: “100% "quiet", please”', "The timer is running: 15 minutes."]


@pytest.fixture(scope="module")
def samples():
    return json.loads(gzip.decompress((HERE / "version2" / "samples.json.gz").read_bytes()))


def test_the_samples_of_version_2_open_whole_and_undo(tmp_path, samples):
    (dump := tmp_path / "database.sql").write_text(samples["database"], encoding="utf-8")
    kinds = {each["format"] for each in samples["exports"].values()}
    assert kinds == {"chesshost-tournament", "chesshost-event", "chesshost-club"}
    site = opened(dump, tmp_path)
    assert holds(exports(site), samples["exports"])

    def state(event, club):
        """The event's latest change moved a player, and the club's shortened its names."""
        sizes = [len(section["tournament"]["entrants"]) for section in event["sections"]]
        nights = {each["tournament"]["tournament"]["short_names"] for each in club["tournaments"]}
        return "moves" in event, sizes, "short_names" in club["club"], nights

    kept = {each["format"]: each for each in samples["exports"].values()}
    assert state(kept["chesshost-event"], kept["chesshost-club"]) == (True, [8, 9, 8], True, {True})
    undone = site.python(
        "from tests.tournaments.transfer import histories; histories.print_containers_undone()"
    )
    assert state(*map(json.loads, undone.splitlines())) == (False, [8, 8, 8], False, {False})


def test_the_sample_files_of_version_2_import_whole(db, tmp_path, samples):
    for saved in samples["exports"].values():
        (file := tmp_path / "saved.json").write_text(json.dumps(saved), encoding="utf-8")
        slug = run("import", file, "--all").splitlines()[-1].split("\t")[0]
        assert holds(export(slug), saved)


def test_every_table_of_version_2_has_a_row_in_one_of_its_databases(samples):
    def empty_tables(dump):
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(dump)
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            names = [name for (name,) in tables]
            return {n for n in names if not database.execute(f"SELECT 1 FROM {n}").fetchone()}

    nights = (HERE / "version2" / "database.sql").read_text(encoding="utf-8")
    assert empty_tables(nights) & empty_tables(samples["database"]) == set()


def test_every_key_of_version_2_has_a_wording_that_needs_no_new_parameter():
    then = json.loads((HERE / "version2" / "phrases.json").read_text(encoding="utf-8"))
    now = parameters_by_key()
    assert then.keys() <= now.keys()
    assert [key for key in then if not set(now[key].split()) <= set(then[key].split())] == []
